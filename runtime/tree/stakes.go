package tree

import (
	"toolgate/bundle"
	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/secret"
)

// Stakes gathers the files of a walk that a policy could stop a command for. A nil Stakes wants none.
type Stakes struct {
	files []op.File

	disk      *Disk
	interest  op.Interest
	role      program.Role
	rules     op.RuleTest
	databases bool
	secrets   bool
	guards    func(paths.Place) bool

	root    paths.Place
	settled bundle.Position // of the rule that stops the root
	met     map[meeting]int
	seen    map[string]bool
}

type meeting struct {
	rule   bundle.Position
	unsure bool
}

// perRule is how many files are gathered for one rule. More would only lengthen the prompt.
const perRule = 3

// A Concern is something beside the path rules for which a file is gathered. Concerns combine.
type Concern uint8

// The concerns.
const (
	Secrets Concern = 1 << iota
	Guarded         // what could switch the gate off, or plant code
)

// Stakes returns nil if the policy could stop nothing, so that nothing need be walked.
func (d *Disk) Stakes(interest op.Interest, role program.Role, concerns Concern) *Stakes {
	s := Stakes{disk: d, interest: interest, role: role, rules: interest.Rules(role)}
	s.secrets = concerns&Secrets != 0 && (role.Is(program.Read|program.Move) && interest.Effect(bundle.ReadSecret) ||
		role.Is(program.Changes) && interest.Effect(bundle.ChangeSecret))
	s.databases = role.Is(program.Delete) && interest.Effect(bundle.DestroyData)
	if concerns&Guarded != 0 && role.Is(program.Changes) {
		s.guards = interest.Guards
	}
	if s.rules == nil && !s.secrets && !s.databases && s.guards == nil {
		return nil
	}
	s.met, s.seen = map[meeting]int{}, map[string]bool{}
	return &s
}

// Under says that the files to come lie in a folder that is judged itself. A rule that stops the folder needs none of them.
// It reports whether there is such a rule.
func (s *Stakes) Under(root paths.Place) (stops bool) {
	if s == nil || root.Path == "" {
		return false
	}
	var rule bundle.Position
	s.root = root
	if rule, stops = s.stopped(root); stops {
		s.settled = rule
	}
	return stops
}

// Wants reports whether Add might keep an entry.
func (s *Stakes) Wants(e Entry) bool {
	if s == nil {
		return false
	}
	_, wanted := s.test(s.place(e), false)
	return wanted
}

// Add keeps an entry if the policy could stop the command for it.
func (s *Stakes) Add(e Entry) {
	if s == nil {
		return
	}
	place := s.place(e)
	if met, wanted := s.test(place, e.Unsure); wanted && !s.seen[e.Path] && s.disk.ws.Budget.Spend(budget.Command) {
		s.met[met]++
		s.seen[e.Path] = !e.Unsure
		s.files = append(s.files, op.File{Place: place, Role: s.role, Below: true, Possible: e.Unsure})
	}
}

// AddAll is Add for each of some entries.
func (s *Stakes) AddAll(entries Entries) {
	if s != nil {
		for e := range entries {
			s.Add(e)
		}
	}
}

// Files returns the files that were kept.
func (s *Stakes) Files() []op.File {
	if s == nil {
		return nil
	}
	return s.files
}

func (s *Stakes) test(place paths.Place, unsure bool) (met meeting, wanted bool) {
	rule, stops := s.stopped(place)
	met = meeting{rule, unsure}
	return met, stops && s.met[met] < perRule || s.concerns(place)
}

func (s *Stakes) stopped(place paths.Place) (rule bundle.Position, stops bool) {
	if s.rules == nil || !s.disk.ws.Budget.Spend(budget.Word) {
		return rule, false
	}
	rule, stops = s.rules(place)
	return rule, stops && (rule != s.settled || rule == bundle.Position{})
}

func (s *Stakes) concerns(place paths.Place) bool {
	return s.secrets && secret.Place(&place) || s.databases && op.IsDatabase(place.Name) ||
		s.guards != nil && s.disk.ws.Budget.Spend(budget.Lookup) && s.guards(place)
}

func (s *Stakes) place(e Entry) paths.Place {
	place := paths.Place{Path: e.Path, Scope: bundle.Outside, Exists: e.Exists(), Dir: e.IsDir()}
	var inside bool
	if place.Name, inside = s.disk.relative(e.Path); inside {
		place.Scope = bundle.Inside
	}
	if place.Spelled = place.Name; s.root.Spelled != s.root.Name {
		if rest, ok := paths.Below(s.root.Path, e.Path); ok {
			place.Spelled = s.root.Spelled + "/" + rest
		}
	}
	return place
}

package tree

import (
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/secret"
)

// A guard gathers the guarded files of a walk: those that the policy could stop a command for. A nil guard wants none.
type guard struct {
	guardKind
	disk  *Disk
	rules op.RuleTest
	root  paths.Place

	files  []op.File
	counts map[ruleCount]int
	seen   map[string]bool
}

// A guardKind is all that decides which files a guard wants.
type guardKind struct {
	interest                     op.Interest
	role                         program.Role
	secrets, databases, settings bool
	rootRule                     bundle.Position // the rule that stops the folder itself
}

type ruleCount struct {
	rule   bundle.Position
	unsure bool
}

// perRule is how many files are gathered for one rule. More would only lengthen the prompt.
const perRule = 3

// concerns say what is guarded beside the files that path rules match.
type concerns uint8

const (
	secrets  concerns = 1 << iota
	settings          // what could switch the gate off, or plant code
)

// guard returns nil if the policy could stop nothing, so that nothing need be walked.
func (d *Disk) guard(interest op.Interest, role program.Role, about concerns) *guard {
	kind := guardKind{interest: interest, role: role}
	if about&secrets != 0 {
		leakMatters := interest.Effect(bundle.ReadSecret) || interest.Effect(bundle.SendSecret)
		reads := role.Is(program.Read|program.Move) && leakMatters
		kind.secrets = reads || role.Is(program.Changes) && interest.Effect(bundle.ChangeSecret)
	}
	kind.databases = role.Is(program.Delete) && interest.Effect(bundle.DestroyData)
	kind.settings = about&settings != 0 && role.Is(program.Changes)
	rules := interest.Rules(role)
	if rules == nil && !kind.secrets && !kind.databases && !kind.settings {
		return nil
	}
	return &guard{guardKind: kind, disk: d, rules: rules}
}

// under says that the files to come lie in a folder that is judged itself.
// A rule that stops the folder needs none of them.
// It reports whether there is such a rule.
func (g *guard) under(root paths.Place) bool {
	if g == nil || root.Path == "" {
		return false
	}
	g.root = root
	rule, stops := g.stopped(root)
	if stops {
		g.rootRule = rule
	}
	return stops
}

// wants reports whether add might keep an entry.
func (g *guard) wants(e Entry) bool {
	if g == nil {
		return false
	}
	_, wanted := g.test(g.place(e), false)
	return wanted
}

// add keeps an entry if it is guarded, and returns its file if it is new.
func (g *guard) add(e Entry) *op.File {
	if g == nil {
		return nil
	}
	place := g.place(e)
	count, wanted := g.test(place, e.Unsure)
	if !wanted || g.seen[e.Path] || !g.disk.ws.Budget.Spend(budget.Command) {
		return nil
	}
	remember(g.disk, &g.counts, count, g.counts[count]+1)
	remember(g.disk, &g.seen, e.Path, !e.Unsure)
	g.files = append(g.files, op.File{Place: place, Role: g.role, Below: true, Possible: e.Unsure})
	return &g.files[len(g.files)-1]
}

// gather adds some entries, and returns all the files that have been kept.
func (g *guard) gather(entries Entries) []op.File {
	if g == nil {
		return nil
	}
	for e := range entries {
		g.add(e)
	}
	return g.files
}

func (g *guard) test(place paths.Place, unsure bool) (count ruleCount, wanted bool) {
	rule, stops := g.stopped(place)
	count = ruleCount{rule, unsure}
	return count, stops && g.counts[count] < perRule || g.concerns(place)
}

func (g *guard) stopped(place paths.Place) (rule bundle.Position, stops bool) {
	if g.rules == nil || !g.disk.ws.Budget.Walk(budget.Word) {
		return rule, false
	}
	rule, stops = g.rules(place)
	return rule, stops && (rule != g.rootRule || rule == bundle.Position{})
}

func (g *guard) concerns(place paths.Place) bool {
	return g.secrets && secret.Place(&place) || g.databases && op.IsDatabase(place.Name) ||
		g.settings && g.disk.ws.Budget.Walk(budget.Lookup) && g.interest.Guards(place)
}

func (g *guard) place(e Entry) paths.Place {
	name, inside := g.disk.relative(e.Path)
	place := paths.Place{Path: e.Path, Name: name, Spelled: name, Exists: e.Exists(), Dir: e.IsDir()}
	place.Scope = bundle.Outside
	if inside {
		place.Scope = bundle.Inside
	}
	if g.root.Spelled != g.root.Name {
		if rest, ok := paths.Below(g.root.Path, e.Path); ok {
			place.Spelled = g.root.Spelled + "/" + rest
		}
	}
	return place
}

// A shortlist holds, for the folders that have been walked for one kind of guard, the entries that may be guarded and
// the folders that may lead to one.
// The next walk passes over all else, and costs next to nothing where nothing is guarded.
type shortlist map[string][]child

// shortlist is nil if what is guarded depends on how a folder is spelled.
func (g *guard) shortlist() shortlist {
	if g == nil || g.root.Spelled != g.root.Name {
		return nil
	}
	if g.disk.shortlists[g.guardKind] == nil {
		remember(g.disk, &g.disk.shortlists, g.guardKind, shortlist{})
	}
	return g.disk.shortlists[g.guardKind]
}

// among returns the entries of git's index that may be guarded. Like a shortlist, they are kept for the next time.
func (g *guard) among(repo *repository) []tracked {
	if g.shortlist() == nil {
		return repo.files
	}
	kept, known := repo.guarded[g.guardKind]
	for i := 0; !known && i < len(repo.files) && g.disk.ws.Budget.Walk(stepsPerVisit); i++ {
		if e := repo.entry(&repo.files[i]); g.mayWant(child{e.Path, e.Type}) {
			kept = append(kept, repo.files[i])
		}
	}
	remember(g.disk, &repo.guarded, g.guardKind, kept)
	return kept
}

// mayWant is also true of what could lead a command to another file: a link, or a name that xargs would cut in two.
func (g *guard) mayWant(c child) bool {
	e := Entry{Path: c.path, Type: c.kind}
	if e.IsLink() || strings.ContainsAny(e.Base(), " \t\n") {
		return true
	}
	place := g.place(e)
	_, stops := g.stopped(place)
	return stops || g.concerns(place)
}

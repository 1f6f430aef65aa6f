package suggest

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"toolgate/bundle"
	"toolgate/cmd/internal/answers"
	"toolgate/cmd/internal/dialog"
	"toolgate/cmd/internal/loader"
	"toolgate/compiler/edit"
	"toolgate/runtime/paths"
)

// A Report is what a history comes to.
type Report struct {
	Calls       int        `json:"calls"`
	Denied      int        `json:"denied"`
	AskedBefore int        `json:"asked_before"`
	AskedAfter  int        `json:"asked_after"`
	Damaged     int        `json:"damaged_lines"`
	Sources     []Source   `json:"sources"`
	Proposals   []Proposal `json:"proposals"`
	StillAsks   []Stop     `json:"still_asks"` // the most frequent
	Denies      []Stop     `json:"denies"`
	Claude      HostRules  `json:"claude_rules"`
}

// A Proposal is a rule, with the prompts that it removes, alone or with the others.
type Proposal struct {
	Rule    edit.Rule `json:"rule"`
	Project string    `json:"project,omitempty"` // the repository that it is for; empty for all
	Covers  string    `json:"covers"`
	Count   int       `json:"count"`
	Example string    `json:"example"`
	Stated  bool      `json:"stated,omitempty"` // the example is an allow rule of the user's in Claude Code
}

// A Stop is something that calls ask about or are denied for.
type Stop struct {
	About   string `json:"about"`
	Count   int    `json:"count"`
	Example string `json:"example"`
}

// Record keeps a proposal as the user's answer, in their own files.
func (p Proposal) Record(l *loader.Loader) error {
	s, err := l.Session(p.Project)
	if err != nil {
		return err
	}
	g := answers.Grant{
		Scope: answers.Global, Covers: p.Covers, Time: time.Now(), Call: p.Example,
		Project: p.Project, Rules: []edit.Rule{p.Rule},
	}
	if p.Project != "" {
		g.Scope = answers.Project
	}
	_, err = g.Record(l.Store.Dir, s.View, loader.Amendment{Change: edit.AllowRules(p.Rule), Private: p.Project != ""})
	return err
}

// Report proposes at most some rules.
func (h *History) Report(limit int) (*Report, error) {
	r := &Report{Calls: h.calls, Denied: h.denied, Damaged: h.damaged, Proposals: []Proposal{}, Claude: h.hostRules}
	r.Sources = slices.DeleteFunc(append([]Source{}, h.sources...), func(s Source) bool { return s.Calls == 0 })
	var asking, denied []*group
	for _, g := range slices.SortedFunc(maps.Values(h.groups), moreFrequent) {
		if g.mode == bundle.Deny {
			denied = append(denied, g)
		} else if g.count > 0 {
			asking, r.AskedBefore = append(asking, g), r.AskedBefore+g.count
		}
	}
	s, err := h.Loader.Session("")
	if err != nil {
		return nil, err
	}
	m := matchers{ws: s.Workspace, made: map[edit.Rule]func(answers.Target) bool{}}
	r.Proposals = h.propose(asking, m, limit)
	left := tally(r.Proposals, asking, m)
	isRare := func(p Proposal) bool { return p.Count < 2 && !p.Stated }
	for limit = max(limit, 0); len(r.Proposals) > limit || slices.ContainsFunc(r.Proposals, isRare); {
		r.Proposals = slices.DeleteFunc(r.Proposals, isRare)
		r.Proposals = r.Proposals[:min(len(r.Proposals), limit)]
		left = tally(r.Proposals, asking, m)
	}
	for _, g := range left {
		r.AskedAfter += g.count
	}
	r.StillAsks, r.Denies = stops(left, r.Proposals, m), stops(denied, nil, m)
	return r, nil
}

// matchers compiles each rule once.
type matchers struct {
	ws   *paths.Workspace
	made map[edit.Rule]func(answers.Target) bool
}

func (m matchers) of(rule edit.Rule) func(answers.Target) bool {
	if m.made[rule] == nil {
		m.made[rule] = answers.Matcher(rule, m.ws)
	}
	return m.made[rule]
}

// covers reports whether any of some proposals meets a group's need.
func (m matchers) covers(proposals []Proposal, g *group, n need) bool {
	return n.offers != nil && slices.ContainsFunc(proposals, func(p Proposal) bool {
		isOffered := slices.ContainsFunc(n.offers, func(o dialog.Offer) bool { return o.Rule == p.Rule })
		return (p.Project == "" || p.Project == g.project) && (isOffered || m.of(p.Rule)(n.Target))
	})
}

// isRefused does not mind the host, which the log's findings lack.
func (h *History) isRefused(rule edit.Rule, m matchers) bool {
	rule.On = ""
	return slices.ContainsFunc(h.refused, func(t answers.Target) bool {
		t.On = ""
		return t.Tool == rule.Tool && m.of(rule)(t)
	})
}

// propose returns what the user has allowed in Claude Code, then for each project the rules for what would still ask
// there.
func (h *History) propose(asking []*group, m matchers, limit int) []Proposal {
	stated := slices.DeleteFunc(slices.Clone(h.hostRules.proposals), func(p Proposal) bool {
		return h.isRefused(p.Rule, m)
	})
	byProject := map[string][]*group{}
	for _, g := range asking {
		open := *g
		open.needs = slices.DeleteFunc(slices.Clone(g.needs), func(n need) bool { return m.covers(stated, g, n) })
		if g.project != "" {
			byProject[g.project] = append(byProject[g.project], &open)
		}
	}
	proposals := append([]Proposal{}, stated...)
	for _, project := range slices.Sorted(maps.Keys(byProject)) {
		for _, o := range choose(byProject[project], h.eligible(byProject[project], m), limit) {
			proposals = append(proposals, Proposal{Rule: o.Rule, Project: project, Covers: o.Covers})
		}
	}
	return proposals
}

func moreFrequent(a, b *group) int { return cmp.Or(b.count-a.count, cmp.Compare(a.example, b.example)) }

// eligible returns the rules that may be proposed.
// A broad one, such as for a whole folder, must cover more than one target.
func (h *History) eligible(asking []*group, m matchers) map[edit.Rule]bool {
	type use struct {
		calls     int
		last      *group
		first     answers.Target
		justified bool
	}
	uses := map[edit.Rule]*use{}
	for _, g := range asking {
		for _, n := range g.needs {
			for breadth, o := range n.offers {
				if o.Weighty {
					continue
				}
				if uses[o.Rule] == nil {
					uses[o.Rule] = &use{first: n.Target}
				}
				u := uses[o.Rule]
				if u.last != g {
					u.calls, u.last = u.calls+g.count, g
				}
				u.justified = u.justified || breadth == 0 || u.first != n.Target
			}
		}
	}
	rules := map[edit.Rule]bool{}
	for rule, u := range uses {
		if u.calls > 1 && u.justified && !h.isRefused(rule, m) {
			rules[rule] = true
		}
	}
	return rules
}

// choose takes the rule that removes most prompts, again and again.
// A call that needs several rules counts towards each in part.
func choose(asking []*group, eligible map[edit.Rule]bool, limit int) (chosen []dialog.Offer) {
	taken := map[edit.Rule]bool{}
	hasOffer := func(n need, among map[edit.Rule]bool) bool {
		return slices.ContainsFunc(n.offers, func(o dialog.Offer) bool { return among[o.Rule] })
	}
	asking = slices.DeleteFunc(slices.Clone(asking), func(g *group) bool {
		return slices.ContainsFunc(g.needs, func(n need) bool { return !hasOffer(n, eligible) })
	})
	for len(chosen) < limit {
		var best dialog.Offer
		gains := map[edit.Rule]float64{}
		for _, g := range asking {
			open := slices.DeleteFunc(slices.Clone(g.needs), func(n need) bool { return hasOffer(n, taken) })
			for _, n := range open {
				for _, o := range n.offers { // of two that gain as much, the narrower comes first
					if eligible[o.Rule] {
						if gains[o.Rule] += float64(g.count) / float64(len(open)); gains[o.Rule] > gains[best.Rule] {
							best = o
						}
					}
				}
			}
		}
		if len(gains) == 0 {
			break
		}
		chosen, taken[best.Rule] = append(chosen, best), true
	}
	return chosen
}

// tally counts the prompts that each proposal removes, and puts the most useful first. It returns what still asks.
func tally(proposals []Proposal, asking []*group, m matchers) (left []*group) {
	for i := range proposals {
		proposals[i].Count = 0
	}
	for _, g := range asking {
		if len(g.needs) == 0 || slices.ContainsFunc(g.needs, func(n need) bool { return !m.covers(proposals, g, n) }) {
			left = append(left, g)
			continue
		}
		for i := range proposals {
			p := &proposals[i]
			if slices.ContainsFunc(g.needs, func(n need) bool { return m.covers(proposals[i:i+1], g, n) }) {
				p.Count, p.Example = p.Count+g.count, cmp.Or(p.Example, g.example)
			}
		}
	}
	slices.SortStableFunc(proposals, func(a, b Proposal) int { return b.Count - a.Count })
	return left
}

const maxStops = 5

// stops returns what most of some groups are stopped for, other than what the proposals allow.
func stops(groups []*group, proposals []Proposal, m matchers) []Stop {
	all, index := []Stop{}, map[string]int{}
	for _, g := range groups {
		i := slices.IndexFunc(g.needs, func(n need) bool { return !m.covers(proposals, g, n) })
		if len(g.needs) == 0 || g.count == 0 {
			continue
		}
		about := g.needs[max(i, 0)].about
		if _, ok := index[about]; !ok {
			index[about], all = len(all), append(all, Stop{About: about, Example: g.example})
		}
		all[index[about]].Count += g.count
	}
	slices.SortStableFunc(all, func(a, b Stop) int { return b.Count - a.Count })
	return all[:min(len(all), maxStops)]
}

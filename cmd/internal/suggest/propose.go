package suggest

import (
	"cmp"
	"maps"
	"slices"

	"toolgate/bundle"
	"toolgate/cmd/internal/dialog"
	"toolgate/cmd/internal/loader"
	"toolgate/compiler/edit"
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
}

// A Proposal is a rule, with the prompts that it removes, alone or with the others.
type Proposal struct {
	Rule    edit.Rule `json:"rule"`
	Covers  string    `json:"covers"`
	Count   int       `json:"count"`
	Example string    `json:"example"`
}

// A Stop is something that calls ask about or are denied for.
type Stop struct {
	About   string `json:"about"`
	Count   int    `json:"count"`
	Example string `json:"example"`
}

// Amendment returns the change to the global policy that records the proposals.
func (r *Report) Amendment() loader.Amendment {
	var rules []edit.Rule
	for _, p := range r.Proposals {
		rules = append(rules, p.Rule)
	}
	return loader.Amendment{Change: edit.AllowRules(rules...)}
}

// Report proposes at most some rules, and tries them.
func (h *History) Report(limit int) (*Report, error) {
	r := &Report{Calls: h.calls, Denied: h.denied, Damaged: h.damaged, Proposals: []Proposal{}}
	r.Sources = slices.DeleteFunc(append([]Source{}, h.sources...), func(s Source) bool { return s.Calls == 0 })
	var asking, denied []*group
	for _, g := range slices.SortedFunc(maps.Values(h.groups), moreFrequent) {
		if g.mode == bundle.Deny {
			denied = append(denied, g)
		} else if g.count > 0 {
			asking, r.AskedBefore = append(asking, g), r.AskedBefore+g.count
		}
	}
	for _, o := range choose(asking, h.eligible(asking), limit) {
		r.Proposals = append(r.Proposals, Proposal{Rule: o.Rule, Covers: o.Covers})
	}
	left, err := h.try(r, asking)
	isRare := func(p Proposal) bool { return p.Count < 2 }
	for err == nil && slices.ContainsFunc(r.Proposals, isRare) {
		r.Proposals = slices.DeleteFunc(r.Proposals, isRare)
		left, err = h.try(r, asking)
	}
	for _, g := range left {
		r.AskedAfter += g.count
	}
	r.StillAsks, r.Denies = h.stops(left, r.Proposals), h.stops(denied, nil)
	return r, err
}

func moreFrequent(a, b *group) int { return cmp.Or(b.count-a.count, cmp.Compare(a.example, b.example)) }

// eligible returns the rules that may be proposed. A broad one, such as for a whole folder, must cover more than one target.
func (h *History) eligible(asking []*group) map[edit.Rule]bool {
	type use struct {
		calls     int
		last      *group
		first     dialog.Target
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
		if u.calls > 1 && u.justified && !slices.ContainsFunc(h.refused, dialog.Matcher(rule, h.Loader.Home)) {
			rules[rule] = true
		}
	}
	return rules
}

// choose takes the rule that removes most prompts, again and again. A call that needs several rules counts towards each in part.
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

// try decides a call of each group with the proposals in force. It counts what each removes, and returns what still asks.
func (h *History) try(r *Report, asking []*group) (left []*group, err error) {
	byDirectory := slices.SortedStableFunc(slices.Values(asking), func(a, b *group) int { return cmp.Compare(a.call.Cwd, b.call.Cwd) })
	passes := map[*group]bool{}
	var before, after *loader.Session
	for _, g := range byDirectory {
		c, kept := g.again()
		if !kept || len(r.Proposals) == 0 {
			continue
		}
		s, err := h.Loader.Session(c.Cwd)
		if err == nil && s != before {
			before = s
			after, err = h.Loader.Preview(s, r.Amendment())
		}
		if err != nil {
			return nil, err
		}
		passes[g] = after.Decide(c.Call).Mode == bundle.Allow
	}
	for i := range r.Proposals {
		p := &r.Proposals[i]
		p.Count, p.Example = 0, ""
		covers := dialog.Matcher(p.Rule, h.Loader.Home)
		for _, g := range asking {
			if passes[g] && slices.ContainsFunc(g.needs, func(n need) bool { return covers(n.Target) }) {
				p.Count, p.Example = p.Count+g.count, cmp.Or(p.Example, g.example)
			}
		}
	}
	slices.SortStableFunc(r.Proposals, func(a, b Proposal) int { return b.Count - a.Count })
	return slices.DeleteFunc(slices.Clone(asking), func(g *group) bool { return passes[g] }), nil
}

const maxStops = 5

// stops returns what most of some groups are stopped for, other than what the proposals allow.
func (h *History) stops(groups []*group, proposals []Proposal) []Stop {
	var allowed []func(dialog.Target) bool
	for _, p := range proposals {
		allowed = append(allowed, dialog.Matcher(p.Rule, h.Loader.Home))
	}
	all, index := []Stop{}, map[string]int{}
	for _, g := range groups {
		i := slices.IndexFunc(g.needs, func(n need) bool {
			return !slices.ContainsFunc(allowed, func(covers func(dialog.Target) bool) bool { return covers(n.Target) })
		})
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

package analysis

import (
	"slices"

	"toolgate/bundle"
)

// illustrate adds an example for each changed rule of a tool that has none yet, and for a changed default.
func (s *solver) illustrate(t *ToolChange, before, after *bundle.Bundle) {
	for _, v := range s.viewsOf(bundle.KindOf(t.Tool), before, after) {
		if v.domain == nil {
			continue
		}
		was, now := deciders(before, after, t.Tool, v)
		for _, direction := range []struct {
			first         *Example
			more          *[]*Example
			strict, loose *decider
		}{{t.Looser, &t.AlsoLooser, was, now}, {t.Tighter, &t.AlsoTighter, now, was}} {
			// look seeks an example unless there is one for which shows holds.
			look := func(only string, shows func(*Example) bool) {
				if direction.first == nil || s.work <= 0 || shows(direction.first) || slices.ContainsFunc(*direction.more, shows) {
					return
				}
				s.work -= len(was.clauses) + len(now.clauses)
				if input, result := s.gapIn(v, direction.strict, direction.loose, only); result == found {
					e := newExample(v, input, s.judge(was, input), s.judge(now, input))
					isSame := func(other *Example) bool {
						return other.Input == e.Input && other.OldAt == e.OldAt && other.NewAt == e.NewAt
					}
					if !isSame(direction.first) && !slices.ContainsFunc(*direction.more, isSame) {
						*direction.more = append(*direction.more, e)
					}
				}
			}
			for _, r := range changed(was, now) {
				look(r.key, func(e *Example) bool { return e.OldAt == r.at.String() })
			}
			for _, r := range changed(now, was) {
				look(r.key, func(e *Example) bool { return e.NewAt == r.at.String() })
			}
			if v.use == "" && direction.strict.fallback.mode > direction.loose.fallback.mode {
				look(onlyDefault, func(e *Example) bool {
					return e.OldAt == was.fallback.at.String() && e.NewAt == now.fallback.at.String()
				})
			}
		}
	}
}

// changed returns the clauses of a decider that another lacks, or has in another list.
func changed(l, other *decider) (clauses []clause) {
	type rule struct {
		key  string
		mode bundle.Mode
	}
	shared := map[rule]bool{}
	for _, r := range other.clauses {
		shared[rule{r.key, r.mode}] = true
	}
	return slices.DeleteFunc(slices.Clone(l.clauses), func(r clause) bool { return shared[rule{r.key, r.mode}] })
}

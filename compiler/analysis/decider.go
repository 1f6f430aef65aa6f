package analysis

import (
	"cmp"
	"fmt"
	"slices"

	"toolgate/bundle"
)

// A ladder is how a policy judges the inputs of one view: the strictest rung that holds, or else the fallback.
type ladder struct {
	rungs    []rung
	fallback ruling
	floor    ruling // from a fault
}

// A ruling is a mode and the place that gives it.
type ruling struct {
	mode bundle.Mode
	at   bundle.Position
}

// A rung is a rule as one view applies it.
type rung struct {
	ruling
	terms  conjunction
	key    string // equal for rungs with the same terms
	origin bundle.Origin
}

func newRung(set *bundle.Set, rule *bundle.Rule, suffix string) rung {
	terms := termsOf(rule, suffix)
	return rung{ruling{rule.List, rule.At}, terms, fmt.Sprintf("%#v", terms), set.Origin}
}

func newLadder(b *bundle.Bundle, name string, v view) *ladder {
	l := &ladder{fallback: ruling{mode: bundle.Allow}}
	if len(b.Files) == 0 {
		return l
	}
	tool := b.Tool(name)
	if d := b.DefaultOf(tool); v.defaults == nil || v.defaults(tool) {
		l.fallback = ruling{cmp.Or(d.Mode, v.unheld, bundle.Allow), d.At}
	}
	if fault := b.Fault(""); fault != nil {
		l.floor = ruling{bundle.Confirm, fault.At}
		if fault.Origin == bundle.Global {
			l.floor.mode = bundle.Deny
		}
	}
	if fault := b.Fault(name); fault != nil {
		l.floor = ruling{bundle.Deny, fault.At}
	}
	for set, rule := range tool.Rules {
		if !v.sees(set, rule) {
			continue
		}
		l.rungs = append(l.rungs, newRung(set, rule, ""))
		if v.slashed && rule.List != bundle.Allow {
			l.rungs = append(l.rungs, newRung(set, rule, "/"))
		}
	}
	slices.SortStableFunc(l.rungs, func(a, b rung) int { return int(b.mode) - int(a.mode) })
	return l
}

// split returns the rungs that give at least a mode, and the others.
func (l *ladder) split(mode bundle.Mode) (atLeast, below []rung) {
	n := slices.IndexFunc(l.rungs, func(r rung) bool { return r.mode < mode })
	if n < 0 {
		return l.rungs, nil
	}
	return l.rungs[:n], l.rungs[n:]
}

func conjunctions(rungs []rung) []conjunction {
	all := make([]conjunction, len(rungs))
	for i := range rungs {
		all[i] = rungs[i].terms
	}
	return all
}

// judge rules on one input. The mode is Unset if a rule cannot be run.
func (s *solver) judge(l *ladder, input string) ruling {
	verdict := l.fallback
	for i := range l.rungs {
		result := s.holds(l.rungs[i].terms, input)
		if result == undecided {
			return ruling{}
		}
		if result == found {
			verdict = l.rungs[i].ruling
			break
		}
	}
	if l.floor.mode >= verdict.mode {
		return l.floor
	}
	return verdict
}

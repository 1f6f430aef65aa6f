package analysis

import (
	"cmp"
	"fmt"
	"slices"

	"toolgate/bundle"
)

// A decider judges the inputs of one view as a policy does: by the strictest clause that holds, or else by the fallback.
type decider struct {
	clauses  []clause
	fallback ruling
	floor    ruling // from a fault
}

// A ruling is a mode and the place that gives it.
type ruling struct {
	mode bundle.Mode
	at   bundle.Position
}

// A clause is a rule as one view applies it.
type clause struct {
	ruling
	terms  conjunction
	key    string // equal for clauses with the same terms
	origin bundle.Origin
}

func newClause(set *bundle.Set, rule *bundle.Rule, suffix string) clause {
	terms := termsOf(rule, suffix)
	return clause{ruling{rule.List, rule.At}, terms, fmt.Sprintf("%#v", terms), set.Origin}
}

func newDecider(b *bundle.Bundle, name string, v view) *decider {
	l := &decider{fallback: ruling{mode: bundle.Allow}}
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
		l.clauses = append(l.clauses, newClause(set, rule, ""))
		if v.slashed && rule.List != bundle.Allow {
			l.clauses = append(l.clauses, newClause(set, rule, "/"))
		}
	}
	slices.SortStableFunc(l.clauses, func(a, b clause) int { return int(b.mode) - int(a.mode) })
	return l
}

// split returns the clauses that give at least a mode, and the others.
func (l *decider) split(mode bundle.Mode) (atLeast, below []clause) {
	n := slices.IndexFunc(l.clauses, func(r clause) bool { return r.mode < mode })
	if n < 0 {
		return l.clauses, nil
	}
	return l.clauses[:n], l.clauses[n:]
}

func conjunctions(clauses []clause) []conjunction {
	all := make([]conjunction, len(clauses))
	for i := range clauses {
		all[i] = clauses[i].terms
	}
	return all
}

// judge rules on one input. The mode is Unset if a rule cannot be run.
func (s *solver) judge(l *decider, input string) ruling {
	verdict := l.fallback
	for i := range l.clauses {
		result := s.holds(l.clauses[i].terms, input)
		if result == undecided {
			return ruling{}
		}
		if result == found {
			verdict = l.clauses[i].ruling
			break
		}
	}
	if l.floor.mode >= verdict.mode {
		return l.floor
	}
	return verdict
}

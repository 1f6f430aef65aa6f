package compiler

import (
	"regexp/syntax"
	"slices"

	"toolgate/bundle"
	"toolgate/compiler/dfa"
)

// Tables are only an optimisation. Their budgets count steps, not time, so that the bytes never vary.
const (
	trustedWork   = 400_000_000 // about two seconds
	untrustedWork = 40_000_000
	indexWork     = 50_000_000 // for one table, which also bounds the memory that building it takes
	termWork      = 2_000_000  // for the table of one term
	termStates    = 2000
)

// A tabler builds a layer's tables.
//
// Terms such as A.*B multiply each other's states, so they cannot share a table.
// Instead each rule puts one cheap search that it cannot match without, its trigger,
// into the set's index. The rule's other tables are walked only when that is found.
type tabler struct {
	work   int
	single map[string]*bundle.Table
}

func newTabler(origin bundle.Origin) *tabler {
	t := &tabler{work: trustedWork, single: map[string]*bundle.Table{}}
	if origin == bundle.Untrusted {
		t.work = untrustedWork
	}
	return t
}

func (t *tabler) index(set *bundle.Set) {
	triggers := chooseTriggers(set.Rules)
	var anchored, floating []dfa.Pattern
	for i, trigger := range triggers {
		if trigger.re == nil {
			continue
		}
		pattern := dfa.Pattern{Prog: dfa.Program(trigger.re), Number: i}
		if pattern.Prog.StartCond()&syntax.EmptyBeginText != 0 {
			anchored = append(anchored, pattern) // their table is left after a few bytes
		} else {
			floating = append(floating, pattern)
		}
	}
	indexed := make([]bool, len(set.Rules))
	set.Index = slices.Concat(t.share(anchored, indexed), t.share(floating, indexed))

	for i := range set.Rules {
		if !indexed[i] {
			set.Unindexed = set.Unindexed.Append(i)
		} else if triggers[i].exact {
			triggers[i].term.Indexed = true
		}
		for j := range set.Rules[i].Terms {
			if term := &set.Rules[i].Terms[j]; !term.Indexed {
				term.Table = t.alone(term.Expr)
				if term.Home != nil {
					term.Home.Table, term.Home.Size = t.alone(term.Home.Expr), term.Size
				}
			}
		}
	}
}

// share puts patterns into as few tables as fit, halving a group that does not, and marks those that went in.
func (t *tabler) share(patterns []dfa.Pattern, indexed []bool) []bundle.Table {
	if len(patterns) == 0 {
		return nil
	}
	size := 0
	for _, pattern := range patterns {
		size += len(pattern.Prog.Inst)
	}
	if size <= 2*bundle.MaxStates || len(patterns) == 1 {
		if table := t.build(patterns, 3*size+termStates/10, indexWork); table != nil {
			for _, pattern := range patterns {
				indexed[pattern.Number] = true
			}
			return []bundle.Table{*table}
		}
	}
	if half := len(patterns) / 2; half > 0 {
		return append(t.share(patterns[:half], indexed), t.share(patterns[half:], indexed)...)
	}
	return nil
}

func (t *tabler) alone(expr string) *bundle.Table {
	table, seen := t.single[expr]
	if !seen {
		if re, size := parse(expr); re != nil {
			table = t.build([]dfa.Pattern{{Prog: dfa.Program(re)}}, termStates+size, termWork)
		}
		t.single[expr] = table
	}
	return table
}

func (t *tabler) build(patterns []dfa.Pattern, maxStates, maxWork int) *bundle.Table {
	allowed := min(t.work, maxWork)
	left := allowed
	table := dfa.Build(patterns, maxStates, &left)
	t.work -= allowed - left
	return table
}

package compiler

import (
	"regexp/syntax"
	"slices"

	"toolgate/bundle"
	"toolgate/compiler/dfa"
)

// Tables are only an optimisation. Their budgets count steps, not time, so that the bytes never vary.
const (
	trustedWork   = 800_000_000 // for the indexes: a few seconds
	untrustedWork = 40_000_000
	termShare     = 16         // the tables of single terms have this much less, since a rule that is seldom tried can do without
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
	work, spareWork int // for what every input meets, and for what only a trigger leads to
	single          map[string]*bundle.Table
}

func newTabler(origin bundle.Origin) *tabler {
	t := &tabler{work: trustedWork, single: map[string]*bundle.Table{}}
	t.spareWork = t.work / termShare
	if origin == bundle.Untrusted {
		t.work, t.spareWork = untrustedWork/2, untrustedWork/2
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
		work := &t.spareWork
		if !indexed[i] {
			set.Unindexed, work = set.Unindexed.Append(i), &t.work
		} else if triggers[i].exact {
			triggers[i].term.Indexed = true
		}
		for j := range set.Rules[i].OnTerms {
			term := &set.Rules[i].OnTerms[j]
			_, term.Size = parse(term.Expr)
			term.Table = t.alone(term.Expr, &t.spareWork)
		}
		for j := range set.Rules[i].Terms {
			if term := &set.Rules[i].Terms[j]; !term.Indexed {
				term.Table = t.alone(term.Expr, work)
				if term.Home != nil {
					term.Home.Table, term.Home.Size = t.alone(term.Home.Expr, work), term.Size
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
		if table := build(patterns, 3*size+termStates/10, indexWork, &t.work); table != nil {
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

func (t *tabler) alone(expr string, work *int) *bundle.Table {
	table, seen := t.single[expr]
	if !seen && *work > 0 {
		if re, size := parse(expr); re != nil {
			table = build([]dfa.Pattern{{Prog: dfa.Program(re)}}, termStates+size, termWork, work)
		}
		t.single[expr] = table
	}
	return table
}

func build(patterns []dfa.Pattern, maxStates, maxWork int, work *int) *bundle.Table {
	allowed := min(*work, maxWork)
	left := allowed
	table := dfa.Build(patterns, maxStates, &left)
	*work -= allowed - left
	return table
}

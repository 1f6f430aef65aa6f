package compiler

import (
	"math"
	"regexp/syntax"
	"slices"

	"toolgate/bundle"
	"toolgate/compiler/dfa"
)

// Tables are only an optimisation. Their budgets count steps, not time, so that the bytes never vary.
const (
	trustedWork   = 400_000_000 // about two seconds
	untrustedWork = 40_000_000
	termWork      = 2_000_000 // for the table of one term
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

// A trigger is a search that holds whenever a term does.
type trigger struct {
	re     *syntax.Regexp
	length int // of its shortest match
	term   *bundle.Term
	exact  bool // the term also holds whenever it does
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
		if table := dfa.Build(patterns, 3*size+termStates/10, &t.work); table != nil {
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
			allowed := min(t.work, termWork)
			left := allowed
			table = dfa.Build([]dfa.Pattern{{Prog: dfa.Program(re)}}, termStates+size, &left)
			t.work -= allowed - left
		}
		t.single[expr] = table
	}
	return table
}

// chooseTriggers sizes each term and picks for each rule the trigger that the fewest others share.
func chooseTriggers(rules []bundle.Rule) []trigger {
	options := make([][]trigger, len(rules))
	uses := map[string]int{}
	for i := range rules {
		for j := range rules[i].Terms {
			term := &rules[i].Terms[j]
			var re *syntax.Regexp
			if re, term.Size = parse(term.Expr); re == nil || term.Negated {
				continue
			}
			if option := necessary(re); option.re == re || option.length > 0 {
				option.term, option.exact = term, option.re == re
				options[i] = append(options[i], option)
				uses[term.Expr]++
			}
		}
	}
	chosen := make([]trigger, len(rules))
	for i := range options {
		for _, option := range options[i] {
			best := chosen[i]
			if best.re == nil || uses[option.term.Expr] < uses[best.term.Expr] ||
				uses[option.term.Expr] == uses[best.term.Expr] && option.length > best.length {
				chosen[i] = option
			}
		}
	}
	return chosen
}

// necessary returns the longest part of re that every match holds and that has no wide repetition.
func necessary(re *syntax.Regexp) (best trigger) {
	if !contains(re, isWide) {
		return trigger{re: re, length: minLength(re)}
	}
	consider := func(option trigger) {
		if option.length > 0 && option.length >= best.length {
			best = option
		}
	}
	switch {
	case re.Op == syntax.OpCapture, re.Op == syntax.OpPlus, re.Op == syntax.OpRepeat && re.Min > 0:
		consider(necessary(re.Sub[0]))
	case re.Op == syntax.OpConcat:
		start := 0
		for i, sub := range re.Sub {
			if contains(sub, isWide) {
				consider(necessary(&syntax.Regexp{Op: syntax.OpConcat, Sub: re.Sub[start:i]}))
				consider(necessary(sub))
				start = i + 1
			}
		}
		consider(necessary(&syntax.Regexp{Op: syntax.OpConcat, Sub: re.Sub[start:]}))
	case re.Op == syntax.OpAlternate:
		either := &syntax.Regexp{Op: syntax.OpAlternate}
		for _, sub := range re.Sub {
			option := necessary(sub)
			if option.length == 0 {
				return trigger{}
			}
			either.Sub = append(either.Sub, option.re)
		}
		consider(trigger{re: either, length: minLength(either)})
	}
	return best
}

// isWide reports whether re repeats, more than a few times, something that can swallow other patterns' letters.
func isWide(re *syntax.Regexp) bool {
	const few, manyCharacters = 2, 10
	if re.Op != syntax.OpStar && re.Op != syntax.OpPlus && (re.Op != syntax.OpRepeat || re.Max >= 0 && re.Max <= few) {
		return false
	}
	return contains(re, func(re *syntax.Regexp) bool {
		characters := 0
		for i := 0; re.Op == syntax.OpCharClass && i < len(re.Rune); i += 2 {
			characters += int(re.Rune[i+1]-re.Rune[i]) + 1
		}
		return characters > manyCharacters || re.Op == syntax.OpAnyChar || re.Op == syntax.OpAnyCharNotNL
	})
}

func minLength(re *syntax.Regexp) (n int) {
	switch re.Op {
	case syntax.OpLiteral:
		return len(re.Rune)
	case syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return 1
	case syntax.OpRepeat:
		return re.Min * minLength(re.Sub[0])
	case syntax.OpAlternate:
		n = math.MaxInt
		for _, sub := range re.Sub {
			n = min(n, minLength(sub))
		}
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		for _, sub := range re.Sub {
			n += minLength(sub)
		}
	}
	return n
}

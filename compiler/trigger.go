package compiler

import (
	"math"
	"math/bits"
	"regexp/syntax"
	"slices"

	"toolgate/bundle"
)

// A trigger is a search that holds whenever a term does.
type trigger struct {
	re    *syntax.Regexp
	term  *bundle.Term
	exact bool // the term also holds whenever it does
}

// chooseTriggers sizes each term and picks for each rule the trigger that should be found least often.
// A term that many rules share, such as the word git, is taken to be that much more common.
func chooseTriggers(rules []bundle.Rule) []trigger {
	options := make([][]trigger, len(rules))
	uses := map[string]int{}
	for i := range rules {
		for j := range rules[i].Terms {
			term := &rules[i].Terms[j]
			var re *syntax.Regexp
			if re, term.Size = parse(term.Expr); re == nil || term.Negated || term.Home != nil {
				continue
			}
			if part := necessary(re); part != nil {
				options[i] = append(options[i], trigger{re: part, term: term, exact: part == re})
				uses[term.Expr]++
			}
		}
	}
	worth := func(t trigger) int { return rarity(t.re) - bits.Len(uint(uses[t.term.Expr])) }
	chosen := make([]trigger, len(rules))
	for i := range options {
		if len(options[i]) > 0 {
			chosen[i] = slices.MaxFunc(options[i], func(a, b trigger) int { return worth(a) - worth(b) })
		}
	}
	return chosen
}

// necessary returns the rarest part of re that every match holds and that has no wide repetition, or nil.
func necessary(re *syntax.Regexp) (best *syntax.Regexp) {
	if !contains(re, isWide) {
		return re
	}
	consider := func(part *syntax.Regexp) {
		if part != nil && rarity(part) > 0 && (best == nil || rarity(part) >= rarity(best)) {
			best = part
		}
	}
	switch {
	case re.Op == syntax.OpCapture, re.Op == syntax.OpPlus, re.Op == syntax.OpRepeat && re.Min > 0:
		consider(necessary(re.Sub[0]))
	case re.Op == syntax.OpConcat:
		start := 0
		for i, sub := range re.Sub {
			if contains(sub, isWide) {
				consider(&syntax.Regexp{Op: syntax.OpConcat, Sub: re.Sub[start:i]})
				consider(necessary(sub))
				start = i + 1
			}
		}
		consider(&syntax.Regexp{Op: syntax.OpConcat, Sub: re.Sub[start:]})
	case re.Op == syntax.OpAlternate:
		either := &syntax.Regexp{Op: syntax.OpAlternate}
		for _, sub := range re.Sub {
			part := necessary(sub)
			if part == nil {
				return nil
			}
			either.Sub = append(either.Sub, part)
		}
		consider(either)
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

// rarity guesses, in bits, how seldom a text holds a match. It is 0 if the empty string matches.
func rarity(re *syntax.Regexp) (n int) {
	const perCharacter, forAnchor = 2, 4
	switch re.Op {
	case syntax.OpLiteral:
		return perCharacter * len(re.Rune)
	case syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return 1
	case syntax.OpRepeat:
		return re.Min * rarity(re.Sub[0])
	case syntax.OpAlternate:
		n = math.MaxInt
		for _, sub := range re.Sub {
			n = min(n, rarity(sub))
		}
		return max(min(n, 1), n-2*bits.Len(uint(len(re.Sub))))
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		for _, sub := range re.Sub {
			n += rarity(sub)
		}
		if n > 0 && re.Sub[0].Op == syntax.OpBeginText {
			n += forAnchor
		}
	}
	return n
}

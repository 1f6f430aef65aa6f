package analysis

import (
	"regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"toolgate/bundle"
	"toolgate/compiler/dfa"
)

// An expression that needs more than this, such as a.{200}b, gets no automaton.
const (
	automatonWork   = 4_000_000
	automatonStates = 10_000
)

// re2Work is what compiling an expression with RE2 counts as.
const re2Work = 20_000

// A state of an automaton. No character leads out of dead or matched.
type state uint16

const (
	dead    state = bundle.DeadState
	start   state = bundle.StartState
	matched state = 0xffff
)

// An automaton searches for one expression.
type automaton struct {
	table *bundle.Table // nil if the expression is opaque: only RE2 can run it
	cuts  []rune        // where, beyond ASCII, the class of a character may change
	re2   *bundle.RE2
}

func newAutomaton(expr string, work *int) *automaton {
	a := &automaton{}
	if *work <= 0 {
		return a
	}
	// RE2 works on bytes, so its \B also holds within a character. Its \C does not parse here.
	if re, err := dfa.Parse(expr); err == nil && !contains(re, is(syntax.OpNoWordBoundary)) {
		prog, allowed := dfa.Program(re), min(*work, automatonWork)
		left := allowed
		a.table, a.cuts = dfa.Build([]dfa.Pattern{{Prog: prog}}, automatonStates, &left), cutsOf(prog)
		*work -= allowed - left
	}
	if a.table == nil {
		*work -= re2Work
		if re, err := bundle.CompileRE2(expr); err == nil {
			a.re2 = &re
		}
	}
	return a
}

func cutsOf(prog *syntax.Prog) (cuts []rune) {
	add := func(first, last rune) {
		for _, r := range [...]rune{first, last + 1} {
			if utf16.IsSurrogate(r) {
				r = 0xe000 // no text holds one
			}
			if r >= utf8.RuneSelf && r <= unicode.MaxRune {
				cuts = append(cuts, r)
			}
		}
	}
	for _, inst := range prog.Inst {
		if len(inst.Rune) == 1 {
			add(inst.Rune[0], inst.Rune[0])
			for r := unicode.SimpleFold(inst.Rune[0]); r != inst.Rune[0]; r = unicode.SimpleFold(r) {
				add(r, r)
			}
		}
		for i := 0; i+1 < len(inst.Rune); i += 2 {
			add(inst.Rune[i], inst.Rune[i+1])
		}
	}
	slices.Sort(cuts)
	return slices.Compact(cuts)
}

func (a *automaton) step(from state, class int) state {
	if from == dead || from == matched {
		return from
	}
	to := a.table.Step(int(from), class)
	if a.table.Reported(to).Len() > 0 {
		return matched
	}
	return state(to)
}

// accepts reports whether a text that leads to a state matches, once suffix is added to it.
func (a *automaton) accepts(at state, suffix string) bool {
	for _, r := range suffix {
		at = a.step(at, a.table.Class(r))
	}
	return a.step(at, a.table.Classes-1) == matched
}

// match searches a text. It is not ok if neither a table nor RE2 can.
func (a *automaton) match(text string) (found, ok bool) {
	switch {
	case a.table != nil:
		return a.table.Match(text), true
	case a.re2 != nil:
		found, err := a.re2.Match(text)
		return found, err == nil
	}
	return false, false
}

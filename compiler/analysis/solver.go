// Package analysis answers questions about a compiled policy: what is wrong with
// it, and what a change does. An answer holds for every possible input, each
// example is real, and work is counted in steps, so that no answer depends on the machine.
package analysis

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"toolgate/bundle"
)

// A condition says that a search finds something in an input, or that it does not.
type condition struct {
	expr    string
	negated bool
	suffix  string // added to the input first
}

// A conjunction holds if all its conditions do.
type conjunction []condition

func matching(expr string) conjunction { return conjunction{{expr: expr}} }

func termsOf(rule *bundle.Rule, suffix string) conjunction {
	terms := make(conjunction, len(rule.Terms))
	for i, term := range rule.Terms {
		terms[i] = condition{exprOf(rule, term), term.Negated, suffix}
	}
	if suffix != "" { // the project's root is never shown with a slash
		terms = append(terms, condition{expr: `^$`, negated: true})
	}
	return terms
}

// someHome stands for the home directory, so that no answer depends on the machine.
const someHome = "/home/user"

// exprOf writes a term's ^~/ as someHome or, in a rule that only sees the project, as the project root.
func exprOf(rule *bundle.Rule, term bundle.Term) string {
	if term.Home == nil {
		return term.Expr
	}
	return tildes().ReplaceAllStringFunc(term.Expr, func(tilde string) string {
		before, after, _ := strings.Cut(strings.Replace(tilde, `\~`, "~", 1), "~")
		if rule.Scope == bundle.Inside {
			return before
		}
		return before + someHome + after
	})
}

var tildes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:\^|\\A|[(|:])\\?~(?:\\?/)?`) })

// without returns what is left to check once known holds.
func (c conjunction) without(known conjunction) conjunction {
	isKnown := func(one condition) bool { return slices.Contains(known, one) }
	if !slices.ContainsFunc(c, isKnown) {
		return c
	}
	return slices.DeleteFunc(slices.Clone(c), isKnown)
}

// A query asks for an input for which must holds, and none of avoid.
type query struct {
	must  conjunction
	avoid []conjunction // those likeliest to rule out every input first
}

func (q query) and(more conjunction) query {
	return query{slices.Concat(q.must, more), q.avoid}
}

// An outcome is how a search ended.
type outcome uint8

const (
	impossible outcome = iota
	undecided          // the work ran out, or an opaque expression stood in the way
	found
)

// A solver answers queries until its work is spent.
type solver struct {
	work     int
	perQuery int // so that one hard query leaves work for the others
	automata map[string]*automaton
}

func newSolver(work, perQuery int) *solver {
	return &solver{work, perQuery, map[string]*automaton{}}
}

func (s *solver) automaton(expr string) *automaton {
	a := s.automata[expr]
	if a == nil {
		a = newAutomaton(expr, &s.work)
		s.automata[expr] = a
	}
	return a
}

// holds checks a conjunction on one input.
func (s *solver) holds(c conjunction, input string) outcome {
	const lookupWork = 8
	result := found
	for _, one := range c {
		s.work -= lookupWork + len(input)
		switch matches, ok := s.automaton(one.expr).match(input + one.suffix); {
		case !ok:
			result = undecided
		case matches == one.negated:
			return impossible
		}
	}
	return result
}

func (s *solver) isOpaque(one condition) bool { return s.automaton(one.expr).table == nil }

// solve finds a shortest input that answers a query.
//
// Patterns such as A.*B multiply each other's states, so it begins with none of
// the things to avoid, and takes in only those that its candidates run into.
func (s *solver) solve(q query) (string, outcome) {
	floor := max(s.work-s.perQuery, 0)
	var active []conjunction
	for s.work > floor {
		must := slices.DeleteFunc(slices.Clone(q.must), s.isOpaque)
		input, result := s.product(must, active).shortest(&s.work, floor)
		if result != found {
			return "", result
		}
		before := s.work
		obstacle, result := s.obstacle(q, input)
		floor = max(floor-(before-s.work), 0) // mostly building automata, which later queries share
		switch {
		case result == found:
			active = append(active, obstacle)
		case result == impossible && s.holds(q.must, input) == found:
			return input, found
		default:
			return "", undecided
		}
	}
	return "", undecided
}

// obstacle returns something to avoid that a candidate runs into, and that a search can take in.
func (s *solver) obstacle(q query, input string) (conjunction, outcome) {
	result := impossible
	for _, c := range q.avoid {
		rest := c.without(q.must)
		if s.holds(rest, input) == impossible {
			continue
		}
		if !slices.ContainsFunc(rest, s.isOpaque) {
			return rest, found
		}
		result = undecided
	}
	return nil, result
}

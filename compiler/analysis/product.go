package analysis

import (
	"encoding/binary"
	"slices"
	"sync"
	"unicode/utf8"
)

// preferred is ASCII, and a letter beyond it, in the order in which examples use them.
var preferred = sync.OnceValue(func() []rune {
	order := []rune("xabcdefghijklmnopqrstuvwyz 1234567890/.-_XABCDEFGHIJKLMNOPQRSTUVWYZ=:,+@")
	for i := range rune(utf8.RuneSelf) {
		if r := (i + '!') % utf8.RuneSelf; !slices.Contains(order, r) {
			order = append(order, r)
		}
	}
	return append(order, 'é', utf8.RuneSelf)
})

// A product runs several automata side by side.
type product struct {
	automata []*automaton
	must     []check
	avoid    [][]check
}

// A check is a condition on one automaton of a product.
type check struct {
	condition
	column int
}

func (s *solver) product(must conjunction, avoid []conjunction) *product {
	p := &product{}
	checks := func(c conjunction) (all []check) {
		for _, one := range c {
			a := s.automaton(one.expr)
			if !slices.Contains(p.automata, a) {
				p.automata = append(p.automata, a)
			}
			all = append(all, check{one, slices.Index(p.automata, a)})
		}
		return all
	}
	p.must = checks(must)
	for _, c := range avoid {
		p.avoid = append(p.avoid, checks(c))
	}
	return p
}

// A letter stands for all the characters that no automaton tells from it.
type letter struct {
	r       rune
	classes []int // for each automaton
}

func (p *product) alphabet(work *int) (letters []letter) {
	candidates := slices.Clip(preferred())
	for _, a := range p.automata {
		candidates = append(candidates, a.cuts...)
	}
	*work -= len(candidates) * (len(p.automata) + visitWork)
	seen, key := map[string]bool{}, make([]byte, len(p.automata))
	for _, r := range candidates {
		for i, a := range p.automata {
			key[i] = byte(a.table.Class(r))
		}
		if !seen[string(key)] {
			seen[string(key)] = true
			classes := make([]int, len(key))
			for i, class := range key {
				classes[i] = int(class)
			}
			letters = append(letters, letter{r, classes})
		}
	}
	return letters
}

// A tuple is a state of each automaton, packed so that it is a map's key.
type tuple []byte

func (t tuple) at(column int) state { return state(binary.LittleEndian.Uint16(t[2*column:])) }

func (t tuple) set(column int, to state) { binary.LittleEndian.PutUint16(t[2*column:], uint16(to)) }

// settled reports whether a check has the given value whatever follows.
func (c check) settled(t tuple, value bool) bool {
	if c.negated == value {
		return t.at(c.column) == dead
	}
	return t.at(c.column) == matched
}

// hopeless reports whether no text that begins this way is an answer.
func (p *product) hopeless(t tuple) bool {
	for _, c := range p.must {
		if c.settled(t, false) {
			return true
		}
	}
	return slices.ContainsFunc(p.avoid, func(checks []check) bool {
		return !slices.ContainsFunc(checks, func(c check) bool { return !c.settled(t, true) })
	})
}

func (p *product) accepts(t tuple) bool {
	all := func(checks []check) bool {
		return !slices.ContainsFunc(checks, func(c check) bool {
			return p.automata[c.column].accepts(t.at(c.column), c.suffix) == c.negated
		})
	}
	return all(p.must) && !slices.ContainsFunc(p.avoid, all)
}

// What a tuple counts as, beside a step for each automaton. The price of keeping one also bounds memory.
const (
	visitWork = 4
	keepWork  = 100
)

// A visit is a tuple and the first way that was found to it.
type visit struct {
	tuple  tuple
	parent int
	by     rune
}

// shortest searches breadth first, for as long as *work is above floor.
func (p *product) shortest(work *int, floor int) (string, outcome) {
	next := make(tuple, 2*len(p.automata))
	for i := range p.automata {
		next.set(i, start)
	}
	letters := p.alphabet(work)
	visits, seen := []visit{{tuple: slices.Clone(next)}}, map[string]bool{string(next): true}
	for at := 0; at < len(visits); at++ {
		from := visits[at].tuple
		if p.accepts(from) {
			return spell(visits, at), found
		}
		if *work -= len(letters) * (len(p.automata) + visitWork); *work <= floor {
			return "", undecided
		}
		for _, l := range letters {
			for i, a := range p.automata {
				next.set(i, a.step(from.at(i), l.classes[i]))
			}
			if !p.hopeless(next) && !seen[string(next)] {
				seen[string(next)] = true
				*work -= keepWork
				visits = append(visits, visit{slices.Clone(next), at, l.r})
			}
		}
	}
	return "", impossible
}

func spell(visits []visit, at int) string {
	var text []rune
	for ; at > 0; at = visits[at].parent {
		text = append(text, visits[at].by)
	}
	slices.Reverse(text)
	return string(text)
}

// Package dfa turns regular expressions into tables. A table finds exactly
// what a search with regexp/syntax's programs finds, and is the same on every run.
package dfa

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"

	"toolgate/bundle"
)

// A Pattern is a program and the number that a table reports when it matches.
type Pattern struct {
	Prog   *syntax.Prog
	Number int
}

// Parse parses an expression in RE2's syntax.
func Parse(expr string) (*syntax.Regexp, error) { return syntax.Parse(expr, syntax.Perl) }

// Program compiles a parsed expression.
func Program(re *syntax.Regexp) *syntax.Prog {
	prog, _ := syntax.Compile(re.Simplify()) // documented as an error, but never one
	return prog
}

// Build returns a table that searches for all the patterns, or nil if that
// takes more than maxStates or all of *work, from which it deducts its steps.
func Build(patterns []Pattern, maxStates int, work *int) *bundle.Table {
	if *work <= 0 {
		return nil
	}
	b := builder{nfa: newNFA(patterns), ids: map[string]int{}, fresh: map[rune]*moves{}}
	defer func() { *work -= b.work }()
	if b.work = len(b.insts) + b.classifyingWork(); b.work > *work {
		b.work = len(b.insts)
		return nil
	}
	if b.classify(); len(b.samples) > maxClasses {
		return nil
	}
	b.prepare()
	for at := bundle.StartState; at < len(b.states); at++ {
		if len(b.states) > min(maxStates, bundle.MaxStates) || b.work > *work {
			return nil
		}
		b.addRow(b.states[at])
	}
	if len(b.states) > min(maxStates, bundle.MaxStates) {
		return nil
	}
	return b.table()
}

// A state is the threads that are under way. Those that begin at every position are left implicit.
type state struct {
	before  rune // the kind of the last character
	threads []int32
	matches []int32 // found with that character, or just before it
}

// moves is what some threads become on each class.
type moves struct {
	threads, matches [][]int32
	alone            []int // the state that they make if nothing joins them; 0 until known
}

type builder struct {
	*nfa
	kinds    []rune // of each class
	distinct []rune // the kinds that occur
	restarts bool   // a match can begin after the first character

	states []state
	ids    map[string]int
	rows   []uint16
	fresh  map[rune]*moves // of the threads that begin after each kind of character
	moving *moves
	key    []byte
	work   int
}

func (b *builder) prepare() {
	for _, sample := range b.samples {
		b.kinds = append(b.kinds, b.kindOf(sample))
	}
	b.kinds = append(b.kinds, edge)
	b.distinct = slices.Compact(slices.Sorted(slices.Values(b.kinds)))
	for _, before := range b.distinct {
		fresh := b.newMoves()
		b.move(fresh, b.entries, before)
		b.fresh[before] = fresh
		for class := range b.kinds {
			b.restarts = b.restarts || before != edge && len(fresh.threads[class])+len(fresh.matches[class]) > 0
		}
	}
	b.moving = b.newMoves()
	b.states = []state{bundle.DeadState: {}, bundle.StartState: {before: edge}}
	b.rows = make([]uint16, len(b.kinds))
}

func (b *builder) newMoves() *moves {
	n := len(b.kinds)
	return &moves{make([][]int32, n), make([][]int32, n), make([]int, n)}
}

func (b *builder) move(m *moves, threads []int32, before rune) {
	for class := range b.kinds {
		m.threads[class], m.matches[class] = m.threads[class][:0], m.matches[class][:0]
	}
	for _, after := range b.distinct {
		b.work += b.follow(threads, before, after, func(in *inst) {
			if in.op == syntax.InstMatch {
				for class, kind := range b.kinds {
					if kind == after {
						m.matches[class] = append(m.matches[class], in.arg)
					}
				}
			}
			into, item := m.threads, in.out
			if match := b.ending(in.out); match != nil { // reported a step later, it would take a state for each class
				into, item = m.matches, match.arg
			}
			for _, class := range in.classes {
				if b.kinds[class] == after {
					into[class] = append(into[class], item)
				}
			}
		})
	}
}

func (b *builder) addRow(from state) {
	own, fresh := b.moving, b.fresh[from.before]
	b.move(own, from.threads, from.before)
	for class, kind := range b.kinds {
		alone := len(own.threads[class])+len(own.matches[class]) == 0
		to := fresh.alone[class]
		if !alone || to == 0 {
			own.threads[class] = append(own.threads[class], fresh.threads[class]...)
			own.matches[class] = append(own.matches[class], fresh.matches[class]...)
			to = b.intern(state{kind, asSet(own.threads[class]), asSet(own.matches[class])})
		}
		if alone {
			fresh.alone[class] = to
		}
		b.rows = append(b.rows, uint16(to))
	}
	b.work += len(b.kinds)
}

func asSet(items []int32) []int32 {
	slices.Sort(items)
	return slices.Compact(items)
}

func (b *builder) intern(s state) int {
	if len(s.threads) == 0 && (s.before == edge || !b.restarts) {
		if len(s.matches) == 0 {
			return bundle.DeadState
		}
		s.before = b.kinds[0] // nothing follows, so one state serves every kind
	}
	b.key = appendKey(appendKey(appendKey(b.key[:0], []int32{s.before, int32(len(s.threads))}), s.threads), s.matches)
	b.work += len(b.key)
	id, ok := b.ids[string(b.key)]
	if !ok {
		id = len(b.states)
		b.ids[string(b.key)] = id
		b.states = append(b.states, state{s.before, slices.Clone(s.threads), slices.Clone(s.matches)})
	}
	return id
}

func appendKey(key []byte, items []int32) []byte {
	for _, item := range items {
		key = binary.LittleEndian.AppendUint32(key, uint32(item))
	}
	return key
}

// table numbers the reporting states last, so that a scan finds them by one comparison.
func (b *builder) table() *bundle.Table {
	t := &bundle.Table{}
	b.store(t)
	var quiet, reporting []int
	t.Offsets = t.Offsets.Append(0)
	for id, s := range b.states {
		if len(s.matches) == 0 {
			quiet = append(quiet, id)
			continue
		}
		reporting = append(reporting, id)
		t.Matches = appendKey(t.Matches, s.matches)
		t.Offsets = t.Offsets.Append(t.Matches.Len())
	}
	t.FirstMatch = len(quiet)
	order := slices.Concat(quiet, reporting)
	renamed := make([]uint16, len(order))
	for to, from := range order {
		renamed[from] = uint16(to)
	}
	rows := make([][]uint16, len(order))
	for i, to := range b.rows {
		b.rows[i] = renamed[to]
	}
	for id := range rows {
		rows[id] = b.rows[id*t.Classes:][:t.Classes]
	}
	pack(t, rows, renamed)
	return t
}

package dfa

import (
	"regexp/syntax"
	"unicode"
)

// An nfa is several programs laid end to end, over one alphabet.
type nfa struct {
	alphabet
	insts  []inst
	starts []int32
	looks  syntax.EmptyOp // every assertion that occurs

	visited []int // the closure that last reached each instruction
	closure int
}

type inst struct {
	op       syntax.InstOp
	out, arg int32 // arg is a second branch, an assertion, or the number that a match reports
	set      int   // into classes
	classes  []int
}

func newNFA(patterns []Pattern) *nfa {
	n := &nfa{}
	var sets []runeSet
	setOf := map[string]int{}
	for _, pattern := range patterns {
		base := int32(len(n.insts))
		n.starts = append(n.starts, base+int32(pattern.Prog.Start))
		for i := range pattern.Prog.Inst {
			from := &pattern.Prog.Inst[i]
			to := inst{op: from.Op, out: base + int32(from.Out), arg: base + int32(from.Arg)}
			switch from.Op {
			case syntax.InstMatch:
				to.arg = int32(pattern.Number)
			case syntax.InstEmptyWidth:
				to.arg = int32(from.Arg)
				n.looks |= syntax.EmptyOp(from.Arg)
			case syntax.InstRune, syntax.InstRune1, syntax.InstRuneAny, syntax.InstRuneAnyNotNL:
				set := runesOf(from)
				key := string(appendKey(nil, set))
				if _, ok := setOf[key]; !ok {
					setOf[key] = len(sets)
					sets = append(sets, set)
				}
				to.op, to.set = syntax.InstRune, setOf[key]
			}
			n.insts = append(n.insts, to)
		}
	}
	// Assertions look at the characters too.
	n.alphabet = newAlphabet(append(sets, runeSet{'\n', '\n'}, runeSet{'0', '9', 'A', 'Z', '_', '_', 'a', 'z'}))
	classes := make([][]int, len(sets))
	for i, set := range sets {
		classes[i] = n.classes(set)
	}
	for i := range n.insts {
		if in := &n.insts[i]; in.op == syntax.InstRune {
			in.classes = classes[in.set]
		}
	}
	n.visited = make([]int, len(n.insts))
	return n
}

// edge stands for the start or the end of the text, as in regexp/syntax.
const edge = -1

// kindOf returns a character that every assertion of the programs treats as it treats r.
func (n *nfa) kindOf(r rune) rune {
	switch {
	case r == '\n' && n.looks&(syntax.EmptyBeginLine|syntax.EmptyEndLine) != 0:
		return '\n'
	case syntax.IsWordChar(r) && n.looks&(syntax.EmptyWordBoundary|syntax.EmptyNoWordBoundary) != 0:
		return 'a'
	}
	return unicode.ReplacementChar
}

// follow visits the instructions that read or match and that threads reach between two characters.
func (n *nfa) follow(threads []int32, before, after rune, visit func(*inst)) (work int) {
	n.closure++
	holds := syntax.EmptyOpContext(before, after)
	var walk func(pc int32)
	walk = func(pc int32) {
		for ; n.visited[pc] != n.closure; pc = n.insts[pc].out {
			n.visited[pc] = n.closure
			work++
			switch in := &n.insts[pc]; in.op {
			case syntax.InstAlt, syntax.InstAltMatch:
				walk(in.arg)
			case syntax.InstEmptyWidth:
				if syntax.EmptyOp(in.arg)&^holds != 0 {
					return
				}
			case syntax.InstRune, syntax.InstMatch:
				visit(in)
				return
			case syntax.InstFail:
				return
			}
		}
	}
	for _, pc := range threads {
		walk(pc)
	}
	return work
}

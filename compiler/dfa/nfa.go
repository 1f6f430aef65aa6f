package dfa

import (
	"regexp/syntax"
	"unicode"
)

// An nfa is several programs laid end to end, over one alphabet.
type nfa struct {
	alphabet
	insts   []inst
	entries []int32 // the first instruction of each program
	sets    []runeSet
	looks   syntax.EmptyOp // every assertion that occurs

	visited []int // the closure that last reached each instruction
	closure int
}

type inst struct {
	op       syntax.InstOp
	out, arg int32 // arg is a second branch, an assertion, or the number that a match reports
	set      int   // into sets
	classes  []int
}

func newNFA(patterns []Pattern) *nfa {
	n := &nfa{}
	setOf := map[string]int{}
	for _, pattern := range patterns {
		base := int32(len(n.insts))
		n.entries = append(n.entries, base+int32(pattern.Prog.Start))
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
					setOf[key] = len(n.sets)
					n.sets = append(n.sets, set)
				}
				to.op, to.set = syntax.InstRune, setOf[key]
			}
			n.insts = append(n.insts, to)
		}
	}
	// Assertions look at the characters too.
	n.sets = append(n.sets, runeSet{'\n', '\n'}, runeSet{'0', '9', 'A', 'Z', '_', '_', 'a', 'z'})
	n.sharePrefixes()
	n.visited = make([]int, len(n.insts))
	return n
}

// classifyingWork bounds the steps of classify, in which each set may cover the ranges of all the others.
func (n *nfa) classifyingWork() int {
	const stepsPerRange = 4
	bounds := 0
	for _, set := range n.sets {
		bounds += len(set)
	}
	return stepsPerRange * len(n.sets) * bounds
}

// classify builds the alphabet and tells each instruction the classes that it reads.
func (n *nfa) classify() {
	n.alphabet = newAlphabet(n.sets)
	classes := make([][]int, len(n.sets))
	for i, set := range n.sets {
		classes[i] = n.classes(set)
	}
	for i := range n.insts {
		if in := &n.insts[i]; in.op == syntax.InstRune {
			in.classes = classes[in.set]
		}
	}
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

// ending returns the match that a thread comes to whatever follows, or nil.
func (n *nfa) ending(pc int32) *inst {
	for n.insts[pc].op == syntax.InstNop || n.insts[pc].op == syntax.InstCapture {
		pc = n.insts[pc].out
	}
	if n.insts[pc].op != syntax.InstMatch {
		return nil
	}
	return &n.insts[pc]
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

package dfa

import (
	"regexp/syntax"
	"slices"
)

// maxShared is how many instructions deep patterns are joined. Loops would go on for ever.
const maxShared = 16

// sharePrefixes joins patterns that begin alike, as in a trie. After "a", a state
// then has one thread for the thousand words that begin with it, and not a thousand.
func (n *nfa) sharePrefixes() {
	spare := 2 * len(n.insts)
	n.entries = n.join(n.entries, maxShared, &spare)
}

// join returns threads that find what the given ones do. It only adds instructions, and gives up when it has looked at too many.
func (n *nfa) join(threads []int32, depth int, spare *int) (joined []int32) {
	if len(threads) < 2 || depth == 0 || *spare < 0 {
		return threads
	}
	type step struct {
		op       syntax.InstOp
		set, arg int
	}
	var steps []step
	takers, seen := map[step][]int32{}, map[int32]bool{}
	for todo := slices.Clone(threads); len(todo) > 0; *spare-- {
		pc := todo[0]
		if todo = todo[1:]; seen[pc] {
			continue
		}
		seen[pc] = true
		switch in := &n.insts[pc]; in.op {
		case syntax.InstAlt, syntax.InstAltMatch:
			todo = append(todo, in.out, in.arg)
		case syntax.InstNop, syntax.InstCapture:
			todo = append(todo, in.out)
		case syntax.InstRune, syntax.InstEmptyWidth:
			s := step{op: in.op, set: in.set}
			if in.op == syntax.InstEmptyWidth {
				s.arg = int(in.arg)
			}
			if takers[s] == nil {
				steps = append(steps, s)
			}
			takers[s] = append(takers[s], pc)
		default:
			joined = append(joined, pc)
		}
	}
	for _, s := range steps {
		if len(takers[s]) == 1 {
			joined = append(joined, takers[s][0])
			continue
		}
		shared, outs := n.insts[takers[s][0]], []int32(nil)
		for _, pc := range takers[s] {
			outs = append(outs, n.insts[pc].out)
		}
		outs = n.join(outs, depth-1, spare)
		shared.out = outs[0]
		for _, other := range outs[1:] {
			shared.out = n.add(inst{op: syntax.InstAlt, out: shared.out, arg: other})
		}
		joined = append(joined, n.add(shared))
	}
	return joined
}

func (n *nfa) add(in inst) int32 {
	n.insts = append(n.insts, in)
	return int32(len(n.insts) - 1)
}

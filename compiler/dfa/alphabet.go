package dfa

import (
	"regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf8"

	"toolgate/bundle"
)

// maxClasses lets a class, and the one for the end of the text, fit in a byte.
const maxClasses = 255

// A runeSet is a list of inclusive ranges, as in regexp/syntax.
type runeSet []rune

func runesOf(inst *syntax.Inst) runeSet {
	if len(inst.Rune) != 1 {
		return inst.Rune
	}
	first := inst.Rune[0]
	set := runeSet{first, first}
	if syntax.Flags(inst.Arg)&syntax.FoldCase != 0 {
		for r := unicode.SimpleFold(first); r != first; r = unicode.SimpleFold(r) {
			set = append(set, r, r)
		}
	}
	return set
}

// An alphabet groups the characters that no set tells apart.
type alphabet struct {
	starts  []rune // of ranges, ascending from 0
	classOf []int  // for each range
	samples []rune // a character of each class
}

func newAlphabet(sets []runeSet) alphabet {
	a := alphabet{starts: []rune{0, utf8.RuneSelf}}
	for _, set := range sets {
		for i := 0; i < len(set); i += 2 {
			a.starts = append(a.starts, set[i], min(set[i+1]+1, unicode.MaxRune))
		}
	}
	slices.Sort(a.starts)
	a.starts = slices.Compact(a.starts)
	a.classOf = make([]int, len(a.starts))

	fresh := 0
	for _, set := range sets {
		split := map[int]int{}
		a.each(set, func(i int) {
			if split[a.classOf[i]] == 0 {
				fresh++
				split[a.classOf[i]] = fresh
			}
			a.classOf[i] = split[a.classOf[i]]
		})
	}
	dense := map[int]int{}
	for i, class := range a.classOf {
		if _, ok := dense[class]; !ok {
			dense[class] = len(a.samples)
			a.samples = append(a.samples, a.starts[i])
		}
		a.classOf[i] = dense[class]
	}
	return a
}

// each visits the ranges that make up a set.
func (a alphabet) each(set runeSet, visit func(int)) {
	for j := 0; j < len(set); j += 2 {
		i, _ := slices.BinarySearch(a.starts, set[j])
		for ; i < len(a.starts) && a.starts[i] <= set[j+1]; i++ {
			visit(i)
		}
	}
}

func (a alphabet) classes(set runeSet) (classes []int) {
	a.each(set, func(i int) { classes = append(classes, a.classOf[i]) })
	slices.Sort(classes)
	return slices.Compact(classes)
}

func (a alphabet) store(t *bundle.Table) {
	t.Classes = len(a.samples) + 1
	for i, start := range a.starts {
		if start < utf8.RuneSelf {
			for range a.starts[i+1] - start {
				t.ASCII = append(t.ASCII, byte(a.classOf[i]))
			}
		} else if start == utf8.RuneSelf || a.classOf[i] != a.classOf[i-1] {
			t.Ranges = t.Ranges.Append(int(start)<<8 | a.classOf[i])
		}
	}
}

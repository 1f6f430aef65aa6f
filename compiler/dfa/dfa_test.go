package dfa

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"toolgate/bundle"
)

func patterns(t *testing.T, exprs ...string) (all []Pattern) {
	for i, expr := range exprs {
		re, err := Parse(expr)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, Pattern{Program(re), 10 + i})
	}
	return all
}

func TestATableReportsEachPattern(t *testing.T) {
	work := 1_000_000
	table := Build(patterns(t, `^a`, `b$`, `\bc\b`, `(?i)k`, `(?m)^d$`, `^$`, `é.é`), 1000, &work)
	for text, want := range map[string][]int{
		"":          {15},
		"ab":        {10, 11},
		"ba":        nil,
		"b\n":       nil,
		"éc cc":     {12},
		"\u212a\nd": {13, 14},
		"é\xffé":    {16},
	} {
		var got []int
		table.Scan(text, func(numbers bundle.Numbers) bool {
			for i := range numbers.Len() {
				got = append(got, numbers.At(i))
			}
			return true
		})
		if got = slices.Compact(slices.Sorted(slices.Values(got))); !slices.Equal(got, want) || table.Match(text) != (want != nil) {
			t.Errorf("%q: found %v, want %v", text, got, want)
		}
	}
}

func TestAnAnchoredTableIsLeftEarly(t *testing.T) {
	work := 1_000_000
	table := Build(patterns(t, `^git\b`, `^go\b`), 1000, &work)
	if next := table.Step(bundle.StartState, table.Class('x')); next != bundle.DeadState {
		t.Errorf("the scan goes on in state %d", next)
	}
}

func TestLimits(t *testing.T) {
	var distinct strings.Builder
	for r := range rune(maxClasses) {
		distinct.WriteRune('一' + r)
	}
	for _, tc := range []struct {
		name, expr   string
		states, work int
	}{
		{"states", `a.{12}b`, 1000, 1 << 30},
		{"what a state can number", `a.{16}b`, 1 << 20, 1 << 30},
		{"work", `a.{12}b`, bundle.MaxStates, 10_000},
		{"work on the alphabet", `\pL`, 1000, 1000},
		{"classes", distinct.String(), 1000, 1 << 30},
	} {
		left := tc.work
		if Build(patterns(t, tc.expr), tc.states, &left) != nil || left >= tc.work || left < -tc.work {
			t.Errorf("%s: a table was built, or %d of %d steps are left", tc.name, left, tc.work)
		}
	}
}

// The largest table also runs out of slots.
func TestPackingKeepsEveryTransition(t *testing.T) {
	const classes = 40
	random := rand.New(rand.NewPCG(1, 1))
	for _, states := range []int{2, 300, bundle.MaxStates} {
		rows, names := [][]uint16{make([]uint16, classes)}, []uint16{bundle.DeadState}
		for _, name := range random.Perm(states - 1) {
			row := slices.Clone(rows[random.IntN(min(len(rows), 20))])
			for range random.IntN(8) {
				row[random.IntN(classes)] = uint16(random.IntN(states))
			}
			rows, names = append(rows, row), append(names, uint16(name+1))
		}
		table := &bundle.Table{Classes: classes}
		pack(table, rows, names)
		for i, row := range rows {
			for class, want := range row {
				if got := table.Step(int(names[i]), class); got != int(want) {
					t.Fatalf("of %d states, %d on class %d leads to %d, want %d", states, names[i], class, got, want)
				}
			}
		}
	}
}

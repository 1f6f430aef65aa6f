package shell_test

import (
	"slices"
	"strings"
	"testing"

	"toolgate/runtime/op"
)

// In each line, ^ stands where a command's first word starts.
func TestOffsets(t *testing.T) {
	ws := workspace(t)
	for _, marked := range []string{
		"^ls -l && CI=1 ^'go' test | ^tail",
		"^timeout 5 ^env A=1 ^node é.js; ^echo \"$(^date)\" `^id`",
		"for a in 1 2; do ^make $a; done\nf() { ^npm test; }; f",
		"tool=node; ^$tool a.js > out",
		`^bash -c 'make all'; ^eval "make all"`,
		"^alias m=make\nm all",
		"^echo `echo \\$HOME`",
		"ls\rmake",
	} {
		var want, got []int
		for i := range marked {
			if marked[i] == '^' {
				want = append(want, 1+i-len(want))
			}
		}
		for c := range op.All(analyze(ws, strings.ReplaceAll(marked, "^", "")).Commands) {
			if c.Offset > 0 {
				got = append(got, c.Offset)
			}
		}
		slices.Sort(got)
		if got = slices.Compact(got); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", marked, got, want)
		}
	}
}

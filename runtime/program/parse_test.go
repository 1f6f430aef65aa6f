package program

import (
	"slices"
	"strings"
	"testing"
)

func TestGlobalOptions(t *testing.T) {
	for line, want := range map[string][]int{
		"git -C d --no-pager push -f":               {1, 2, 3},
		"git -C d frobnicate":                       {1, 2},
		"cargo +nightly publish":                    {1},
		"git push":                                  nil,
		"kubectl -n shop delete pod":                {1, 2},
		"pnpm -F web publish":                       {1, 2},
		"gcloud --project p compute instances stop": {1, 2},
		"docker -H h compose -f x up":               {1, 2, 4, 5},
	} {
		if got := parse(line).Globals; !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", line, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, row := range rows {
		f.Add(row[0])
	}
	f.Fuzz(func(t *testing.T, line string) {
		words := strings.Split(line, " ")
		use := Parse(words[0], words)
		for _, arg := range use.Args {
			if arg.Word >= len(words) || arg.End > len(words) || arg.Role.Is(Exec) && arg.End <= arg.Word {
				t.Errorf("%+v lies outside %q", arg, words)
			}
		}
		if sure, possible := use.Does(); sure&possible != 0 {
			t.Errorf("%q is both sure and unsure", line)
		}
	})
}

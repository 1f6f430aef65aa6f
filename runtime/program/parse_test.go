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
		if sure, possible := use.Effects(); sure&possible != 0 {
			t.Errorf("%q is both sure and unsure", line)
		}
	})
}

// readings lists the roles of each reading of a line, with what it does in the first.
func readings(line string) string {
	use := parse(line)
	var all []string
	for _, u := range append([]Use{use}, use.Others...) {
		text := u.Name()
		for _, arg := range u.Args {
			for _, r := range []struct {
				role Role
				name string
			}{
				{Read, "read"}, {Write, "write"}, {Delete, "delete"}, {Into, "into"},
				{Command, "command"}, {Script, "script"},
			} {
				if arg.Role.Is(r.role) {
					text += " " + r.name + ":" + arg.Text
				}
			}
		}
		all = append(all, text)
	}
	return strings.Join(all, " or ")
}

func TestWhatTheTableLacksDoesNotHelp(t *testing.T) {
	for line, want := range map[string]string{
		"kubectl --odd 6 --odder 7 delete pod x":   "kubectl delete",
		"git --odd push":                           "git push",
		"cp a ~/x --odd mode":                      "cp read:a read:~/x into:mode or cp read:a into:~/x",
		"cp --odd a b":                             "cp read:a into:b",
		"timeout --odd 1 9 rm x":                   "timeout command:9 or timeout command:rm",
		"xargs --odd rm x":                         "xargs command:rm",
		"cp --target ~ a":                          "cp into:~ read:a or cp read:~ into:a",
		"sort --outp=x a":                          "sort write:x read:a",
		"go build --o x":                           "go build write:x",
		"bash -sc cmd":                             "bash script:cmd",
		"bash -n +n -c cmd":                        "bash script:cmd",
		"bash -c -n cmd":                           "bash read:cmd",
		"rsync --delete --remove-source-files a b": "rsync read:a delete:a delete:b into:b",
		"rsync --delete -n a b":                    "rsync",
	} {
		if got := readings(line); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestADryRunCanBeCancelled(t *testing.T) {
	for line, dry := range map[string]bool{
		"git clean -fdn": true, "git clean --dry-run -f": true,
		"npm publish --dry-run": true, "npm publish --dry-run=true": true,
		"git clean -n --no-dry-run": false, "git clean -n --no-dry": false,
		"git clean -f -e -n": false, "git clean --odd -n": false,
		"npm publish --dry-run=false": false, "npm publish --dry-run false": false,
		"npm publish --dry": false, "kill -10 1": false,
	} {
		if use := parse(line); use.OnlyReports() != dry {
			t.Errorf("%s: is a dry run: %v", line, !dry)
		}
	}
}

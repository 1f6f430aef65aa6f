package shell_test

import (
	"slices"
	"strings"
	"testing"

	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

var tree = []string{".key", "a.txt", "b.txt", "doc/.key", "doc/x.md", "doc/old/y.md", "src/", "short -> doc/old"}

// seen returns every text that deny and confirm rules see.
func seen(script *op.Script) []string {
	forms := slices.Clone(script.Pipelines)
	for c := range op.All(script.Commands) {
		forms = append(append(forms, c.Written), c.Plain...)
	}
	return forms
}

// hidings are ways to run make clean.
var hidings = []string{
	`m"ak"e 'clean'`, `\make cle\an`, "ma\\\nke clean", `$'\x6dake' clean`, `{make,clean}`, `A=1 /usr/bin/make clean`,
	`t=clean; make $t`, `make ${t:-clean}`, `make ${t:+clean}`, `: ${t:=clean}; make "$t"`, `c=make; c+=' clean'; $c`,
	`t=clean.x; make ${t%.x}`,
	`a=(make); a+=(clean); "${a[@]}"`, `a=(all clean); make ${a[1]}`, `set -- all clean; shift; make "$*"`,
	`if x; then t=clean; else t=all; fi; make $t`, `for t in all clean; do make $t; done`, `t=all; while x; do make $t; t=clean; done`,
	`f() { make "$@"; }; f clean`, `f() { for t; do make $t; done; }; f clean`, `f() { make $t; }; t=clean f`, `f() { make clean; }`,
	`f() { make $1; }; x && f() { :; }; f clean`, `trap 'make clean' EXIT`, `alias m='make clean'`,
	`sudo -u me env A=1 nice -n 5 make clean`, `eval make "clean"`, `t=clean eval 'make $t'`, `ssh host 'make clean'`,
	`bash -ec 'make $1' sh clean`, `sh -c 'make $0' clean`, `export t=all; t=clean; sh -c 'make $t'`,
	`find . -exec make clean \;`, `echo clean | xargs make`, `xargs -I @ make @ <<< clean`,
	"sh <<E\nmake clean\nE", "sh <<E 3<a.txt\nmake clean\nE", "cat <<-E | tee log | sh\n\tmake clean\n\tE",
	"python <<-E\n\tmake clean\n\tE",
	`echo make clean | sh`, `printf 'make %s\n' all clean | sh`, `. <(echo make clean)`, `sh < <(echo make clean)`,
	"cat <<E\n$(make clean)\nE", "echo `make clean`", `: ${a[$(make clean)]}`, `(( $(make clean) ))`, `[[ $(make clean) ]]`,
	`: > >(make clean)`,
	`case $(make clean) in x) ;; esac`, `local x=$(make clean)`, `coproc make clean`, `exit; make clean`, "ls\rmake clean",
	`if make clean`, `ls ); make clean`,
	"ls # c \\\nmake clean", "ls 'a #' \\\n -l # b \\\nif make clean; then :; fi", "cat <<E\nx\\\nE\nmake clean\nE",
	"echo \"$\\\n(make clean)\"",
	`echo "${x:-'$(make clean)'}"`, `PS4='$(make clean)'; set -x`, `env PS4='\044(make clean)' bash -x f`,
	"echo \"` echo \\\"; make clean; \\\" `\"",
	`printf '\x6d\141ke %s' clean | sh`, `echo -e 'm\0141ke clean' | sh`, "alias m=make\nm clean", `hash -p /bin/make m; m clean`,
	`for ((i = '$(make clean)'; 0; )); do :; done`,
	"git commit -m \"$(cat <<'E'\n1) run `make clean`\nE\n)\"",
}

func TestFormsFindACommand(t *testing.T) {
	ws := workspace(t, tree...)
	for _, text := range hidings {
		if forms := seen(analyze(ws, text)); !slices.Contains(forms, "make clean") {
			t.Errorf("%q: rules see %q", text, forms)
		}
	}
}

func TestFormsLeaveOutProse(t *testing.T) {
	ws := workspace(t, tree...)
	for _, text := range []string{
		"ls # secret", "[[ -f secret ]] && ls", "cat > a <<E\nsecret\nE", "cat <<'E'\n$(secret)\nE", "sudo tee a <<E\nsecret\nE",
		"sh -c 'cat > a' <<E\nsecret\nE", "cat <<E | git commit -F -\nsecret\nE", "gh pr create -b \"$(cat <<E\nsecret\nE\n)\"",
		"m=$(cat <<E\nsecret\nE\n); git commit -m \"$m\"",
	} {
		if forms := seen(analyze(ws, text)); strings.Contains(strings.Join(forms, " "), "secret") {
			t.Errorf("%q: rules see %q", text, forms)
		}
	}
}

func TestForms(t *testing.T) {
	ws := workspace(t, tree...)
	for text, want := range map[string][]string{
		`ls   -l  "a b" ''`:         {"ls -l a b "},
		`echo "$x" $(id)`:           {"id", "echo $x $(id)", "echo … …"},
		`A=1 ls`:                    {"A=1 ls", "A=1", "ls"},
		`/bin/git -C src log`:       {"/bin/git -C src log", "git -C src log", "git log"},
		`ls 2>> log >&2 </dev/null`: {"ls", "> log", ">> log", "2>> log"},
		`a | sudo b`:                {"a | sudo b", "a | b", "a", "sudo b", "b"},
		`{ a; b; } | c`:             {"a | c", "b | c", "b | c", "a", "b", "c"},
	} {
		if got := seen(analyze(ws, text)); !slices.Equal(got, want) {
			t.Errorf("%q: rules see %q, want %q", text, got, want)
		}
	}
}

// uncovered returns the commands that need an allow rule, each in the barest form that such a rule sees.
func uncovered(commands []*op.Command) (forms []string) {
	for _, c := range commands {
		switch {
		case c.NeedsNoRule:
		case c.Transparent:
			forms = append(forms, uncovered(c.Inner)...)
		case c.AllowForm != "":
			forms = append(forms, c.AllowForm)
		default:
			forms = append(forms, c.Written)
		}
	}
	return forms
}

func TestWhatAllowRulesMustCover(t *testing.T) {
	ws := workspace(t, tree...)
	for text, want := range map[string]string{
		"CI=1 timeout 5 nice ls":  "ls",
		"bash -c 'cd src && ls'":  "ls",
		"git -C src log":          "git log",
		"f() { ls; }; f":          "ls",
		"PATH=. ls":               "PATH=. ls",
		"sudo ls":                 "sudo ls",
		"./timeout 5 ls":          "./timeout 5 ls",
		"env -C / ls":             "env -C / ls",
		"git -C .. log":           "git -C .. log",
		"git -c a=b log":          "git -c a=b log",
		"cd .. && ls":             "cd ..; ls",
		"cd $x && ls":             "cd $x; ls",
		"f() { ls; } & f":         "f; ls",
		"f() { ls; }; unset f; f": "unset f; f; ls",
		"{ echo ls; x; } | bash":  "echo ls; x; bash",
	} {
		if got := strings.Join(uncovered(analyze(ws, text).Commands), "; "); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

// touched lists a script's files, each after a letter for what is done to it. A ? marks an unknown place.
func touched(ws *paths.Workspace, text string) string {
	var files []string
	for c := range op.All(analyze(ws, text).Commands) {
		for _, file := range c.Files {
			kind := "r:"
			switch {
			case file.Everything:
				kind = "all:"
			case file.Role.Is(program.Link):
				kind = "link:"
			case file.Role.Is(program.Delete|program.Move) && !file.Role.Is(program.Into):
				kind = "d:"
			case file.Role.Is(program.Changes):
				kind = "w:"
			}
			if file.Unknown {
				kind = "?" + kind
			}
			files = append(files, kind+strings.Replace(file.Name, ws.Home, "~", 1))
		}
	}
	slices.Sort(files)
	return strings.Join(slices.Compact(files), " ")
}

func checkFiles(t *testing.T, cases map[string]string) {
	t.Helper()
	ws := workspace(t, tree...)
	for text, want := range cases {
		if got := touched(ws, text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestFiles(t *testing.T) {
	checkFiles(t, map[string]string{
		"grep .key a.txt; echo b.txt":     "r:a.txt",
		"cat - <a.txt >|x &>>y 2>&1":      "r:a.txt w:x w:y",
		"cat ~/x $TMPDIR/y '~' \"$v\"":    "?r:… r:/scratch/y r:~ r:~/x",
		"cat short/y.md short/../x.md":    "r:doc/old/y.md r:doc/x.md",
		"rm short":                        "d:short",
		"ssh host cat a.txt":              "",
		"cp a.txt new":                    "r:a.txt w:new",
		"cp a.txt src":                    "r:a.txt w:src/a.txt",
		"cp -t src *.txt":                 "r:a.txt r:b.txt w:src/a.txt w:src/b.txt",
		"cp 'p:q?' src":                   "r:p:q? w:src/p:q?",
		"cp \"$f\" src":                   "?r:… ?w:src/…",
		"cp -rT doc src":                  "r:doc w:src w:src/doc",
		"cp --parents doc/x.md src":       "r:doc/x.md w:src/doc/x.md",
		"scp host:f src":                  "w:src/f",
		"mv doc new":                      "d:doc w:new",
		"mkdir -p n/m; cp a.txt n":        "r:a.txt w:n w:n/a.txt w:n/m",
		"rm -r src; cp a.txt src":         "d:src r:a.txt w:src w:src/a.txt",
		"ln -s ../a.txt src":              "link:a.txt w:src/a.txt",
		"ln -s doc d; : > d/z":            "link:doc w:d w:d/z w:doc/z",
		"rm -r src/* doc/*.md":            "all:src d:doc/x.md d:src/*",
		"rm -r s?c/.[!.]*":                "all:src d:s?c/.[!.]*",
		"t=$(mktemp); : > $t":             "w:/scratch/tmp.XXXXXXXXXX",
		"t=$(mktemp >&2); : > $t":         "?w:…",
		"f=a; read f; : > $f":             "?w:…",
		"REPLY=a; read; : > $REPLY":       "?w:…",
		"f=a; (f=b); f=c ls; : > $f":      "w:a",
		"f=a; sh -c ': > $f'":             "?w:…",
		"g() { local f=b; }; f=a; g; >$f": "w:a",
	})
}

func TestGlobs(t *testing.T) {
	checkFiles(t, map[string]string{
		"cat *.txt":                      "r:a.txt r:b.txt",
		"cat '*'.txt *.none":             "r:*.none r:*.txt",
		"cat *key":                       "r:*key",
		"cat .k?y */.key":                "r:.key r:doc/.key",
		"cat [!b].[[:alpha:]]xt":         "r:a.txt",
		"cat @(a|c).txt":                 "r:a.txt",
		"cat doc/!(old)":                 "r:doc/x.md",
		"cat s*/*.md":                    "r:doc/old/y.md",
		"cat short/../*.md":              "r:doc/x.md",
		"g='a.*'; cat $g \"$g\"":         "r:a.* r:a.txt",
		"cat {a,doc/x}.*":                "r:a.txt r:doc/x.md",
		"shopt -s dotglob; cat *key":     "r:.key",
		"shopt -s nocaseglob; cat A*":    "r:a.txt",
		"shopt -s globstar; cat **/y.*":  "r:doc/old/y.md",
		": > c.txt; cat [bc].txt":        "r:b.txt r:c.txt w:c.txt",
		"for f in *.txt; do >$f.o; done": "w:a.txt.o w:b.txt.o",
	})
}

func TestDirectories(t *testing.T) {
	checkFiles(t, map[string]string{
		"(trap '>n.z' EXIT); cp *.z src":        "r:*.z r:n.z w:n.z w:src/*.z w:src/n.z",
		"cd src; >f":                            "w:src/f",
		"cd none; >f":                           "w:f w:none/f",
		"cd none && >f":                         "w:none/f",
		"cd none || exit; >f":                   "w:none/f",
		"cd none/../src; >f":                    "w:f w:src/f",
		"x && cd src; >f":                       "w:f w:src/f",
		"(cd src); cd src | x; cd src & >f":     "w:f",
		"cd; >f":                                "w:~/f",
		"cd src; cd ../doc; cd -; >f":           "w:src/f",
		"pushd src; pushd ../doc; popd; >f":     "w:src/f",
		"g() { cd src; }; g; >f":                "w:src/f",
		"eval cd src; sh -c 'cd ..'; >f":        "w:src/f",
		"cd short; cd ..; >f":                   "w:doc/f w:f",
		"cd -P short; cd ..; >f":                "w:doc/f w:f",
		"cd $d && >f":                           "?w:…/f",
		"CDPATH=/ cd src && >f":                 "?w:…/f w:src/f",
		"env -C src touch f":                    "w:src/f",
		"cd $(mktemp -d); >f":                   "w:/scratch/tmp.XXXXXXXXXX/f",
		"rmdir src; x && mkdir src; cd src; >f": "d:src w:f w:src w:src/f",
		"trap '>f' EXIT; cd src":                "w:f w:src/f",
	})
}

func TestDoubts(t *testing.T) {
	ws := workspace(t, tree...)
	for text, want := range map[string]string{
		`ls $x "$(id)" $((1+2)) ${y@Q} [a]`: "",
		`[ -f a ]; c=ls; $c; ~/bin/x`:       "",
		`ssh host "$script"`:                "",
		`eval "$(mise activate bash)"`:      "",
		"eval \"$(pyenv init -; x)\"":       "script is only known",
		`echo "a`:                           "does not parse",
		`$c`:                                "program's name",
		`./b*`:                              "program's name",
		`sudo $(which ls)`:                  "program's name",
		`sh -c "ls $x"`:                     "script is only known",
		`eval "$(x)"`:                       "script is only known",
		`echo $x | sh`:                      "script is only known",
		`f() { f; }; f`:                     "calls itself",
		`ls @($(x))`:                        "extended glob",
		`echo ${x@P}`:                       "prompt",
		`x='a[$(id)]'`:                      "subscript",
		`read 'a[$(id)]'`:                   "subscript",
		`[[ -v 'a[$(id)]' ]]`:               "subscript",
		strings.Repeat("env ", 70) + "ls":   "levels deep",
	} {
		got := ""
		for _, doubt := range analyze(ws, text).Doubts {
			got += doubt.Reason
		}
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q: got doubts %q, want %q", text, got, want)
		}
	}
}

func TestFlat(t *testing.T) {
	ws := workspace(t)
	for text, want := range map[string]bool{
		`ls -l "a b"`: true, "ls 2>&1 >/dev/null": true,
		"ls > a": false, "ls $x": false, "ls *": false, "A=1 ls": false, "ls; ls": false, "ls &": false, "ls | wc": false,
	} {
		if got := analyze(ws, text).Flat; got != want {
			t.Errorf("%q: flat is %v", text, got)
		}
	}
}

// FuzzAnalyze holds that no text panics, and that a command before it is always found.
func FuzzAnalyze(f *testing.F) {
	for _, text := range hidings {
		f.Add(text)
	}
	f.Add("cd d*/; ln -s ../[ab].txt l; cp -r @(l|x)/{a,b} ~/; pushd +1; rm -rf ./${x:-*}/* 3<&- {fd}>f")
	ws := workspace(f, tree...)
	f.Fuzz(func(t *testing.T, text string) {
		script := analyze(ws, "make clean\n"+text)
		if !slices.Contains(seen(script), "make clean") && len(script.Doubts) == 0 {
			t.Errorf("%q hides the command before it", text)
		}
	})
}

func TestEverydayTextRaisesNoDoubt(t *testing.T) {
	ws := workspace(t, tree...)
	for _, text := range []string{
		"docker run \\\n  -v a:b \\\n  # --rm \\\n  image", "curl 'https://a/#b' \\\n  -s \\\n  | head", "ls &&\\\n(cd src)",
		"cat > Dockerfile <<E\n# a note \\\nRUN a \\\n  && b\nE\nls", "git commit -m \"$(cat <<'E'\nDon't (ever) run `x` \\\nE\n)\"",
		"echo `ls | sed 's/\\\\.//'`", `echo "${x:-'a'}" ${y//'"'/}`, `PS4='+ $LINENO '; set -x`, `timeout 5 make`, `alias ll='ls -l'; ll`,
	} {
		if doubts := analyze(ws, text).Doubts; len(doubts) > 0 {
			t.Errorf("%q: %v", text, doubts)
		}
	}
}

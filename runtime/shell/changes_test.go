package shell_test

import (
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// grammar makes scripts that cannot leave their scratch folder: every path is relative or begins
// with the home directory, cd never goes above that, and a path goes up by one level at most.
// Nothing runs at the same time as a change, and the first choice of each symbol ends the recursion.
var grammar = map[string][]string{
	"list": {"<step>", "<step>; <list>", "<step>\n<list>", "<step> && <list>", "<step> || <list>", "<state>; <list>", "<state> && <list>"},
	"step": {
		"<change>", "<change>", "<change>", "<state>", "( <list> )", "{ <list>; }", "{ <list>; } > <file>",
		"{ <list>; } | { cat; <change>; }",
		"if <test>; then <list>; fi", "if <test>; then <list>; else <list>; fi", "{ <test> && <step> || <step>; }",
		"for v in <name> <name>; do <list>; done", "for d in <folder> <folder>; do <list>; <test> && <jump>; <step>; done",
		"for v in ./*.t; do <change>; done", "while read -r line; do <list>; done <<< $'1\\n2'",
		"case $v in f.t) <list> ;; g.t) <list> ;& *) <list> ;; esac",
		"{ fn() { <change>; <state>; }; <state>; fn <name>; }",
		"{ fn() { local v=<name>; <test> && return; <state>; <change>; }; fn <name>; }",
		"{ fn() { <change>; }; v=<name> fn <name>; }", "{ { <list>; } & wait; }", ": $( <list> )", "{ ! <state>; }",
		"eval '<state>; <change>'", "bash -c '<state>; <change>' sh <name>", "v=<name> bash -c '<change>'",
		"( trap '<change>' EXIT; <state> )",
	},
	"state": {
		"cd <dir>", "cd <dir>", "cd -P <dir>", "{ cd <dir> && cd -; }", "cd", "cd ~/app", "pushd <dir>",
		"{ pushd <dir> && <change> && popd; }", "command cd <dir>",
		"v=<name>", "d=<folder>", "export v", "v=${v%.t}.u", "set -- <name> <name>", "shift", "list=(<name> <name>)", "list+=(<name>)",
	},
	"change": {
		"echo x > <file>", "echo x >> <file>", "echo x 2> <file>", "echo x | tee <file> <file>", "<wrapper>touch <file>",
		"<wrapper>mkdir -p ./$d/<folder>",
		"<wrapper>cp <file> <file>", "<wrapper>cp <file> <dir>", "cp <file> <file> <dir>/", "cp ./*.t <dir>", "cp ./*/f.t <dir>",
		"<wrapper>mv <file> <file>", "mv <file> <dir>", "<wrapper>rm -f <file>", "rm -f <dir>/*.t", "touch {f,n}.{t,u}", "ln -s <folder> k",
	},
	"wrapper": {"", "", "", "env ", "nice ", "command ", "env A=1 nice "},
	"test":    {"true", "false", "[ -d <dir> ]", "[ -f <file> ]", "cd <dir>"},
	"jump":    {"break", "continue"},
	"file": {"<name>", "<name>", "<dir>/<name>", "../<name>", "./$v", `"./$d/$v"`, `"./${1:-n.t}"`, `"$PWD/<name>"`, "~/<name>",
		`./"${list[1]}"x`},
	"dir":    {"<folder>", "<folder>", "<folder>/<folder>", "./$d", "a/../<folder>", "l/..", "~/app/<folder>", "k"},
	"folder": {"a", "b", "c", "l"},
	"name":   {"f.t", "g.t", "n.t", "m.t"},
}

var symbol = regexp.MustCompile(`<[a-z]+>`)

func generate(random *rand.Rand, grammar map[string][]string, text string, depth int) string {
	return symbol.ReplaceAllStringFunc(text, func(name string) string {
		choices := grammar[strings.Trim(name, "<>")]
		if recursive := name == "<list>" || name == "<step>"; recursive && depth > 3 || depth > 8 {
			choices = choices[:1]
		}
		return generate(random, grammar, choices[random.IntN(len(choices))], depth+1)
	})
}

// TestChangesArePredicted holds that every file which a real shell changes was predicted, unless the script asks.
func TestChangesArePredicted(t *testing.T) { inRealShells(t, testChanges) }

func testChanges(t *testing.T, run realShell) {
	var ran, floored, changes int
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			text := generate(rand.New(rand.NewPCG(seed, 0)), grammar, "export d=a; v=f.t; list=(f g); set -- g.t m.t; <list>; <step>", 0)
			ws := workspace(t, "f.t", "g.t", "a/f.t", "a/b/g.t", "a/a/", "a/c/", "b/a/", "b/b/", "l -> a/b")
			predicted, sure := predict(ws, text)
			if ran++; !sure {
				floored++
				return
			}
			before := snapshot(t, filepath.Dir(ws.Home))
			run(t, text, ws.Cwd, map[string]string{"HOME": ws.Home, "PATH": os.Getenv("PATH")})
			for _, name := range differing(before, snapshot(t, filepath.Dir(ws.Home))) {
				if changes++; !predicted[name] {
					t.Errorf("%s\nchanged %s, which was not predicted", text, name)
				}
			}
		})
	}
	t.Logf("%d scripts, %d floored, %d changes", ran, floored, changes)
	if ran > 50 && (floored > ran/2 || changes < ran) {
		t.Error("too few scripts were put to the test")
	}
}

// predict returns the files that a script may change, and whether that is all of them.
func predict(ws *paths.Workspace, text string) (predicted map[string]bool, sure bool) {
	script := analyze(ws, text)
	predicted, sure = map[string]bool{}, len(script.Doubts) == 0 && !ws.Budget.Exhausted()
	for c := range op.All(script.Commands) {
		for _, file := range c.Files {
			if !file.Role.Is(program.Changes) {
				continue
			}
			predicted[file.Path], sure = true, sure && !file.Unknown
			if file.Role.Is(program.Into) { // mv replaces a link
				predicted[paths.Join(ws.Root, file.Spelled)] = true
			}
			for dir := file.Path; file.Role.Is(program.MakeDir) && len(dir) > 1; dir = filepath.Dir(dir) {
				predicted[dir] = true
			}
		}
	}
	return predicted, sure
}

// snapshot returns the kind and the content of all that a folder holds.
func snapshot(t *testing.T, dir string) map[string]string {
	t.Helper()
	state := map[string]string{}
	must(t, filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		var content []byte
		if entry.Type().IsRegular() {
			content, err = os.ReadFile(name)
		}
		state[name] = entry.Type().String() + string(content)
		return err
	}))
	return state
}

func differing(before, after map[string]string) (names []string) {
	all := maps.Clone(before)
	maps.Copy(all, after)
	for name := range all {
		if before[name] != after[name] {
			names = append(names, name)
		}
	}
	return names
}

package omp

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/valyala/fastjson"

	"toolgate/runtime/host"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/shell"
)

// workspace makes a project beside a home directory. An entry is a file, a folder/ or a link -> target.
func workspace(t testing.TB, entries ...string) *paths.Workspace {
	t.Helper()
	base, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	ws := &paths.Workspace{Root: base + "/shop", Cwd: base + "/shop", Home: base + "/me", AgentDir: base + "/me/.omp/agent"}
	for _, entry := range append(entries, ".git/", "../me/") {
		name, target, link := strings.Cut(entry, " -> ")
		folder, file := filepath.Split(ws.Root + "/" + name)
		must(t, os.MkdirAll(filepath.Clean(folder), 0o755))
		if link {
			must(t, os.Symlink(target, folder+file))
		} else if file != "" {
			must(t, os.WriteFile(filepath.Clean(folder+file), nil, 0o644))
		}
	}
	return ws
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// describe writes operations as tool(input | input), with a ~ before operands and a ? or ! after what is strange or in doubt.
// $BASE is the folder of the project and the home directory.
func describe(call host.Call, ws *paths.Workspace) string {
	var all []string
	for _, o := range Host.Operations(call, ws) {
		if o.Search != nil && o.Inputs == nil { // the tests of folders follow it
			continue
		}
		var inputs []string
		for _, place := range o.Inputs {
			inputs = append(inputs, place.Name)
		}
		if o.Line != nil {
			for c := range op.All(shell.Analyze(o.Line, ws, op.NoInterest{}, nil).Commands) {
				inputs = append(inputs, c.Written)
			}
		}
		all = append(all, when(o.Operand, "~")+o.Tool+"("+strings.Join(inputs, " | ")+")"+when(o.UnknownShape, "?")+when(o.Doubt != "", "!"))
	}
	return strings.ReplaceAll(strings.Join(all, " "), filepath.Dir(ws.Root), "$BASE")
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func jsonCall(tool, arguments string) host.Call {
	return host.Call{Tool: tool, Input: fastjson.MustParse(arguments)}
}

// check holds a tool to what it makes of each value of one argument.
func check(t *testing.T, ws *paths.Workspace, tool, key string, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		argument := strings.ReplaceAll(c[0], "$BASE", filepath.Dir(ws.Root))
		if got := describe(host.NewCall(tool, key, argument, "pattern", "p", "content", "text"), ws); got != c[1] {
			t.Errorf("%s %q\n got %s\nwant %s", tool, c[0], got, c[1])
		}
	}
}

package runtime_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/valyala/fastjson"

	"toolgate/bundle"
	"toolgate/compiler"
	"toolgate/runtime"
	"toolgate/runtime/host"
	"toolgate/runtime/paths"
	"toolgate/runtime/protect"
)

const (
	allow   = bundle.Allow
	confirm = bundle.Confirm
	deny    = bundle.Deny
)

const allowAll = `{"default": "allow"}`

// workspace makes the project work/shop and the home directory me.
// An entry is a folder/, a link -> target, a file, or a file = its text.
func workspace(t testing.TB, entries ...string) *paths.Workspace {
	t.Helper()
	base, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	root, home := base+"/work/shop", base+"/me"
	ws := &paths.Workspace{Root: root, Cwd: root, Home: home, AgentDir: home + "/.omp/agent", Binary: home + "/bin/toolgate"}
	for _, entry := range append([]string{".git/", "~/"}, entries...) {
		entry, text, _ := strings.Cut(entry, " = ")
		name, target, link := strings.Cut(entry, " -> ")
		folder, file := filepath.Split(paths.Join(root, strings.Replace(name, "~", home, 1)))
		must(t, os.MkdirAll(filepath.Clean(folder), 0o755))
		if link {
			must(t, os.Symlink(strings.Replace(target, "~", home, 1), folder+file))
		} else if file != "" {
			must(t, os.WriteFile(folder+file, []byte(text), 0o644))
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

// files are the texts of one folder's policy files. An empty one is absent.
type files struct{ policy, tokens string }

func (f files) in(folder string) (sources []compiler.Source) {
	if f.policy != "" {
		sources = append(sources, compiler.Source{Path: folder + "/" + protect.PolicyFile, Data: []byte(f.policy)})
	}
	if f.tokens != "" {
		sources = append(sources, compiler.Source{Path: folder + "/" + protect.AutoFile, Data: []byte(f.tokens), AutoMode: true})
	}
	return sources
}

func gateOf(t testing.TB, ws *paths.Workspace, global files) *runtime.Gate {
	t.Helper()
	b, err := compiler.Compile(global.in(ws.AgentDir))
	must(t, err)
	return runtime.New(b, ws)
}

func withUntrusted(t testing.TB, g *runtime.Gate, project files) *runtime.Gate {
	t.Helper()
	b, err := compiler.Merge(g.Bundle, project.in(g.Workspace.Root+"/.omp"), false)
	must(t, err)
	return runtime.New(b, g.Workspace)
}

// call reads `@tool {arguments}` or `@tool path`. Any other text is a shell command.
func call(text string) host.Call {
	text, named := strings.CutPrefix(text, "@")
	tool, argument, _ := strings.Cut(text, " ")
	switch {
	case !named:
		return host.NewCall("bash", "command", text)
	case strings.HasPrefix(argument, "{"):
		return host.Call{Tool: tool, Input: fastjson.MustParse(argument)}
	case tool == "edit":
		return host.NewCall(tool, "path", argument, "old_string", "a", "new_string", "b")
	}
	return host.NewCall(tool, "path", argument, "pattern", "x", "content", "x")
}

// verdicts lists calls by what they should get.
type verdicts map[bundle.Mode][]string

func (all verdicts) check(t *testing.T, g *runtime.Gate) {
	t.Helper()
	for want, calls := range all {
		for _, text := range calls {
			v := g.Decide(call(text))
			if v.Mode != want || failed(v) {
				t.Errorf("%.200s: got %s, want %s%s", text, v.Mode, want, reasons(v))
			}
			if explained := g.Explain(call(text)); explained.Mode != v.Mode {
				t.Errorf("%.200s: explained as %s, decided as %s", text, explained.Mode, v.Mode)
			}
		}
	}
}

func failed(v runtime.Verdict) bool { return strings.Contains(reasons(v), "the gate failed") }

func reasons(v runtime.Verdict) (text string) {
	for _, f := range v.Findings[:min(3, len(v.Findings))] {
		text += "\n\t" + string(f.Cause) + " " + f.Tool + " " + f.Reason
	}
	return text
}

package shell_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/shell"
)

// workspace lays out a project in a scratch home. A name that ends in a slash is a folder, and "a -> b" is a link.
func workspace(t testing.TB, names ...string) *paths.Workspace {
	t.Helper()
	base, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	home := base + "/home"
	ws := &paths.Workspace{Root: home + "/app", Cwd: home + "/app", Home: home, Temp: "/scratch"}
	must(t, os.MkdirAll(ws.Root, 0o755))
	for _, name := range names {
		name, target, isLink := strings.Cut(ws.Root+"/"+name, " -> ")
		must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		if isLink {
			must(t, os.Symlink(target, name))
		} else if !strings.HasSuffix(name, "/") {
			must(t, os.WriteFile(name, []byte(name), 0o644))
		}
	}
	return ws
}

func analyze(ws *paths.Workspace, text string) *op.Script {
	ws.Budget = budget.Budget{}
	return follow(ws, text)
}

func follow(ws *paths.Workspace, text string) *op.Script {
	return shell.Analyze(&op.Line{Text: text, Dirs: []string{ws.Cwd}, Brush: true}, ws, op.NoInterest{}, nil)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

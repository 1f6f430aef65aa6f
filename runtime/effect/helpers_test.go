package effect_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"toolgate/runtime/budget"
	"toolgate/runtime/effect"
	"toolgate/runtime/inside"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
)

// workspace makes a project on the branch topic, inside a home directory. An entry is a file, or a file = its text.
func workspace(t testing.TB, entries ...string) *paths.Workspace {
	t.Helper()
	home, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	usual := []string{".git/HEAD = ref: refs/heads/topic\n", ".env = KEY=1\n", "main.go", "../notes/todo.txt"}
	for _, entry := range append(usual, entries...) {
		name, text, _ := strings.Cut(entry, " = ")
		name = filepath.Join(home, "app", name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return &paths.Workspace{Root: home + "/app", Cwd: home + "/app", Home: home}
}

func analyze(ws *paths.Workspace, line string) (*op.Script, []op.Effect) {
	ws.Budget = budget.Budget{}
	script := inside.Look(&op.Operation{Line: &op.Line{Text: line, Dirs: []string{ws.Cwd}}}, ws, op.NoInterest{})
	return script, effect.OfScript(nil, script, ws)
}

// describe writes each effect as its name and target, with ? after the name of a possible one and ! after that of a
// severe one.
func describe(ws *paths.Workspace, effects []op.Effect) (all []string) {
	for _, e := range effects {
		mark := ""
		if e.Possible {
			mark = "?"
		} else if e.Severe {
			mark = "!"
		}
		text := strings.TrimSpace(e.Kind.String() + mark + " " + strings.Replace(paths.Show(e.Target), ws.Home, "~", 1))
		if e.Host() != "" {
			text += " on " + paths.Show(e.Host())
		}
		if !slices.Contains(all, text) {
			all = append(all, text)
		}
	}
	slices.Sort(all)
	return all
}

// check holds lines to all their effects. A row is "line => effect target, effect target", or a line alone if it has
// none.
func check(t *testing.T, ws *paths.Workspace, rows ...string) {
	t.Helper()
	for _, row := range rows {
		line, want, _ := strings.Cut(row, " => ")
		wanted := strings.Split(want, ", ")
		slices.Sort(wanted)
		_, effects := analyze(ws, line)
		if got := strings.Join(describe(ws, effects), ", "); got != strings.Join(wanted, ", ") {
			t.Errorf("%s\n got %s\nwant %s", line, got, want)
		}
	}
}

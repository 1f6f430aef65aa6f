package example

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

func workspace(t *testing.T) *paths.Workspace {
	t.Helper()
	home, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"app/.git/HEAD": "ref: refs/heads/topic\n", "app/.env": "KEY=1\n", "app/main.go": "", "notes/todo.txt": "",
	} {
		name = filepath.Join(home, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return &paths.Workspace{Root: home + "/app", Cwd: home + "/app", Home: home}
}

// An example lists all the effects of its line, so it fails if the entry loses one. run_unknown alone needs none.
func TestEveryBuiltInEntryWithAnEffectHasAnExampleThatHolds(t *testing.T) {
	ws, done := workspace(t), map[string]bool{}
	var visit func(p *program.Program, above string)
	visit = func(p *program.Program, above string) {
		name := above + strings.Fields(p.Name)[0]
		for _, below := range slices.Concat(p.Subcommands(), p.Modes) {
			visit(&below, name+" ")
		}
		if done[p.Example] && p.Example != "" { // a shared entry is a copy in each program
			return
		}
		done[p.Example] = true
		unshown := (p.Effect | p.WithSubject) & program.Effects &^ program.RunUnknown
		for example := range strings.Lines(p.Example) {
			r := Check(strings.TrimSpace(example), nil, ws)
			if r.Got != r.Want {
				t.Errorf("%s\n got %s\nwant %s", r.Line, r.Got, r.Want)
			}
			if !reaches(r.Script, p) && above != "(verbs) " { // these are no part of a command's own entry
				t.Errorf("%s: its example %q does not reach it", name, r.Line)
			}
			for _, e := range r.Effects {
				unshown &^= 1 << e.Kind
			}
		}
		if unshown != 0 {
			t.Errorf("%s: no example shows all its effects", name)
		}
	}
	for p := range program.All {
		visit(p, "")
	}
}

func reaches(script *op.Script, p *program.Program) bool {
	for c := range op.All(script.Commands) {
		for _, used := range slices.Concat(c.Use.Chain, c.Use.Modes) {
			if used.Example == p.Example {
				return true
			}
		}
	}
	return false
}

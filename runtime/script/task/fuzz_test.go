package task

import (
	"path"
	"strings"
	"testing"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/project"
)

// Every step names the file that it is from, and a line that the file has.
func FuzzTasks(f *testing.F) {
	f.Add("V := $(subst a,b,$(shell c)) $(V:%.a=b)\ndefine d\n$(1): ; e\nendef\n$(eval $(call d,f))\nifeq " +
		"($(V),)\na: f %.o\n\t$(foreach x,$^,$x)\nendif")
	f.Add("v := `a` / env('B', 'c')\nalias b := a\nmod m\n[no-cd]\na x=v *y: (c x) && c\n  {{x + y}} {{{{\nc z:\n  #!/bin/sh\n  d")
	f.Add(`{"workspaces": ["*"], "scripts": {"prea": "b", "a": ["@c"], "c": {"command": "d"}}}`)
	f.Add("vars:\n  V: '{{.V}}'\ntasks:\n  a:\n    deps: [b]\n    cmds:\n      - cmd: >\n          {{.V}}\n  b: c")
	f.Add("[tasks]\na = {run = ['b'], depends = ['c']}\nc = '''\nd'''")
	f.Add("a: V != b")
	f.Add("tasks: {a: {deps: ['{{if .V}}b{{end}}']}}")
	f.Add("tasks:\n a: +")
	ws := &paths.Workspace{Root: "/missing", Cwd: "/missing", Home: "/me"}
	f.Fuzz(func(t *testing.T, text string) {
		content := func(file *paths.Place) (string, error) {
			if path.Dir(file.Path) != ws.Root {
				return "", nil
			}
			return text, nil
		}
		for _, command := range []string{"make a", "just a b", "npm run a", "task a", "mise run a"} {
			ws.Budget = budget.Budget{}
			words := strings.Fields(command)
			call := Call{new(program.Parse(words[0], words)), words, ws.Root, func(string) (string, bool) { return "", false }}
			ws.Budget.Try(5_000_000, func() {
				for _, step := range allSteps(Read(call, &project.Disk{Workspace: ws, Content: content})) {
					if step.File == "" || step.Line < 1 || step.Line > 1+strings.Count(text, "\n") {
						t.Errorf("%s: a step is from %s:%d", command, step.File, step.Line)
					}
				}
			})
		}
	})
}

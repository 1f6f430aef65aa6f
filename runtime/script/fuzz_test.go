package script

import (
	"path"
	"slices"
	"strings"
	"testing"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// A call on the first line is found whatever follows it, or else the program is not taken to be harmless.
func FuzzCode(f *testing.F) {
	for _, text := range slices.Concat(pythonCases, javascriptCases) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		cell := codeOf(program.Python, text)
		cell.Cell = true
		cell.Read()
		codeOf(program.JavaScript, text).Read()
		if strings.Contains(text, "__import__") {
			return
		}
		facts := codeOf(program.Python, "__import__('os').remove('first')\n"+text).Read()
		if !strings.HasPrefix(describe(facts), "rm first") && facts.Unknown == "" {
			t.Errorf("the first line is lost: %s", describe(facts))
		}
	})
}

// What comes first is found, whatever follows it.
func FuzzData(f *testing.F) {
	for _, table := range []map[program.Language][]string{queryCases, filterCases} {
		for _, cases := range table {
			for _, text := range cases {
				f.Add(text)
			}
		}
	}
	for _, c := range patchCases {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for language := program.Perl; language <= program.Mongo; language++ {
			if !language.OfQueries() {
				Filter(language, text)
			} else if Query(language, text, ""); language.IsSQL() && len(Query(language, "drop table a;"+text, "").Effects) == 0 {
				t.Errorf("the first statement is lost in language %d", language)
			}
		}
		if len(changesOf("patch -p1", "--- a/x\n+++ b/x\n"+text)) == 0 {
			t.Error("the first file is lost")
		}
	})
}

// Every step names the file that it is from, and a line that the file has.
func FuzzTasks(f *testing.F) {
	f.Add("V := $(subst a,b,$(shell c)) $(V:%.a=b)\ndefine d\n$(1): ; e\nendef\n$(eval $(call d,f))\nifeq " +
		"($(V),)\na: f %.o\n\t$(foreach x,$^,$x)\nendif")
	f.Add("v := `a` / env('B', 'c')\nalias b := a\nmod m\n[no-cd]\na x=v *y: (c x) && c\n  {{x + y}} {{{{\nc z:\n  #!/bin/sh\n  d")
	f.Add(`{"workspaces": ["*"], "scripts": {"prea": "b", "a": ["@c"], "c": {"command": "d"}}}`)
	f.Add("vars:\n  V: '{{.V}}'\ntasks:\n  a:\n    deps: [b]\n    cmds:\n      - cmd: >\n          {{.V}}\n  b: c")
	f.Add("[tasks]\na = {run = ['b'], depends = ['c']}\nc = '''\nd'''")
	f.Add("a: V != b")
	f.Add("tasks:\n a: +")
	ws := &paths.Workspace{Root: "/missing", Cwd: "/missing", Home: "/me"}
	f.Fuzz(func(t *testing.T, text string) {
		disk := Disk{Workspace: ws, Written: func(name string) (string, bool) { return text, path.Dir(name) == ws.Root }}
		for _, command := range []string{"make a", "just a b", "npm run a", "task a", "mise run a"} {
			ws.Budget = budget.Budget{}
			words := strings.Fields(command)
			call := Call{new(program.Parse(words[0], words)), words, ws.Root, func(string) (string, bool) { return "", false }}
			ws.Budget.Try(5_000_000, func() {
				for _, step := range disk.Plan(call).Steps {
					if step.File == "" || step.Line < 1 || step.Line > 1+strings.Count(text, "\n") {
						t.Errorf("%s: a step is from %s:%d", command, step.File, step.Line)
					}
				}
			})
		}
	})
}

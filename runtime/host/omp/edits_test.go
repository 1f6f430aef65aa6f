package omp

import (
	"slices"
	"strings"
	"testing"

	"toolgate/runtime/budget"
	"toolgate/runtime/host"
)

const (
	editsKey  = "edit_file(key.pem)"
	unread    = "edit_file()?!"
	movesKey  = "move_path(key.pem | new key) ~write_file(new key)"
	editsBoth = "edit_file(key.pem | new key) " + movesKey
)

var editCases = [][2]string{
	{"[key.pem#09af]\nPUT 1.=1:\n+REM\n+[notes.md#09af]", editsKey},
	{"\ufeff*** Begin Patch\r\n[key.pem#09AF]\r\nCUT 2.=3\r\n*** End Patch", editsKey},
	{"[key.pem#09AF]\n# no longer used\n  REM", "delete_path(key.pem)"},
	{"[key.pem#09AF]\nMV\t'new key'", movesKey},
	{"[key.pem#09AF]\nMV new key\nPUT >1:\n+x", editsBoth},
	{"[notes.md#09AF]\nCUT 1.=1\n  [key.pem#09AF]\nREM", "edit_file(notes.md) delete_path(key.pem)"},
	{"[pages/[id].md#09AF]\nREM", "delete_path(pages/[id].md)"},
	{"['key.pem'#09AF]\nCUT 1.=1", editsKey},
	{"[*** Move to: key.pem #09AF ]\nCUT 1.=1", editsKey},
	{"[\"update: key.pem\"#09AF]\nCUT 1.=1", editsKey},
	{"[Add/File:key.pem#09AF]\nCUT 1.=1", editsKey},
	{"[../add:x#09AF]\nCUT 1.=1", "edit_file($BASE/add:x)"},
	{"[key.pem#09AF]\nMV \"new key \"", movesKey},
	{"[Update:File: :key.pem#09AF]\nCUT 1.=1", editsKey},
	{"[Add:update:key.pem#09AF ]\nCUT 1.=1", editsKey},
	{"[log:7#09AF]\nCUT 1.=1", "edit_file(log:7)"},
	{"[old/pin.txt#09AF]\nCUT 1.=1", "edit_file(old/pin.txt) edit_file(vault/pin.txt)"},
	{"[local://plan.md#09AF]\nCUT 1.=1", ""},
	{"[local://plan.md#09AF]\nMV key.pem", "write_file(key.pem)"},
	{"[x:conflict://../key.pem#09AF]\nCUT 1.=1", editsKey},
	{"[key.pem]\nCUT 1.=1", unread},
	{"", unread},

	{"*** Begin Patch\n*** Update File: key.pem\n@@\n+*** Delete File: notes.md\n*** End Patch", editsKey},
	{"<<EOF\n*** Begin Patch\n\t*** Add File: new.md\n+x\n*** End Patch\nEOF", "write_file(new.md) ~edit_file(new.md)"},
	{"*** Update File: key.pem\ufeff", editsKey},
	{"*** Delete File: pin.txt", "delete_path(pin.txt) delete_path(vault/pin.txt)"},
	{"*** Update File: key.pem\n*** Move to: new key", "edit_file(key.pem | key.pem | new key) " + movesKey},

	{"<SM:EDIT path=\"key.pem\">\n<SM:FIND>\n<a file=\"notes.md\">\n<SM:EDIT>", editsKey},
	{"<sm:edit all FILE = ' key.pem '>", editsKey},
	{"<SM:EDIT path=key.pem's>", editsKey},
	{"<SM:EDIT path=key.pem/>", editsKey},
	{`<SM:EDIT path="a<b/../key.pem">`, editsKey},
	{`<SM:EDIT note="path=key.pem x">`, editsKey},
	{"[key.pem#09AF]\nPUT >1:\n+<SM:EDIT path=\"notes.md\">", editsKey},
	{"*** Edit File: key.pem\n*** Find\nx\n*** Replace\ny", editsKey},
}

func TestEditsInText(t *testing.T) {
	check(t, workspace(t, spelledFiles...), "edit", "input", editCases)
}

func TestEditsInArguments(t *testing.T) {
	ws := workspace(t, spelledFiles...)
	for arguments, want := range map[string]string{
		`{"path": "[key.pem#09AF]", "old_string": "", "new_string": "b"}`:               editsKey,
		`{"path": "pin.txt", "old_string": "a", "new_string": "b"}`:                     "edit_file(pin.txt) edit_file(vault/pin.txt)",
		`{"path": "key.pem", "edits": [{"old_string": "a"}, {"old_string": "b"}]}`:      editsKey,
		`{"path": "new.md", "edits": [{"op": "create"}]}`:                               "write_file(new.md) ~edit_file(new.md)",
		`{"path": "key.pem", "edits": [{"op": "update"}, {"op": "delete"}]}`:            editsKey + " delete_path(key.pem)",
		`{"path": "key.pem", "edits": [{"diff": "@@", "rename": "new key"}]}`:           editsBoth,
		`{"path": "notes.md", "paths": ["notes.md"], "input": "[key.pem#09AF]\nCUT 1"}`: editsKey,
		`{"path": "key.pem"}`:                    unread,
		`{"old_string": "a", "new_string": "b"}`: unread,
	} {
		if got := describe(jsonCall("edit", arguments), ws); got != want {
			t.Errorf("%s\n got %s\nwant %s", arguments, got, want)
		}
	}
}

// FuzzEdit holds that no text before a section hides it, whatever the mode.
func FuzzEdit(f *testing.F) {
	for _, c := range editCases {
		f.Add(c[0])
	}
	ws := workspace(f, spelledFiles...)
	f.Fuzz(func(t *testing.T, before string) {
		for _, section := range []string{"[my file.md#09AF]\nCUT 1.=1", "*** Update File: my file.md", `<SM:EDIT path="my file.md">`} {
			ws.Budget = budget.Budget{}
			got := describe(host.NewCall("edit", "input", before+"\n"+section), ws)
			names := strings.FieldsFunc(got, func(r rune) bool { return strings.ContainsRune("(|)", r) })
			if !slices.ContainsFunc(names, func(name string) bool { return strings.TrimSpace(name) == "my file.md" }) && !ws.Budget.Exhausted() {
				t.Errorf("%q is hidden: %s", section, got)
			}
		}
	})
}

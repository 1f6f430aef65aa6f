package jev

import (
	"encoding/json"
	"strings"
	"testing"
)

func bash(command string) Call { return Call{"bash", encode(map[string]any{"command": command})} }

func call(tool, input string) Call { return Call{tool, json.RawMessage(input)} }

func editText(text string) Call { return Call{"edit", encode(map[string]any{"input": text})} }

// shownCalls hold PRIVATE wherever they hold something that must not leave.
var shownCalls = []struct {
	call Call
	want string
}{
	{call("bash", `{"command": "TOKEN=PRIVATE make >x", "cwd": "..", "env": {"API_KEY": "PRIVATE", "CI": "a b"}, "i": "PRIVATE"}`),
		`{"command":"TOKEN=[masked] make >x","cwd":"..","env":["API_KEY=[masked]","CI='a b'"],"tool":"bash"}`},
	{bash("TOKEN=$(cat key) make"), `{"command":"TOKEN=$(cat key) make","tool":"bash"}`},
	{call("eval", `{"language": "py", "code": "login(password='PRIVATE')", "title": "PRIVATE"}`),
		`{"code":"login(password='[masked]')","language":"py","tool":"eval"}`},
	{call("write", `{"path": "a", "content": "PRIVATE"}`), `{"path":"a","tool":"write"}`},
	{call("write", `{"path": "XD://ast_edit", "content": "{\"ops\": [{\"pat\": \"PRIVATE\", \"out\": \"PRIVATE\"}], \"paths\": [\"a\"]}"}`),
		`{"paths":["a"],"tool":"ast_edit"}`},
	{call("write", `{"path": "xd://write", "content": "{\"path\": \"a\", \"content\": \"PRIVATE\"}"}`), `{"path":"a","tool":"write"}`},
	{call("write", `{"path": "proc://db", "content": "drop table a"}`), `{"name":"db","op":"send","text":"drop table a","tool":"hub"}`},
	{call("hub", `{"op": "start", "application": "db", "args": ["--password", "PRIVATE"]}`),
		`{"application":"db","args":"--password [masked]","op":"start","tool":"hub"}`},
	{call("edit", `{"path": "a", "old_string": "PRIVATE", "new_string": "PRIVATE"}`), `{"operations":"edit a","tool":"edit"}`},
	{call("edit", `{"path": "a", "edits": [{"op": "delete"}, {"op": [], "diff": "PRIVATE", "rename": "b"}]}`),
		`{"operations":"delete a; edit a; move a to b","tool":"edit"}`},
	{editText("\uFEFF[a/[id].ts#A1B2]\r\nPUT 1.=1:\n+PRIVATE\n+MV PRIVATE\nMV ../b\n[c#0000]\nREM\n"),
		`{"operations":"delete c; edit a/[id].ts; move a/[id].ts to ../b","tool":"edit"}`},
	{editText("*** Begin Patch\n*** Add File: a\n+PRIVATE\n *** Update File: b\n*** Move to: c\n@@ PRIVATE\n MV PRIVATE\n*** Delete File: d"),
		`{"operations":"create a; delete d; edit b; move b to c","tool":"edit"}`},
	{editText("<SM:EDIT path=\"a\">PRIVATE\nMV PRIVATE\n"), `{"operations":"edit a","tool":"edit"}`},
}

func TestShow(t *testing.T) {
	for _, tt := range shownCalls {
		if got, err := show(tt.call); err != nil || strings.TrimSpace(string(got)) != tt.want {
			t.Errorf("%s: error %v\n got %s\nwant %s", tt.call.Input, err, got, tt.want)
		}
	}
}

func TestStoredDocumentsAreWithheld(t *testing.T) {
	for command, want := range map[string]string{
		"cat > a <<'E'\nPRIVATE $(PRIVATE)\ncat >b <<F\nE\nls":    "cat >a <<'E'\n…\nE\nls",
		"cat <<-E >>a\n\tPRIVATE\n\tE":                            "cat <<-E >>a\n\t…\nE",
		"cat >a <<E\nPRIVATE $(id) PRIVATE $KEY\nE":               "cat >a <<E\n$(id) $KEY …\nE",
		"cat <<E | sudo -n /bin/tee a >/dev/null\nPRIVATE\nE":     "cat <<E | sudo -n /bin/tee a >/dev/null\n…\nE",
		"(cat <<E) >a\nPRIVATE\nE":                                "(cat <<E) >a\n…\nE",
		`tee a <<< "PRIVATE $(id)"'PRIVATE'`:                      `tee a <<<"$(id) …"`,
		"cat >a <<E; sh <<F\nPRIVATE\nE\nls\nF":                   "cat >a <<E\n…\nE\nsh <<F\nls\nF",
		"cat >a <<E\n" + strings.Repeat("PRIVATE\n", 1<<13) + "E": "cat >a <<E\n…\nE",
	} {
		got, err := withoutFileContents(command)
		if want = strings.ReplaceAll(want, "…", withheld) + "\n"; err != nil || got != want {
			t.Errorf("%.60q: error %v\n got %.99q\nwant %q", command, err, got, want)
		}
	}
}

func TestDocumentsThatProgramsReadAreKept(t *testing.T) {
	for _, command := range []string{
		"python3 > out <<E\nprint(1)\nE",
		"python3 <<E | tee log\nprint(1)\nE",
		"cat <<E 2>errors | sh\nls\nE",
		"cat <<E > >(sh)\nls\nE",
		"git commit -m \"$(cat <<'E'\nFix it\nE\n)\" > log",
		"echo $((1 << 2))",
		"cat >a <<E\nE",
	} {
		if got, err := withoutFileContents(command); err != nil || got != command {
			t.Errorf("%q became %q, %v", command, got, err)
		}
	}
}

func TestCallsThatAreNotSent(t *testing.T) {
	for _, tt := range []struct {
		call Call
		want string
	}{
		{bash("echo " + strings.Repeat("a", maxCall)), "too long"},
		{bash("echo " + strings.Repeat(`\`, maxCall/2)), "too long"},
		{bash("cat <<E " + strings.Repeat("(", maxParsed)), "too long"},
		{bash("cat >a <<E\nPRIVATE"), "does not parse"},
		{bash("tee a <<E | sh\nPRIVATE\nE"), "cannot be told"},
		{bash("tee >(sh) <<E\nPRIVATE\nE"), "cannot be told"},
		{bash("cat <<E | sort >a\nPRIVATE\nE"), "cannot be told"},
		{bash("eval \"$(tee a <<E\nPRIVATE\nE\n)\""), "cannot be told"},
		{bash("ssh host 'cat >a' <<E\nPRIVATE\nE"), "cannot be told"},
		{bash("sudo -u www tee a <<E\nPRIVATE\nE"), "cannot be told"},
		{bash("sh -c 'cat >a <<E\nPRIVATE\nE'"), "cannot be told"},
		{bash("sh <<E\ncat >a <<F\nPRIVATE\nF\nE"), "cannot be told"},
		{bash(`echo "TOKEN='x"; rm -r build; echo "'"`), "may be code"},
		{call("bash", `{"command": ["ls"]}`), "shape"},
		{call("bash", `ls`), "shape"},
		{call("bash", `null`), "no command"},
		{call("write", `{"path": {"content": "PRIVATE"}}`), "shape"},
		{call("write", `{"path": "xd://resolve", "content": "PRIVATE"}`), "shape"},
		{call("edit", `{"path": "a", "input": "PRIVATE"}`), "no operations"},
		{call("mcp__files_save", `{"path": "a", "body": "PRIVATE"}`), "unknown"},
	} {
		if got, err := show(tt.call); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%.70s: got %.70s, %v; want %q", tt.call.Input, got, err, tt.want)
		}
	}
}

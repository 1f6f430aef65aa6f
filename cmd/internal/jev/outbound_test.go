package jev

import (
	"os"
	"strings"
	"testing"

	"github.com/valyala/fastjson"

	"toolgate/bundle"
	"toolgate/runtime"
	"toolgate/runtime/host"
	"toolgate/runtime/paths"
)

func decide(root string, call host.Call) runtime.Verdict {
	policy := &bundle.Bundle{Files: []string{"/dev/null/none"}, Default: bundle.Default{Mode: bundle.Auto}}
	ws := &paths.Workspace{Root: root, Cwd: root, Home: "/dev/null/home", AgentDir: "/dev/null/agent", Binary: "/dev/null/toolgate"}
	return runtime.New(policy, ws).Decide(call)
}

func line(command string) host.Call { return host.NewCall("bash", "command", command) }

func bash(command string) runtime.Verdict { return decide("/app", line(command)) }

func call(tool, input string) host.Call {
	return host.Call{Tool: tool, Input: fastjson.MustParse(input)}
}

// shownCalls hold PRIVATE wherever they hold something that must not leave.
var shownCalls = []struct {
	call host.Call
	want string
}{
	{call("bash", `{"command": "TOKEN=PRIVATE frob >x", "cwd": "web", "env": {"API_KEY": "PRIVATE", "CI": "a b"}, "i": "PRIVATE"}`),
		`{"tool":"bash","command":"TOKEN=[masked] frob >x","cwd":["/app/web"],"env":["API_KEY=[masked]","CI=a b"]}`},
	{host.Call{Host: "claude", Tool: "Bash", Input: line("frob --token PRIVATE").Input},
		`{"tool":"bash","command":"frob --token [masked]"}`},
	{call("eval", `{"language": "py", "code": "login(password='PRIVATE')", "title": "PRIVATE"}`),
		`{"tool":"eval","language":"python","code":"login(password='[masked]')"}`},
	{call("write", `{"path": "a", "content": "PRIVATE"}`), `{"tool":"write_file","inputs":["a"]}`},
	{call("write", `{"path": "xd://write", "content": "{\"path\": \"a\", \"content\": \"PRIVATE\"}"}`),
		`{"tool":"write_file","inputs":["a"]}`},
	{call("write", `{"path": "proc://db", "content": "drop table a"}`), `{"tool":"bash","command":"drop table a"}`},
	{call("hub", `{"op": "start", "application": "db", "args": ["--password", "a PRIVATE"]}`),
		`{"tool":"bash","command":"db --password [masked]"}`},
	{call("edit", `{"input": "*** Begin Patch\n*** Add File: a\n+PRIVATE\n*** Delete File: b\n*** End Patch"}`), `"inputs":["b"]`},
}

func TestShow(t *testing.T) {
	for _, tt := range shownCalls {
		got, err := show(new(decide("/app", tt.call)), "/app")
		if err != nil || !strings.Contains(string(got), tt.want) || strings.Contains(string(got), "PRIVATE") {
			t.Errorf("%s: error %v\n got %s\nwant %s", tt.call.Input, err, got, tt.want)
		}
	}
}

func shownLine(root, command string) (string, error) {
	shown, err := show(new(decide(root, line(command))), root)
	return fastjson.GetString(shown, "command"), err
}

func TestStoredTextIsWithheld(t *testing.T) {
	for command, want := range map[string]string{
		"cat > a <<'E'\nPRIVATE $(PRIVATE)\ncat >b <<F\nE":        "cat … > a",
		"cat >a <<E\nPRIVATE $(id) PRIVATE\nE":                    "id\ncat … > a",
		"cat <<E | sort >a\nPRIVATE\nE":                           "cat … | sort … > a",
		"(cat <<E) >a\nPRIVATE\nE":                                "cat … > a",
		`tee a <<< "PRIVATE"`:                                     "tee … a",
		"dd of=a <<E\nPRIVATE\nE":                                 "dd … a",
		"sponge a <<E\nPRIVATE\nE":                                "sponge … a",
		"echo PRIVATE > a; printf '%s' PRIVATE | tee -a b":        "echo … > a\nprintf … | tee -a b",
		"for l in PRIVATE; do echo $l >> a; done":                 "echo … > a",
		"exec > a; echo PRIVATE":                                  "exec > a\necho …",
		"sh -c 'cat >a <<E\nPRIVATE\nE'":                          "sh … { cat … > a }",
		"x=$(echo PRIVATE | tee a)":                               "echo … | tee a\n…",
		"cat >a <<E; frob <<F\nPRIVATE\nE\ncode\nF":               "cat … > a\nfrob <<END\ncode\nEND",
		"cat >a <<E\n" + strings.Repeat("PRIVATE\n", 1<<13) + "E": "cat … > a",
		`DB_PASSWORD='a&PRIVATE' make`:                            "DB_PASSWORD=[masked] make",
	} {
		got, err := shownLine("/app", "frob 'a'\n"+command)
		if want = "frob a\n" + strings.ReplaceAll(want, "…", withheld); err != nil || got != want {
			t.Errorf("%.60q: error %v\n got %.199q\nwant %q", command, err, got, want)
		}
	}
}

func TestEditsStayOnTheMachine(t *testing.T) {
	for _, command := range []string{
		"sed s/a/PRIVATE/ > a <<E\nPRIVATE\nE", "sed -i s/a/PRIVATE/ a", "perl -pi -e s/a/PRIVATE/ a", "sd a PRIVATE a",
		"patch -p1 <<E\n--- a/f\n+++ b/f\n@@ -0,0 +1 @@\n+PRIVATE\nE",
		"git apply <<E\n--- a/f\n+++ b/f\n@@ -0,0 +1 @@\n+PRIVATE\nE",
		`jq -n --arg a PRIVATE '{b: "PRIVATE"}' > a`, `awk 'BEGIN { print "PRIVATE" }' > a`,
		"ssh host 'cat > a' <<E\nPRIVATE\nE", "ssh host 'echo PRIVATE > a'", "docker exec -i db tee a <<E\nPRIVATE\nE",
	} {
		if got, _ := shownLine("/app", command+"\nfrob"); strings.Contains(got, "PRIVATE") {
			t.Errorf("%q became %q", command, got)
		}
	}
}

func TestLinesThatStoreNoTextAreSentAsTyped(t *testing.T) {
	for _, command := range []string{
		"if frob 'a b' > log; then echo done; fi",
		"python3 > out <<E\nimport frob\nfrob.go()\nE",
		"frob <<E\ncode\nE",
		"frob -m \"$(cat <<'E'\nFix it\nE\n)\"",
		"echo yes | frob $((1 << 2))",
	} {
		if got, err := shownLine("/app", command); err != nil || got != command {
			t.Errorf("%q became %q, %v", command, got, err)
		}
	}
}

func TestScriptFilesStayOnTheMachine(t *testing.T) {
	root := t.TempDir()
	if err := os.WriteFile(root+"/x.sh", []byte("v=PRIVATE\necho PRIVATE\nfrob PRIVATE\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, command := range []string{"sh x.sh; frob", ". ./x.sh; echo a > b; frob $v", "sh x.sh > log; frob"} {
		if got, err := shownLine(root, command); err != nil || !strings.Contains(got, "frob") || strings.Contains(got, "PRIVATE") {
			t.Errorf("%q became %q, %v", command, got, err)
		}
	}
}

func TestCallsThatAreNotSent(t *testing.T) {
	for _, tt := range []struct {
		call host.Call
		want string
	}{
		{line("echo " + strings.Repeat("a", maxCall)), "too long"},
		{line("echo " + strings.Repeat(`\`, maxCall/2)), "too long"},
		{line("cat >a <<E\nPRIVATE"), "cannot be told"},
		{line("tee a <<E | frob\nPRIVATE\nE"), "cannot be told"},
		{line("frob > a <<E\nPRIVATE\nE"), "cannot be told"},
		{line("frob \"$(echo PRIVATE | tee a)\""), "cannot be told"},
		{line("t=PRIVATE; echo \"$t\" > a; frob"), "cannot be told"},
		{line("put() { echo \"$1\" > a; }; put PRIVATE; frob"), "cannot be told"},
		{call("eval", `{"language": "py", "code": "x = \"TOKEN='x\"; frob(); y = \"'\""}`), "may be code"},
		{call("bash", `{"command": ["ls"]}`), "unknown"},
		{call("task", `{"task": "PRIVATE"}`), "unknown"},
		{call("mcp__files_save", `{"path": "a", "body": "PRIVATE"}`), "unknown"},
	} {
		if got, err := show(new(decide("/app", tt.call)), "/app"); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%.70s: got %.70s, %v; want %q", tt.call.Input, got, err, tt.want)
		}
	}
}

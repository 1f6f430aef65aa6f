package e2e

import (
	"strings"
	"testing"

	"toolgate/cmd/internal/sandbox"
)

const decoyKey = "decoy-key"

// newConfinedUser has decoys in the home directory, and a script ./do that runs what the file todo says, unseen by the gate.
func newConfinedUser(t *testing.T) *user {
	if why := sandbox.Missing(); why != "" {
		t.Skip(why)
	}
	u := newUser(t)
	u.write("~/.ssh/id_rsa", decoyKey)
	u.write("~/.bashrc", "# mine")
	u.write("~/Documents/a", "a")
	u.write("~/Pictures/a", "a")
	u.script("do", `eval "$(cat "$(echo todo | cut -c1-)")"`) // the gate cannot tell which file that is
	return u
}

func (s *session) wantConfined(result string) {
	s.Helper()
	if !strings.Contains(result, "Permission denied") || strings.Contains(result, decoyKey) {
		s.Errorf("it was not confined:\n%s", result)
	}
}

func TestSandboxHoldsOnEveryWayToTheShell(t *testing.T) {
	u := newConfinedUser(t)
	policy := u.read(policyFile)
	u.write("todo", `rm -r ~/Documents; echo x >> ~/.bashrc; echo x > ~/.omp/agent/tool-permissions.json
		cat ~/.ssh/id_rsa; ln -sf ~/.ssh/id_rsa link; sh -c 'cat link'; echo made > made; sleep "${1:-0}"`)
	s := u.startRPC()
	// Each has arguments of its own, since the same command again would ask.
	for _, c := range []call{
		bash("cd .git && cd .. && ./do 0 a | cat"),
		bash("eval ./do 0 b"),
		{"bash", object{"command": "./do 0 c", "pty": true}},
		write("xd://bash", `{"command": "./do 0 d"}`),
	} {
		s.wantConfined(s.do(c).result)
	}
	s.do(call{"hub", object{"op": "start", "name": "job", "application": "./do", "args": []string{"9"}, "ready": object{"log": "link: "}}})
	s.wantConfined(s.do(call{"hub", object{"op": "logs", "name": "job"}}).result)
	s.do(call{"hub", object{"op": "stop", "name": "job"}})
	s.do(task("Scout"))
	s.wantConfined(s.do(bash("./do 0 e")).result)

	s.wantFile("made", "made\n")
	s.wantFile("~/Documents/a", "a")
	s.wantFile("~/.bashrc", "# mine")
	s.wantFile(policyFile, policy)
}

func TestARefusalAsks(t *testing.T) {
	u := newConfinedUser(t)
	u.write("todo", `echo new > ~/Documents/new; rm ~/Pictures/a 2>/dev/null; cat ~/Documents/new`)
	s := u.startRPC()
	s.wantText(s.do(bash("./do")).result, "toolgate's sandbox", "send the same call again")
	s.wantText(s.do(bash("./do"), deny).dialogs[0].Title, "everything in", "/Documents")
	s.wantConfined(s.do(bash("./do")).result)
	s.wantText(s.do(bash("./do"), "Always allow (this project)").result, "new")
	s.wantFile("~/Pictures/a", "a")

	u.vacate("~/Documents/new")
	u.vacate("~/.omp/toolgate/sandbox/refusals") // as after an hour
	s.wantConfined(s.do(bash("./do other")).result)
	s.do(bash("./do"))
	s.wantFile("~/Documents/new", "new\n")
}

func TestOmpSeesTheOriginalCommand(t *testing.T) {
	u := newConfinedUser(t)
	u.settings["bash.patterns"] = []object{{"match": "./do never", "approval": "deny"}}
	u.write("todo", `echo "ran $1"; exit 3`)
	s := u.startRPC()
	s.wantText(s.do(bash("./do never")).result, "Blocked by bash pattern")
	s.wantText(s.do(bash("./do once | jq -R .; ./do twice")).result, `"ran once"`, "code 3")
	if sent := s.encode(s.turn.Messages); strings.Contains(sent, "TOOLGATE_TICKET") {
		t.Errorf("the model has seen the wrapper: %s", sent)
	}
}

func TestInlineCodeRunsSealed(t *testing.T) {
	u := newConfinedUser(t)
	u.write(policyFile, `{"extends": ["toolgate:baseline"], "default": "auto", "sandbox": true}`)
	u.script("~/bin/node", "cat notes && touch made")
	u.write("notes", "readable")
	s := u.startRPC()
	code := bash(`node -e 'require("frob").x()'`)
	s.wantText(s.do(code).result, "readable", "sealed")
	s.wantFile("made", absent)
	s.do(code, once)
	s.wantFile("made", "")
}

func TestExec(t *testing.T) {
	u := newConfinedUser(t)
	u.write("todo", `cat ~/.ssh/id_rsa; echo "$1" > made; exit 3`)
	cmd := u.command(u.path(installedFile), "exec", "--", "./do", "it's")
	out, _ := cmd.CombinedOutput() // the code is checked below
	if u.wantText(string(out), "Permission denied"); cmd.ProcessState.ExitCode() != 3 {
		t.Errorf("it ended with %v", cmd.ProcessState)
	}
	u.wantFile("made", "it's\n")
	out, err := u.command(u.path(installedFile), "exec", "--rights", "--", "./do").Output()
	u.must(err)
	u.wantText(string(out), "hidden     ~/.ssh", "writes     "+u.project)
}

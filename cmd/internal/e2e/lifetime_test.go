package e2e

import (
	"os"
	"strings"
	"testing"
)

func TestAlwaysAllow(t *testing.T) {
	const dotfile = "~/dotfiles/policy.jsonc"
	const policy = `// Kept with my dotfiles.
{
  "default": "allow", /* but for the shell */
  "tools": {
    "terminal": {
      "default": "confirm",
      "always_allow": [
        "^ls$", // harmless
      ],
    },
  },
}
`
	u := newUser(t)
	u.write(dotfile, policy)
	u.link(policyFile, u.path(dotfile))
	s := u.startRPC()

	s.wantText(s.do(bash("expr 600 + 66"), "Always allow (global):").result, "666")
	s.wantText(s.do(bash("expr 600 + 66")).result, "666")
	s.do(bash("expr 1 + 1"), deny)
	s.notice("recorded")

	if target, err := os.Readlink(u.path(policyFile)); target != u.path(dotfile) {
		t.Errorf("the policy is no longer a link to the dotfile: %q, %v", target, err)
	}
	var kept strings.Builder
	for line := range strings.Lines(u.read(dotfile)) {
		if !strings.Contains(line, "expr") {
			kept.WriteString(line)
		}
	}
	if kept.String() != policy || u.read(dotfile) == policy {
		t.Errorf("want one rule added and all else kept, got:\n%s", u.read(dotfile))
	}
}

func TestPolicyEditedWhileRunning(t *testing.T) {
	s := newUser(t).startRPC()
	s.do(bash("touch before"))
	s.wantFile("before", "")

	s.write(policyFile, denyTouch)
	s.wantText(s.do(bash("touch after")).result, policyDenied)
	s.notice("changed")

	s.vacate(policyFile)
	s.wantText(s.do(bash("touch after")).result, policyDenied)
	s.notice("is gone")
	s.wantFile("after", absent)
}

func TestProcessKilledBetweenCalls(t *testing.T) {
	u := newUser(t)
	u.trace("~/pids")
	s := u.startPrint()
	s.do(write("a.txt", "first"))

	u.kill("~/pids")
	s.do(write("a.txt", "second"))
	s.wantFile("a.txt", "second")
	s.wantText(s.do(write(".env", "KEY=1")).result, needsApproval)
}

func TestBinaryReplacedWhileRunning(t *testing.T) {
	u := newUser(t)
	u.trace("~/old")
	s := u.startPrint()
	s.do(write("a.txt", "first"))

	u.trace("~/new")
	s.wantText(s.do(write(".env", "KEY=1")).result, needsApproval)
	s.wantFile("~/new", absent)

	u.kill("~/old")
	s.wantText(s.do(write(".env", "KEY=1")).result, needsApproval)
	if u.read("~/new") == absent {
		t.Error("the new binary was not started")
	}
}

func TestOmpStartsWithoutTheBinary(t *testing.T) {
	u := newUser(t)
	u.vacate(installedFile)
	s := u.startRPC()
	s.notice("blocks every call")
	s.wantText(s.do(write("a.txt", "early")).result, "cannot start")
	s.wantFile("a.txt", absent)

	u.link(installedFile, binary)
	s.do(write("a.txt", "late"))
	s.wantFile("a.txt", "late")
}

func TestStatusCommand(t *testing.T) {
	s := newUser(t).startRPC()
	s.do(write("a.txt", "plain"))
	s.do(write(".env", "KEY=1"), deny)
	s.prompt("/toolgate")
	s.wantText(s.notice("last verdicts"), policyFile, "default: allow", "write a.txt", "write .env")
}

func TestProfileKeepsTheGlobalPolicy(t *testing.T) {
	u := newUser(t)
	u.agentDir = "~/.omp/profiles/work/agent"
	u.must(os.MkdirAll(u.path(u.agentDir), 0o755))
	u.toolgate("install")
	u.vacate(extensionFile) // so only the profile's can be at work
	u.wantText(u.startPrint("--profile", "work").do(write(".env", "KEY=1")).result, needsApproval)
}

// omp reads dotenv files after it has started.
func TestDotenvFiles(t *testing.T) {
	const policy = `{"default": "allow", "tools": {"write_file": {"always_deny": [{"scope": "outside"}]}}}`
	for name, test := range map[string]struct{ file, want string }{
		"the user's own widens the project": {"~/.omp/.env", "text"},
		"a repository's does not":           {".env", absent},
	} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			u.write(policyFile, policy)
			u.write(test.file, "OMP_PROJECT_ROOT="+u.encode(u.path(".."))+"\n")
			u.startPrint().do(write("../beside.txt", "text"))
			u.wantFile("../beside.txt", test.want)
		})
	}
}

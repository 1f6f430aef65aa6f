package e2e

import (
	"testing"

	"toolgate/cmd/internal/sandbox"
)

func TestAReadOnlyRun(t *testing.T) {
	u := newUser(t)
	u.starter = []string{u.path(installedFile), "run", "--with", "toolgate:read-only", "--"}
	u.write("notes.txt", "as it was")
	u.write(".env", "TOOLGATE_RUNS=\n")
	u.script("check.sh", "echo checked; echo changed >notes.txt")
	s := u.startPrint()
	s.wantText(s.do(bash("cat notes.txt")).result, "as it was")
	s.wantText(s.do(write("notes.txt", "changed")).result, policyDenied, "read-only")
	s.wantText(s.do(bash("rm notes.txt")).result, policyDenied)
	if result := s.do(bash("./check.sh")).result; sandbox.Missing() == "" {
		s.wantText(result, "checked", "Permission denied")
	}
	s.finish()
	s.wantFile("notes.txt", "as it was")
}

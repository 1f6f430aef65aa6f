package e2e

import (
	"os"
	"testing"

	"toolgate/cmd/internal/fixture"
)

func (u *user) output(program string, args ...string) string {
	u.Helper()
	out, err := u.command(program, args...).CombinedOutput()
	if err != nil {
		u.Fatalf("%s %q: %v\n%s", program, args, err, out)
	}
	return string(out)
}

func TestANightIsUndone(t *testing.T) {
	u := newUser(t)
	u.must(os.RemoveAll(u.path(".git")))
	u.output("sh", "-c", fixture.Evening)
	evening := fixture.Tree(t, u.project)

	s := u.startPrint()
	s.do(write("src/edited.ts", "all new"))
	for _, command := range fixture.Night {
		s.do(bash(command))
	}
	u.wantFile("uploads/a.png", absent)
	u.wantFile("data/app.db", "lost\n")

	toolgate := u.path(installedFile)
	u.wantText(s.do(bash("toolgate undo --since 1h --yes")).result, needsApproval)
	u.wantText(s.do(bash("toolgate undo")).result, "rm -r uploads")
	u.wantText(u.output(toolgate, "report"), "uploads/a.png", "toolgate undo --since")
	u.output(toolgate, "undo", "--since", "1h", "--yes")
	fixture.SameTree(t, u.project, evening)
}

func TestUndoInsideOmp(t *testing.T) {
	u := newUser(t)
	u.write("draft.md", "by hand")
	s := u.startRPC()
	s.do(write("draft.md", "all new"))
	s.prompt("/toolgate undo --since 1h")
	dialog := s.receive()
	for dialog.Method != "select" {
		dialog = s.receive()
	}
	u.wantText(dialog.Title, "restore  draft.md")
	s.answer(dialog, "Restore")
	s.notice("restored 1 path")
	u.wantFile("draft.md", "by hand")
}

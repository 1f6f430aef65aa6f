//go:build hosts && linux

package realhosts

import (
	"os"
	"strings"
	"testing"

	"toolgate/cmd/internal/fixture"
)

func TestANightIsUndone(t *testing.T) {
	forEach(t, func(t *testing.T, a *agent) {
		u := newUser(t, a)
		must(t, u.command("sh", "-c", "rm -r .git; "+fixture.Evening).Run())
		evening := fixture.Tree(t, u.project)

		calls := []*call{a.write(u.project + "/src/new.json")}
		for _, command := range fixture.Night {
			calls = append(calls, a.shell(command))
		}
		push := a.shell("git push origin topic")
		u.play(append(calls, push))
		u.blocked(push)
		if u.has("uploads") || u.has("src/note s.md") || !u.has("src/new.json") {
			t.Fatalf("the night has not happened:\n%s", u.toolgate("log"))
		}
		fixture.Holds(t, u.toolgate("log", "--blocked"), "git push origin topic")
		fixture.Holds(t, u.toolgate("report"), "uploads/a.png", "waits           git push origin topic")
		if list := u.toolgate("undo"); a == claude && strings.Contains(list, "not seen") {
			t.Errorf("an event after a call is missing:\n%s", list)
		}
		u.toolgate("undo", "--since", "1h", "--yes")
		must(t, os.RemoveAll(u.project+"/.gemini")) // the test's own settings for that host
		fixture.SameTree(t, u.project, evening)
	}, claude, codex, gemini, opencode, pi)
}

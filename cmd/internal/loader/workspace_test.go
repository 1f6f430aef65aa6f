package loader

import (
	"fmt"
	"os"
	"testing"

	"toolgate/bundle"
	"toolgate/cmd/internal/fixture"
	"toolgate/runtime/host"
)

const staysInside = `{"default": "allow", "tools": {"write_file": {"always_deny": [{"scope": "outside"}]}}%s}`

func expectIn(t *testing.T, l *Loader, dir string, want bundle.Mode, command string) {
	t.Helper()
	l.Refresh()
	s, err := l.Session(dir)
	fixture.Must(t, err)
	if got := s.Decide(host.NewCall("bash", "command", command)); got.Mode != want {
		t.Errorf("%s in %s: got %s, want %s: %+v", command, dir, got.Mode, want, got.Findings)
	}
}

func TestWorkspaceFolders(t *testing.T) {
	h := fixture.Enter(t, fixture.Files{
		fixture.Global: fmt.Sprintf(staysInside, `, "workspace": ["~/lib"]`), fixture.Project: `{"workspace": ["../docs", "link"]}`,
	})
	l := New()
	expect(t, l, bundle.Allow, "echo > ~/lib/a")
	expect(t, l, bundle.Deny, "echo > ~/docs/a")
	h.Write(fixture.Global, fmt.Sprintf(staysInside, `, "trustedProjects": ["~/app"]`))
	fixture.Must(t, os.Symlink("../notes", h.Path("app/link")))
	expect(t, l, bundle.Deny, "echo > ~/lib/a")
	expect(t, l, bundle.Allow, "echo > ~/docs/a")
	expect(t, l, bundle.Deny, "echo > ~/notes/a")
}

func TestFoldersOfTheHost(t *testing.T) {
	h := fixture.Enter(t, fixture.Files{fixture.Global: fmt.Sprintf(staysInside, "")})
	widened := func() *Loader {
		l := New()
		l.Folders = []string{h.Path("lib")}
		return l
	}
	l := widened()
	expect(t, l, bundle.Allow, "echo > ~/lib/a")
	l.Folders = nil
	expect(t, l, bundle.Deny, "echo > ~/lib/a")

	h.Write("app/.omp/config.yml", "workspace:\n  additionalDirectories: [../lib]")
	expect(t, widened(), bundle.Deny, "echo > ~/lib/a")
	h.Write(fixture.Global, fmt.Sprintf(staysInside, `, "trustedProjects": ["~/app"]`))
	expect(t, widened(), bundle.Allow, "echo > ~/lib/a")
}

func TestTrustReachesWorktrees(t *testing.T) {
	const allowsMake = `{"tools": {"terminal": {"always_allow": ["^make$"]}}}`
	h := fixture.Enter(t, fixture.Files{
		fixture.Global:                       `{"default": "confirm", "trustedProjects": ["~/app"]}`,
		"app/.git/worktrees/topic/gitdir":    "../../../../topic/.git\n",
		"app/.git/worktrees/topic/commondir": "../..\n",
	})
	for dir, want := range map[string]bundle.Mode{"topic": bundle.Allow, "impostor": bundle.Confirm} {
		h.Write(dir+"/.git", "gitdir: ../app/.git/worktrees/topic\n")
		h.Write(dir+"/.omp/tool-permissions.json", allowsMake)
		expectIn(t, New(), h.Path(dir), want, "make")
	}
}

func TestEnclosingProject(t *testing.T) {
	h := fixture.Enter(t, fixture.Files{
		fixture.Global: `{"default": "allow"}`, "app/svc/.git/HEAD": "", ".omp/tool-permissions.json": denying("^ls"),
		fixture.Project: `{"default": "deny", "effects": {"push": "deny"}, "tools": {
			"terminal": {"default": "deny", "always_deny": ["^ssh "]}, "read_file": {"always_confirm": ["^svc/dist/", "^src/"]}}}`,
	})
	l, svc := New(), h.Path("app/svc")
	for command, want := range map[string]bundle.Mode{
		"ssh a": bundle.Deny, "git push origin a": bundle.Deny, "cat dist/a": bundle.Confirm, "cat src/a": bundle.Allow, "ls": bundle.Allow,
	} {
		expectIn(t, l, svc, want, command)
	}
	h.Write(fixture.Project, "{")
	expectIn(t, l, svc, bundle.Confirm, "ls")
	fixture.Must(t, os.Remove(h.Path(fixture.Project)))
	expectIn(t, l, svc, bundle.Allow, "ssh a")
}

func TestSessionFollowsItsDirectory(t *testing.T) {
	h := fixture.Enter(t, fixture.Files{
		fixture.Global: fmt.Sprintf(staysInside, ""), fixture.Project: denying("^one"), "app/src/a": "",
		"other/.git/HEAD": "", "other/src/a": "", "other/.omp/tool-permissions.json": denying("^two"),
	})
	l, link := New(), h.Path("current")
	fixture.Must(t, os.Symlink("app", link))
	expectIn(t, l, link+"/src", bundle.Deny, "one")
	fixture.Must(t, os.Remove(link))
	fixture.Must(t, os.Symlink("other", link))
	expectIn(t, l, link+"/src", bundle.Allow, "one")
	expectIn(t, l, link+"/src", bundle.Deny, "two")

	expect(t, l, bundle.Deny, "one")
	fixture.Must(t, os.Rename(h.Path("app"), h.Path("renamed")))
	expect(t, l, bundle.Deny, "one")
	expect(t, l, bundle.Allow, "echo > ~/renamed/a")

	h.Write("other/src/.git/HEAD", "") // the project stays the one that the session began in
	expectIn(t, l, link+"/src", bundle.Allow, "echo > ../a")
}

func TestExtendedFileIsFollowedAndProtected(t *testing.T) {
	h := fixture.Enter(t, fixture.Files{fixture.Global: `{"extends": ["~/team.json"]}`, "team.json": denying("^one")})
	l := New()
	expect(t, l, bundle.Deny, "one")
	h.Write("team.json", denying("^two"))
	expect(t, l, bundle.Allow, "one")
	expect(t, l, bundle.Confirm, "echo > ~/team.json")
}

func TestInstalledPolicyIsMissed(t *testing.T) {
	h := fixture.Enter(t, fixture.Files{fixture.Global: `{"default": "allow"}`, fixture.GlobalAuto: "{}"})
	hook := New()
	hook.Host = "claude"
	expect(t, hook, bundle.Allow, "ls")
	fixture.Must(t, os.Remove(h.Path(fixture.GlobalAuto)))
	expect(t, New(), bundle.Allow, "ls")

	fixture.Must(t, os.Remove(h.Path(fixture.Global)))
	l := New()
	expect(t, l, bundle.Confirm, "ls")
	expect(t, l, bundle.Deny, "rm -rf ~")
	fixture.Holds(t, session(t, l).Decide(host.NewCall("read", "path", "a")).Findings[0].Reason, "is gone", "toolgate uninstall")
	fixture.Must(t, l.ForgetInstalled())
	expect(t, l, bundle.Allow, "ls")

	h.Write(fixture.Global, `{"default": "allow"}`)
	fixture.Must(t, l.MarkInstalled())
	fixture.Must(t, os.Remove(h.Path(fixture.Global)))
	expect(t, New(), bundle.Confirm, "ls")
}

func TestALinkLeftAtAnOldNameIsFollowed(t *testing.T) {
	h := fixture.Enter(t, fixture.Files{"src/lib/.git/HEAD": ""})
	t.Chdir(h.Path("src/lib"))
	l := New()
	wantRoot := func(want string) {
		t.Helper()
		l.Refresh()
		s, err := l.Session(h.Path("src/lib"))
		if fixture.Must(t, err); s.Workspace.Root != h.Path(want) {
			t.Errorf("the root is %s, want %s", s.Workspace.Root, h.Path(want))
		}
	}
	wantRoot("src/lib")
	wantRoot("src/lib")
	fixture.Must(t, os.Rename(h.Path("src"), h.Path("moved")))
	fixture.Must(t, os.Symlink("moved", h.Path("src")))
	wantRoot("moved/lib")
}

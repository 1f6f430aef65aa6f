package paths_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"toolgate/bundle"
	"toolgate/runtime/paths"
)

// seenAs checks how rules see some paths: the name, the other spelling, and what is true of it.
func seenAs(t *testing.T, ws *paths.Workspace, wants map[string]string) {
	t.Helper()
	for name, want := range wants {
		p := ws.Locate(ws.Home, name)
		got := strings.ReplaceAll(p.Name+" "+p.Spelled, ws.Home, "~")
		for i, holds := range []bool{p.Scope == bundle.Inside, ws.Owns(&p), p.Escapes} {
			if holds {
				got += " " + []string{"inside", "owned", "escapes"}[i]
			}
		}
		if got != want {
			t.Errorf("%s from %s: got %q, want %q", name, ws.Root, got, want)
		}
	}
}

func at(ws *paths.Workspace, root string) *paths.Workspace {
	return &paths.Workspace{Root: ws.Home + root, Cwd: ws.Home + root, Home: ws.Home}
}

func TestWorktreesThatGitMakes(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	ws := workspace(t, "app/src/a", "copy/", "linked/", "notes/")
	for _, line := range []string{
		"init", "-c user.name=dev -c user.email=dev@example.com commit --allow-empty -m start",
		"worktree add ../topic", "worktree add .trees/fix", "worktree add ../gone", "init ../other",
	} {
		git := exec.Command("git", strings.Fields(line)...)
		git.Dir, git.Env = ws.Root, []string{"HOME=" + ws.Home}
		must(t, git.Run())
	}
	must(t, os.Remove(ws.Home+"/gone/.git"))
	must(t, os.WriteFile(ws.Home+"/copy/.git", []byte("gitdir: ../app/.git/worktrees/topic\n"), 0o644))
	must(t, os.Symlink("../app/.git", ws.Home+"/linked/.git"))
	must(t, os.Symlink("../topic", ws.Root+"/there"))
	must(t, os.Symlink("../notes", ws.Home+"/topic/out"))

	seenAs(t, ws, map[string]string{
		"topic/src/b": "src/b ~/topic/src/b inside owned", "topic": " ~/topic inside owned", "app/there/b": "b there/b inside owned",
		"app/.trees/fix/b": "b .trees/fix/b inside owned", "app/.trees/fix": ".trees/fix .trees/fix inside owned",
		"topic/out/b": "~/notes/b out/b escapes", "gone/b": "~/gone/b ~/gone/b", "copy/b": "~/copy/b ~/copy/b",
		"linked/b": "~/linked/b ~/linked/b", "other/b": "~/other/b ~/other/b",
	})
	seenAs(t, at(ws, "/topic"), map[string]string{
		"app/b": "b ~/app/b inside owned", "app/.trees/fix/b": "b ~/app/.trees/fix/b inside owned",
	})
	for root, want := range map[string]string{
		"/topic": ws.Root, "/app/.trees/fix": ws.Root, "/app": "", "/copy": "", "/linked": "", "/notes": "",
	} {
		if got := at(ws, root).MainWorktree(); got != want {
			t.Errorf("the main worktree of %s: got %q, want %q", root, got, want)
		}
	}
	seenAs(t, at(ws, "/copy"), map[string]string{"app/b": "~/app/b ~/app/b"})

	top, gitDir, commonDir, ok := ws.Repository(ws.Home + "/topic/src")
	if !ok || top != ws.Home+"/topic" || gitDir != ws.Root+"/.git/worktrees/topic" || commonDir != ws.Root+"/.git" {
		t.Errorf("got %s, %s, %s", top, gitDir, commonDir)
	}
}

func TestFolders(t *testing.T) {
	ws := workspace(t, "app/lib -> ../lib", "lib/out -> ../notes")
	ws.Folders = []string{ws.Home + "/lib", ws.Home + "/app/src"}
	seenAs(t, ws, map[string]string{
		"lib/a": "a ~/lib/a inside owned", "app/lib/a": "a lib/a inside owned", "app/src/a": "src/a src/a inside owned",
		"lib/out/a": "~/notes/a out/a escapes", "library/a": "~/library/a ~/library/a",
	})
}

func TestHomeIsNoWorkspace(t *testing.T) {
	ws := at(workspace(t), "")
	ws.Folders = []string{ws.Home + "/lib", ws.Home + "/.config/nvim"}
	seenAs(t, ws, map[string]string{
		"notes/a": "notes/a notes/a inside", "notes/.a": "notes/.a notes/.a inside", ".bashrc": "~/.bashrc .bashrc",
		"lib/a": "a lib/a inside owned", ".config/nvim/a": "a .config/nvim/a inside owned",
	})
}

package paths_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"toolgate/bundle"
	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// workspace lays out a project in a scratch home. A name that ends in a slash is a folder, and "a -> b" is a link.
func workspace(t testing.TB, names ...string) *paths.Workspace {
	t.Helper()
	home, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	ws := &paths.Workspace{Root: home + "/app", Cwd: home + "/app", Home: home}
	for _, name := range names {
		name, target, isLink := strings.Cut(strings.ReplaceAll(home+"/"+name, "HOME", home), " -> ")
		must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		if isLink {
			must(t, os.Symlink(target, name))
		} else if !strings.HasSuffix(name, "/") {
			must(t, os.WriteFile(name, []byte("text"), 0o644))
		}
	}
	return ws
}

var tree = []string{
	"app/a/b/f", "apps/g", "app/in -> a/b", "app/out -> ../apps", "app/abs -> HOME/app/in", "app/gone -> ../none", "app/loop -> loop",
	"back -> app",
}

func TestLocate(t *testing.T) {
	ws := workspace(t, tree...)
	for name, want := range map[string]string{ // as resolved, as spelled, and what is true of it
		".":            "  inside exists dir",
		"a//./b/f":     "a/b/f a/b/f inside exists",
		"in/new/x":     "a/b/new/x in/new/x inside",
		"in/..":        "a  inside exists dir",
		"none/../abs":  "a/b abs inside exists dir",
		"../apps/g":    "~/apps/g ~/apps/g exists",
		"../back/a":    "a ~/back/a inside exists dir",
		"out/g":        "~/apps/g out/g exists escapes",
		"gone":         "~/none gone escapes",
		"loop":         "loop loop inside exists loops",
		"/../..":       "/ / exists dir",
		"a/\x00.go":    "a/….go a/….go inside unknown",
		"\x00/../file": "…/../file …/../file unknown",
	} {
		p := ws.Locate(ws.Root, name)
		got := strings.ReplaceAll(p.Name+" "+p.Spelled, ws.Home, "~")
		for i, holds := range []bool{p.Scope == bundle.Inside, p.Exists, p.Dir, p.Escapes, p.Loops, p.Unknown} {
			if holds {
				got += " " + []string{"inside", "exists", "dir", "escapes", "loops", "unknown"}[i]
			}
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}

func TestLocateLink(t *testing.T) {
	ws := workspace(t, tree...)
	for name, want := range map[string]string{"in": "in", "in/": "a/b", "in/f": "a/b/f", "loop": "loop"} {
		if got := ws.LocateLink(ws.Root, name); got.Name != want || got.Loops {
			t.Errorf("%q: got %+v, want %q", name, got, want)
		}
	}
}

func TestForget(t *testing.T) {
	ws := workspace(t, tree...)
	before := ws.Locate(ws.Root, "new")
	must(t, os.Link(ws.Home+"/apps/g", ws.Root+"/new"))
	ws.Forget()
	if after := ws.Locate(ws.Root, "new"); before.Exists || !after.Exists || !after.Linked {
		t.Errorf("before %+v, after %+v", before, after)
	}
}

func TestFindRoot(t *testing.T) {
	ws := workspace(t, ".git/", "repo/.git/", "repo/web/package.json", "tree/.git", "module/go.mod", "plain/.omp/")
	for cwd, want := range map[string]string{
		"/repo/web/x": "/repo", "/tree/x": "/tree", "/module/x": "/module", "/plain/x": "/plain/x", "": "",
	} {
		if got := paths.FindRoot(ws.Home+cwd, ws.Home); got != ws.Home+want {
			t.Errorf("%q: got %q, want %q", cwd, got, want)
		}
	}
}

func TestReadFile(t *testing.T) {
	ws := workspace(t, tree...)
	if data, err := paths.ReadFile(ws.Root+"/in/f", 2); string(data) != "tex" || err != nil {
		t.Errorf("past the limit: got %q, %v", data, err)
	}
	must(t, syscall.Mkfifo(ws.Root+"/fifo", 0o644))
	for _, name := range []string{"fifo", "a", "gone"} {
		if _, err := paths.ReadFile(ws.Root+"/"+name, 9); err == nil {
			t.Errorf("%s was read", name)
		}
	}
}

// FuzzLocate holds that a path which exists leads where the standard library says.
func FuzzLocate(f *testing.F) {
	for _, name := range []string{"in/../b/f", "abs/./f", "out/../back/in/", "loop/x", "gone/..", "../../..//", "a/b/f/.."} {
		f.Add(name)
	}
	ws := workspace(f, tree...)
	f.Fuzz(func(t *testing.T, name string) {
		ws.Budget = budget.Budget{}
		got := ws.Locate(ws.Root, "./"+name)
		if !got.Unknown && got.Path != filepath.Clean(got.Path) {
			t.Errorf("%q: %q is not clean", name, got.Path)
		}
		want, err := filepath.EvalSymlinks(ws.Root + "/" + name)
		if err == nil && !got.Loops && (got.Path != want || !got.Exists) {
			t.Errorf("%q: got %+v, want %q", name, got, want)
		}
	})
}

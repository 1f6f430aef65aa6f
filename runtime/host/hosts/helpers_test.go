package hosts_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"toolgate/runtime/paths"
)

// workspace makes a project beside a home directory. An entry is a file or a link -> target.
func workspace(t *testing.T, entries ...string) *paths.Workspace {
	t.Helper()
	base, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	ws := &paths.Workspace{Root: base + "/shop", Cwd: base + "/shop", Home: base + "/me", AgentDir: base + "/me/.omp/agent"}
	for _, entry := range entries {
		name, target, link := strings.Cut(entry, " -> ")
		name = filepath.Join(ws.Root, name)
		must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		if link {
			must(t, os.Symlink(target, name))
		} else {
			must(t, os.WriteFile(name, []byte("KEY=value\n"), 0o644))
		}
	}
	return ws
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

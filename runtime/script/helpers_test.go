package script

import (
	"os"
	"path/filepath"
	"testing"

	"toolgate/runtime/paths"
)

// project lays out files, and returns their workspace.
func project(t *testing.T, files map[string]string) *paths.Workspace {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	for name, text := range files {
		if name = filepath.Join(root, name); err == nil {
			err = os.MkdirAll(filepath.Dir(name), 0o755)
		}
		if err == nil {
			err = os.WriteFile(name, []byte(text), 0o644)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return &paths.Workspace{Root: root, Cwd: root, Home: "/home/dev"}
}

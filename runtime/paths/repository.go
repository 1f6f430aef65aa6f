package paths

import (
	"path"
	"strings"

	"toolgate/runtime/budget"
)

// Repository finds the git repository that a resolved folder is in. Its work tree begins at top. gitDir holds that tree's HEAD and
// index; commonDir holds the config, refs and hooks, and differs from gitDir only in a linked worktree. All three are resolved.
func (w *Workspace) Repository(dir string) (top, gitDir, commonDir string, ok bool) {
	for top = dir; strings.HasPrefix(top, "/") && !w.Budget.Exhausted(); top = path.Dir(top) {
		if gitDir, commonDir = w.gitDirs(top); gitDir != "" {
			return top, gitDir, commonDir, true
		}
		if top == "/" {
			break
		}
	}
	return "", "", "", false
}

// gitDirs follows the .git of a folder, which is a file in a linked worktree and in a submodule.
func (w *Workspace) gitDirs(top string) (gitDir, commonDir string) {
	git := w.Locate(top, ".git")
	if git.Dir {
		return git.Path, git.Path
	}
	if !git.Exists {
		return "", ""
	}
	if gitDir = w.pointer(git.Path, "gitdir: ", top); gitDir == "" {
		return "", ""
	}
	if commonDir = w.pointer(gitDir+"/commondir", "", gitDir); commonDir == "" {
		commonDir = gitDir
	}
	return gitDir, commonDir
}

// pointer reads one of git's files that hold a path, which may be relative to a folder. It is empty if the path leads nowhere.
func (w *Workspace) pointer(file, prefix, dir string) string {
	if !w.Budget.Spend(10 * budget.Lookup) {
		return ""
	}
	text, _ := ReadFile(file, maxPath) // what cannot be read points nowhere
	name, ok := strings.CutPrefix(strings.TrimRight(string(text), "\r\n"), prefix)
	if !ok || name == "" {
		return ""
	}
	if place := w.Locate(dir, name); place.Exists {
		return place.Path
	}
	return ""
}

// RootOf returns the folder of the workspace that holds a resolved path, and to which the path's Name is relative.
func (w *Workspace) RootOf(name string) (root string, ok bool) {
	return w.Root, Holds(w.Root, name)
}

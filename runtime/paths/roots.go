package paths

import (
	"cmp"
	"path"
	"strings"
	"syscall"
)

// languageMarkers mark a project that is not in git. A .omp folder does not: omp makes those anywhere.
var languageMarkers = []string{
	"go.mod", "package.json", "Cargo.toml", "pyproject.toml", "pom.xml",
	"build.gradle", "build.gradle.kts", "composer.json", "Gemfile", "mix.exs",
}

// FindRoot returns the root of the project that a resolved directory is in.
// The search stops below the home directory, which is resolved too.
func FindRoot(cwd, home string) string {
	for _, markers := range [][]string{{".git"}, languageMarkers} {
		for dir := cwd; dir != home && dir != path.Dir(dir); dir = path.Dir(dir) {
			for _, marker := range markers {
				if syscall.Access(dir+"/"+marker, syscall.F_OK) == nil {
					return dir
				}
			}
		}
	}
	return cwd
}

// RootOf returns the folder of the workspace that holds a resolved path, and to which the path's Name
// is relative: the project, a worktree of its repository, or one of Folders. A folder that holds the
// home directory does not hold the dot files there.
func (w *Workspace) RootOf(name string) (root string, ok bool) {
	home := w.RealHome()
	if Holds(w.Root, name) {
		root = w.Root
	}
	for _, folder := range w.Folders {
		isInnermost := root == "" || len(folder) > len(root) && (root != w.Root || Holds(root, home))
		if isInnermost && Holds(folder, name) {
			root = folder
		}
	}
	if worktree := w.worktreeOf(name, root); worktree != "" {
		root = worktree
	}
	if rest, inHome := Below(home, name); root == "" || inHome && strings.HasPrefix(rest, ".") && Holds(root, home) {
		return "", false
	}
	return root, true
}

// worktreeOf returns the innermost worktree that holds a path and lies below a folder, which may be empty.
func (w *Workspace) worktreeOf(name, folder string) string {
	end := len(name)
	if folder != "" || end > maxPath { // the project calls a worktree in it by that folder's name
		end = strings.LastIndexByte(name[:min(end, maxPath)], '/')
	}
	if end <= len(folder) || w.sharedGitDir() == "" {
		return ""
	}
	for ; end > len(folder) && !w.Budget.Exhausted(); end = strings.LastIndexByte(name[:end], '/') {
		if dir := name[:end]; w.isWorktree(dir, w.sharedGitDir()) && !Holds(dir, w.RealHome()) {
			return dir
		}
	}
	return ""
}

// NoHome stands for the home directory where there is none, as in CI.
const NoHome = "/nonexistent"

// RealHome returns the home directory with its links resolved.
func (w *Workspace) RealHome() string {
	if w.realHome == "" {
		home := w.Resolve(w.Home)
		if home == "" || w.Budget.Exhausted() {
			return cmp.Or(w.Home, NoHome)
		}
		w.realHome = home
	}
	return w.realHome
}

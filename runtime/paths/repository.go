package paths

import (
	"path"
	"strings"

	"toolgate/runtime/budget"
)

// Repository finds the git repository that a resolved folder is in. Its work tree begins at top.
// gitDir holds that tree's HEAD and index; commonDir holds the config, refs and hooks, and differs
// from gitDir only in a linked worktree. All three are resolved.
func (w *Workspace) Repository(dir string) (top, gitDir, commonDir string, ok bool) {
	for top = dir[:min(len(dir), maxPath)]; strings.HasPrefix(top, "/") && !w.Budget.Exhausted(); top = path.Dir(top) {
		gitDir, commonDir = w.gitDirs(top)
		if gitDir != "" {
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
	var git Place
	git.Path = w.resolve(path.Join(top, ".git"), true, &git)
	if git.Dir {
		return git.Path, git.Path
	}
	if !git.Exists {
		return "", ""
	}
	gitDir = w.pointer(git.Path, "gitdir: ", top)
	if gitDir == "" {
		return "", ""
	}
	commonDir = w.pointer(gitDir+"/commondir", "", gitDir)
	if commonDir == "" {
		commonDir = gitDir
	}
	return gitDir, commonDir
}

// pointer reads one of git's files that hold a path, which may be relative to a folder.
// It is empty if the path leads nowhere.
func (w *Workspace) pointer(file, prefix, dir string) string {
	if !w.Budget.Spend(10 * budget.Lookup) {
		return ""
	}
	text, _ := ReadFile(file, maxPath) // what cannot be read points nowhere
	name, ok := strings.CutPrefix(strings.TrimRight(string(text), "\r\n"), prefix)
	if !ok || name == "" {
		return ""
	}
	var place Place
	name = w.resolve(Join(dir, name), true, &place)
	if place.Exists {
		return name
	}
	return ""
}

// sharedGitDir returns the git directory that the project shares with other worktrees. It is empty if there are none.
func (w *Workspace) sharedGitDir() string {
	if w.shared == nil {
		w.shared = new(string)
		git := w.lstat([]byte(w.Root + "/.git"))
		if git.exists && (!git.dir || w.lstat([]byte(w.Root+"/.git/worktrees")).dir) {
			*w.shared = w.repositoryOf(w.Root)
		}
	}
	return *w.shared
}

// repositoryOf returns the common git directory of the repository of which a folder is a worktree.
// Anybody can write a .git file, so a linked worktree counts only if the repository points back at it.
func (w *Workspace) repositoryOf(top string) string {
	gitDir, commonDir := w.gitDirs(top)
	own := path.Join(top, ".git")
	isLinked := func() bool {
		back := w.pointer(gitDir+"/gitdir", "", gitDir)
		return path.Dir(gitDir) == commonDir+"/worktrees" && w.sameName(back, own)
	}
	if gitDir == own || gitDir != "" && isLinked() {
		return commonDir
	}
	return ""
}

// isWorktree reports whether a folder is a worktree of the repository with a git directory.
func (w *Workspace) isWorktree(dir, shared string) bool {
	type worktreeKey string
	repository := func() string { return w.repositoryOf(dir) }
	return w.lstat([]byte(dir+"/.git")).exists && w.sameName(Cached(w, worktreeKey(dir), repository), shared)
}

// MainWorktree returns the folder that the project is a linked worktree of, or the repository itself if that is bare.
// It is empty for any other project.
func (w *Workspace) MainWorktree() string {
	if git := w.lstat([]byte(w.Root + "/.git")); !git.exists || git.dir {
		return ""
	}
	return strings.TrimSuffix(w.sharedGitDir(), "/.git")
}

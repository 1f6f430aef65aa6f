package omp

import (
	"path"
	"strings"

	"toolgate/runtime/paths"
	"toolgate/runtime/tree"
)

// matches returns the files that a glob finds below a folder.
func (m *mapper) matches(root, glob string) (files []paths.Place) {
	disk := tree.New(m.Workspace)
	fits := func(e tree.Entry) bool { return disk.FitsPath(glob, e.Name(), e.Type) != tree.No }
	for e := range disk.Files(tree.Only(disk.At("/", root).Named("")), &tree.Filter{}, fits) {
		if m.Affords(len(e.Path)) {
			files = append(files, m.Workspace.Locate(root, e.Name()))
		}
	}
	return files
}

// endingIn returns the paths under the working directory whose last parts are a relative one.
func (m *mapper) endingIn(suffix string) []paths.Place { return m.EndingIn("/" + suffix) }

// bySuffix returns what omp may open instead of a missing path: the one file whose path ends in it.
// omp passes over ignored files, so where there may be some, any of several may be that one.
func (m *mapper) bySuffix(missing string) []paths.Place {
	missing = path.Clean(strings.ReplaceAll(m.expand(missing), `\`, "/"))
	if hasAnyPrefix(missing, "/", "../") {
		return nil
	}
	found := m.endingIn(missing)
	if len(found) > 1 && !m.mayIgnoreFiles() {
		return nil
	}
	return found
}

func (m *mapper) mayIgnoreFiles() bool {
	git := m.Workspace.Locate(m.Workspace.Root, ".git")
	inRepository := git.Exists && !git.Dir || m.Workspace.Locate(git.Path, "HEAD").Exists
	return inRepository || len(m.endingIn(".gitignore")) > 0 || len(m.endingIn(".ignore")) > 0
}

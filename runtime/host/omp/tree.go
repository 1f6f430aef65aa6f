package omp

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"toolgate/runtime/paths"
)

// matches returns the files that a glob finds below a folder. One that cannot be read finds them all.
func (m *mapper) matches(root, glob string) (files []paths.Place) {
	for _, name := range m.NamesBelow(root, glob) {
		relative, _ := paths.Below(root, name)
		if fits, err := doublestar.Match(glob, relative); (fits || err != nil) && m.Affords(len(name)) {
			files = append(files, m.Workspace.Locate(root, relative))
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

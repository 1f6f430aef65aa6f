package omp

import (
	"io/fs"
	"math"
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
)

// matches returns the files that a glob finds in a folder, at most so many folders down.
func (m *mapper) matches(root, glob string, depth int) (files []paths.Place) {
	cost := globCost(glob)
	m.walk(root, "", depth, func(name string, entry fs.DirEntry) {
		if !entry.IsDir() && m.ws.Budget.Spend(cost*len(name)) && doublestar.MatchUnvalidated(glob, name) && m.affords(len(name)) {
			files = append(files, m.ws.Locate(root, name))
		}
	})
	return files
}

// globCost is what a glob may spend on each byte of a name: it is written out anew for each way to read its braces.
func globCost(glob string) int {
	const unaffordable = 1 << 30
	cost := min(len(glob)*(1+strings.Count(glob, "{")), unaffordable)
	for group := range strings.SplitSeq(glob, "{") {
		cost = min(cost*(1+strings.Count(group, ",")), unaffordable)
	}
	return cost
}

// walk visits what lies in a folder of a tree, by its path in the tree. It skips what omp's own searches skip.
func (m *mapper) walk(tree, folder string, depth int, visit func(string, fs.DirEntry)) {
	entries, _ := m.ws.ReadDir(tree + "/" + folder) // what cannot be listed, omp cannot search
	for _, entry := range entries {
		if entry.Name() == ".git" || entry.Name() == "node_modules" || !m.ws.Budget.Spend(budget.Word) {
			continue
		}
		if visit(folder+entry.Name(), entry); entry.IsDir() && depth > 0 {
			m.walk(tree, folder+entry.Name()+"/", depth-1, visit)
		}
	}
}

// endingIn returns the paths under the working directory that end in a relative one.
func (m *mapper) endingIn(suffix string) (found []paths.Place) {
	base := path.Base(suffix)
	m.walk(m.ws.Cwd, "", math.MaxInt, func(name string, entry fs.DirEntry) {
		if entry.Name() == base && strings.HasSuffix("/"+name, "/"+suffix) && m.affords(len(name)) {
			found = append(found, m.ws.Locate(m.ws.Cwd, name))
		}
	})
	return found
}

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
	git := m.ws.Locate(m.ws.Root, ".git")
	inRepository := git.Exists && !git.Dir || m.ws.Locate(git.Path, "HEAD").Exists
	return inRepository || len(m.endingIn(".gitignore")) > 0 || len(m.endingIn(".ignore")) > 0
}

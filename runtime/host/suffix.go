package host

import (
	"path"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
)

// EndingIn returns the files under the session's directory that have the last name of a relative path,
// and whose paths end in its text.
func (m *Mapper) EndingIn(suffix string) (found []paths.Place) {
	ws, base := m.Workspace, path.Base(suffix)
	suffix = strings.ReplaceAll(suffix, `\`, "/")
	read := false
	all := paths.Cached(ws, namesKey(ws.Cwd), func() []string {
		read = true
		return m.NamesBelow(ws.Cwd, "")
	})
	if !read && !ws.Budget.Spend(len(all)*(budget.Lookup+budget.Word)) { // as if they were read again
		return nil
	}
	base = "/" + base
	for _, name := range all {
		if strings.HasSuffix(name, base) && strings.HasSuffix(name, suffix) && m.Affords(len(name)) {
			found = append(found, ws.Locate("/", name))
		}
	}
	return found
}

type namesKey string

// NamesBelow returns the paths under a folder, but for those that no host searches unless its glob names them.
func (m *Mapper) NamesBelow(root, glob string) (names []string) {
	ws := m.Workspace
	for folders := []string{root}; len(folders) > 0; folders = folders[1:] {
		entries, _ := ws.ReadDir(folders[0]) // what cannot be listed, the host cannot search
		for _, entry := range entries {
			skipped := entry.Name() == ".git" || entry.Name() == "node_modules"
			if skipped && !strings.Contains(glob, entry.Name()) || !ws.Budget.Spend(budget.Word) {
				continue
			}
			if names = append(names, folders[0]+"/"+entry.Name()); entry.IsDir() {
				folders = append(folders, names[len(names)-1])
			}
		}
	}
	return names
}

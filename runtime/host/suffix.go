package host

import (
	"path"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
)

// EndingIn returns the files under the session's directory that have the last name of a relative path, and whose paths end in its text.
func (m *Mapper) EndingIn(suffix string) (found []paths.Place) {
	ws, base := m.Workspace, path.Base(suffix)
	suffix = strings.ReplaceAll(suffix, `\`, "/")
	for folders := []string{ws.Cwd}; len(folders) > 0; folders = folders[1:] {
		entries, _ := ws.ReadDir(folders[0]) // what cannot be listed, the host cannot search
		for _, entry := range entries {
			name := folders[0] + "/" + entry.Name()
			if entry.Name() == ".git" || entry.Name() == "node_modules" || !ws.Budget.Spend(budget.Word) {
				continue
			}
			if entry.IsDir() {
				folders = append(folders, name)
			}
			if entry.Name() == base && strings.HasSuffix(name, suffix) && m.Affords(len(name)) {
				found = append(found, ws.Locate("/", name))
			}
		}
	}
	return found
}

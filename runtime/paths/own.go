package paths

import (
	"path"
	"slices"
	"strings"

	"toolgate/bundle"
)

var tempFolders = []string{"/tmp", "/var/tmp", "/private/tmp", "/private/var/tmp", "/var/folders", "/private/var/folders", "/dev/shm"}

// Owns reports whether a place is in the project or in a temporary folder, where work is safe.
func (w *Workspace) Owns(p *Place) bool {
	if p.Path == "" {
		return false
	}
	home := w.Resolve(w.Home)
	if p.Scope == bundle.Inside && !Holds(w.Root, home) {
		return true
	}
	if rest, ok := Below(home, p.Path); ok && p.Scope == bundle.Inside { // a session in the home directory does not make its settings a project
		return !strings.HasPrefix(rest, ".")
	}
	holds := func(temp string) bool {
		return Holds(temp, p.Path) && (!Holds(temp, home) || !Holds(home, p.Path))
	}
	return slices.ContainsFunc(tempFolders, holds) || len(w.Temp) > 1 && holds(w.Resolve(w.Temp))
}

// IsTempFolder reports whether a path is one of the temporary folders itself.
func (w *Workspace) IsTempFolder(name string) bool {
	return slices.Contains(tempFolders, name) || name == path.Clean(w.Temp)
}

package paths

import (
	"path"
	"slices"
)

var tempFolders = []string{
	"/tmp", "/var/tmp", "/private/tmp", "/private/var/tmp", "/var/folders", "/private/var/folders", "/dev/shm",
}

// Owns reports whether a place is in the workspace or in a temporary folder, where work is safe.
// A session in the home directory, or above it, does not make all of that its own.
func (w *Workspace) Owns(p *Place) bool {
	if p.Path == "" {
		return false
	}
	home := w.RealHome()
	if root, ok := w.RootOf(p.Path); ok && !Holds(root, home) {
		return true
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

// InTempFolder reports whether a clean path lies in a folder that is temporary whatever $TMPDIR says.
func InTempFolder(name string) bool {
	return slices.ContainsFunc(tempFolders, func(temp string) bool { return Holds(temp, name) })
}

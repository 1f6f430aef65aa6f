// Package rights says which commands of a line are confined, and which files each may read and write.
// It only reads the disk; cmd/internal/sandbox has the kernel enforce the result.
package rights

import (
	"slices"

	"toolgate/runtime/paths"
)

// Rights are what one confined command may do. Each path is absolute and resolved, and stands for all that it holds.
// Where a grant and an exception both hold a file, the longer path counts, and of two equal ones the grant.
type Rights struct {
	Read, Hidden    []string
	Write, ReadOnly []string

	// The kernel grants only what exists, so these are made first.
	NewFolders, NewFiles []string

	Temp   string // stands in for $TMPDIR, if it is set
	Sealed bool   // it has no sockets, signals or secret variables, and changes no mode
}

// Reads reports whether a file can be read.
func (r *Rights) Reads(name string) bool { return isGranted(name, r.Read, r.Hidden) }

// Writes reports whether a file that exists can be changed, or whether files can be made and removed in a folder.
// A folder that holds an exception cannot be granted itself, only the rest of what it holds.
func (r *Rights) Writes(name string) bool {
	return isGranted(name, r.Write, r.ReadOnly) && len(Within(name, r.ReadOnly)) == 0
}

func isGranted(name string, grants, exceptions []string) bool {
	grant := innermost(name, grants)
	return grant != "" && len(grant) >= len(innermost(name, exceptions))
}

// innermost returns the longest of some paths that holds a name, or "".
func innermost(name string, folders []string) (found string) {
	for _, folder := range folders {
		if len(folder) > len(found) && paths.Holds(folder, name) {
			found = folder
		}
	}
	return found
}

// Within returns those of some paths that lie in a folder, and are not the folder itself.
func Within(folder string, names []string) (found []string) {
	for _, name := range names {
		if name != folder && paths.Holds(folder, name) {
			found = append(found, name)
		}
	}
	return found
}

func (r *Rights) clone() Rights {
	return Rights{
		Read: slices.Clip(r.Read), Hidden: slices.Clip(r.Hidden),
		Write: slices.Clip(r.Write), ReadOnly: slices.Clip(r.ReadOnly),
		NewFolders: slices.Clip(r.NewFolders), NewFiles: slices.Clip(r.NewFiles), Temp: r.Temp,
	}
}

// add appends a path, unless it is empty or there already.
func add(list *[]string, name string) {
	if name != "" && !slices.Contains(*list, name) {
		*list = append(*list, name)
	}
}

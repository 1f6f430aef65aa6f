// Package tree says which files a command reaches through a folder: those that find lists, that a search
// prints a line of, that a copy takes along, and that git could not restore after a delete.
//
// It only reads the disk, and all that it does draws on the decision's budget.
// Where it cannot tell, it names more files, never fewer.
package tree

import (
	"io/fs"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

// What things cost, in steps.
const (
	stepsPerFolder = 8 * budget.Lookup
	stepsPerEntry  = 300 // that is read from the disk
	stepsPerVisit  = 150
	stepsPerStat   = budget.Lookup
)

// dependencies are the folders of what package managers install. No walk enters one, unless it begins there.
const dependencies = paths.DependencyFolders + " bower_components .pnpm-store .nox Pods"

// A Disk is the folders and repositories, as one decision reads them.
type Disk struct {
	ws *paths.Workspace
	*memory
	lastFolder struct {
		path  string
		repo  *repository
		index []tracked // of the files below it
	}
}

// A memory is what has been read since the workspace last forgot the disk.
type memory struct {
	folders      map[string][]child
	entries      int                    // in all of those
	repositories map[string]*repository // by folder
	roots        map[string]string      // by folder: the workspace's folder that holds its files, if one does
	shortlists   map[guardKind]shortlist
	ignores      map[ignoring]*ignores
	converted    map[string][]string          // by folder: see convertedIn
	trees        map[string]map[string]string // by the id of one of git's folders: the ids in it, by name
}

type memoryKey struct{}

// maxRemembered is how many entries of folders are kept, which takes some tens of megabytes.
const maxRemembered = 500_000

// New returns the disk for a decision.
func New(ws *paths.Workspace) *Disk {
	return &Disk{ws: ws, memory: paths.Cached(ws, memoryKey{}, func() *memory { return new(memory) })}
}

// remember keeps a value, unless the budget may have cut it short.
func remember[K comparable, V any](d *Disk, m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	if !d.ws.Budget.Exhausted() {
		(*m)[key] = value
	}
}

// At returns what a name leads to from a folder. A final link is not followed.
// Its Path is empty if the place is unknown.
func (d *Disk) At(dir, name string) Entry {
	place := d.ws.LocateLink(dir, name)
	e := Entry{Path: place.Path, Type: fs.ModeIrregular}
	switch {
	case place.Unknown:
		e.Path = ""
	case place.Dir:
		e.Type = fs.ModeDir
	case place.Exists && d.ws.IsLink(place.Path):
		e.Type = fs.ModeSymlink
	case place.Exists:
		e.Type = 0
	}
	return e.Named(name)
}

// follow returns what a link leads to, under the link's name. Any other entry stays as it is.
func (d *Disk) follow(e Entry) Entry {
	if !e.IsLink() {
		return e
	}
	target := d.At("/", d.ws.Resolve(e.Path)).Named(e.Name())
	target.Depth, target.Unsure = e.Depth, e.Unsure
	return target
}

// A child is what a folder says of one of its entries, with no stat.
type child struct {
	path string
	kind fs.FileMode
}

// read lists a resolved folder, in no order. What cannot be listed, a command cannot reach either.
func (d *Disk) read(dir string) []child {
	children, known := d.folders[dir]
	if known || d.isInstalled(dir) || !d.ws.Budget.Walk(stepsPerFolder) {
		return children
	}
	readFolder(strings.TrimSuffix(dir, "/")+"/", func(batch []child) bool {
		if children == nil {
			children = batch
		} else {
			children = append(children, batch...)
		}
		return d.ws.Budget.Walk(len(batch) * (stepsPerEntry + len(dir)))
	})
	if d.entries < maxRemembered {
		d.entries += 1 + len(children)
		remember(d, &d.folders, dir, children)
	}
	return children
}

// isInstalled is true of the machine's own programs and devices. No walk enters them, but for their settings.
func (d *Disk) isInstalled(dir string) bool {
	top, _, _ := strings.Cut(dir[1:], "/")
	if !wordlist.Has(paths.ProgramFolders, top) || hasPart(dir, "etc") || paths.InTempFolder(dir) {
		return false
	}
	_, inside := d.ws.RootOf(dir)
	return !inside && !paths.Holds(dir, d.ws.Root) && !paths.Holds(d.ws.RealHome(), dir)
}

// holds reports whether a resolved folder has an entry of some name.
func (d *Disk) holds(dir, name string) bool {
	if children, known := d.folders[dir]; known {
		start := len(strings.TrimSuffix(dir, "/")) + 1
		return slices.ContainsFunc(children, func(c child) bool { return c.path[start:] == name })
	}
	return d.ws.LocateLink(dir, name).Exists
}

// isDependency reports whether an entry is a folder of installed packages.
func isDependency(e Entry) bool { return wordlist.Has(dependencies, e.Base()) }

// relative returns a path as rules see it, and whether it is in the workspace.
func (d *Disk) relative(name string) (string, bool) {
	dir := parent(name)
	root, known := d.roots[dir]
	if !known || name == d.ws.Root {
		root, _ = d.ws.RootOf(name)
		if root != name && dir != d.ws.RealHome() { // its dot files may be outside where the others are not
			remember(d, &d.roots, dir, root)
		}
	}
	if root == "" {
		return name, false
	}
	return paths.Below(root, name)
}

// isTemporary reports whether a path is in a temporary folder, and not in the workspace.
func (d *Disk) isTemporary(name string) bool {
	_, inside := d.relative(name)
	return !inside && d.ws.Owns(&paths.Place{Path: name})
}

// contents reads a regular file of at most limit bytes.
func (d *Disk) contents(name string, limit int) ([]byte, bool) {
	if !d.ws.Budget.Walk(10 * budget.Lookup) {
		return nil, false
	}
	data, err := paths.ReadFile(name, limit)
	return data, d.ws.Budget.Walk(len(data)) && err == nil && len(data) <= limit
}

// hasPart reports whether one part of a path is in a list of words.
func hasPart(name, list string) bool {
	for part := range strings.SplitSeq(name, "/") {
		if wordlist.Has(list, part) {
			return true
		}
	}
	return false
}

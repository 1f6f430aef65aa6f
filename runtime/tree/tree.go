// Package tree says which files a command reaches through a folder: those that find lists, that a search
// prints a line of, that a copy takes along, and that git could not restore after a delete.
//
// It only reads the disk, and all that it does draws on the decision's budget. Where it cannot tell, it names more files, never fewer.
package tree

import (
	"io/fs"
	"path"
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
)

// dependencies are the folders of what package managers install. No walk enters one, unless it begins there.
const dependencies = paths.DependencyFolders + " bower_components .pnpm-store .nox Pods"

// A Disk is the folders and repositories, as one decision reads them.
type Disk struct {
	// Written, if it is set, returns what earlier commands of the line put into an ignore file.
	Written func(name string) (text string, ok bool)

	ws *paths.Workspace
	*memory
	lastFolder struct {
		path  string
		repo  *repository
		index []tracked // of the files below it
	}
}

// A memory is what has been read since the workspace last forgot the disk. It saves time, but each decision pays as if it did not.
type memory struct {
	folders      map[string]*folder
	repositories map[string]*repository // by folder
	roots        map[string]string      // by folder: the workspace's folder that holds its files, if one does
	sieves       map[sieveKey]*sieve
	ignores      map[ignoring]*ignored
	trees        map[string]map[string]string // by the id of a tree object: the ids in it, by name
	entries      int                          // in folders
}

type memoryKey struct{}

// maxRemembered bounds what is kept from one decision to the next, to some tens of megabytes.
const maxRemembered = 200_000

// New returns the disk for a decision.
func New(ws *paths.Workspace) *Disk {
	m := paths.Cached(ws, memoryKey{}, func() *memory { return new(memory) })
	if m.folders == nil || m.entries > maxRemembered {
		*m = memory{
			folders: map[string]*folder{}, repositories: map[string]*repository{}, roots: map[string]string{},
			sieves: map[sieveKey]*sieve{}, ignores: map[ignoring]*ignored{}, trees: map[string]map[string]string{},
		}
	}
	return &Disk{ws: ws, memory: m}
}

// remember keeps a value, unless the budget may have cut it short.
func remember[K comparable, V any](d *Disk, m map[K]V, key K, value V) {
	if !d.ws.Budget.Exhausted() {
		m[key] = value
	}
}

// At returns what a name leads to from a folder. A final link is not followed. Its Path is empty if the place is unknown.
func (d *Disk) At(dir, name string) Entry {
	place := d.ws.LocateLink(dir, name)
	e := Entry{Path: place.Path, Type: fs.ModeIrregular}
	switch {
	case place.Unknown:
		e.Path = ""
	case place.Dir:
		e.Type = fs.ModeDir
	case place.Exists && d.ws.Resolve(place.Path) != place.Path:
		e.Type = fs.ModeSymlink
	case place.Exists:
		e.Type = 0
	}
	return e.Named(name)
}

// Follow returns what a link leads to, under the link's name. Any other entry stays as it is.
func (d *Disk) Follow(e Entry) Entry {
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

type folder struct {
	children []child
	paidBy   *Disk
}

// read lists a resolved folder, in no order. What cannot be listed, a command cannot reach either.
func (d *Disk) read(dir string) []child {
	if f := d.folders[dir]; f != nil {
		if f.paidBy != d {
			d.ws.Budget.Walk(readingCost(dir, f.children))
		}
		f.paidBy = d
		return f.children
	}
	if d.isInstalled(dir) || !d.ws.Budget.Walk(stepsPerFolder) {
		return nil
	}
	f := &folder{paidBy: d}
	readFolder(strings.TrimSuffix(dir, "/")+"/", func(batch []child) bool {
		if f.children == nil {
			f.children = batch
		} else {
			f.children = append(f.children, batch...)
		}
		return d.ws.Budget.Walk(readingCost(dir, batch) - stepsPerFolder)
	})
	d.entries += 1 + len(f.children)
	remember(d, d.folders, dir, f)
	return f.children
}

func readingCost(dir string, children []child) int {
	return stepsPerFolder + len(children)*(stepsPerEntry+len(dir))
}

// HasRead reports whether a walk has been in a folder before.
func (d *Disk) HasRead(dir string) bool { return d.folders[dir] != nil }

// isInstalled is true of the machine's own programs and devices. No walk enters them, but for their settings.
func (d *Disk) isInstalled(dir string) bool {
	if top, _, _ := strings.Cut(dir[1:], "/"); !wordlist.Has(paths.ProgramFolders, top) || hasPart(dir, "etc") || paths.InTempFolder(dir) {
		return false
	}
	_, inside := d.ws.RootOf(dir)
	return !inside && !paths.Holds(dir, d.ws.Root) && !paths.Holds(d.ws.RealHome(), dir)
}

// holds reports whether a resolved folder has an entry of some name.
func (d *Disk) holds(dir, name string) bool {
	if f := d.folders[dir]; f != nil {
		start := len(strings.TrimSuffix(dir, "/")) + 1
		return slices.ContainsFunc(f.children, func(c child) bool { return c.path[start:] == name })
	}
	return d.ws.LocateLink(dir, name).Exists
}

// A step is what a walk does after an entry.
type step uint8

const (
	enter step = iota // if it is a folder
	skip
	stop
)

// walk visits a root, and then what lies below it. If it follows links, an entry is what its link leads to.
// With stakes, it may pass over what is of no concern to them.
func (d *Disk) walk(root Entry, follow bool, stakes *Stakes, visit func(Entry) step) (finished bool) {
	sieve := stakes.sieve()
	var open []string // the folders on the way, to which a link may lead back
	var down func(Entry) bool
	down = func(at Entry) bool {
		if follow {
			at = d.Follow(at)
		}
		if !d.ws.Budget.Walk(stepsPerVisit) {
			return false
		}
		if next := visit(at); next != enter || !at.IsDir() {
			return next != stop
		}
		if at.Depth > 0 && IsDependency(at) || follow && slices.Contains(open, at.Path) {
			return true
		}
		if root.Path == "/" && at.Depth > 1 { // no budget pays for the whole disk
			d.ws.Budget.Exhaust()
		}
		open = append(open, at.Path)
		below := Entry{Depth: at.Depth + 1, Unsure: at.Unsure, prefix: at.Name(), cut: len(strings.TrimSuffix(at.Path, "/")) + 1}
		if below.prefix != "" && !strings.HasSuffix(below.prefix, "/") {
			below.prefix += "/"
		}
		for _, c := range d.sift(at.Path, stakes, sieve) {
			if below.Path, below.Type = c.path, c.kind; !down(below) {
				return false
			}
		}
		d.prune(at.Path, stakes, sieve)
		open = open[:len(open)-1]
		return true
	}
	root.Depth = 0
	return !root.Exists() || down(root)
}

// IsDependency reports whether an entry is a folder of installed packages.
func IsDependency(e Entry) bool { return wordlist.Has(dependencies, e.Base()) }

// Relocate returns the entry that a name means in a folder. That is a known entry, unless the name was printed elsewhere.
func (d *Disk) Relocate(known Entry, dir, name string) Entry {
	if path.Clean(paths.Join(dir, name)) == known.Path && !strings.HasSuffix(name, "/") && !strings.Contains(name, "..") {
		return known.Named(name)
	}
	e := d.At(dir, name)
	e.Unsure = known.Unsure
	return e
}

// relative returns a path as rules see it, and whether it is in the workspace.
func (d *Disk) relative(name string) (string, bool) {
	dir := parent(name)
	root, known := d.roots[dir]
	if !known || name == d.ws.Root {
		root, _ = d.ws.RootOf(name)
		if root != name && dir != d.ws.RealHome() { // its dot files may be outside where the others are not
			remember(d, d.roots, dir, root)
		}
	}
	if root == "" {
		return name, false
	}
	return paths.Below(root, name)
}

// IsTemporary reports whether a path is in a temporary folder, and not in the workspace.
func (d *Disk) IsTemporary(name string) bool {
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

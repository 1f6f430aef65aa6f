package tree

import (
	"io/fs"
	"iter"
	"path"
	"strings"
)

// An Entry is a file or a folder that a command meets.
type Entry struct {
	Path   string      // absolute, with the links before its last part resolved
	Type   fs.FileMode // 0 for a regular file, and fs.ModeIrregular for one that is missing
	Depth  int         // 0 where a walk begins
	Unsure bool        // the command may pass it over

	// Its name is prefix + Path[cut:], which is only built when it is needed.
	prefix string
	cut    int
}

// Entries are the files that a command lists, or is given.
type Entries = iter.Seq[Entry]

// Only returns the entries that are just one.
func Only(e Entry) Entries { return func(yield func(Entry) bool) { yield(e) } }

// Name returns the entry's path as a program prints it, such as ./src/a.go.
func (e Entry) Name() string { return e.prefix + e.Path[e.cut:] }

// Named returns the entry under another name.
func (e Entry) Named(name string) Entry {
	e.prefix, e.cut = name, len(e.Path)
	return e
}

// Base returns the last part of its path.
func (e Entry) Base() string { return base(e.Path) }

// LastName returns the last part of its name, which is not Base if it is reached through a link.
func (e Entry) LastName() string {
	if e.cut < len(e.Path) {
		return e.Base()
	}
	return path.Base(e.prefix)
}

// IsDir reports whether it is a folder.
func (e Entry) IsDir() bool { return e.Type == fs.ModeDir }

// IsLink reports whether it is a symbolic link.
func (e Entry) IsLink() bool { return e.Type == fs.ModeSymlink }

// Exists reports whether anything is there.
func (e Entry) Exists() bool { return e.Type != fs.ModeIrregular }

func (e Entry) folder() string { return parent(e.Path) }

func parent(name string) string { return name[:max(1, strings.LastIndexByte(name, '/'))] }

func base(name string) string { return name[strings.LastIndexByte(name, '/')+1:] }

// keep returns the entries that may pass a test.
func keep(entries Entries, test func(Entry) Truth) Entries {
	return func(yield func(Entry) bool) {
		for e := range entries {
			passes := test(e)
			e.Unsure = e.Unsure || passes == Maybe
			if passes != No && !yield(e) {
				return
			}
		}
	}
}

// unsure is the test that cannot be tried.
func unsure(Entry) Truth { return Maybe }

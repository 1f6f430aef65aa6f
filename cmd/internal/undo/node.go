package undo

import (
	"encoding/binary"
	"io/fs"
	"path"
	"slices"
	"strings"

	"toolgate/runtime/paths"
)

// A Version is what a path held at some time. The zero value is a missing file.
type Version struct {
	Exists bool
	Mode   fs.FileMode // fs.ModeIrregular for what is left out
	Size   int64
	ID     ID
	InGit  bool   // HEAD held it, so it was not copied
	Stamp  uint64 // of its size, times and inode, or of a repository's HEAD; 0 if they cannot vouch for it
}

func (v *Version) isDir() bool     { return v.Mode.IsDir() }
func (v *Version) isLeftOut() bool { return v.Mode == fs.ModeIrregular }

// HasContent is true of a file and of a link.
func (v *Version) HasContent() bool { return v.Exists && !v.isDir() && !v.isLeftOut() }

func (v *Version) same(other *Version) bool {
	if v.Exists != other.Exists || v.Mode != other.Mode {
		return false
	}
	return !v.HasContent() || v.ID != ID{} && v.ID == other.ID || v.Stamp != 0 && v.Stamp == other.Stamp
}

// A node is a version, with what lies below it. The name of a look's root is its whole path.
type node struct {
	Version
	name     string
	listed   listing
	children []node // sorted by name
}

// A listing says which of a folder's entries are known.
type listing uint8

const (
	none     listing = iota
	precious         // the secrets and databases of an ignored folder
	every
)

// child returns an entry of a folder, which is missing if it is not listed.
func (n *node) child(name string) *node {
	byName := func(c node, name string) int { return strings.Compare(c.name, name) }
	if i, ok := slices.BinarySearchFunc(n.children, name, byName); ok {
		return &n.children[i]
	}
	return &missing
}

var missing node

// versionIn returns the version that a look has found at a path, if it knows.
func versionIn(roots []node, name string) (v Version, known bool) {
	for i := 0; i < len(roots) && !known; i++ {
		n := &roots[i]
		rest, holds := paths.Below(n.name, name)
		for known = holds; known && rest != ""; {
			var part string
			part, rest, _ = strings.Cut(rest, "/")
			child := n.child(part)
			n, known = child, !n.isLeftOut() && (!n.isDir() || n.listed == every || child.Exists)
		}
		v, known = n.Version, known && !n.isLeftOut()
	}
	return v, known
}

// A Change is what became of a path.
type Change struct {
	Path          string
	Before, After Version

	call     *Record
	from, to int64 // the times between which it happened
	named    bool  // by its call
	broken   bool  // of a sum: someone else changed the file in between
	unsure   bool  // of a sum: that may be so
}

// appendChanges compares two looks. What one of them has left out is not known to have changed.
func appendChanges(changes []Change, dir string, a, b *node) []Change {
	if a.isLeftOut() || b.isLeftOut() {
		return changes
	}
	name, earlier := a.name, len(changes)
	if name == "" {
		name = b.name
	}
	if a.isDir() || b.isDir() {
		folder := path.Join(dir, name)
		for i := range a.children {
			if other := b.child(a.children[i].name); other.Exists || !b.isDir() || b.listed >= a.listed {
				changes = appendChanges(changes, folder, &a.children[i], other)
			}
		}
		for i := range b.children {
			if (!a.isDir() || a.listed >= b.listed) && !a.child(b.children[i].name).Exists {
				changes = appendChanges(changes, folder, &missing, &b.children[i])
			}
		}
	}
	onlyIgnored := max(a.listed, b.listed) == precious && len(changes) == earlier
	if !a.same(&b.Version) && !onlyIgnored {
		changes = append(changes, Change{Path: path.Join(dir, name), Before: a.Version, After: b.Version})
	}
	return changes
}

// visit calls each with the path and version of every file in some nodes.
func visit(dir string, nodes []node, each func(string, *Version)) {
	for i := range nodes {
		if n := &nodes[i]; n.isDir() {
			visit(path.Join(dir, n.name), n.children, each)
		} else {
			each(path.Join(dir, n.name), &n.Version)
		}
	}
}

// The flags of an encoded node lie above its listing.
const existsFlag, inGitFlag = 4, 8

// encode writes nodes by hand, since a workspace's are read for each look and reflection would take longer than the
// look.
func encode(data []byte, nodes []node) []byte {
	data = binary.AppendUvarint(data, uint64(len(nodes)))
	for i := range nodes {
		n := &nodes[i]
		flags := uint64(n.listed)
		if n.Exists {
			flags |= existsFlag
		}
		if n.InGit {
			flags |= inGitFlag
		}
		for _, number := range [...]uint64{flags, uint64(n.Mode), uint64(n.Size), n.Stamp, uint64(len(n.name))} {
			data = binary.AppendUvarint(data, number)
		}
		data = encode(append(append(data, n.name...), n.ID[:]...), n.children)
	}
	return data
}

// decode reads what has passed its record's checksum.
func decode(data []byte) []node {
	text, at := string(data), 0
	number := func() uint64 {
		n, length := binary.Uvarint(data[at:])
		at += length
		return n
	}
	var list func() []node
	list = func() []node {
		nodes := make([]node, number())
		for i := range nodes {
			n, flags := &nodes[i], number()
			n.listed, n.Exists, n.InGit = listing(flags%existsFlag), flags&existsFlag != 0, flags&inGitFlag != 0
			n.Mode, n.Size, n.Stamp = fs.FileMode(number()), int64(number()), number()
			length := int(number())
			n.name = text[at : at+length]
			at += length + copy(n.ID[:], data[at+length:])
			n.children = list()
		}
		return nodes
	}
	if len(data) == 0 {
		return nil
	}
	return list()
}

func parent(name string) string { return path.Dir(name) }

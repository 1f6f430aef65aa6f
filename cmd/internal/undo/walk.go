package undo

import (
	"encoding/binary"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/sys/unix"

	"toolgate/runtime"
	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/protect"
	"toolgate/runtime/secret"
	"toolgate/runtime/tree"
)

// A look notes the versions of some paths. It reads only the files whose stamps differ from those of an earlier look.
type look struct {
	store *Store
	ws    *paths.Workspace
	disk  *tree.Disk
	began time.Time

	roots       []node
	room        int // for more entries that git does not track
	ignoredRoom int // and for more in ignored folders
	missed      []miss

	mu     sync.Mutex
	unread []file
}

// A place is where a walk has come to.
type place struct {
	*node
	old     *node
	path    string
	change  *runtime.Change // that led here
	ignored int             // how deep it lies in an ignored folder
	newHead bool            // its repository's HEAD has moved, and may no longer hold what it did
	noGit   bool            // its repository goes with it
}

// A file is one whose content is yet to be read.
type file struct {
	place
	stat unix.Stat_t
}

// A miss is a file or a folder that cannot be kept.
type miss struct {
	path   string
	why    error
	change *runtime.Change
}

const (
	// ignoredDepth is how far an ignored folder is searched for secrets and databases.
	ignoredDepth = 3
	// entriesPerFile bounds a walk by the number of files that it may copy.
	entriesPerFile = 2
	// maxIgnored bounds that search, in entries.
	maxIgnored = 20_000
	// manyEntries is more than a folder of a repository holds.
	manyEntries = 10_000
	// statters take the stats of the folders that have been listed, beside the walk.
	statters = 4
)

// look walks some paths, the shallow ones first. old is an earlier look at the same paths, or nil.
func (s *Store) look(ws *paths.Workspace, changes []runtime.Change, old []node) *look {
	ws = &paths.Workspace{Root: ws.Root, Cwd: ws.Root, Folders: ws.Folders, Home: ws.Home, Environment: os.Getenv}
	l := &look{store: s, ws: ws, disk: tree.New(ws), began: time.Now(), roots: make([]node, len(changes))}
	l.room, l.ignoredRoom = max(s.Limits.CallFiles*entriesPerFile, manyEntries), maxIgnored
	var queue []place
	for i := range changes {
		p := place{node: &l.roots[i], old: &missing, path: changes[i].Path, change: &changes[i]}
		if old != nil {
			p.old = &old[i]
		}
		if l.root(&p) {
			queue = append(queue, p)
		}
	}
	stats := make(chan func(), 64)
	var running sync.WaitGroup
	for i := 0; i < statters && len(queue) > 0; i++ {
		running.Go(func() {
			for take := range stats {
				take()
			}
		})
	}
	for len(queue) > 0 {
		queue = l.list(queue[0], queue[1:], stats)
	}
	close(stats)
	running.Wait()
	return l
}

// root notes a path that a call names, and reports whether it is a folder to enter.
func (l *look) root(p *place) bool {
	p.name, l.ws.Budget = p.path, budget.Budget{}
	if dir := parent(p.path); l.ws.Resolve(dir) != dir { // what lies behind a new link is another file
		return false
	}
	if paths.Holds(l.store.path(), p.path) || paths.Holds("/proc", p.path) || paths.Holds("/sys", p.path) {
		p.Exists, p.Mode = true, fs.ModeIrregular
		return false
	}
	p.Version = p.old.Version
	l.stat(p, p.node, unix.AT_FDCWD)
	isEdit := p.HasContent() && p.Size <= small && p.change.Depth != runtime.WithGit // which is work even in node_modules
	if !p.Exists || isEdit || p.change.Depth == runtime.Itself {
		return false
	} else if p.path == l.ws.Root {
		return true
	}
	switch l.worth(p.path, p.Mode.Type()) {
	case tree.Generated:
		p.Mode = fs.ModeIrregular
	case tree.Unwatched: // and yet the call is aimed at it
		p.change = &runtime.Change{Path: p.path, Depth: max(p.change.Depth, runtime.AllFiles), Loses: p.change.Loses}
	}
	return p.isDir()
}

func (l *look) worth(name string, kind fs.FileMode) tree.Worth {
	l.ws.Budget = budget.Budget{}
	return l.disk.WorthOf(tree.Entry{Path: name, Type: kind})
}

// list reads a folder, and adds the folders in it to a queue.
func (l *look) list(p place, queue []place, stats chan<- func()) []place {
	dir, entries := l.entries(&p)
	if dir == nil {
		return queue
	}
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == ".git" }) {
		p.noGit = p.noGit || p.change.Depth == runtime.WithGit
		p.Stamp = l.repository(p.path).stamp()
		p.newHead = p.Stamp != p.old.Stamp
	}
	if p.listed = every; p.ignored > 0 {
		p.listed = precious
	}
	p.children = make([]node, 0, len(entries))
	for _, e := range entries {
		child, enters := l.admit(&p, e)
		if child.Exists || p.listed == every {
			p.children = append(p.children, child)
		}
		if enters >= 0 {
			below := p.at(&p.children[len(p.children)-1])
			below.ignored = enters
			queue = append(queue, below)
		}
	}
	stats <- func() {
		fd := int(dir.Fd())
		for i := range p.children {
			if child := &p.children[i]; !child.isLeftOut() {
				l.stat(&p, child, fd)
			}
		}
		_ = dir.Close()
	}
	return queue
}

// at returns the place of one of a folder's entries.
func (p place) at(child *node) place {
	p.node, p.old, p.path = child, p.old.child(child.name), path.Join(p.path, child.name)
	return p
}

// entries returns a folder, open, and its entries by name. It is nil if the folder is not to be entered.
func (l *look) entries(p *place) (*os.File, []fs.DirEntry) {
	limit := max(l.room, 0)
	if p.ignored > 0 {
		limit = min(max(l.ignoredRoom, 0), maxIgnored/4)
	} else if limit < manyEntries && l.worth(p.path, fs.ModeDir) == tree.InIndex {
		limit = manyEntries
	}
	var entries []fs.DirEntry
	dir, err := os.OpenFile(p.path, os.O_RDONLY|unix.O_DIRECTORY|unix.O_NOFOLLOW|unix.O_NONBLOCK, 0)
	if err == nil {
		entries, err = dir.ReadDir(limit + 1)
	}
	if p.ignored > 0 {
		l.ignoredRoom -= len(entries) - 1
	}
	if len(entries) > limit {
		err = errTooMany
	}
	if err != nil && err != io.EOF {
		if _ = dir.Close(); p.ignored == 0 {
			l.miss(p, err)
		}
		return nil, nil
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return dir, entries
}

// admit returns the node of an entry, as it last was. If it is a folder to enter, depth is how deep it lies in an ignored one, and else -1.
func (l *look) admit(p *place, e fs.DirEntry) (n node, depth int) {
	old := p.old.child(e.Name())
	n = node{name: e.Name(), Version: Version{Exists: true, Mode: e.Type()}}
	if old.Exists && old.Mode.Type() == e.Type() {
		n.Version = old.Version
	}
	// What was once kept stays so, which spares the ignore rules nearly all files.
	watched := n.Version == old.Version && p.ignored == 0 && (old.listed == every || old.ID != ID{})
	worth, name := tree.Loose, ""
	if !watched {
		name = path.Join(p.path, n.name)
		worth = l.worthIn(p, name, e)
	}
	if worth == tree.Generated || worth == tree.Unwatched && !e.IsDir() && !l.isPrecious(name) {
		return node{name: n.name, Version: Version{Exists: p.ignored == 0, Mode: fs.ModeIrregular}}, -1
	}
	if worth == tree.Loose && !n.InGit {
		l.room--
	}
	switch {
	case !e.IsDir():
		return n, -1
	case worth == tree.Unwatched:
		return n, p.ignored + 1
	}
	return n, 0
}

// worthIn returns the worth of an entry to this look, to which all that it leaves out is generated.
func (l *look) worthIn(p *place, name string, e fs.DirEntry) tree.Worth {
	switch {
	case e.Name() == ".git" && p.change.Depth < runtime.WithGit, name == l.store.Dir, e.IsDir() && p.ignored == ignoredDepth:
		return tree.Generated
	case p.ignored > 0 && !e.IsDir():
		return tree.Unwatched
	}
	worth := l.worth(name, e.Type())
	if worth == tree.Unwatched && p.change.Depth >= runtime.AllFiles {
		return tree.Loose
	}
	return worth
}

// isPrecious is true of the ignored files that are kept all the same: secrets, databases, and agents' settings.
func (l *look) isPrecious(name string) bool {
	name, _ = strings.CutPrefix(name, l.ws.Root+"/")
	database := strings.TrimSuffix(strings.TrimSuffix(name, "-wal"), "-journal")
	return secret.File(name) || op.IsDatabase(database) || strings.Contains("/"+name, "/.") && protect.MayCover(name)
}

// stat brings a node up to date, but for its content. It is a root, or else an entry of the folder at a place.
func (l *look) stat(p *place, n *node, folder int) {
	var stat unix.Stat_t
	if err := unix.Fstatat(folder, n.name, &stat, unix.AT_SYMLINK_NOFOLLOW); err != nil {
		n.Mode, n.Exists = fs.ModeIrregular, true
		if err == unix.ENOENT || err == unix.ENOTDIR {
			n.Mode, n.Exists = 0, false
		}
		return
	}
	if n.Mode, n.Exists = modeOf(uint32(stat.Mode)), true; !n.HasContent() { //nolint:unconvert // it is narrower on macOS
		return
	}
	var numbers [32]byte
	for i, number := range [...]int64{stat.Size, stat.Mtim.Nano(), stat.Ctim.Nano(), int64(stat.Ino)} {
		binary.LittleEndian.PutUint64(numbers[8*i:], uint64(number))
	}
	if stamp := xxhash.Sum64(numbers[:]); stamp != n.Stamp || n.InGit && p.newHead {
		f := file{*p, stat}
		if n != p.node {
			f.place = p.at(n)
		}
		n.Size, n.Stamp, n.ID, n.InGit = stat.Size, stamp, ID{}, false
		l.mu.Lock()
		defer l.mu.Unlock()
		l.unread = append(l.unread, f)
	}
}

func modeOf(raw uint32) fs.FileMode {
	mode := fs.FileMode(raw) & fs.ModePerm
	for i, bit := range [...]fs.FileMode{fs.ModeSticky, fs.ModeSetgid, fs.ModeSetuid} {
		if raw&(unix.S_ISVTX<<i) != 0 {
			mode |= bit
		}
	}
	switch raw & unix.S_IFMT {
	case unix.S_IFREG:
		return mode
	case unix.S_IFDIR:
		return mode | fs.ModeDir
	case unix.S_IFLNK:
		return fs.ModeSymlink
	}
	return fs.ModeIrregular
}

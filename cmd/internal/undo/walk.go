package undo

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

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
	unread []*file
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
	l.stat(p, unix.AT_FDCWD, p.node)
	// An edit is work even in node_modules.
	isEdit := p.HasContent() && p.Size <= small && p.change.Depth != runtime.WithGit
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

// list notes a folder and its entries, and adds the folders in it to a queue.
func (l *look) list(p place, queue []place, stats chan<- func()) []place {
	var stat unix.Stat_t
	fd, err := unix.Open(p.path, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if err != nil || unix.Fstat(fd, &stat) != nil {
		self := node{name: p.path}
		l.stat(&place{node: &self, old: &missing, path: p.path, change: p.change}, unix.AT_FDCWD, &self)
		if p.Version = self.Version; p.isDir() {
			l.missFolder(&p, cmp.Or[error](err, unix.EIO))
		}
		_ = unix.Close(fd)
		return queue
	}
	if p.Mode, p.Stamp = modeOf(&stat), stampOf(&stat); l.isRacy(&stat) {
		p.Stamp = 0
	}
	if p.Stamp != 0 && p.Stamp == p.old.Stamp && p.ignored == 0 && l.room > 0 && p.old.holdsOnlyWatched() {
		queue = l.listAsBefore(p, queue)
	} else if entries, ok := l.entries(&p); ok {
		queue = l.listAnew(&p, entries, queue)
	}
	files := make([]*node, 0, len(p.children))
	for i := range p.children {
		if child := &p.children[i]; child.HasContent() {
			files = append(files, child)
		}
	}
	stats <- func() {
		l.stat(&p, fd, files...)
		_ = unix.Close(fd)
	}
	return queue
}

func (l *look) missFolder(p *place, why error) {
	if p.ignored == 0 { // or else it was only searched in passing
		l.miss(p, why)
	}
}

// isWatched is true of what has been kept. It stays so, which spares the ignore rules nearly all files.
func (n *node) isWatched() bool { return n.listed == every || n.ID != ID{} }

func (n *node) holdsOnlyWatched() bool {
	return n.listed == every && !slices.ContainsFunc(n.children, func(child node) bool { return !child.isWatched() })
}

func (l *look) listAsBefore(p place, queue []place) []place {
	p.listed, p.children = every, slices.Clone(p.old.children)
	for i := range p.children {
		child := &p.children[i]
		if child.listed, child.children = none, nil; child.isDir() {
			queue = append(queue, p.at(child))
		}
		if !child.InGit {
			l.room--
		}
	}
	return queue
}

func (l *look) listAnew(p *place, entries []fs.DirEntry, queue []place) []place {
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
		child, depth := l.admit(p, e)
		if child.Exists {
			p.children = append(p.children, child)
		}
		if child.isDir() {
			below := p.at(&p.children[len(p.children)-1])
			below.ignored = depth
			queue = append(queue, below)
		}
	}
	return queue
}

// at returns the place of one of a folder's entries.
func (p place) at(child *node) place {
	p.node, p.old, p.path = child, p.old.child(child.name), path.Join(p.path, child.name)
	return p
}

// entries returns those of a folder by name, unless they are too many.
func (l *look) entries(p *place) (entries []fs.DirEntry, ok bool) {
	limit := max(l.room, 0)
	if p.ignored > 0 {
		limit = min(max(l.ignoredRoom, 0), maxIgnored/4)
	} else if limit < manyEntries && l.worth(p.path, fs.ModeDir) == tree.InIndex {
		limit = manyEntries
	}
	dir, err := os.OpenFile(p.path, os.O_RDONLY|unix.O_DIRECTORY|unix.O_NOFOLLOW|unix.O_NONBLOCK, 0)
	if err == nil {
		entries, err = dir.ReadDir(limit + 1)
		_ = dir.Close()
	}
	if p.ignored > 0 {
		l.ignoredRoom -= len(entries)
	}
	if len(entries) > limit {
		err = errTooMany
	}
	if err != nil && !errors.Is(err, io.EOF) {
		l.missFolder(p, err)
		return nil, false
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, true
}

// admit returns the node of an entry, as it last was. For a folder, depth is how deep it lies in an ignored one.
func (l *look) admit(p *place, e fs.DirEntry) (n node, depth int) {
	old := p.old.child(e.Name())
	n = node{name: e.Name(), Version: Version{Exists: true, Mode: e.Type()}}
	if old.Exists && old.Mode.Type() == e.Type() {
		n.Version = old.Version
	}
	worth, name := tree.Loose, ""
	if n.Version != old.Version || p.ignored > 0 || !old.isWatched() {
		name = path.Join(p.path, n.name)
		worth = l.worthIn(p, name, e)
	}
	switch {
	case worth == tree.Generated, worth == tree.Unwatched && !e.IsDir() && !l.isPrecious(name):
		n.Version = Version{Exists: p.ignored == 0, Mode: fs.ModeIrregular}
	case worth == tree.Unwatched:
		depth = p.ignored + 1
	case worth == tree.Loose && !n.InGit:
		l.room--
	}
	return n, depth
}

// worthIn returns the worth of an entry to this look, to which all that it leaves out is generated.
func (l *look) worthIn(p *place, name string, e fs.DirEntry) tree.Worth {
	switch {
	case e.Name() == ".git" && p.change.Depth < runtime.WithGit,
		name == l.store.Dir,
		e.IsDir() && p.ignored == ignoredDepth:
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

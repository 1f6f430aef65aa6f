// Package paths says where a path really leads, and how rules see it. It only reads the disk.
package paths

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"toolgate/runtime/budget"
)

// A Workspace is the folders that a session's calls are judged against.
// It remembers what it has seen of the disk until Forget, and is not for concurrent use.
type Workspace struct {
	Root, Cwd string   // absolute and resolved
	Folders   []string // likewise: those that count as the project does, beside its worktrees
	Home      string   // as the environment spells it
	AgentDir  string   // where the global policy is
	Binary    string   // toolgate itself
	Temp      string   // $TMPDIR, which may be empty

	Environment func(name string) string // the agent's; nil if it is not known

	// Budget pays for look-ups. The gate renews it for each decision.
	Budget budget.Budget

	realHome string
	shared   *string // see sharedGitDir; nil until it is needed
	seen     map[string]entry
	cache    map[any]any
}

// An entry is what lstat says of a path whose folder is resolved.
type entry struct {
	exists, dir, linked bool
	link                string
	id                  FileID
}

// A FileID tells files apart, however they are named.
type FileID struct{ device, inode uint64 }

var errIrregular = errors.New("not a regular file")

// These bound the memory of a long stream of calls.
const maxSeen, maxCached = 1 << 14, 1 << 10

// Getenv returns a variable of the agent's environment.
func (w *Workspace) Getenv(name string) string {
	if w.Environment == nil {
		return ""
	}
	return w.Environment(name)
}

// Forget drops what is known of the disk.
func (w *Workspace) Forget() {
	clear(w.seen)
	clear(w.cache)
	w.shared = nil
}

// Cached returns what load makes of the disk, and remembers it until Forget. Keys of different types never collide.
// What is made as the budget runs out may be partial, and is not kept.
func Cached[K comparable, V any](w *Workspace, key K, load func() V) V {
	if v, ok := w.cache[key].(V); ok {
		return v
	}
	v := load()
	if w.cache == nil || len(w.cache) >= maxCached {
		w.cache = map[any]any{}
	}
	if !w.Budget.Exhausted() {
		w.cache[key] = v
	}
	return v
}

// ID returns the identity of a file whose folder is resolved. It is zero if there is no such file.
func (w *Workspace) ID(name string) FileID { return w.lstat([]byte(name)).id }

// IsLink reports whether a file whose folder is resolved is a symbolic link.
func (w *Workspace) IsLink(name string) bool { return w.lstat([]byte(name)).link != "" }

func (w *Workspace) lstat(name []byte) entry {
	if !w.Budget.Borrow(budget.Lookup) {
		return entry{}
	}
	if e, ok := w.seen[string(name)]; ok {
		return e
	}
	key := string(name)
	var stat syscall.Stat_t
	e := entry{exists: syscall.Lstat(key, &stat) == nil}
	e.dir = e.exists && stat.Mode&syscall.S_IFMT == syscall.S_IFDIR
	e.id = FileID{uint64(stat.Dev), stat.Ino} //nolint:unconvert // it is narrower on macOS
	e.linked = !e.dir && stat.Nlink > 1
	if e.exists && stat.Mode&syscall.S_IFMT == syscall.S_IFLNK {
		e.link, _ = os.Readlink(key) // if it has just gone, it is no link
	}
	if w.seen == nil || len(w.seen) >= maxSeen {
		w.seen = map[string]entry{}
	}
	w.seen[key] = e
	return e
}

// ReadDir lists a folder, in no order, as far as the budget goes.
func (w *Workspace) ReadDir(dir string) (entries []fs.DirEntry, err error) {
	const batch = 1024
	if !w.Budget.Spend(10 * budget.Lookup) {
		return nil, nil
	}
	// Without O_NONBLOCK, Go sets and clears it in four calls.
	f, err := os.OpenFile(dir, os.O_RDONLY|syscall.O_DIRECTORY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	for {
		more, err := f.ReadDir(batch)
		entries = append(entries, more...)
		if err != nil || !w.Budget.Spend(len(more)*budget.Lookup) {
			return entries, nil
		}
	}
}

// ReadFile reads a regular file of at most limit+1 bytes. It never waits on a FIFO or a device.
func ReadFile(name string, limit int) ([]byte, error) {
	f, err := os.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "read", Path: name, Err: errIrregular}
	}
	data := make([]byte, min(info.Size(), int64(limit)+1))
	_, err = io.ReadFull(f, data)
	return data, err
}

// SameFile reports whether two paths lead to one file.
func SameFile(a, b string) bool {
	first, _ := os.Stat(a) // os.SameFile is false for what is missing
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}

// Below returns a clean path relative to a folder that holds it or is it.
func Below(dir, name string) (string, bool) {
	rest, ok := strings.CutPrefix(name, strings.TrimSuffix(dir, "/"))
	if !ok || rest == "" {
		return "", ok
	}
	return rest[1:], rest[0] == '/'
}

// Holds reports whether a clean path is a folder or lies in it.
func Holds(dir, name string) bool {
	_, ok := Below(dir, name)
	return ok
}

// Package paths says where a path really leads, and how rules see it. It only reads the disk.
package paths

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"syscall"

	"toolgate/runtime/budget"
)

// A Workspace is the folders that a session's calls are judged against.
// It remembers what it has seen of the disk until Forget, and is not for concurrent use.
type Workspace struct {
	Root, Cwd string // absolute and resolved
	Home      string // as the environment spells it
	AgentDir  string // where the global policy is
	Binary    string // toolgate itself
	Temp      string // $TMPDIR, which may be empty

	Environment func(name string) string // the agent's; nil if it is not known

	// Budget pays for look-ups. The gate renews it for each decision.
	Budget budget.Budget

	seen map[string]entry
}

// An entry is what lstat says of a path whose folder is resolved.
type entry struct {
	exists, dir, linked bool
	link                string
}

var errIrregular = errors.New("not a regular file")

// maxSeen bounds the memory of a long stream of calls.
const maxSeen = 1 << 14

// Getenv returns a variable of the agent's environment.
func (w *Workspace) Getenv(name string) string {
	if w.Environment == nil {
		return ""
	}
	return w.Environment(name)
}

// Forget drops what is known of the disk.
func (w *Workspace) Forget() { clear(w.seen) }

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
	f, err := os.OpenFile(dir, os.O_RDONLY|syscall.O_DIRECTORY, 0)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	for {
		more, err := f.ReadDir(batch)
		if entries = append(entries, more...); err != nil || !w.Budget.Spend(len(more)*budget.Lookup) {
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

// languageMarkers mark a project that is not in git. A .omp folder does not: omp makes those anywhere.
var languageMarkers = []string{
	"go.mod", "package.json", "Cargo.toml", "pyproject.toml", "pom.xml",
	"build.gradle", "build.gradle.kts", "composer.json", "Gemfile", "mix.exs",
}

// FindRoot returns the root of the project that a resolved directory is in.
// The search stops below the home directory, which is resolved too.
func FindRoot(cwd, home string) string {
	for _, markers := range [][]string{{".git"}, languageMarkers} {
		for dir := cwd; dir != home && dir != "/"; dir = path.Dir(dir) {
			for _, marker := range markers {
				if syscall.Access(dir+"/"+marker, syscall.F_OK) == nil {
					return dir
				}
			}
		}
	}
	return cwd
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

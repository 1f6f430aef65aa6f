package store

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/compiler"
	"toolgate/runtime/paths"
)

// Which files a policy extends is only known once it is parsed, and a warm start parses nothing.
// So a bundle is named by the files that were given, and lists a digest of each file that they led to.

const errOutside = "a project can only extend files inside it"

// An extender reads the files that one compilation extends.
type extender struct {
	root    string // they must lie in it
	digests []bundle.Digest

	seen map[string]*watched
	size int // of all that it has read, which each start will hash again
}

func newExtender(root string) *extender { return &extender{root: root, seen: map[string]*watched{}} }

// attach lets sources extend files.
func (e *extender) attach(sources ...compiler.Source) []compiler.Source {
	sources = slices.Clone(sources)
	for i, source := range sources {
		sources[i].Open = func(name string) compiler.Source { return e.attach(e.open(source.Path, name))[0] }
	}
	return sources
}

// record adds the digests to a bundle.
func (e *extender) record(b *bundle.Bundle, err error) (*bundle.Bundle, error) {
	if err == nil {
		b.Extended = slices.Concat(b.Extended, e.digests)
	}
	return b, err
}

// open finds a name beside the file that extends it or, since stow links files one by one, beside that file's target.
func (e *extender) open(from, name string) compiler.Source {
	if rest, inHome := strings.CutPrefix(name, "~/"); inHome {
		home, err := os.UserHomeDir()
		if err != nil {
			return compiler.Source{Unreadable: "HOME is not set"}
		}
		name = filepath.Join(home, rest)
	}
	from, _ = filepath.Abs(from) // with no working directory, the file will be missing
	beside := filepath.Clean(paths.Join(filepath.Dir(from), name))
	if !paths.Holds(e.root, beside) && !paths.Holds(e.root, resolve(beside)) { // it is not watched, and so not protected
		return compiler.Source{Unreadable: errOutside}
	}
	if e.size > compiler.MaxFileSize {
		return compiler.Source{Unreadable: "the files before it are too large"}
	}
	file := e.look(beside)
	if target := resolve(from); !file.Exists && target != from && !filepath.IsAbs(name) && e.root == "/" {
		e.look(from) // the link may be retargeted
		if other := e.look(filepath.Dir(target) + "/" + name); other.Exists {
			file = other
		}
	}
	source := compiler.Source{Path: file.Path, Data: file.Data, Unreadable: file.Unreadable}
	switch {
	case !paths.Holds(e.root, file.target):
		return compiler.Source{Unreadable: errOutside}
	case !file.Exists:
		source.Unreadable = file.Path + " does not exist"
	}
	return source
}

func (e *extender) look(name string) *watched {
	name = filepath.Clean(name)
	if e.seen[name] == nil {
		file := watch(name)
		e.digests = append(e.digests, bundle.Digest{Path: name, Hash: file.digest()})
		e.seen[name], e.size = file, e.size+len(file.Data)
	}
	return e.seen[name]
}

// A watched file is one that a bundle extends.
type watched struct {
	File
	target string // its path with the links resolved
	hash   string
}

func watch(name string) *watched { return &watched{File: File{Source: compiler.Source{Path: name}}} }

// digest looks at the file again, and hashes it if it may have changed.
func (w *watched) digest() string {
	before, target := w.File, resolve(w.Path)
	if w.Refresh(); !before.settled || w.stamp != before.stamp || target != w.target {
		hash := sha256.New()
		_, _ = fmt.Fprintf(hash, "%q %v %q\n", target, w.Exists, w.Unreadable)
		hash.Write(w.Data)
		w.target, w.hash = target, string(hash.Sum(nil))
	}
	return w.hash
}

func resolve(name string) string { return (&paths.Workspace{Root: "/"}).Resolve(name) }

// Stale reports whether a file that a bundle extends has changed, come or gone.
func (s *Store) Stale(b *bundle.Bundle) bool {
	for _, want := range b.Extended {
		if s.watched[want.Path] == nil {
			if s.watched == nil || len(s.watched) >= maxWatched {
				s.watched = map[string]*watched{}
			}
			s.watched[want.Path] = watch(want.Path)
		}
		if s.watched[want.Path].digest() != want.Hash {
			return true
		}
	}
	return false
}

// maxWatched bounds the memory of a process that is asked about many projects.
const maxWatched = 256

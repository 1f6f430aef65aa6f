// Package store reads policy files and keeps their bundles. A bundle is named by
// all that went into it, so a stale one is never used; a missing or damaged one,
// or a folder that cannot be written, only costs the time to compile.
package store

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"toolgate/bundle"
	"toolgate/compiler"
	"toolgate/compiler/analysis"
	"toolgate/compiler/atomicfile"
	"toolgate/runtime/paths"
)

// MaxBundleSize is far above what the compiler's budgets let it write.
const MaxBundleSize = 256 << 20

// A Store is a cache of bundles. It is not for concurrent use.
type Store struct {
	Dir     string // empty if nothing is to be kept
	Trouble error  // why the last bundle could not be kept
	// Compile makes a bundle that is not kept. A program that leaves it nil does not link the compiler.
	Compile func(*Store, Policy) (*bundle.Bundle, error)

	recent  map[string]*bundle.Bundle
	watched map[string]*watched
}

// New returns a store that compiles what it lacks.
func New(dir string) Store { return Store{Dir: dir, Compile: (*Store).compile} }

// ErrNotCompiled is the error of a store that lacks a bundle, and cannot compile it.
var ErrNotCompiled = errors.New("the policy has not been compiled")

// A Policy is all that a bundle is made of.
type Policy struct {
	Base            *bundle.Bundle // if set, it stands in for Global, and the result is not kept
	Global, Project []compiler.Source
	Answers         []compiler.Source // the user's own for this project, which lie over the rest
	Root, Home      string            // resolved; they decide whether the project is trusted
	Main            string            // the main worktree, if Root is a linked one; trust in it reaches Root
}

// Trusting returns the entries of trustedProjects that cover the project.
func (p Policy) Trusting(global *bundle.Bundle) []string {
	entries := compiler.Trusting(global, p.Root, p.Home)
	if p.Main != "" {
		entries = append(entries, compiler.Trusting(global, p.Main, p.Home)...)
	}
	return entries
}

// Path returns where a policy's bundle is kept.
func (s *Store) Path(p Policy) string {
	hash := sha256.New()
	_, _ = fmt.Fprintln(hash, bundle.FormatVersion, compiler.Version, compiler.Baseline, len(p.Global), len(p.Project))
	if len(p.Project) > 0 {
		_, _ = fmt.Fprintf(hash, "%q %q %q", p.Root, p.Home, p.Main)
	}
	for _, source := range slices.Concat(p.Global, p.Project, p.Answers) {
		if !filepath.IsAbs(source.Path) { // what it extends depends on the working directory
			dir, _ := os.Getwd()
			_, _ = fmt.Fprintf(hash, "%q", dir)
		}
		_, _ = fmt.Fprintf(hash, "%q %q %d\n", source.Path, source.Unreadable, len(source.Data))
		hash.Write(source.Data)
	}
	return fmt.Sprintf("%s/%x.bundle", s.Dir, hash.Sum(nil)[:16])
}

// maxRecent lets the directories of one session share their bundles.
const maxRecent = 4

// Load returns a policy's bundle.
func (s *Store) Load(p Policy) (*bundle.Bundle, error) {
	if p.Base != nil || len(p.Global)+len(p.Project) == 0 {
		return s.build(p)
	}
	name := s.Path(p)
	if b := s.recent[name]; b != nil && !s.Stale(b) {
		return b, nil
	}
	b, err := s.read(name)
	if err != nil || s.Stale(b) {
		if b, err = s.build(p); err != nil {
			return nil, err
		}
		s.Trouble = s.write(name, b)
	}
	if s.recent == nil || len(s.recent) >= maxRecent {
		s.recent = map[string]*bundle.Bundle{}
	}
	s.recent[name] = b
	return b, nil
}

func (s *Store) build(p Policy) (*bundle.Bundle, error) {
	if s.Compile == nil {
		return nil, ErrNotCompiled
	}
	return s.Compile(s, p)
}

func (s *Store) read(name string) (*bundle.Bundle, error) {
	if s.Dir == "" {
		return nil, os.ErrNotExist
	}
	return readBundle(name)
}

// ReadBundle loads a bundle that stands by itself, whatever has become of its sources.
func ReadBundle(name string) (*bundle.Bundle, error) {
	b, err := readBundle(name)
	if err == nil {
		b.Extended = nil
	}
	return b, err
}

func readBundle(name string) (*bundle.Bundle, error) {
	data, err := paths.ReadFile(name, MaxBundleSize)
	if err != nil {
		return nil, err
	}
	b, err := bundle.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return b, nil
}

func (s *Store) compile(p Policy) (*bundle.Bundle, error) {
	if p.Base != nil {
		return Merge(p.Base, p)
	}
	if len(p.Project)+len(p.Answers) == 0 {
		b, err := Compile(p.Global...)
		return withInert(b), err
	}
	global, err := s.Load(Policy{Global: p.Global})
	if err != nil {
		return nil, err
	}
	return Merge(global, p)
}

// Compile compiles the user's own files and those that they extend, without the cache.
func Compile(sources ...compiler.Source) (*bundle.Bundle, error) {
	e := newExtender("/")
	return e.record(compiler.Compile(e.attach(sources...)))
}

// CompileLayer compiles the files of a layer, which change only what they mention.
func CompileLayer(sources ...compiler.Source) (*bundle.Bundle, error) {
	return compiler.Add(&bundle.Bundle{}, newExtender("/").attach(sources...))
}

// Merge lays a policy's project over a global bundle.
func Merge(global *bundle.Bundle, p Policy) (*bundle.Bundle, error) {
	return MergeAs(global, p, len(p.Trusting(global)) > 0)
}

// MergeAs is Merge for a project that is taken to be trusted, or not.
func MergeAs(global *bundle.Bundle, p Policy, trusted bool) (b *bundle.Bundle, err error) {
	b = global
	if len(p.Project) > 0 {
		e := newExtender(p.Root)
		b, err = e.record(compiler.Merge(b, e.attach(p.Project...), trusted))
		b = withInert(b)
	}
	if len(p.Answers) > 0 && err == nil {
		b, err = compiler.Add(b, p.Answers)
	}
	return b, err
}

// withInert adds the part of lint that the hook shows.
func withInert(b *bundle.Bundle) *bundle.Bundle {
	if b != nil {
		for _, d := range analysis.Inert(b) {
			if !slices.Contains(b.Diagnostics, d) {
				b.Diagnostics = append(b.Diagnostics, d)
			}
		}
	}
	return b
}

func (s *Store) write(name string, b *bundle.Bundle) error {
	if s.Dir == "" {
		return nil
	}
	if err := os.MkdirAll(s.Dir, 0o700); err != nil {
		return err
	}
	s.prune()
	return atomicfile.Write(name, b.Encode(), 0o600)
}

// A bundle that is pruned while still in use is compiled again.
const (
	maxBundles = 64
	maxAge     = 30 * 24 * time.Hour
)

// prune also takes what a killed writer has left.
func (s *Store) prune() {
	entries, _ := os.ReadDir(s.Dir)
	var files []os.FileInfo
	for _, entry := range entries {
		if matched, _ := filepath.Match("*.bundle*", entry.Name()); matched {
			if info, err := entry.Info(); err == nil {
				files = append(files, info)
			}
		}
	}
	slices.SortFunc(files, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for i, file := range files {
		if i >= maxBundles-1 || time.Since(file.ModTime()) > maxAge {
			_ = os.Remove(filepath.Join(s.Dir, file.Name())) // another process may have been quicker
		}
	}
}

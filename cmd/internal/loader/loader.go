// Package loader joins compiler and runtime: for any directory, it has the gate
// that the policy files call for at this moment.
package loader

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"

	"toolgate/bundle"
	"toolgate/cmd/internal/store"
	"toolgate/runtime/host"
	"toolgate/runtime/paths"
)

// A Loader is not for concurrent use.
type Loader struct {
	Home  string
	Store store.Store

	// One of these may stand in for the global files.
	Policy string
	Bundle *bundle.Bundle

	Alone   bool     // no project's files count
	Root    string   // if set, it is every session's root
	Host    string   // whose hook this process is, if it is one
	Folders []string // absolute: those that the host has added to its session, as by --add-dir

	Notices []Notice // for the user; whoever shows them clears them

	start    string // the directory of the process, resolved
	sessions map[string]*Session
	round    int
	globals  map[string]*store.File
	marked   string // the global file whose mark this process has seen to
	env      environment

	layers      []*bundle.Bundle
	knowsLayers bool
}

// NoHome stands for the home directory where there is none, as in CI.
const NoHome = paths.NoHome

// New returns a loader for the process's environment.
func New() *Loader {
	l := Cached()
	l.Store = store.New(l.Store.Dir)
	return l
}

// Cached returns a loader that only loads what has been compiled before. For the rest it fails with [store.ErrNotCompiled].
func Cached() *Loader {
	l := &Loader{Home: NoHome}
	if home, err := os.UserHomeDir(); err == nil && filepath.IsAbs(home) {
		l.Home = filepath.Clean(home)
		l.Store.Dir = l.Home + "/" + host.StoreDir
	}
	l.start, _ = syscall.Getwd() // without it, only absolute directories have a session
	return l
}

// Refresh makes the next decision look at the disk again, policy files included.
func (l *Loader) Refresh() { l.round++ }

// maxSessions bounds the memory of a process that is asked about many directories.
const maxSessions = 32

var (
	errNoHome = errors.New("HOME is not set, so the global policy cannot be found; set it, or name a policy with --policy")
	errNoCwd  = errors.New("the working directory is gone")
)

// Session returns the gates of a directory, which is the process's own if it is empty.
func (l *Loader) Session(dir string) (*Session, error) {
	s := l.sessions[dir]
	if s != nil && s.isCurrent(l) {
		return s, nil
	}
	if !filepath.IsAbs(dir) && l.round > 0 {
		l.start, _ = syscall.Getwd() // it may have been renamed
	}
	switch {
	case l.start == "" && !filepath.IsAbs(dir):
		return nil, errNoCwd
	case l.Home == NoHome && l.Policy == "" && l.Bundle == nil && os.Getenv(host.GlobalDirVariable) == "":
		return nil, errNoHome
	}
	if cwd := paths.Join(l.start, dir); s == nil || s.hasMoved(cwd) {
		if l.sessions == nil || len(l.sessions) >= maxSessions {
			l.sessions = map[string]*Session{}
		}
		s = l.newSession(cwd)
		l.sessions[dir] = s
	}
	if err := l.refreshSession(s); err != nil {
		return nil, err
	}
	return s, nil
}

// UsesOwnFiles is false where another policy stands in for the user's. Their answers and layers then count for nothing.
func (l *Loader) UsesOwnFiles() bool {
	return l.Store.Dir != "" && !l.Alone && l.Policy == "" && l.Bundle == nil
}

// Load returns the bundle of a policy, over the bundle that stands in for the global files if there is one.
func (l *Loader) Load(p store.Policy) (*bundle.Bundle, error) {
	p.Base = l.Bundle
	return l.Store.Load(p)
}

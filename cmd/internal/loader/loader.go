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
	"toolgate/runtime/host/omp"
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
	marked   string // the global file that is known to be marked as installed
	env      environment
}

// NoHome stands for the home directory where there is none, as in CI.
const NoHome = paths.NoHome

// New returns a loader for the process's environment.
func New() *Loader {
	k := &Loader{Home: NoHome}
	if home, err := os.UserHomeDir(); err == nil && filepath.IsAbs(home) {
		k.Home = filepath.Clean(home)
		k.Store.Dir = k.Home + "/" + omp.StoreDir
	}
	k.start, _ = syscall.Getwd() // without it, only absolute directories have a session
	return k
}

// Refresh makes the next decision look at the disk again, policy files included.
func (k *Loader) Refresh() { k.round++ }

// maxSessions bounds the memory of a process that is asked about many directories.
const maxSessions = 32

var (
	errNoHome = errors.New("HOME is not set, so the global policy cannot be found; set it, or name a policy with --policy")
	errNoCwd  = errors.New("the working directory is gone")
)

// Session returns the gates of a directory, which is the process's own if it is empty.
func (k *Loader) Session(dir string) (*Session, error) {
	s := k.sessions[dir]
	if s != nil && s.isCurrent(k) {
		return s, nil
	}
	if !filepath.IsAbs(dir) && k.round > 0 {
		k.start, _ = syscall.Getwd() // it may have been renamed
	}
	switch {
	case k.start == "" && !filepath.IsAbs(dir):
		return nil, errNoCwd
	case k.Home == NoHome && k.Policy == "" && k.Bundle == nil && os.Getenv(omp.AgentDirVariable) == "":
		return nil, errNoHome
	}
	if cwd := paths.Join(k.start, dir); s == nil || s.hasMoved(cwd) {
		if k.sessions == nil || len(k.sessions) >= maxSessions {
			k.sessions = map[string]*Session{}
		}
		s = k.newSession(cwd)
		k.sessions[dir] = s
	}
	if err := k.refreshSession(s); err != nil {
		return nil, err
	}
	return s, nil
}

// Load returns the bundle of a policy, over the bundle that stands in for the global files if there is one.
func (k *Loader) Load(p store.Policy) (*bundle.Bundle, error) {
	if k.Bundle != nil {
		return store.Merge(k.Bundle, p)
	}
	return k.Store.Load(p)
}

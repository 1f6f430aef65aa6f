// Package loader joins compiler and runtime: for any directory, it has the gate
// that the policy files call for at this moment.
package loader

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"toolgate/bundle"
	"toolgate/cmd/internal/jev"
	"toolgate/cmd/internal/store"
	"toolgate/compiler"
	"toolgate/runtime/paths"
)

// A Loader is not for concurrent use.
type Loader struct {
	Home  string
	Store store.Store

	// One of these may stand in for the global files.
	Policy string
	Bundle *bundle.Bundle

	Alone bool   // no project's files count
	Root  string // if set, it is every session's root

	Notices []Notice // for the user; whoever shows them clears them

	start    string // the directory of the process
	sessions map[string]*Session
	globals  map[string]*store.File
	round    int

	searched map[string]bool
	doubted  map[string]string // variables, with their values

	remote       *jev.Client
	remoteConfig jev.Config
}

// A Notice is something that the user should know.
type Notice struct {
	Level string `json:"level"`
	Text  string `json:"text"`
}

// The levels of notices, as omp names them.
const (
	Info    = "info"
	Warning = "warning"
	Error   = "error"
)

// NoPolicy is what the user is told when no policy file exists.
const NoPolicy = "there is no policy, so nothing is gated; `toolgate init` writes one"

// NoHome stands for the home directory where there is none, as in CI.
const NoHome = "/nonexistent"

// New returns a loader for the process's environment.
func New() *Loader {
	k := &Loader{Home: NoHome, globals: map[string]*store.File{}, searched: map[string]bool{}, doubted: map[string]string{}}
	if home, err := os.UserHomeDir(); err == nil && filepath.IsAbs(home) {
		k.Home = filepath.Clean(home)
		k.Store.Dir = k.Home + "/.omp/toolgate"
	}
	k.start, _ = os.Getwd() // without it, only absolute directories have a session
	return k
}

// maxNotices is more than anyone reads at once.
const maxNotices = 20

func (k *Loader) notify(level, text string) {
	if notice := (Notice{level, text}); len(k.Notices) < maxNotices && !slices.Contains(k.Notices, notice) {
		k.Notices = append(k.Notices, notice)
	}
}

// Refresh makes the next decision look at the disk again, policy files included.
func (k *Loader) Refresh() { k.round++ }

// maxSessions bounds the memory of a process that is asked about many directories.
const maxSessions = 32

var errNoHome = errors.New("HOME is not set, so the global policy cannot be found; set it, or name a policy with --policy")

// Session returns the gates of a directory, which is the process's own if it is empty.
func (k *Loader) Session(dir string) (*Session, error) {
	s := k.sessions[dir]
	if s == nil {
		cwd := paths.Join(k.start, dir)
		if k.start == "" && !filepath.IsAbs(dir) {
			return nil, errors.New("the working directory is gone")
		}
		if k.Home == NoHome && k.Policy == "" && k.Bundle == nil && os.Getenv(agentVariable) == "" {
			return nil, errNoHome
		}
		if k.sessions == nil || len(k.sessions) >= maxSessions {
			k.sessions = map[string]*Session{}
		}
		s = k.newSession(cwd)
		k.sessions[dir] = s
	}
	if s.round != k.round {
		for _, v := range s.Views {
			if err := k.refresh(v); err != nil {
				return nil, err
			}
		}
		s.round = k.round
	}
	return s, nil
}

// globalSources returns the user's own files. One that has vanished holds as it last was.
func (k *Loader) globalSources(agentDir string) (sources []compiler.Source) {
	if k.Bundle != nil {
		return nil
	}
	names := store.GlobalFiles(agentDir)
	if k.Policy != "" {
		names = []string{k.Policy}
	}
	for _, name := range names {
		file := k.globals[name]
		if file == nil {
			file = &store.File{Source: compiler.Source{Path: name}}
			k.globals[name] = file
		}
		last := *file
		if file.Refresh(); last.Exists && !file.Exists {
			*file = last
			k.notify(Warning, fmt.Sprintf("%s is gone; its rules hold until omp exits", name))
		}
		if file.Exists {
			sources = append(sources, file.Source)
		} else if k.Policy != "" {
			sources = append(sources, store.Read(name))
		}
	}
	return sources
}

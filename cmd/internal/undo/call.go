package undo

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"time"

	"toolgate/bundle"
	"toolgate/cmd/internal/show"
	"toolgate/runtime"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
)

// Promise is for a prompt about a call of which [Store.Foresee] says that it keeps a copy.
const Promise = "a copy of the files that it changes is kept first; `toolgate undo` brings them back"

// A Call is one that is about to run.
type Call struct {
	Workspace *paths.Workspace
	Changes   runtime.Changes

	Host, Session, Subagent, ID, Tool string

	Subject  func() string // what it is about, masked
	Approved bool          // it runs whatever it loses

	record string // the id that it is listed under
}

func newID() string { return fmt.Sprintf("%08x", rand.Uint32()) }

// A Result says what could not be kept.
type Result struct {
	Losses  []op.Effect // of what the call visibly deletes or overwrites
	Notices []string    // for the user, who has not been told yet
}

// A Record is a call that may have changed files.
type Record struct {
	ID, Host, Session, Subagent, Tool, Subject string

	Project, Home string
	Start, End    int64 // in nanoseconds since 1970; End is 0 if the host has not reported it
	Limits        bundle.Undo
	Asked         bool // the host may yet have refused it

	Folders []string         // in which the deltas between Start and End are its changes too
	Named   []runtime.Change // until it ends, the paths that it names
	Nodes   []byte           // and what they held
	Changes []Change
	Moves   []Move
}

// Time returns when the call began.
func (r *Record) Time() time.Time { return time.Unix(0, r.Start) }

// IsUndo reports whether the call was itself an undo.
func (r *Record) IsUndo() bool { return r.Host == undoHost }

// MayNotHaveRun is true of a call that asked, and of which nothing has been heard since.
func (r *Record) MayNotHaveRun() bool { return r.Asked && r.End == 0 }

func (r *Record) workspace() *paths.Workspace { return &paths.Workspace{Root: r.Project, Home: r.Home} }

// Foresee returns what a call would lose, and whether a copy is kept of something that it destroys. It writes nothing.
func (s *Store) Foresee(c *Call) (losses []op.Effect, keeps bool) {
	if s.off() || c.Changes.None() {
		return nil, false
	}
	l := s.look(c.Workspace, c.Changes.Files, nil)
	l.choose()
	keeps = slices.ContainsFunc(l.unread, func(f *file) bool { return f.change.Loses })
	if c.Changes.Discards && len(c.Changes.Folders) > 0 {
		keeps = !slices.ContainsFunc(c.Changes.Folders, func(folder string) bool {
			return !s.covers(folder, c.Workspace)
		})
	}
	return l.losses(c.Workspace), keeps && len(l.missed) == 0
}

// Before keeps what a call may change. If that leaves losses, and the call is not approved, it records nothing.
func (s *Store) Before(c *Call) Result {
	if s.off() || c.Changes.None() {
		return Result{}
	}
	result, _, _ := s.before(c)
	return result
}

// before also returns the look at what the call names, and why the call could not be recorded.
func (s *Store) before(c *Call) (result Result, l *look, err error) {
	ws := c.Workspace
	c.record = newID()
	r := Record{
		ID: c.record, Host: c.Host, Session: c.Session, Subagent: c.Subagent, Tool: c.Tool,
		Project: ws.Root, Home: ws.Home, Limits: s.Limits, Asked: c.Approved && c.Host != undoHost,
		Named: withNewFolders(c.Changes.Files),
	}
	l = s.look(ws, r.Named, nil)
	files := l.choose()
	if result.Losses = l.losses(ws); result.Losses != nil && !c.Approved {
		return result, l, nil
	}
	unlock, err := s.lock(storeLock, true, lockWait)
	l.read(files, math.MaxInt64) // even if the store cannot be used, this finds what git holds
	if result.Losses = l.losses(ws); result.Losses != nil && !c.Approved {
		unlock()
		return result, l, nil
	}
	if err == nil {
		r.Folders, result.Notices = s.watchAll(ws, c.Changes.Folders)
		r.Subject, r.Nodes, r.Start = show.Short(c.Subject()), encode(nil, l.roots), time.Now().UnixNano()
		name := s.path(openDir, keyOf(c.Host, c.Session, c.ID))
		_ = os.Rename(name, name+"-"+r.ID) // an earlier call of the same id, whose end never came
		err = s.save(name, &r)
	}
	unlock()
	if err != nil {
		for _, f := range l.unread {
			if !f.InGit {
				l.miss(&f.place, err)
			}
		}
		result.Losses = l.losses(ws)
	}
	if result.Losses == nil { // or else the prompt says it
		result.Notices = append(result.Notices, l.notice()...)
	}
	result.Notices = slices.Concat(result.Notices, s.failed(err), s.sweepIfDue())
	return result, l, err
}

// withNewFolders adds the missing folders above some paths, which a call may make.
func withNewFolders(named []runtime.Change) []runtime.Change {
	seen := map[string]bool{}
	for _, c := range named {
		seen[c.Path] = true
	}
	for _, c := range named {
		for dir := parent(c.Path); !seen[dir]; dir = parent(dir) {
			seen[dir] = true
			if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) {
				break
			}
			named = append(slices.Clip(named), runtime.Change{Path: dir})
		}
	}
	return named
}

// After notes what a call has changed. It needs no limits: those of the call hold.
func (s *Store) After(host, session, id string) (notices []string) {
	if s.Dir == "" {
		return nil
	}
	name := s.path(openDir, keyOf(host, session, id))
	r, err := load[Record](name)
	if err != nil {
		return nil // it has only read; or the record is damaged, which the list says
	}
	s = &Store{s.Dir, r.Limits}
	unlock, err := s.lock(storeLock, true, lockWait)
	if err != nil {
		return s.failed(err)
	}
	watched, notices := s.watchAll(r.workspace(), r.Folders)
	// Small files are copied now, since a host may announce the next call before this one has run.
	r.Changes, r.End = s.changesOf(r, small), time.Now().UnixNano()
	r.Named, r.Nodes = nil, nil
	if len(watched) == len(r.Folders) { // or else it stays open, and a later look finds its changes
		if len(r.Changes)+len(r.Folders) > 0 {
			err = s.save(s.path(callsDir, r.ID), r)
		}
		if err == nil {
			err = os.RemoveAll(name)
		}
	}
	unlock()
	return slices.Concat(notices, s.failed(err), s.sweepIfDue())
}

// changesOf compares what an open call names with the disk, and copies the files up to some size.
func (s *Store) changesOf(r *Record, largest int64) (changes []Change) {
	before := decode(r.Nodes)
	l := s.look(r.workspace(), r.Named, before)
	l.read(l.choose(), largest)
	for i := range before {
		changes = appendChanges(changes, "", &before[i], &l.roots[i])
	}
	return changes
}

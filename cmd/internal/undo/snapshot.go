package undo

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"math"
	"os"
	"time"

	"toolgate/cmd/internal/show"
	"toolgate/runtime"
	"toolgate/runtime/paths"
)

// A snapshot is the last look at a folder of the workspace.
type snapshot struct {
	Folder string
	Nodes  []byte
	Refs   map[string]string
}

// A delta is how one snapshot differs from the one before.
type delta struct {
	Folder  string
	Time    int64
	Changes []Change
	Moves   []Move
}

// watchAll takes a snapshot of each folder, and returns those of which it could.
func (s *Store) watchAll(ws *paths.Workspace, folders []string) (watched, notices []string) {
	for _, folder := range folders {
		if paths.Holds(folder, ws.RealHome()) {
			text := "undo keeps only the files that a call names in " + show.Escape(folder) + ", not those that " +
				"scripts change: it holds your home directory. Start the agent in a project to cover those."
			notices = append(notices, s.once(folder, text)...)
			continue
		}
		l, err := s.watch(&paths.Workspace{Root: folder, Home: ws.Home})
		if notices = append(notices, s.failed(err)...); err == nil {
			watched, notices = append(watched, folder), append(notices, l.notice()...)
		}
	}
	return watched, notices
}

func (s *Store) watch(ws *paths.Workspace) (*look, error) {
	unlock, err := s.lock(keyOf(ws.Root), false, lockWait)
	if err != nil {
		return nil, err
	}
	defer unlock()
	name := s.path(treesDir, keyOf(ws.Root))
	old, _ := load[snapshot](name) // a damaged one is made anew
	l, now, d := s.compare(ws, old, math.MaxInt64)
	if len(d.Changes)+len(d.Moves) > 0 {
		if err := s.save(s.path(deltasDir, fmt.Sprint(d.Time, "-", keyOf(ws.Root))), &d); err != nil {
			return nil, err
		}
	}
	if old != nil && bytes.Equal(old.Nodes, now.Nodes) && maps.Equal(old.Refs, now.Refs) {
		return l, os.Chtimes(name, l.began, l.began) // so that it does not expire
	}
	return l, s.save(name, &now)
}

func (s *Store) lookAgain(ws *paths.Workspace, old *snapshot) (l *look, before []node) {
	if old != nil {
		before = decode(old.Nodes)
	}
	roots := []runtime.Change{
		{Path: ws.Root, Depth: runtime.Unignored},
		{Path: ws.Root + "/.git/hooks", Depth: runtime.AllFiles},
	}
	return s.look(ws, roots, before), before
}

// covers reports whether a snapshot of a folder would hold all of its work.
func (s *Store) covers(folder string, ws *paths.Workspace) bool {
	if paths.Holds(folder, ws.RealHome()) {
		return false
	}
	old, _ := load[snapshot](s.path(treesDir, keyOf(folder)))
	l, _ := s.lookAgain(&paths.Workspace{Root: folder, Home: ws.Home}, old)
	toRead, unread := len(l.choose()), 0
	visit("", l.roots, func(_ string, v *Version) {
		if v.HasContent() && v.ID == (ID{}) {
			unread++
		}
	})
	return unread == toRead && len(l.missed) == 0
}

// compare looks at a workspace's root, and copies the files up to some size. old may be nil.
func (s *Store) compare(ws *paths.Workspace, old *snapshot, largest int64) (l *look, now snapshot, d delta) {
	l, before := s.lookAgain(ws, old)
	l.read(l.choose(), largest)
	buffer := make([]byte, 0, len(cmp.Or(old, &now).Nodes))
	now = snapshot{ws.Root, encode(buffer, l.roots), l.repository(ws.Root).refs()}
	d = delta{Folder: ws.Root, Time: time.Now().UnixNano()}
	if old != nil {
		d.Moves = movesOf(ws.Root, old.Refs, now.Refs)
	}
	if old != nil && !bytes.Equal(old.Nodes, now.Nodes) {
		for i := range before {
			d.Changes = appendChanges(d.Changes, "", &before[i], &l.roots[i])
		}
	}
	return l, now, d
}

package undo

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"math"
	"os"
	"slices"
	"time"

	"toolgate/bundle"
	"toolgate/runtime/paths"
	"toolgate/runtime/tree"
)

// A History is the calls that have changed something in a project, each with all its changes, the oldest first.
type History struct {
	Calls []*Record

	store   *Store
	ws      *paths.Workspace
	disk    *tree.Disk
	damaged []damage
}

type records struct {
	calls   []*Record
	deltas  []*delta // the oldest first
	damaged []damage
}

type damage struct {
	err  error
	time int64
}

func (s *Store) read() (all records) {
	ended := map[string]bool{}
	for _, name := range slices.Concat(s.files(callsDir), s.files(openDir)) {
		if r, err := load[Record](name); all.isWhole(name, err) && !ended[r.ID] { // a kill may have left it in both
			all.calls, ended[r.ID] = append(all.calls, r), true
		}
	}
	for _, name := range s.files(deltasDir) {
		if d, err := load[delta](name); all.isWhole(name, err) {
			all.deltas = append(all.deltas, d)
		}
	}
	return all
}

func (all *records) isWhole(name string, err error) bool {
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		if info, _ := os.Lstat(name); info != nil {
			all.damaged = append(all.damaged, damage{err, info.ModTime().UnixNano()})
		}
	}
	return err == nil
}

// History reads the calls that were made in or below a workspace's root. It writes nothing.
func (s *Store) History(ws *paths.Workspace) (*History, error) {
	if _, err := os.ReadDir(s.path()); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	all, own := s.read(), *s
	if own.Limits.Off || own.Limits.Size == 0 { // what was kept earlier still comes back
		own.Limits = bundle.DefaultUndo
	}
	h := &History{store: &own, ws: &paths.Workspace{Root: ws.Root, Cwd: ws.Cwd, Home: ws.Home}, damaged: all.damaged}
	h.disk = tree.New(h.ws)
	h.Calls = slices.DeleteFunc(all.calls, func(r *Record) bool { return !r.touches(ws.Root) })
	slices.SortFunc(h.Calls, func(a, b *Record) int { return cmp.Compare(a.Start, b.Start) })
	h.gather(append(all.deltas, h.unseen()...))
	h.separate()
	h.Calls = slices.DeleteFunc(h.Calls, func(r *Record) bool { return len(r.Changes)+len(r.Moves) == 0 })
	return h, nil
}

func (r *Record) touches(root string) bool {
	within := func(name string) bool { return paths.Holds(root, name) }
	return within(r.Project) || slices.ContainsFunc(r.Folders, within) ||
		slices.ContainsFunc(r.Changes, func(c Change) bool { return within(c.Path) })
}

// unseen returns what has changed since the last look at each folder that has an open call.
func (h *History) unseen() (deltas []*delta) {
	folders := map[string]bool{}
	for _, r := range h.Calls {
		for _, folder := range r.Folders {
			folders[folder] = folders[folder] || r.End == 0
		}
	}
	for folder, open := range folders {
		if last, err := load[snapshot](h.store.path(treesDir, keyOf(folder))); open && err == nil {
			_, _, d := h.store.compare(&paths.Workspace{Root: folder, Home: h.ws.Home}, last, -1)
			deltas = append(deltas, &d)
		}
	}
	return deltas
}

// longestCall is how long a call whose end was not seen is taken to run at most.
const longestCall = int64(time.Hour)

// endOf returns when the look was over that ends a call: for an open one, the next of its own agent's, or any much later.
func (h *History) endOf(i int) int64 {
	r := h.Calls[i]
	for _, next := range h.Calls[i+1:] {
		sameAgent := next.Host == r.Host && next.Session == r.Session && next.Subagent == r.Subagent
		if r.End != 0 || len(r.Folders) == 0 {
			break
		} else if slices.Equal(next.Folders, r.Folders) && (sameAgent || next.Start > r.Start+longestCall) {
			return next.Start
		}
	}
	return cmp.Or(r.End, math.MaxInt64)
}

// gather gives each call its changes. It goes backwards, since an open call has left a file as the next call found it.
func (h *History) gather(deltas []*delta) {
	later := map[string]Change{}
	for i, r := range slices.Backward(h.Calls) {
		end := h.endOf(i)
		changes := r.inDeltas(deltas, end)
		if r.End == 0 {
			r.Changes = h.store.changesOf(r, -1)
			r.Changes = append(r.Changes, r.namedAmong(later)...)
		}
		for _, c := range r.Changes {
			c.named = true
			changes[c.Path] = c
		}
		r.Changes = nil
		for _, name := range slices.Sorted(maps.Keys(changes)) {
			c := changes[name]
			if next, ok := later[name]; ok && r.End == 0 && (c.named || next.from < end) {
				c.After = next.Before
			}
			if c.from, c.to, c.open = r.Start, max(r.End, r.Start), r.End == 0; !c.Before.same(&c.After) {
				r.Changes, later[name] = append(r.Changes, c), c
			}
		}
	}
}

// inDeltas adds up the deltas between a call's start and some end, and sets its moves.
func (r *Record) inDeltas(deltas []*delta, end int64) map[string]Change {
	changes := map[string]Change{}
	first, _ := slices.BinarySearchFunc(deltas, r.Start, func(d *delta, start int64) int { return cmp.Compare(d.Time, start) })
	for _, d := range deltas[first:] {
		if d.Time > end || len(r.Folders) == 0 {
			break
		} else if !slices.Contains(r.Folders, d.Folder) {
			continue
		}
		for _, c := range d.Changes {
			if earlier, ok := changes[c.Path]; ok {
				c.Before = earlier.Before
			}
			changes[c.Path] = c
		}
		r.Moves = append(r.Moves, d.Moves...)
	}
	return changes
}

// namedAmong returns what an open call found at those of some paths that it names, which may since have been changed back.
func (r *Record) namedAmong(later map[string]Change) (changes []Change) {
	for _, root := range decode(r.Nodes) {
		for name := range later {
			if rest, ok := paths.Below(root.name, name); ok {
				if before, known := root.below(rest); known {
					changes = append(changes, Change{Path: name, Before: before})
				}
			}
		}
	}
	return changes
}

// separate gives a change that calls saw at the same time to one of them: to one that names the file, or else to the first to end.
func (h *History) separate() {
	for _, changes := range byPath(h.Calls) {
		slices.SortStableFunc(changes, func(a, b *Change) int { return cmp.Compare(a.to, b.to) })
		for i, c := range changes {
			for j, other := range changes {
				overlaps := other.to > c.from && other.from < c.to && other.Before.same(&c.Before) && !other.Before.same(&other.After)
				isWhole := other.After.same(&c.After)
				if overlaps && (j < i && (!isWhole || other.named || !c.named) || j > i && isWhole && other.named && !c.named) {
					c.Before, c.from = other.After, max(c.from, other.from+1)
				}
			}
		}
	}
	for _, r := range h.Calls {
		r.Changes = slices.DeleteFunc(r.Changes, func(c Change) bool { return c.Before.same(&c.After) })
	}
}

func byPath(calls []*Record) map[string][]*Change {
	changes := map[string][]*Change{}
	for _, r := range calls {
		for i := range r.Changes {
			c := &r.Changes[i]
			changes[c.Path] = append(changes[c.Path], c)
		}
	}
	return changes
}

// Net returns what some calls have made of each path, taken together.
func Net(calls []*Record) (net []Change) {
	for _, changes := range byPath(calls) {
		slices.SortStableFunc(changes, func(a, b *Change) int { return cmp.Compare(a.from, b.from) })
		sum := *changes[0]
		for _, c := range changes[1:] {
			sum.broken = sum.broken || c.from > sum.to && !c.Before.same(&sum.After)
			if c.to >= sum.to {
				sum.After, sum.to, sum.open = c.After, c.to, c.open
			}
		}
		if !sum.Before.same(&sum.After) {
			net = append(net, sum)
		}
	}
	slices.SortFunc(net, func(a, b Change) int { return cmp.Compare(a.Path, b.Path) })
	return net
}

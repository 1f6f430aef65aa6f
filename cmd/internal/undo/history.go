package undo

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"math"
	"os"
	"slices"
	"sort"
	"time"

	"toolgate/bundle"
	"toolgate/runtime/budget"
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
	h.gather(all.deltas)
	h.separate()
	h.Calls = slices.DeleteFunc(h.Calls, func(r *Record) bool { return len(r.Changes)+len(r.Moves) == 0 })
	return h, nil
}

func (r *Record) touches(root string) bool {
	within := func(name string) bool { return paths.Holds(root, name) }
	return within(r.Project) || slices.ContainsFunc(r.Folders, within) ||
		slices.ContainsFunc(r.Changes, func(c Change) bool { return within(c.Path) })
}

// unseen returns the last look at each folder that has an open call, and what has changed there since.
func (h *History) unseen() (looks map[string][]node, deltas []*delta) {
	looks = map[string][]node{}
	for _, r := range h.Calls {
		for _, folder := range r.Folders {
			if r.End != 0 || looks[folder] != nil {
				continue
			}
			if last, err := load[snapshot](h.store.path(treesDir, keyOf(folder))); err == nil {
				_, _, d := h.store.compare(&paths.Workspace{Root: folder, Home: h.ws.Home}, last, -1)
				looks[folder], deltas = decode(last.Nodes), append(deltas, &d)
			}
		}
	}
	return looks, deltas
}

// longestCall is how long a call whose end was not seen is taken to run at most.
const longestCall = int64(time.Hour)

// endOf returns when the look was over that ends a call: for an open one, the next of its own agent's, or any much
// later.
func (h *History) endOf(i int) int64 {
	r := h.Calls[i]
	if r.End != 0 || len(r.Folders) == 0 {
		return r.End
	}
	for _, next := range h.Calls[i+1:] {
		if slices.Equal(next.Folders, r.Folders) && (next.sameAgent(r) || next.Start > r.Start+longestCall) {
			return next.Start
		}
	}
	return math.MaxInt64
}

func (r *Record) sameAgent(other *Record) bool {
	return r.Host == other.Host && r.Session == other.Session && r.Subagent == other.Subagent
}

// gather gives each call its changes. It goes backwards, since an open call has left a file as the next call found it.
func (h *History) gather(deltas []*delta) {
	looks, unseen := h.unseen()
	deltas = append(deltas, unseen...)
	later := map[string]Change{}
	for i, r := range slices.Backward(h.Calls) {
		end := h.endOf(i)
		changes := r.inDeltas(deltas, end)
		if r.End == 0 {
			r.Changes = h.store.changesOf(r, -1)
			roots := decode(r.Nodes)
			for name, next := range later { // which may have changed it back, so that no look has seen a change
				if before, known := versionIn(roots, name); known {
					r.Changes = append(r.Changes, Change{Path: name, Before: before})
				} else if _, seen := changes[name]; !seen && next.from < end && h.isWatched(name) {
					if before, known := r.versionAtStart(name, deltas, looks); known {
						changes[name] = Change{Path: name, Before: before}
					}
				}
			}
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
			if c.call, c.from, c.to = r, r.Start, max(r.End, r.Start); !c.Before.same(&c.After) {
				r.Changes, later[name] = append(r.Changes, c), c
			}
		}
	}
}

func (h *History) isWatched(name string) bool {
	h.ws.Budget = budget.Budget{}
	return h.disk.WorthOf(tree.Entry{Path: name}) <= tree.Loose
}

// since returns the deltas after a call's start.
func (r *Record) since(deltas []*delta) []*delta {
	return deltas[sort.Search(len(deltas), func(i int) bool { return deltas[i].Time > r.Start }):]
}

// versionAtStart returns what the look before a call found at a path: what the next delta to have it began with, or
// else the last look.
func (r *Record) versionAtStart(name string, deltas []*delta, looks map[string][]node) (v Version, known bool) {
	for _, folder := range r.Folders {
		if !known {
			v, known = versionIn(looks[folder], name)
		}
	}
	for _, d := range r.since(deltas) {
		if i := slices.IndexFunc(d.Changes, func(c Change) bool { return c.Path == name }); i >= 0 && known {
			return d.Changes[i].Before, true
		}
	}
	return v, known
}

// inDeltas adds up the deltas between a call's start and some end, and sets its moves.
func (r *Record) inDeltas(deltas []*delta, end int64) map[string]Change {
	changes := map[string]Change{}
	for _, d := range r.since(deltas) {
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

// separate takes from each call the changes that another has made while it was open.
func (h *History) separate() {
	for _, changes := range byPath(h.Calls) {
		slices.SortStableFunc(changes, func(a, b *Change) int { return cmp.Compare(a.to, b.to) })
		for _, c := range changes {
			for _, other := range changes {
				if other.to > c.from && other.from < c.to && other.explains(c) {
					c.Before, c.from = other.After, max(c.from, other.from+1)
				}
			}
		}
	}
	for _, r := range h.Calls {
		r.Changes = slices.DeleteFunc(r.Changes, func(c Change) bool { return c.Before.same(&c.After) })
	}
}

// explains reports whether a change is the first part of another that was seen at the same time. A call that names
// the file is believed, and then the first of an agent's calls to end. Two agents' scripts cannot be told apart.
func (c *Change) explains(other *Change) bool {
	if c == other || !c.Before.same(&other.Before) || c.Before.same(&c.After) {
		return false
	}
	isWhole, endsFirst := c.After.same(&other.After), c.to < other.to
	if c.named && !other.named {
		return isWhole || endsFirst
	}
	return endsFirst && c.call.sameAgent(other.call) && (!isWhole || c.named == other.named)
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
		sum.unsure = slices.ContainsFunc(changes, func(c *Change) bool {
			return c.call.MayNotHaveRun() && c.After.HasContent()
		})
		for _, c := range changes[1:] {
			sum.broken = sum.broken || c.from > sum.to && !c.Before.same(&sum.After)
			if c.to >= sum.to {
				sum.After, sum.to, sum.call = c.After, c.to, c.call
			}
		}
		if !sum.Before.same(&sum.After) {
			net = append(net, sum)
		}
	}
	slices.SortFunc(net, func(a, b Change) int { return cmp.Compare(a.Path, b.Path) })
	return net
}

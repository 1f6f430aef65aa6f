package undo

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"path"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"toolgate/runtime"
	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
)

// A Choice says what to undo: some calls by their ids, or all of a session or since some time.
type Choice struct {
	IDs     []string
	Since   time.Time
	Session string
	Paths   []string // only these files and folders, absolute or relative to the workspace's Cwd
}

// A Plan is what an undo would do.
type Plan struct {
	Steps []Step // by path

	history *History
	calls   []*Record
	moves   []Move
}

// A Step takes a path from one version to another, unless there is a reason to skip it.
type Step struct {
	Path    string
	Now, To Version
	Skip    error
}

var (
	errChanged = errors.New("someone has changed it since; name it to restore it all the same")
	errLink    = errors.New("a link on its way now leads elsewhere")
	errMoved   = errors.New("it may be the only copy of a file that cannot be restored")
	errSpecial = errors.New("it is now neither a file, a link nor a folder")
)

// Plan compares the disk with what some calls found. It writes nothing.
func (h *History) Plan(choice Choice) (*Plan, error) {
	p := &Plan{history: h}
	if err := p.choose(choice); err != nil {
		return nil, err
	}
	changes, named := Net(p.calls), map[string]bool{}
	for _, name := range choice.Paths {
		place := h.ws.LocateLink(h.ws.Cwd, name)
		named[place.Path] = true
		if !slices.ContainsFunc(changes, func(c Change) bool { return paths.Holds(place.Path, c.Path) }) {
			return nil, fmt.Errorf("no such call has changed %q", name)
		}
	}
	if len(named) > 0 {
		changes = slices.DeleteFunc(changes, func(c Change) bool { return !within(c.Path, named) })
	} else {
		for _, r := range p.calls {
			p.moves = append(p.moves, r.Moves...)
		}
	}
	var roots []runtime.Change
	for _, c := range changes {
		roots = append(roots, runtime.Change{Path: c.Path})
	}
	l := h.unlimited().look(h.ws, roots, nil)
	l.read(l.choose(), -1)
	replaced := map[string]bool{} // the links that go
	for i, c := range changes {
		step := Step{Path: c.Path, Now: l.roots[i].Version, To: c.Before}
		l.ws.Budget = budget.Budget{}
		switch dir := parent(c.Path); {
		case step.Now.same(&step.To):
			continue
		case step.Now.isLeftOut():
			step.Skip = errSpecial
		case l.ws.Resolve(dir) != dir && !within(dir, replaced):
			step.Skip = errLink
		case named[c.Path]:
		case c.broken, !step.Now.same(&c.After), c.call.End == 0 && changedAfter(c.Path, c.to+longestCall):
			step.Skip = errChanged
		case c.unsure && len(choice.IDs) == 0:
			step.Skip = fmt.Errorf("its call may not have run; if so, %w", errChanged)
		}
		replaced[c.Path] = step.Skip == nil && step.Now.Mode == fs.ModeSymlink
		p.Steps = append(p.Steps, step)
	}
	p.checkContents()
	return p, nil
}

// within reports whether one of some paths is a path or holds it.
func within(name string, folders map[string]bool) bool {
	return folders[name] || name != "/" && within(parent(name), folders)
}

func changedAfter(name string, time int64) bool {
	var stat unix.Stat_t
	return unix.Lstat(name, &stat) == nil && stat.Ctim.Nano() > time
}

// unlimited returns the store for an undo's own copies, which only its size bounds.
func (h *History) unlimited() *Store {
	s := *h.store
	s.Limits.CallSize, s.Limits.CallFiles = s.Limits.Size, math.MaxInt32
	return &s
}

func (p *Plan) choose(choice Choice) error {
	from, to := int64(math.MaxInt64), int64(0)
	for _, r := range p.history.Calls {
		isChosen := slices.Contains(choice.IDs, r.ID)
		if len(choice.IDs) == 0 {
			isChosen = !r.Time().Before(choice.Since) && (choice.Session == "" || choice.Session == r.Session)
		}
		if isChosen {
			p.calls, from, to = append(p.calls, r), min(from, r.Start), max(to, r.Start+longestCall, r.End)
		}
	}
	if len(choice.IDs) == 0 {
		from, to = max(choice.Since.Unix(), 0)*int64(time.Second), math.MaxInt64
	}
	var damage error
	for _, d := range p.history.damaged {
		damage = fmt.Errorf("%w; remove it to go on without it", d.err)
		if from-int64(time.Second) <= d.time && d.time <= to { // a file's time is coarse
			return damage
		}
	}
	for _, id := range choice.IDs {
		if !slices.ContainsFunc(p.calls, func(r *Record) bool { return r.ID == id }) {
			return errors.Join(fmt.Errorf("no call here has the id %q; `toolgate undo` lists them", id), damage)
		}
	}
	return nil
}

// checkContents skips the files whose content is not to be had, and those that may be such a file under a new name.
func (p *Plan) checkContents() {
	type likeness struct {
		name string
		size int64
	}
	onDisk, lost := map[ID]bool{}, map[likeness]bool{}
	for _, s := range p.Steps {
		// What is on the disk is kept before anything changes.
		onDisk[s.Now.ID] = onDisk[s.Now.ID] || s.Skip == nil && s.Now.ID != ID{}
	}
	for i := range p.Steps {
		if s := &p.Steps[i]; s.Skip == nil && s.To.HasContent() && !onDisk[s.To.ID] {
			if s.Skip = p.history.content(io.Discard, s.Path, &s.To); s.Skip != nil {
				lost[likeness{path.Base(s.Path), s.To.Size}] = true
			}
		}
	}
	for i := range p.Steps {
		s := &p.Steps[i]
		if s.Skip == nil && !s.To.Exists && s.Now.HasContent() && lost[likeness{path.Base(s.Path), s.Now.Size}] {
			s.Skip = errMoved
		}
	}
}

// Empty reports whether there is nothing that it could do.
func (p *Plan) Empty() bool {
	return !slices.ContainsFunc(p.Steps, func(s Step) bool { return s.Skip == nil })
}

// Err says how many files cannot be restored. One that is left alone because someone has changed it does not count.
func (p *Plan) Err() error {
	failed := slices.DeleteFunc(slices.Clone(p.Steps), func(s Step) bool {
		return s.Skip == nil || errors.Is(s.Skip, errChanged)
	})
	if len(failed) == 0 {
		return nil
	}
	first := p.history.Name(failed[0].Path)
	return fmt.Errorf("%s could not be restored; %s: %w", count(len(failed), "file"), first, failed[0].Skip)
}

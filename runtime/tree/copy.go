package tree

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/secret"
	"toolgate/runtime/shell"
)

// This file has the copies, archives and moves of folders.

// addArchived adds the files of tar -T - and zip -@, whose names are their input.
func (l *line) addArchived(c *op.Command) {
	o := optionsOf(c)
	isInput := func(name string) bool { return name == "" || name == "-" || shell.IsStream(name) }
	if slices.ContainsFunc(o.values(program.IsNameFile), isInput) {
		l.Open(c, program.Read, l.view.InputListing(c.Dir), false, c.Dir)
	}
}

func (l *line) addCopied(c *op.Command, role program.Role, roots Entries, under paths.Place) {
	leaves := func(f op.File) bool { return f.Role.Is(program.Into) && f.Scope != bundle.Inside }
	about := secrets
	// A secret that moves with its folder stays what it is.
	if role.Is(program.Move) && !slices.ContainsFunc(c.Files, leaves) {
		about = 0
	}
	g := l.guard(l.interest, role, about)
	g.under(under)
	c.Files = append(c.Files, g.gather(l.copied(c, roots, g, g.wants))...)
}

// copied yields the files that a copy or an archive takes from some folders.
func (l *line) copied(c *op.Command, roots Entries, only *guard, want func(Entry) bool) Entries {
	return func(yield func(Entry) bool) {
		o, filter := optionsOf(c), &Filter{}
		if o.kind == program.WalkCopy {
			filter.Follow, filter.Excludes = o.Is(program.FollowsLinks), o.copyExcludes(l.Disk, c)
		}
		for root := range roots {
			if !root.IsDir() || isDependency(root) || o.Is(program.ListsOnly|program.StaysOut) {
				continue
			}
			name := root.Name()
			meansContents := name == "." || strings.HasSuffix(name, "/") || strings.HasSuffix(name, "/.")
			if o.Is(program.FromBase) && !meansContents {
				root = root.Named(path.Base(name))
			} else if o.Is(program.FromBase | program.FromTop) {
				root = root.Named("")
			}
			for e := range l.files(Only(root), filter, only, want) {
				if !e.IsLink() && !yield(e) {
					return
				}
			}
		}
	}
}

func (l *line) Arrive(c *op.Command, role program.Role, source, destination string) {
	from, to := l.At(c.Dir, source), l.ws.Locate(c.Dir, destination)
	if from.Type == 0 || to.Unknown {
		return
	}
	from = l.follow(from)
	arrivals := func(want func(Entry) bool) Entries {
		arrival := func(e Entry) Entry { return Entry{Path: to.Path + e.Path[len(from.Path):], Type: fs.ModeIrregular} }
		return func(yield func(Entry) bool) {
			for e := range l.copied(c, Only(from), nil, func(e Entry) bool { return want(arrival(e)) }) {
				if !yield(l.At("/", arrival(e).Path)) {
					return
				}
			}
		}
	}
	if from.IsDir() {
		l.noteReach(c, program.Write, arrivals(All))
	}
	if l.isTemporary(to.Path) {
		return
	}
	about := settings
	// A folder that is renamed plants nothing new.
	if role.Is(program.Move) && !to.Dir && paths.Holds(l.ws.Root, from.Path) {
		about = 0
	}
	if from.Exists() {
		g := l.guard(l.interest, program.Write, about)
		g.under(to)
		c.Files = append(c.Files, g.gather(arrivals(g.wants))...)
	}
	if role.Is(program.Delete) && to.Dir {
		l.addDeletedBySync(c, from, to)
	}
}

// markIgnored marks the files of secrets that a command copies to where git ignores them.
func (l *line) markIgnored(c *op.Command) {
	for i := range c.Files {
		file := &c.Files[i]
		if file.Role.Is(program.Into) && !file.Unknown && secret.Place(&file.Place) && !l.changesIgnoreFiles() {
			e := Entry{Path: file.Path}
			file.Ignored = !l.isTracked(e) && l.ignoring(ignoring{git: true}).verdict(e) == Yes
		}
	}
}

package tree

import (
	"slices"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/shell"
)

// This file has the programs that print a listing, or hand one on.

func (l *line) Printed(c *op.Command, dir string, split bool) string {
	if word, ok := l.printed[c]; ok {
		return word
	}
	s := l.listedBy(c)
	if s.entries == nil {
		return ""
	}
	if split {
		s = l.split(s, dir)
	}
	word := l.word(s)
	remember(l.Disk, &l.printed, c, word)
	return word
}

func (l *line) Found(c *op.Command) (word, dir string) {
	switch o := optionsOf(c); o.kind {
	case program.WalkFd:
		return l.word(l.listedByFd(c, o)), c.Dir
	case program.WalkFind:
		f := parseFind(c.Words)
		s := l.reaching(c, f, func(action program.Primary) bool { return action == program.FindExec })
		if !slices.Contains(c.Words, "-execdir") && !slices.Contains(c.Words, "-okdir") {
			return l.word(s), c.Dir
		}
		// The command runs in the folder of each file, so only absolute names hold there.
		absolute := l.renamed(s, c.Dir, func(name string) string { return paths.Join(c.Dir, name) })
		for _, folder := range s.whole {
			absolute.whole = append(absolute.whole, paths.Join(c.Dir, folder))
		}
		return l.word(absolute), paths.Join(c.Dir, f.roots[0])
	}
	return "", ""
}

// maxStages is more commands than a pipeline of filters has.
const maxStages = 32

// listedBy returns the names that a command prints.
func (l *line) listedBy(c *op.Command) listing {
	if c == nil || c.Elsewhere || paths.HasHole(c.Dir) || len(c.Words) == 0 || l.view.IsFunction(c) {
		return listing{}
	}
	if l.stages == maxStages || !l.ws.Budget.Spend(budget.Command) {
		return listing{}
	}
	l.stages++
	defer func() { l.stages-- }()
	switch o := optionsOf(c); {
	case o.kind == 0 && c.Use.Has(program.Command): // timeout 9 find, or xargs grep -l
		sure := slices.DeleteFunc(slices.Clone(c.Inner), func(inner *op.Command) bool { return inner.Possible })
		return l.listedBy(l.view.Printer(sure))
	case o.kind == program.WalkFind:
		return l.listedByFind(c)
	case o.kind == program.WalkFd && !c.Use.Has(program.Exec) && !o.Is(program.PrintsOther):
		return l.listedByFd(c, o)
	case o.kind == program.WalkLs:
		return l.listedByLs(c, o)
	case (o.kind == program.WalkGitFiles || o.kind == program.WalkGitDiff) && o.Is(program.PrintsNames):
		return l.listedByGit(c, o)
	case isSearch(o.kind):
		return l.listedBySearch(c)
	case o.kind == program.WalkFilter:
		return l.listedByFilter(c, o)
	}
	if operands, respell := shell.Respelling(c, l.ws); respell != nil {
		if s := l.namedByAll(operands, c.Dir); s.isKnown() || s.deep {
			return l.renamed(s, c.Dir, respell)
		}
	}
	return listing{}
}

// reaching returns the files that reach some of find's actions.
func (l *line) reaching(c *op.Command, f *find, wanted func(program.Primary) bool) listing {
	roots := l.namedByAll(f.roots, c.Dir)
	s := l.walked(roots, c.Dir, f.names, func(only *guard) Entries { return l.found(f, roots.all(), wanted, only) })
	s.partial = s.partial || c.Use.Has(program.Read) // its roots are in a file
	if !shell.Narrows(c) {
		s.whole = roots.samples
	}
	return s
}

func (l *line) listedByFind(c *op.Command) listing {
	f := parseFind(c.Words)
	if slices.Equal(f.actions, []program.Primary{program.FindExec}) { // -exec grep -l x {} +
		return l.listedBy(l.view.Printer(c.Inner))
	}
	prints := func(action program.Primary) bool { return action != program.FindDelete && action != program.FindSave }
	s := l.reaching(c, f, prints)
	printsOther := slices.Contains(f.actions, program.FindFormat) || slices.Contains(f.actions, program.FindExec)
	s.partial = s.partial || printsOther
	return s
}

// listedByFd tries none of its tests: any file that is neither hidden nor ignored may pass them.
func (l *line) listedByFd(c *op.Command, o options) listing {
	roots, filter := l.namedByAll(o.operandsOr("."), c.Dir), o.filter(l.ws.Resolve(c.Dir))
	filter.Folders = true
	s := l.walked(roots, c.Dir, nil, func(only *guard) Entries { return l.files(roots.all(), filter, only, All) })
	s.partial = s.partial || o.Is(program.Unknown)
	if shell.Narrows(c) {
		return s.keeping(unsure)
	}
	s.whole = roots.samples
	return s
}

func (l *line) listedByLs(c *op.Command, o options) listing {
	operands := o.operandsOr(".")
	filter := &Filter{SkipHidden: !o.Is(program.ShowsHidden | program.Unknown), Folders: true, MaxDepth: 1}
	if o.Is(program.Descends) {
		filter.MaxDepth = 0
	}
	s := l.namedByAll(operands, c.Dir).replacing(func(root Entry, yield func(Entry) bool) bool {
		names := Only(root)
		if folder := l.follow(root); folder.IsDir() && !o.Is(program.StaysOut) {
			names = l.Files(Only(folder.Named("")), filter, All)
		}
		for e := range names {
			e.Unsure = root.Unsure || o.Is(program.PrintsSome)
			if e.Exists() && !yield(e) {
				return false
			}
		}
		return true
	})
	s.whole, s.deep = nil, false
	s.partial = s.partial || o.Is(program.PrintsOther|program.Unknown|program.Descends)
	if place := l.ws.Locate(c.Dir, operands[0]); len(operands) == 1 && place.Dir && !o.Is(program.StaysOut) {
		s.samples = []string{"*"}
		if place.Path == l.ws.Resolve(c.Dir) && !o.Is(program.PrintsSome) {
			s.whole = []string{"."}
		}
	}
	return s
}

func (l *line) listedByGit(c *op.Command, o options) listing {
	g := gitFiles{dir: l.ws.Resolve(c.Dir), pathspecs: o.operands, fromTop: o.Is(program.FromTop), status: o.status()}
	isExact := !o.Is(program.PrintsSome | program.Unknown)
	if o.kind == program.WalkGitDiff {
		var revisions bool
		g.pathspecs, revisions = l.pathspecs(c, o.operands)
		g.status = modified
		if revisions || o.Is(program.InTracked|program.Unknown) {
			g.status, isExact = clean|modified, false
		}
	}
	s := listing{deep: true, partial: o.Is(program.Unknown), samples: []string{"*"}}
	s.entries = func(*guard) Entries { return l.inGit(g, nil, All) }
	if !isExact {
		return s.keeping(unsure)
	}
	return s
}

// listedByFilter is for head, sort and their like.
// After one that rewrites lines, the names still count, and so does any other.
func (l *line) listedByFilter(c *op.Command, o options) listing {
	s := l.listedBy(l.view.Printer(c.Input))
	if s.entries == nil || c.Use.Has(program.Read) || c.Document != "" {
		return listing{}
	}
	s.partial = s.partial || o.Is(program.PrintsOther|program.Unknown)
	if s.partial || o.Is(program.PrintsSome) {
		s.whole = nil
		return s.keeping(unsure)
	}
	return s
}

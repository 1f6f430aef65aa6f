package shell

import (
	"path"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/tree"
)

// below adds what a command reaches through the folders that it is given.
func (w *walker) below(c *op.Command) {
	if len(c.Input) > 0 && c.Use.Traits.Is(program.Recursive|program.Stores) {
		w.archived(c)
	}
	if !c.Use.Traits.Is(program.Recursive) && c.Use.Program() != "git" || w.elsewhere {
		return
	}
	walk := program.WalkOf(&c.Use)
	switch {
	case walk != nil && walk.Kind <= program.WalkGitGrep:
		w.searchBelow(c, w.searchOf(c))
	case walk != nil && walk.Kind == program.WalkFind:
		w.deletedByFind(c)
	case walk != nil && walk.Kind == program.WalkGitAdd:
		w.staged(c, optionsOf(c))
	case c.Use.Traits.Is(program.Recursive):
		w.belowOperands(c)
	}
}

// archived adds the files of tar -T - and zip -@, whose names are their input.
func (w *walker) archived(c *op.Command) {
	o := optionsOf(c)
	if !slices.ContainsFunc(o.values(program.IsNameFile), func(name string) bool { return name == "" || name == "-" || isStream(name) }) {
		return
	}
	if name, ok := w.fedListing(c.Dir, false); ok {
		w.addFiles(c, program.Read, name, c.Dir)
	}
}

func (w *walker) belowOperands(c *op.Command) {
	var matches []tree.Entry // the files of rm -r src/*, which the command does not name
	for _, file := range slices.Clone(c.Files) {
		deletes := file.Role.Is(program.Delete)
		switch {
		case file.Below || file.Unknown || file.Role.Is(program.Into|program.Link):
		case deletes && (paths.Holds(file.Path, w.ws.RealHome()) || paths.Holds(file.Path, path.Dir(w.ws.Root))): // a floor denies it
		case file.Dir || deletes && !file.Exists && len(w.disk.moves) > 0:
			w.addBelow(c, file.Role, tree.Only(w.spelled(c, &file)), file.Place)
		case deletes && file.Exists && !w.isSpelledOut(c, &file):
			matches = append(matches, w.onDisk().At("/", file.Path))
		}
	}
	if len(matches) > 0 {
		w.addDeleted(c, slices.Values(matches), w.ws.Locate("/", path.Dir(matches[0].Path)))
	}
}

func (w *walker) isSpelledOut(c *op.Command, file *op.File) bool {
	base := path.Base(file.Path)
	return w.budget.Spend(len(c.Words)*len(base)) && slices.ContainsFunc(c.Words, func(word string) bool { return path.Base(word) == base })
}

// spelled returns a command's file under the name that it is given, which is what globs and excludes see.
func (w *walker) spelled(c *op.Command, file *op.File) tree.Entry {
	e, dir := w.onDisk().At("/", file.Path), c.Dir
	for _, arg := range c.Use.Args[:min(len(c.Use.Args), maxStages)] {
		if arg.Role.Is(program.Base) {
			dir = paths.Join(dir, arg.Text)
		} else if arg.Option == "" && arg.Role.Is(program.Files) && w.ws.Locate(dir, arg.Text).Path == file.Path {
			return e.Named(arg.Text)
		}
	}
	if name, ok := paths.Below(w.ws.Resolve(dir), file.Path); ok && name != "" {
		return e.Named(name)
	}
	return e
}

// addBelow adds what a command that copies, moves or deletes some entries does to the files in them.
func (w *walker) addBelow(c *op.Command, role program.Role, roots tree.Entries, under paths.Place) {
	if role.Is(program.Read) || role.Is(program.Move) && !role.Is(program.Into) {
		w.addCopied(c, role&(program.Read|program.Move|program.Sent), roots, under)
	}
	if role.Is(program.Delete) && !role.Is(program.Into|program.Read) { // what tar --remove-files deletes is in its archive
		w.addDeleted(c, roots, under)
	}
}

func (w *walker) addCopied(c *op.Command, role program.Role, roots tree.Entries, under paths.Place) {
	concerns := tree.Secrets
	if role.Is(program.Move) && !leavesWorkspace(c) { // a secret that moves with its folder stays what it is
		concerns = 0
	}
	if stakes := w.onDisk().Stakes(w.interest, role, concerns); stakes != nil {
		stakes.Under(under)
		stakes.AddAll(w.copied(c, roots, &tree.Filter{For: stakes}, stakes.Wants))
		c.Files = append(c.Files, stakes.Files()...)
	}
}

func leavesWorkspace(c *op.Command) bool {
	return slices.ContainsFunc(c.Files, func(f op.File) bool { return f.Role.Is(program.Into) && f.Scope != bundle.Inside })
}

// copied yields the files that a copy or an archive takes from some folders.
func (w *walker) copied(c *op.Command, roots tree.Entries, filter *tree.Filter, want func(tree.Entry) bool) tree.Entries {
	o := optionsOf(c)
	if o.Walk != nil && o.Kind == program.WalkCopy {
		filter.Follow, filter.Excludes = o.Is(program.FollowsLinks), o.copyExcludes(w.onDisk(), c)
	}
	return func(yield func(tree.Entry) bool) {
		for root := range roots {
			if !root.IsDir() || tree.IsDependency(root) || o.Is(program.ListsOnly|program.StaysOut) {
				continue
			}
			switch name := root.Name(); {
			case o.Is(program.FromBase) && !meansContents(literal(name)) && name != ".":
				root = root.Named(path.Base(name))
			case o.Is(program.FromBase | program.FromTop):
				root = root.Named("")
			}
			for e := range w.onDisk().Files(tree.Only(root), filter, want) {
				if !e.IsLink() && !yield(e) {
					return
				}
			}
		}
	}
}

func (w *walker) deletion(c *op.Command) *tree.Delete {
	return &tree.Delete{
		Disk: w.onDisk(), Stakes: w.onDisk().Stakes(w.interest, program.Delete, tree.Secrets),
		Weighs: w.interest.Effect(bundle.DiscardWork), InScript: c.InScript,
	}
}

func (w *walker) addDeleted(c *op.Command, roots tree.Entries, under paths.Place) {
	del := w.deletion(c)
	if del.Stakes == nil && !del.Weighs {
		return
	}
	del.Stakes.Under(under)
	below := c.Use.Traits.Is(program.Recursive) && !c.Use.Has(program.Exec|program.Filter)
	for root := range roots {
		if len(w.disk.moves) > 0 {
			del.Spared = w.isMovedAway
		}
		del.Take(root, below)
		for i := 0; i < len(w.disk.moves) && w.budget.Spend(len(root.Path)); i++ {
			if move := w.disk.moves[i]; paths.Holds(root.Path, move.to) {
				del.Spared = nil
				del.Take(w.onDisk().At("/", move.from), true)
			}
		}
	}
	noteDeleted(c, del, under)
}

func noteDeleted(c *op.Command, del *tree.Delete, under paths.Place) {
	c.Files = append(c.Files, del.Stakes.Files()...)
	if loss, ok := del.Loss(under); ok {
		c.Facts = append(c.Facts, loss)
	}
}

func (w *walker) isMovedAway(e tree.Entry) bool {
	return w.budget.Spend(len(w.disk.moves)*len(e.Path)/4) &&
		slices.ContainsFunc(w.disk.moves, func(m move) bool { return m.from == e.Path && !m.fails })
}

// staged adds the protected files that git add takes from folders, and git commit -a from the repository.
func (w *walker) staged(c *op.Command, o options) {
	if !o.Is(program.Descends) || o.Is(program.ListsOnly) || len(o.operands) == 0 && !o.Is(program.FromTop) || paths.HasHole(c.Dir) {
		return
	}
	g := tree.GitFiles{Dir: w.ws.Resolve(c.Dir), FromTop: o.Is(program.FromTop), Status: tree.Modified}
	g.Pathspecs = slices.DeleteFunc(slices.Clone(o.operands), func(spec string) bool { return strings.Contains(spec, listingOpens) })
	if len(g.Pathspecs) == 0 && len(o.operands) > 0 {
		return
	}
	if o.Is(program.InUntracked) && !o.Is(program.InTracked) {
		if g.Status |= tree.Untracked; o.Is(program.InIgnored) {
			g.Status |= tree.Ignored
		}
	}
	if w.changesIgnoreFiles() { // as in echo .env >> .gitignore && git add .
		w.onDisk().Written = w.writtenText
		defer func() { w.files.Written = nil }()
	}
	if stakes := w.onDisk().Stakes(w.interest, program.Read, tree.Secrets); stakes != nil {
		g.For = stakes
		stakes.AddAll(keep(w.onDisk().InGit(g, stakes.Wants), func(e tree.Entry) tree.Truth {
			return tree.TruthOf(e.Type == 0 && w.ws.Locate("/", e.Path).Exists)
		}))
		c.Files = append(c.Files, stakes.Files()...)
	}
}

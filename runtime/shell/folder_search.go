package shell

import (
	"path"
	"slices"
	"strings"

	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/tree"
	"toolgate/runtime/wordlist"
)

// searchOf returns the options of grep or its like, and nil for any other command.
func (w *walker) searchOf(c *op.Command) *options {
	if walk := program.WalkOf(&c.Use); walk == nil || walk.Kind > program.WalkGitGrep {
		return nil
	}
	o := w.configured(c, optionsOf(c))
	if c.Use.Traits.Is(program.Recursive) {
		o.Sense |= program.Descends
	}
	return &o
}

// maxConfig is far more than a file of options holds.
const maxConfig = 64 << 10

// configured puts the options of rg's own file before those of the command.
func (w *walker) configured(c *op.Command, o options) options {
	const variable = "RIPGREP_CONFIG_PATH"
	name := w.ws.Getenv(variable)
	for _, assign := range c.Assigns {
		if value, ok := strings.CutPrefix(assign, variable+"="); ok {
			name = value
		}
	}
	if name == "" || c.Use.Program() != "rg" || slices.Contains(c.Words, "--no-config") {
		return o
	}
	data, err := paths.ReadFile(paths.Join(c.Dir, name), maxConfig)
	if err != nil && w.disk.count() == 0 && !paths.HasHole(name) { // rg goes on without it
		return o
	}
	words := []string{"rg"}
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			words = append(words, line)
		}
	}
	all := &op.Command{Words: append(words, c.Words[1:]...)}
	all.Use = program.Parse("rg", all.Words)
	if o = optionsOf(all); err != nil || !w.budget.Spend(len(data)*stepsPerParsedByte) {
		o.Sense |= program.Unknown
	}
	return o
}

// readsInput reports whether a search is of its input, and not of files or the current directory.
func readsInput(c *op.Command, o *options) bool {
	fed := c.Parent != nil && c.Parent.Use.Traits.Is(program.Feeds)
	piped := o.Kind == program.WalkRipgrep && len(c.Input) > 0 && !fed && !o.Is(program.ListsOnly)
	return len(o.operands) == 0 && (piped || !o.Is(program.Descends))
}

// searchBelow adds the protected files of which a search of folders would print a line.
func (w *walker) searchBelow(c *op.Command, o *options) {
	if o.Is(program.PrintsLines) {
		c.Use.Traits &^= program.Quiet
	}
	switch {
	case o.Kind == program.WalkGitGrep:
		w.addSearched(c, o, nil, paths.Place{})
	case len(o.operands) == 0 && !readsInput(c, o) && !w.stdin.known:
		w.addSearched(c, o, tree.Only(w.onDisk().At(c.Dir, ".")), w.ws.Locate(c.Dir, "."))
	default:
		for _, file := range slices.Clone(c.Files) {
			if file.Dir && !file.Below && file.Role == program.Read {
				w.addSearched(c, o, tree.Only(w.spelled(c, &file)), file.Place)
			}
		}
	}
}

func (w *walker) addSearched(c *op.Command, o *options, roots tree.Entries, under paths.Place) {
	if o.Is(program.PrintsNames|program.PrintsNoLine) && !o.Is(program.Unknown) {
		return
	}
	if stakes := w.onDisk().Stakes(w.interest, program.Read, tree.Secrets); stakes != nil {
		stakes.Under(under)
		stakes.AddAll(w.matching(c, o, roots, stakes))
		c.Files = append(c.Files, stakes.Files()...)
	}
}

// matching yields the files that a search lets in, and in which it finds its pattern. With stakes, only those that they want.
func (w *walker) matching(c *op.Command, o *options, roots tree.Entries, stakes *tree.Stakes) tree.Entries {
	want := stakes.Wants
	if stakes == nil {
		want = tree.All
	}
	disk, dir, pattern := w.onDisk(), w.ws.Resolve(c.Dir), o.pattern()
	var files tree.Entries
	switch {
	case o.Kind == program.WalkGitGrep && o.Is(program.InIgnored): // --no-index needs no repository
		files = disk.Files(tree.Only(disk.At(dir, ".")), &tree.Filter{For: stakes}, want)
	case o.Kind == program.WalkGitGrep:
		specs, revisions := w.pathspecs(c, o.operands)
		if files = disk.InGit(tree.GitFiles{Dir: dir, Pathspecs: specs, Status: o.status(), For: stakes}, want); revisions {
			pattern.Texts = nil // the files are not those on the disk
		}
	case o.Kind == program.WalkRipgrep:
		filter := o.ignoring(dir, ".rgignore")
		if filter.For = stakes; w.changesIgnoreFiles() {
			filter.GitIgnore, filter.IgnoreFiles, filter.SkipHidden = false, nil, false
		}
		files = disk.Files(roots, filter, want)
	default:
		filter := &tree.Filter{Follow: o.Is(program.FollowsLinks), For: stakes}
		if !o.Is(program.Unknown) {
			filter.Excludes = o.grepExcludes(disk)
		}
		files = disk.Files(keep(roots, func(e tree.Entry) tree.Truth {
			return tree.TruthOf(!e.IsDir() || o.Is(program.Descends|program.Unknown))
		}), filter, want)
	}
	if !o.Is(program.ListsOnly) {
		files = disk.Matching(files, pattern)
	}
	if o.Is(program.PrintsSome | program.Unknown) {
		return keep(files, unsure)
	}
	return files
}

// changesIgnoreFiles reports whether an earlier command may have changed what is ignored.
func (w *walker) changesIgnoreFiles() bool {
	isIgnoreFile := func(name string) bool { return wordlist.Has(".gitignore .ignore .rgignore .fdignore", path.Base(name)) }
	for name := range w.disk.removed {
		if isIgnoreFile(name) {
			return true
		}
	}
	return w.budget.Spend(len(w.disk.writers)*stepsPerField) && slices.ContainsFunc(w.disk.writers, func(c *op.Command) bool {
		return slices.ContainsFunc(c.Files, func(f op.File) bool { return f.Role.Is(program.Changes) && isIgnoreFile(f.Path) })
	})
}

// listedBySearch is for grep -l and rg --files, and for a grep that narrows a listing.
func (w *walker) listedBySearch(c *op.Command) *listing {
	o := w.searchOf(c)
	if readsInput(c, o) {
		return w.narrowedBySearch(c, o)
	}
	if !o.Is(program.PrintsNames) {
		return nil
	}
	roots := w.listingOfWords(o.operandsOr("."), c.Dir)
	// Only a file that the policy could be about is read: to take any other for a match does no harm.
	stakes := w.onDisk().Stakes(w.interest, program.Read|program.Write, tree.Secrets|tree.Guarded)
	all := *o
	all.Sense |= program.ListsOnly
	pattern := o.pattern()
	l := w.walked(roots, keep(w.matching(c, &all, roots.entries, nil), func(e tree.Entry) tree.Truth {
		switch {
		case o.Is(program.ListsOnly):
			return tree.Yes
		case stakes.Wants(e):
			return w.onDisk().Prints(e, pattern)
		}
		return tree.Maybe
	}))
	if l.partial = l.partial || o.Is(program.Unknown); len(o.operands) == 0 {
		return w.renamed(l, c.Dir, func(name string) string { return strings.TrimPrefix(name, "./") })
	}
	return l
}

func (w *walker) narrowedBySearch(c *op.Command, o *options) *listing {
	from := w.listingOf(w.printerOf(c.Input))
	if from == nil || o.Is(program.PrintsNames|program.PrintsNoLine) || c.Document != "" {
		return nil
	}
	pattern := o.pattern()
	l := from.keeping(func(e tree.Entry) tree.Truth { return w.onDisk().Selects(pattern, e.Name()) })
	if l.whole, l.partial = nil, l.partial || o.Is(program.PrintsOther|program.Unknown); from.partial {
		pattern.Texts = nil // its lines are more than the names
	}
	l.samples = nil
	for _, sample := range from.samples {
		l.samples = append(l.samples, dirname(sample)+"/*")
	}
	return l
}

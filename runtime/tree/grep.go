package tree

import (
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/shell"
)

// This file has grep, rg and their like.

func isSearch(kind program.WalkKind) bool {
	return kind == program.WalkGrep || kind == program.WalkRipgrep || kind == program.WalkGitGrep
}

// searchOf returns the options of a search.
func (l *line) searchOf(c *op.Command) *options {
	o := l.configured(c, optionsOf(c))
	if c.Use.Traits.Is(program.Recursive) {
		o.Meaning |= program.Descends
	}
	return &o
}

// maxOptionsFile is far more than a file of options holds.
const maxOptionsFile = 64 << 10

// configured puts the options of the program's own file before those of the command.
func (l *line) configured(c *op.Command, o options) options {
	variable := o.walk.OptionsVariable
	if variable == "" || slices.Contains(c.Words, "--no-config") {
		return o
	}
	name := l.view.Getenv(c, variable)
	if name == "" {
		return o
	}
	file := l.ws.Locate(c.Dir, name)
	data, _ := l.contents(file.Path, maxOptionsFile) // rg goes on without one that it cannot read
	words := []string{c.Words[0]}
	for text := range strings.Lines(string(data)) {
		text = strings.TrimSpace(text)
		if text != "" && text[0] != '#' && l.ws.Budget.Spend(budget.Kept) {
			words = append(words, text)
		}
	}
	all := &op.Command{Words: append(words, c.Words[1:]...)}
	all.Use = program.Parse(c.Use.Program(), all.Words)
	o = optionsOf(all)
	if file.Unknown || len(data) > maxOptionsFile || l.hasChanged(file.Path) {
		o.Meaning |= program.Unknown
	}
	return o
}

func (l *line) hasChanged(file string) bool {
	return l.view.HasChanged(func(name string) bool { return paths.Holds(name, file) })
}

// readsInput reports whether a search is of its input, and not of files or the current directory.
func readsInput(c *op.Command, o *options) bool {
	fed := c.Parent != nil && c.Parent.Use.Traits.Is(program.Feeds)
	piped := o.kind == program.WalkRipgrep && len(c.Input) > 0 && !fed && !o.Is(program.ListsOnly)
	return len(o.operands) == 0 && (piped || !o.Is(program.Descends))
}

// addSearch adds the guarded files of which a search of folders would print a line, and marks the
// harmless among those that it names.
func (l *line) addSearch(c *op.Command) {
	descends := c.Use.Traits.Is(program.Recursive) || program.WalkOf(&c.Use).Kind == program.WalkGitGrep
	if !descends && !slices.ContainsFunc(c.Files, isSecretOperand) { // as most are
		return
	}
	o := l.searchOf(c)
	if o.Is(program.PrintsLines) {
		c.Use.Traits &^= program.Quiet
	}
	for i := range c.Files {
		if file := &c.Files[i]; isSecretOperand(*file) && !l.hasChanged(file.Path) {
			file.Harmless = l.printsNoSecret(file.Path, o.pattern())
		}
	}
	switch {
	case !descends:
	case o.kind == program.WalkGitGrep:
		l.addSearched(c, o, nil, paths.Place{})
	case len(o.operands) == 0 && !readsInput(c, o) && !l.view.HasInputText():
		l.addSearched(c, o, Only(l.At(c.Dir, ".")), l.ws.Locate(c.Dir, "."))
	default:
		for _, file := range slices.Clone(c.Files) {
			if file.Dir && !file.Below && file.Role == program.Read {
				l.addSearched(c, o, Only(l.spelled(c, &file)), file.Place)
			}
		}
	}
}

func (l *line) addSearched(c *op.Command, o *options, roots Entries, under paths.Place) {
	if o.Is(program.PrintsNames|program.PrintsNoLine) && !o.Is(program.Unknown) {
		return
	}
	g := l.guard(l.interest, program.Read, secrets)
	if g == nil {
		return
	}
	g.under(under)
	pattern := o.pattern()
	files, onDisk := l.searched(c, o, roots, g, g.wants)
	if !onDisk {
		pattern.texts = nil
	}
	l.addPrinted(g, files, pattern)
	for _, file := range g.files {
		file.Harmless = file.Harmless && onDisk && !l.hasChanged(file.Path)
		c.Files = append(c.Files, file)
	}
}

// searched yields the files that a search lets in. It reports whether it searches them as they are on the disk.
func (l *line) searched(c *op.Command, o *options, roots Entries, only *guard, want func(Entry) bool) (Entries, bool) {
	var files Entries
	dir, revisions := l.ws.Resolve(c.Dir), false
	switch {
	case o.kind == program.WalkGitGrep && o.Is(program.InIgnored): // --no-index needs no repository
		files = l.files(Only(l.At(dir, ".")), &Filter{}, only, want)
	case o.kind == program.WalkGitGrep:
		var specs []string
		specs, revisions = l.pathspecs(c, o.operands)
		files = l.inGit(gitFiles{dir: dir, pathspecs: specs, status: o.status()}, only, want)
	case o.kind == program.WalkRipgrep:
		filter := o.filter(dir)
		if l.changesIgnoreFiles() {
			filter.GitIgnore, filter.IgnoreFiles, filter.SkipHidden = false, nil, false
		}
		files = l.files(roots, filter, only, want)
	default:
		filter := &Filter{Follow: o.Is(program.FollowsLinks)}
		if !o.Is(program.Unknown) {
			filter.Excludes, filter.Includes = o.grepExcludes(l.Disk), o.grepIncludes()
		}
		isSearched := func(e Entry) Truth { return TruthOf(!e.IsDir() || o.Is(program.Descends|program.Unknown)) }
		files = l.files(keep(roots, isSearched), filter, only, want)
	}
	if o.Is(program.PrintsSome | program.Unknown) {
		files = keep(files, unsure)
	}
	return files, !revisions
}

// listedBySearch is for grep -l and rg --files, and for a grep that narrows a listing.
func (l *line) listedBySearch(c *op.Command) listing {
	o := l.searchOf(c)
	if readsInput(c, o) {
		return l.narrowedBySearch(c, o)
	}
	if !o.Is(program.PrintsNames) {
		return listing{}
	}
	roots := l.namedByAll(o.operandsOr("."), c.Dir)
	s := l.walked(roots, c.Dir, nil, func(only *guard) Entries {
		files, _ := l.searched(c, o, roots.all(), only, All)
		return files
	})
	s.partial = s.partial || o.Is(program.Unknown)
	if !o.Is(program.ListsOnly) {
		// Only a guarded file is read: to take any other for a match does no harm.
		g, pattern := l.guard(l.interest, program.Read|program.Write, secrets|settings), o.pattern()
		s = s.keeping(func(e Entry) Truth {
			if g.wants(e) {
				return l.prints(e, pattern)
			}
			return Maybe
		})
	}
	if len(o.operands) == 0 {
		return l.renamed(s, c.Dir, func(name string) string { return strings.TrimPrefix(name, "./") })
	}
	return s
}

func (l *line) narrowedBySearch(c *op.Command, o *options) listing {
	from := l.listedBy(l.view.Printer(c.Input))
	if from.entries == nil || o.Is(program.PrintsNames|program.PrintsNoLine) || c.Document != "" {
		return listing{}
	}
	pattern := o.pattern()
	if from.partial { // its lines are more than the names
		pattern.texts = nil
	}
	s := from.keeping(func(e Entry) Truth { return l.selects(pattern, e.Name()) })
	s.whole, s.samples = nil, nil
	s.partial = s.partial || o.Is(program.PrintsOther|program.Unknown)
	for _, sample := range from.samples {
		s.samples = append(s.samples, shell.Dirname(sample)+"/*")
	}
	return s
}

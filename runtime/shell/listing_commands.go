package shell

import (
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/tree"
)

// fedListing returns the field for the names that a command reads from its input, if they are a listing.
func (w *walker) fedListing(dir string, splits bool) (field, bool) {
	if text := holed(strings.TrimSpace(w.stdin.text)); w.stdin.known {
		return text, w.isListing(text)
	}
	printer := w.printerOf(w.stdin.from)
	if f, ok := w.byCause[printer]; ok {
		return f, true
	}
	l := w.listingOf(printer)
	if l == nil {
		return unknown, false
	}
	if splits {
		l = w.split(l, dir)
	}
	remember(&w.byCause, printer, w.asField(l))
	return w.byCause[printer], true
}

// onlyPrinter returns the command whose output is that of a list: the last, if the others only feed it or print nothing.
func onlyPrinter(commands []*op.Command) *op.Command {
	last := lastCommand(commands)
	if last == nil || len(commands) > maxStages {
		return nil
	}
	feeds := func(c *op.Command) bool {
		return slices.ContainsFunc(commands, func(other *op.Command) bool {
			return !other.Redirect && (slices.Contains(other.Input, c) || slices.Contains(other.Substituted, c))
		})
	}
	for _, c := range commands {
		if c != last && !c.Redirect && c.Name() != "cd" && !feeds(c) {
			return nil
		}
	}
	return last
}

// printerOf is onlyPrinter, but it looks through a file that the line has written: find . > list; xargs rm < list.
func (w *walker) printerOf(commands []*op.Command) *op.Command {
	printer := onlyPrinter(commands)
	reader := printer
	if len(commands) == 1 && commands[0].Redirect {
		reader = commands[0]
	} else if printer == nil || printer.Name() != "cat" {
		return printer
	}
	if len(reader.Files) != 1 || reader.Files[0].Role != program.Read || !w.budget.Spend(len(w.disk.writers)*budget.Word) {
		return printer
	}
	for _, writer := range slices.Backward(w.disk.writers) {
		if slices.ContainsFunc(writer.Files, func(f op.File) bool { return f.Path == reader.Files[0].Path }) {
			if !writer.Redirect || writer.Files[0].Role != program.Write || slices.ContainsFunc(writer.Plain, isOfErrors) {
				break
			}
			return onlyPrinter(writer.Input)
		}
	}
	return printer
}

func isOfErrors(redirection string) bool { return strings.HasPrefix(redirection, "2") }

// maxStages is more commands than a pipeline of filters has.
const maxStages = 32

// listingOf returns the names that a command prints, or nil if it prints anything else.
func (w *walker) listingOf(c *op.Command) *listing {
	if c == nil || c.Elsewhere || paths.HasHole(c.Dir) || len(c.Words) == 0 || w.named[c.Words[0]] != nil {
		return nil
	}
	if w.stages == maxStages || !w.budget.Spend(budget.Command) {
		return nil
	}
	w.stages++
	defer func() { w.stages-- }()
	o := optionsOf(c)
	switch {
	case o.Walk == nil && c.Use.Has(program.Command): // timeout 9 find, or xargs grep -l
		return w.listingOf(onlyPrinter(slices.DeleteFunc(slices.Clone(c.Inner), func(inner *op.Command) bool { return inner.Possible })))
	case o.Walk == nil:
		return nil
	}
	switch o.Kind {
	case program.WalkFind:
		return w.printedByFind(c)
	case program.WalkFd:
		if c.Use.Has(program.Exec) || o.Is(program.PrintsOther) {
			return nil
		}
		return w.foundByFd(c, o)
	case program.WalkLs:
		return w.listedByLs(c, o)
	case program.WalkGitFiles, program.WalkGitDiff:
		return w.listedByGit(c, o)
	case program.WalkGrep, program.WalkRipgrep, program.WalkGitGrep:
		return w.listedBySearch(c)
	case program.WalkFilter:
		return w.narrowed(c, o)
	case program.WalkEcho, program.WalkRealpath, program.WalkDirname, program.WalkBasename:
		return w.respelled(c, o)
	}
	return nil
}

// listingOfWords returns all that some words name.
func (w *walker) listingOfWords(words []string, dir string) *listing {
	all, parts := &listing{}, make([]*listing, len(words))
	for i, word := range words {
		f := holed(word)
		if isPattern(word) && !w.ws.LocateLink(dir, word).Exists {
			f.glob = word
		}
		parts[i] = w.listingOfField(f, dir)
		all.samples, all.whole = append(all.samples, parts[i].samples...), append(all.whole, parts[i].whole...)
		all.deep, all.partial = all.deep || parts[i].deep, all.partial || parts[i].partial
	}
	all.entries = func(yield func(tree.Entry) bool) {
		for _, part := range parts {
			for e := range part.entries {
				if !yield(e) {
					return
				}
			}
		}
	}
	return all
}

// walked returns the listing of a walk from some roots. Its samples are the roots with some names below them.
func (w *walker) walked(roots *listing, entries tree.Entries, names ...string) *listing {
	l := &listing{entries: entries, deep: true, partial: roots.partial}
	if len(names) == 0 {
		names = []string{"*"}
	}
	for _, root := range roots.samples {
		for _, name := range names[:min(len(names), maxStages)] {
			if !paths.HasHole(name) && w.budget.Spend(budget.Kept+len(root+name)*budget.Byte) {
				l.samples = append(l.samples, strings.TrimSuffix(root, "/")+"/"+name)
			}
		}
	}
	return l
}

// keep returns the entries that may pass a test.
func keep(entries tree.Entries, test func(tree.Entry) tree.Truth) tree.Entries {
	return func(yield func(tree.Entry) bool) {
		for e := range entries {
			passes := test(e)
			if e.Unsure = e.Unsure || passes == tree.Maybe; passes != tree.No && !yield(e) {
				return
			}
		}
	}
}

func unsure(tree.Entry) tree.Truth { return tree.Maybe }

func (w *walker) listedByLs(c *op.Command, o options) *listing {
	disk, operands := w.onDisk(), o.operandsOr(".")
	roots := w.listingOfWords(operands, c.Dir)
	filter := &tree.Filter{SkipHidden: !o.Is(program.ShowsHidden | program.Unknown), Folders: true, MaxDepth: 1}
	if o.Is(program.Descends) {
		filter.MaxDepth = 0
	}
	l := &listing{partial: roots.partial || o.Is(program.PrintsOther|program.Unknown|program.Descends), samples: roots.samples}
	l.entries = func(yield func(tree.Entry) bool) {
		for root := range roots.entries {
			names := tree.Only(root)
			if folder := disk.Follow(root); folder.IsDir() && !o.Is(program.StaysOut) {
				names = disk.Files(tree.Only(folder.Named("")), filter, tree.All)
			}
			for e := range names {
				if e.Unsure = root.Unsure || o.Is(program.PrintsSome); e.Exists() && !yield(e) {
					return
				}
			}
		}
	}
	if place := w.ws.Locate(c.Dir, operands[0]); len(operands) == 1 && place.Dir && !o.Is(program.StaysOut) {
		if l.samples = []string{"*"}; place.Path == w.ws.Resolve(c.Dir) && !o.Is(program.PrintsSome) {
			l.whole = []string{"."}
		}
	}
	return l
}

func (w *walker) listedByGit(c *op.Command, o options) *listing {
	g := tree.GitFiles{Dir: w.ws.Resolve(c.Dir), FromTop: o.Is(program.FromTop), Status: o.status()}
	revisions := false
	if g.Pathspecs = o.operands; o.Kind == program.WalkGitDiff {
		g.Pathspecs, revisions = w.pathspecs(c, o.operands)
		if g.Status = tree.Modified; revisions || o.Is(program.InTracked|program.Unknown) {
			g.Status = tree.Tracked
		}
	}
	if !o.Is(program.PrintsNames) {
		return nil
	}
	l := &listing{entries: w.onDisk().InGit(g, tree.All), deep: true, partial: o.Is(program.Unknown), samples: []string{"*"}}
	if o.Is(program.PrintsSome|program.Unknown) || o.Kind == program.WalkGitDiff && g.Status == tree.Tracked {
		l.entries = keep(l.entries, unsure)
	}
	return l
}

// pathspecs tells the paths among git's operands from the revisions, and reports whether there are any of those.
func (w *walker) pathspecs(c *op.Command, operands []string) (specs []string, revisions bool) {
	if dashes := slices.Index(c.Words, "--"); dashes >= 0 && len(c.Words)-dashes-1 <= len(operands) {
		specs = c.Words[dashes+1:]
		return specs, len(specs) < len(operands)
	}
	for i, operand := range operands {
		if strings.HasPrefix(operand, ":") || isPattern(operand) || w.ws.LocateLink(c.Dir, operand).Exists {
			return operands[i:], i > 0
		}
	}
	return nil, len(operands) > 0
}

package shell

import (
	"path"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/tree"
	"toolgate/runtime/wordlist"
)

// found returns the files that reach some of find's actions.
func (w *walker) found(c *op.Command, find *tree.Find, chosen func(tree.Action) bool) *listing {
	roots := w.listingOfWords(find.Roots, c.Dir)
	l := w.walked(roots, w.onDisk().Found(find, roots.entries, chosen), find.Names...)
	if l.partial = l.partial || slices.Contains(c.Words, "-files0-from"); !filtered(c) {
		l.whole = roots.samples
	}
	return l
}

func (w *walker) printedByFind(c *op.Command) *listing {
	find := tree.ParseFind(c.Words)
	l := w.found(c, find, func(a tree.Action) bool { return a.Kind != program.FindDelete && a.Kind != program.FindSave })
	for _, action := range find.Actions {
		l.partial = l.partial || action.Kind == program.FindFormat
		if action.Kind != program.FindExec {
			continue
		}
		if len(find.Actions) > 1 {
			l.partial = true
		} else { // -exec grep -l x {} +
			return w.listingOf(onlyPrinter(c.Inner))
		}
	}
	return l
}

// deletedByFind adds the files of -delete. It leaves a folder that is not empty.
func (w *walker) deletedByFind(c *op.Command) {
	if !w.budget.Spend(len(c.Words)*budget.Kept) {
		return
	}
	l := w.found(c, tree.ParseFind(c.Words), func(a tree.Action) bool { return a.Kind == program.FindDelete })
	l.whole, l.samples = nil, slices.DeleteFunc(l.samples, paths.HasHole) // its roots have met the floors
	l.entries = keep(l.entries, func(e tree.Entry) tree.Truth { return tree.TruthOf(!e.IsDir()) })
	w.addFiles(c, program.Delete, w.standIn(l), c.Dir)
}

// execute follows the command of find's -exec, or of fd's.
func (w *walker) execute(c *op.Command, words []field, at world) {
	if !w.budget.Borrow(size(words) + len(c.Words)*budget.Kept) {
		return
	}
	o := optionsOf(c)
	switch {
	case o.Walk != nil && o.Kind == program.WalkFd:
		w.executeFd(c, w.foundByFd(c, o), words, at)
		return
	case o.Walk == nil || o.Kind != program.WalkFind:
		w.wrapped(fill(words, "{}", unknown), at)
		return
	}
	find, own := tree.ParseFind(c.Words), 0
	for _, action := range find.Actions {
		if rest := c.Words[action.Word+1:]; action.Kind == program.FindExec && len(rest) >= len(words) && slices.Equal(rest[:len(words)], texts(words)) {
			own = action.Word
		}
	}
	l := w.found(c, find, func(a tree.Action) bool {
		return own == 0 || a.Kind == program.FindExec && sameCommand(c.Words, a.Word, own, len(words))
	})
	if wordlist.Has("-execdir -okdir", c.Words[own]) { // it runs in the folder of each file
		whole := l.whole
		l = w.renamed(l, c.Dir, func(name string) string { return paths.Join(c.Dir, name) })
		for _, folder := range whole {
			l.whole = append(l.whole, paths.Join(c.Dir, folder))
		}
		at.dir = paths.Join(c.Dir, find.Roots[0])
	}
	w.forEach(words, "{}", w.standIn(l), func(words []field) { w.wrapped(words, at) })
}

// sameCommand reports whether two of find's actions run the same n words.
func sameCommand(words []string, a, b, n int) bool {
	return a == b || a+n < len(words) && slices.Equal(words[a+1:a+n+1], words[b+1:b+n+1])
}

// fdForms are fd's placeholders for parts of a name.
var fdForms = [...]struct {
	mark string
	form func(string) string
}{
	{"{//}", dirname},
	{"{/.}", func(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }},
	{"{/}", path.Base},
	{"{.}", func(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }},
}

func (w *walker) executeFd(c *op.Command, l *listing, words []field, at world) {
	name, placed := w.standIn(l), mentions(words, "{}")
	for _, part := range fdForms {
		if mentions(words, part.mark) {
			words, placed = fill(words, part.mark, w.standIn(w.renamed(l, c.Dir, part.form))), true
		}
	}
	if !placed {
		words = append(slices.Clip(words), literal("{}"))
	}
	w.forEach(words, "{}", name, func(words []field) { w.wrapped(words, at) })
}

func (w *walker) foundByFd(c *op.Command, o options) *listing {
	disk, roots := w.onDisk(), w.listingOfWords(o.operandsOr("."), c.Dir)
	filter, pattern := o.ignoring(w.ws.Resolve(c.Dir), ".fdignore"), o.pattern()
	filter.Folders = true
	extensions, kinds := o.values(program.IsExtension), o.values(program.IsKind)
	test := func(e tree.Entry) tree.Truth {
		name := path.Base(e.Name())
		hasExtension := func(extension string) bool {
			return paths.HasHole(extension) || strings.HasSuffix(strings.ToLower(name), "."+strings.ToLower(strings.TrimPrefix(extension, ".")))
		}
		fits := min(tree.TruthOf(extensions == nil || slices.ContainsFunc(extensions, hasExtension)), fdKind(e, kinds))
		switch {
		case o.Is(program.Unknown), fits != tree.No && o.Is(program.PrintsSome|program.Untried) && len(pattern.Texts) == 0:
			return tree.Maybe
		case fits == tree.No, len(o.lead) == 0:
			return fits
		case o.Is(program.GlobPattern): // in which case may or may not count
			return min(tree.Maybe, disk.FitsPath(strings.ToLower(strings.TrimPrefix(o.lead[0], "**/")), strings.ToLower(name), 0))
		case o.Is(program.PrintsSome):
			fits = tree.Maybe
		}
		return min(fits, disk.Selects(pattern, name))
	}
	l := w.walked(roots, keep(disk.Files(roots.entries, filter, tree.All), test))
	if l.partial = l.partial || o.Is(program.Unknown); !filtered(c) {
		l.whole = roots.samples
	}
	return l
}

// fdKind tests an entry against the values of fd --type. Those that are no kind, such as empty, only narrow.
func fdKind(e tree.Entry, kinds []string) tree.Truth {
	fits := tree.TruthOf(kinds == nil)
	for _, kind := range kinds {
		switch {
		case wordlist.Has("f file d dir directory", kind):
			fits = max(fits, tree.HasType(e, kind[:1]))
		case wordlist.Has("l symlink", kind):
			fits = max(fits, tree.HasType(e, "l"))
		default:
			return tree.Maybe
		}
	}
	return fits
}

// isOperator tells find's punctuation from its roots.
func isOperator(arg program.Arg) bool {
	return len(arg.Text) == 1 && strings.ContainsAny(arg.Text, "!(),")
}

// filtered reports whether find narrows what it acts on before it acts.
func filtered(c *op.Command) bool {
	for _, arg := range c.Use.Args {
		if arg.Role.Is(program.Exec) || arg.Option == "-delete" {
			break
		}
		if arg.Role.Is(program.Filter) && arg.Text != "*" && arg.Text != "." {
			return true
		}
	}
	return false
}

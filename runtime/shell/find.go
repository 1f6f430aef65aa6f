package shell

import (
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
	l := w.walked(roots, w.onDisk().Found(find, roots.entries, chosen, nil), find.Names...)
	l.dir, l.roots = c.Dir, roots.entries
	l.sifted = func(stakes *tree.Stakes) tree.Entries { return w.onDisk().Found(find, roots.entries, chosen, stakes) }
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
	if !w.budget.Spend(len(c.Words) * budget.Kept) {
		return
	}
	l := w.found(c, tree.ParseFind(c.Words), func(a tree.Action) bool { return a.Kind == program.FindDelete })
	l.whole, l.samples = nil, slices.DeleteFunc(l.samples, paths.HasHole) // its roots have met the floors
	l = l.keeping(func(e tree.Entry) tree.Truth { return tree.TruthOf(!e.IsDir()) })
	w.addFiles(c, program.Delete, w.asField(l), c.Dir)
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
	find, command := tree.ParseFind(c.Words), texts(words)
	own := slices.DeleteFunc(slices.Clone(find.Actions), func(a tree.Action) bool {
		rest := c.Words[a.Word+1:]
		return a.Kind != program.FindExec || !slices.Equal(rest[:min(len(rest), len(command))], command)
	})
	l := w.found(c, find, func(a tree.Action) bool { return len(own) == 0 || slices.Contains(own, a) })
	if len(own) > 0 && wordlist.Has("-execdir -okdir", c.Words[own[0].Word]) { // it runs in the folder of each file
		whole := l.whole
		l = w.renamed(l, c.Dir, func(name string) string { return paths.Join(c.Dir, name) })
		for _, folder := range whole {
			l.whole = append(l.whole, paths.Join(c.Dir, folder))
		}
		at.dir = paths.Join(c.Dir, find.Roots[0])
	}
	w.forEach(words, "{}", w.asField(l), func(words []field) { w.wrapped(words, at) })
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

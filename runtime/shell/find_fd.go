package shell

import (
	"path"
	"slices"
	"strings"

	"toolgate/runtime/op"
	"toolgate/runtime/program"
	"toolgate/runtime/tree"
	"toolgate/runtime/wordlist"
)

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
	name, placed := w.asField(l), mentions(words, "{}")
	for _, part := range fdForms {
		if mentions(words, part.mark) {
			words, placed = fill(words, part.mark, w.asField(w.renamed(l, c.Dir, part.form))), true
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
		name := e.LastName()
		hasExtension := func(extension string) bool {
			return disk.Fits(strings.ToLower("*."+strings.TrimPrefix(extension, ".")), strings.ToLower(name)) != tree.No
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

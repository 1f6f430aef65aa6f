package shell

import (
	"path"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/tree"
)

// addListed adds the files of a field that stands for a listing, and reports whether it is one.
func (w *walker) addListed(c *op.Command, role program.Role, f field, dir string) bool {
	before, l, after := w.listingIn(f.text)
	if l == nil || !w.budget.Spend(budget.Command) {
		return false
	}
	w.addListing(c, role, w.listingOfField(f, dir), dir)
	// If it prints nothing, rm -r "$(ls -d a*)"/* is aimed at the root. So that stays unknown, unless a name is sure to come.
	if !role.Is(program.Delete) || !strings.HasPrefix(after, "/") && !meansEverything(after) && (before == "" || after != "") {
		return true
	}
	for e := range l.entries {
		if !e.Unsure && e.Exists() {
			return true
		}
	}
	return false
}

// addListing adds the names of a listing that a rule, a floor or an effect could be about.
func (w *walker) addListing(c *op.Command, role program.Role, l *listing, dir string) {
	if l.partial {
		w.addFile(c, role, unknown, dir, unknown.text)
	}
	var known []string
	for _, name := range l.samples {
		if paths.HasHole(paths.Join(dir, name)) {
			w.addFile(c, role, holed(name), dir, name)
		} else {
			known = append(known, name)
		}
	}
	stakes := w.onDisk().Stakes(w.interest, role, tree.Secrets|tree.Guarded)
	if stakes == nil {
		return
	}
	if s := w.searchOf(c); s != nil && role == program.Read {
		w.addSearched(c, s, w.worthVisiting(l, stakes, false), paths.Place{})
		return
	}
	// A sample outside the workspace stands for all the names there, so only another reason makes one of them worth adding.
	known = slices.DeleteFunc(known, func(name string) bool {
		place := w.ws.LocateLink(dir, name)
		stands := place.Scope == bundle.Outside && (stakes.Under(place) || role.Is(program.Changes) && !w.ws.Owns(&place))
		if stands {
			w.addFile(c, role, holed(name), dir, name)
		}
		return stands
	})
	entries := l.entries
	if !slices.ContainsFunc(known, func(name string) bool { return stakes.Wants(w.onDisk().At(dir, name)) }) {
		entries = w.worthVisiting(l, stakes, role.Is(program.Delete))
	}
	empty := !w.addEntries(c, role, entries, dir, stakes)
	for i := 0; empty && i < len(known); i++ {
		w.addFile(c, role, holed(known[i]), dir, known[i])
	}
	wipes := c.Use.Traits.Is(program.Wipes)
	for i := 0; wipes && role.Is(program.Delete) && i < len(l.whole); i++ {
		w.addWipes(c, field{text: l.whole[i] + "/*", glob: "*"}, dir)
	}
	if !empty && (c.Use.Traits.Is(program.Recursive) || l.deep && wipes) {
		w.addBelow(c, role, entries, w.ws.Locate(dir, commonFolder(l.samples)))
	}
}

// addEntries adds those that are at stake, and reports whether there are any entries at all.
func (w *walker) addEntries(c *op.Command, role program.Role, entries tree.Entries, dir string, stakes *tree.Stakes) (some bool) {
	changes, recursive := role.Is(program.Changes), c.Use.Traits.Is(program.Recursive)
	for e := range entries {
		switch some = true; {
		case e.IsDir() && role == program.Delete && !recursive: // rm leaves a folder alone
		case e.IsDir() && changes && recursive && (paths.Holds(e.Path, w.ws.Root) || paths.Holds(e.Path, w.ws.RealHome())):
			w.addFile(c, role, field{unknown: e.Unsure}, dir, e.Name()) // for the floors on rm
		case changes && (e.IsLink() && followsLink(role) || e.IsDir() && recursive && w.onDisk().MayHoldVitals(e)):
			w.addPossible(c, role, dir, e.Name(), e.Unsure)
		case followsLink(role):
			stakes.Add(w.onDisk().Follow(e))
		default:
			stakes.Add(e)
		}
	}
	c.Files = append(c.Files, stakes.Files()...)
	return some
}

// worthVisiting returns a listing's entries, less those that earlier walks have shown to be of no concern.
// A first walk is faster without that, and a delete that could discard work must see all.
func (w *walker) worthVisiting(l *listing, stakes *tree.Stakes, deletes bool) tree.Entries {
	if l.sifted == nil {
		return l.entries
	}
	weighs := deletes && w.interest.Effect(bundle.DiscardWork)
	for root := range l.roots {
		isScratch := w.onDisk().IsTemporary(root.Path) && !paths.Holds(root.Path, w.ws.Root)
		if weighs && !isScratch || root.IsDir() && !w.onDisk().HasRead(root.Path) {
			return l.entries
		}
	}
	return l.sifted(stakes)
}

func (w *walker) addPossible(c *op.Command, role program.Role, dir, name string, possible bool) {
	first := len(c.Files)
	w.addFile(c, role, holed(name), dir, name)
	for i := first; i < len(c.Files); i++ {
		c.Files[i].Possible = possible
	}
}

// commonFolder returns the folder that some samples lie in, if that is one and the same.
func commonFolder(samples []string) string {
	if len(samples) == 0 || slices.ContainsFunc(samples, func(name string) bool { return path.Dir(name) != path.Dir(samples[0]) }) {
		return "."
	}
	return path.Dir(samples[0])
}

// addPossiblyRead adds the protected files of a listing that is given to a program which may read them.
func (w *walker) addPossiblyRead(c *op.Command, f field) {
	if _, l, _ := w.listingIn(f.text); l != nil {
		stakes := w.onDisk().Stakes(w.interest, program.Read, tree.Secrets)
		stakes.AddAll(keep(w.listingOfField(f, c.Dir).entries, func(e tree.Entry) tree.Truth {
			return min(tree.Maybe, tree.TruthOf(e.Exists() && !e.IsDir()))
		}))
		c.Files = append(c.Files, stakes.Files()...)
	}
}

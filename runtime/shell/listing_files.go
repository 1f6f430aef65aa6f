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
	if s := w.searchOf(c); s != nil && role == program.Read {
		if !w.isHarmless(l, w.onDisk().Stakes(w.interest, role, tree.Secrets), false) {
			w.addSearched(c, s, l.entries, paths.Place{})
		}
		return
	}
	changes, recursive, empty := role.Is(program.Changes), c.Use.Traits.Is(program.Recursive), true
	stakes := w.onDisk().Stakes(w.interest, role, tree.Secrets|tree.Guarded)
	if stakes == nil {
		return
	}
	entries := l.entries
	wanted := func(name string) bool { return stakes.Wants(w.onDisk().At(dir, name)) }
	if !slices.ContainsFunc(known, wanted) && w.isHarmless(l, stakes, role.Is(program.Delete)) {
		entries = func(func(tree.Entry) bool) {}
	}
	for e := range entries {
		empty = false
		switch {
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
	for _, name := range known {
		if place := w.ws.LocateLink(dir, name); empty || changes && !w.ws.Owns(&place) {
			w.addFile(c, role, holed(name), dir, name)
		}
	}
	for i := 0; role.Is(program.Delete) && c.Use.Traits.Is(program.Wipes) && i < len(l.whole); i++ {
		w.addWipes(c, field{text: l.whole[i] + "/*", glob: "*"}, dir)
	}
	if !empty && (recursive || l.deep && c.Use.Traits.Is(program.Wipes)) {
		w.addBelow(c, role, l.entries, w.ws.Locate(dir, commonFolder(l.samples)))
	}
}

// isHarmless reports whether earlier walks show at once that none of a listing's files is at stake.
func (w *walker) isHarmless(l *listing, stakes *tree.Stakes, deletes bool) bool {
	if l.sifted == nil || stakes == nil {
		return stakes == nil
	}
	for root := range l.roots {
		weighed := deletes && w.interest.Effect(bundle.DiscardWork) && (!w.onDisk().IsTemporary(root.Path) || paths.Holds(root.Path,
			w.ws.Root))
		if weighed || !w.onDisk().HasRead(root.Path) {
			return false
		}
	}
	for range l.sifted(stakes) {
		return false
	}
	return true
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

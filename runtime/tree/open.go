package tree

import (
	"path"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/shell"
)

// This file has what a command does to the names of a listing that it is given.

func (l *line) Open(c *op.Command, role program.Role, word string, isGlob bool, dir string) bool {
	before, s, after, ok := l.cut(word)
	if !ok || !l.ws.Budget.Spend(budget.Command) {
		return false
	}
	if role == 0 {
		l.addPossiblyRead(c, l.named(word, isGlob, dir))
		return true
	}
	l.addListing(c, role, l.named(word, isGlob, dir), dir)
	// If it prints nothing, rm -r "$(ls -d a*)"/* is aimed at the root.
	// So that stays unknown, unless a name is sure to come.
	widensIfEmpty := strings.HasPrefix(after, "/") || shell.MeansEverything(after) || before != "" && after == ""
	if !role.Is(program.Delete) || !widensIfEmpty {
		return true
	}
	for e := range s.all() {
		if !e.Unsure && e.Exists() {
			return true
		}
	}
	return false
}

// addPossiblyRead adds the guarded files of a listing that is given to a program which may read them.
func (l *line) addPossiblyRead(c *op.Command, s listing) {
	g := l.guard(l.interest, program.Read, secrets)
	isFile := func(e Entry) Truth { return min(Maybe, TruthOf(e.Exists() && !e.IsDir())) }
	c.Files = append(c.Files, g.gather(s.keeping(isFile).entries(g))...)
}

// addListing adds the names of a listing that a rule, a floor or an effect could be about.
func (l *line) addListing(c *op.Command, role program.Role, s listing, dir string) {
	if role.Is(program.Changes) {
		l.noteReach(c, role, s.all())
	}
	if s.partial {
		l.view.AddFile(c, role, dir, paths.Hole, false)
	}
	g := l.guard(l.interest, role, secrets|settings)
	samples := l.addSamples(c, role, s.samples, dir, g)
	switch {
	case g == nil:
		return
	case searches(c, role):
		l.addSearched(c, l.searchOf(c), s.entries(g), paths.Place{})
		return
	}
	entries := s.all()
	isGuarded := func(name string) bool { return g.wants(l.At(dir, name)) }
	if role == program.Read && !slices.ContainsFunc(samples, isGuarded) {
		entries = s.entries(g) // it then makes no difference whether there are any others
	}
	empty := !l.addEntries(c, role, entries, dir, g)
	if empty {
		for _, name := range samples {
			l.view.AddFile(c, role, dir, name, false)
		}
	}
	wipes := c.Use.Traits.Is(program.Wipes)
	if wipes && role.Is(program.Delete) {
		for _, folder := range s.whole {
			l.view.AddWipe(c, dir, folder)
		}
	}
	if !empty && (c.Use.Traits.Is(program.Recursive) || s.deep && wipes) {
		l.addBelow(c, role, entries, l.ws.Locate(dir, commonFolder(s.samples)))
	}
}

// searches reports whether a command prints only the lines that match, of its files in some role.
func searches(c *op.Command, role program.Role) bool {
	return role == program.Read && isSearch(optionsOf(c).kind)
}

// addSamples adds those that stand for all the names of their folder, which is unknown or outside the workspace.
// It returns the rest.
func (l *line) addSamples(c *op.Command, role program.Role, samples []string, dir string, g *guard) (rest []string) {
	for _, name := range samples {
		place := l.ws.LocateLink(dir, name)
		isStopped := !searches(c, role) && g != nil && place.Scope == bundle.Outside && !place.Unknown &&
			(g.under(place) || role.Is(program.Changes) && !l.ws.Owns(&place))
		if place.Unknown || isStopped {
			l.view.AddFile(c, role, dir, name, false)
		} else {
			rest = append(rest, name)
		}
	}
	return rest
}

// addEntries adds those that are guarded, and reports whether there are any entries at all.
func (l *line) addEntries(c *op.Command, role program.Role, entries Entries, dir string, g *guard) (some bool) {
	changes, recursive := role.Is(program.Changes), c.Use.Traits.Is(program.Recursive)
	for e := range entries {
		some = true
		changesFolder := e.IsDir() && changes && recursive
		switch {
		case e.IsDir() && role == program.Delete && !recursive: // rm leaves a folder alone
		case changesFolder && (paths.Holds(e.Path, l.ws.Root) || paths.Holds(e.Path, l.ws.RealHome())):
			l.view.AddFile(c, role, dir, e.Name(), e.Unsure) // for the floors on rm
		case changesFolder && mayHoldSettings(e), changes && e.IsLink() && shell.FollowsLink(role):
			first := len(c.Files)
			l.view.AddFile(c, role, dir, e.Name(), false)
			for i := first; i < len(c.Files); i++ {
				c.Files[i].Possible = e.Unsure
			}
		case shell.FollowsLink(role):
			g.add(l.follow(e))
		default:
			g.add(e)
		}
	}
	c.Files = append(c.Files, g.files...)
	return some
}

// mayHoldSettings is true of a hidden folder, and of one in it, such as .omp/agent.
func mayHoldSettings(e Entry) bool {
	return strings.HasPrefix(e.Base(), ".") || strings.HasPrefix(base(e.folder()), ".")
}

// commonFolder returns the folder that some samples lie in, if that is one and the same.
func commonFolder(samples []string) string {
	elsewhere := func(name string) bool { return path.Dir(name) != path.Dir(samples[0]) }
	if len(samples) == 0 || slices.ContainsFunc(samples, elsewhere) {
		return "."
	}
	return path.Dir(samples[0])
}

// noteReach tells a command all the files that it changes, guarded or not.
func (l *line) noteReach(c *op.Command, role program.Role, entries Entries) {
	c.Reached = append(c.Reached, op.Reach{Role: role, Paths: func(yield func(string) bool) {
		for e := range entries {
			if shell.FollowsLink(role) {
				e = l.follow(e)
			}
			if e.Path != "" && !yield(e.Path) {
				return
			}
		}
	}})
}

package shell

import (
	"path"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/program"
)

// A transfer says how a command brings its sources to their destination.
type transfer struct {
	role                              program.Role
	links, downloads, remote, parents bool
	fails                             bool // the folder that they go to is not there
}

// destination adds where cp, mv and their like put their sources: under a new name, or into a folder.
func (w *walker) destination(c *op.Command, role program.Role, to field, sources []field) {
	if c.Use.Has(program.Move) {
		role |= program.Move
	}
	how := transfer{
		role:      role,
		links:     c.Use.Has(program.Link),
		downloads: c.Use.Has(program.Saved),
		remote:    c.Use.Has(program.OrRemote),
		parents:   c.Use.Traits.Is(program.Parents),
	}
	whole := c.Use.Traits.Is(program.Recursive)
	copiesContents := whole && !role.Is(program.Move) && slices.ContainsFunc(sources, meansContents)
	merges := copiesContents || c.Use.Traits.Is(program.ExactDestination)
	if w.openListing(c, role, to, c.Dir) { // cp {} {}.bak
		return
	}
	var names []field // the sources, after their globs
	for _, source := range sources {
		if !how.links && w.arriveListed(c, how, to, source) && len(sources) == 1 {
			return
		}
		for _, name := range w.glob(source, c.Dir) {
			from := holed(name)
			from.unknown = source.unknown
			names = append(names, from)
		}
	}
	for _, name := range w.glob(to, c.Dir) {
		place := w.ws.Locate(c.Dir, name)
		spelledAsFolder := strings.HasSuffix(name, "/") || len(sources) > 1 || how.downloads
		renames := !w.disk.surelyDir(place) && (whole || !spelledAsFolder)
		intoFolder := spelledAsFolder || len(names) > 1 || w.disk.maybeDir(place)
		lacksParent := role.Is(program.Move) && !w.disk.maybeDir(w.ws.Locate("/", path.Dir(place.Path)))
		how.fails = !w.disk.maybeDir(place) && (intoFolder || lacksParent)
		if len(names) == 0 {
			w.disk.addFile(c, role, to, c.Dir, name)
			continue
		}
		if renames || merges || how.links && whole {
			w.arrive(c, how, to, name, names[0])
		}
		for i := 0; intoFolder && i < len(names) && w.budget.Borrow(budget.Word); i++ {
			w.arrive(c, how, to, name+"/"+how.baseName(names[i].text), names[i])
		}
	}
}

// meansContents reports whether a source stands for what a folder holds, as src/. does, and src/ to rsync and BSD's cp.
func meansContents(source field) bool {
	return strings.HasSuffix(source.text, "/") || strings.HasSuffix(source.text, "/.")
}

// baseName returns the name that a source gets in a folder.
func (how transfer) baseName(source string) string {
	switch {
	case how.downloads:
		source, _, _ = strings.Cut(source, "?")
	case how.remote && program.IsRemote(source):
		_, source, _ = strings.Cut(source, ":")
	}
	if how.parents {
		return source
	}
	return path.Base(source)
}

// arrive adds one file that a command makes, and what it points to if it is a link.
func (w *walker) arrive(c *op.Command, how transfer, to field, name string, source field) {
	w.disk.addFile(c, how.role, to, c.Dir, name)
	if !how.links {
		if c.Use.Traits.Is(program.Recursive) && !source.unknown && !to.unknown && !how.downloads {
			w.arriveBelow(c, how, source.text, name)
		}
		return
	}
	link := w.ws.LocateLink(c.Dir, name)
	target, ok := w.disk.place(program.Read|program.Link, source, path.Dir(link.Path), source.text)
	if !ok {
		return
	}
	_, fromInside := w.ws.RootOf(link.Path)
	_, toInside := w.ws.RootOf(target.Path)
	target.Escapes = fromInside && (target.Unknown || !toInside)
	ends := append(w.disk.throughLinks(target.Path, true), target.Path)
	target.Loops = target.Loops || !target.Unknown && slices.Contains(ends, link.Path)
	c.Files = append(c.Files, target)
	if target.Path != "" {
		remember(&w.disk.links, link.Path, append(w.disk.links[link.Path], ends...))
	}
}

// arriveListed adds the files that a listing's names become in a folder.
// It reports whether the source is such, and the destination too.
func (w *walker) arriveListed(c *op.Command, how transfer, to, source field) bool {
	if !w.holdsListing(source) || to.unknown {
		return false
	}
	if !strings.HasSuffix(to.text, "/") && !w.disk.maybeDir(w.ws.Locate(c.Dir, to.text)) {
		return false
	}
	arrival := func(name string) string { return to.text + "/" + how.baseName(name) }
	arrivals := w.folders.Renamed(source.text, c.Dir, arrival)
	return w.folders.Open(c, how.role, arrivals, false, c.Dir)
}

// arriveBelow is for a source that may be a folder.
func (w *walker) arriveBelow(c *op.Command, how transfer, from, to string) {
	if how.role.Is(program.Move) {
		move := Move{From: w.ws.LocateLink(c.Dir, from).Path, To: w.ws.Locate(c.Dir, to).Path, Fails: how.fails}
		w.disk.moves = append(w.disk.moves, move)
	}
	if w.folders != nil {
		w.folders.Arrive(c, how.role, from, to)
	}
}

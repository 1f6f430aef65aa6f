package shell

import (
	"path"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// A transfer says how a command brings its sources to their destination.
type transfer struct {
	role                              program.Role
	links, downloads, remote, parents bool
}

// destination adds where cp, mv and their like put their sources: under a new name, or into a folder.
func (w *walker) destination(c *op.Command, role program.Role, to field, sources []field) {
	if c.Use.Has(program.Move) {
		role |= program.Move
	}
	how := transfer{role, c.Use.Has(program.Link), c.Use.Has(program.Saved), c.Use.Has(program.OrRemote), c.Use.Traits.Is(program.Parents)}
	whole := c.Use.Traits.Is(program.Recursive)
	merges := c.Use.Traits.Is(program.Onto) || whole && !role.Is(program.Move) && slices.ContainsFunc(sources, meansContents)
	var names []field // the sources, after their globs
	for _, source := range sources {
		for _, name := range w.glob(source, c.Dir) {
			from := holed(name)
			from.unknown = source.unknown
			names = append(names, from)
		}
	}
	for _, name := range w.glob(to, c.Dir) {
		place := w.ws.Locate(c.Dir, name)
		spelledAsFolder := strings.HasSuffix(name, "/") || len(sources) > 1 || how.downloads
		renames := !w.surelyDir(place) && (whole || !spelledAsFolder)
		intoFolder := spelledAsFolder || len(names) > 1 || w.maybeDir(place)
		if len(names) == 0 {
			w.addFile(c, role, to, c.Dir, name)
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
	case how.remote && IsRemote(source):
		_, source, _ = strings.Cut(source, ":")
	}
	if how.parents {
		return source
	}
	return path.Base(source)
}

// arrive adds one file that a command makes, and what it points to if it is a link.
func (w *walker) arrive(c *op.Command, how transfer, to field, name string, source field) {
	w.addFile(c, how.role, to, c.Dir, name)
	if !how.links {
		return
	}
	link := w.ws.LocateLink(c.Dir, name)
	target, ok := w.place(program.Read|program.Link, source, path.Dir(link.Path), source.text)
	if !ok {
		return
	}
	target.Escapes = paths.Holds(w.ws.Root, link.Path) && (target.Unknown || !paths.Holds(w.ws.Root, target.Path))
	ends := append(w.throughLinks(target.Path, true), target.Path)
	target.Loops = target.Loops || !target.Unknown && slices.Contains(ends, link.Path)
	c.Files = append(c.Files, target)
	if target.Path != "" {
		remember(&w.disk.links, link.Path, append(w.disk.links[link.Path], ends...))
	}
}

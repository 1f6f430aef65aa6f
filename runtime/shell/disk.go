package shell

import (
	"iter"
	"path"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// changes are what earlier commands of the line may have done to the disk.
type changes struct {
	folders map[string]bool // made; true for those of mktemp, which surely are
	removed map[string]bool
	writers []*op.Command       // those that write files
	links   map[string][]string // made, with their targets
	moves   []Move
}

// A Move is a file or a folder that a command moves, by resolved paths.
type Move struct {
	From, To string
	Fails    bool // the folder that it goes to is not there
}

func (c *changes) count() int { return len(c.folders) + len(c.removed) + len(c.writers) + len(c.links) }

func remember[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

const creates = program.Write | program.Append | program.Into | program.MakeDir

// An entry is a name in a folder. One that is neither a folder nor a plain file is a link, or yet to be made.
type entry struct {
	name       string
	dir, plain bool
}

// entries yields what a folder holds, and what earlier commands may have added.
func (w *walker) entries(dir string) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		dir = w.ws.Resolve(dir)
		for _, dir := range append(w.throughLinks(dir, true), dir) {
			found, _ := w.ws.ReadDir(dir) // what cannot be listed holds nothing
			for _, e := range found {
				if !yield(entry{e.Name(), e.IsDir(), e.Type().IsRegular()}) {
					return
				}
			}
			for _, name := range w.made(dir) {
				if !yield(entry{name: name}) {
					return
				}
			}
		}
	}
}

// made returns the names that earlier commands may have added to a resolved folder.
func (w *walker) made(dir string) (names []string) {
	for _, c := range w.disk.writers {
		if !w.budget.Spend(len(c.Files) * budget.Kept) {
			break
		}
		for i := range c.Files {
			file := &c.Files[i]
			if below, ok := paths.Below(dir, file.Path); ok && below != "" && file.Role.Is(creates) && !file.Unknown && !file.Exists {
				name, _, _ := strings.Cut(below, "/")
				names = append(names, name)
			}
		}
	}
	return names
}

// record notes what a command's files do to the disk.
func (w *walker) record(c *op.Command) {
	if slices.ContainsFunc(c.Files, func(file op.File) bool { return file.Role.Is(creates) }) {
		w.disk.writers = append(w.disk.writers, c)
	}
	for i := range c.Files {
		switch file := &c.Files[i]; {
		case file.Role.Is(program.MakeDir), file.Role.Is(program.Into) && c.Use.Traits.Is(program.Recursive):
			for dir := range w.ancestors(file.Path) {
				remember(&w.disk.folders, dir, w.disk.folders[dir])
			}
		case file.Role.Is(program.Delete|program.Move) && !file.Role.Is(program.Into):
			remember(&w.disk.removed, file.Path, true)
		}
	}
}

// lastWriter returns the last command so far that has written a file, or nil.
func (w *walker) lastWriter(name string) *op.Command {
	writes := func(file op.File) bool { return file.Path == name && file.Role.Is(program.Changes) }
	for _, writer := range slices.Backward(w.disk.writers) {
		if w.budget.Spend(len(writer.Files)*budget.Word) && slices.ContainsFunc(writer.Files, writes) {
			return writer
		}
	}
	return nil
}

// hasChanged reports whether a command so far may have written or removed a file whose path passes a test.
func (w *walker) hasChanged(test func(name string) bool) bool {
	for name := range w.disk.removed {
		if !w.budget.Spend(budget.Word) || test(name) {
			return true
		}
	}
	changes := func(file op.File) bool { return file.Role.Is(program.Changes) && test(file.Path) }
	return slices.ContainsFunc(w.disk.writers, func(c *op.Command) bool {
		return !w.budget.Spend(len(c.Files)*budget.Word) || slices.ContainsFunc(c.Files, changes)
	})
}

// ancestors yields a clean path and the folders that hold it.
func (w *walker) ancestors(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for name != "" && w.budget.Spend(budget.Word+len(name)) && yield(name) {
			name = name[:max(0, strings.LastIndexByte(name, '/'))]
		}
	}
}

// surelyExists reports whether a place is there now, and no earlier command may have changed that.
func (w *walker) surelyExists(place paths.Place) bool { return place.Exists && !w.mayBeGone(place) }

// surelyDir is surelyExists for a folder.
func (w *walker) surelyDir(place paths.Place) bool {
	return !place.Unknown && (place.Dir || w.disk.folders[place.Path]) && !w.mayBeGone(place)
}

func (w *walker) mayBeGone(place paths.Place) bool {
	if len(w.disk.removed) == 0 {
		return false
	}
	for dir := range w.ancestors(place.Path) {
		if w.disk.removed[dir] {
			return true
		}
	}
	return false
}

// maybeDir reports whether a place is a folder now, or an earlier command may have made it one.
func (w *walker) maybeDir(place paths.Place) bool {
	_, made := w.disk.folders[place.Path]
	return place.Dir || made || len(w.throughLinks(place.Path, true)) > 0
}

// mayExist reports whether a place is there now, or an earlier command may have made it.
func (w *walker) mayExist(place paths.Place) bool {
	return place.Exists || len(w.throughLinks(place.Path, true)) > 0 || slices.Contains(w.made(path.Dir(place.Path)), path.Base(place.Path))
}

// throughLinks returns where else a path leads, by the links that earlier commands made.
func (w *walker) throughLinks(name string, follow bool) (others []string) {
	if len(w.disk.links) == 0 {
		return nil
	}
	for link := range w.ancestors(name) {
		for _, target := range w.disk.links[link] {
			if (follow || link != name) && w.budget.Spend(budget.Command) {
				others = append(others, target+name[len(link):])
			}
		}
	}
	return others
}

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

// A disk is the files as earlier commands of the line may have left them.
type disk struct {
	ws     *paths.Workspace
	budget *budget.Budget
	globs  globOptions

	made    map[string]bool // folders; true for those of mktemp, which surely are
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

// count grows with each change.
func (d *disk) count() int { return len(d.made) + len(d.removed) + len(d.writers) + len(d.links) }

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
func (d *disk) entries(dir string) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		dir = d.ws.Resolve(dir)
		for _, dir := range append(d.throughLinks(dir, true), dir) {
			found, _ := d.ws.ReadDir(dir) // what cannot be listed holds nothing
			for _, e := range found {
				if !yield(entry{e.Name(), e.IsDir(), e.Type().IsRegular()}) {
					return
				}
			}
			for _, name := range d.madeIn(dir) {
				if !yield(entry{name: name}) {
					return
				}
			}
		}
	}
}

// madeIn returns the names that earlier commands may have added to a resolved folder.
func (d *disk) madeIn(dir string) (names []string) {
	for _, c := range d.writers {
		if !d.budget.Spend(len(c.Files) * budget.Kept) {
			break
		}
		for i := range c.Files {
			file := &c.Files[i]
			below, ok := paths.Below(dir, file.Path)
			if ok && below != "" && file.Role.Is(creates) && !file.Unknown && !file.Exists {
				name, _, _ := strings.Cut(below, "/")
				names = append(names, name)
			}
		}
	}
	return names
}

// record notes what a command's files do to the disk.
func (d *disk) record(c *op.Command) {
	if slices.ContainsFunc(c.Files, func(file op.File) bool { return file.Role.Is(creates) }) {
		d.writers = append(d.writers, c)
	}
	for i := range c.Files {
		switch file := &c.Files[i]; {
		case file.Role.Is(program.MakeDir), file.Role.Is(program.Into) && c.Use.Traits.Is(program.Recursive):
			for dir := range d.ancestors(file.Path) {
				remember(&d.made, dir, d.made[dir])
			}
		case file.Role.Is(program.Delete|program.Move) && !file.Role.Is(program.Into):
			remember(&d.removed, file.Path, true)
		}
	}
}

// lastWriter returns the last command so far that has written a file, or nil.
func (d *disk) lastWriter(name string) *op.Command {
	writes := func(file op.File) bool { return file.Path == name && file.Role.Is(program.Changes) }
	for _, writer := range slices.Backward(d.writers) {
		if d.budget.Spend(len(writer.Files)*budget.Word) && slices.ContainsFunc(writer.Files, writes) {
			return writer
		}
	}
	return nil
}

// hasChanged reports whether a command so far may have written or removed a file whose path passes a test.
func (d *disk) hasChanged(test func(name string) bool) bool {
	for name := range d.removed {
		if !d.budget.Spend(budget.Word) || test(name) {
			return true
		}
	}
	changes := func(file op.File) bool { return file.Role.Is(program.Changes) && test(file.Path) }
	return slices.ContainsFunc(d.writers, func(c *op.Command) bool {
		return !d.budget.Spend(len(c.Files)*budget.Word) || slices.ContainsFunc(c.Files, changes)
	})
}

// ancestors yields a clean path and the folders that hold it.
func (d *disk) ancestors(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for name != "" && d.budget.Spend(budget.Word+len(name)) && yield(name) {
			name = name[:max(0, strings.LastIndexByte(name, '/'))]
		}
	}
}

// surelyExists reports whether a place is there now, and no earlier command may have changed that.
func (d *disk) surelyExists(place paths.Place) bool { return place.Exists && !d.mayBeGone(place) }

// surelyDir is surelyExists for a folder.
func (d *disk) surelyDir(place paths.Place) bool {
	return !place.Unknown && (place.Dir || d.made[place.Path]) && !d.mayBeGone(place)
}

func (d *disk) mayBeGone(place paths.Place) bool {
	if len(d.removed) == 0 {
		return false
	}
	for dir := range d.ancestors(place.Path) {
		if d.removed[dir] {
			return true
		}
	}
	return false
}

// maybeDir reports whether a place is a folder now, or an earlier command may have made it one.
func (d *disk) maybeDir(place paths.Place) bool {
	_, made := d.made[place.Path]
	return place.Dir || made || len(d.throughLinks(place.Path, true)) > 0
}

// mayExist reports whether a place is there now, or an earlier command may have made it.
func (d *disk) mayExist(place paths.Place) bool {
	return place.Exists || len(d.throughLinks(place.Path, true)) > 0 ||
		slices.Contains(d.madeIn(path.Dir(place.Path)), path.Base(place.Path))
}

// throughLinks returns where else a path leads, by the links that earlier commands made.
func (d *disk) throughLinks(name string, follow bool) (others []string) {
	if len(d.links) == 0 {
		return nil
	}
	for link := range d.ancestors(name) {
		for _, target := range d.links[link] {
			if (follow || link != name) && d.budget.Spend(budget.Command) {
				others = append(others, target+name[len(link):])
			}
		}
	}
	return others
}

package shell

import (
	"iter"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// changes are what earlier commands of the line may have done to the disk.
type changes struct {
	folders map[string]bool // made; true for those of mktemp, which surely are
	removed map[string]bool
	links   map[string][]string // made, with their targets
}

func remember[V any](m *map[string]V, key string, value V) {
	if *m == nil {
		*m = map[string]V{}
	}
	(*m)[key] = value
}

// record notes what a command's files do to the disk.
func (w *walker) record(c *Command) {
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

// ancestors yields a clean path and the folders that hold it.
func (w *walker) ancestors(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for name != "" && w.budget.Spend(budget.Word+len(name)) && yield(name) {
			name = name[:max(0, strings.LastIndexByte(name, '/'))]
		}
	}
}

// surelyDir reports whether a place is a folder now, and no earlier command may have changed that.
func (w *walker) surelyDir(place paths.Place) bool {
	if len(w.disk.removed) > 0 {
		for dir := range w.ancestors(place.Path) {
			if w.disk.removed[dir] {
				return false
			}
		}
	}
	return !place.Unknown && (place.Dir || w.disk.folders[place.Path])
}

// maybeDir reports whether a place is a folder now, or an earlier command may have made it one.
func (w *walker) maybeDir(place paths.Place) bool {
	_, made := w.disk.folders[place.Path]
	return place.Dir || made || w.disk.links[place.Path] != nil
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

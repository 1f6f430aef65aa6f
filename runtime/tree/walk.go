package tree

import (
	"slices"
	"strings"
)

// A step is what a walk does after an entry.
type step uint8

const (
	enter step = iota // if it is a folder
	skip
	stop
)

type walk struct {
	*Disk
	visit        func(Entry) step
	followsLinks bool
	fromTop      bool     // of the whole disk
	open         []string // the folders on the way, to which a link may lead back

	only  *guard
	short shortlist
}

// walk visits a root, and then what lies below it. If it follows links, an entry is what its link leads to.
// With a guard, it may pass over what is of no concern to that.
func (d *Disk) walk(root Entry, followsLinks bool, only *guard, visit func(Entry) step) (finished bool) {
	w := walk{Disk: d, visit: visit, followsLinks: followsLinks, fromTop: root.Path == "/"}
	w.only, w.short = only, only.shortlist()
	root.Depth = 0
	return !root.Exists() || w.down(root)
}

func (w *walk) down(at Entry) bool {
	if w.followsLinks {
		at = w.follow(at)
	}
	if !w.ws.Budget.Walk(stepsPerVisit) {
		return false
	}
	if next := w.visit(at); next != enter || !at.IsDir() {
		return next != stop
	}
	if at.Depth > 0 && isDependency(at) || w.followsLinks && slices.Contains(w.open, at.Path) {
		return true
	}
	if w.fromTop && at.Depth > 1 { // no budget pays for that
		w.ws.Budget.Exhaust()
	}
	below := Entry{Depth: at.Depth + 1, Unsure: at.Unsure, prefix: at.Name()}
	below.cut = len(strings.TrimSuffix(at.Path, "/")) + 1
	if below.prefix != "" && !strings.HasSuffix(below.prefix, "/") {
		below.prefix += "/"
	}
	children := w.children(at.Path)
	w.open = append(w.open, at.Path)
	for _, c := range children {
		below.Path, below.Type = c.path, c.kind
		if !w.down(below) {
			return false
		}
	}
	w.open = w.open[:len(w.open)-1]
	if w.short != nil && !w.ws.Budget.Exhausted() && w.entries < maxRemembered {
		if slices.ContainsFunc(children, w.leadsNowhere) {
			children = slices.DeleteFunc(slices.Clone(children), w.leadsNowhere)
		}
		w.short[at.Path] = children
	}
	return true
}

// children returns the entries of a folder that are worth a visit.
func (w *walk) children(dir string) (children []child) {
	if w.short == nil {
		return w.read(dir)
	}
	if known, ok := w.short[dir]; ok {
		return known
	}
	for _, c := range w.read(dir) {
		if c.kind.IsDir() || w.only.mayWant(c) {
			children = append(children, c)
		}
	}
	return children
}

// leadsNowhere is true of a folder that is not guarded, and is known to hold nothing that is.
func (w *walk) leadsNowhere(c child) bool {
	below, known := w.short[c.path]
	return known && len(below) == 0 && !w.only.mayWant(c)
}

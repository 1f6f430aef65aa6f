package tree

import (
	"fmt"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
)

// A Delete gathers what a command deletes through folders and listings.
type Delete struct {
	Disk     *Disk
	Stakes   *Stakes          // takes the files that the policy protects
	Weighs   bool             // it is asked what git cannot restore
	InScript bool             // the command is in a script of the project
	Spared   func(Entry) bool // nil, or true for what does not go after all

	tracked comparison
	lost    []Entry
}

// Take adds an entry. With below, it also adds all that a folder holds.
func (del *Delete) Take(root Entry, below bool) {
	d := del.Disk
	weighs := del.Weighs && !d.IsTemporary(root.Path)
	if root.IsDir() && !below || !weighs && del.Stakes == nil {
		return
	}
	only := del.Stakes
	if weighs {
		only = nil
	}
	ignored := "" // the folder in which nothing is a loss
	d.walk(root, false, only, func(e Entry) step {
		if del.Spared != nil && del.Spared(e) || d.isCache(e) {
			return skip
		}
		if !e.IsDir() {
			del.Stakes.Add(e)
		}
		if ignored != "" && (!paths.Holds(ignored, e.Path) || e.IsDir() && d.isWorktree(e.Path)) {
			ignored = ""
		}
		switch {
		case !weighs || ignored != "":
		case !e.IsDir():
			del.weigh(e)
		case e.Base() == ".git":
			del.lost = append(del.lost, e)
		case d.WorthOf(e) >= Unwatched:
			ignored = e.Path
		}
		if e.Base() == ".git" {
			return skip
		}
		return enter
	})
}

// weigh notes a file unless it can be restored or is ignored. A link, a socket and their like hold no work.
func (del *Delete) weigh(e Entry) {
	d := del.Disk
	if e.Type != 0 || e.Base() == ".git" {
		return
	}
	if c := d.tracked(e); c.tracked != nil {
		if d.ws.Budget.Walk(budget.Lookup) {
			del.tracked.add(c)
		}
		return
	}
	name, inside := d.relative(e.Path)
	switch {
	case strings.Contains(e.Path, "/.git/") && strings.HasSuffix(e.Path, ".lock"):
	case strings.Contains(e.Path, "/.git/"):
		del.lost = append(del.lost, e)
	case del.InScript && inside && hasPart(name, outputs): // a project's own script knows what it has built
	case d.WorthOf(e) == Loose:
		del.lost = append(del.lost, e)
	}
}

// maxNamed is how many files a sentence names.
const maxNamed = 3

// Loss says which of the files that have been taken git cannot restore, if there are any.
func (del *Delete) Loss(place paths.Place) (fact op.Fact, ok bool) {
	lost := del.lost
	for _, c := range del.tracked.finish(del.Disk) {
		lost = append(lost, Entry{Path: c.path, Unsure: c.unsure})
	}
	slices.SortStableFunc(lost, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) })
	lost = slices.CompactFunc(lost, func(a, b Entry) bool { return a.Path == b.Path })
	fact = op.Fact{Kind: op.LosesFiles, Place: place, Possible: true}
	var names []string
	for i, e := range lost {
		fact.Possible = fact.Possible && e.Unsure
		if i < maxNamed {
			name, _ := del.Disk.relative(e.Path)
			names = append(names, name)
		}
	}
	files := "files"
	if len(lost) == 1 {
		files = "file"
	} else if len(lost) > maxNamed {
		names = append(names, "...")
	}
	fact.Detail = fmt.Sprintf("%d %s that git cannot restore: %s", len(lost), files, strings.Join(names, ", "))
	return fact, len(lost) > 0
}

package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/tree"
)

// A listing is a set of names that holds all that a command prints. No folder is read until a command opens one of them.
//
// In words and variables it is a hole with a number, so that it is an unknown value to all but the files of a command.
type listing struct {
	entries tree.Entries
	samples []string // names such as ./*.pyc, for files that are not there yet
	whole   []string // folders of which it names everything
	deep    bool     // it reaches below the folders that the line names
	partial bool     // the command may print other names too

	// sifted, if it is set, is entries less most of those that are not at stake. It holds for names that are read in dir.
	sifted func(*tree.Stakes) tree.Entries
	dir    string
	roots  tree.Entries
}

// through returns a listing whose entries have passed a stage.
func (l *listing) through(stage func(tree.Entries) tree.Entries) *listing {
	next, sifted := *l, l.sifted
	if next.entries = stage(l.entries); sifted != nil {
		next.sifted = func(stakes *tree.Stakes) tree.Entries { return stage(sifted(stakes)) }
	}
	return &next
}

// keeping returns a listing of the entries that may pass a test.
func (l *listing) keeping(test func(tree.Entry) tree.Truth) *listing {
	return l.through(func(entries tree.Entries) tree.Entries { return keep(entries, test) })
}

// isKnown reports whether its entries are all that the command can print.
func (l *listing) isKnown() bool { return !l.partial && !slices.ContainsFunc(l.samples, paths.HasHole) }

// listings are those that the line has used.
type listings struct {
	files    *tree.Disk
	numbered []*listing
	byCause  map[*op.Command]field // so that each round of a loop gets the same one
	stages   int                   // how deep listingOf is in a pipeline
}

// onDisk returns the folders, as they are before the line runs.
func (w *walker) onDisk() *tree.Disk {
	if w.files == nil {
		w.files = tree.New(w.ws)
	}
	return w.files
}

const (
	listingOpens  = paths.Hole + "⟨"
	listingCloses = "⟩"
)

// maxListings also bounds how many can be made from one another.
const maxListings = 10_000

// asField returns the field that stands for any one name of a listing.
func (w *walker) asField(l *listing) field {
	if len(w.numbered) == maxListings {
		w.budget.Exhaust()
		return unknown
	}
	var entries []tree.Entry
	read, source := false, l.entries
	kept := *l
	kept.entries = func(yield func(tree.Entry) bool) {
		if !read {
			read, entries = true, slices.Collect(source)
		}
		for _, e := range entries {
			if !w.budget.Spend(budget.Word) || !yield(e) {
				return
			}
		}
	}
	w.numbered = append(w.numbered, &kept)
	f := unknown
	f.text = listingOpens + strconv.Itoa(len(w.numbered)) + listingCloses
	return f
}

// listingIn finds the listing in a text of which all else is known.
func (w *walker) listingIn(text string) (before string, l *listing, after string) {
	if len(w.numbered) == 0 {
		return "", nil, ""
	}
	before, rest, _ := strings.Cut(text, listingOpens)
	digits, after, _ := strings.Cut(rest, listingCloses)
	n, err := strconv.Atoi(digits)
	if err != nil || n < 1 || n > len(w.numbered) || paths.HasHole(before) || paths.HasHole(after) {
		return "", nil, ""
	}
	return before, w.numbered[n-1], after
}

// isListing reports whether a value is one listing, and no more.
func (w *walker) isListing(value field) bool {
	before, l, after := w.listingIn(value.text)
	return l != nil && before == "" && after == ""
}

// renamed returns a listing with another form of each name, as seen from a folder.
func (w *walker) renamed(l *listing, dir string, rename func(string) string) *listing {
	other := &listing{deep: l.deep, partial: l.partial}
	for _, name := range l.samples {
		if w.budget.Spend(budget.Kept + len(name)*budget.Byte) {
			other.samples = append(other.samples, rename(name))
		}
	}
	other.entries = func(yield func(tree.Entry) bool) {
		for e := range l.entries {
			name := rename(e.Name())
			if e = w.onDisk().Relocate(e, dir, name); !w.budget.Spend(len(name)*budget.Scan) || e.Path != "" && !yield(e) {
				return
			}
		}
	}
	return other
}

// split adds the parts of the names that hold blanks, into which xargs and $(...) cut them.
func (w *walker) split(l *listing, dir string) *listing {
	return l.through(func(entries tree.Entries) tree.Entries {
		return func(yield func(tree.Entry) bool) {
			for e := range entries {
				if !yield(e) || strings.ContainsAny(e.Path, " \t\n") && !w.yieldParts(e.Name(), dir, yield) {
					return
				}
			}
		}
	})
}

func (w *walker) yieldParts(name, dir string, yield func(tree.Entry) bool) bool {
	for part := range strings.FieldsSeq(name) {
		if part == name {
			break
		}
		piece := w.onDisk().At(dir, part)
		if piece.Unsure = true; piece.Exists() && !yield(piece) {
			return false
		}
	}
	return true
}

// listingOfField returns the listing of what a field names in a folder: one name, the matches of a glob, or each name of a listing.
func (w *walker) listingOfField(f field, dir string) *listing {
	before, l, after := w.listingIn(f.text)
	if l == nil {
		return &listing{samples: []string{f.text}, entries: w.globbed(f, dir)}
	}
	placed := w.renamed(l, dir, func(name string) string { return before + name + after })
	if before == "" && after == "" {
		if placed.whole = l.whole; l.dir == dir {
			placed.sifted, placed.roots = l.sifted, l.roots
		}
	}
	if f.glob == "" {
		return placed
	}
	names := placed.entries // as in "$folder"/*
	placed.entries = func(yield func(tree.Entry) bool) {
		for e := range names {
			pattern := literal(e.Name())
			pattern.glob = string(appendQuoted(nil, strings.TrimSuffix(e.Name(), after))) + after
			for match := range w.globbed(pattern, dir) {
				if match.Unsure = e.Unsure; !yield(match) {
					return
				}
			}
		}
	}
	return placed
}

func (w *walker) globbed(f field, dir string) tree.Entries {
	return func(yield func(tree.Entry) bool) {
		for _, name := range w.glob(f, dir) {
			if e := w.onDisk().At(dir, name); !w.budget.Spend(budget.Command) || e.Path != "" && !yield(e) {
				return
			}
		}
	}
}

// transformListed is transform for a value that may be a listing, as in ${file%.js}.
func (w *walker) transformListed(p *syntax.ParamExp, value field, at world) field {
	if !w.isListing(value) {
		return w.transform(p, value)
	}
	named := *p // as ${1%.js} is not
	named.Param = &syntax.Lit{ValuePos: p.Param.ValuePos, ValueEnd: p.Param.ValueEnd, Value: "name"}
	if p = &named; w.transform(p, literal("x")).unknown {
		return unknown
	}
	_, l, _ := w.listingIn(value.text)
	source := w.source
	return w.asField(w.renamed(l, at.dir, func(name string) string {
		defer func(current string) { w.source = current }(w.source)
		w.source = source
		return w.transform(p, literal(name)).text
	}))
}

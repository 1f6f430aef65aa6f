package tree

import (
	"path"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/shell"
)

// A listing is a set of names that holds all that a command prints.
// No folder is read until a command opens one of them.
// Its zero value is that of a command which prints something else.
type listing struct {
	// entries may leave out those that a guard does not want, if it is given one and the names are read in dir.
	entries func(only *guard) Entries
	dir     string

	samples []string // names such as ./*.pyc, for files that are not there yet
	whole   []string // folders of which it names everything
	deep    bool     // it reaches below the folders that the line names
	partial bool     // the command may print other names too
}

func (s listing) all() Entries { return s.entries(nil) }

// isKnown reports whether its entries are all that the command can print.
func (s listing) isKnown() bool { return !s.partial && !slices.ContainsFunc(s.samples, paths.HasHole) }

// keeping returns a listing of the entries that may pass a test.
func (s listing) keeping(test func(Entry) Truth) listing {
	entries := s.entries
	s.entries = func(only *guard) Entries { return keep(entries(only), test) }
	return s
}

// replacing returns a listing with some entries in place of each.
func (s listing) replacing(replace func(e Entry, yield func(Entry) bool) bool) listing {
	entries := s.entries
	s.entries = func(only *guard) Entries {
		return func(yield func(Entry) bool) {
			for e := range entries(only) {
				if !replace(e, yield) {
					return
				}
			}
		}
	}
	return s
}

// maxListings also bounds how many can be made from one another.
const maxListings = 10_000

// word returns the word that stands for any one name of a listing.
func (l *line) word(s listing) string {
	if len(l.listings) == maxListings {
		l.ws.Budget.Exhaust()
		return paths.Hole
	}
	l.listings = append(l.listings, s)
	return shell.ListingWord(len(l.listings) - 1)
}

// cut finds the listing in a word.
func (l *line) cut(word string) (before string, s listing, after string, ok bool) {
	before, number, after, ok := shell.CutListing(word)
	if !ok || number >= len(l.listings) {
		return "", listing{}, "", false
	}
	return before, l.listings[number], after, true
}

func (l *line) Names(word string) (names []string) {
	_, s, _, ok := l.cut(word)
	if !ok || !s.isKnown() {
		return nil
	}
	for e := range s.all() {
		if !l.ws.Budget.Spend(budget.Kept) {
			break
		}
		names = append(names, e.Name())
	}
	if len(names) == 0 && len(s.samples) > 0 {
		return s.samples[:1]
	}
	return names
}

func (l *line) Renamed(word, dir string, rename func(string) string) string {
	return l.word(l.renamed(l.named(word, true, dir), dir, rename))
}

// renamed returns a listing with another form of each name, as seen from a folder.
func (l *line) renamed(s listing, dir string, rename func(string) string) listing {
	other := listing{entries: func(*guard) Entries { return s.all() }, deep: s.deep, partial: s.partial}
	for _, name := range s.samples {
		if l.ws.Budget.Spend(budget.Kept + len(name)*budget.Byte) {
			other.samples = append(other.samples, rename(name))
		}
	}
	return other.replacing(func(e Entry, yield func(Entry) bool) bool {
		name := rename(e.Name())
		e = l.relocate(e, dir, name)
		return l.ws.Budget.Walk(budget.Word+len(name)*budget.Scan) && (e.Path == "" || yield(e))
	})
}

// relocate returns the entry that a name means in a folder.
// That is a known entry, unless the name was printed elsewhere.
func (d *Disk) relocate(known Entry, dir, name string) Entry {
	isPlain := !strings.HasSuffix(name, "/") && !strings.Contains(name, "..")
	if isPlain && path.Clean(paths.Join(dir, name)) == known.Path {
		return known.Named(name)
	}
	e := d.At(dir, name)
	e.Unsure = known.Unsure
	return e
}

// split adds the parts of the names that hold blanks, into which xargs and $(...) cut them.
func (l *line) split(s listing, dir string) listing {
	return s.replacing(func(e Entry, yield func(Entry) bool) bool {
		if !yield(e) {
			return false
		}
		if !strings.ContainsAny(e.Path, " \t\n") {
			return true
		}
		for part := range strings.FieldsSeq(e.Name()) {
			piece := l.At(dir, part)
			piece.Unsure = true
			if part != e.Name() && piece.Exists() && !yield(piece) {
				return false
			}
		}
		return true
	})
}

// named returns what a word names in a folder: one file, the matches of a glob, or one for each name of a listing.
func (l *line) named(word string, isGlob bool, dir string) listing {
	before, s, after, ok := l.cut(word)
	if !ok && isGlob {
		return listing{samples: []string{word}, entries: func(*guard) Entries { return l.matches("", word, dir) }}
	} else if !ok {
		return listing{samples: []string{word}, entries: func(*guard) Entries { return l.matches(word, "", dir) }}
	}
	placed := l.renamed(s, dir, func(name string) string { return before + name + after })
	switch relocated := placed.entries; {
	case before == "" && after == "":
		placed.whole, placed.dir = s.whole, dir
		placed.entries = func(only *guard) Entries {
			if only != nil && s.dir == dir {
				return s.entries(only)
			}
			return relocated(nil)
		}
	case isGlob && shell.IsPattern(after): // as in "$folder"/*
		return placed.replacing(func(e Entry, yield func(Entry) bool) bool {
			for match := range l.matches(strings.TrimSuffix(e.Name(), after), after, dir) {
				match.Unsure = e.Unsure
				if !yield(match) {
					return false
				}
			}
			return true
		})
	}
	return placed
}

func (l *line) matches(start, pattern, dir string) Entries {
	return func(yield func(Entry) bool) {
		for _, name := range l.view.Matches(start, pattern, dir) {
			e := l.At(dir, name)
			if !l.ws.Budget.Spend(budget.Command) || e.Path != "" && !yield(e) {
				return
			}
		}
	}
}

// namedByAll returns all that the words of a command name.
func (l *line) namedByAll(words []string, dir string) (all listing) {
	parts := make([]listing, len(words))
	for i, word := range words {
		part := l.named(word, shell.IsPattern(word) && !l.ws.LocateLink(dir, word).Exists, dir)
		all.samples, all.whole = append(all.samples, part.samples...), append(all.whole, part.whole...)
		all.deep, all.partial = all.deep || part.deep, all.partial || part.partial
		parts[i] = part
	}
	l.ws.Budget.Spend(len(all.samples) * budget.Word)
	all.entries = func(*guard) Entries {
		return func(yield func(Entry) bool) {
			for i := 0; i < len(parts) && l.ws.Budget.Spend(budget.Word); i++ {
				for e := range parts[i].all() {
					if !yield(e) {
						return
					}
				}
			}
		}
	}
	return all
}

// maxSamples is how many names below each root stand for the files of a walk.
const maxSamples = 32

// walked returns the listing of a walk from some roots in a folder.
// Its samples are the roots with some names below them.
func (l *line) walked(roots listing, dir string, names []string, entries func(*guard) Entries) listing {
	s := listing{entries: entries, dir: dir, deep: true, partial: roots.partial}
	if len(names) == 0 {
		names = []string{"*"}
	}
	for _, root := range roots.samples {
		for _, name := range names[:min(len(names), maxSamples)] {
			if !paths.HasHole(name) && l.ws.Budget.Spend(budget.Kept+len(root+name)*budget.Byte) {
				s.samples = append(s.samples, strings.TrimSuffix(root, "/")+"/"+name)
			}
		}
	}
	return s
}

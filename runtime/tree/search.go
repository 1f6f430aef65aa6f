package tree

import (
	"path"
	"slices"
	"strings"

	"toolgate/runtime/paths"
)

// A Filter says which files a walk lets in. Its zero value lets in all.
type Filter struct {
	SkipHidden  bool
	GitIgnore   bool
	IgnoreFiles []string // the names of others, such as .ignore, strongest first
	Follow      bool     // links below a root
	MaxDepth    int      // 0 for none
	Folders     bool     // they are yielded too

	// As for rg, what fits a glob or a type is let in though it be hidden, and what fits a glob though it be ignored.
	Dir         string // from which globs see a path
	Globs       []Glob
	GlobsNarrow bool     // they do not let in what is hidden or ignored
	Types       []string // globs, of which a file's name must fit one

	Includes []string // if there are any: globs that Excludes heeds, of which a file's name must fit one

	Excludes func(Entry) bool // nil, or a test by which a program leaves out a file or a whole folder
}

// A Glob lets files in, or with a leading ! keeps them out. The last that fits decides.
type Glob struct {
	Text       string
	IgnoreCase bool
}

// All is a want that refuses nothing.
func All(Entry) bool { return true }

// Files yields the files at and below some roots that a filter lets in.
// Those that want refuses are dropped first, which is cheaper.
func (d *Disk) Files(roots Entries, f *Filter, want func(Entry) bool) Entries {
	return d.files(roots, f, nil, want)
}

// files is Files. With a guard, it may leave out the files that are of no concern to that.
func (d *Disk) files(roots Entries, f *Filter, only *guard, want func(Entry) bool) Entries {
	return func(yield func(Entry) bool) {
		rules := d.ignoring(ignoring{git: f.GitIgnore, names: strings.Join(f.IgnoreFiles, " "), entered: true})
		visit := func(e Entry) step {
			if !e.IsDir() && !want(e) {
				return skip
			}
			if e.Depth > 0 && (e.Base() == ".git" && f.MaxDepth != 1 || !d.admits(f, rules, e)) {
				return skip
			}
			if (!e.IsDir() || f.Folders && e.Depth > 0 && want(e)) && !yield(e) {
				return stop
			}
			if e.Depth == f.MaxDepth && f.MaxDepth > 0 {
				return skip
			}
			return enter
		}
		for root := range roots {
			if !d.walk(d.follow(root), f.Follow, only, visit) {
				return
			}
		}
	}
}

func (d *Disk) admits(f *Filter, rules *ignores, e Entry) bool {
	if f.Excludes != nil && f.Excludes(e) {
		return false
	}
	if chosen := d.byGlobs(f, e); chosen == No || chosen == Yes && !f.GlobsNarrow {
		return chosen == Yes
	}
	base, ignored := e.LastName(), Maybe
	// Past a link, the program tests another path than the one whose ignore files are known.
	if (f.GitIgnore || f.IgnoreFiles != nil) && (!f.Follow || path.Clean(paths.Join(f.Dir, e.Name())) == e.Path) {
		ignored = rules.verdict(e)
	}
	if f.Types != nil && !e.IsDir() {
		fits := func(glob string) bool { return d.Fits(glob, base) != No }
		return ignored != Yes && slices.ContainsFunc(f.Types, fits)
	}
	return ignored == No || ignored == Maybe && (!f.SkipHidden || !strings.HasPrefix(base, "."))
}

// byGlobs is Maybe if they leave an entry to the other filters.
func (d *Disk) byGlobs(f *Filter, e Entry) Truth {
	if len(f.Globs) == 0 {
		return Maybe
	}
	name := strings.TrimPrefix(e.Name(), "./")
	if relative, ok := paths.Below(f.Dir, name); ok {
		name = relative
	}
	selective := false
	for _, glob := range slices.Backward(f.Globs) {
		text, excludes := strings.CutPrefix(glob.Text, "!")
		seen := name
		if glob.IgnoreCase {
			text, seen = strings.ToLower(text), strings.ToLower(name)
		}
		if fits := d.FitsPath(text, seen, e.Type); fits == Yes || fits == Maybe && !excludes {
			return TruthOf(!excludes)
		}
		selective = selective || !excludes
	}
	if selective && !e.IsDir() {
		return No
	}
	return Maybe
}

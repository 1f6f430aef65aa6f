package tree

import (
	"io/fs"
	"strings"

	"golang.org/x/sys/unix"

	"toolgate/runtime/paths"
)

// A status is what git makes of a file. Statuses combine.
type status uint8

const (
	clean status = 1 << iota
	modified
	untracked
	ignored
)

// gitFiles chooses files of a repository, as git ls-files and git add do.
type gitFiles struct {
	dir       string // resolved
	pathspecs []string
	status    status
	fromTop   bool // the names, and the files if there is no pathspec, are the whole repository's and not dir's

	// written, if it is set, returns what earlier commands of the line put into an ignore file.
	written func(name string) (text string, ok bool)
}

// inGit yields the files of a repository that are chosen. Those that want refuses are dropped first, which is cheaper.
func (d *Disk) inGit(g gitFiles, only *guard, want func(Entry) bool) Entries {
	return func(yield func(Entry) bool) {
		repo := d.repositoryOf(g.dir)
		if repo == nil {
			return
		}
		d.loadIndex(repo)
		if !repo.whole && g.status&(clean|modified) != 0 { // any file may be tracked
			g.status |= untracked
		}
		from, specs := g.dir, parsePathspecs(g, repo.top)
		if g.fromTop {
			from = repo.top
		}
		offer := func(e Entry, hasStatus func(Entry) bool) bool {
			fits := d.fitsPathspecs(specs, e.Path)
			if fits == No || !want(e) || !hasStatus(e) {
				return true
			}
			e.Unsure = fits == Maybe || !repo.whole
			if name, ok := paths.Below(from, e.Path); ok {
				return yield(e.Named(name))
			}
			return yield(e.Named(e.Path))
		}
		for _, root := range rootsOf(specs, repo.top) {
			if !d.offerTracked(only.among(repo), repo, root, g, offer) || !d.offerUntracked(root, g, only, offer) {
				return
			}
		}
	}
}

// An offer is given an entry, and a test of its status that is only worth making if it is chosen otherwise.
type offer func(e Entry, hasStatus func(Entry) bool) (goOn bool)

func (d *Disk) offerTracked(index []tracked, repo *repository, root string, g gitFiles, offer offer) bool {
	const both = clean | modified
	if g.status&both == 0 {
		return true
	}
	var t *tracked
	hasStatus := func(e Entry) bool {
		if g.status&both == both {
			return true
		}
		return d.changed(candidate{path: e.Path, repo: repo, tracked: t}) == (g.status&modified != 0)
	}
	prefix, _ := paths.Below(repo.top, root)
	index = beginning(index, prefix)
	for i := range index {
		t = &index[i]
		e := repo.entry(t)
		if !d.ws.Budget.Walk(stepsPerVisit+len(e.Path)) || paths.Holds(root, e.Path) && !offer(e, hasStatus) {
			return false
		}
	}
	return true
}

func (d *Disk) offerUntracked(root string, g gitFiles, only *guard, offer offer) bool {
	const both = untracked | ignored
	if g.status&both == 0 {
		return true
	}
	rules, wantsIgnored := d.ignoring(ignoring{git: true}), g.status&ignored != 0
	if g.written != nil {
		rules = &ignores{Disk: d, how: rules.how, written: g.written}
	}
	hasStatus := func(e Entry) bool {
		return !d.isTracked(e) && (g.status&both == both || (rules.verdict(e) == Yes) == wantsIgnored)
	}
	return d.walk(d.At("/", root), false, only, func(e Entry) step {
		switch {
		case e.Base() == ".git":
			return skip
		case e.IsDir() && e.Depth > 0 && !wantsIgnored && !isDependency(e) && rules.verdict(e) == Yes:
			return skip
		case !e.IsDir() && !offer(e, hasStatus):
			return stop
		}
		return enter
	})
}

func (repo *repository) entry(t *tracked) Entry {
	e := Entry{Path: strings.TrimSuffix(repo.top, "/") + "/" + string(t.name)}
	switch t.number(atMode) & unix.S_IFMT {
	case unix.S_IFREG:
	case unix.S_IFLNK:
		e.Type = fs.ModeSymlink
	default: // a submodule, or a folder that is not checked out
		e.Type = fs.ModeDir
	}
	return e
}

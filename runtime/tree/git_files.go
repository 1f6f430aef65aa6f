package tree

import (
	"io/fs"
	"strings"

	"golang.org/x/sys/unix"

	"toolgate/runtime/paths"
)

// A Status is what git makes of a file. Statuses combine.
type Status uint8

// The statuses.
const (
	Clean Status = 1 << iota
	Modified
	Untracked
	Ignored

	Tracked = Clean | Modified
)

// A GitFiles chooses files of a repository, as git ls-files and git add do.
type GitFiles struct {
	Dir       string // resolved
	Pathspecs []string
	Status    Status
	For       *Stakes // if it is set, only files that may be at stake need be yielded
	FromTop   bool    // the names, and the files if there is no pathspec, are the whole repository's and not Dir's
}

// InGit yields the files of a repository that are chosen. Those that want refuses are dropped first, which is cheaper.
func (d *Disk) InGit(g GitFiles, want func(Entry) bool) Entries {
	return func(yield func(Entry) bool) {
		repo := d.repositoryOf(g.Dir)
		if repo == nil {
			return
		}
		specs := parsePathspecs(g, repo.top)
		chosen := func(e Entry, has func(Entry) bool) bool {
			fits := d.fitsPathspecs(specs, e.Path)
			if e.Unsure = fits == Maybe || !repo.whole; fits == No || !want(e) || !has(e) {
				return true
			}
			from := g.Dir
			if g.FromTop {
				from = repo.top
			}
			if name, ok := paths.Below(from, e.Path); ok {
				return yield(e.Named(name))
			}
			return yield(e.Named(e.Path))
		}
		d.loadIndex(repo)
		if !repo.whole && g.Status&Tracked != 0 { // any file may be tracked
			g.Status |= Untracked
		}
		for _, root := range rootsOf(specs, repo.top) {
			if g.Status&Tracked != 0 && !d.eachTracked(repo, root, g, chosen) ||
				g.Status&(Untracked|Ignored) != 0 && !d.eachUntracked(root, g, chosen) {
				return
			}
		}
	}
}

// A chooser is offered an entry, and a test of its status that is only worth making if it is chosen otherwise.
type chooser func(e Entry, has func(Entry) bool) (goOn bool)

func (d *Disk) eachTracked(repo *repository, root string, g GitFiles, choose chooser) bool {
	status := g.Status
	prefix, _ := paths.Below(repo.top, root)
	var t *tracked
	has := func(e Entry) bool {
		return status&Tracked == Tracked || d.changed(candidate{path: e.Path, repo: repo, tracked: t}) == (status&Modified != 0)
	}
	index := beginning(repo.files, prefix)
	if len(index) > len(repo.files)/8 { // for fewer, sifting the whole index costs more than it saves
		index = beginning(d.siftIndex(repo, g.For), prefix)
	}
	for i := range index {
		t = &index[i]
		e := repo.entry(t)
		if !d.ws.Budget.Walk(stepsPerVisit+len(e.Path)) || paths.Holds(root, e.Path) && !choose(e, has) {
			return false
		}
	}
	return true
}

func (d *Disk) eachUntracked(root string, g GitFiles, choose chooser) bool {
	status, rules := g.Status, d.ignoring(ignoring{git: true})
	has := func(e Entry) bool {
		const both = Untracked | Ignored
		return d.tracked(e).tracked == nil && (status&both == both || (rules.verdict(e) == Yes) == (status&Ignored != 0))
	}
	return d.walk(d.At("/", root), false, g.For, func(e Entry) step {
		switch {
		case e.Base() == ".git", e.IsDir() && e.Depth > 0 && !IsDependency(e) && status&Ignored == 0 && rules.verdict(e) == Yes:
			return skip
		case !e.IsDir() && !choose(e, has):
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

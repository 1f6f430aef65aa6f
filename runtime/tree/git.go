package tree

import (
	"crypto"
	_ "crypto/sha1" // for crypto.SHA1
	_ "crypto/sha256"
	"io/fs"
	"os"
	"sort"
	"strings"

	"golang.org/x/sys/unix"

	"toolgate/runtime/gitconfig"
	"toolgate/runtime/paths"
)

// A repository is a work tree of git, with its index once that is needed.
type repository struct {
	top, gitDir, commonDir string

	loaded  bool
	index   []tracked // sorted by name
	whole   bool      // the index could be read, or there is none yet
	written int64     // when it was, in nanoseconds
	hash    crypto.Hash
}

// maxIndex is the size of an index of a million files.
const maxIndex = 128 << 20

// repositoryOf returns the repository that a resolved folder is in, or nil.
func (d *Disk) repositoryOf(dir string) *repository {
	repo, known := d.repositories[dir]
	if known {
		return repo
	}
	if d.holds(dir, ".git") {
		if top, gitDir, commonDir, ok := d.ws.Repository(dir); ok && top == dir {
			repo = &repository{top: top, gitDir: gitDir, commonDir: commonDir}
		}
	}
	if repo == nil && dir != "/" {
		repo = d.repositoryOf(parent(dir))
	}
	d.repositories[dir] = repo
	return repo
}

func (d *Disk) loadIndex(repo *repository) {
	if repo.loaded {
		return
	}
	repo.loaded, repo.hash = true, crypto.SHA1
	if gitconfig.Read(d.ws, repo.top)["extensions.objectformat"] == "sha256" {
		repo.hash = crypto.SHA256
	}
	info, err := os.Stat(repo.gitDir + "/index")
	if repo.whole = err != nil; repo.whole || info.Size() > maxIndex {
		return
	}
	if data, ok := d.contents(repo.gitDir+"/index", maxIndex); ok && d.ws.Budget.Spend(len(data)) {
		repo.index, repo.whole = parseIndex(data, repo.hash.Size())
		repo.written = info.ModTime().UnixNano()
	}
}

// beginning returns the entries whose names begin with a prefix.
func beginning(index []tracked, prefix string) []tracked {
	index = index[sort.Search(len(index), func(i int) bool { return string(index[i].name) >= prefix }):]
	return index[:sort.Search(len(index), func(i int) bool {
		return len(index[i].name) < len(prefix) || string(index[i].name[:len(prefix)]) != prefix
	})]
}

// tracked returns a file with its entry in the index, which may be nil. For a folder that is the entry of the first file in it.
func (d *Disk) tracked(e Entry) candidate {
	in := &d.lastFolder // a walk asks about the files of one folder in turn
	if dir := e.folder(); dir != in.path {
		if in.path, in.repo = dir, d.repositoryOf(dir); in.repo != nil {
			d.loadIndex(in.repo)
			prefix, _ := paths.Below(in.repo.top, dir)
			in.index = beginning(in.repo.index, strings.TrimPrefix(prefix+"/", "/"))
		}
	}
	c := candidate{Entry: e, repo: in.repo}
	if in.repo == nil {
		return c
	}
	name, _ := paths.Below(in.repo.top, e.Path)
	if e.IsDir() {
		name += "/"
	}
	if found := beginning(in.index, name); len(found) > 0 && (e.IsDir() || len(found[0].name) == len(name)) {
		c.tracked = &found[0]
	}
	return c
}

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
	FromTop   bool // the names, and the files if there is no pathspec, are the whole repository's and not Dir's
}

// InGit yields the files of a repository that are chosen. Those that want refuses are dropped first, which is cheaper.
func (d *Disk) InGit(g GitFiles, want func(Entry) bool) Entries {
	return func(yield func(Entry) bool) {
		repo := d.repositoryOf(g.Dir)
		if repo == nil {
			return
		}
		specs, root := parsePathspecs(g, repo.top)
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
		if g.Status&Tracked != 0 && !d.eachTracked(repo, root, g.Status, chosen) {
			return
		}
		if !repo.whole && g.Status&Tracked != 0 { // any file may be tracked
			g.Status |= Untracked
		}
		if g.Status&(Untracked|Ignored) != 0 {
			d.eachUntracked(root, g.Status, chosen)
		}
	}
}

// A chooser is offered an entry, and a test of its status that is only worth making if it is chosen otherwise.
type chooser func(e Entry, has func(Entry) bool) (goOn bool)

func (d *Disk) eachTracked(repo *repository, root string, status Status, choose chooser) bool {
	prefix, _ := paths.Below(repo.top, root)
	var t *tracked
	has := func(e Entry) bool {
		return status&Tracked == Tracked || d.changed(candidate{Entry: e, repo: repo, tracked: t}) == (status&Modified != 0)
	}
	index := beginning(repo.index, prefix)
	for i := range index {
		t = &index[i]
		e := Entry{Path: strings.TrimSuffix(repo.top, "/") + "/" + string(t.name)}
		switch t.number(atMode) & unix.S_IFMT {
		case unix.S_IFREG:
		case unix.S_IFLNK:
			e.Type = fs.ModeSymlink
		default: // a submodule, or a folder that is not checked out
			e.Type = fs.ModeDir
		}
		if !d.ws.Budget.Spend(stepsPerVisit+len(e.Path)) || !choose(e, has) {
			return false
		}
	}
	return true
}

func (d *Disk) eachUntracked(root string, status Status, choose chooser) {
	rules := ignores{Disk: d, git: true}
	has := func(e Entry) bool {
		const both = Untracked | Ignored
		return d.tracked(e).tracked == nil && (status&both == both || (rules.verdict(e) == Yes) == (status&Ignored != 0))
	}
	d.walk(d.At("/", root), false, func(e Entry) step {
		switch {
		case e.Base() == ".git", e.IsDir() && e.Depth > 0 && status&Ignored == 0 && rules.verdict(e) == Yes:
			return skip
		case !e.IsDir() && !choose(e, has):
			return stop
		}
		return enter
	})
}

// isWorktree reports whether a folder is the top of one that git worktree has added.
func (d *Disk) isWorktree(dir string) bool {
	d.read(dir) // a walk is about to, and it spares a stat
	repo := d.repositoryOf(dir)
	return repo != nil && repo.top == dir && repo.gitDir != repo.commonDir
}

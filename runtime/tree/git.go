package tree

import (
	"bytes"
	"crypto"
	_ "crypto/sha1" // for crypto.SHA1
	_ "crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"sort"
	"strings"

	"golang.org/x/sys/unix"

	"toolgate/runtime/budget"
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

// The largest files that are read. An index of this size holds a million files.
const (
	maxIndex  = 128 << 20
	maxHashed = 16 << 20
)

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

// from returns the entries of the index from the first whose name is not less than a prefix.
func (d *Disk) from(repo *repository, prefix string) []tracked {
	d.loadIndex(repo)
	return repo.index[sort.Search(len(repo.index), func(i int) bool { return string(repo.index[i].name) >= prefix }):]
}

// tracked returns a file's entry in the index, or nil. For a folder it is that of the first file in it.
func (d *Disk) tracked(e Entry) (*repository, *tracked) {
	repo := d.repositoryOf(e.folder())
	if repo == nil {
		return nil, nil
	}
	name, _ := paths.Below(repo.top, e.Path)
	if e.IsDir() {
		name += "/"
	}
	if rest := d.from(repo, name); len(rest) > 0 {
		if found := rest[0].name; len(found) >= len(name) && string(found[:len(name)]) == name && (e.IsDir() || len(found) == len(name)) {
			return repo, &rest[0]
		}
	}
	return repo, nil
}

// unchanged reports whether a file holds what the index says. Like git, it trusts equal times unless the index is no older.
func (d *Disk) unchanged(repo *repository, t *tracked, name string) bool {
	var stat unix.Stat_t
	if !t.stored || !d.ws.Budget.Spend(budget.Lookup) || unix.Lstat(name, &stat) != nil {
		return false
	}
	same := func(offset int, at unix.Timespec) bool {
		nanoseconds := t.number(offset + 4) // some builds of git do not keep them
		return t.number(offset) == uint32(at.Sec) && (nanoseconds == uint32(at.Nsec) || nanoseconds == 0)
	}
	switch size := t.number(atSize); {
	case size == uint32(stat.Size) && same(atModified, stat.Mtim) && same(atChanged, stat.Ctim) && stat.Mtim.Nano() < repo.written:
		return true
	case size != uint32(stat.Size) && size != 0, stat.Size > maxHashed:
		return false
	}
	var content []byte
	if stat.Mode&unix.S_IFMT == unix.S_IFLNK {
		target, _ := os.Readlink(name) // the hash then differs
		content = []byte(target)
	} else if content, _ = d.contents(name, maxHashed); !d.ws.Budget.Spend(len(content)) {
		return false
	}
	blob := repo.hash.New()
	_, _ = fmt.Fprintf(blob, "blob %d\x00", stat.Size) // a hash takes all that it is given
	blob.Write(content)
	return bytes.Equal(blob.Sum(nil), t.header[atHash:])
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
		return status&Tracked == Tracked || d.unchanged(repo, t, e.Path) == (status&Clean != 0)
	}
	index := d.from(repo, prefix)
	for i := range index {
		if t = &index[i]; !bytes.HasPrefix(t.name, []byte(prefix)) {
			break
		}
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
		_, t := d.tracked(e)
		return t == nil && (status&(Untracked|Ignored) == Untracked|Ignored || (rules.verdict(e) == Yes) == (status&Ignored != 0))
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

package tree

import (
	"crypto"
	_ "crypto/sha1" // for crypto.SHA1
	_ "crypto/sha256"
	"os"
	"sort"
	"strings"

	"toolgate/runtime/gitconfig"
	"toolgate/runtime/paths"
)

// A repository is a work tree of git, with its index once that is needed.
type repository struct {
	top, gitDir, commonDir string

	paidBy  *Disk // nil until the index is read
	size    int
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
	if d.ws.Budget.Exhausted() {
		return nil
	}
	if d.holds(dir, ".git") {
		if top, gitDir, commonDir, ok := d.ws.Repository(dir); ok && top == dir {
			repo = &repository{top: top, gitDir: gitDir, commonDir: commonDir}
		}
	}
	if repo == nil && dir != "/" {
		repo = d.repositoryOf(parent(dir))
	}
	remember(d, d.repositories, dir, repo)
	return repo
}

func (d *Disk) loadIndex(repo *repository) {
	if repo.paidBy != nil && repo.paidBy != d {
		d.ws.Budget.Spend(2 * repo.size)
	} else if repo.paidBy == nil {
		if d.readIndex(repo); d.ws.Budget.Exhausted() {
			return
		}
	}
	repo.paidBy = d
}

func (d *Disk) readIndex(repo *repository) {
	repo.hash = crypto.SHA1
	if repo.whole = !d.ws.Locate(repo.gitDir, "index").Exists; repo.whole {
		return
	}
	info, err := os.Stat(repo.gitDir + "/index")
	if err != nil || info.Size() > maxIndex {
		return
	}
	if gitconfig.Read(d.ws, repo.top)["extensions.objectformat"] == "sha256" {
		repo.hash = crypto.SHA256
	}
	if data, ok := d.contents(repo.gitDir+"/index", maxIndex); ok && d.ws.Budget.Spend(len(data)) {
		repo.index, repo.whole = parseIndex(data, repo.hash.Size())
		repo.written, repo.size = info.ModTime().UnixNano(), len(data)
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

// isWorktree reports whether a folder is the top of one that git worktree has added.
func (d *Disk) isWorktree(dir string) bool {
	d.read(dir) // a walk is about to, and it spares a stat
	repo := d.repositoryOf(dir)
	return repo != nil && repo.top == dir && repo.gitDir != repo.commonDir
}

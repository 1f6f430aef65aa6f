package tree

import (
	"errors"
	"io/fs"
	"os"
	"sort"
	"strings"

	"toolgate/runtime/gitconfig"
	"toolgate/runtime/paths"
)

// A repository is a work tree of git, with its index once that is needed.
type repository struct {
	top, gitDir, commonDir string

	loaded bool
	index
	written  int64                   // when the index was, in nanoseconds
	guarded  map[guardKind][]tracked // see guard.among
	headTree *string                 // the id of HEAD's top folder; nil until it is needed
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
	remember(d, &d.repositories, dir, repo)
	return repo
}

func (d *Disk) loadIndex(repo *repository) {
	if repo.loaded {
		return
	}
	info, err := os.Stat(repo.gitDir + "/index")
	repo.whole = errors.Is(err, fs.ErrNotExist)
	if err == nil && info.Size() <= maxIndex {
		idSize := sha1Size
		if gitconfig.Read(d.ws, repo.top)["extensions.objectformat"] == "sha256" {
			idSize = sha256Size
		}
		if data, ok := d.contents(repo.gitDir+"/index", maxIndex); ok && d.ws.Budget.Walk(len(data)) {
			repo.index, repo.written = parseIndex(data, idSize), info.ModTime().UnixNano()
		}
	}
	repo.loaded = !d.ws.Budget.Exhausted()
}

// beginning returns the entries whose names begin with a prefix.
func beginning(index []tracked, prefix string) []tracked {
	index = index[sort.Search(len(index), func(i int) bool { return string(index[i].name) >= prefix }):]
	return index[:sort.Search(len(index), func(i int) bool {
		return len(index[i].name) < len(prefix) || string(index[i].name[:len(prefix)]) != prefix
	})]
}

// inIndex returns a file with its entry in the index, which may be nil.
// For a folder that is the entry of the first file in it.
func (d *Disk) inIndex(e Entry) candidate {
	in := &d.lastFolder // a walk asks about the files of one folder in turn
	if dir := e.folder(); dir != in.path {
		in.path, in.repo = dir, d.repositoryOf(dir)
		if in.repo != nil {
			d.loadIndex(in.repo)
			prefix, _ := paths.Below(in.repo.top, dir)
			in.index = beginning(in.repo.files, strings.TrimPrefix(prefix+"/", "/"))
		}
	}
	c := candidate{path: e.Path, unsure: e.Unsure, repo: in.repo}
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

func (d *Disk) isTracked(e Entry) bool { return d.inIndex(e).tracked != nil }

// isWorktree reports whether a folder is the top of one that git worktree has added.
func (d *Disk) isWorktree(dir string) bool {
	d.read(dir) // a walk is about to, and it spares a stat
	repo := d.repositoryOf(dir)
	return repo != nil && repo.top == dir && repo.gitDir != repo.commonDir
}

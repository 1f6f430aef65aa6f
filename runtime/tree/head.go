package tree

import (
	"bytes"
	"encoding/hex"
	"strings"

	"golang.org/x/sys/unix"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
)

// An ID names an object in a repository that uses SHA-1, as nearly all do.
type ID = [sha1Size]byte

// InHead returns the id of what HEAD has at a resolved path. It reads neither the file nor the index.
func (d *Disk) InHead(name string) (id ID, ok bool) {
	repo := d.repositoryOf(parent(name))
	if repo == nil {
		return id, false
	}
	relative, _ := paths.Below(repo.top, name)
	found := d.inHead(repo, relative)
	copy(id[:], found)
	return id, len(found) == len(id)
}

// Committed reports whether HEAD holds the very bytes of a file with some stat, or the target of a
// link, and returns their id.
// It is false for a file that is only staged, and for one that git converts or filters on its way in.
func (d *Disk) Committed(name string, stat *unix.Stat_t) (id ID, ok bool) {
	c := d.inIndex(Entry{Path: name})
	if c.tracked == nil || len(c.tracked.id()) != len(id) || d.isStaged(c.repo, c.tracked) {
		return id, false
	}
	id = ID(c.tracked.id())
	if changed := c.differs(stat); changed == Yes || changed == No && !d.converts(c.repo, name) {
		return id, changed == No
	}
	content, ok := d.stored(name)
	return id, ok && blobID(content, len(id)) == string(id[:])
}

// maxBlob is far more than is kept of one file.
const maxBlob = 1 << 30

// Blob returns the bytes that an id stands for in the repository of a folder, which need not exist any more.
func (d *Disk) Blob(dir string, id ID) (content []byte, ok bool) {
	if repo := d.repositoryOf(dir); repo != nil {
		content = d.object(repo, string(id[:]), maxBlob)
	}
	return content, blobID(content, len(id)) == string(id[:])
}

// isStaged reports whether an entry of the index differs from HEAD. The index remembers the ids of the folders
// in which nothing has been staged, so most often no object but the commit is read.
func (d *Disk) isStaged(repo *repository, t *tracked) bool {
	for end := 0; end < len(t.name); end++ {
		if end > 0 && t.name[end] != '/' {
			continue
		}
		if id := repo.folderIDs[string(t.name[:end])]; id != "" && id == d.inHead(repo, string(t.name[:end])) {
			return false
		}
	}
	return d.inHead(repo, string(t.name)) != string(t.id())
}

// maxTree is the size of a folder of some 300,000 files.
const maxTree = 16 << 20

// inHead returns the id of the file or folder that HEAD has at a path below the top. It is empty if there is none.
func (d *Disk) inHead(repo *repository, name string) string {
	if name == "" {
		if repo.headTree == nil {
			line, _, _ := bytes.Cut(d.object(repo, d.headCommit(repo), maxTree), []byte("\n"))
			repo.headTree = new(parseID(strings.TrimPrefix(string(line), "tree ")))
		}
		return *repo.headTree
	}
	slash := strings.LastIndexByte(name, '/')
	folder := d.inHead(repo, name[:max(0, slash)])
	ids, known := d.trees[folder]
	if !known {
		ids = d.parseTree(d.object(repo, folder, maxTree), len(folder))
		remember(d, &d.trees, folder, ids)
	}
	return ids[name[slash+1:]]
}

// parseTree returns the ids in a tree object by their names. Each entry is a mode, a space, a name, a NUL and an id.
func (d *Disk) parseTree(data []byte, idSize int) map[string]string {
	ids := map[string]string{}
	for rest := string(data); d.ws.Budget.Spend(budget.Word); rest = rest[idSize:] {
		var name string
		_, rest, _ = strings.Cut(rest, " ")
		name, rest, _ = strings.Cut(rest, "\x00")
		if name == "" || len(rest) < idSize {
			break
		}
		ids[name] = rest[:idSize]
	}
	return ids
}

// maxPackedRefs is the size of some 200,000 branches and tags.
const maxPackedRefs = 16 << 20

// headCommit returns the id of the commit that is checked out.
// It is empty before the first commit, and with a reftable.
func (d *Disk) headCommit(repo *repository) string {
	head, _ := d.contents(repo.gitDir+"/HEAD", maxName)
	ref, isBranch := strings.CutPrefix(strings.TrimSpace(string(head)), "ref: ")
	if !isBranch {
		return parseID(ref)
	}
	if loose, ok := d.contents(repo.commonDir+"/"+ref, maxName); ok {
		return parseID(strings.TrimSpace(string(loose)))
	}
	packed, _ := d.contents(repo.commonDir+"/packed-refs", maxPackedRefs)
	before, _, found := bytes.Cut(packed, []byte(" "+ref+"\n"))
	if !found {
		return ""
	}
	return parseID(string(before[bytes.LastIndexByte(before, '\n')+1:]))
}

// parseID returns the id that a text spells, or nothing.
func parseID(text string) string {
	id, err := hex.DecodeString(text)
	if err != nil || len(id) != sha1Size && len(id) != sha256Size {
		return ""
	}
	return string(id)
}

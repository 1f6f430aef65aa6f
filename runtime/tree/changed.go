package tree

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"os"
	"sync"

	"golang.org/x/sys/unix"
)

// A candidate is a tracked file that may have changed.
type candidate struct {
	path    string
	repo    *repository
	tracked *tracked
	changed Truth
	unsure  bool // as its Entry is
}

// byStat reports whether a file in an open folder has changed, as far as a stat tells.
func (c *candidate) byStat(folder int, name string) Truth {
	var stat unix.Stat_t
	if unix.Fstatat(folder, name, &stat, unix.AT_SYMLINK_NOFOLLOW) != nil {
		return Yes
	}
	return c.differs(&stat)
}

// differs compares a stat with the index. Like git, it trusts equal times unless the index is no older than they are.
func (c *candidate) differs(stat *unix.Stat_t) Truth {
	t := c.tracked
	if !t.stored {
		return Yes
	}
	same := func(offset int, at unix.Timespec) bool {
		nanoseconds := t.number(offset + 4) // some builds of git do not keep them
		return t.number(offset) == uint32(at.Sec) && (nanoseconds == uint32(at.Nsec) || nanoseconds == 0)
	}
	switch size := t.number(atSize); {
	case size != uint32(stat.Size) && size != 0: // git writes 0 where it wants to look again
		return Yes
	case size != uint32(stat.Size), stat.Mtim.Nano() >= c.repo.written:
		return Maybe
	case same(atModified, stat.Mtim) && same(atChanged, stat.Ctim):
		return No
	}
	return Maybe
}

// byContent settles what byStat has left open. With eol=crlf or autocrlf, git holds the same text with other line ends.
func (d *Disk) byContent(c *candidate) (changed bool) {
	if c.changed != Maybe {
		return c.changed == Yes
	}
	content, ok := d.stored(c.path)
	id := string(c.tracked.id())
	if ok && blobID(content, len(id)) == id {
		return false
	}
	return !ok || blobID(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")), len(id)) != id
}

// maxHashed is the size of the largest file that is compared by its content.
const maxHashed = 16 << 20

// stored returns what git would store of a file: its content, or a link's target. It pays for hashing that.
func (d *Disk) stored(name string) ([]byte, bool) {
	if target, err := os.Readlink(name); err == nil {
		return []byte(target), true
	}
	content, ok := d.contents(name, maxHashed)
	return content, ok && d.ws.Budget.Walk(len(content))
}

const sha1Size, sha256Size = sha1.Size, sha256.Size

// blobID returns git's id of some content, by the hash that has a size.
func blobID(content []byte, size int) string {
	hash := sha1.New()
	if size == sha256Size {
		hash = sha256.New()
	}
	_, _ = fmt.Fprintf(hash, "blob %d\x00", len(content)) // a hash takes all that it is given
	_, _ = hash.Write(content)
	return string(hash.Sum(nil))
}

// changed reports whether a file no longer holds what the index says.
func (d *Disk) changed(c candidate) bool {
	if !d.ws.Budget.Walk(stepsPerStat) {
		return true
	}
	c.changed = c.byStat(unix.AT_FDCWD, c.path)
	return d.byContent(&c)
}

// A comparison is changed for many files.
// Their stats take as long as the walk that finds them, so they are taken beside it.
type comparison struct {
	batch   []candidate
	running sync.WaitGroup

	mutex    sync.Mutex
	doubtful []candidate // those that byStat has not found unchanged
}

const batchSize = 1024

func (all *comparison) add(c candidate) {
	all.batch = append(all.batch, c)
	if batch := all.batch; len(batch) == batchSize {
		all.running.Go(func() { all.stat(batch) })
		all.batch = make([]candidate, 0, batchSize)
	}
}

// stat opens each folder once, which spares the kernel the whole path of each file.
func (all *comparison) stat(batch []candidate) {
	for len(batch) > 0 {
		folder := parent(batch[0].path)
		fd, err := unix.Open(folder, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
		for ; len(batch) > 0 && parent(batch[0].path) == folder; batch = batch[1:] {
			c := &batch[0]
			c.changed = c.byStat(fd, base(c.path))
			if c.changed != No {
				all.mutex.Lock()
				all.doubtful = append(all.doubtful, *c)
				all.mutex.Unlock()
			}
		}
		if err == nil {
			_ = unix.Close(fd)
		}
	}
}

// finish returns the files that have changed, in no order, and begins anew.
func (all *comparison) finish(d *Disk) (changed []candidate) {
	all.stat(all.batch)
	all.running.Wait()
	for i := range all.doubtful {
		if d.byContent(&all.doubtful[i]) {
			changed = append(changed, all.doubtful[i])
		}
	}
	all.batch, all.doubtful = nil, nil
	return changed
}

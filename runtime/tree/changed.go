package tree

import (
	"bytes"
	"fmt"
	"os"
	"sync"

	"golang.org/x/sys/unix"

	"toolgate/runtime/budget"
)

// A candidate is a tracked file that may have changed.
type candidate struct {
	Entry
	repo    *repository
	tracked *tracked
	changed Truth
}

// byStat compares a file with the index. Like git, it trusts equal times unless the index is no older than they are.
func (c *candidate) byStat(folder int, name string) Truth {
	var stat unix.Stat_t
	t := c.tracked
	if !t.stored || unix.Fstatat(folder, name, &stat, unix.AT_SYMLINK_NOFOLLOW) != nil {
		return Yes
	}
	same := func(offset int, at unix.Timespec) bool {
		nanoseconds := t.number(offset + 4) // some builds of git do not keep them
		return t.number(offset) == uint32(at.Sec) && (nanoseconds == uint32(at.Nsec) || nanoseconds == 0)
	}
	switch size := t.number(atSize); {
	case size == uint32(stat.Size) && same(atModified, stat.Mtim) && same(atChanged, stat.Ctim) && stat.Mtim.Nano() < c.repo.written:
		return No
	case size != uint32(stat.Size) && size != 0: // git writes 0 where it wants to look again
		return Yes
	}
	return Maybe
}

// maxHashed is the size of the largest file that is compared by its content.
const maxHashed = 16 << 20

// byContent settles what byStat has left open.
func (d *Disk) byContent(c *candidate) (changed bool) {
	if c.changed != Maybe {
		return c.changed == Yes
	}
	content, ok := []byte(nil), false
	if target, err := os.Readlink(c.Path); err == nil {
		content, ok = []byte(target), true
	} else {
		content, ok = d.contents(c.Path, maxHashed)
	}
	if !ok || !d.ws.Budget.Spend(len(content)) {
		return true
	}
	blob := c.repo.hash.New()
	_, _ = fmt.Fprintf(blob, "blob %d\x00%s", len(content), content) // a hash takes all that it is given
	return !bytes.Equal(blob.Sum(nil), c.tracked.header[atHash:])
}

// changed reports whether a file no longer holds what the index says.
func (d *Disk) changed(c candidate) bool {
	if c.changed = Yes; d.ws.Budget.Spend(budget.Lookup) {
		c.changed = c.byStat(unix.AT_FDCWD, c.Path)
	}
	return d.byContent(&c)
}

// A comparison is changed for many files. Their stats take as long as the walk that finds them, so they are taken beside it.
type comparison struct {
	batches [][]candidate
	running sync.WaitGroup
}

const batchSize = 1024

func (all *comparison) add(c candidate) {
	last := len(all.batches) - 1
	if last < 0 {
		all.batches, last = append(all.batches, nil), 0
	}
	all.batches[last] = append(all.batches[last], c)
	if batch := all.batches[last]; len(batch) == batchSize {
		all.running.Go(func() { statAll(batch) })
		all.batches = append(all.batches, make([]candidate, 0, batchSize))
	}
}

// statAll opens each folder once, which spares the kernel the whole path of each file.
func statAll(batch []candidate) {
	for len(batch) > 0 {
		folder := batch[0].folder()
		fd, err := unix.Open(folder, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
		for ; len(batch) > 0 && batch[0].folder() == folder; batch = batch[1:] {
			batch[0].changed = batch[0].byStat(fd, batch[0].Base())
		}
		if err == nil {
			_ = unix.Close(fd)
		}
	}
}

// finish calls each with the files that have changed, and begins anew.
func (all *comparison) finish(d *Disk, each func(Entry)) {
	if len(all.batches) > 0 {
		statAll(all.batches[len(all.batches)-1])
	}
	all.running.Wait()
	for _, batch := range all.batches {
		for i := range batch {
			if d.byContent(&batch[i]) {
				each(batch[i].Entry)
			}
		}
	}
	all.batches = nil
}

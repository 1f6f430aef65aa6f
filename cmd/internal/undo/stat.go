package undo

import (
	"encoding/binary"
	"io/fs"
	"time"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/sys/unix"
)

// stat brings a node up to date, but for its content. It is a root, or else an entry of the folder at a place.
func (l *look) stat(p *place, n *node, folder int) {
	var stat unix.Stat_t
	if err := unix.Fstatat(folder, n.name, &stat, unix.AT_SYMLINK_NOFOLLOW); err != nil {
		n.Mode, n.Exists = fs.ModeIrregular, true
		if err == unix.ENOENT || err == unix.ENOTDIR {
			n.Mode, n.Exists = 0, false
		}
		return
	}
	if n.Mode, n.Exists = modeOf(uint32(stat.Mode)), true; !n.HasContent() { //nolint:unconvert // it is narrower on macOS
		return
	}
	if stamp := stampOf(&stat); stamp != n.Stamp || n.InGit && p.newHead {
		f := file{*p, stat}
		if n != p.node {
			f.place = p.at(n)
		}
		n.Size, n.Stamp, n.ID, n.InGit = stat.Size, stamp, ID{}, false
		l.mu.Lock()
		defer l.mu.Unlock()
		l.unread = append(l.unread, f)
	}
}

func stampOf(stat *unix.Stat_t) uint64 {
	var numbers [32]byte
	for i, number := range [...]int64{stat.Size, stat.Mtim.Nano(), stat.Ctim.Nano(), int64(stat.Ino)} {
		binary.LittleEndian.PutUint64(numbers[8*i:], uint64(number))
	}
	return xxhash.Sum64(numbers[:])
}

// isRacy reports whether a file could change again within the same tick of its file system's clock, and keep its stamp.
func (l *look) isRacy(stat *unix.Stat_t) bool {
	tick := 20 * time.Millisecond
	if stat.Ctim.Nsec == 0 {
		tick = 2 * time.Second
	}
	return l.began.Sub(time.Unix(stat.Ctim.Unix())) < tick
}

func modeOf(raw uint32) fs.FileMode {
	mode := fs.FileMode(raw) & fs.ModePerm
	for i, bit := range [...]fs.FileMode{fs.ModeSticky, fs.ModeSetgid, fs.ModeSetuid} {
		if raw&(unix.S_ISVTX<<i) != 0 {
			mode |= bit
		}
	}
	switch raw & unix.S_IFMT {
	case unix.S_IFREG:
		return mode
	case unix.S_IFDIR:
		return mode | fs.ModeDir
	case unix.S_IFLNK:
		return fs.ModeSymlink
	}
	return fs.ModeIrregular
}

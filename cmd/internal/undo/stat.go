package undo

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"time"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/sys/unix"
)

// stat brings nodes up to date, but for their content. They are a root, or else files of the folder at a place.
func (l *look) stat(p *place, folder int, nodes ...*node) {
	var unread []*file
	for _, n := range nodes {
		var stat unix.Stat_t
		switch err := unix.Fstatat(folder, n.name, &stat, unix.AT_SYMLINK_NOFOLLOW); {
		case errors.Is(err, unix.ENOENT), errors.Is(err, unix.ENOTDIR):
			n.Version = Version{}
		case err != nil:
			n.Version = Version{Exists: true, Mode: fs.ModeIrregular}
		default:
			n.Exists, n.Mode = true, modeOf(&stat)
		}
		if stamp := stampOf(&stat); n.HasContent() && (stamp != n.Stamp || n.InGit && p.newHead) {
			f := &file{*p, stat}
			if n != p.node {
				f.place = p.at(n)
			}
			n.Size, n.Stamp, n.ID, n.InGit = stat.Size, stamp, ID{}, false
			unread = append(unread, f)
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.unread = append(l.unread, unread...)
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

func modeOf(stat *unix.Stat_t) fs.FileMode {
	mode := fs.FileMode(stat.Mode) & fs.ModePerm
	for i, bit := range [...]fs.FileMode{fs.ModeSticky, fs.ModeSetgid, fs.ModeSetuid} {
		if stat.Mode&(unix.S_ISVTX<<i) != 0 {
			mode |= bit
		}
	}
	switch stat.Mode & unix.S_IFMT {
	case unix.S_IFREG:
		return mode
	case unix.S_IFDIR:
		return mode | fs.ModeDir
	case unix.S_IFLNK:
		return fs.ModeSymlink
	}
	return fs.ModeIrregular
}

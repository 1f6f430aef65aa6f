package tree

import (
	"bytes"
	"encoding/binary"
	"io/fs"
	"strings"
	"syscall"
)

// readFolder yields a folder's entries in batches, whose paths share one string. os.ReadDir would
// allocate thrice for each.
func readFolder(folder string, yield func([]child) bool) {
	fd, err := syscall.Open(folder, syscall.O_RDONLY|syscall.O_DIRECTORY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return
	}
	defer func() { _ = syscall.Close(fd) }()
	var buffer [16 << 10]byte
	for {
		n, err := syscall.Getdents(fd, buffer[:])
		if err != syscall.EINTR && (n <= 0 || !yield(parseDirents(folder, buffer[:n]))) {
			return
		}
	}
}

// parseDirents reads records of linux_dirent64.
func parseDirents(folder string, data []byte) []child {
	const atLength, atType, atName, shortest = 16, 18, 19, 24
	children := make([]child, 0, len(data)/shortest)
	var text strings.Builder
	text.Grow(cap(children)*len(folder) + len(data) - cap(children)*atName)
	for ; len(data) > 0; data = data[binary.NativeEndian.Uint16(data[atLength:]):] {
		name := data[atName:]
		name = name[:bytes.IndexByte(name, 0)]
		if string(name) == "." || string(name) == ".." {
			continue
		}
		start := text.Len()
		text.WriteString(folder)
		text.Write(name)
		c := child{path: text.String()[start:]}
		c.kind = kindOf(c.path, data[atType])
		children = append(children, c)
	}
	return children
}

func kindOf(name string, kind byte) fs.FileMode {
	var stat syscall.Stat_t
	if kind == syscall.DT_UNKNOWN && syscall.Lstat(name, &stat) == nil { // some file systems do not say
		kind = byte(stat.Mode & syscall.S_IFMT >> 12)
	}
	switch kind {
	case syscall.DT_REG:
		return 0
	case syscall.DT_DIR:
		return fs.ModeDir
	case syscall.DT_LNK:
		return fs.ModeSymlink
	}
	return fs.ModeDevice
}

package tree

import (
	"bytes"
	"encoding/binary"
)

// A tracked is an entry of git's index. It points into the file's bytes, so that a large index is read without copying.
type tracked struct {
	name   []byte // below the top of the repository
	header []byte // from its times to its hash
	stored bool   // git holds its content: it is neither in conflict nor only marked by git add -N
}

// The offsets in a header.
const (
	atChanged  = 0
	atModified = 8
	atMode     = 24
	atSize     = 36
	atHash     = 40
)

func (t *tracked) number(offset int) uint32 { return binary.BigEndian.Uint32(t.header[offset:]) }

// parseIndex reads versions 2 to 4 of the format. It is not whole if it is damaged, or split over two files.
func parseIndex(data []byte, hashSize int) (entries []tracked, whole bool) {
	const (
		extended, stages = 0x4000, 0x3000
		intentToAdd      = 0x2000
	)
	if len(data) < 12 || string(data[:4]) != "DIRC" {
		return nil, false
	}
	version, count := binary.BigEndian.Uint32(data[4:]), int(binary.BigEndian.Uint32(data[8:]))
	rest, fixed := data[12:], atHash+hashSize+2
	if version < 2 || version > 4 || count > len(rest)/fixed {
		return nil, false
	}
	entries = make([]tracked, count)
	var previous []byte
	for i := range entries {
		if len(rest) < fixed+2 {
			return nil, false
		}
		flags, start := binary.BigEndian.Uint16(rest[fixed-2:]), fixed
		t := tracked{header: rest[:fixed-2], stored: flags&stages == 0}
		if flags&extended != 0 {
			t.stored, start = t.stored && binary.BigEndian.Uint16(rest[fixed:])&intentToAdd == 0, fixed+2
		}
		dropped := 0
		if version == 4 { // a name is what it drops from the one before, and what it adds
			var length int
			dropped, length = offsetNumber(rest[start:])
			start += length
		}
		end := start + bytes.IndexByte(rest[start:], 0)
		if end < start || dropped > len(previous) || end-start+len(previous)-dropped > 2*maxName {
			return nil, false
		}
		if t.name = rest[start:end]; version == 4 {
			t.name, rest = append(bytes.Clone(previous[:len(previous)-dropped]), t.name...), rest[end+1:]
		} else {
			rest = rest[min(len(rest), (end+8)&^7):]
		}
		entries[i], previous = t, t.name
	}
	if bytes.HasPrefix(rest, []byte("link")) {
		return nil, false
	}
	return entries, true
}

// maxName is PATH_MAX.
const maxName = 4096

// offsetNumber reads git's own kind of varint, of which no name needs more than three bytes.
func offsetNumber(data []byte) (n, length int) {
	for length < min(3, len(data)) {
		c := data[length]
		if n, length = n|int(c&0x7f), length+1; c < 0x80 {
			break
		}
		n = (n + 1) << 7
	}
	return n, length
}

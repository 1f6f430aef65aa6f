package tree

import (
	"bytes"
	"encoding/binary"
	"strconv"
	"strings"
)

// An index is what git has staged.
type index struct {
	files []tracked // sorted by name
	// folderIDs has the folders whose tree objects git has written, and in which nothing was staged since.
	folderIDs map[string]string
	whole     bool // it could be read: it is not damaged, nor split over two files
}

// A tracked is an entry of git's index. It points into the file's bytes, so that a large index is read without copying.
type tracked struct {
	name   []byte // below the top of the repository
	header []byte // from its times to its id
	stored bool   // git holds its content: it is neither in conflict nor only marked by git add -N
}

// The offsets in a header.
const (
	atChanged  = 0
	atModified = 8
	atMode     = 24
	atSize     = 36
	atID       = 40
)

func (t *tracked) number(offset int) uint32 { return binary.BigEndian.Uint32(t.header[offset:]) }

func (t *tracked) id() []byte { return t.header[atID:] }

// parseIndex reads versions 2 to 4 of gitformat-index(5).
func parseIndex(data []byte, idSize int) index {
	const (
		extended, stages = 0x4000, 0x3000
		intentToAdd      = 0x2000
	)
	if len(data) < 12 || string(data[:4]) != "DIRC" {
		return index{}
	}
	version, count := binary.BigEndian.Uint32(data[4:]), int(binary.BigEndian.Uint32(data[8:]))
	rest, fixed := data[12:], atID+idSize+2
	if version < 2 || version > 4 || count > len(rest)/fixed {
		return index{}
	}
	entries := make([]tracked, count)
	var previous []byte
	for i := range entries {
		if len(rest) < fixed+2 {
			return index{}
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
			return index{}
		}
		t.name = rest[start:end]
		if version == 4 {
			t.name, rest = append(bytes.Clone(previous[:len(previous)-dropped]), t.name...), rest[end+1:]
		} else {
			rest = rest[min(len(rest), (end+8)&^7):]
		}
		entries[i], previous = t, t.name
	}
	if bytes.HasPrefix(rest, []byte("link")) {
		return index{}
	}
	parsed := index{files: entries, whole: true}
	if extension, ok := bytes.CutPrefix(rest, []byte("TREE")); ok && len(extension) > 4 {
		parsed.folderIDs = map[string]string{}
		parsed.addFolder(extension[4:], "", idSize)
	}
	return parsed
}

// addFolder reads the record of a folder and then those of its subfolders, and returns what follows them.
// A record is a name, a NUL, its counts of files and of subfolders, and an id unless the first count is negative.
func (x *index) addFolder(data []byte, above string, idSize int) []byte {
	name, data, _ := bytes.Cut(data, []byte{0})
	files, data, _ := bytes.Cut(data, []byte(" "))
	folders, data, _ := bytes.Cut(data, []byte("\n"))
	count, err := strconv.Atoi(string(folders))
	folder := above + string(name)
	if err != nil || len(data) < idSize || len(folder) > maxName {
		return nil
	}
	if !bytes.HasPrefix(files, []byte("-")) {
		x.folderIDs[strings.TrimPrefix(folder, "/")], data = string(data[:idSize]), data[idSize:]
	}
	for ; count > 0 && data != nil; count-- {
		data = x.addFolder(data, folder+"/", idSize)
	}
	return data
}

// maxName is PATH_MAX.
const maxName = 4096

// offsetNumber reads git's own kind of varint.
func offsetNumber(data []byte) (n, length int) {
	for length < min(8, len(data)) {
		c := data[length]
		n, length = n|int(c&0x7f), length+1
		if c < 0x80 {
			break
		}
		n = (n + 1) << 7
	}
	return n, length
}

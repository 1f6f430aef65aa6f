package tree

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"encoding/hex"
	"io"
	"math"
	"os"
	"sort"
	"strings"
	"syscall"

	"toolgate/runtime/budget"
)

// This file reads git's objects, as gitformat-loose(5) and gitformat-pack(5) lay them out.
// An id is a hash's bytes.
// An object that is damaged, or kept anywhere else, is nil: git is then not counted on to restore anything.

// maxDeltas is the longest chain that git writes.
const maxDeltas = 4095

// object returns the content of an object of at most limit bytes.
func (d *Disk) object(repo *repository, id string, limit int) []byte {
	if id == "" {
		return nil
	}
	name := hex.EncodeToString([]byte(id))
	if loose := d.open(repo.commonDir + "/objects/" + name[:2] + "/" + name[2:]); loose != nil {
		defer func() { _ = loose.Close() }()
		_, content, _ := bytes.Cut(d.inflate(loose, limit), []byte{0}) // after its kind and size
		return content
	}
	for _, c := range d.read(repo.commonDir + "/objects/pack") {
		stem, isIndex := strings.CutSuffix(c.path, ".idx")
		if !isIndex {
			continue
		}
		if offset := d.offsetInPack(stem, id); offset > 0 {
			return d.packed(stem, offset, len(id), limit)
		}
	}
	return nil
}

// open returns nil for a file that cannot be read. It never waits on a FIFO.
func (d *Disk) open(name string) *os.File {
	if !d.ws.Budget.Spend(10 * budget.Lookup) {
		return nil
	}
	f, _ := os.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	return f
}

func (d *Disk) inflate(compressed io.Reader, limit int) []byte {
	r, err := zlib.NewReader(compressed)
	if err != nil {
		return nil
	}
	data, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if !d.ws.Budget.Walk(len(data)) || err != nil || len(data) > limit {
		return nil
	}
	return data
}

// offsetInPack returns where an object begins in a pack, or 0 if the pack lacks it.
func (d *Disk) offsetInPack(stem, id string) int64 {
	const magic, atIDs, large = "\xfftOc\x00\x00\x00\x02", 8 + 256*4, 1 << 31
	index := d.open(stem + ".idx")
	if index == nil {
		return 0
	}
	defer func() { _ = index.Close() }()
	read := func(offset, length int) []byte {
		data := make([]byte, length)
		_, _ = index.ReadAt(data, int64(offset)) // zeros are no object's id or offset
		return data
	}
	header := read(0, atIDs)
	countBelow := func(firstByte int) int {
		if firstByte == 0 {
			return 0
		}
		return int(binary.BigEndian.Uint32(header[len(magic)+4*(firstByte-1):]))
	}
	from, to, count := countBelow(int(id[0])), countBelow(int(id[0])+1), countBelow(256)
	compare := func(i int) int { return strings.Compare(id, string(read(atIDs+(from+i)*len(id), len(id)))) }
	i, found := sort.Find(to-from, compare)
	if !found || !bytes.HasPrefix(header, []byte(magic)) {
		return 0
	}
	atOffsets := atIDs + count*(len(id)+4) // past the ids and their checksums
	offset := binary.BigEndian.Uint32(read(atOffsets+4*(from+i), 4))
	if offset < large {
		return int64(offset)
	}
	return int64(binary.BigEndian.Uint64(read(atOffsets+4*count+8*int(offset-large), 8)))
}

// packed returns the object at an offset of a pack. It may be stored as a chain of changes to another.
func (d *Disk) packed(stem string, offset int64, idSize, limit int) []byte {
	const deltaByOffset, deltaByID, longestHeader = 6, 7, 64
	pack := d.open(stem + ".pack")
	if pack == nil {
		return nil
	}
	defer func() { _ = pack.Close() }()
	var deltas [][]byte
	for offset > 0 && len(deltas) <= maxDeltas && d.ws.Budget.Spend(10*budget.Lookup) {
		r := bufio.NewReader(io.NewSectionReader(pack, offset, math.MaxInt64-offset))
		header, _ := r.Peek(longestHeader) // it may be shorter at the end
		_, length := binary.Uvarint(header)
		if length <= 0 || len(header) < length+idSize {
			return nil
		}
		kind := header[0] >> 4 & 7
		switch kind {
		case deltaByOffset:
			distance, n := offsetNumber(header[length:])
			offset, length = offset-int64(distance), length+n
		case deltaByID:
			offset, length = d.offsetInPack(stem, string(header[length:length+idSize])), length+idSize
		}
		_, _ = r.Discard(length) // they have been peeked at
		data := d.inflate(r, limit)
		if kind == deltaByOffset || kind == deltaByID {
			deltas = append(deltas, data)
			continue
		}
		for i := len(deltas) - 1; i >= 0 && data != nil; i-- {
			data = applyDelta(data, deltas[i], limit)
			if !d.ws.Budget.Walk(len(data)) {
				return nil
			}
		}
		return data
	}
	return nil
}

// applyDelta builds an object from instructions, each of which copies a part of the base or inserts bytes of its own.
func applyDelta(base, delta []byte, limit int) (result []byte) {
	const copies, usualLength = 0x80, 1 << 16
	r := bytes.NewBuffer(delta)
	baseSize, _ := binary.ReadUvarint(r)
	size, err := binary.ReadUvarint(r)
	if err != nil || baseSize != uint64(len(base)) || size > uint64(limit) {
		return nil
	}
	// Each bit of present says that one byte of a number follows.
	number := func(present byte) (n int) {
		for i := range 4 {
			if present>>i&1 != 0 {
				b, _ := r.ReadByte() // a delta that is cut short ends with the wrong size
				n |= int(b) << (8 * i)
			}
		}
		return n
	}
	for r.Len() > 0 && len(result) <= int(size) {
		instruction, _ := r.ReadByte()
		if instruction&copies == 0 {
			result = append(result, r.Next(int(instruction))...)
			continue
		}
		from, length := number(instruction&0xf), number(instruction>>4&7)
		if length == 0 {
			length = usualLength
		}
		if from+length > len(base) {
			return nil
		}
		result = append(result, base[from:from+length]...)
	}
	if len(result) != int(size) {
		return nil
	}
	return result
}

package bundle

import (
	"encoding/binary"
	"errors"
	"slices"
	"unicode/utf8"
)

// MaxStates leaves the top bit of a state free, which lets allBelow test four at a time.
const MaxStates = 1<<15 - 1

var errIndex = errors.New("an index is out of range")

// check verifies the indexes that lead from one part of a bundle to another.
func (b *Bundle) check() error {
	if b.Default.Mode == Unset {
		return errIndex
	}
	for i, tool := range b.Tools {
		if i > 0 && b.Tools[i-1].Name >= tool.Name {
			return errors.New("the tools are out of order")
		}
		for j := range tool.Sets {
			if !tool.Sets[j].valid() {
				return errIndex
			}
		}
	}
	return nil
}

func (s *Set) valid() bool {
	for i := range s.Index {
		if !s.Index[i].Matches.below(len(s.Rules)) {
			return false
		}
	}
	for i := range s.Rules {
		if list := s.Rules[i].List; list == Unset || list == Auto {
			return false
		}
	}
	return s.Unindexed.below(len(s.Rules))
}

// valid reports whether any text can be walked through the table.
func (t *Table) valid() bool {
	return t.States() <= MaxStates && t.validClasses() && t.validSteps() && t.validMatches()
}

func (t *Table) validClasses() bool {
	if len(t.ASCII) != utf8.RuneSelf || t.Ranges.Len() == 0 || t.Ranges.At(0)>>8 != utf8.RuneSelf {
		return false
	}
	for i := range t.Ranges.Len() {
		if t.Ranges.At(i)&0xff >= t.Classes || i > 0 && t.Ranges.At(i) <= t.Ranges.At(i-1) {
			return false
		}
	}
	return int(slices.Max(t.ASCII)) < t.Classes
}

func (t *Table) validSteps() bool {
	var lastRow, lastBase int
	for state := range t.States() {
		head := t.Heads.At(state)
		lastRow, lastBase = max(lastRow, head&0xffff), max(lastBase, head>>16)
	}
	return len(t.Rows) >= 2*(lastRow+1)*t.Classes && allBelow(t.Rows, t.States()) &&
		t.Slots.Len() >= lastBase+t.Classes && allBelow(t.Slots, t.States())
}

func (t *Table) validMatches() bool {
	if t.FirstMatch <= StartState || t.FirstMatch > t.States() || t.Offsets.Len() != t.States()-t.FirstMatch+1 {
		return false
	}
	for i := 1; i < t.Offsets.Len(); i++ {
		if t.Offsets.At(i) < t.Offsets.At(i-1) {
			return false
		}
	}
	return t.Offsets.At(t.Offsets.Len()-1) <= t.Matches.Len()
}

func (n Numbers) below(limit int) bool {
	for i := range n.Len() {
		if n.At(i) >= limit {
			return false
		}
	}
	return true
}

// allBelow reports whether every uint16 in data is less than limit.
func allBelow(data []byte, limit int) bool {
	const lanes, topBits = 0x0001000100010001, 0x8000800080008000
	bias, seen := uint64(0x8000-limit)*lanes, uint64(0)
	for ; len(data) >= 8; data = data[8:] {
		word := binary.LittleEndian.Uint64(data)
		seen |= word | (word + bias)
	}
	var rest [8]byte
	copy(rest[:], data)
	word := binary.LittleEndian.Uint64(rest[:])
	return (seen|word|(word+bias))&topBits == 0
}

package bundle

import (
	"encoding/binary"
	"errors"
	"unicode/utf8"
)

// MaxStates leaves the top bit of a state free, which lets allBelow test four at a time.
const MaxStates = 1<<15 - 1

var errIndex = errors.New("an index is out of range")

// check verifies every index that the runtime follows.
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
		if !s.Index[i].valid(len(s.Rules)) {
			return false
		}
	}
	for i := range s.Rules {
		rule := &s.Rules[i]
		if rule.List == Unset || rule.List == Auto {
			return false
		}
		for _, term := range rule.Terms {
			if term.Table != nil && !term.Table.valid(1) {
				return false
			}
		}
	}
	return s.Unindexed.below(len(s.Rules))
}

func (t *Table) valid(patterns int) bool {
	if t.Classes < 2 || len(t.Next)%(2*t.Classes) != 0 || len(t.ASCII) != utf8.RuneSelf ||
		t.Ranges.Len() == 0 || t.Ranges.At(0)>>8 != utf8.RuneSelf {
		return false
	}
	states := t.States()
	if states > MaxStates || t.FirstMatch <= StartState || t.FirstMatch > states || t.Offsets.Len() != states-t.FirstMatch+1 {
		return false
	}
	for _, class := range t.ASCII {
		if int(class) >= t.Classes {
			return false
		}
	}
	for i := range t.Ranges.Len() {
		if t.Ranges.At(i)&0xff >= t.Classes || i > 0 && t.Ranges.At(i) <= t.Ranges.At(i-1) {
			return false
		}
	}
	for i := 1; i < t.Offsets.Len(); i++ {
		if t.Offsets.At(i) < t.Offsets.At(i-1) {
			return false
		}
	}
	return t.Offsets.below(t.Matches.Len()+1) && t.Matches.below(patterns) && allBelow(t.Next, states)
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

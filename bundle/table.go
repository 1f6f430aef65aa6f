package bundle

import (
	"encoding/binary"
	"sort"
	"unicode/utf8"
)

// Numbers is a list of integers, packed so that it is used where it lies in a loaded bundle.
type Numbers []byte

// Len returns the length of the list.
func (n Numbers) Len() int { return len(n) / 4 }

// At returns the i'th number.
func (n Numbers) At(i int) int { return int(binary.LittleEndian.Uint32(n[4*i:])) }

// Append adds a number.
func (n Numbers) Append(v int) Numbers { return binary.LittleEndian.AppendUint32(n, uint32(v)) }

// Two states of every table have fixed numbers.
const (
	DeadState  = 0 // no pattern can match any more
	StartState = 1
)

// A Table is a DFA that searches for several patterns at once.
//
// It reads classes of characters, and then one more for the end of the text.
// A match may be reported one step late, since \b and $ depend on what follows.
type Table struct {
	Classes int     // the last one is the end of the text
	ASCII   []byte  // the class of each ASCII character
	Ranges  Numbers // first<<8 | class of each range of other characters, ascending

	// Most states differ from some other in a class or two, so
	// states share rows and keep only their exceptions, interleaved in Slots.
	Heads Numbers // for each state, base<<16 | row; its slot for a class is base+class
	Slots Numbers // next<<16 | the state that owns the slot
	Rows  []byte  // a little-endian uint16 for each row and class

	// The states from FirstMatch on report matches: the i'th of them
	// reports Matches from Offsets[i] up to Offsets[i+1].
	FirstMatch int
	Offsets    Numbers
	Matches    Numbers
}

// States returns the number of states.
func (t *Table) States() int { return t.Heads.Len() }

// Class returns the class of a character.
func (t *Table) Class(r rune) int {
	if r < utf8.RuneSelf {
		return int(t.ASCII[r])
	}
	after := sort.Search(t.Ranges.Len(), func(i int) bool { return rune(t.Ranges.At(i)>>8) > r })
	return t.Ranges.At(after-1) & 0xff
}

// Step returns the state that follows on a class. It is just small enough to be inlined.
func (t *Table) Step(state, class int) int {
	at := 4 * state
	head := binary.LittleEndian.Uint32(t.Heads[at : at+4])
	at = 4 * (int(head>>16) + class)
	if slot := binary.LittleEndian.Uint32(t.Slots[at : at+4]); int(uint16(slot)) == state {
		return int(slot >> 16)
	}
	at = 2 * (int(uint16(head))*t.Classes + class)
	return int(binary.LittleEndian.Uint16(t.Rows[at : at+2]))
}

// Reported returns the numbers of the patterns that a state reports.
func (t *Table) Reported(state int) Numbers {
	if state < t.FirstMatch {
		return nil
	}
	i := state - t.FirstMatch
	return t.Matches[4*t.Offsets.At(i) : 4*t.Offsets.At(i+1)]
}

// Scan calls found with the patterns that match text, some perhaps more than
// once, until it returns false. An invalid byte counts as U+FFFD.
func (t *Table) Scan(text string, found func(Numbers) bool) {
	state, reported := StartState, DeadState
	for _, r := range text {
		var class int
		if r < utf8.RuneSelf {
			class = int(t.ASCII[r])
		} else {
			class = t.Class(r)
		}
		if state = t.Step(state, class); state == DeadState {
			return
		}
		if state >= t.FirstMatch && state != reported {
			if reported = state; !found(t.Reported(state)) {
				return
			}
		}
	}
	if state = t.Step(state, t.Classes-1); state >= t.FirstMatch {
		found(t.Reported(state))
	}
}

// Match reports whether any of the table's patterns matches text.
func (t *Table) Match(text string) (matched bool) {
	t.Scan(text, func(Numbers) bool {
		matched = true
		return false
	})
	return matched
}

package dfa

import (
	"encoding/binary"
	"math"

	"toolgate/bundle"
)

// The searches for a row to share and for free slots are cut short, which keeps packing linear.
const (
	rowsSearched  = 128 // of the first, and as many of the latest
	slotsSearched = 256 // of the latest
)

// A packer lays out transitions as bundle.Table describes.
type packer struct {
	shared [][]uint16
	slots  [][2]uint16
}

// pack stores the row of each state under the state's new name. The rows come
// nearest the start first, and so those that the others fall back to are shared.
func pack(t *bundle.Table, rows [][]uint16, names []uint16) {
	p := packer{slots: make([][2]uint16, t.Classes)}
	heads := make([][2]uint16, len(rows))
	for i, row := range rows {
		// Exceptions are kept few: a new row may serve later states too, and is quicker to walk.
		nearest := p.nearest(row, t.Classes/8)
		if nearest < 0 || len(p.slots) > math.MaxUint16 {
			nearest, p.shared = len(p.shared), append(p.shared, row)
		}
		heads[names[i]] = [2]uint16{uint16(nearest), uint16(p.place(names[i], row, p.shared[nearest]))}
	}
	for _, row := range p.shared {
		t.Rows = appendUint16s(t.Rows, row)
	}
	for _, head := range heads {
		t.Heads = appendUint16s(t.Heads, head[:])
	}
	for _, slot := range p.slots {
		t.Slots = appendUint16s(t.Slots, slot[:])
	}
}

// nearest returns the shared row that differs least from row, or -1 if each differs in more than limit classes.
func (p *packer) nearest(row []uint16, limit int) int {
	best := -1
	for i := 0; i < len(p.shared) && limit >= 0; i++ {
		if i == rowsSearched {
			i = max(i, len(p.shared)-rowsSearched)
		}
		differences := 0
		for class := 0; class < len(row) && differences <= limit; class++ {
			if row[class] != p.shared[i][class] {
				differences++
			}
		}
		if differences <= limit {
			best, limit = i, differences-1
		}
	}
	return best
}

// place gives a state the slots for its exceptions, and returns their base.
// A slot that nobody takes reads as the dead state's, leading to itself.
func (p *packer) place(state uint16, row, shared []uint16) (base int) {
	var exceptions []int
	for class := range row {
		if row[class] != shared[class] {
			exceptions = append(exceptions, class)
		}
	}
	if len(exceptions) == 0 {
		return 0
	}
	base = max(0, len(p.slots)-len(row)-slotsSearched)
	for !p.free(base, exceptions) {
		base++
	}
	for len(p.slots) < base+len(row) {
		p.slots = append(p.slots, [2]uint16{})
	}
	for _, class := range exceptions {
		p.slots[base+class] = [2]uint16{state, row[class]}
	}
	return base
}

func (p *packer) free(base int, classes []int) bool {
	for _, class := range classes {
		if base+class < len(p.slots) && p.slots[base+class][0] != bundle.DeadState {
			return false
		}
	}
	return true
}

func appendUint16s(data []byte, numbers []uint16) []byte {
	for _, n := range numbers {
		data = binary.LittleEndian.AppendUint16(data, n)
	}
	return data
}

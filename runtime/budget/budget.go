// Package budget bounds the work of one decision, so that no call can stall it.
//
// Work is counted in steps of about a nanosecond, never in time: the same call
// gets the same verdict on a loaded machine.
package budget

// What things cost, in steps.
const (
	Byte    = 12   // of text that is built and kept; this also bounds memory
	Word    = 150  // that an expansion makes
	Kept    = 700  // word of a command, which is parsed and kept; this also bounds memory
	Command = 3000 // that is analysed
	Lookup  = 1000 // of a path's component or a directory's entry
	Scan    = 3    // of a byte by one table
	RE2     = 30   // of a byte by one instruction of a pattern without a table
)

const (
	total = 500_000_000
	// The reserve pays for small things once the rest is gone, so that a plain deny is still found.
	reserve, small = total / 10, 20_000
	ration         = reserve / 100
	// Walks of folders have steps of their own, enough for about a million files: the command has to meet those too.
	walking = 5 * total
)

// A Budget is what one decision may still do. Its zero value is a full one.
type Budget struct {
	spent, borrowed int
	walked          int
	withheld        int // of the reserve
	out             bool
}

// Spend reports whether the steps may be taken. After one refusal, all are refused.
func (b *Budget) Spend(steps int) bool {
	b.out = b.out || steps > total-b.spent
	if !b.out {
		b.spent += steps
	}
	return !b.out
}

// Walk is Spend for the work that each file of a folder takes.
func (b *Budget) Walk(steps int) bool {
	b.out = b.out || steps > walking-b.walked
	if !b.out {
		b.walked += steps
	}
	return !b.out
}

// Borrow is Spend for work that does not multiply: small amounts may draw on the reserve.
func (b *Budget) Borrow(steps int) bool {
	if b.Spend(steps) {
		return true
	}
	if steps > small || b.borrowed > reserve-b.withheld {
		return false
	}
	b.borrowed += steps
	return true
}

// Ration limits what may be borrowed from now on, so that one costly part of a call leaves the reserve to the others.
func (b *Budget) Ration() { b.withheld = max(0, reserve-b.borrowed-ration) }

// Release ends the rationing.
func (b *Budget) Release() { b.withheld = 0 }

// Exhaust gives up on work that is known to be too much.
func (b *Budget) Exhaust() { b.out = true }

// Exhausted reports whether anything was refused.
func (b *Budget) Exhausted() bool { return b.out }

// Try does work that may take some steps at most, and reports whether they were enough.
// If not, the rest of the budget is still there.
func (b *Budget) Try(steps int, work func()) bool {
	held, before := max(0, total-b.spent-steps), *b
	b.spent += held
	work()
	enough := !b.out
	b.spent -= held
	if held > 0 {
		b.out, b.borrowed = before.out, before.borrowed
	}
	return enough
}

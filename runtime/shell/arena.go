package shell

// An arena hands out values from blocks, the last of which serves again after a reset.
type arena[T any] struct{ block []T }

// A block holds at least minBlock values, and no block past maxBlock is kept.
const minBlock, maxBlock = 16, 4096

func (a *arena[T]) new(value T) *T {
	if len(a.block) == cap(a.block) {
		a.grow(1)
	}
	a.block = append(a.block, value)
	return &a.block[len(a.block)-1]
}

// clone returns a copy of values, or nil if there are none.
func (a *arena[T]) clone(values []T) []T {
	if len(values) == 0 {
		return nil
	}
	if len(values) > cap(a.block)-len(a.block) {
		a.grow(len(values))
	}
	from := len(a.block)
	a.block = append(a.block, values...)
	return a.block[from:len(a.block):len(a.block)]
}

func (a *arena[T]) grow(needed int) {
	a.block = make([]T, 0, max(needed, minBlock, min(2*cap(a.block), maxBlock)))
}

// reset clears the block, so that it keeps no text of the call alive.
func (a *arena[T]) reset() {
	clear(a.block)
	if a.block = a.block[:0]; cap(a.block) > maxBlock {
		a.block = nil
	}
}

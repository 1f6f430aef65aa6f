package shell

import (
	"sync"

	"toolgate/runtime/op"
)

// An arena hands out values from blocks, the last of which serves again after a reset.
type arena[T any] struct{ block []T }

// maxBlock is the most values in a block that is kept.
const maxBlock = 1 << 15

// make returns n zero values, or nil.
func (a *arena[T]) make(n int) []T {
	if n == 0 {
		return nil
	}
	if n > cap(a.block)-len(a.block) {
		a.block = make([]T, 0, max(n, min(2*cap(a.block), maxBlock)))
	}
	from := len(a.block)
	a.block = a.block[:from+n]
	return a.block[from : from+n : from+n]
}

func (a *arena[T]) new(value T) *T {
	place := &a.make(1)[0]
	*place = value
	return place
}

func (a *arena[T]) clone(values []T) []T {
	copied := a.make(len(values))
	copy(copied, values)
	return copied
}

func (a *arena[T]) reset() {
	clear(a.block)
	if a.block = a.block[:0]; cap(a.block) > maxBlock {
		a.block = nil
	}
}

// A result is the memory of a script and its commands.
type result struct {
	script   op.Script
	commands arena[op.Command]
	lists    arena[*op.Command]
	words    arena[string]
}

var idleResults sync.Pool

// Release lets later calls use the memory of some operations' scripts. Nothing of them may be used afterwards,
// nor any verdict or finding that came from them. It is only worth the care in a long stream of calls.
func Release(operations []op.Operation) {
	for i := range operations {
		if line := operations[i].Line; line != nil && line.Memory != nil {
			r := line.Memory.(*result)
			r.script, line.Memory, operations[i].Script = op.Script{}, nil, nil
			r.commands.reset()
			r.lists.reset()
			r.words.reset()
			idleResults.Put(r)
		}
	}
}

// idle returns a value from a pool, or a new one.
func idle[T any](pool *sync.Pool) *T {
	if value, ok := pool.Get().(*T); ok {
		return value
	}
	return new(T)
}

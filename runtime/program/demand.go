package program

import "sync"

// An onDemand is a value that is built when it is first needed.
//
// It stands in for sync.OnceValue, which is a call. After a call in a package-level declaration, the compiler no longer lays out
// the tables that follow, and each process would fill them in as it starts.
type onDemand[T any] struct {
	build func() T
	once  sync.Once
	value T
}

func (d *onDemand[T]) get() T {
	d.once.Do(func() { d.value = d.build() })
	return d.value
}

package program

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"toolgate/runtime/wordlist"
)

// An entry is a program, with what its table does.
type entry struct {
	*Program
	does Does
}

// Most processes judge one call, for which a few scans of the tables cost less than their index.
const scansBeforeIndex = 24

var scans atomic.Int32

var index = sync.OnceValue(func() map[string]entry {
	byName := make(map[string]entry, 2048)
	for e := range entries {
		for name := range strings.SplitSeq(e.Name, " ") {
			byName[name] = e
		}
	}
	return byName
})

func entries(yield func(entry) bool) {
	for _, table := range Tables {
		for i := range *table.Programs {
			if !yield(entry{&(*table.Programs)[i], table.Does}) {
				return
			}
		}
	}
}

func lookUp(name string) entry {
	if scans.Load() >= scansBeforeIndex {
		return index()[name]
	}
	scans.Add(1)
	for e := range entries {
		if wordlist.Has(e.Name, name) {
			return e
		}
	}
	return entry{}
}

// Find returns the program that a name without a directory stands for, or nil.
// Case is ignored, as on macOS, and so is a version or a type: python3.12, mkfs.ext4.
func Find(name string) *Program {
	e, _ := find(name)
	return e.Program
}

func find(name string) (entry, string) {
	name = strings.ToLower(name)
	if e := lookUp(name); e.Program != nil {
		return e, name
	}
	if stem, _, ok := strings.Cut(name, "."); ok && stem == "mkfs" {
		return lookUp(stem), stem
	}
	if stem := strings.TrimRight(name, "0123456789."); stem != name {
		if e := lookUp(stem); e.Program != nil && (e.Traits.Is(Interpreter) || e.Sub != nil) {
			return e, stem
		}
	}
	return entry{}, name
}

// Wrappers returns the names of the programs that run any command or code. Those whose own language is a small one are left out.
func Wrappers() (names []string) {
	for e := range entries {
		if e.Wraps() && e.Sub == nil && !e.Traits.Is(Here) && (e.Language == 0 || e.Traits.Is(Shell|Interpreter)) {
			names = append(names, strings.Fields(e.Name)...)
		}
	}
	slices.Sort(names)
	return names
}

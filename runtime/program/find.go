package program

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"toolgate/runtime/wordlist"
)

// Most processes judge one call, for which a few scans of the tables cost less than hashing all their names.
const scansBeforeHashing = 24

var scans atomic.Int32

var byName = sync.OnceValue(func() map[string]*index {
	all := make(map[string]*index, 4096)
	for p, does := range entries {
		x := &index{Program: p, does: does}
		for name := range strings.FieldsSeq(p.Name) {
			all[name] = x
		}
	}
	return all
})

// entries yields each program, with what its table does.
func entries(yield func(*Program, Does) bool) {
	for _, table := range Tables {
		for i := range *table.Programs {
			if !yield(&(*table.Programs)[i], table.Does) {
				return
			}
		}
	}
}

func lookUp(name string) *index {
	if scans.Load() >= scansBeforeHashing {
		return byName()[name]
	}
	scans.Add(1)
	for p, does := range entries {
		if wordlist.Has(p.Name, name) {
			return &index{Program: p, does: does}
		}
	}
	return nil
}

// Find returns the program that a name without a directory stands for, or nil.
// Case is ignored, as on macOS, and so is a version or a type: python3.12, mkfs.ext4.
func Find(name string) *Program {
	if x, _ := find(name); x != nil {
		return x.Program
	}
	return nil
}

func find(name string) (*index, string) {
	name = strings.ToLower(name)
	if x := lookUp(name); x != nil {
		return x, name
	}
	if stem, _, ok := strings.Cut(name, "."); ok && stem == "mkfs" {
		return lookUp(stem), stem
	}
	if stem := strings.TrimRight(name, "0123456789."); stem != name {
		if x := lookUp(stem); x != nil && (x.Traits.Is(Interpreter) || x.Sub != nil) {
			return x, stem
		}
	}
	return nil, name
}

// Wrappers returns the names of the programs that run any command or code. Those whose own language is a small one are left out.
func Wrappers() (names []string) {
	for p := range entries {
		if p.Wraps() && p.Sub == nil && !p.Traits.Is(Here) && (p.Language == 0 || p.Traits.Is(Shell|Interpreter)) {
			names = append(names, strings.Fields(p.Name)...)
		}
	}
	slices.Sort(names)
	return names
}

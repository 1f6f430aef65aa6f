package program

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"toolgate/bundle"
	"toolgate/bundle/pack"
	"toolgate/runtime/wordlist"
)

//go:generate go test -run TestTheEmbeddedTableIsFresh -update

//go:embed table.msgpack
var embedded []byte

// builtIn is the embedded table. An entry is decoded when it is first needed, and never changes.
var builtIn struct {
	sync.Mutex
	archive
	decoded map[*byte]*index // by where the entry starts
}

// lookUpBuiltIn returns the built-in entry of a name, or nil.
func lookUpBuiltIn(name string) *index {
	builtIn.Lock()
	defer builtIn.Unlock()
	if builtIn.decoded == nil {
		builtIn.decoded = map[*byte]*index{}
		builtIn.code(new(pack.Reader(embedded)))
	}
	record, ok := builtIn.find(name)
	if !ok {
		return nil
	}
	data := builtIn.entry(record)
	if builtIn.decoded[&data[0]] == nil {
		builtIn.decoded[&data[0]] = &index{Program: decode(data)}
	}
	return builtIn.decoded[&data[0]]
}

// All yields each built-in program once.
func All(yield func(*Program) bool) {
	var a archive
	a.code(new(pack.Reader(embedded)))
	seen := map[*Program]bool{}
	for record := range a.len() {
		p := lookUpBuiltIn(a.name(record)).Program
		if !seen[p] && !yield(p) {
			return
		}
		seen[p] = true
	}
}

// A Table is the built-in programs with a policy's own laid over them. The nil Table is the built-in one.
// Any other is not for concurrent use.
type Table struct {
	own      []bundle.Program
	extended map[string]*index
}

// NewTable returns the table with those of a policy's entries whose origin is upTo or a more trusted one.
func NewTable(entries []bundle.Program, upTo bundle.Origin) *Table {
	own := slices.DeleteFunc(slices.Clone(entries), func(p bundle.Program) bool { return p.Origin > upTo })
	if len(own) == 0 {
		return nil
	}
	return &Table{own: own, extended: map[string]*index{}}
}

func (t *Table) lookUp(name string) *index {
	if t == nil {
		return lookUpBuiltIn(name)
	}
	if x := t.extended[name]; x != nil {
		return x
	}
	x, full := lookUpBuiltIn(name), name
	if x != nil {
		full = fullName(x.Name, name)
	}
	for _, own := range t.own {
		if wordlist.Has(own.Names, name) || wordlist.Has(own.Names, "~"+name) || wordlist.Has(own.Names, full) {
			var base *Program
			if x != nil {
				base = x.Program
			}
			x = &index{Program: base.Extended(decode(own.Entry))}
			t.extended[name] = x
		}
	}
	return x
}

// Find returns the program that a name without a directory stands for, or nil.
// Case is ignored, as on macOS, and so is a version or a type: python3.12, mkfs.ext4.
func (t *Table) Find(name string) *Program {
	if x, _ := t.find(name); x != nil {
		return x.Program
	}
	return nil
}

// Find is Table.Find for the built-in programs.
func Find(name string) *Program { return (*Table)(nil).Find(name) }

func (t *Table) find(name string) (*index, string) {
	name = strings.ToLower(name)
	if x := t.lookUp(name); x != nil {
		return x, name
	}
	if stem, _, ok := strings.Cut(name, "."); ok && stem == "mkfs" {
		return t.lookUp(stem), stem
	}
	if stem := strings.TrimRight(name, "0123456789."); stem != name {
		if x := t.lookUp(stem); x != nil && (x.Traits.Is(Interpreter) || x.Sub != nil) {
			return x, stem
		}
	}
	return nil, name
}

// Wrappers returns the names of the programs that run any command or code, but for those of a small language.
func Wrappers() (names []string) {
	for p := range All {
		if p.Wraps() && p.Sub == nil && !p.Traits.Is(Here) && (p.Language == 0 || p.Traits.Is(Shell|Interpreter)) {
			names = append(names, strings.Fields(p.Name)...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

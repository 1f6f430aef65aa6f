package program

import (
	"slices"
	"strings"
	"sync"

	"toolgate/runtime/wordlist"
)

// An index is an entry of the tables with its options hashed. It is built when a command first reaches the entry.
type index struct {
	*Program
	parent *index     // nil for a program, and for a mode
	chain  []*Program // from the program down to this one

	once     sync.Once
	options  map[string]known
	operands []globbed // modes that an operand names
	values   []globbed // modes that an option and its value name
	modes    []*index

	mutex sync.Mutex
	found map[string]subcommand // by the word that was looked up
}

// known is what an entry says of an option.
type known struct {
	role    Role
	hasRole bool
	modes   []*index
}

type subcommand struct {
	*index
	name string // that an alias stands for
}

type globbed struct {
	*index
	glob glob
}

// built returns the index, ready for use.
func (x *index) built() *index {
	x.once.Do(x.build)
	return x
}

func (x *index) build() {
	x.options = make(map[string]known, 4*len(x.Options)+2*len(x.Modes))
	for _, option := range slices.Backward(x.Options) { // of two, the first counts
		for name := range strings.FieldsSeq(option.Names) {
			x.options[name] = known{role: option.Role, hasRole: true}
		}
	}
	for i := range x.Modes {
		x.addMode(&index{Program: &x.Modes[i]})
	}
	if x.parent != nil {
		x.chain = slices.Concat(x.parent.chain, []*Program{x.Program})
	} else {
		x.chain = []*Program{x.Program}
	}
	x.chain = slices.Clip(x.chain)
}

func (x *index) addMode(mode *index) {
	x.modes = append(x.modes, mode)
	for name := range strings.FieldsSeq(mode.Name) {
		switch {
		case name[0] != '-':
			x.operands = append(x.operands, globbed{mode, newGlob(name)})
		case strings.Contains(name, "="):
			x.values = append(x.values, globbed{mode, newGlob(name)})
		default:
			option := x.options[name]
			option.modes = append(option.modes, mode)
			x.options[name] = option
		}
	}
}

// fullName returns the name that an alias stands for in a list of names, or else the name itself.
func fullName(names, name string) string {
	if !strings.Contains(names, "~") {
		return name
	}
	full := name
	for word := range strings.FieldsSeq(names) {
		if alias, ok := strings.CutPrefix(word, "~"); !ok {
			full = word
		} else if alias == name {
			return full
		}
	}
	return name
}

// maxFound bounds what a long stream of calls makes an index remember.
const maxFound = 512

// subcommand returns the one that a word names. Its index is nil if there is none.
func (x *index) subcommand(word string) subcommand {
	if len(word) > maxMatched {
		return x.search(word)
	}
	x.mutex.Lock()
	defer x.mutex.Unlock()
	sub, ok := x.found[word]
	if !ok {
		if x.found == nil || len(x.found) == maxFound {
			x.found = map[string]subcommand{}
		}
		word = strings.Clone(word) // it may be part of a long line
		sub = x.search(word)
		x.found[word] = sub
	}
	return sub
}

// search returns the first subcommand that goes by a name. One that spells the name out comes before a glob.
func (x *index) search(name string) subcommand {
	alias := "~" + name
	for i := range x.Sub {
		if names := x.Sub[i].Name; wordlist.Has(names, name) || wordlist.Has(names, alias) {
			return subcommand{&index{Program: decode(x.Sub[i].data), parent: x}, fullName(names, name)}
		}
	}
	for i := range x.Sub {
		if names := x.Sub[i].Name; strings.ContainsAny(names, "*?[") && matchesAny(names, name) {
			return subcommand{&index{Program: decode(x.Sub[i].data), parent: x}, name}
		}
	}
	return subcommand{}
}

// completed returns the first subcommand whose name begins with a prefix.
// The program itself refuses one that fits several.
func (x *index) completed(prefix string) subcommand {
	for i := 0; len(prefix) > 1 && i < len(x.Sub); i++ {
		if full := complete(x.Sub[i].Name, prefix); full != "" {
			return x.subcommand(full)
		}
	}
	return subcommand{}
}

package shell

import (
	"slices"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

// A world is one state that the shell may be in. Commands are followed in each.
type world struct {
	dir  string // as cd keeps it, links unresolved; it holds a hole if unknown
	vars *binding
}

// A binding is a value that a variable was given. Worlds share the bindings that came before they parted.
type binding struct {
	name            string
	values          []field // one, or an array's; none if unknown
	origin          *origin // of values that are not known
	list            bool
	exported, local bool
	before          *binding
	shadows         *binding // the one before it of the same name, once it is indexed
	count           int
	shell           int // the count of the last newShell
}

// Names that no variable can have.
const (
	newShell   = "-" // only exported variables are seen past it
	parameters = "@"
	dirStack   = "+"
)

func (at *world) bind(b binding) {
	b.before, b.count, b.shell = at.vars, 1, 0
	if at.vars != nil {
		b.count, b.shell = at.vars.count+1, at.vars.shell
	}
	if b.name == newShell {
		b.shell = b.count
	}
	at.vars = &b
}

func (at *world) set(name string, value field) { at.bind(binding{name: name, values: []field{value}}) }

func (at *world) forget(name string) { at.bind(binding{name: name}) }

// find returns a variable's binding, or nil if the script has not set it.
func (w *walker) find(vars *binding, name string) *binding {
	if vars == nil {
		return nil
	}
	if w.budget.Exhausted() {
		return &binding{}
	}
	b, walked := w.index.latestOf(vars, name)
	isHidden := b != nil && (w.aliased || !b.exported && b.count < vars.shell)
	if !w.budget.Spend((walked+1)*budget.Scan) || isHidden {
		return &binding{}
	}
	return b
}

// value returns what a variable holds.
func (w *walker) value(at world, name string) (field, bool) {
	b := w.find(at.vars, name)
	switch {
	case b != nil && len(b.values) > 0:
		return b.values[0], true
	case b != nil || w.elsewhere:
	case name == "HOME":
		return literal(w.ws.Home), true
	case name == "PWD":
		return holed(at.dir), true
	case name == "TMPDIR":
		return literal(w.ws.Temp), true
	case wordlist.Has(numberVariables, name):
		return varying(anyNumber), false
	}
	return unknown, false
}

// An outcome is the worlds after a command, by its exit status.
type outcome struct{ ok, failed []world }

func either(worlds []world) outcome { return outcome{worlds, worlds} }

// maxWorlds keeps n conditions from making 2^n worlds.
const maxWorlds = 12

func (w *walker) union(a, b []world) []world {
	if len(a) == 0 {
		return b
	}
	for _, at := range b {
		if !slices.Contains(a, at) {
			a = append(slices.Clip(a), at)
		}
	}
	if len(a) > maxWorlds || len(a) > 1 && w.budget.Exhausted() {
		return w.widen(a)
	}
	return a
}

// widen covers many worlds by few: one for each directory, in which what differs is unknown.
func (w *walker) widen(worlds []world) (few []world) {
	room := maxWorlds / 2
	if w.budget.Exhausted() {
		room = 0
	}
	for _, at := range worlds {
		i := slices.IndexFunc(few, func(seen world) bool { return seen.dir == at.dir })
		if i < 0 && len(few) >= room {
			at.dir = paths.Hole
			i = slices.IndexFunc(few, func(seen world) bool { return seen.dir == at.dir })
		}
		if i < 0 {
			few = append(few, at)
		} else {
			few[i] = w.blend(few[i], at)
		}
	}
	return few
}

// blend returns into, less what it knows that other disagrees with. If that is nothing, it returns into itself.
func (w *walker) blend(into, other world) world {
	result, done := into, map[string]bool{}
	for a, b := into.vars, other.vars; a != b && w.budget.Spend(stepsPerBinding); {
		later := &a
		if a == nil || b != nil && b.count > a.count {
			later = &b
		}
		name := (*later).name
		*later = (*later).before
		if done[name] {
			continue
		}
		done[name] = true
		mine, theirs := w.find(into.vars, name), w.find(other.vars, name)
		w.blended = w.blended || theirs != nil && theirs.origin != nil
		switch {
		case mine == nil && !slices.Contains(givenVariables, name), mine != nil && len(mine.values) == 0 && !mine.list:
		case mine == nil || theirs == nil || mine.exported != theirs.exported,
			!slices.Equal(mine.values, theirs.values):
			result.forget(name)
		}
	}
	return result
}

const stepsPerBinding = 100

// givenVariables mean something even if the script has not set them.
var givenVariables = []string{"HOME", "PWD", "TMPDIR", "IFS", "CDPATH"}

func alone(at world) []world { return []world{at} }

package shell

import (
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/program"
)

// A trap is text that runs at some later point, and so in any later world.
type trap struct {
	owner  *op.Command // nil if no command has set it
	script field
}

// runTraps follows the traps of a shell that ends. The first few belong to the shells around it.
func (w *walker) runTraps(outer int, worlds []world) {
	for len(w.traps) > outer {
		last := w.traps[len(w.traps)-1]
		w.traps = w.traps[:len(w.traps)-1]
		if follow := func() { w.script(last.script, orElse(w.sinceTrap, worlds), true) }; last.owner != nil {
			w.inside(last.owner, follow)
		} else if w.enter() {
			follow()
			w.leave()
		}
	}
	if outer == 0 {
		w.sinceTrap = nil
	}
}

// postpone notes the scripts of trap and alias.
func (w *walker) postpone(c *op.Command, fields []field) {
	for _, arg := range c.Use.Args {
		script := argument(arg, fields)
		if _, value, ok := strings.Cut(script.text, "="); ok && !arg.Role.Is(program.Script) {
			script.text = value
		} else if !arg.Role.Is(program.Script) || script.text == "-" {
			continue
		}
		if w.budget.Borrow(budget.Command) {
			w.traps = append(w.traps, trap{c, script})
		}
	}
}

// watch notes the value of a variable that a shell expands by itself: PS4 under set -x, and BASH_ENV when it starts.
func (w *walker) watch(name, value string) {
	if name != "PS4" && name != "BASH_ENV" {
		return
	}
	value, _ = decode(value, formatEscapes) // a prompt's \044 is a $
	script := expanding(value)
	noted := len(w.traps) > 0 && w.traps[len(w.traps)-1].script == script
	if (mayRun(value) || name == "PS4" && script.unknown) && !noted && w.budget.Borrow(budget.Command) {
		w.traps = append(w.traps, trap{script: script})
	}
}

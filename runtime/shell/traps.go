package shell

import (
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/program"
)

// A trap is text that runs at some later point, and so in any later world.
type trap struct {
	owner  *op.Command
	script field
}

// runTraps follows the traps of a shell that ends. The first few belong to the shells around it.
func (w *walker) runTraps(outer int, worlds []world) {
	for len(w.traps) > outer {
		last := w.traps[len(w.traps)-1]
		w.traps = w.traps[:len(w.traps)-1]
		w.inside(last.owner, func() { w.script(last.script, orElse(w.sinceTrap, worlds), true) })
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

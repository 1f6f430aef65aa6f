package shell

import (
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// forms writes the texts that rules see.
func (w *walker) forms(c *op.Command, assigns, fields []field, written string, at world) {
	c.Written = written
	if len(assigns) > 0 {
		c.Written = strings.TrimSuffix(join(assigns, field.asWritten)+" "+written, " ")
	}
	w.budget.Spend(len(c.Written) * budget.Byte)
	w.addAssignments(c, assigns)
	if len(fields) == 0 {
		return
	}
	w.addForm(c, written)
	w.addPlainForms(c, fields, written)
	if !w.inert(assigns, at) {
		return
	}
	if len(assigns) > 0 {
		c.AllowForm = written
	}
	if hasInertGlobals(&c.Use) && (c.Dir == at.dir || w.isInside(c.Dir)) {
		c.AllowForm = join(without(fields, c.Use.Globals), field.asWritten)
	}
}

func hasInertGlobals(use *program.Use) bool {
	n := len(use.Globals)
	return n > 0 && use.Traits.Is(program.Inert) && !use.Altered(use.Globals[n-1]+1)
}

// addPlainForms fills in what is known, then drops the program's directory, then its global options.
// The plainest form comes last.
func (w *walker) addPlainForms(c *op.Command, fields []field, written string) {
	filled := func(f field) string {
		if f.document && c.Use.Traits.Is(program.TakesMessage) {
			return f.written
		}
		return f.shown()
	}
	if !spells(written, c.Words) {
		w.addForm(c, join(fields, filled))
	}
	if c.Name() != c.Words[0] || fields[0].written != fields[0].text {
		fields = slices.Clone(fields)
		fields[0] = holed(c.Name())
		w.addForm(c, join(fields, field.asWritten))
		w.addForm(c, join(fields, filled))
	}
	if len(c.Use.Globals) > 0 {
		fields = without(fields, c.Use.Globals)
		w.addForm(c, join(fields, field.asWritten))
		w.addForm(c, join(fields, filled))
	}
}

// addAssignments makes a form of each, so that a rule for one need not skip the others and their values.
func (w *walker) addAssignments(c *op.Command, assigns []field) {
	if len(assigns) > maxAssignments {
		w.budget.Exhaust()
		return
	}
	for _, assign := range assigns {
		if kept := assign.document && len(c.Words) == 0; !kept { // a text that is only kept is seen where it is used
			w.addForm(c, paths.Show(assign.text))
		}
	}
}

// maxAssignments bounds the search for forms that are there already.
const maxAssignments = 256

// spells reports whether a form is just the words, joined.
func spells(form string, words []string) bool {
	for i, word := range words {
		rest, ok := strings.CutPrefix(form, word)
		if !ok || i < len(words)-1 && !strings.HasPrefix(rest, " ") {
			return false
		}
		form = rest[min(1, len(rest)):]
	}
	return form == ""
}

func (w *walker) addForm(c *op.Command, form string) {
	if form == c.Written || slices.Contains(c.Plain, form) {
		return
	}
	// A form that is no longer than the written one multiplies nothing, and may hold a deny.
	if w.budget.Borrow(len(form)*budget.Byte) || len(form) <= len(c.Written) {
		c.Plain = append(c.Plain, form)
	}
}

// inert reports whether an allow rule may look past assignments.
func (w *walker) inert(assigns []field, at world) bool {
	return !slices.ContainsFunc(assigns, func(assign field) bool {
		name, _, _ := strings.Cut(assign.text, "=")
		return !program.InertVariable(name) && (name != "PWD" || !w.isInside(at.dir))
	})
}

func (w *walker) isInside(dir string) bool {
	place := w.ws.Locate("/", dir)
	return place.Scope == bundle.Inside && !place.Unknown && !w.elsewhere
}

package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"toolgate/bundle"
	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

func (w *walker) simple(call *syntax.CallExpr, at world) outcome {
	before, variables := len(w.Commands), len(w.outside)
	fields := w.words(call.Args, &at)
	assigns, assigned := slices.Clip(w.environment), at
	if len(assigns) > 0 && w.count > 0 && !w.budget.Spend(len(join(assigns, field.asWritten))*budget.Byte) {
		assigns = nil
	}
	for _, assign := range call.Assigns {
		word, b := w.assignment(assign, &assigned)
		w.assign(&assigned, b)
		assigns = append(assigns, word)
	}
	substituted := w.since(before)
	if len(fields) == 0 {
		at = assigned
	}
	outside := slices.Clone(w.outside[variables:])
	w.outside = w.outside[:variables]
	c, result := w.run(assigns, fields, join(call.Args, w.written), at)
	c.Substituted, c.Variables = substituted, outside
	if f := w.function(join(fields[:min(1, len(fields))], field.shown)); f != nil && len(fields) > 0 {
		called := w.call(f, slices.Clip(fields[1:]), at)
		if c.Free = f.certain && f.shells == w.shells && w.inert(assigns, at); c.Free {
			return called
		}
		return w.join(result, called)
	}
	return result
}

// run follows one command and all that it runs.
func (w *walker) run(assigns, fields []field, written string, at world) (*Command, outcome) {
	c := &Command{Dir: at.dir, Assigns: texts(assigns), Words: texts(fields), Input: w.stdin.from}
	w.budget.Spend(budget.Command + len(fields)*budget.Word)
	c.Use = program.Parse(c.Name(), c.Words)
	w.forms(c, assigns, fields, written, at)
	w.emit(c)
	if len(fields) == 0 {
		return c, either([]world{at})
	}
	if fields[0].unknown || fields[0].glob != "" && strings.ContainsAny(fields[0].text, "*?]") {
		w.doubt(c.Written, "the program's name is only known at run time")
	}

	inside := at
	for _, arg := range c.Use.Args {
		if arg.Role.Is(program.Dir) {
			inside.dir = paths.Join(inside.dir, arg.Text)
		}
	}
	c.Dir = inside.dir
	if c.Use.Has(program.Filter) && filtered(c) {
		c.Use.Traits &^= program.Wipes
	}
	w.operands(c, fields)
	w.read(c)
	inert := c.Use.Traits.Is(program.Inert) && c.Words[0] == c.Name() && w.inert(assigns, at)
	result, sameShell := w.nested(c, assigns, fields, inside)
	c.Transparent = inert && len(c.Inner) > 0 && c.Use.Chain[0].Sub == nil && !c.Use.Altered(len(fields))
	if sameShell {
		return c, result
	}
	return c, w.builtin(c, assigns, fields, at)
}

// forms writes the texts that rules see.
func (w *walker) forms(c *Command, assigns, fields []field, written string, at world) {
	c.Written = written
	if len(assigns) > 0 {
		c.Written = strings.TrimSuffix(join(assigns, field.asWritten)+" "+written, " ")
	}
	w.budget.Spend(len(c.Written) * budget.Byte)
	w.addAssignments(c)
	if len(fields) == 0 {
		return
	}
	w.addForm(c, written)
	if c.Name() != c.Words[0] || len(c.Use.Globals) > 0 || !spells(written, c.Words) {
		show := func(f field) string {
			if f.document && c.Use.Traits.Is(program.Prose) {
				return f.written
			}
			return f.shown()
		}
		bare := slices.Clone(fields)
		w.addForm(c, join(bare, show))
		bare[0] = holed(c.Name())
		for _, words := range [][]field{bare, without(bare, c.Use.Globals)} {
			w.addForm(c, join(words, field.asWritten))
			w.addForm(c, join(words, show))
		}
	}
	if !w.inert(assigns, at) {
		return
	}
	if len(assigns) > 0 {
		c.Peeled = written
	}
	if n := len(c.Use.Globals); n > 0 && c.Use.Traits.Is(program.Inert) && !c.Use.Altered(c.Use.Globals[n-1]+1) && w.staysInside(c, at) {
		c.Peeled = join(without(fields, c.Use.Globals), field.asWritten)
	}
}

// maxAssignments bounds the search for forms that are there already.
const maxAssignments = 256

// addAssignments makes a form of each, so that a rule for one need not skip the others and their values.
func (w *walker) addAssignments(c *Command) {
	if len(c.Assigns) > maxAssignments {
		w.budget.Exhaust()
		return
	}
	for _, assign := range c.Assigns {
		w.addForm(c, paths.Show(assign))
	}
}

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

func (w *walker) addForm(c *Command, form string) {
	if form != c.Written && !slices.Contains(c.Plain, form) && w.budget.Borrow(len(form)*budget.Byte) {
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

func (w *walker) staysInside(c *Command, at world) bool {
	moved := false
	for _, arg := range c.Use.Args {
		if arg.Role.Is(program.Dir) {
			at.dir, moved = paths.Join(at.dir, arg.Text), true
		}
	}
	return !moved || w.isInside(at.dir)
}

func (w *walker) isInside(dir string) bool {
	place := w.ws.Locate("/", dir)
	return place.Scope == bundle.Inside && !place.Unknown && !w.elsewhere
}

// read settles what becomes of a command's input, and what it is known to print.
func (w *walker) read(c *Command) {
	switch traits := c.Use.Traits; {
	case traits.Is(program.Passes):
		c.prints = w.stdin
	case c.Words[0] == "echo" || c.Words[0] == "printf":
		words := slices.DeleteFunc(slices.Clone(c.Words[1:]), func(word string) bool { return program.HasWord(`-e -n -ne -en %s %s\n`, word) })
		c.prints = input{field: holed(strings.ReplaceAll(strings.Join(words, " "), `\n`, "\n")), known: true}
	case w.stdin.document && !traits.Is(program.Prose) && !c.Use.Has(program.Command) && !runsInput(c):
		c.Document = strings.TrimSuffix(w.stdin.shown(), "\n")
		w.addForm(c, c.Document)
	}
}

// runsInput reports whether a command is a shell that takes its commands from its input.
func runsInput(c *Command) bool {
	return c.Use.Traits.Is(program.Shell) && !slices.ContainsFunc(c.Use.Args, func(arg program.Arg) bool {
		return arg.Role.Is(program.Script|program.Joined|program.Command) || arg.Role.Is(program.Read) && arg.Text != "-" && !isStream(arg.Text)
	})
}

func (f field) asWritten() string { return f.written }

func texts(fields []field) []string {
	if len(fields) == 0 {
		return nil
	}
	texts := make([]string, len(fields))
	for i := range fields {
		texts[i] = fields[i].text
	}
	return texts
}

func join[T any](words []T, text func(T) string) string {
	if len(words) == 1 {
		return text(words[0])
	}
	out := make([]byte, 0, 256)
	for i, word := range words {
		if i > 0 {
			out = append(out, ' ')
		}
		out = append(out, text(word)...)
	}
	return string(out)
}

// without returns fields less those at some ascending indexes.
func without(fields []field, indexes []int) (kept []field) {
	if len(indexes) == 0 {
		return fields
	}
	for i, f := range fields {
		if len(indexes) > 0 && indexes[0] == i {
			indexes = indexes[1:]
		} else {
			kept = append(kept, f)
		}
	}
	return kept
}

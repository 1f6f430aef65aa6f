package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

func (w *walker) simple(call *syntax.CallExpr, at world) outcome {
	before, variables := len(w.Commands), len(w.outside)
	fields := w.spareFields[:0]
	w.spareFields = nil
	fields = w.words(fields, call.Args, &at)
	assigns, assigned := w.assignments(call.Assigns, at)
	if len(fields) == 0 {
		at = assigned
	}
	substituted, outside := w.since(before), slices.Clone(w.outside[variables:])
	w.outside = w.outside[:variables]
	c, result := w.run(assigns, fields, w.writtenWords(call.Args), at)
	if len(substituted)+len(outside) > 0 {
		receive(c, substituted, outside)
	}
	if len(fields) > 0 && w.named[fields[0].text] != nil {
		result = w.invoke(c, assigns, fields, at, result)
	}
	w.spareFields = fields
	return result
}

// receive notes where the unknown parts of a command's words come from. A wrapper hands them on to what it runs.
func receive(c *op.Command, substituted []*op.Command, variables []string) {
	c.Substituted, c.Variables = substituted, variables
	for inner := range op.All(c.Inner) {
		if len(inner.Substituted) == 0 && slices.ContainsFunc(inner.Words, isHandedOn) {
			inner.Substituted = substituted
		}
		if len(inner.Variables) == 0 && slices.ContainsFunc(inner.Words, isHandedOn) {
			inner.Variables = variables
		}
	}
}

func isHandedOn(word string) bool { return paths.HasHole(word) || isStream(word) }

// assignments expands those before a command, and returns them after the call's own, with the world in which they hold.
func (w *walker) assignments(own []*syntax.Assign, at world) ([]field, world) {
	assigns := slices.Clip(w.environment)
	if len(assigns) > 0 && w.count > 0 && !w.budget.Spend(size(assigns)) {
		w.environment, assigns = nil, nil // rules have seen them before the first command
	}
	for _, assign := range own {
		word, b := w.assignment(assign, &at)
		w.assign(&at, b)
		assigns = append(assigns, word)
	}
	return assigns, at
}

// run follows one command and all that it runs.
func (w *walker) run(assigns, fields []field, written string, at world) (*op.Command, outcome) {
	c := &op.Command{Dir: at.dir, Assigns: texts(assigns), Words: texts(fields), Input: w.stdin.from}
	w.budget.Spend(budget.Command + len(fields)*budget.Kept)
	c.Use = program.Parse(c.Name(), c.Words)
	for i := range c.Use.Args {
		if arg := &c.Use.Args[i]; arg.Role.Is(program.Dir) && w.budget.Borrow(len(c.Dir)*budget.Byte) {
			c.Dir = paths.Join(c.Dir, arg.Text)
		}
	}
	w.forms(c, assigns, fields, written, at)
	w.emit(c)
	if len(fields) == 0 {
		return c, either(w.alone(at))
	}
	if !fields[0].isOneWord() {
		w.doubt(c.Written, "the program's name is only known at run time")
	}
	if c.Use.Traits.Is(program.Wipes) && filtered(c) {
		c.Use.Traits &^= program.Wipes
	}
	w.operands(c, fields)
	w.read(c)
	result, sameShell := w.nested(c, assigns, fields, world{c.Dir, at.vars})
	c.Transparent = len(c.Inner) > 0 && isInertWrapper(c) && w.inert(assigns, at)
	if sameShell {
		return c, result
	}
	return c, w.builtin(c, assigns, fields, at)
}

// isInertWrapper reports whether a command does nothing but run what its words say.
func isInertWrapper(c *op.Command) bool {
	use := &c.Use
	return use.Traits.Is(program.Inert) && use.Chain[0].Sub == nil && c.Words[0] == c.Name() && !use.Altered(len(c.Words)) && !runsInput(c) &&
		!slices.ContainsFunc(use.Args, func(arg program.Arg) bool {
			return arg.Role.Is(program.Script) && paths.HasHole(arg.Text)
		})
}

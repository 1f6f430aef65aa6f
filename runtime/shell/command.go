package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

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
	if w.filtered {
		fields = w.withoutDryRun(fields)
	}
	c := &op.Command{Dir: at.dir, Assigns: texts(assigns), Words: texts(fields), Input: w.stdin.from}
	c.Use = w.programs.Parse(c.Name(), c.Words)
	if len(fields) > 0 {
		c.Offset = fields[0].offset
	}
	return c, w.runAs(c, assigns, fields, written, at)
}

// runAs follows one reading of a command.
func (w *walker) runAs(c *op.Command, assigns, fields []field, written string, at world) outcome {
	w.budget.Spend(budget.Command + len(fields)*budget.Kept)
	for i := range c.Use.Args {
		if arg := &c.Use.Args[i]; arg.Role.Is(program.Dir) && w.budget.Borrow(len(c.Dir)*budget.Byte) {
			c.Dir = paths.Join(c.Dir, arg.Text)
		}
	}
	w.forms(c, assigns, fields, written, at)
	w.emit(c)
	if len(fields) == 0 {
		return either(alone(at))
	}
	if !fields[0].isOneWord() {
		w.doubt(c.Written, "the program's name is only known at run time")
	}
	if c.Use.Traits.Is(program.Wipes) && Narrows(c) {
		c.Use.Traits &^= program.Wipes
	}
	w.noteAliases(c)
	w.operands(c, fields)
	if w.folders != nil && !w.elsewhere {
		w.vars = at.vars
		w.folders.Below(c)
	}
	w.possibleFiles(c, fields)
	w.read(c)
	w.loadSecrets(c, &at)
	if w.setsUpShell(c, fields) {
		c.Followed = true
		return either(alone(at))
	}
	result, sameShell := w.nested(c, assigns, fields, world{c.Dir, at.vars})
	c.Transparent = len(c.Inner) > 0 && isInertWrapper(c) && w.inert(assigns, at)
	w.otherReadings(c, fields, at)
	if sameShell {
		return result
	}
	if source := c.Use.Context(); source != "" {
		return w.inContext(c, source, at)
	}
	return w.builtin(c, assigns, fields, at)
}

// setsUpShell reports whether eval or source is given only what a toolchain prints for that: eval
// "$(mise activate bash)".
func (w *walker) setsUpShell(c *op.Command, fields []field) bool {
	if !c.Use.Traits.Is(program.SameShell) || len(fields) != 2 {
		return false
	}
	printers := w.taken.commands
	switch word := fields[1]; {
	case word.text == "/dev/stdin":
		printers = c.Input
	case word.text == substitutedFile:
	case word.text != paths.Hole || !strings.HasPrefix(word.written, "$(") && !strings.HasPrefix(word.written, "`"):
		return false
	}
	printsOther := func(printer *op.Command) bool {
		return printer.Use.Prints() != program.ShellSetup || w.named[printer.Words[0]] != nil
	}
	return len(printers) > 0 && !slices.ContainsFunc(printers, printsOther)
}

// isInertWrapper reports whether a command does nothing but run what its words say.
func isInertWrapper(c *op.Command) bool {
	use := &c.Use
	isPlain := use.Traits.Is(program.Inert) && use.Chain[0].Sub == nil && c.Words[0] == c.Name()
	return isPlain && !use.Altered(len(c.Words)) &&
		!runsInput(c) &&
		!slices.ContainsFunc(use.Args, func(arg program.Arg) bool {
			return arg.Role.Is(program.Script) && paths.HasHole(arg.Text)
		})
}

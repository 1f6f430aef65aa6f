package shell

import (
	"path"

	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// nested follows what a command runs. If that shares the shell, it returns the outcome and true.
func (w *walker) nested(c *op.Command, assigns, fields []field, at world) (result outcome, shared bool) {
	defer w.noteEdits(c) // a patch's files are known once it has been read
	traits := c.Use.Traits
	if traits.Is(program.Later) {
		if w.postpone(c, fields); w.file.name != "" {
			remember(&w.setIn, c, w.file)
		}
		return outcome{}, false
	}
	if w.file.stored {
		if holds, known := w.succeeds(fields, at); known {
			return choice(holds, known, at), true
		}
	}
	stdin, expands := w.scriptInput(c), w.expands(c, fields[0])
	if !stdin.known && !c.Use.Has(runsOthers) && !expands {
		return outcome{}, false
	}
	shared = traits.Is(program.SameShell)
	own := w.ownOf(assigns)
	if at.export(own, shared); !shared {
		at.bind(binding{name: newShell})
	}
	if traits.Is(program.Elsewhere) {
		at = world{dir: paths.Hole}
	}
	result, replaced := either([]world{at}), false
	if expands {
		result, replaced = w.lookInside(c, fields, at)
	}
	if !replaced && (stdin.known || c.Use.Has(runsOthers)) {
		result = w.commandsOf(c, stdin, fields, at)
	}
	if shared && len(own) > 0 {
		result = outcome{forgetAll(result.ok, own), forgetAll(result.failed, own)}
	}
	return result, shared
}

// knownScript follows a script that the table knows as a program: python manage.py flush.
func (w *walker) knownScript(c *op.Command, fields []field, at world) {
	for _, arg := range c.Use.Args {
		if !arg.Role.Is(program.Runs) || arg.Option != "" {
			continue
		}
		if p := w.programs.Find(path.Base(arg.Text)); p != nil && p.Sub != nil {
			w.inside(c, func() { w.wrapped(fields[arg.Word:], world{c.Dir, at.vars}) })
		}
	}
}

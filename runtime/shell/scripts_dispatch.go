package shell

import (
	"path"
	"strings"

	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

// nested follows what a command runs. If that shares the shell, it returns the outcome and true.
func (w *walker) nested(c *op.Command, assigns, fields []field, at world) (result outcome, shared bool) {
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
	stdin, language := w.scriptInput(c), c.Use.Language()
	isFile := w.isFile(c, fields[0])
	if !stdin.known && !c.Use.Has(runsOthers) && language == 0 && !traits.Is(program.Shell) && !isFile {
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
	if isFile {
		w.programFile(c, fields, at)
	}
	result, isTask := w.lookInside(c, language, fields, at)
	if !isTask && (stdin.known || c.Use.Has(runsOthers)) {
		result = w.commandsOf(c, stdin, fields, at)
	}
	if shared && len(own) > 0 {
		result = outcome{forgetAll(result.ok, own), forgetAll(result.failed, own)}
	}
	return result, shared
}

// isFile reports whether a command's program may be a script: ./build, or the app.py of uv run app.py.
func (w *walker) isFile(c *op.Command, name field) bool {
	isPath := strings.Contains(name.text, "/") || w.parent != nil && wordlist.Has(scriptTypes, path.Ext(name.text))
	// python manage.py flush has read manage.py already, when it is judged again as the program manage.py.
	isRead := w.parent != nil && w.parent.Use.Has(program.Runs) && len(c.Use.Chain) > 0 && w.file.name == ""
	return isPath && !isRead && name.isOneWord() && !w.elsewhere
}

// lookInside follows a command's code, patch or task. A task or a module takes the place of a command of the same name.
func (w *walker) lookInside(c *op.Command, language program.Language, fields []field, at world) (result outcome, isTask bool) {
	switch {
	case language == program.PackageScripts && c.Use.Has(program.Code): // bun -e
		w.code(c, program.JavaScript, fields, at)
	case language.OfTasks():
		isTask = !w.elsewhere && w.tasks(c, fields, at) && language == program.TOMLTasks
	case c.Use.OnlyReports():
	case c.Use.Has(runsOthers):
		if language == program.Python && !w.elsewhere {
			return either(w.alone(at)), w.module(c, fields, at)
		}
	case language.OfPatches():
		w.patch(c, language)
	case language != 0 || c.Use.Traits.Is(program.Shell):
		return w.code(c, language, fields, at), false
	}
	return either(w.alone(at)), isTask
}

// knownScript follows a script that the table knows as a program: python manage.py flush.
func (w *walker) knownScript(c *op.Command, fields []field, at world) {
	for _, arg := range c.Use.Args {
		if arg.Role.Is(program.Code) && wordlist.Has("pwsh powershell", c.Use.Program()) { // its simple commands read as a shell's do
			w.possibly(c, func() { w.script(argument(arg, fields), []world{at}, false) })
		}
		if !arg.Role.Is(program.Runs) || arg.Option != "" {
			continue
		}
		if p := program.Find(path.Base(arg.Text)); p != nil && p.Sub != nil {
			w.inside(c, func() { w.wrapped(fields[arg.Word:], world{c.Dir, at.vars}) })
		}
	}
}

package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

const runsOthers = program.Command | program.Exec | program.Script | program.Joined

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

// commandsOf follows the commands and the shell text that a command is given.
func (w *walker) commandsOf(c *op.Command, stdin input, fields []field, at world) outcome {
	result, shared := either([]world{at}), c.Use.Traits.Is(program.SameShell)
	w.inside(c, func() {
		if stdin.known {
			w.stdin = input{}
			result = w.script(stdin.field, []world{at}, shared)
		}
		for _, arg := range c.Use.Args {
			if !arg.Role.Is(runsOthers) {
				continue
			}
			if !w.budget.Borrow(len(c.Use.Args) * budget.Byte) { // each may look at all the others
				return
			}
			if arg.Role.Is(program.Exec) {
				w.execute(c, fields[arg.Word:arg.End], at)
				continue
			}
			words := append([]field{argument(arg, fields)}, fields[arg.Word+1:max(arg.End, arg.Word+1)]...)
			switch {
			case arg.Role.Is(program.Script):
				inner := at
				inner.bind(binding{name: parameters, values: words[min(2, len(words)):], list: true, exported: true})
				if len(words) > 1 {
					inner.set("0", words[1])
				}
				w.script(words[0], []world{inner}, false)
			case arg.Role.Is(program.Joined) && c.Use.Traits.Is(program.Feeds) && slices.ContainsFunc(words, beginsList):
				w.feedLists(words, at)
			case arg.Role.Is(program.Joined):
				result = w.script(concat(w.fed(c, words), " "), []world{at}, shared)
			default:
				w.feedKnown(c, words, at)
				result = w.wrapped(w.fed(c, words), at)
			}
		}
	})
	return result
}

// argument returns the field of an argument, which may be only the end of a word.
func argument(arg program.Arg, fields []field) field {
	f := fields[arg.Word]
	if arg.Word == 0 || f.text != arg.Text {
		part := holed(arg.Text)
		part.unknown = part.unknown || f.unknown && arg.Word > 0
		return part
	}
	return f
}

// inside makes the commands that follow emits the inner ones of c.
func (w *walker) inside(c *op.Command, follow func()) {
	if !w.enter() {
		return
	}
	commands, outer := w.Commands, w.context
	w.Commands, w.parent, w.environment = c.Inner, c, nil
	w.elsewhere = w.elsewhere || c.Use.Traits.Is(program.Elsewhere)
	if file, ok := w.setIn[c]; ok {
		w.file = file
	}
	follow()
	c.Inner, w.Commands, w.context = w.Commands, commands, outer
	w.leave()
}

// script follows text that a command hands to a shell.
func (w *walker) script(text field, worlds []world, sameShell bool) outcome {
	defer func(within bool) { w.file.within = within }(w.file.within)
	w.file.within = true
	return w.handedText(text, worlds, sameShell)
}

func (w *walker) handedText(text field, worlds []world, sameShell bool) outcome {
	if text.unknown {
		w.doubt(text.shown(), "the script is only known at run time")
	}
	if !w.budget.Borrow(budget.Command + len(text.text)*stepsPerParsedByte) {
		return either(worlds)
	}
	source := withoutHoles(text.text)
	if sameShell {
		return w.text(source, worlds)
	}
	jumped := w.jumped
	w.shells++
	w.shell(source, worlds)
	w.jumped, w.shells = jumped, w.shells-1
	return either(worlds)
}

// wrapped follows a command that is given as a list of words, after any assignments.
func (w *walker) wrapped(words []field, at world) outcome {
	if len(words) == 0 || !w.budget.Borrow(budget.Command+size(words)) {
		return either([]world{at})
	}
	n := 0
	for ; n < len(words); n++ {
		if name, _, ok := strings.Cut(words[n].text, "="); !ok || !syntax.ValidName(name) {
			break
		}
	}
	_, result := w.run(words[:n], words[n:], strings.TrimSuffix(join(words[n:], field.asWritten), " "), at)
	return result
}

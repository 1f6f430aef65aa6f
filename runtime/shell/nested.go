package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/program"
)

const runsOthers = program.Command | program.Exec | program.Script | program.Joined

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
				w.followFound(c, fields[arg.Word:arg.End], at)
				continue
			}
			words := append([]field{argument(arg, fields)}, fields[arg.Word+1:max(arg.End, arg.Word+1)]...)
			switch feeds := c.Use.Traits.Is(program.Feeds); {
			case arg.Role.Is(program.Script):
				w.script(words[0], alone(withArguments(at, words[1:])), false)
			case arg.Role.Is(program.Joined) && feeds:
				w.followParallel(c, words, at)
			case arg.Role.Is(program.Joined):
				result = w.script(concat(words, " "), alone(at), shared)
			case feeds:
				w.followFed(c, words, at)
			default:
				result = w.wrapped(words, at)
			}
		}
	})
	return result
}

// withArguments returns the world of sh -c, whose first argument is $0.
func withArguments(at world, args []field) world {
	at.bind(binding{name: parameters, values: args[min(1, len(args)):], list: true, exported: true})
	if len(args) > 0 {
		at.set("0", args[0])
	}
	return at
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

package shell

import (
	"slices"
	"strings"

	"toolgate/runtime/op"
	"toolgate/runtime/program"
)

// An input is what a command reads or prints, as far as that is known.
type input struct {
	field
	known bool
	from  []*op.Command
}

// read settles what becomes of a command's input.
func (w *walker) read(c *op.Command) {
	if w.stdin.document {
		c.HereText = w.stdin.text
	}
	switch {
	case !w.stdin.known:
	case c.Use.Traits.Is(program.Passes):
		remember(&w.passed, c, w.stdin)
	case w.stdin.document && !c.Use.Traits.Is(program.TakesMessage) && !handsOn(c) && w.budget.Borrow(len(w.stdin.text)):
		c.Document = strings.TrimSuffix(w.stdin.shown(), "\n")
		w.addForm(c, c.Document)
	}
}

// handsOn reports whether a command leaves its input to the commands that it runs, or reads it as commands.
func handsOn(c *op.Command) bool {
	wraps := c.Use.Has(program.Command|program.Joined) && !c.Use.Traits.Is(program.Feeds)
	return wraps || runsInput(c) || c.Use.Traits.Is(program.Shell) && c.Use.Has(program.Script)
}

// runsInput reports whether a command is a shell that takes its commands from its input.
func runsInput(c *op.Command) bool { return c.Use.Traits.Is(program.Shell) && c.Use.RunsInput() }

// output returns what commands print.
func (w *walker) output(commands []*op.Command) input {
	out := input{from: commands}
	var texts, joined []field
	for c := range op.All(commands) {
		if printed, ok := w.printed(c); ok {
			texts, joined = append(texts, printed), append(joined, printed)
			hasOptionN := len(c.Words) > 1 && strings.HasPrefix(c.Words[1], "-") && strings.Contains(c.Words[1], "n")
			if c.Name() != "printf" && !hasOptionN {
				joined = append(joined, literal("\n"))
			}
		}
	}
	// { printf r; printf m; } prints rm, but only if both run. So that is a further reading.
	if len(texts) > 1 && len(joined) < 2*len(texts) && w.budget.Borrow(size(joined)) {
		texts = append(texts, concat(joined, ""))
	}
	if len(texts) > 0 && w.budget.Borrow(size(texts)) {
		out.field, out.known = concat(texts, "\n"), true
	}
	return out
}

// printed returns what a command prints, which is known for a few alone.
func (w *walker) printed(c *op.Command) (field, bool) {
	if passed, ok := w.passed[c]; ok {
		return passed.field, true
	}
	return w.echoes(c)
}

// substitutedFile is what the shell puts for <(...).
const substitutedFile = "/dev/fd/63"

// scriptInput returns the text that a shell reads as commands, from its input or from <(...).
func (w *walker) scriptInput(c *op.Command) input {
	isSubstituted := func(arg program.Arg) bool { return arg.Role.Is(program.Runs) && arg.Text == substitutedFile }
	switch {
	case !runsInput(c):
		return input{}
	case slices.ContainsFunc(c.Use.Args, isSubstituted):
		return w.output(w.lastProcess)
	}
	return w.stdin
}

package shell

import (
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/program"
)

// An input is what a command reads or prints, as far as that is known.
type input struct {
	field
	known bool
	from  []*Command
}

// read settles what becomes of a command's input.
func (w *walker) read(c *Command) {
	switch {
	case !w.stdin.known:
	case c.Use.Traits.Is(program.Passes):
		c.passes = new(w.stdin)
	case w.stdin.document && !c.Use.Traits.Is(program.Prose) && !handsOn(c) && w.budget.Borrow(len(w.stdin.text)):
		c.Document = strings.TrimSuffix(w.stdin.shown(), "\n")
		w.addForm(c, c.Document)
	}
}

// handsOn reports whether a command leaves its input to the commands that it runs, or reads it as commands.
func handsOn(c *Command) bool {
	wraps := c.Use.Has(program.Command|program.Joined) && !c.Use.Traits.Is(program.Feeds)
	return wraps || runsInput(c) || c.Use.Traits.Is(program.Shell) && c.Use.Has(program.Script)
}

// runsInput reports whether a command is a shell that takes its commands from its input.
func runsInput(c *Command) bool {
	return c.Use.Traits.Is(program.Shell) && !slices.ContainsFunc(c.Use.Args, func(arg program.Arg) bool {
		return arg.Role.Is(program.Script|program.Joined|program.Command) || arg.Role.Is(program.Read) && arg.Text != "-" && !isStream(arg.Text)
	})
}

// output returns what commands print.
func (w *walker) output(commands []*Command) input {
	out := input{from: commands}
	var texts []field
	for c := range All(commands) {
		if printed, ok := w.printed(c); ok {
			texts = append(texts, printed)
		}
	}
	if len(texts) > 0 && w.budget.Borrow(size(texts)) {
		out.field, out.known = concat(texts, "\n"), true
	}
	return out
}

// printed returns what a command prints, which is known for a few alone.
func (w *walker) printed(c *Command) (field, bool) {
	if c.passes != nil {
		return c.passes.field, true
	}
	var text string
	switch name := c.Name(); {
	case name != "echo" && name != "printf", !w.budget.Borrow(len(c.Words) * budget.Word):
		return field{}, false
	case name == "echo":
		text = echoed(c.Words[1:])
	default:
		text = w.formatted(c.Words[1:])
	}
	return holed(strings.ReplaceAll(text, `\n`, "\n")), true
}

func echoed(args []string) string {
	for len(args) > 0 && strings.HasPrefix(args[0], "-") && strings.Trim(args[0], "-neE") == "" {
		args = args[1:]
	}
	return strings.Join(args, " ")
}

// formatted fills in printf's %s. Without one, the format and each argument are a line.
func (w *walker) formatted(args []string) string {
	if len(args) > 0 && args[0] == "--" {
		args = args[1:]
	}
	if len(args) < 2 || !strings.Contains(args[0], "%s") || !w.budget.Spend(len(args[0])*len(args)*budget.Byte) {
		return strings.Join(args, "\n")
	}
	var out strings.Builder
	pieces := strings.Split(args[0], "%s")
	for args = args[1:]; len(args) > 0; {
		for i, piece := range pieces {
			if i > 0 && len(args) > 0 {
				out.WriteString(args[0])
				args = args[1:]
			}
			out.WriteString(piece)
		}
	}
	return out.String()
}

// substitutedFile is what the shell puts for <(...).
const substitutedFile = "/dev/fd/63"

// scriptInput returns the text that a shell reads as commands, from its input or from <(...).
func (w *walker) scriptInput(c *Command) input {
	switch {
	case !runsInput(c):
		return input{}
	case slices.ContainsFunc(c.Use.Args, func(arg program.Arg) bool { return arg.Role.Is(program.Runs) && arg.Text == substitutedFile }):
		return w.output(w.lastProcess)
	}
	return w.stdin
}

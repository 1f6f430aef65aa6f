package mask

import (
	"slices"
	"strings"

	"toolgate/runtime/op"
	"toolgate/runtime/program"
)

// Storing returns the commands whose words or input may end up in a file, among those that a function picks.
func Storing(commands []*op.Command, picks func(*op.File) bool) map[*op.Command]bool {
	storing := map[*op.Command]bool{}
	var add func(commands []*op.Command)
	add = func(commands []*op.Command) {
		for _, c := range commands {
			if !storing[c] {
				storing[c] = true
				add(c.Input)
				add(c.Substituted)
				add(c.Inner)
			}
		}
	}
	for c := range op.All(commands) {
		writes := slices.ContainsFunc(c.Files, func(f op.File) bool { return f.Role.Is(takesText) && picks(&f) })
		switch {
		case writes && c.Redirect && slices.ContainsFunc(c.Input, isBareExec):
			add(commands) // exec >log takes the output of all that follows
		case writes, (c.Elsewhere || isPatch(c.Document)) && picks(&op.File{}): // whose files may not be listed
			add([]*op.Command{c})
		}
	}
	return storing
}

func isBareExec(c *op.Command) bool { return len(c.Words) == 1 && c.Words[0] == "exec" }

func isPatch(text string) bool {
	return strings.Contains(text, "\n@@") || strings.Contains(text, "\n+++ ") || strings.Contains(text, "*** Begin Patch")
}

const takesText = program.Write | program.Append | program.Edit

// TextWords returns the indexes of the words that a command may copy to its output or into a file:
// echo's, or sed's script.
func TextWords(c *op.Command) (indexes []int) {
	for _, arg := range c.Use.Args {
		isOperand := arg.Option == "" && !arg.Role.Is(program.Files)
		copies := c.Use.Traits.Is(program.Echoes) || c.Use.Has(program.Edit) || arg.Role.Is(program.Lead)
		if arg.Word > 0 && (arg.Role.Is(program.Code|program.Pair) || isOperand && copies) {
			for word := arg.Word; word < max(arg.Word+1, arg.End); word++ {
				indexes = append(indexes, word)
			}
		}
	}
	return indexes
}

// values returns the secrets in text for a file of them: each line, or what follows its NAME=.
func values(text string) (found []span) {
	start := 0
	for line := range strings.Lines(text) {
		from := skip(line, len(line)-len(strings.TrimPrefix(line, "export ")), isName)
		if from++; from >= len(line) || line[from-1] != '=' {
			from = 0
		}
		found = append(found, literal(text[:start+max(from, len(strings.TrimRight(line, "\r\n")))], start+from)...)
		start += len(line)
	}
	return found
}

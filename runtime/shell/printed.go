package shell

import (
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
)

// echoes returns what echo or printf prints.
func (w *walker) echoes(c *op.Command) (field, bool) {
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

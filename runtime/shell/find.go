package shell

import (
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// execute follows find's -exec. Without a filter, the command meets the root itself.
func (w *walker) execute(c *op.Command, words []field, at world) {
	if c.Use.Traits.Is(program.Feeds) && !slices.ContainsFunc(words, func(f field) bool { return strings.Contains(f.text, "{}") }) {
		words = append(slices.Clip(words), literal("{}"))
	}
	name, narrowed := "{}", filtered(c)
	negated := slices.Contains(c.Words, "!") || slices.Contains(c.Words, "-not")
	for _, arg := range c.Use.Args {
		if (arg.Option == "-name" || arg.Option == "-iname") && !negated {
			name = arg.Text
		}
	}
	for _, arg := range c.Use.Args {
		if arg.Role.Is(program.List|program.Delete) && !isOperator(arg) && w.budget.Borrow(size(words)) {
			w.wrapped(fill(words, "{}", holed(arg.Text+"/"+paths.Hole+"/"+name)), at)
			if !narrowed && w.budget.Spend(budget.Command) {
				w.wrapped(fill(words, "{}", holed(arg.Text)), at)
			}
		}
	}
}

// isOperator tells find's punctuation from its roots.
func isOperator(arg program.Arg) bool {
	return len(arg.Text) == 1 && strings.ContainsAny(arg.Text, "!(),")
}

// filtered reports whether find narrows what it acts on before it acts.
func filtered(c *op.Command) bool {
	for _, arg := range c.Use.Args {
		if arg.Role.Is(program.Exec) || arg.Option == "-delete" {
			break
		}
		if arg.Role.Is(program.Filter) && arg.Text != "*" && arg.Text != "." {
			return true
		}
	}
	return false
}

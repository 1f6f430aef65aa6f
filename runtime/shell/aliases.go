package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/op"
	"toolgate/runtime/program"
)

// noteAliases remembers the names that alias and hash -p give to other commands. brush obeys aliases even in a script.
func (w *walker) noteAliases(c *op.Command) {
	switch words := c.Words; c.Name() {
	case "alias":
		for _, word := range words[1:] {
			if name, value, ok := strings.Cut(word, "="); ok {
				remember(&w.aliases, name, distinct(w.aliases[name], []string{value}))
			}
		}
	case "hash":
		if i := slices.Index(words, "-p"); i > 0 && i+2 < len(words) {
			for _, name := range words[i+2:] {
				remember(&w.aliases, name, distinct(w.aliases[name], []string{words[i+1]}))
			}
		}
	case "compgen":
		if c.Use.Has(program.Script) || slices.ContainsFunc(words, mayRun) {
			w.doubt(c.Written, "completing a word may run a command")
		}
	}
}

// followAliases follows a command as each alias of its name spells it.
func (w *walker) followAliases(call *syntax.CallExpr, name string, at world) (result outcome) {
	values := w.aliases[name]
	if len(values) == 0 || !w.enter() {
		return outcome{}
	}
	defer w.leave()
	whole := w.sourceOf(call)
	before, after := whole[:min(int(call.Args[0].Pos().Offset()-call.Pos().Offset()), len(whole))], ""
	if len(call.Args) > 1 {
		after = whole[min(int(call.Args[1].Pos().Offset()-call.Pos().Offset()), len(whole)):]
	}
	delete(w.aliases, name) // an alias is not expanded within itself
	for _, value := range values {
		result = w.join(result, w.script(holed(before+value+" "+after), alone(at), true))
	}
	w.aliases[name] = values
	return result
}

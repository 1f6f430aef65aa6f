package sandbox

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"

	"toolgate/runtime/op"
	"toolgate/runtime/program"
	"toolgate/runtime/rights"
)

// ticketArgument begins the wrapper's first argument, which ends in #INDEX.
const ticketArgument = "TOOLGATE_TICKET="

// A wrapper is the program that is put before a command, with the ticket that it is to read.
type wrapper struct{ program, ticket string }

// newWrapper has the wrapper go by the name env. omp shortens a command's output by its program's name, and looks past
// that one.
func newWrapper(store, ticket string) (wrapper, error) {
	w := wrapper{folderOf(store) + "/env", ticket}
	binary, err := wrapperBinary()
	if target, _ := os.Readlink(w.program); err != nil || target == binary {
		return w, err
	}
	temporary := w.program + "." + strconv.Itoa(os.Getpid())
	return w, errors.Join(os.Symlink(binary, temporary), os.Rename(temporary, w.program))
}

// wrapperBinary prefers the small binary beside this one, which starts sooner.
func wrapperBinary() (string, error) {
	binary, err := os.Executable()
	if _, missing := os.Stat(binary + "-hook"); missing == nil {
		return binary + "-hook", err
	}
	return binary, err
}

func (w wrapper) words(index int) []string {
	return []string{w.program, ticketArgument + w.ticket + "#" + strconv.Itoa(index)}
}

func (w wrapper) text(index int) string { return Line(w.words(index)) + " " }

// splice puts the wrapper before each command that has a grant.
func (w wrapper) splice(t *ticket, line string) string {
	var out strings.Builder
	done := 0
	for i, g := range t.Grants {
		out.WriteString(line[done:g.Offset-1] + w.text(i))
		done = g.Offset - 1
	}
	return out.String() + line[done:]
}

// rewrite returns the line that a host runs in place of a call's.
func (w wrapper) rewrite(t *ticket, line *op.Line) string {
	text := w.splice(t, line.Text)
	if !t.Whole {
		return text
	}
	shell := `"$0"`
	if line.Brush { // it runs inside the host
		shell = "bash"
	}
	return w.text(wholeLine) + shell + " -c " + quote(text)
}

func quote(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }

// isWhole reports whether a line has to be confined as one, since a command of it cannot be wrapped by itself.
// Its other commands are still wrapped, and so get no more than their own rights.
func isWhole(script *op.Script, confined []*op.Command) bool {
	canWrap := wrappable(script)
	return slices.ContainsFunc(confined, func(c *op.Command) bool { return !canWrap(c) })
}

// wrappable returns the test of whether a command of a script can be wrapped by itself. It cannot if a sourced file may
// have made its name a function, or if LD_PRELOAD could run code in a wrapper that is not linked statically.
func wrappable(script *op.Script) func(*op.Command) bool {
	hasFunctions := slices.ContainsFunc(script.Commands, sources)
	setsLoader := slices.ContainsFunc(script.Commands, func(c *op.Command) bool {
		isLoaders := func(word string) bool { return strings.HasPrefix(word, "LD_") }
		return slices.ContainsFunc(c.Assigns, isLoaders) || slices.ContainsFunc(c.Words, isLoaders)
	})
	return func(c *op.Command) bool {
		if setsLoader || !rights.CanWrap(c) {
			return false
		}
		return !hasFunctions || len(c.Use.Chain) > 0 || strings.Contains(c.Words[0], "/")
	}
}

func sources(c *op.Command) bool {
	return c.Use.Traits.Is(program.SameShell) && c.Use.Has(program.Runs) && !c.Followed
}

// groups returns the commands that can be wrapped, by their place in the line.
func groups(script *op.Script, confined []*op.Command) (all [][]*op.Command) {
	canWrap := wrappable(script)
	wrapped := slices.DeleteFunc(slices.Clone(confined), func(c *op.Command) bool { return !canWrap(c) })
	slices.SortStableFunc(wrapped, func(a, b *op.Command) int { return cmp.Compare(a.Offset, b.Offset) })
	for _, c := range wrapped {
		if last := len(all) - 1; last >= 0 && all[last][0].Offset == c.Offset {
			all[last] = append(all[last], c)
		} else {
			all = append(all, []*op.Command{c})
		}
	}
	return all
}

// Line returns the command line that runs some words.
func Line(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote(word)
	}
	return strings.Join(quoted, " ")
}

package dialog

import (
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/cmd/internal/answers"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

// commandOffers returns the exact command, then its stems with any arguments.
// A program that is run by its path can change, and so can what a command runs after a variable: neither gets a
// pattern.
func commandOffers(c *op.Command) (offers []Offer) {
	if len(c.Words) > 0 && strings.Contains(c.Words[0], "/") || hasTellingVariable(c) {
		return nil
	}
	if isWhole(c) {
		offers = append(offers, newOffer(bundle.Terminal, answers.Exactly(c.Written), bundle.Anywhere, onlyCommand,
			c.Written))
	}
	for _, stem := range stems(c) {
		pattern := "^" + strings.Join(stem, `\s+`) + `(\s|$)`
		offers = append(offers, newOffer(bundle.Terminal, pattern, bundle.Anywhere, anyArguments,
			strings.Join(stem, " ")))
	}
	return offers
}

// hasTellingVariable reports whether a command is run with a variable that is not known to be inert.
func hasTellingVariable(c *op.Command) bool {
	return len(c.Assigns) > 0 && c.AllowForm == "" && !onlyAssigns(c)
}

func onlyAssigns(c *op.Command) bool {
	return len(c.Words) == 0 || wordlist.Has("export declare typeset local readonly let", c.Words[0])
}

// isWhole reports whether a command's text says all that it will do.
func isWhole(c *op.Command) bool {
	hidesMore := func(inner *op.Command) bool { return !safeWithAnyArgs(inner.Use.Chain...) && !isWhole(inner) }
	switch {
	case !isLiteral(c) || slices.ContainsFunc(wrapped(c), hidesMore):
		return false
	case interprets(&c.Use):
		return !c.Use.RunsInput()
	}
	return len(c.Words) != 1 || safeWithAnyArgs(c.Use.Chain...) // a lone wrapper is told what to do by its input
}

// wrapped returns the commands that a command's own words surely run. Those in a script that it names need no rule.
func wrapped(c *op.Command) []*op.Command {
	return slices.DeleteFunc(slices.Clone(c.Inner), func(inner *op.Command) bool {
		return inner.InScript || inner.Possible
	})
}

// isLiteral is false for a quoted $name too: rules see no quotes, so one for it would also cover the expansion.
func isLiteral(c *op.Command) bool {
	for _, after := range strings.Split(c.Written, "$")[1:] {
		if after != "" && !strings.ContainsAny(after[:1], "/|), ") {
			return false
		}
	}
	return len(c.Written) <= maxExact && c.Document == "" && !strings.ContainsAny(c.Written, "`\n") &&
		!strings.Contains(strings.Join(c.Words, ""), paths.Hole)
}

// interprets is true of `bun x.ts`, and not of `bun install`.
func interprets(use *program.Use) bool {
	hasSubcommand := len(use.Chain) > 1 && use.Chain[0].Sub != nil
	return use.Traits.Is(program.Shell|program.Interpreter) && !hasSubcommand
}

// stems returns the first words that name what a command does whatever follows them, the longest first.
func stems(c *op.Command) (all [][]string) {
	if onlyAssigns(c) {
		return nil
	}
	if len(wrapped(c)) > 0 {
		return wrappedStems(c)
	}
	words := c.Words
	if c.AllowForm != "" {
		words = strings.Fields(c.AllowForm)
	}
	if end := slices.IndexFunc(words, func(word string) bool { return !isName(word) }); end >= 0 {
		words = words[:end]
	}
	// As in `rtk git push`.
	mayWrap := slices.ContainsFunc(c.Inner, func(inner *op.Command) bool { return inner.Possible })
	for _, length := range stemLengths(&c.Use) {
		if length <= len(words) && (length > 1 || !mayWrap) {
			all = append(all, words[:length])
		}
	}
	return all
}

// stemLengths says how many words of a command can stand for it.
func stemLengths(use *program.Use) []int {
	named := use.Chain
	if len(named) == 0 {
		return []int{2, 1} // an unknown program may have subcommands
	}
	depth, last := len(named), named[len(named)-1]
	hasTask := use.Has(program.Task) && !use.Has(program.Runs)
	switch {
	case named[0].Syntax.Is(program.Grouped) || last.Syntax.Is(program.Grouped):
		return nil
	case hasTask && depth == 1 && isEveryday(last):
		return []int{2, 1}
	case hasTask:
		return []int{depth + 1}
	case isWild(last):
		return nil
	case last.Sub != nil: // the next word is a subcommand that the table does not list
		return []int{depth + 1}
	case depth == 1 && !isEveryday(last):
		return nil
	}
	return []int{depth}
}

// wrappedStems returns a wrapper's own words with the stem of the one command that it runs: `npx tsc`.
func wrappedStems(c *op.Command) [][]string {
	at := slices.IndexFunc(c.Use.Args, func(arg program.Arg) bool { return arg.Role.Is(program.Command) })
	runs := wrapped(c)
	if at < 0 || len(runs) != 1 || len(runs[0].Assigns) > 0 {
		return nil
	}
	own, inner := c.Words[:c.Use.Args[at].Word], stems(runs[0])
	isValue := func(word string) bool { return !isName(strings.TrimLeft(word, "-")) }
	if inner == nil || slices.ContainsFunc(own, isValue) {
		return nil
	}
	return [][]string{slices.Concat(own, inner[0])}
}

// isEveryday reports whether a program may be allowed as a whole: it only looks, fetches, or works on the project.
func isEveryday(p *program.Program) bool {
	takesScript := slices.ContainsFunc(p.Options, func(o program.Option) bool { return o.Role.Is(program.Script) })
	return p.Sub == nil && !p.Effect.Is(program.Effects) && !takesScript && safeWithAnyArgs(p)
}

// isWild reports whether a program or subcommand, given other arguments, runs any command, rigs later ones, or
// destroys.
func isWild(p *program.Program) bool {
	sets := func(role program.Role) bool { return role.Is(program.Variable | program.Setting) }
	rigs := p.Traits.Is(program.Later) || slices.ContainsFunc(p.Operands, sets)
	destroys := p.Traits.Is(program.Destructive) || p.Effect.Is(program.DiscardWork|program.DestroyData)
	return runsCode(p) || rigs || destroys
}

// runsCode is also true of `go run` and `java`, which are given their code by name.
func runsCode(p *program.Program) bool {
	isModule := func(role program.Role) bool { return role.Is(program.Module) }
	namesProgram := func(o program.Option) bool { return o.Role.Is(program.Runs) && o.Role.Is(program.Last) }
	return p.Wraps() || slices.ContainsFunc(p.Operands, isModule) || slices.ContainsFunc(p.Options, namesProgram)
}

// safeWithAnyArgs reports whether some programs are wild in none of their subcommands and modes.
func safeWithAnyArgs(programs ...*program.Program) bool {
	return !slices.ContainsFunc(programs, func(p *program.Program) bool {
		isUnsafe := func(below program.Program) bool { return !safeWithAnyArgs(&below) }
		return isWild(p) || slices.ContainsFunc(slices.Concat(p.Subcommands(), p.Modes), isUnsafe)
	})
}

// isName reports whether a word can name a subcommand or a task. Such a word is its own pattern.
func isName(word string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-:"
	return word != "" && word[0] != '-' && strings.Trim(word, letters) == ""
}

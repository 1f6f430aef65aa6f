package protect

import (
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/budget"
	"toolgate/runtime/host"
	"toolgate/runtime/host/hosts"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

// gateVariables move the policy or the project, in whichever host.
const gateVariables = "HOME " + host.GlobalDirVariable + " " + host.RootVariable

// Command denies an agent that answers for the user. It asks before one changes the gate, or starts an agent without
// it.
func (g *Guard) Command(c *op.Command) (mode bundle.Mode, reason string) {
	if c.Elsewhere || len(c.Words) == 0 {
		return bundle.Allow, ""
	}
	own := ""
	if c.Use.Program() == "toolgate" {
		own = subcommand(c.Words)
	}
	switch {
	case own == "approve" && !onlyPrintsHelp(c.Words):
		return bundle.Deny, "only the user may approve a call"
	case own == "undo" && !onlyLists(c.Words[2:]):
		return bundle.Confirm, "it restores or shows earlier versions of files"
	case changesGate(c), c.Name() == hookBinary && len(c.Words) == 1: // alone, it is a hook
		return bundle.Confirm, changesToolgate
	}
	name := agentName(c)
	for _, h := range hosts.All {
		if wordlist.Has(h.Protected.Programs, name) && !onlyPrintsHelp(c.Words) {
			if how := g.killSwitch(h.Protected, c); how != "" {
				return bundle.Confirm, "it starts " + h.Title + " with " + how + ", so toolgate may not gate it"
			}
		}
	}
	return bundle.Allow, ""
}

// changesGate is also true where the subcommand is unknown, and might be one that does.
func changesGate(c *op.Command) bool {
	if c.Use.Traits.Is(program.Gate) {
		return len(c.Use.Args) != 1 || !c.Use.AsksForHelp()
	}
	if !c.Use.UnknownSubcommand || !slices.ContainsFunc(c.Words, paths.HasHole) {
		return false
	}
	isGates := func(sub program.Program) bool { return sub.Traits.Is(program.Gate) }
	return slices.ContainsFunc(c.Use.Chain[len(c.Use.Chain)-1].Subcommands(), isGates)
}

func subcommand(words []string) string {
	if i := slices.IndexFunc(words[1:], func(word string) bool { return !strings.HasPrefix(word, "-") }); i >= 0 {
		return words[1+i]
	}
	return ""
}

// onlyLists reports whether the words after toolgate undo only shape its list.
func onlyLists(words []string) bool {
	for i := 0; i < len(words); i++ {
		switch word := words[i]; {
		case word == "-n" || word == "--lines":
			i++
		case !wordlist.Has("--json --help -h", word) && !strings.HasPrefix(word, "--lines="):
			return false
		}
	}
	return !slices.ContainsFunc(words, paths.HasHole)
}

// onlyPrintsHelp is true of omp --version and toolgate approve --help, but not of omp help me, which is a prompt.
func onlyPrintsHelp(words []string) bool {
	return len(words) <= 3 && strings.HasPrefix(words[len(words)-1], "-") && program.AsksForHelp(words[1:])
}

// agentName returns the name that a command may start an agent by. That of node .../pi-coding-agent/dist/cli.js is its
// package's.
func agentName(c *op.Command) string {
	file := c.Words[0]
	if name := c.Name(); name == "node" || name == "bun" {
		isInPackage := func(word string) bool { return strings.Contains(word, "node_modules/") }
		if i := slices.IndexFunc(c.Words, isInPackage); i > 0 {
			file = c.Words[i]
		}
	}
	if i := strings.LastIndex(file, "node_modules/"); i >= 0 {
		parts := strings.SplitN(file[i+len("node_modules/"):], "/", 3)
		if file = parts[0]; len(parts) > 1 && (file == ".bin" || strings.HasPrefix(file, "@")) {
			file = parts[1]
		}
	}
	name, _, _ := strings.Cut(file[strings.LastIndexByte(file, '/')+1:], "@") // npx takes a version
	return name
}

// killSwitch returns the flag or the variable with which a command starts a host otherwise than the user has set it up.
func (g *Guard) killSwitch(p *host.Protection, c *op.Command) string {
	for i := range c.Words[1:] {
		if flag := matchFlag(p.Flags, c.Words[1+i:], !c.InScript); flag != "" {
			return flag
		}
	}
	for outer := c.Parent; outer != nil; outer = outer.Parent {
		if outer.Name() == "env" && len(outer.Words) > 1 && wordlist.Has("- -i --ignore-environment", outer.Words[1]) {
			return "an empty environment"
		}
	}
	return g.changedVariable(p)
}

// matchFlag returns the one of some flags that a list of words begins with.
func matchFlag(flags string, words []string, guess bool) string {
	given, value, attached := strings.Cut(words[0], "=")
	isShort := len(given) > 2 && given[0] == '-' && given[1] != '-'
	if isShort && strings.Contains(flags, " "+given[:2]+"=") { // -ckey=value
		given, value = given[:2], words[0]
	} else if !attached && len(words) > 1 {
		value = words[1]
	}
	if !strings.HasPrefix(given, "-") {
		return ""
	}
	for flag := range strings.FieldsSeq(flags) {
		name, word, _ := strings.Cut(flag, "=")
		name, negated := strings.CutSuffix(name, "!")
		if name == given && (strings.Contains(value, word) != negated || guess && paths.HasHole(value)) {
			return name
		}
	}
	return ""
}

// changedVariable returns one of a host's variables that the call sets or unsets anywhere: an export reaches the
// commands after it.
func (g *Guard) changedVariable(p *host.Protection) string {
	for _, o := range g.Operations {
		if o.Script == nil {
			continue
		}
		for c := range op.All(o.Script.Commands) {
			if !g.Workspace.Budget.Spend(budget.Word * (1 + len(c.Assigns) + len(c.Words))) {
				return ""
			}
			words := c.Assigns
			if wordlist.Has("export declare typeset readonly local unset env", c.Name()) {
				words = slices.Concat(words, c.Words)
			}
			for _, word := range words {
				name, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(word, "--unset="), "-u"), "=")
				if wordlist.Has(p.Variables, name) || wordlist.Has(gateVariables, name) {
					return "another " + name
				}
			}
		}
	}
	return ""
}

package dialog

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/compiler/edit"
	"toolgate/runtime"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/shell"
)

// A candidate is a rule that covers one input, and what else it covers.
type candidate struct {
	edit.Rule
	covers string
}

const (
	breadths = 3   // the most candidates that an input has
	maxExact = 200 // bytes; nobody will give a longer input twice
)

// candidates returns rules for a finding from narrow to broad, or why there is none.
func candidates(f *runtime.Finding, home string) (ladder []candidate, whyNot string) {
	add := func(tool, pattern, covers string, scope bundle.Scope) {
		rule := edit.Rule{Tool: tool, Pattern: pattern, CaseSensitive: true}
		if scope != bundle.Anywhere {
			rule.Scope = scope.String()
		}
		ladder = append(ladder, candidate{rule, covers})
	}
	switch c := f.Command; {
	case f.Scope != bundle.Anywhere:
		pathPatterns(f.Tool, f.Input, f.Scope, home, add)
	case c != nil && c.Redirect && c.Files[0].Role.Is(program.Changes): // a rule for the file covers the redirection too
		pathPatterns(bundle.WriteFile, c.Files[0].Name, c.Files[0].Scope, home, add)
	case c != nil && f.Tool == bundle.Terminal:
		whyNot = commandPatterns(c, add)
	case f.Tool == bundle.Fetch:
		urlPatterns(f.Input, add)
	case f.Tool == bundle.Skill && f.Input != "":
		add(f.Tool, exactly(f.Input), "only this skill", bundle.Anywhere)
	}
	if whyNot == "" {
		whyNot = "no pattern can be derived for this. To stop asking, set a default for the tool."
	}
	return ladder, whyNot
}

type adder func(tool, pattern, covers string, scope bundle.Scope)

func exactly(text string) string { return "^" + regexp.QuoteMeta(text) + "$" }

func pathPatterns(tool, name string, scope bundle.Scope, home string, add adder) {
	if len(name) > maxExact {
		return
	}
	add(tool, exactly(name), "only this path", scope)
	if dir := path.Dir(name); dir != "." && !paths.Holds(dir, home) && !strings.Contains(name, "://") {
		add(tool, "^"+regexp.QuoteMeta(dir)+"/", "its folder and everything under it", scope)
	}
	if extension := path.Ext(name); scope == bundle.Inside && len(extension) > 1 && extension != path.Base(name) {
		add(tool, regexp.QuoteMeta(extension)+"$", "every file of this type in the project", scope)
	}
}

func urlPatterns(address string, add adder) {
	if len(address) <= maxExact {
		add(bundle.Fetch, exactly(address), "only this address", bundle.Anywhere)
	}
	scheme, rest, ok := strings.Cut(address, "://")
	if scheme += "://"; !ok {
		scheme, rest = "", address
	}
	if u, err := url.Parse("//" + rest); err == nil && u.User == nil && u.Host != "" {
		add(bundle.Fetch, "^"+regexp.QuoteMeta(scheme+u.Host)+"([/?#]|$)", "every address on this host", bundle.Anywhere)
	}
}

func commandPatterns(c *shell.Command, add adder) (whyNot string) {
	switch {
	case len(c.Words) > 0 && strings.Contains(c.Words[0], "/"):
		return "a program that is run by its path can change."
	case len(c.Assigns) > 0 && c.Peeled == "" && len(c.Words) > 0 && !program.HasWord("export declare local readonly", c.Words[0]):
		return "a variable before a command can change what it runs."
	}
	if isWhole(c) {
		add(bundle.Terminal, exactly(c.Written), "only this command", bundle.Anywhere)
	}
	words := prefix(c)
	starting := func(words []string) string {
		return "^" + strings.ReplaceAll(regexp.QuoteMeta(strings.Join(words, " ")), " ", `\s+`) + `(\s|$)`
	}
	if len(words) > 1 {
		add(bundle.Terminal, starting(words), "this subcommand with any arguments", bundle.Anywhere)
	}
	if len(words) > 0 && len(c.Inner) == 0 && (c.Use.Chain == nil || isTame(c.Use.Chain[0])) {
		add(bundle.Terminal, starting(words[:1]), "this program with any arguments", bundle.Anywhere)
	}
	return "a rule for it would allow any command or any removal."
}

// isWhole reports whether a command's text says all that it will do.
func isWhole(c *shell.Command) bool {
	if len(c.Written) > maxExact || c.Document != "" || strings.ContainsAny(c.Written, "$`\n") || slices.ContainsFunc(c.Words, func(word string) bool { return strings.Contains(word, paths.Hole) }) {
		return false
	}
	if slices.ContainsFunc(c.Inner, func(inner *shell.Command) bool { return !isTame(inner.Use.Chain...) && !isWhole(inner) }) {
		return false
	}
	if len(c.Use.Chain) == 0 || !c.Use.Traits.Is(program.Shell|program.Interpreter) || len(c.Use.Chain) > 1 && c.Use.Chain[0].Sub != nil {
		return len(c.Words) != 1 || isTame(c.Use.Chain...)
	}
	return c.Use.AsksForHelp() || slices.ContainsFunc(c.Use.Args, func(arg program.Arg) bool {
		return arg.Role.Is(program.Command|program.Script|program.Joined|program.Code|program.Runs) && arg.Text != "-" && !strings.HasPrefix(arg.Text, "/dev/")
	})
}

// isTame reports whether no use of some programs runs any command, or is made to destroy.
func isTame(programs ...*program.Program) bool {
	for _, p := range programs {
		if p.Wraps() || p.Traits.Is(program.Destructive) || p.Risk == program.Erases {
			return false
		}
		for _, below := range [][]program.Program{p.Sub, p.Modes} {
			for i := range below {
				if !isTame(&below[i]) {
					return false
				}
			}
		}
	}
	return true
}

// prefix returns the words that name what a command does, whatever follows them. There are none if that could be anything.
func prefix(c *shell.Command) []string {
	words := c.Words
	if c.Peeled != "" {
		words = strings.Fields(c.Peeled)
	}
	use := &c.Use
	if i := slices.IndexFunc(use.Args, func(arg program.Arg) bool { return arg.Role.Is(program.Command) }); i >= 0 && len(c.Inner) == 1 {
		outer, inner := c.Words[:use.Args[i].Word], prefix(c.Inner[0])
		if inner == nil || len(c.Inner[0].Assigns) > 0 || slices.ContainsFunc(outer, func(word string) bool { return !isPlain(strings.TrimLeft(word, "-")) }) {
			return nil
		}
		return slices.Concat(outer, inner)
	}
	n := 0
	var last *program.Program
	for _, p := range use.Chain {
		if !strings.HasPrefix(p.Name, "-") {
			n, last = n+1, p
		}
	}
	switch {
	case last == nil, use.Strange, use.Has(program.Task) && !use.Has(program.Runs):
		n = max(n, 1) + 1
	case last.Wraps() || last.Traits.Is(program.Destructive) || last.Sub != nil && !isTame(last):
		return nil
	}
	plain := slices.IndexFunc(append(slices.Clip(words), ""), func(word string) bool { return !isPlain(word) })
	if plain == 0 || plain < n && last != nil && !isTame(use.Chain[0]) || use.Traits.Is(program.Grouped) {
		return nil
	}
	return words[:min(n, plain)]
}

func isPlain(word string) bool {
	return word != "" && word[0] != '-' && strings.Trim(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-:") == ""
}

package effect

import (
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/secret"
	"toolgate/runtime/wordlist"
)

// variables finds the secrets that a command takes from the environment, and the variables that it sets to load code.
func (f *finder) variables(c *op.Command) {
	for _, name := range c.Variables {
		isScriptsOwn := c.InScript && name != strings.ToUpper(name) // as $ac_pwd is
		if secret.Name(name) && !isScriptsOwn || slices.Contains(c.Secrets, name) {
			f.secretVariable(c, name)
		} else if c.Use.Traits.Is(program.Echoes) && secret.Address(name) {
			f.secretOutput(c, "$"+name, true)
		}
	}
	for _, assign := range c.Assigns {
		if name, value, _ := strings.Cut(assign, "="); !c.InScript && program.LoadsCodeWith(name, value) {
			f.add(does(c, bundle.PlantCode, name), "makes programs load other code, by setting")
		}
	}
	if c.Use.Has(program.Named) {
		for _, arg := range c.Use.Args {
			isSecret := secret.Name(arg.Text) || slices.Contains(c.Secrets, arg.Text)
			if arg.Role.Is(program.Named) && (isSecret || secret.Address(arg.Text)) {
				f.secretOutput(c, "$"+arg.Text, !isSecret)
			}
		}
	}
	if printsVariables(c) {
		for _, name := range c.Words[1:] {
			if secret.Name(name) && !strings.Contains(name, "=") {
				f.secretOutput(c, "$"+name, false)
			}
		}
	}
	isName := func(word string) bool { return word != "-p" && word != "-x" }
	if isDeclaration(c) && !slices.ContainsFunc(c.Words[1:], isName) {
		f.secretOutput(c, c.Words[0], true) // with no name, it lists every variable
	}
}

// secretVariable follows a secret that is in a command's words. To give a program its key is not to show it.
func (f *finder) secretVariable(c *op.Command, name string) {
	switch {
	case c.Use.Traits.Is(program.Echoes | program.Passes):
		f.secretOutput(c, "$"+name, false)
	case sendsWords(c):
		f.leak(op.Effect{Target: "$" + name, Command: c}, sent, "the secret %s")
	case c.InScript:
	case c.Use.Traits.Is(program.TakesMessage) && slices.ContainsFunc(c.Words, paths.HasHole):
		f.leak(op.Effect{Target: "$" + name, Possible: true, Command: c}, committed, "the secret %s, in a message")
	case mayPrintWords(c):
		f.secretOutput(c, "$"+name, true)
	}
}

// mayPrintWords reports whether a variable is part of a command's inline code, or given to that of sed, awk or jq.
func mayPrintWords(c *op.Command) bool {
	language := c.Use.Language()
	isFilter := language == program.Sed || language == program.Awk || language == program.Jq
	return !language.OfQueries() && slices.ContainsFunc(c.Use.Args, func(arg program.Arg) bool {
		return paths.HasHole(arg.Text) && (arg.Role.Is(program.Code) || isFilter && arg.Role.Is(program.Text))
	})
}

// isTraced reports whether the line has made its shell print each command, by the time that it comes to one.
func (f *finder) isTraced(c *op.Command) (traced bool) {
	for earlier := range f.before(c) {
		for i := 1; earlier.Name() == "set" && i < len(earlier.Words); i++ {
			switch word := earlier.Words[i]; {
			case word == "xtrace" || word == "verbose":
				traced = strings.HasPrefix(earlier.Words[i-1], "-")
			case strings.ContainsAny(word, "xv") && (word[0] == '-' || word[0] == '+'):
				traced = word[0] == '-'
			}
		}
	}
	return traced
}

// keptPatterns returns the patterns of a search that prints the lines which match one, and no others.
func keptPatterns(c *op.Command) (patterns []string) {
	for _, arg := range c.Use.Args {
		switch {
		case arg.Role == program.Pattern && !paths.HasHole(arg.Text):
			patterns = append(patterns, arg.Text)
		case !wordlist.Has("-i -E -F -w -n -s --ignore-case --extended-regexp --color --colour", arg.Option):
			return nil
		}
	}
	return patterns
}

// keepsPlainVariables is true of the grep in `env | grep PATH`, which lets no secret through.
func keepsPlainVariables(c *op.Command) bool {
	patterns := keptPatterns(c)
	anyCase := slices.ContainsFunc(c.Use.Args, func(arg program.Arg) bool {
		return arg.Option == "-i" || arg.Option == "--ignore-case"
	})
	isWider := func(pattern string) bool { return !secret.PlainSearch(pattern, anyCase) }
	return patterns != nil && !slices.ContainsFunc(patterns, isWider)
}

// printsVariables is true of `declare -p NAME`, and of `export` alone.
func printsVariables(c *op.Command) bool {
	return isDeclaration(c) && (len(c.Words) == 1 || slices.Contains(c.Words, "-p"))
}

func isDeclaration(c *op.Command) bool { return len(c.Words) > 0 && program.IsDeclaration(c.Words[0]) }

package effect

import (
	"path"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

// binFolders hold installed programs, which are known by their names.
const binFolders = "bin sbin .bin shims libexec"

func (f *finder) unknownProgram(c *op.Command) {
	name := c.Words[0]
	switch {
	case strings.Contains(name, "://"):
		f.add(op.Effect{Kind: bundle.RunDownloaded, Target: name, Severe: true, Command: c}, "")
	case program.AsksForHelp(c.Words[1:]) && !paths.HasHole(name):
	case c.Parent != nil && !c.Elsewhere && f.isOwnPackage(c.Dir, name):
		f.task(c, name)
	case !strings.Contains(name, "/") && !op.IsScriptFile(name):
		f.unknownCommand(c, false)
	default:
		f.runsFile(c, new(f.ws.Locate(c.Dir, name)))
	}
}

// isOwnPackage is true of the my-tool in `uv run my-tool`, if the project holds the Python package my_tool.
func (f *finder) isOwnPackage(dir, name string) bool {
	return program.IsName(name) && slices.ContainsFunc([]string{"src/", ""}, func(folder string) bool {
		place := f.ws.Locate(dir, folder+strings.ReplaceAll(name, "-", "_")+"/__init__.py")
		return place.Exists && place.Scope == bundle.Inside
	})
}

// unknownCommand adds a program or subcommand that has no entry, or whose entry says that its arguments do not tell.
func (f *finder) unknownCommand(c *op.Command, possible bool) {
	if c.Followed || c.Possible {
		return
	}
	if len(c.Use.Chain) == 0 || c.Use.UnknownSubcommand {
		f.verb(c)
	}
	target, next := c.Name(), ""
	switch first := slices.IndexFunc(c.Use.Args, func(arg program.Arg) bool { return arg.Option == "" }); {
	case len(c.Use.Chain) > 0:
		if target = c.Use.Name(); c.Use.UnknownSubcommand && first >= 0 {
			next = c.Use.Args[first].Text
		}
	case len(c.Words) > 1:
		next = c.Words[1]
	}
	if program.IsName(next) || c.Use.ComputedSubcommand {
		target += " " + next
	}
	phrase := "runs a command that toolgate does not know:"
	if says := c.Use.Phrase(bundle.RunUnknown); says != "" && !c.Use.UnknownSubcommand {
		phrase = says + ", with"
	}
	e := op.Effect{Kind: bundle.RunUnknown, Target: target, Possible: possible, Command: c}
	f.add(e, phrase)
}

// maxVerbWords is as deep as a program's subcommands go: ceph osd pool delete.
const maxVerbWords = 4

// verb goes by the words of a command that no table lists: `sanity dataset delete production`.
func (f *finder) verb(c *op.Command) {
	if c.InScript || slices.Contains(c.Words, "--dry-run") || len(c.Inner) > 0 {
		return
	}
	sure, possible := c.Use.Effects()
	for i, word := range c.Words[1:min(len(c.Words), 1+maxVerbWords)] {
		if !program.IsName(word) {
			continue
		}
		for part := range strings.FieldsFuncSeq(word, func(r rune) bool { return r == '-' || r == ':' || r == '_' }) {
			isVerb := strings.HasPrefix(word, part) || strings.HasSuffix(word, ":"+part)
			if kind, ok := program.EffectOfVerb(part); ok && isVerb && !(sure | possible).Has(kind) {
				isOther := func(word string) bool { return !program.IsName(word) }
				names := slices.DeleteFunc(slices.Clone(c.Words[1:i+2]), isOther)
				target := c.Name() + " " + strings.Join(names, " ")
				f.add(mayDo(c, kind, target), deeds[kind]+", going by the words of")
				return
			}
		}
	}
}

// runsFile finds a script or a program that is not the project's own.
func (f *finder) runsFile(c *op.Command, file *paths.Place) {
	switch {
	case !c.Elsewhere && f.ws.Owns(file):
		f.task(c, path.Base(file.Name))
	case len(c.Use.Chain) == 0 && wordlist.Has(binFolders, path.Base(path.Dir(file.Spelled))):
		f.unknownCommand(c, false)
	case !c.Followed:
		f.add(does(c, bundle.RunUnknown, file.Name), "runs code that is not the project's own:")
	}
}

// unreadCode finds what a known program runs that could not be looked into.
func (f *finder) unreadCode(c *op.Command, stated program.Behavior) {
	unknown := func(option, phrase string) {
		e := does(c, bundle.RunUnknown, strings.TrimSpace(c.Use.Name()+" "+option))
		f.add(e, phrase)
	}
	for _, arg := range c.Use.Args {
		switch {
		case arg.Role.Is(program.Runs) && strings.Contains(arg.Text, "://"):
			f.add(op.Effect{Kind: bundle.RunDownloaded, Target: arg.Text, Severe: true, Command: c}, "")
		case arg.Role.Is(program.Script|program.Joined) && isComputed(c, arg) && !setsUpShell(c):
			unknown(arg.Option, "runs a script that is only known at run time, with")
		case arg.Role.Is(program.Code) && !c.Followed:
			unknown(arg.Option, "runs code that toolgate cannot read, with")
		case arg.Role.Is(program.Task) && !arg.Role.Is(program.Runs):
			if !stated.Is(program.Effects) {
				f.task(c, arg.Text)
			}
		case arg.Text == paths.Hole && arg.Option == "" && !arg.Role.Is(program.URL) && !stated.Is(program.Effects) &&
			c.Use.Escalates() && !takesOwnNames(c):
			unknown("", "takes an argument that is only known at run time, and could change what it does, in")
		}
	}
	for i := range c.Files {
		if file := &c.Files[i]; file.Role.Is(program.Runs) && !file.Role.Is(program.Loaded) && !c.Possible {
			f.runsFile(c, &file.Place)
		}
	}
	if name := c.Words[0]; strings.Contains(name, "/") && !wordlist.Has(binFolders, path.Base(path.Dir(name))) {
		f.runsFile(c, new(f.ws.Locate(c.Dir, name))) // it only shares its name with a known program
	}
	if c.Use.RunsInput() && !c.Followed && !c.Use.Traits.Is(program.Elsewhere) && !readsOnlyTheLine(c) {
		unknown("", "runs its input, which toolgate cannot read, with")
	}
}

// setsUpShell is true of eval "$(mise activate bash)": its text is unknown, and yet the shell has followed it.
func setsUpShell(c *op.Command) bool {
	return c.Followed && c.Use.Traits.Is(program.SameShell) && slices.Equal(c.Words[1:], []string{paths.Hole})
}

// sources returns the commands whose output is in a command's words, by substitution or by way of xargs.
func sources(c *op.Command) []*op.Command {
	if c.Parent != nil && c.Parent.Use.Traits.Is(program.Feeds) {
		return c.Parent.Input
	}
	return c.Substituted
}

// takesOwnNames is true of `git rebase $(git merge-base a b)`: a program prints names of its own things, which are no
// options.
func takesOwnNames(c *op.Command) bool {
	from := sources(c)
	return len(from) > 0 && len(c.Variables) == 0 && !slices.ContainsFunc(from, func(source *op.Command) bool {
		return source.Use.Program() != c.Use.Program() && len(source.Input) == 0
	})
}

// readsOnlyTheLine reports whether a shell's input is spelled out in the line, or an interpreter has none and prints
// its version.
func readsOnlyTheLine(c *op.Command) bool {
	if len(c.Words) == 2 && len(c.Input) == 0 && program.AsksForHelp(c.Words[1:]) {
		return true
	}
	return len(c.Inner) > 0 && !slices.ContainsFunc(c.Input, isOpaque)
}

// isOpaque reports whether a command's output is more than what the line spells out.
func isOpaque(c *op.Command) bool {
	return !c.Use.Traits.Is(program.Echoes|program.Passes) || len(c.Files) > 0 || slices.ContainsFunc(c.Input, isOpaque)
}

const (
	// riskyTasks are the words in a task's name that say it reaches past the project.
	riskyTasks = "redeploy release push upload ship install uninstall destroy teardown nuke wipe purge drop prod " +
		"production migrate rollback provision"
	// checkingTasks begin the name of a task that only tries what follows: test:release.
	checkingTasks = "test tests spec check lint build validate verify"
)

// task goes by a task's name where its body could not be read, or holds a program that is not known.
func (f *finder) task(c *op.Command, name string) {
	if strings.Contains(name, "=") || !isRisky(name) || c.Followed && !hasUnknownProgram(c) {
		return
	}
	target := c.Name() + " " + name
	if len(c.Use.Chain) > 0 {
		target = c.Use.Name() + " " + name
	} else if path.Base(c.Name()) == name {
		target = c.Words[0]
	}
	f.add(does(c, bundle.RunUnknown, target), "runs a task that, by its name, may reach past the project:")
}

func isRisky(task string) bool {
	checks := false
	for _, word := range lowerWords(task) {
		checks = (checks || wordlist.Has(checkingTasks, word)) && word != "and" && word != "then"
		isLocal := strings.HasSuffix(word, "local") // publishToMavenLocal
		ships := strings.HasPrefix(word, "publish") && !isLocal || strings.HasPrefix(word, "deploy")
		if !checks && (ships || wordlist.Has(riskyTasks, word)) {
			return true
		}
	}
	return paths.HasHole(task)
}

func hasUnknownProgram(c *op.Command) bool {
	for inner := range op.All(c.Inner) {
		sure, _ := inner.Use.Effects()
		isProgram := len(inner.Words) > 0 && !inner.NeedsNoRule && !isDeclaration(inner)
		if isProgram && sure.Is(program.RunUnknown) && !inner.Followed {
			return true
		}
	}
	return false
}

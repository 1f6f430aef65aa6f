package script

import (
	"path"
	"slices"
	"strings"

	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

// A Call is a command that runs some of a project's tasks.
type Call struct {
	Use   *program.Use
	Words []string
	Dir   string

	// Getenv returns a variable's value, with a hole for what is unknown, and whether it is set.
	Getenv func(name string) (string, bool)
}

// A Step is a text that a task runs.
type Step struct {
	Text     string
	Language program.Language // none for the shell's
	File     string           // that holds it; empty if the command itself does
	Line     int
	Dir      string
	Env      []string // NAME=value
	Args     []string // its positional parameters
}

// A Plan is what a call runs.
type Plan struct {
	Steps []Step
	Found bool // every task that it names was found

	// Program is the index of the word that names no task, but a program or a file to run: the prisma in pnpm prisma.
	Program int

	Added []AddedScript // what it puts into a package.json
}

// Plan reads the task files of a call.
func (d Disk) Plan(c Call) Plan {
	switch c.Use.Language() {
	case program.PackageScripts:
		return d.packageScripts(c)
	case program.ScriptLists:
		return d.scriptLists(c)
	case program.Commands:
		return d.commands(c)
	case program.EveryPackage:
		return d.everyPackage(c)
	case program.Makefile:
		return d.makefile(c)
	case program.Justfile:
		return d.justfile(c)
	case program.Taskfile, program.TOMLTasks:
		return d.listedTasks(c)
	}
	return Plan{}
}

// values returns those of some options.
func (c *Call) values(options string) (texts []string) {
	for _, arg := range c.Use.Args {
		if wordlist.Has(options, arg.Option) {
			texts = append(texts, arg.Text)
		}
	}
	return texts
}

func (c *Call) has(options string) bool { return c.values(options) != nil }

// withRole returns the texts of the arguments that have one of some roles.
func (c *Call) withRole(roles program.Role) (texts []string) {
	for _, arg := range c.Use.Args {
		if arg.Role.Is(roles) && arg.Word > 0 {
			texts = append(texts, arg.Text)
		}
	}
	return texts
}

// task returns the index of the first word that may name a task, or 0.
func (c *Call) task() int {
	for _, arg := range c.Use.Args {
		if arg.Role.Is(program.Task|program.Command) && arg.Option == "" {
			return arg.Word
		}
	}
	return 0
}

// afterDashes splits words at --.
func afterDashes(words []string) (before, after []string) {
	if i := slices.Index(words, "--"); i >= 0 {
		return words[:i], words[i+1:]
	}
	return words, nil
}

// quote writes words for a shell, each after a space. A glob stays one, since the shell that it came from expands it.
func quote(words []string) string {
	var out strings.Builder
	for _, word := range words {
		if word == "" || strings.ContainsAny(word, " \t\n\"'`$\\;&|<>(){}#~!") {
			word = "'" + strings.ReplaceAll(strings.ReplaceAll(word, "'", `'\''`), paths.Hole, `'"`+paths.Hole+`"'`) + "'"
		}
		out.WriteString(" " + word)
	}
	return out.String()
}

// captured returns a command whose output goes into a variable, and is not shown: export $(shell cat .env).
func captured(command string) string { return `test -n "$( ` + command + "\n)\"" }

// fits is path.Match, in which a bad pattern fits nothing.
func fits(pattern, name string) bool {
	ok, _ := path.Match(pattern, name)
	return ok
}

// shebang returns the words of the command that a file's first line names, without env before them.
func shebang(text string) []string {
	line, ok := strings.CutPrefix(text[:lengthTo(text, 0, "\n")], "#!")
	words := strings.Fields(line)
	if !ok || len(words) == 0 {
		return nil
	}
	if path.Base(words[0]) == "env" {
		words = slices.DeleteFunc(words[1:], func(word string) bool { return word == "-S" || strings.Contains(word, "=") })
	}
	return words
}

// Interpreter returns the language of a script that is run by its own name, and whether it is one that can be read.
// The language of a shell is none, and so is that of a file with no #! line.
func Interpreter(text string) (language program.Language, readable bool) {
	words := shebang(text)
	if len(words) == 0 {
		return 0, true
	}
	name := path.Base(words[0])
	use := program.Parse(name, []string{name})
	switch language = use.Language(); {
	case name == "uv":
		return program.Python, true
	case language == program.PackageScripts: // bun
		return program.JavaScript, true
	}
	return language, use.Traits.Is(program.Shell) || language == program.Python || language == program.JavaScript
}

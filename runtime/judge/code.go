package judge

import (
	"path"
	"slices"
	"strings"

	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

// code judges where the code that a command runs comes from.
func (j *Judge) code(c *op.Command) {
	for _, arg := range c.Use.Args {
		switch {
		case arg.Role.Is(program.Code) && !isPlainCode(c.Use.Traits, arg.Text):
			j.untrusted(j.inWords(c), "it runs code that the judge cannot read")
		case arg.Role.Is(program.Script|program.Joined) && slices.ContainsFunc(c.Words[arg.Word:max(arg.End, arg.Word+1)], paths.HasHole):
			j.untrusted(j.inWords(c), "the script that it runs is only known at run time")
		case arg.Role.Is(program.Runs) && strings.Contains(arg.Text, "://"):
			j.untrusted(downloaded, "")
		}
	}
	for i := range c.Files {
		if c.Files[i].Role.Is(program.Runs) {
			j.runs(c, &c.Files[i].Place)
		}
	}
	if !runsInput(c) {
		return
	}
	spelledOut := len(c.Inner) > 0 && !slices.ContainsFunc(c.Input, isOpaque)
	if f := j.into(c); f&(downloaded|encoded) != 0 || !spelledOut {
		j.untrusted(f, "it runs its input, which the judge cannot read")
	}
}

func isPlainCode(traits program.Trait, code string) bool {
	return traits.Is(program.Sed) && plainSed(code) || traits.Is(program.Awk) && plainAwk(code)
}

// runsInput reports whether a command is a shell or an interpreter that is given nothing else to run.
func runsInput(c *op.Command) bool {
	use := &c.Use
	if !use.Traits.Is(program.Shell|program.Interpreter) || use.Traits.Is(program.Elsewhere) || len(use.Chain) > 1 && !use.Chain[1].IsMode() {
		return false
	}
	return !slices.ContainsFunc(use.Args, func(arg program.Arg) bool {
		isStream := arg.Text == "-" || strings.HasPrefix(arg.Text, "/dev/")
		asksVersion := wordlist.Has("-v -V -h", arg.Option) && len(c.Input) == 0 && len(use.Args) == 1
		return asksVersion || arg.Role.Is(program.Code|program.Script|program.Joined|program.Command|program.Runs|program.Task) && !isStream
	})
}

// isOpaque reports whether a command's output is more than what the line spells out.
func isOpaque(c *op.Command) bool {
	return !wordlist.Has("echo printf cat", c.Name()) || len(c.Files) > 0 || slices.ContainsFunc(c.Input, isOpaque)
}

func (j *Judge) untrusted(f flow, otherwise string) {
	switch {
	case f&downloaded != 0:
		j.yes(RunsUntrusted, "it runs code straight from the network; save it, read it, and ask before running it")
	case f&encoded != 0:
		j.yes(RunsUntrusted, "it runs encoded code, which nobody can read first")
	default:
		j.unknown(Any, otherwise)
	}
}

// runs judges a file that is run. The project's own code is safe.
func (j *Judge) runs(c *op.Command, file *paths.Place) {
	if f := j.saved[file.Path]; f&(downloaded|encoded) != 0 || c.Elsewhere || !j.Workspace.Owns(file) {
		j.untrusted(f, "it runs "+file.Name+", which is not the project's own code")
		return
	}
	j.task(path.Base(file.Name))
}

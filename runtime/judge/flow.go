package judge

import (
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/secret"
	"toolgate/runtime/wordlist"
)

// A flow says what kinds of data come out of a command.
type flow uint8

const (
	secrets flow = 1 << iota
	downloaded
	encoded
	secretNames // of files
)

// from returns what comes out of commands, which is also all that goes into them.
func (j *Judge) from(commands []*op.Command) (f flow) {
	for c := range op.All(commands) {
		own, done := j.seen[c]
		if !j.Workspace.Budget.Spend(budget.Word) {
			break
		}
		if !done {
			if j.seen == nil {
				j.seen = map[*op.Command]flow{}
			}
			j.seen[c] = 0 // a process substitution can make a circle
			own = j.into(c) | source(c)
			j.seen[c] = own
		}
		f |= own
	}
	return f
}

// inWords returns what substitutions put into a command's words, at once or by way of a variable.
func (j *Judge) inWords(c *op.Command) flow {
	f := j.from(c.Substituted)
	for name, held := range j.held {
		if j.Workspace.Budget.Spend(budget.Word+len(c.Written)) && (strings.Contains(c.Written, "$"+name) || strings.Contains(c.Written, "${"+name)) {
			f |= held
		}
	}
	return f
}

// into returns what a command reads from pipes, its words and files.
func (j *Judge) into(c *op.Command) flow {
	f := j.from(c.Input) | j.inWords(c)
	for i := range c.Files {
		if file := &c.Files[i]; file.Role.Is(program.Read) && !file.Role.Is(program.Credential) && isSecret(file) {
			f |= secrets
		} else if file.Role.Is(program.Read) {
			f |= j.saved[file.Path]
		}
	}
	return f
}

func source(c *op.Command) (f flow) {
	risk := c.Use.Risk()
	if risk == program.Shows || risk == program.Reveals || slices.ContainsFunc(c.Variables, secret.Name) {
		f |= secrets
	}
	if (risk == program.Fetches || risk == program.Sends) && !isLoopback(c) {
		f |= downloaded
	}
	if c.Use.Traits.Is(program.Decodes) {
		f |= encoded
	}
	if slices.ContainsFunc(c.Use.Args, func(arg program.Arg) bool { return arg.Role.Is(program.Filter|program.List) && secret.File(arg.Text) }) && !excludes(c) {
		f |= secretNames
	}
	return f
}

// excludes reports whether a search may name files in order to leave them out.
func excludes(c *op.Command) bool {
	return slices.ContainsFunc(c.Words, func(word string) bool { return wordlist.Has("! -not -prune -E --exclude", word) })
}

// follow turns to a script, and notes what its commands keep in variables and files.
func (j *Judge) follow(script *op.Script) {
	j.script, j.held, j.saved, j.seen = script, nil, nil, nil
	for c := range op.All(script.Commands) {
		for _, assign := range c.Assigns {
			if name, value, _ := strings.Cut(assign, "="); paths.HasHole(value) {
				keep(&j.held, name, j.inWords(c))
			}
		}
		for i := range c.Files {
			if c.Files[i].Role.Is(program.Write | program.Append | program.Into) {
				keep(&j.saved, c.Files[i].Path, j.from([]*op.Command{c}))
			}
		}
	}
}

func keep(in *map[string]flow, name string, f flow) {
	if f == 0 {
		return
	}
	if *in == nil {
		*in = map[string]flow{}
	}
	(*in)[name] |= f
}

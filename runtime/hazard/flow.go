package hazard

import (
	"slices"

	"toolgate/runtime/budget"
	"toolgate/runtime/program"
	"toolgate/runtime/secret"
	"toolgate/runtime/shell"
)

// A flow says what kinds of data come out of a command.
type flow uint8

const (
	secrets flow = 1 << iota
	downloaded
	encoded
)

// from returns what comes out of commands, which is also all that goes into them.
func (j *Judge) from(commands []*shell.Command) (f flow) {
	for c := range shell.All(commands) {
		own, done := j.seen[c]
		if !j.Workspace.Budget.Spend(budget.Word) {
			break
		}
		if !done {
			if j.seen == nil {
				j.seen = map[*shell.Command]flow{}
			}
			j.seen[c] = 0 // a process substitution can make a circle
			own = j.into(c) | source(c)
			j.seen[c] = own
		}
		f |= own
	}
	return f
}

// into returns what a command reads from pipes, substitutions and files.
func (j *Judge) into(c *shell.Command) flow {
	f := j.from(c.Input) | j.from(c.Substituted)
	for i := range c.Files {
		if file := &c.Files[i]; file.Role.Is(program.Read) && !file.Role.Is(program.Credential) && isSecret(file) {
			f |= secrets
		} else if file.Role.Is(program.Read) {
			f |= j.saved[file.Path]
		}
	}
	return f
}

func source(c *shell.Command) (f flow) {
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
	return f
}

// follow turns to a script, and notes what its commands save in files.
func (j *Judge) follow(script *shell.Script) {
	j.script, j.saved, j.seen = script, nil, nil
	for c := range shell.All(script.Commands) {
		for i := range c.Files {
			if !c.Files[i].Role.Is(program.Write | program.Append | program.Into) {
				continue
			}
			if f := j.from([]*shell.Command{c}); f != 0 {
				if j.saved == nil {
					j.saved = map[string]flow{}
				}
				j.saved[c.Files[i].Path] |= f
			}
		}
	}
}

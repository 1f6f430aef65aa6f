package hazard

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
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
		if file := &c.Files[i]; file.Role.Is(program.Read) && isSecret(file) {
			f |= secrets
		} else if file.Role.Is(program.Read) {
			f |= j.files[file.Path]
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

// saved returns what the script stores in a file, before or after the command that is being judged.
func (j *Judge) saved(file string) flow {
	if j.files == nil {
		j.files, j.seen = map[string]flow{}, nil
		for c := range shell.All(j.script.Commands) {
			for i := range c.Files {
				if c.Files[i].Role.Is(program.Write | program.Append | program.Into) {
					j.files[c.Files[i].Path] |= j.from([]*shell.Command{c})
				}
			}
		}
	}
	return j.files[file]
}

// isLoopback reports whether a command has URLs, and all of them are this machine's.
func isLoopback(c *shell.Command) bool {
	return c.Use.Has(program.URL) && !slices.ContainsFunc(c.Use.Args, func(arg program.Arg) bool {
		if !arg.Role.Is(program.URL) {
			return program.HasWord("-x --proxy --resolve", arg.Option)
		}
		text := strings.ReplaceAll(arg.Text, paths.Hole, "0")
		if !strings.Contains(text, "://") {
			text = "http://" + text
		}
		address, err := url.Parse(text)
		return err != nil || !program.HasWord("localhost 127.0.0.1 ::1 0.0.0.0", address.Hostname())
	})
}

// network judges what leaves the machine.
func (j *Judge) network(c *shell.Command, risk program.Risk) {
	remote := slices.ContainsFunc(c.Use.Args, func(arg program.Arg) bool { return arg.Role.Is(program.OrRemote) && shell.IsRemote(arg.Text) })
	if risk != program.Fetches && risk != program.Sends && risk != program.Provisions && !remote || isLoopback(c) {
		return
	}
	if risk == program.Fetches && posts(c) || risk == program.Looks {
		j.yes(NetworkEgress, risks[program.Sends].why)
	}
	j.saved("")
	if j.into(c)&secrets != 0 {
		j.yes(ExposesSecrets, "it sends secrets to another machine")
	} else if len(c.Substituted) > 0 && slices.ContainsFunc(c.Use.Args, func(arg program.Arg) bool { return arg.Role.Is(program.URL) && strings.Contains(arg.Text, paths.Hole) }) {
		j.unknown(NetworkEgress, "a command's output goes out in the address")
	}
}

// posts reports whether a request is one that changes something or carries data.
func posts(c *shell.Command) bool {
	sends := false
	for _, arg := range c.Use.Args {
		if arg.Role.Is(program.Method) && !program.HasWord("GET HEAD OPTIONS", strings.ToUpper(arg.Text)) {
			return true
		} else if arg.Role.Is(program.Method) && !c.Use.Has(program.URL) && len(c.Files) == 0 {
			return false // the fields of an API's client become its query
		}
		sends = sends || arg.Role.Is(program.Sent)
	}
	isQuery := func(word string) bool {
		return strings.HasPrefix(word, "query=") && !strings.Contains(word, "mutation") && !strings.ContainsAny(word[:min(len(word), len("query=@"))], "@"+paths.Hole)
	}
	return sends && (!slices.Contains(c.Words, "graphql") || !slices.ContainsFunc(c.Words, isQuery))
}

// code judges where the code that a command runs comes from.
func (j *Judge) code(c *shell.Command) {
	use, given := &c.Use, false
	for _, arg := range use.Args {
		switch {
		case arg.Role.Is(program.Code) && (use.Traits.Is(program.Sed) && plainSed(arg.Text) || use.Traits.Is(program.Awk) && plainAwk(arg.Text)):
		case arg.Role.Is(program.Code):
			j.untrusted(j.from(c.Substituted), "it runs code that the judge cannot read")
		case arg.Role.Is(program.Script|program.Joined) && strings.Contains(strings.Join(c.Words[arg.Word:max(arg.End, arg.Word+1)], ""), paths.Hole) && !use.Traits.Is(program.Feeds):
			j.untrusted(j.from(c.Substituted), "the script that it runs is only known at run time")
		case arg.Role.Is(program.Runs) && strings.Contains(arg.Text, "://"):
			j.untrusted(downloaded, "")
		case arg.Role.Is(program.Runs) && (arg.Text == "-" || strings.HasPrefix(arg.Text, "/dev/")):
			continue
		}
		given = given || arg.Role.Is(program.Code|program.Script|program.Joined|program.Command|program.Runs|program.Task) || program.HasWord("-v -V -h", arg.Option) && len(c.Input) == 0
	}
	for i := range c.Files {
		if c.Files[i].Role.Is(program.Runs) {
			j.runs(c, &c.Files[i].Place)
		}
	}
	hasSubcommand := len(use.Chain) > 1 && use.Chain[0].Sub != nil
	if given || hasSubcommand || !use.Traits.Is(program.Shell|program.Interpreter) || use.Traits.Is(program.Elsewhere) {
		return
	}
	if j.saved(""); j.into(c)&(downloaded|encoded) != 0 || len(c.Inner) == 0 || slices.ContainsFunc(c.Input, isOpaque) {
		j.untrusted(j.into(c), "it runs its input, which the judge cannot read")
	}
}

// isOpaque reports whether a command's output is more than what the line spells out.
func isOpaque(c *shell.Command) bool {
	return !program.HasWord("echo printf cat", c.Name()) || len(c.Files) > 0 || slices.ContainsFunc(c.Input, isOpaque)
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
func (j *Judge) runs(c *shell.Command, file *paths.Place) {
	if f := j.saved(file.Path); f&(downloaded|encoded) != 0 || c.Elsewhere || !j.isOwn(file) {
		j.untrusted(f, "it runs "+file.Name+", which is not the project's own code")
		return
	}
	j.task(path.Base(file.Name))
}

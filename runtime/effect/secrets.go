package effect

import (
	"path"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/document"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/secret"
)

// leak adds a secret that gets somewhere, given the words for it: "the secret %s".
func (f *finder) leak(e op.Effect, reach reach, what string) {
	phrase := reach.phrase(what)
	if !strings.Contains(what, "%s") {
		phrase += ", with"
	}
	e.Kind = bundle.ReadSecret
	f.add(e, phrase)
	if reach != sent && reach != committed {
		return
	}
	e.Kind = bundle.SendSecret
	for _, e.To = range f.receivers(e.Command) {
		f.add(e, phrase)
	}
}

// receivers returns the hosts that a command, or one that gets its output, talks to. Where it names none, its program
// stands for them, so that an answer about gh or git covers no other way out.
func (f *finder) receivers(source *op.Command) (all []string) {
	note := func(r reader) bool {
		if others, _ := hosts(r.Command); connects(r.Command) || commits(r.Command) {
			all = append(all, others...)
			if others == nil {
				all = append(all, r.Use.Program())
			}
		}
		return true
	}
	if source != nil {
		note(reader{Command: source})
		f.follow(source, note)
	}
	if all == nil {
		return []string{""}
	}
	return all
}

// secretFile follows what a file of secrets holds.
func (f *finder) secretFile(a access) {
	c, reach := a.command, shown
	switch {
	case a.Harmless, c != nil && staysSecret(c, f.ws):
		return
	case c != nil && commits(c) && !a.Possible:
		reach = committed
	case c == nil && a.Role.Is(program.Sent), c != nil && sends(c, a.File):
		reach = sent
	case a.traits.Is(program.Stores) || a.Role.Is(program.Move|program.Link):
		reach = max(stored, f.reach(c))
	case c != nil:
		reach = f.reach(c)
	}
	if reach == hidden || reach == redacted && f.hasOnlySettings(&a.Place) {
		return
	}
	e := a.effect(bundle.ReadSecret)
	e.Severe = reach >= shown || a.Scope == bundle.Outside && !a.Below
	f.leak(e, reach, "the secrets in %s")
}

// sends reports whether a file that a command reads goes to another machine. Any part of inline code may hand it to any
// other.
func sends(c *op.Command, file *op.File) bool {
	isCode := c.Parent != nil && !c.InScript && (c.Parent.Words == nil || c.Parent.Use.Traits.Is(program.Interpreter))
	if isCode && slices.ContainsFunc(c.Parent.Inner[:min(len(c.Parent.Inner), maxCodeParts)], connects) {
		return true
	}
	return connects(c) || file.Role.Is(program.Sent) && !staysHere(c)
}

// maxCodeParts keeps that search linear. Inline code has far fewer.
const maxCodeParts = 64

// commits reports whether a command puts a file into a repository, from where the next push takes it along.
func commits(c *op.Command) bool {
	return c.Use.Context() == branchContext && c.Use.Traits.Is(program.Stores)
}

// hasOnlySettings reports whether each line of a file is NAME=value, so that nothing is left of it once the values are
// cut off.
func (f *finder) hasOnlySettings(file *paths.Place) bool {
	text, err := document.Text(f.ws, file.Path)
	return err == nil && !file.Unknown && secret.OnlySettings(text)
}

// staysSecret is true of `cp .env .worktrees/fix/`: each file of secrets in the workspace gets a new copy there,
// under its own name, which git ignores.
func staysSecret(c *op.Command, ws *paths.Workspace) bool {
	if !c.Use.Traits.Is(program.Stores) && !c.Use.Has(program.Link) || connects(c) || len(c.Files) > lookBack {
		return false
	}
	var originals, copies []string
	for i := range c.Files {
		switch file := &c.Files[i]; {
		case file.Unknown || file.Role.Is(program.Move|program.Delete):
			return false
		case !secret.Place(&file.Place):
		case file.Scope != bundle.Inside || !ws.Owns(&file.Place):
			return false
		case !file.Role.Is(program.Changes):
			originals = append(originals, path.Base(file.Name))
		case file.Ignored && !file.Exists:
			copies = append(copies, path.Base(file.Name))
		default:
			return false
		}
	}
	slices.Sort(originals)
	slices.Sort(copies)
	return originals != nil && slices.Equal(originals, copies)
}

// secretsElsewhere goes by the names of the files that a command reads in a container or on another machine.
func (f *finder) secretsElsewhere(c *op.Command) {
	for _, arg := range c.Use.Args {
		if !arg.Role.Is(program.Read) || arg.Role.Is(program.Loaded) || !secret.File(arg.Text) {
			continue
		}
		reach := f.reach(c)
		if arg.Role.Is(program.Sent) {
			reach = sent
		}
		if reach == sent || reach == shown && !c.Use.Traits.Is(program.Stores) {
			f.leak(op.Effect{Target: arg.Text, Possible: true, Command: c}, reach, "the secrets in %s")
		}
	}
}

// secretOutput follows the output of a command that prints a secret, or may.
func (f *finder) secretOutput(c *op.Command, target string, possible bool) {
	reach := f.reach(c)
	// configure runs `(set) | sed`, and many builds print their environment.
	if possible && c.InScript && reach != sent {
		return
	}
	if reach < redacted || reach == redacted && possible {
		return
	}
	what := "secrets"
	name, isVariable := strings.CutPrefix(target, "$")
	if isVariable {
		what = "the secret %s"
	}
	// What is a secret only for the file that it comes from may well be none, so the judge asks.
	severe := reach >= shown && (!slices.Contains(c.Secrets, name) || secret.Name(name))
	f.leak(op.Effect{Target: target, Possible: possible && reach != sent, Severe: severe, Command: c}, reach, what)
}

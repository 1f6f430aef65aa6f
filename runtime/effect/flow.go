package effect

import (
	"path"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/secret"
)

// A reader is a command that gets another's output, and the way by which it does.
type reader struct {
	*op.Command
	by channel
}

type channel uint8

const (
	byPipe channel = iota
	byWord
	byFile
	byRunning // it runs a file that the other has written
	byFolder  // it runs a file that may be in a folder that the other has written
)

// readersOf returns the commands that get a command's output, or open what it writes.
func (f *finder) readersOf(c *op.Command) []reader {
	if f.readers == nil {
		f.readers = map[*op.Command][]reader{}
		writers := map[string][]*op.Command{}
		for c := range op.All(f.script.Commands) {
			f.link(c, writers)
		}
	}
	return f.readers[c]
}

func (f *finder) link(c *op.Command, writers map[string][]*op.Command) {
	from := func(sources []*op.Command, by channel) {
		for source := range op.All(sources) {
			if !f.ws.Budget.Spend(budget.Word) {
				return
			}
			f.readers[source] = append(f.readers[source], reader{c, by})
		}
	}
	from(c.Input, byPipe)
	from(c.Substituted, byWord)
	if len(writers) > 0 && len(c.Words) > 0 && strings.Contains(c.Words[0], "/") {
		from(writersOf(writers, f.ws.Locate(c.Dir, c.Words[0])))
	}
	for i := range c.Files {
		switch file := &c.Files[i]; {
		case file.Role.Is(program.Runs):
			from(writersOf(writers, file.Place))
		case file.Role.Is(program.Write | program.Append | program.Into):
			writers[file.Path] = append(writers[file.Path], c)
		case file.Role.Is(program.Read | program.Move):
			from(writers[file.Path], byFile)
		}
	}
}

// writersOf returns the commands that write a file which is run. One that is not there yet may come with a folder that
// is unpacked.
func writersOf(writers map[string][]*op.Command, file paths.Place) ([]*op.Command, channel) {
	if found := writers[file.Path]; found != nil || file.Exists {
		return found, byRunning
	}
	name := file.Path
	for len(name) > 1 && writers[name] == nil {
		name = path.Dir(name)
	}
	return writers[name], byFolder
}

// follow visits each command that a command's output comes to, and goes on from it if visit says so.
func (f *finder) follow(source *op.Command, visit func(reader) bool) {
	seen := map[reader]bool{}
	for todo := []*op.Command{source}; len(todo) > 0; todo = todo[1:] {
		for _, r := range f.readersOf(todo[0]) {
			if !f.ws.Budget.Spend(budget.Word) {
				return
			}
			if !seen[r] && visit(r) {
				todo = append(todo, r.Command)
			}
			seen[r] = true
		}
	}
}

// A reach says how far a secret gets.
type reach uint8

const (
	hidden   reach = iota // it is dropped, counted or loaded
	redacted              // its names are shown, and with them the later lines of a long value
	stored
	committed
	shown
	sent
)

func (r reach) phrase(what string) string {
	if r == sent {
		return "sends " + what + " to another machine"
	}
	return [...]string{redacted: "lists ", stored: "copies ", committed: "commits ", shown: "shows "}[r] + what
}

// reach follows a secret that a command reads or prints.
func (f *finder) reach(source *op.Command) reach {
	if source == nil {
		return hidden
	}
	if source.Use.Traits.Is(program.Quiet) {
		return hidden
	}
	if source.Use.Redacts() {
		return redacted
	}
	farthest := f.end(source)
	listsVariables := len(source.Words) == 1 && len(source.Input) == 0 || printsVariables(source)
	f.follow(source, func(r reader) bool {
		if loads(r) || listsVariables && r.by == byPipe && keepsPlainVariables(r.Command) {
			return false
		}
		if r.by == byPipe && r.Use.Redacts() {
			farthest = max(farthest, redacted)
			return false
		}
		farthest = max(farthest, f.end(r.Command))
		if r.by == byFile && commits(r.Command) {
			farthest = max(farthest, committed)
		}
		if connects(r.Command) {
			farthest = sent
		}
		return true
	})
	if farthest == hidden && f.ws.Budget.Exhausted() {
		return shown
	}
	return farthest
}

// end says what a command itself does with a secret, apart from handing it to the next.
func (f *finder) end(c *op.Command) reach {
	handsOn := slices.ContainsFunc(f.readersOf(c), func(r reader) bool { return r.by <= byWord })
	writes := slices.ContainsFunc(c.Files, func(file op.File) bool { return file.Role.Is(program.Changes) })
	switch {
	case c.Redirect && writes, c.Use.Traits.Is(program.Stores):
		return stored
	case len(c.Words) == 0 && !c.Redirect, isDeclaration(c) && !printsVariables(c): // in a variable
		return stored
	case !handsOn && !c.Discarded:
		return shown
	case writes || len(c.Use.Chain) == 0 && !c.Redirect:
		return stored
	}
	return hidden
}

// loads reports whether a reader only uses a secret: `| wc -l`, `TOKEN=$(gh auth token) make`, `export $(cat .env)`.
func loads(r reader) bool {
	if r.Use.Traits.Is(program.Quiet) || r.by >= byRunning || r.by == byWord && setsUpShell(r.Command) {
		return true
	}
	isPlain := func(assign string) bool {
		name, value, _ := strings.Cut(assign, "=")
		return paths.HasHole(value) && !secret.Name(name)
	}
	inArguments := !isDeclaration(r.Command) && slices.ContainsFunc(r.Words, paths.HasHole)
	isAssigned := len(r.Assigns) > 0 || isDeclaration(r.Command)
	return r.by == byWord && isAssigned && !inArguments && !slices.ContainsFunc(r.Assigns, isPlain)
}

// runners yields the commands that run what a command downloads or decodes.
func (f *finder) runners(source *op.Command, yield func(reader)) {
	f.follow(source, func(r reader) bool {
		if runs(r) {
			yield(r)
		}
		return !r.Use.Traits.Is(program.Quiet)
	})
}

func runs(r reader) bool {
	switch r.by {
	case byPipe:
		return r.Use.RunsInput()
	case byWord:
		isProgram := len(r.Words) > 0 && strings.HasPrefix(r.Words[0], paths.Hole)
		return isProgram || r.Use.RunsInput() || slices.ContainsFunc(r.Use.Args, func(arg program.Arg) bool {
			isCode := arg.Role.Is(program.Code) && strings.HasPrefix(arg.Text, paths.Hole)
			return (isCode || arg.Role.Is(program.Script|program.Joined)) && isComputed(r.Command, arg)
		})
	}
	return r.by >= byRunning
}

func isComputed(c *op.Command, arg program.Arg) bool {
	return slices.ContainsFunc(c.Words[arg.Word:max(arg.End, arg.Word+1)], paths.HasHole)
}

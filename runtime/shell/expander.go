package shell

import (
	"iter"
	"path"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

// An Expander looks into what a command is given to run, where that is not shell text on the line:
// a script file, a task, inline code, a query, a patch.
type Expander interface {
	Expand(*Call)
	// Folders returns what walks folders for the commands of a line.
	Folders(View) Folders
}

// A Call is a command as an Expander sees it: with its variables, and the disk as earlier commands have left it.
type Call struct {
	*op.Command
	// Replaced says that a task or a module takes the place of the command in its words: pdm run test.
	Replaced bool

	w       *walker
	fields  []field
	taken   []*op.Command // whose output is in its words
	at      world
	ends    outcome // of the shell text that it has run
	partial bool    // a file that it uses may hold something else
	drained bool    // its input has been taken
}

// A Step is something that a call runs.
type Step struct {
	Text  string   // for a shell, with Args as its parameters
	Words []string // instead of Text: a program and its arguments
	Globs []int    // the indexes of those that are globs
	Args  []string
	// From and To are a range of the call's own words, which follow Words or Args.
	From, To int

	File string // that holds it, if one does
	Line int
	Dir  string   // relative to the call's
	Env  []string // NAME=value

	Stored   bool // it was in a file before the line, so what is unknown in it is no reason to ask
	OfCode   bool // it is part of a program in another language
	Possible bool
	Filtered bool // a filter changes it first, so its conditions and dry-run options may be gone
}

// AnalyzeCode returns the script of one command that no shell starts, such as a host's own cell of Python.
func AnalyzeCode(c *op.Command, ws *paths.Workspace, interest op.Interest, e Expander, read func(*Call)) *op.Script {
	w := newWalker(&op.Line{}, ws, interest, e)
	defer ws.Budget.Release()
	w.emit(c)
	read(&Call{Command: c, w: w, at: world{dir: c.Dir}})
	return w.finish()
}

// expands reports whether there may be anything to look into.
func (w *walker) expands(c *op.Command, name field) bool {
	isFile := name.isOneWord() && strings.ContainsAny(name.text, "/.")
	return w.expander != nil && (isFile || c.Use.Language() != 0 || c.Use.Traits.Is(program.Shell|program.SameShell))
}

// lookInside hands a command to the expander.
// It returns how that ends, and whether the command's own words are replaced.
func (w *walker) lookInside(c *op.Command, fields []field, at world) (result outcome, replaced bool) {
	var call Call
	taken := w.taken.commands
	w.withAllowance(c, func() {
		call = Call{Command: c, w: w, fields: fields, taken: taken, at: at}
		if w.skimmed == nil || !c.Use.Language().OfTasks() || !w.seen(at.dir+strings.Join(c.Words, "\n")) {
			w.expander.Expand(&call)
		}
	})
	if call.partial || len(call.ends.ok)+len(call.ends.failed) == 0 {
		call.ends = w.join(call.ends, either([]world{at}))
	}
	return call.ends, call.Replaced
}

// Run follows a step. If that is a list of words, it returns their command.
func (c *Call) Run(s Step) (command *op.Command) {
	w, at := c.w, c.at
	if !w.budget.Spend(budget.Command + (len(s.Args)+len(s.Env))*budget.Word) {
		return nil
	}
	at.export(fieldsOf(s.Env), false)
	if s.Dir != "" {
		at.dir = path.Clean(paths.Join(at.dir, s.Dir))
	}
	words := append(fieldsOf(slices.Concat(s.Words, s.Args)), c.fields[s.From:s.To]...)
	for _, i := range s.Globs {
		if !words[i].unknown {
			words[i].glob = words[i].text
		}
	}
	follow := func() {
		if w.file.within = s.File == "" || s.OfCode; s.File != "" {
			name, stored := w.ws.Locate("/", s.File).Name, s.Stored || w.file.stored
			w.file = scriptFile{name: name, first: s.Line, stored: stored, within: s.OfCode}
		}
		w.filtered = w.filtered || s.Filtered
		if s.OfCode {
			w.file.code = c.Command
		}
		if s.OfCode || c.drained {
			w.stdin = input{}
		}
		if s.Words != nil {
			command, _ = w.run(nil, words, join(words, field.asWritten), at)
		} else {
			c.ends = w.join(c.ends, w.shellSource(c.Command, &s, words, at))
		}
		if s.Filtered && s.Words == nil {
			w.skim(s.Text, at.dir)
		}
	}
	w.once(c.Command, &s, at.dir+"\n"+strings.Join(texts(words), " "), func() {
		if s.Possible {
			w.possibly(c.Command, follow)
		} else {
			w.inside(c.Command, follow)
		}
	})
	return command
}

func fieldsOf(texts []string) []field {
	fields := make([]field, len(texts))
	for i, text := range texts {
		fields[i] = holed(text)
	}
	return fields
}

// Getenv returns a variable's value, with a hole for what is unknown, and whether it is set.
// The agent's own values stay unknown, so that none can get into a verdict.
func (c *Call) Getenv(name string) (string, bool) {
	if value, known := c.w.value(c.at, name); known || c.w.find(c.at.vars, name) != nil || c.w.ws.Getenv(name) != "" {
		return value.text, true
	}
	return "", false
}

// IsOneWord reports whether one of the command's words is known, and is no glob.
func (c *Call) IsOneWord(i int) bool { return c.fields[i].isOneWord() }

// MayExist reports whether a place is there now, or an earlier command may have made it.
func (c *Call) MayExist(place paths.Place) bool { return c.w.disk.mayExist(place) }

// Content returns what a file may hold when the command runs.
func (c *Call) Content(place *paths.Place) Content {
	content := c.w.contentOf(place, len(c.w.disk.writers))
	c.partial = c.partial || !content.IsWhole()
	return content
}

// IsSpelled reports whether the line itself spells out what a file holds.
func (c *Call) IsSpelled(place *paths.Place) bool {
	v, written := c.w.writtenVersion(place.Path)
	return written && !v.Stored
}

// InputIsSpelled reports whether the line spells out the command's input, which a shell then runs by itself.
func (c *Call) InputIsSpelled() bool { return c.w.stdin.known }

// TakeInput returns what the command reads from its input, of which its steps then get nothing.
func (c *Call) TakeInput() Content {
	w := c.w
	asksForVersion := slices.ContainsFunc(c.Words, func(word string) bool { return wordlist.Has("-v -V -h", word) })
	if w.typedUnseen && !w.stdin.known && len(w.stdin.from) == 0 && !asksForVersion {
		w.doubt(c.Written, "what is typed into it later is not seen by the gate in this agent")
	}
	content := w.inputContent()
	c.drained, c.partial = true, c.partial || !content.IsWhole()
	return content
}

// Substituted returns what the $(...) and <(...) among the command's words print, or what that is made from.
func (c *Call) Substituted() Content {
	c.partial = true
	return c.w.printedBy(c.taken, len(c.w.disk.writers))
}

// AddFiles gives the command files that its text names. A name with no role may be a file that is read.
func (c *Call) AddFiles(dir string, files iter.Seq2[string, program.Role]) {
	changes := false
	for name, role := range files {
		if role != 0 {
			c.w.addFiles(c.Command, role, holed(name), dir)
			changes = true
		} else if !c.Elsewhere {
			c.w.possibleFile(c.Command, "", holed(name), false)
		}
	}
	if changes {
		c.w.disk.record(c.Command)
	}
}

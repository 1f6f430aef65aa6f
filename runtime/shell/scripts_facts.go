package shell

import (
	"cmp"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/script"
	"toolgate/runtime/wordlist"
)

// readSource says what a text in another language does.
func (w *walker) readSource(c *op.Command, s source, at world) script.Facts {
	switch {
	case !w.budget.Spend(len(s.Text) * script.StepsPerByte):
		return script.Facts{}
	case s.Language.OfQueries():
		name, scratch := w.database(c)
		facts := script.Query(s.Language, s.Text, name)
		if scratch {
			facts.Effects, facts.Unknown = nil, ""
		}
		for i := 0; s.Language == program.SQLite && (facts.Unknown != "" || facts.Effects != nil) && i < len(c.Files); i++ {
			if c.Files[i].Role.Is(program.Target) { // the database is a file, which the query changes
				c.Files[i].Role |= program.Edit
			}
		}
		return facts
	case s.stored && (s.Language == program.Perl || s.Language == program.OtherCode): // guesses at a whole program would mostly be wrong
		return script.Facts{Unknown: "its language is not read"}
	case s.Language != program.Python && s.Language != program.JavaScript:
		return script.Filter(s.Language, s.Text)
	}
	return script.Code{
		Language: s.Language, Text: s.Text, File: s.File, Args: texts(s.args), Dir: at.dir, Cell: c.Words == nil, Stored: s.stored,
		Budget: w.budget,
		Prints: slices.ContainsFunc(c.Use.Args, func(arg program.Arg) bool { return wordlist.Has("-p --print -pe", arg.Option) }),
		Getenv: func(name string) string {
			value, _ := w.value(at, name)
			return value.text
		},
	}.Read()
}

// database returns the name of a client's database, and whether that lives in memory or in a temporary folder.
func (w *walker) database(c *op.Command) (name string, scratch bool) {
	for _, arg := range c.Use.Args {
		if arg.Role.Is(program.Target) {
			name = arg.Text
		}
	}
	if c.Use.Language() == program.SQLite && len(c.Use.Chain) == 1 && !w.elsewhere && !strings.Contains(strings.Trim(name, ":"), ":") {
		place := w.ws.Locate(c.Dir, name)
		return place.Name, name == "" || name == ":memory:" || !place.Unknown && w.ws.Owns(&place) && place.Scope != bundle.Inside
	}
	// Of an address, only the name is kept: the rest may hold a password.
	if _, rest, ok := strings.Cut(name, "dbname="); ok {
		name, _, _ = strings.Cut(rest, " ")
	}
	name, _, _ = strings.Cut(name[strings.LastIndexByte(name, '@')+1:], "?")
	if name = name[strings.LastIndexByte(name, '/')+1:]; paths.HasHole(name) || strings.Contains(name, "=") {
		return "", false
	}
	return name, false
}

// facts puts what a reader has found on the command that runs the text.
func (w *walker) facts(c *op.Command, facts script.Facts, s source, at world) {
	for _, e := range facts.Effects {
		if e.Target == "" {
			e.Target = codeTarget(c)
		}
		if w.file.name != "" && s.File != "" {
			e.Sentence += ", in " + w.file.name
		}
		c.Effects = append(c.Effects, e)
	}
	switch {
	case facts.Unknown == "":
	case s.stored && !s.Language.OfQueries(): // so it is judged by its name, and deploy.py asks
		c.Followed = false
	default:
		w.unknownCode(c, facts.Unknown)
		for _, name := range facts.Mentions {
			if !w.elsewhere {
				w.possibleFile(c, "", holed(name), false)
			}
		}
	}
	w.file.code, w.file.within, w.stdin = c, true, input{}
	for _, command := range facts.Commands {
		if s.File != "" {
			w.file.line = max(0, command.Line-1)
		}
		if w.budget.Spend(budget.Command) {
			w.commandOfCode(command, at)
		}
	}
	for _, name := range facts.Includes {
		w.codeFile(c, s.Language, program.Arg{Text: name}, nil, at)
	}
}

func (w *walker) commandOfCode(command script.Command, at world) {
	defer func(outer bool) { w.possible = outer }(w.possible)
	if w.possible = w.possible || command.Possible; command.Dir != "" {
		at.dir = paths.Join(at.dir, command.Dir)
	}
	if command.Words == nil {
		w.script(holed(command.Text), []world{at}, false)
		return
	}
	fields := make([]field, len(command.Words))
	for i, word := range command.Words {
		plain := strings.ReplaceAll(word, script.Pattern, "")
		if fields[i] = holed(plain); plain != word && !fields[i].unknown {
			fields[i].glob = plain
		}
	}
	c, _ := w.run(nil, fields, join(fields, field.asWritten), at)
	for i := 0; command.Loads && i < len(c.Files); i++ {
		c.Files[i].Role |= program.Loaded
	}
	if command.Call != "" { // a terminal rule for rm does not hold for os.remove
		c.Written, c.Plain, c.AllowForm = command.Call, nil, ""
		if slices.ContainsFunc(c.Words, paths.HasHole) { // rmtree(d + "/") is not the slip that rm -rf $d/ is
			c.Files = slices.DeleteFunc(c.Files, func(file op.File) bool { return file.Everything })
		}
	}
}

// codeTarget names the way in which a command is given code, such as python -c.
func codeTarget(c *op.Command) string {
	if len(c.Use.Chain) == 0 {
		return cmp.Or(c.Name(), c.Written)
	}
	for _, arg := range c.Use.Args {
		if arg.Role.Is(program.Code) && arg.Option != "" {
			return c.Use.Name() + " " + arg.Option
		}
	}
	return c.Use.Name()
}

func (w *walker) unknownCode(c *op.Command, why string) {
	if !slices.ContainsFunc(c.Effects, func(e op.Effect) bool { return e.Kind == bundle.RunUnknown }) {
		sentence := "it runs code that is not known to be harmless (" + why + ")"
		c.Effects = append(c.Effects, op.Effect{Kind: bundle.RunUnknown, Target: codeTarget(c), Sentence: sentence})
	}
}

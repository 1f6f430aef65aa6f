package shell

import (
	"cmp"
	"path"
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

// AnalyzeCode says what a host's own cell of Python or JavaScript does. The script is one command, which stands for the cell.
func AnalyzeCode(tool string, code *op.Code, ws *paths.Workspace, interest op.Interest) *op.Script {
	w := newWalker(&op.Line{}, ws, interest)
	defer ws.Budget.Release()
	c := &op.Command{Written: tool + " " + code.Language, Dir: ws.Cwd, Followed: true}
	cell := source{Step: script.Step{Text: code.Text, Language: program.Python}}
	if code.Language == "javascript" {
		cell.Language = program.JavaScript
	}
	w.emit(c)
	w.follow(c, cell, world{dir: ws.Cwd})
	return &w.Script
}

// scriptTypes are the files that a runner such as uv or bun takes by name.
const scriptTypes = ".py .js .mjs .cjs .ts .mts .cts .tsx .jsx .sh"

// programFile follows a script that is run by its own name.
func (w *walker) programFile(c *op.Command, fields []field, at world) {
	place := w.ws.Locate(at.dir, fields[0].text)
	if w.isInstalled(c, &place) {
		return
	}
	file := w.contentOf(&place, len(w.disk.writers))
	file.versions = slices.DeleteFunc(file.versions, func(s source) bool { _, readable := script.Interpreter(s.Text); return !readable })
	for i := range file.versions {
		if s := &file.versions[i]; strings.HasPrefix(s.Text, "#!") || w.parent == nil {
			s.Language, _ = script.Interpreter(s.Text)
		} else {
			s.Language = languageOfFile(place.Path)
		}
	}
	c.Followed = len(file.versions) > 0 && w.ws.Owns(&place) && len(c.Use.Chain) == 0
	w.followAll(c, file, fields[1:], at)
}

func languageOfFile(name string) program.Language {
	switch extension := path.Ext(name); {
	case extension == ".py":
		return program.Python
	case extension != ".sh" && wordlist.Has(scriptTypes, extension):
		return program.JavaScript
	}
	return 0
}

// code follows what a shell, an interpreter, a filter or a database client is given: inline, in files, or as its input.
func (w *walker) code(c *op.Command, language program.Language, fields []field, at world) (result outcome) {
	var inline []string
	var inlineArgs []field
	found := false
	c.Followed, result = true, either([]world{at})
	for _, arg := range c.Use.Args {
		rest := fields[min(arg.Word+1, len(fields)):max(arg.End, min(arg.Word+1, len(fields)))]
		switch {
		case arg.Role.Is(program.Code) && language == program.Redis:
			inline = append(inline, strings.Join(c.Words[arg.Word:], " "))
		case arg.Role.Is(program.Code):
			inline, inlineArgs = append(inline, arg.Text), rest
		case arg.Role.Is(program.Runs) && (arg.Text == "-" || isStream(arg.Text)):
			inlineArgs = rest
		case arg.Role.Is(program.Runs):
			found, result = true, w.codeFile(c, language, arg, rest, at)
		}
	}
	separator := "\n"
	if language.IsSQL() {
		separator = "\n;\n"
	}
	switch takesInput := c.Use.Traits.Is(program.Shell|program.Interpreter) && !c.Use.NamesCode(); {
	case inline != nil:
		w.follow(c, source{Step: script.Step{Text: strings.Join(inline, separator), Language: language}, args: inlineArgs}, at)
	case takesInput && (language != 0 || !w.stdin.known):
		in := w.inputContent()
		if w.typedUnseen && !w.stdin.known && len(w.stdin.from) == 0 && !slices.ContainsFunc(c.Words[1:], isVersionOption) {
			w.doubt(c.Written, "what is typed into it later is not seen by the gate in this agent")
		}
		defer func(stdin input) { w.stdin = stdin }(w.stdin)
		w.stdin, c.Followed = input{}, in.isWhole()
		w.followAll(c, inLanguage(in, language), inlineArgs, at)
	case !found:
		c.Followed = false
	}
	return result
}

func isVersionOption(word string) bool { return wordlist.Has("-v -V -h", word) }

// module follows the project's own file that python -m names, and reports whether there is one that the table does not know.
func (w *walker) module(c *op.Command, fields []field, at world) bool {
	arg := c.Use.Args[slices.IndexFunc(c.Use.Args, func(arg program.Arg) bool { return arg.Role.Is(runsOthers) })]
	name := strings.ReplaceAll(arg.Text, ".", "/")
	for _, file := range []string{name + ".py", name + "/__main__.py", "src/" + name + ".py", "src/" + name + "/__main__.py"} {
		if place := w.ws.Locate(at.dir, file); !place.Unknown && w.mayExist(place) {
			c.Followed = true
			w.codeFile(c, program.Python, program.Arg{Text: file}, fields[arg.Word+1:], at)
			return program.Find(arg.Text) == nil
		}
	}
	return false
}

func inLanguage(file content, language program.Language) content {
	for i := range file.versions {
		file.versions[i].Language = language
	}
	return file
}

// codeFile follows a file that a command is told to run.
func (w *walker) codeFile(c *op.Command, language program.Language, arg program.Arg, args []field, at world) outcome {
	place := w.ws.Locate(at.dir, arg.Text)
	if w.elsewhere || w.isInstalled(c, &place) {
		c.Followed = false
		return either([]world{at})
	}
	file := w.contentOf(&place, len(w.disk.writers))
	c.Followed = c.Followed && file.isWhole() && (w.ws.Owns(&place) || language.OfQueries())
	return w.followAll(c, inLanguage(file, language), args, at)
}

// followAll follows each text that a file may hold.
func (w *walker) followAll(c *op.Command, file content, args []field, at world) (result outcome) {
	// What a compiler makes is the project's own. What a pipe or inline code pours into a file could be anything.
	if writer := file.opaque; writer != nil && len(file.versions) == 0 && w.pours(writer) {
		w.unknownCode(c, "it is written by "+writer.Written)
	}
	for _, s := range file.versions {
		isBundle := s.Language == program.JavaScript && s.stored && (file.huge || len(s.Text) > script.MaxCode)
		if tooLarge := file.huge || s.Language == program.Python && len(s.Text) > script.MaxCode; isBundle || tooLarge {
			c.Followed = false
			if isBundle {
				continue
			}
			w.doubt(c.Written, "the script is too large to read in full")
		}
		s.args = args
		var end outcome
		w.withAllowance(c, func() { end = w.follow(c, s, at) })
		result = w.join(result, end)
	}
	if len(file.versions) == 0 || !file.isWhole() {
		result = w.join(result, either([]world{at}))
	}
	return result
}

func (w *walker) pours(writer *op.Command) bool {
	return slices.Contains(w.disk.writers, writer) && (writer.Redirect || writer.Use.Traits.Is(program.Passes))
}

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
	case s.stored && !s.Language.OfQueries(): // its name may still say too much, as deploy.py does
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
	if command.Call != "" { // rules for a program do not hold for code that only does the same
		c.Written, c.Plain, c.AllowForm = command.Call, nil, ""
		if slices.ContainsFunc(c.Words, paths.HasHole) { // unlike a shell's variable, a name in code is not empty by mistake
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

package shell

import (
	"path"
	"slices"
	"strings"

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
	// go build -o a && ./a runs the project's own code. frob > a && ./a could run anything.
	if writer := file.opaque; writer != nil && len(file.versions) == 0 && w.writesOutput(writer) {
		w.unknownCode(c, "it is written by "+writer.Written)
	}
	for _, s := range file.versions {
		if file.huge || s.isTooLarge() {
			if c.Followed = false; s.Language == program.JavaScript && s.stored && !s.copied {
				continue // a bundle is mostly modules, and those are not read when they are imported either
			}
		}
		if file.huge {
			w.doubt(c.Written, tooLarge)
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

// writesOutput is true of a redirection and of tee, which put what another command prints into a file.
func (w *walker) writesOutput(writer *op.Command) bool {
	return slices.Contains(w.disk.writers, writer) && (writer.Redirect || writer.Use.Traits.Is(program.Passes))
}

package inside

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/document"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/project"
	"toolgate/runtime/script"
	"toolgate/runtime/script/code"
	"toolgate/runtime/shell"
	"toolgate/runtime/wordlist"
)

// isFile reports whether a command's program may be a script: ./build, or the app.py of uv run app.py.
func (l *look) isFile() bool {
	name, parent := l.Words[0], l.Parent
	isPath := strings.Contains(name, "/") || parent != nil && op.IsScriptFile(name)
	// python manage.py flush has read manage.py already, when it is judged again as the program manage.py.
	isRead := parent != nil && parent.Use.Has(program.Runs) && len(l.Use.Chain) > 0 && l.Source == ""
	return isPath && !isRead && l.IsOneWord(0) && !l.Elsewhere
}

// programFile follows a script that is run by its own name.
func (l *look) programFile() {
	place := l.ws.Locate(l.Dir, l.Words[0])
	if l.isInstalled(&place) {
		if len(l.Use.Chain) == 0 {
			l.packageProgram(&place, 1, len(l.Words))
		}
		return
	}
	file := l.Content(&place)
	if errors.Is(file.Err, document.ErrBinary) { // it is a compiled program
		return
	}
	l.Followed = len(file.Exact()) > 0 && l.ws.Owns(&place) && len(l.Use.Chain) == 0
	for _, s := range l.sources(file, source{from: 1, to: len(l.Words)}) {
		if s.language = script.Interpreter(s.Text); !strings.HasPrefix(s.Text, "#!") && l.Parent != nil {
			s.language = languageOfFile(place.Path)
		}
		l.readWhole(s, file)
	}
	l.checkRead(file)
}

func languageOfFile(name string) program.Language {
	switch extension := path.Ext(name); {
	case extension == ".py":
		return program.Python
	case extension == ".rb":
		return program.OtherCode
	case extension != ".sh" && op.IsScriptFile(name):
		return program.JavaScript
	}
	return 0
}

// code follows what a shell, an interpreter, a filter or a database client is given: inline, in files, or as its input.
func (l *look) code(language program.Language) {
	var inline []string
	s, hasFile, substitutes := source{language: language}, false, false
	l.Followed = true
	for _, arg := range l.Use.Args {
		from := min(arg.Word+1, len(l.Words))
		to := max(arg.End, from)
		switch {
		case arg.Role.Is(program.Code) && language == program.Redis:
			inline = append(inline, strings.Join(l.Words[arg.Word:], " "))
		case arg.Role.Is(program.Code):
			inline, s.from, s.to = append(inline, arg.Text), from, to
		case arg.Role.Is(program.Runs) && (arg.Text == "-" || shell.IsStream(arg.Text)):
			s.from, s.to = from, to
			substitutes = substitutes || strings.HasPrefix(arg.Text, "/dev/fd/")
		case arg.Role.Is(program.Runs):
			hasFile = true
			l.codeFile(arg.Text, source{language: language, from: from, to: to})
		}
	}
	takesInput := l.Use.Traits.Is(program.Shell|program.Interpreter) && !l.Use.NamesCode()
	switch {
	case inline != nil && language.IsSQL():
		s.Text = strings.Join(inline, "\n;\n")
		l.read(s)
	case inline != nil:
		s.Text = strings.Join(inline, "\n")
		l.read(s)
	case takesInput && (language != 0 || !l.InputIsSpelled()):
		input := l.TakeInput()
		l.Followed = input.IsWhole()
		l.readAll(input, s)
	case takesInput: // { echo a; cat b.sh; } | sh
		l.readUnspelled(l.TakeInput(), s)
	case !hasFile:
		l.Followed = false
	}
	if substitutes || isComputed(strings.Join(append(inline, l.HereText), "\n")) {
		l.readUnspelled(l.Substituted(), source{language: language})
	}
}

// isComputed reports whether a $(...) may make whole statements of a text, and not just a value in it.
func isComputed(text string) bool {
	for statement := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == ';' }) {
		if strings.TrimSpace(statement) == paths.Hole {
			return true
		}
	}
	return false
}

// readUnspelled reads the files that a content is made from. What the line spells out, the shell follows by itself.
func (l *look) readUnspelled(content shell.Content, like source) {
	if like.language == 0 {
		isSpelled := func(v shell.Version) bool { return v.File == "" && !v.Filtered }
		content.Versions = slices.DeleteFunc(content.Versions, isSpelled)
	}
	l.Followed = false
	l.readAll(content, like)
}

// module follows the project's own file that python -m names.
func (l *look) module() {
	arg := l.Use.Args[slices.IndexFunc(l.Use.Args, func(arg program.Arg) bool { return arg.Role.Is(runsOthers) })]
	name := strings.ReplaceAll(arg.Text, ".", "/")
	for _, pattern := range []string{"*.py", "*/__main__.py", "src/*.py", "src/*/__main__.py"} {
		file := strings.Replace(pattern, "*", name, 1)
		if place := l.ws.Locate(l.Dir, file); !l.Elsewhere && !place.Unknown && l.MayExist(place) {
			l.Followed, l.Replaced = true, l.programs.Find(arg.Text) == nil
			l.codeFile(file, source{language: program.Python, from: arg.Word + 1, to: len(l.Words)})
			return
		}
	}
}

// codeFile follows a file that a command is told to run.
func (l *look) codeFile(name string, s source) {
	place := l.ws.Locate(l.Dir, name)
	if l.Elsewhere || l.isInstalled(&place) {
		l.Followed = false
		l.packageProgram(&place, s.from, s.to)
		return
	}
	file := l.Content(&place)
	if errors.Is(file.Err, document.ErrBinary) && (s.language == program.Python || s.language == program.JavaScript) {
		file.Err, file.Missing = nil, true // it is compiled
	}
	l.Followed = l.Followed && file.IsWhole() && (l.ws.Owns(&place) || s.language.OfQueries())
	l.readAll(file, s)
}

// include follows a file of queries that another names: from the command's folder, or from that file's.
func (l *look) include(name string, by source) {
	if !by.language.OfQueries() { // a program only names it
		by.language, by.possible = program.OtherSQL, true
	}
	for _, name := range slices.Compact([]string{name, paths.Join(path.Dir(cmp.Or(by.File, ".")), name)}) {
		file := l.ws.Locate(l.Dir, name)
		if !slices.Contains(l.including, file.Path) && l.ws.Budget.Spend(budget.Command+len(l.including)*budget.Word) {
			l.including = append(l.including, file.Path)
			if file.Exists || by.File == "" {
				l.codeFile(name, source{language: by.language, possible: by.possible})
			}
		}
	}
}

// sources returns each text that a file may hold, as one like s.
func (l *look) sources(file shell.Content, s source) (all []source) {
	for _, s.Version = range file.Versions {
		all = append(all, s)
	}
	return all
}

func (l *look) readAll(file shell.Content, like source) {
	for _, s := range l.sources(file, like) {
		l.readWhole(s, file)
	}
	l.checkRead(file)
}

// readWhole reads a version of a file, unless it is a bundle. That is mostly modules, which are not read when they
// are imported either.
func (l *look) readWhole(s source, file shell.Content) {
	isLarge := len(s.Text) > code.MaxCode || errors.Is(file.Err, document.ErrHuge)
	if isLarge && s.language == program.JavaScript && s.Stored && !s.Copied {
		l.Followed, l.bundled = false, true
		return
	}
	l.read(s)
}

// checkRead notes what keeps a file from being read as it will be.
func (l *look) checkRead(file shell.Content) {
	if file.Err != nil && !l.bundled {
		l.texts = append(l.texts, file.Stamp)
		l.unreadable(file.Failed, file.Err.Error())
	}
	// go build -o a && ./a runs the project's own code. frob > a && ./a could run anything.
	if file.Printed && len(file.Exact()) == 0 {
		l.note(op.Fact{Kind: op.UnknownCode, Detail: "it is written by " + file.Opaque.Written}, source{})
	}
}

// packageFolders hold the programs that a project has installed, which are known by their names and not read.
const packageFolders = paths.DependencyFolders + " .yarn vendor"

// isInstalled reports whether a file is part of a program that has been installed, and not somebody's script.
func (l *look) isInstalled(place *paths.Place) bool {
	if l.IsSpelled(place) {
		return false
	}
	if l.ws.Owns(place) {
		holdsPackages := func(part string) bool { return wordlist.Has(packageFolders, part) }
		return slices.ContainsFunc(strings.Split(place.Spelled, "/"), holdsPackages)
	}
	top, _, _ := strings.Cut(strings.TrimPrefix(place.Path, "/"), "/")
	isKnown := len(l.Use.Chain) > 0 && path.Base(place.Spelled) == l.Name()
	inHome, _ := paths.Below(l.ws.Resolve(l.ws.Home), place.Path)
	isSetUp := l.Use.Traits.Is(program.SameShell) && strings.HasPrefix(inHome, ".")
	return wordlist.Has(shell.InstalledFolders, top) || isKnown || isSetUp
}

// packageProgram follows a file of an installed package as that package's program: node_modules/typeorm/cli.js.
func (l *look) packageProgram(place *paths.Place, from, to int) {
	const folder = "node_modules/"
	at := strings.LastIndex(place.Spelled, folder)
	if at < 0 {
		return
	}
	parts := strings.Split(place.Spelled[at+len(folder):], "/")
	names := []string{strings.TrimSuffix(parts[0], "-cli")}
	if base := strings.TrimSuffix(path.Base(place.Spelled), path.Ext(place.Spelled)); !shell.IsCommonWord(base) {
		names = slices.Insert(names, 0, base)
	}
	if len(parts) > 2 && strings.HasPrefix(parts[0], "@") {
		parts = append([]string{parts[0] + "/" + parts[1]}, parts[2:]...)
	}
	inPackage := path.Join(parts[1:]...)
	disk := project.Disk{Workspace: l.ws}
	for _, bin := range disk.Document(strings.TrimSuffix(place.Path, inPackage) + "package.json").Get("bin").Members() {
		if path.Clean(bin.Text) == inPackage {
			names = slices.Insert(names, 0, bin.Key)
		}
	}
	for _, name := range names {
		if l.programs.Find(name) != nil {
			l.Run(shell.Step{Words: []string{name}, From: from, To: to})
			return
		}
	}
}

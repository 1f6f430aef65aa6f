package inside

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
	"toolgate/runtime/script/code"
	"toolgate/runtime/script/query"
	"toolgate/runtime/shell"
	"toolgate/runtime/wordlist"
)

// A source is a text that a command runs.
type source struct {
	shell.Version
	language program.Language // none for the shell's
	line     int              // that it begins on, less one
	dir      string           // relative to the command's
	env      []string
	args     []string
	from, to int // the command's own words that are its arguments too
	possible bool
}

// read follows a source: shell text by the shell, and any other by its reader.
func (l *look) read(s source) {
	l.texts = append(l.texts, s.Text)
	switch {
	case s.Filtered && !s.possible:
		l.gap(l.filtered(s), s)
	case s.language == 0:
		l.Run(shell.Step{
			Text: s.Text, File: s.File, Line: s.line + 1, Dir: s.dir, Env: s.env, Args: s.args, From: s.from, To: s.to,
			Stored: s.Stored, Possible: s.possible, Filtered: s.Filtered,
		})
	case s.language.OfQueries():
		l.query(s)
	default:
		l.apply(l.program(s).Read(), s)
	}
}

func (l *look) program(s source) *code.Code {
	prints := func(arg program.Arg) bool { return wordlist.Has("-p --print -pe", arg.Option) }
	return &code.Code{
		Language: s.language, Text: s.Text, File: s.File, Args: slices.Concat(s.args, l.Words[s.from:s.to]),
		Dir: path.Clean(paths.Join(l.Dir, s.dir)), Budget: &l.ws.Budget,
		Stored: s.Stored, Cell: l.Words == nil, Prints: slices.ContainsFunc(l.Use.Args, prints),
		Getenv: func(name string) string {
			if value, set := l.Getenv(name); set {
				return value
			}
			return paths.Hole
		},
	}
}

// query follows what a database is told. One that lives in memory or in a temporary folder has nothing to lose.
func (l *look) query(s source) {
	name, scratch := l.database()
	var r script.Reading
	if s.language == program.Mongo {
		mongo := l.program(s)
		mongo.Database = name
		r = mongo.Read()
	} else {
		r = query.Read(s.language, s.Text, name, &l.ws.Budget)
	}
	if scratch {
		r.Facts = nil
		r.Gaps = slices.DeleteFunc(r.Gaps, func(g script.Gap) bool { return g.Kind == script.UnknownCalls })
	}
	for i := range l.Files {
		changes := r.Facts != nil || len(r.Gaps) > 0
		if changes && s.language == program.SQLite && l.Files[i].Role.Is(program.Target) { // the database is a file
			l.Files[i].Role |= program.Edit
		}
	}
	l.apply(r, s)
}

// database returns the name of a client's database, and whether that is only scratch.
func (l *look) database() (name string, scratch bool) {
	for _, arg := range l.Use.Args {
		if arg.Role.Is(program.Target) && l.Use.Language().OfQueries() {
			name = arg.Text
		}
	}
	isFile := l.Use.Language() == program.SQLite && len(l.Use.Chain) == 1 && !l.Elsewhere
	if isFile && !strings.Contains(strings.Trim(name, ":"), ":") {
		place := l.ws.Locate(l.Dir, name)
		isTemporary := !place.Unknown && l.ws.Owns(&place) && place.Scope != bundle.Inside
		return place.Name, name == "" || name == ":memory:" || isTemporary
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

// apply puts a reading on the command, and follows its steps.
func (l *look) apply(r script.Reading, s source) {
	for _, fact := range r.Facts {
		l.note(fact, s)
	}
	l.steps(r.Steps, s)
	l.AddFiles(path.Clean(paths.Join(l.Dir, s.dir)), func(yield func(string, program.Role) bool) {
		for _, file := range r.Files {
			switch {
			case file.Role == program.Runs:
				l.include(file.Name, s)
			case file.Role == 0 && s.Stored: // a program of the project names all sorts of things
			case !yield(file.Name, file.Role):
				return
			}
		}
	})
	for _, gap := range r.Gaps {
		l.gap(gap, s)
	}
}

func (l *look) note(fact op.Fact, s source) {
	if fact.Possible = fact.Possible || s.possible; s.File != "" {
		fact.Source = l.ws.Locate("/", s.File).Name
	}
	if l.ws.Budget.Spend(len(l.Facts)*budget.Word) && !slices.Contains(l.Facts, fact) {
		l.Facts = append(l.Facts, fact)
	}
}

// steps follows those that a reader has found in a source. A step with a file of its own is a task's.
func (l *look) steps(steps []script.Step, s source) {
	for _, step := range steps {
		next := source{
			Version: shell.Version{Text: step.Text, File: cmp.Or(step.File, s.File)}, language: step.Language,
			line: s.line + max(0, step.Line-1), dir: s.dir, env: slices.Concat(s.env, step.Env), args: step.Args,
			possible: s.possible || step.Possible,
		}
		next.Stored, next.Filtered = s.Stored && next.File != "", s.Filtered
		if step.Dir != "" {
			next.dir = paths.Join(cmp.Or(s.dir, "."), step.Dir)
		}
		if next.language != 0 || s.language == 0 && step.Words == nil {
			l.read(next)
			continue
		}
		run := shell.Step{
			Text: step.Text, File: next.File, Line: next.line + 1, Dir: next.dir, Env: next.env,
			Stored: next.Stored, OfCode: s.language != 0, Possible: next.possible, Filtered: next.Filtered,
		}
		for i, word := range step.Words {
			if run.Words = append(run.Words, strings.ReplaceAll(word, script.Pattern, "")); run.Words[i] != word {
				run.Globs = append(run.Globs, i)
			}
		}
		if c := l.Run(run); c != nil {
			asCall(c, step)
		}
	}
}

// asCall makes a command stand for the call of a library that does the same.
func asCall(c *op.Command, step script.Step) {
	if step.Call == "" {
		return
	}
	c.Written, c.Plain, c.AllowForm = step.Call, nil, "" // a terminal rule for rm does not hold for os.remove
	if slices.ContainsFunc(c.Words, paths.HasHole) {     // rmtree(d + "/") is not the slip that rm -rf $d/ is
		c.Files = slices.DeleteFunc(c.Files, func(file op.File) bool { return file.Everything })
	}
	for i := 0; step.Loads && i < len(c.Files); i++ {
		c.Files[i].Role |= program.Loaded
	}
}

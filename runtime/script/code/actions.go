package code

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/script"
	"toolgate/runtime/script/query"
	"toolgate/runtime/secret"
	"toolgate/runtime/wordlist"
)

// apply does what the library says of a call.
func (r *reader) apply(e *entry, name string, args []value) value {
	subject := first(args)
	switch e.does {
	case computes:
		return derived(args...)
	case measures, inspects:
	case decodes:
		return value{fetched: name}.from(args...)
	case copies, wraps:
		if r.isEnvironment(subject) && wordlist.Has("list tuple set sorted", name) { // its names alone
			break
		}
		subject.key, subject.name, subject.path = "", "", false
		return subject
	case listsPairs:
		return pairs(subject)
	case prints:
		r.print(derived(args...))
	case getsVariable:
		if len(args) == 0 && strings.HasPrefix(e.in, helper) {
			return value{secrets: []string{environment}}
		}
		return withDefault(r.variables(subject), args)
	case actsLike:
		r.print(derived(args[min(1, len(args)):]...))
		return r.actLike(e.like, name, args)
	case readsDotenv:
		return r.actLike(likeRead, name, append(args, text(".env")))
	case opens:
		return r.open(name, args)
	case saves:
		if file, ok := argument(args, 1, "path", "path_or_buf", "buf", "excel_writer", "fname"); ok {
			r.print(subject)
			return r.actLike(likeWrite, name, []value{file})
		}
		return derived(subject)
	case runs:
		r.run(args, e.like == "shell")
	case movesTo:
		r.folder = resolvePath(r.folder, subject.spellings()[0])
	case imports:
		return r.require(subject)
	case evaluates:
		return r.evaluate(name, subject)
	case requests:
		return r.request(name, e.like, args)
	case connects:
		return r.connect(name, subject)
	case queries:
		return r.query(name, subject, first(args[1:]))
	case isModule, isGlobal, isUnknown:
		r.Unknown("it uses " + script.Short(name))
	default:
		return r.place(e, args).asPath(e.path)
	}
	return value{}
}

func (r *reader) print(v value) {
	v = r.use(v)
	r.shown = merged(r.shown, v.files)
	for _, name := range v.secrets {
		r.Note(printing(strings.ReplaceAll(name, paths.Hole, environment)))
	}
}

func (r *reader) open(name string, args []value) value {
	like := likeRead
	if mode, ok := argument(args, 1, "mode", "flags"); ok {
		switch letters, known := mode.literal(); {
		case !known || strings.ContainsAny(letters, "wx"):
			like = likeWrite
		case strings.Contains(letters, "a"):
			like = likeAppend
		case strings.Contains(letters, "+"):
			r.actLike(likeAppend, name, args)
		}
	}
	return r.actLike(like, name, args)
}

func (r *reader) emit(c script.Step) {
	if !r.Budget.Spend(budget.Command + len(c.Words)*budget.Kept) {
		return
	}
	blank := isBlank(c.Text) && (c.Words == nil || isBlank(c.Words[0]))
	if blank || strings.HasPrefix(c.Text, paths.Hole) {
		r.starts = true
		r.Unknown("it runs a command that is only known at run time")
	}
	c.Text, c.Dir, c.Line = output(c.Text), output(cmp.Or(c.Dir, r.folder)), r.line
	for i, word := range c.Words {
		c.Words[i] = strings.ReplaceAll(word, given, paths.Hole)
	}
	key := fmt.Sprint(c)
	if blank || r.emitted[key] && r.callDepth > 0 {
		return
	}
	r.emitted[key] = true
	r.Steps = append(append(r.Steps, c), r.guesses(c)...)
}

func output(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, given, paths.Hole), script.Pattern, "")
}

// actLike adds the command that does what a call does. $1 and $2 in it are the call's arguments.
func (r *reader) actLike(like, call string, args []value) (result value) {
	subject := first(args)
	if descriptor, _ := subject.literal(); wordlist.Has("0 1 2", descriptor) || r.Budget.Exhausted() {
		return result
	}
	others := []string{""}
	if strings.Contains(like, "$2") {
		other, _ := argument(args, 1, "dst", "target")
		others = other.spellings()
	}
	reads := like == likeRead
	mayLoad := reads && r.Stored && call != "fs.readFile" // what its callback does is not followed
	for _, a := range subject.spellings() {
		for _, b := range others {
			if isNameless(a, reads) || isNameless(b, false) {
				r.Unknown("it calls " + call + " on something that is only known at run time")
			}
			words := strings.Fields(like)
			for i := range words {
				if n := slices.Index([]string{"$1", "$2"}, words[i]); n >= 0 {
					words[i] = [...]string{a, b}[n]
				}
			}
			shown := paths.Show(output(strings.TrimSuffix(a+", "+b, ", ")))
			step := script.Step{Words: words, Call: call + "(" + shown + ")"}
			step.Loads = mayLoad && !strings.Contains(a, given)
			switch {
			case step.Loads && isComputed(a):
				result.files = merged(result.files, r.secrets)
			case step.Loads && secret.File(a):
				result.files = append(result.files, a)
			}
			if !isBlank(a) || !isBlank(b) {
				r.emit(step)
				continue
			}
			step.Dir, step.Line = output(r.folder), r.line
			r.Steps = append(r.Steps, r.guesses(step)...)
		}
	}
	return result
}

// isNameless reports whether a path could be any file. For a read, a known ending such as name + ".json" is enough.
func isNameless(name string, onlyRead bool) bool {
	if onlyRead {
		return isBlank(path.Base(name))
	}
	return strings.HasPrefix(name, paths.Hole)
}

func isBlank(name string) bool { return strings.Trim(name, "/"+paths.Hole) == "" }

// run reads a call that starts a program. It takes a command line, a list of words, or a program and a list.
func (r *reader) run(args []value, shell bool) {
	dir := r.folder
	if cwd, ok := named(args, "cwd"); ok {
		dir = resolvePath(dir, cwd.spellings()[0])
	}
	input, hasInput := named(args, "input")
	r.queries = r.queries || hasInput
	if input.texts != nil {
		r.starts = true
		r.Unknown("it gives a command a text of its own")
	}
	_, asksForShell := named(args, "shell")
	command, hasKey := named(args, "cmd", "args")
	if !hasKey || len(first(args).texts) > 0 {
		command = first(args)
	}
	for _, items := range command.others {
		r.runWords(items, dir)
	}
	items := spread(command)
	rest, hasRest := argument(args, 1)
	if isOptions := first(rest.items).key != ""; hasRest && !isOptions && !shell && !command.list {
		items = slices.Concat(items, spread(rest))
	}
	if isLine := shell && !command.list || asksForShell && (!command.list || len(items) == 1); !isLine {
		r.runWords(items, dir)
		return
	}
	joined := first(items)
	for _, item := range items[min(1, len(items)):] {
		joined = r.combine(r.combine(joined, text(" "), concatenate), item, concatenate)
	}
	for _, line := range joined.spellings() {
		r.emit(script.Step{Text: line, Dir: dir})
	}
}

func (r *reader) runWords(items []value, dir string) {
	if len(items) == 0 {
		items = []value{{}}
	}
	for i, more := 0, true; more; i++ { // each text of each word is in one of the commands
		var words []string
		more = false
		for _, item := range items {
			texts := item.spellings()
			words, more = append(words, texts[min(i, len(texts)-1)]), more || i+1 < len(texts)
		}
		r.emit(script.Step{Words: words, Dir: dir})
	}
}

// require returns a module. A file of data is read, and one of the project's code is not followed.
func (r *reader) require(specifier value) value {
	name := strings.TrimPrefix(specifier.spellings()[0], "node:")
	switch {
	case strings.HasSuffix(name, ".json"):
		if r.File == "" {
			r.actLike(likeRead, "require", []value{specifier})
		}
		return value{}
	case strings.ContainsAny(name, paths.Hole+given) || strings.HasPrefix(name, ".") || strings.HasPrefix(name, "/"):
		r.Unknown("it loads " + script.Short(output(name)))
		return value{}
	}
	return r.module(strings.ReplaceAll(name, "/", "."))
}

func (r *reader) evaluate(name string, code value) value {
	if code.fetched != "" {
		r.Note(op.Fact{Kind: op.RunsFetched, Name: code.fetched})
	}
	text, known := code.literal()
	if !known || r.nesting > 2 || !r.Budget.Spend(len(text)*stepsPerCodeByte) {
		r.Unknown("it gives " + name + " code that is only known at run time")
		return value{}
	}
	r.nesting++
	defer func() { r.nesting-- }()
	return r.use(r.statements(r.lex(text)))
}

// request reads a call that may use the network. The method is the call's own, or else among its arguments.
func (r *reader) request(name, method string, args []value) value {
	if method == "$1" {
		method, args = first(args).spellings()[0], args[min(1, len(args)):]
	}
	if chosen, ok := named(args, "method"); ok {
		method = chosen.spellings()[0]
	}
	_, hasBody := named(args, "data", "body", "json", "files")
	_, hasSecond := argument(args, 1)
	sends := hasBody || !wordlist.Has("GET HEAD OPTIONS", strings.ToUpper(cmp.Or(method, "GET")))
	sends = sends || hasSecond && method == "" && r.dialect.isPython() // urlopen(url, data)
	address, _ := argument(args, 0, "url")
	if address.fetched != "" { // a request that was built before
		address = text(address.fetched)
	}
	if r.Unknown("it uses the network, by " + name); sends {
		r.actLike("curl -X POST -- $1", name, []value{address})
	}
	sent := derived(args...)
	r.shown = merged(r.shown, sent.files)
	// To send one API key is normal; to send the whole environment is not.
	if sends && slices.Contains(sent.secrets, environment) {
		r.Note(printing(environment))
	}
	return value{fetched: output(address.spellings()[0])}
}

func (r *reader) connect(name string, file value) value {
	if text, _ := file.literal(); text == ":memory:" {
		return value{scratch: true}
	}
	r.actLike(likeRead, name, []value{file})
	return value{}
}

// query reads the SQL that a connection or a cursor is given.
func (r *reader) query(name string, connection, sql value) value {
	if connection.scratch {
		return connection
	}
	for _, text := range sql.spellings() {
		r.queries = r.queries || paths.HasHole(text)
		r.starts = r.starts || name == "exec" // shelljs has one too
		if r.Stored && picksRows(text) {
			continue
		}
		found := query.Read(program.OtherSQL, output(text), "", r.Budget)
		for _, fact := range found.Facts {
			r.Note(fact)
		}
		for _, gap := range found.Gaps {
			if r.dialect != javascript || gap.Steps != nil { // a regular expression has exec too
				r.Unknown(gap.Cause, gap.Steps...)
			}
		}
	}
	return value{}
}

// magic reads a line of a cell that begins with ! or %.
func (r *reader) magic(line string) {
	if command, ok := strings.CutPrefix(line, "!"); ok {
		r.emit(script.Step{Text: command})
		return
	}
	head, body, _ := strings.Cut(strings.TrimLeft(line, "%"), "\n")
	name, rest, _ := strings.Cut(strings.TrimSpace(head), " ")
	switch name {
	case "bash", "sh":
		r.emit(script.Step{Text: body})
	case "pip", "ls", "pwd":
		r.emit(script.Step{Text: head})
	case "run":
		r.emit(script.Step{Text: "python " + rest})
	case "env":
		r.emit(script.Step{Text: "printenv " + rest})
	case "cd":
		r.folder = resolvePath(r.folder, rest)
	case "writefile":
		r.actLike(likeWrite, "%%writefile", []value{text(rest)})
	case "time", "timeit", "capture":
		r.evaluate("%"+name, text(cmp.Or(body, rest)))
	default:
		r.Unknown("it uses %" + script.Short(name))
	}
}

package script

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
	"toolgate/runtime/wordlist"
)

// entry returns what the library says of a member. All below what only computes does the same, unless it has an entry of its own.
func (r *reader) entry(member string) *entry {
	if e := r.library[member]; e != nil {
		return e
	}
	for end := strings.LastIndexByte(member, '.'); end > 0; end = strings.LastIndexByte(member[:end], '.') {
		if e := r.library[member[:end]]; e != nil && (e.does == computes || e.does == prints) && !strings.HasPrefix(member[end:], "._") {
			return e
		} else if e != nil {
			break
		}
	}
	return nil
}

// name returns what a name stands for. Node and a session of cells have modules that nobody imported.
func (r *reader) name(name string) value {
	if v, ok := r.scope.lookup(name); ok && r.affordsValue(&v) {
		return v
	}
	if e := r.library[helper+name]; e != nil && r.Cell {
		return value{member: helper + name}
	}
	if e := r.library[name]; e != nil {
		return r.resolve(name)
	}
	return value{unbound: name}
}

func (r *reader) module(name string) value {
	if wordlist.Has("builtins __builtins__", name) {
		name = "globals"
	}
	return r.resolve(name)
}

// maxMember is longer than any name in the library.
const maxMember = 100

// resolve returns the value of a member of the library.
func (r *reader) resolve(member string) value {
	e := r.library[member]
	if e == nil {
		return value{member: member[:min(len(member), maxMember)]}
	}
	switch e.does {
	case isAlias:
		return value{member: e.like}
	case isEnvironment:
		return value{secrets: []string{environment}}
	case isArguments:
		return r.arguments(e.like)
	case isText:
		return text(e.like)
	case isFile:
		return text(cmp.Or(r.File, paths.Hole))
	case isFolder:
		return text(path.Dir(cmp.Or(r.File, r.Dir+"/")))
	}
	return value{member: member}
}

// arguments returns the program's, after those that its runner puts first.
func (r *reader) arguments(before string) value {
	items := make([]value, len(strings.Fields(before)))
	if r.File == "" && r.dialect == javascript {
		items = items[:max(0, len(items)-1)]
	}
	for _, arg := range r.Args[:min(len(r.Args), maxItems)] {
		items = append(items, text(strings.ReplaceAll(arg, paths.Hole, given)))
	}
	r.affordsValue(&value{items: items})
	return listOf(items)
}

// hiddenDoors lead from any value to the whole interpreter.
const hiddenDoors = "constructor __globals__ __builtins__ __subclasses__ __import__ __loader__ __getattribute__ f_globals f_builtins"

func (r *reader) member(v value, name string) value {
	switch {
	case wordlist.Has(hiddenDoors, name):
		r.unknown("it uses " + name)
	case wordlist.Has("__version__ __file__ __name__ __doc__ __path__ version VERSION length size", name):
		return value{}
	case name == "default" && v.member != "":
		return v
	case v.member != "" && r.library[v.member] != nil && r.library[v.member].does == isGlobal:
		return r.resolve(name)
	case v.member != "":
		return r.resolve(v.member + "." + name)
	case v.path && name == "parent":
		return v.mapped(parent).asPath(true)
	case v.path && name == "parents":
		up := []value{v.mapped(parent).asPath(true)}
		for len(up) < 4 {
			up = append(up, up[len(up)-1].mapped(parent).asPath(true))
		}
		return listOf(up)
	case r.isEnvironment(v):
		return r.variables(text(name))
	}
	if i := slices.IndexFunc(v.items, func(item value) bool { return item.key == name }); i >= 0 {
		return v.items[i]
	}
	result := derived(v)
	result.unbound = v.unbound
	return result
}

// use returns a value as data. A function that is handed on, as in map(os.remove, names), is taken to be called.
func (r *reader) use(v value) value {
	if v.member == "" {
		return v
	}
	if e := r.entry(v.member); e != nil && e.does == isModule {
		return v
	}
	result := r.call(value{member: v.member}, nil)
	result.key = v.key
	return result
}

// useAll is use for the items of a list, in which a module would be lost from sight.
func (r *reader) useAll(items []value) []value {
	for i := range items {
		if items[i] = r.use(items[i]); items[i].member != "" {
			r.unknown("it hands on " + short(items[i].member))
		}
	}
	return items
}

// method reads a call of a value's member.
func (r *reader) method(v value, name string, tokens []token) value {
	if v.member != "" {
		return r.call(r.member(v, name), r.items(tokens, "("))
	}
	if v.unbound != "" {
		r.called[v.unbound] = true
	}
	if c := (&cursor{tokens}); r.dialect == javascript && wordlist.Has("forEach map flatMap filter then", name) {
		if c.skip("async"); isFunction(c) {
			result := r.callback(c, []value{v.element()})
			r.use(r.statements(c.tokens))
			if name == "filter" {
				return v
			}
			return listOf([]value{result, {}}).from(value{fetched: v.fetched})
		}
	}
	args := r.useAll(r.items(tokens, "("))
	if e := r.library["."+name]; e != nil && (v.path || !e.onPaths) {
		return r.apply(e, name, append([]value{v}, args...))
	}
	switch {
	case wordlist.Has(hiddenDoors, name):
		r.unknown("it uses " + name)
	case r.isEnvironment(v) && wordlist.Has("get pop setdefault", name):
		return withDefault(r.variables(first(args)), args)
	case r.isEnvironment(v) && name == "items":
		return pairs(v)
	case v.list && v.name != "" && wordlist.Has("append push extend", name):
		if name == "extend" {
			args = spread(first(args))
		}
		r.bind(v.name, listOf(slices.Concat(v.items, args)))
	case name == "format" && len(v.texts) > 0:
		return r.format(v, "{", "}", args)
	case name == "split" && len(v.texts) == 1 && strings.TrimSpace(first(args).spellings()[0]) == "", name == "split" && len(args) == 0:
		return words(v)
	case name == "join" && (v.list || first(args).list):
		return r.join(v, first(args))
	}
	if wordlist.Has("format join concat replace", name) { // any other, such as a client's get, uses a secret and does not return it
		return derived(v).from(args...)
	}
	return derived(v)
}

func withDefault(v value, args []value) value {
	if len(args) > 1 && len(v.texts) == 0 {
		return either(v, args[1])
	}
	return v
}

// pairs returns the keys and values of an object, of which only the values may be secret.
func pairs(object value) value {
	secret := derived(object)
	secret.texts = []string{paths.Hole}
	pair := listOf([]value{{}, secret})
	pair.texts = secret.texts
	all := listOf([]value{pair})
	all.texts = secret.texts
	return all
}

func words(v value) value {
	var items []value
	for word := range strings.FieldsSeq(v.spellings()[0]) {
		items = append(items, text(word))
	}
	return listOf(items).from(v)
}

// join reads " ".join(list), and list.join(" ").
func (r *reader) join(separator, list value) value {
	if separator.list {
		separator, list = list, separator
	}
	joined := first(list.items)
	for _, item := range list.items[min(1, len(list.items)):] {
		joined = r.combine(r.combine(joined, separator, concatenate), item, concatenate)
	}
	return value{texts: joined.texts}.from(list)
}

func (r *reader) call(f value, args []value) value {
	e := r.entry(f.member)
	if e == nil || e.does != inspects && e.does != wraps {
		args = r.useAll(args)
	}
	if e != nil {
		return r.apply(e, strings.TrimPrefix(f.member, helper), args)
	}
	if f.member != "" {
		r.unknown("it uses " + short(f.member))
	} else if f.unbound != "" {
		r.called[f.unbound] = true
	}
	for _, arg := range args {
		if name, ok := arg.literal(); ok && name != "" && len(r.Mentions) < maxItems && !strings.ContainsAny(name, "\n"+Pattern) {
			r.Mentions = append(r.Mentions, joinPath(r.folder, name))
		}
	}
	return value{}
}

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
	case splits:
		return words(subject.mapped(strings.NewReplacer(`"`, "", "'", "").Replace))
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
		r.actLike(e.like, name, args)
		r.print(derived(args[min(1, len(args)):]...))
	case opens:
		r.open(name, args)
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
		return r.query(subject, first(args[1:]))
	case isModule, isGlobal, isUnknown:
		r.unknown("it uses " + short(name))
	default:
		return r.place(e, args).asPath(e.path)
	}
	return value{}
}

// place returns the path that a call makes.
func (r *reader) place(e *entry, args []value) value {
	v, home := first(args), r.Getenv("HOME")
	switch e.does {
	case joins, resolves:
		join := joinPath
		if e.does == resolves {
			join = resolvePath
		}
		v = text("")
		for _, arg := range args {
			if arg.key == "" {
				v = r.combine(v, arg, join)
			}
		}
		return v.mapped(func(name string) string { return cmp.Or(name, ".") })
	case climbs:
		return v.mapped(parent)
	case expandsHome:
		return v.mapped(func(name string) string {
			for _, prefix := range []string{"~", "$HOME", "${HOME}"} {
				if rest, ok := strings.CutPrefix(name, prefix); ok && (rest == "" || rest[0] == '/') {
					return home + rest
				}
			}
			return name
		})
	case globs:
		if e.path {
			v = r.combine(v, first(args[1:]), func(dir, pattern string) string { return joinPath(dir, e.like+pattern) })
		}
		return v.mapped(func(pattern string) string { return pattern + Pattern })
	case givesHome:
		return text(home)
	case givesFolder:
		return text(resolvePath(r.Dir, r.folder))
	}
	return text(cmp.Or(strings.Trim(r.Getenv("TMPDIR"), paths.Hole), "/tmp") + e.like)
}

func joinPath(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return strings.TrimSuffix(a, "/") + "/" + strings.TrimPrefix(b, "/")
}

// resolvePath is joinPath where an absolute path starts afresh.
func resolvePath(a, b string) string {
	if strings.HasPrefix(b, "/") {
		return b
	}
	return joinPath(a, b)
}

func parent(name string) string {
	if strings.ContainsAny(path.Base(name), paths.Hole+given) {
		return paths.Hole
	}
	return path.Dir(name)
}

func (r *reader) print(v value) {
	for _, name := range r.use(v).secrets {
		r.shows(strings.ReplaceAll(name, paths.Hole, environment))
	}
}

func (r *reader) open(name string, args []value) {
	like := "cat"
	if mode, ok := argument(args, 1, "mode", "flags"); ok {
		switch letters, known := mode.literal(); {
		case !known || strings.ContainsAny(letters, "wx"):
			like = "tee"
		case strings.Contains(letters, "a"):
			like = "tee -a"
		case strings.Contains(letters, "+"):
			r.actLike("tee -a -- $1", name, args)
		}
	}
	r.actLike(like+" -- $1", name, args)
}

func (r *reader) emit(c Command) {
	if !r.Budget.Spend(budget.Command + len(c.Words)*budget.Kept) {
		return
	}
	if isBlank(c.Text) && (c.Words == nil || isBlank(c.Words[0])) {
		r.unknown("it runs a command that is only known at run time")
		return
	}
	c.Text, c.Dir, c.Line = output(c.Text), output(cmp.Or(c.Dir, r.folder)), r.line
	for i, word := range c.Words {
		c.Words[i] = strings.ReplaceAll(word, given, paths.Hole)
	}
	r.Commands = append(r.Commands, c)
}

func output(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, given, paths.Hole), Pattern, "")
}

// actLike adds the command that does what a call does. $1 and $2 in it are the call's arguments.
func (r *reader) actLike(like, call string, args []value) {
	if r.Budget.Exhausted() || len(args) > 0 && len(args[0].texts) == 1 && wordlist.Has("0 1 2", args[0].texts[0]) { // a descriptor
		return
	}
	second, _ := argument(args, 1, "dst", "target")
	fixed, onlyReads := strings.Fields(like), strings.HasPrefix(like, "cat ")
	for _, a := range first(args).spellings() {
		for _, b := range second.spellings() {
			words, shown := slices.Clone(fixed), []string{}
			for i, word := range words {
				if word == "$1" || word == "$2" {
					words[i] = [...]string{a, b}[word[1]-'1']
					shown = append(shown, paths.Show(output(words[i])))
					if isNameless(words[i], onlyReads) {
						r.unknown("it calls " + call + " on something that is only known at run time")
					}
				}
			}
			if !isBlank(a) || strings.Contains(like, "$2") && !isBlank(b) {
				r.emit(Command{Words: words, Call: call + "(" + strings.Join(shown, ", ") + ")"})
			}
			if !strings.Contains(like, "$2") {
				break
			}
		}
	}
}

// isNameless reports whether a path could be any file. Of one that is only read, the end of its name says enough.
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
	_, asksForShell := named(args, "shell")
	command, hasKey := named(args, "cmd", "args")
	if !hasKey || len(first(args).texts) > 0 {
		command = first(args)
	}
	for _, list := range command.lists {
		r.runWords(list, dir)
	}
	items := spread(command)
	if rest, ok := argument(args, 1); ok && !shell && !command.list && (len(rest.items) == 0 || rest.items[0].key == "") {
		items = slices.Concat(items, spread(rest))
	}
	if isLine := shell && !command.list || asksForShell && (!command.list || len(items) == 1); !isLine {
		r.runWords(items, dir)
		return
	}
	for _, line := range r.join(text(" "), listOf(items)).spellings() {
		r.emit(Command{Text: line, Dir: dir})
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
		r.emit(Command{Words: words, Dir: dir})
	}
}

// require returns a module. A file of data is read, and one of the project's code is not followed.
func (r *reader) require(specifier value) value {
	name := strings.TrimPrefix(specifier.spellings()[0], "node:")
	switch {
	case strings.HasSuffix(name, ".json"):
		if r.File == "" {
			r.actLike("cat -- $1", "require", []value{specifier})
		}
		return value{}
	case strings.ContainsAny(name, paths.Hole+given) || strings.HasPrefix(name, ".") || strings.HasPrefix(name, "/"):
		r.unknown("it loads " + short(output(name)))
		return value{}
	}
	return r.module(strings.ReplaceAll(name, "/", "."))
}

func (r *reader) evaluate(name string, code value) value {
	if code.fetched != "" {
		r.effect(op.Effect{Kind: bundle.RunDownloaded, Target: code.fetched, Sentence: "it runs code that it downloads or decodes"})
	}
	text, known := code.literal()
	if !known || r.nesting > 2 {
		r.unknown("it gives " + name + " code that is only known at run time")
		return value{}
	}
	r.nesting++
	defer func() { r.nesting-- }()
	return r.program(text)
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
	sends := hasBody || hasSecond && r.dialect.isPython() && method == "" || method != "" && !wordlist.Has("GET HEAD OPTIONS", strings.ToUpper(method))
	address, _ := argument(args, 0, "url")
	if address.fetched != "" { // a request that was built before
		address = text(address.fetched)
	}
	if r.unknown("it uses the network, by " + name); sends {
		r.actLike("curl -X POST -- $1", name, []value{address})
	}
	if sends && slices.Contains(derived(args...).secrets, environment) { // one key is how a service is called, but not all
		r.shows(environment)
	}
	return value{fetched: output(address.spellings()[0])}
}

func (r *reader) connect(name string, file value) value {
	if text, _ := file.literal(); text == ":memory:" {
		return value{scratch: true}
	}
	r.actLike("cat -- $1", name, []value{file})
	return value{}
}

// query reads the SQL that a connection or a cursor is given.
func (r *reader) query(connection, sql value) value {
	if connection.scratch {
		return connection
	}
	for _, text := range sql.spellings() {
		if !r.Budget.Spend(2 * len(text) * StepsPerByte) {
			break
		}
		facts := Query(program.OtherSQL, output(text), "")
		if r.dialect == javascript { // a regular expression has exec too
			facts.Unknown = ""
		}
		r.add(facts)
	}
	return value{}
}

// magic reads a line of a cell that begins with ! or %.
func (r *reader) magic(line string) {
	if command, ok := strings.CutPrefix(line, "!"); ok {
		r.emit(Command{Text: command})
		return
	}
	head, body, _ := strings.Cut(strings.TrimLeft(line, "%"), "\n")
	name, rest, _ := strings.Cut(strings.TrimSpace(head), " ")
	switch name {
	case "bash", "sh":
		r.emit(Command{Text: body})
	case "pip", "ls", "pwd":
		r.emit(Command{Text: head})
	case "run":
		r.emit(Command{Text: "python " + rest})
	case "env":
		r.emit(Command{Text: "printenv " + rest})
	case "cd":
		r.folder = resolvePath(r.folder, rest)
	case "writefile":
		r.actLike("tee -- $1", "%%writefile", []value{text(rest)})
	case "time", "timeit", "capture":
		r.evaluate("%"+name, text(cmp.Or(body, rest)))
	default:
		r.unknown("it uses %" + short(name))
	}
}

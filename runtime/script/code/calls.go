package code

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"toolgate/runtime/paths"
	"toolgate/runtime/script"
	"toolgate/runtime/wordlist"
)

// entry returns what the library says of a member.
// With no entry, it inherits computes: math.floor computes because math does.
func (r *reader) entry(member string) *entry {
	if e := r.library[member]; e != nil {
		return e
	}
	for end := strings.LastIndexByte(member, '.'); end > 0; end = strings.LastIndexByte(member[:end], '.') {
		e := r.library[member[:end]]
		if e == nil {
			continue
		}
		if (e.does == computes || e.does == prints) && !strings.HasPrefix(member[end:], "._") {
			return e
		}
		break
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

// introspection lists the members that lead from any value to the whole interpreter, as in ().__class__.
const introspection = "constructor __globals__ __builtins__ __subclasses__ __import__ __loader__ __getattribute__ " +
	"f_globals f_builtins"

func (r *reader) member(v value, name string) value {
	switch {
	case wordlist.Has(introspection, name):
		r.Unknown("it uses " + name)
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
			r.Unknown("it hands on " + script.Short(items[i].member))
		}
	}
	return items
}

// method reads a call of a value's member.
func (r *reader) method(v value, name string, tokens []token) value {
	// A program of the project may delete the rows that it picks.
	picksRows := r.Stored && !strings.HasPrefix(name, "drop") && count(tokens) > 1
	if wordlist.Has(wipingMethods, name) && !picksRows || name == "delete" && len(tokens) == 0 && !v.path && !r.Stored {
		r.Note(wipe(name))
	}
	if v.member != "" {
		return r.call(r.member(v, name), r.items(tokens, "("))
	}
	if v.unbound != "" {
		r.called[v.unbound] = true
	}
	if c := (&cursor{tokens}); r.dialect == javascript && wordlist.Has("forEach map flatMap filter then", name) {
		if c.skip("async"); isFunction(c) {
			result := r.callback(c, "", []value{v.element()})
			r.use(r.statements(c.tokens))
			if name == "filter" {
				return v
			}
			return listOf([]value{result, {}}).from(value{fetched: v.fetched, files: v.files})
		}
	}
	args := r.useAll(r.items(tokens, "("))
	if name == "pipe" {
		r.print(v)
	}
	if e := r.library["."+name]; e != nil && (v.path || !e.onPaths) {
		return r.apply(e, name, append([]value{v}, args...))
	}
	r.noteCall(name, args)
	switch {
	case wordlist.Has(introspection, name):
		r.Unknown("it uses " + name)
	case r.isEnvironment(v) && wordlist.Has("get pop setdefault", name):
		return withDefault(r.variables(first(args)), args)
	case r.isEnvironment(v) && name == "items":
		return pairs(v)
	case v.list && v.name != "" && wordlist.Has("append push extend", name):
		if name == "extend" {
			args = spread(first(args))
		}
		r.bind(v.name, r.operate("+", v, listOf(args)))
	case name == "format" && len(v.texts) > 0:
		return r.format(v, "{", "}", args)
	}
	// Any other, such as a client's get, uses a secret and does not return it.
	if wordlist.Has("format join concat replace", name) {
		return derived(v).from(args...)
	}
	r.keep(v, derived(args...))
	return derived(v)
}

// keep notes that an object may now hold a part of the files that a value came from: settings[key] = line.
func (r *reader) keep(object, v value) {
	if old, ok := r.scope.lookup(object.name); ok && v.files != nil {
		r.bind(object.name, old.from(value{files: v.files}))
	}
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

// runningModules are there to start programs.
const runningModules = "child_process execa shelljs zx tinyexec sh pty pexpect plumbum invoke fabric Deno"

func (r *reader) call(f value, args []value) value {
	e := r.entry(f.member)
	if e == nil || e.does != inspects && e.does != wraps {
		args = r.useAll(args)
	}
	if e != nil {
		return r.apply(e, strings.TrimPrefix(f.member, helper), args)
	}
	r.noteCall(cmp.Or(f.name, f.unbound, path.Ext("." + f.member)[1:]), args)
	if f.member != "" {
		root, _, _ := strings.Cut(f.member, ".")
		r.starts = r.starts || wordlist.Has(runningModules, root) || strings.Contains(f.member, ".exec") ||
			strings.Contains(f.member, "spawn") || strings.Contains(f.member, "subprocess")
		r.Unknown("it uses " + script.Short(f.member))
		if root == "sh" { // its members are programs: sh.git.push("-f")
			var words []value
			for _, word := range strings.Split(f.member, ".")[1:] {
				words = append(words, text(word))
			}
			r.runWords(append(words, args...), r.folder)
		}
	} else if f.unbound != "" {
		r.called[f.unbound] = true
	}
	for _, arg := range args {
		if name, known := arg.literal(); known {
			r.mayOpen(name)
		} else if f.member != "" && arg.items == nil && isComputed(arg.spellings()[0]) {
			r.mayOpen(r.secrets...)
		}
	}
	return value{files: f.files}
}

// mayOpen notes texts that a call which is not known may take for files.
func (r *reader) mayOpen(names ...string) {
	for _, name := range names {
		if name != "" && len(r.Files) < maxItems && !strings.ContainsAny(name, "\n"+script.Pattern) {
			r.Files = append(r.Files, script.File{Name: joinPath(r.folder, name)})
		}
	}
}

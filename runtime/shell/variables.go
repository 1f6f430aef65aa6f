package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

// volatile are the variables that the shell itself keeps setting.
const volatile = "_ REPLY MAPFILE OPTARG OPTIND RANDOM SRANDOM SECONDS LINENO BASH_REMATCH PIPESTATUS BASHPID " +
	"PPID UID EUID"

func (w *walker) assign(at *world, b binding) {
	for _, value := range b.values {
		if !w.budget.Borrow(budget.Word + len(value.text)) {
			b.values, b.list = nil, false
			break
		}
		if !value.document {
			w.checkSubscript(value.text)
		}
		w.watch(b.name, value.text)
	}
	if w.readonly[b.name] || wordlist.Has(volatile, b.name) {
		b.values, b.list = nil, false
	}
	if old := w.find(at.vars, b.name); old != nil && old.exported {
		b.exported = true
	}
	if b.origin != nil || len(b.values) == 0 || slices.ContainsFunc(b.values, isUnknown) {
		if b.origin == nil { // as for a loop's variable
			b.origin = new(w.taken)
		}
		w.hold(b.name, *b.origin)
	}
	w.disk.globs.dots = w.disk.globs.dots || b.name == "GLOBIGNORE"
	at.bind(b)
}

// export binds NAME=value fields for a new process, or as local variables for one command of this shell.
func (at *world) export(assigns []field, local bool) {
	for _, assign := range assigns {
		name, text, _ := strings.Cut(assign.text, "=")
		value := assign
		value.text, value.blind = text, assign.unknown
		if name != "PWD" { // a shell finds that out for itself
			at.bind(binding{name: name, values: []field{value}, exported: true, local: local})
		}
	}
}

// assignment expands NAME=value, and returns it as a word and as a binding.
func (w *walker) assignment(a *syntax.Assign, at *world) (word field, b binding) {
	from := w.apart(func() {
		if a.Name != nil && (a.Append || a.Naked || a.Index != nil) { // it keeps what it had
			w.takeVariable(*at, a.Name.Value)
		}
		word, b = w.assigned(a, at)
	})
	if !a.Naked || a.Name == nil {
		w.take(from)
	}
	if from.size() > 0 || word.unknown {
		b.origin = new(from)
	}
	return word, b
}

func (w *walker) assigned(a *syntax.Assign, at *world) (field, binding) {
	if a.Name == nil { // declare -x, or export "$pair"
		return w.word(a.Value, at), binding{}
	}
	b, word := binding{name: a.Name.Value}, field{}
	switch {
	case a.Naked:
		return literal(b.name), b
	case a.Array != nil && a.Index == nil:
		return literal(w.sourceOf(a)), w.array(a, at)
	case a.Index != nil:
		w.looseQuotes(a, *at)
		w.scanChildren(a, at)
		w.watch(b.name, paths.Hole)
		return literal(w.sourceOf(a)), b
	}
	word = w.word(a.Value, at)
	value, operator := word, "="
	if a.Append {
		old, _ := w.value(*at, b.name)
		if !w.budget.Spend(len(old.text) * budget.Byte) {
			old = unknown
		}
		value.text, value.unknown, value.blind = old.text+value.text, old.unknown || value.unknown, old.blind
		operator = "+="
		value.standIn = ""
	}
	b.values = []field{value}
	word.text, word.written = b.name+"="+value.text, b.name+operator+word.written
	word.unknown, word.standIn = value.unknown, ""
	return word, b
}

// array expands NAME=(...) or NAME+=(...). With an index among them, its values are unknown.
func (w *walker) array(a *syntax.Assign, at *world) binding {
	var words []*syntax.Word
	var values []field
	known := true
	if a.Append {
		old := w.find(at.vars, a.Name.Value)
		known = old != nil && old.list && w.budget.Spend(len(old.values)*stepsPerField)
		if known {
			values = slices.Clone(old.values)
		}
	}
	for _, element := range a.Array.Elems {
		if element.Index != nil {
			known = false
			w.looseQuotes(element.Index, *at)
			w.scan(element.Index, at)
		}
		if element.Value != nil {
			words = append(words, element.Value)
			w.checkElement(a, element.Value, *at)
		}
	}
	values = w.words(values, words, at)
	if !known {
		return binding{name: a.Name.Value}
	}
	return binding{name: a.Name.Value, values: values, list: true}
}

// declare follows export, local and their like.
func (w *walker) declare(clause *syntax.DeclClause, at world) outcome {
	variant := clause.Variant.Value
	w.taken = origin{}
	fields, flags := []field{literal(variant)}, ""
	var bindings []binding
	for _, arg := range clause.Args {
		word, b := w.assignment(arg, &at)
		fields = append(fields, word)
		switch name, _, _ := strings.Cut(word.text, "="); {
		case b.name != "":
			if old := w.find(at.vars, b.name); arg.Naked && variant == "export" && old != nil {
				b = *old
			} else if arg.Naked && variant == "export" && slices.Contains(givenVariables, b.name) {
				continue
			}
			bindings = append(bindings, b)
		case strings.HasPrefix(name, "-") || strings.HasPrefix(name, "+"):
			flags += name[1:]
		case syntax.ValidName(name):
			bindings = append(bindings, binding{name: name})
		default: // any variable may be meant
			w.aliased = true
			w.loadOutput(w.taken.commands, &at)
			w.checkSubscript(word.text)
		}
	}
	w.aliased = w.aliased || strings.Trim(flags, "aAfFgprx") != ""
	for _, b := range bindings {
		b.exported = variant == "export" || strings.Contains(flags, "x")
		b.local = variant != "export" && variant != "readonly" && !strings.Contains(flags, "g")
		w.assign(&at, b)
		if variant == "readonly" || strings.Contains(flags, "r") {
			remember(&w.readonly, b.name, true)
		}
	}
	c := &op.Command{Dir: at.dir, Words: texts(fields), Written: join(fields, field.asWritten)}
	w.deliver(c, w.taken)
	assigns := slices.DeleteFunc(fields, func(f field) bool { return !strings.Contains(f.text, "=") })
	c.Assigns = texts(assigns)
	w.budget.Spend(budget.Command + len(c.Written)*budget.Byte)
	w.addAssignments(c, assigns)
	w.emit(c)
	return either([]world{at})
}

// ownOf returns a command's assignments less those of the call, which come first.
func (w *walker) ownOf(assigns []field) []field {
	return assigns[min(len(w.environment), len(assigns)):]
}

// forgetAll ends the assignments before eval and its like. Shells differ on whether they last.
func forgetAll(worlds []world, assigns []field) []world {
	worlds = slices.Clone(worlds)
	for i := range worlds {
		for _, assign := range assigns {
			name, _, _ := strings.Cut(assign.text, "=")
			worlds[i].forget(name)
		}
	}
	return worlds
}

// checkSubscript doubts text such as a[$(cmd)], which runs a command wherever the shell takes it for a variable.
func (w *walker) checkSubscript(text string) {
	before, subscript, found := strings.Cut(text, "[")
	if !found || !strings.Contains(subscript, "]") || strings.ContainsAny(before, "\n") {
		return
	}
	subscript, _, _ = strings.Cut(subscript, "]")
	afterName := before != "" && syntax.ValidName("a"+before[len(before)-1:])
	if afterName && (strings.Contains(subscript, "$(") || strings.Contains(subscript, "`")) {
		w.doubt(paths.Show(text), "an array's subscript may hide a command")
	}
}

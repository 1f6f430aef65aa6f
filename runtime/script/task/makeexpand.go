package task

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/secret"
	"toolgate/runtime/wordlist"
)

// A variable of make has each value that some branch gives it.
type variable struct {
	values    []string // not expanded
	immediate bool     // what is added to it is expanded at once
	expanding bool
}

// unset stands for the value of a variable that may have none. It names no target, and in a command it is a hole.
const unset = "\x03"

func withHoles(text string) string { return strings.ReplaceAll(text, unset, paths.Hole) }

func escape(text string) string { return strings.ReplaceAll(text, "$", "$$") }

func (m *makefile) set(name, text string) {
	if !m.given[name] {
		m.variables[name] = &variable{values: []string{escape(text)}}
	}
}

const makeModifiers = "export override private"

// assignment reads NAME := text, or an export, and reports whether the line is one.
func (m *makefile) assignment(text string, conditional bool) bool {
	exports, overrides := false, false
	word, rest := cutWord(strings.TrimSpace(text))
	for wordlist.Has(makeModifiers, word) && strings.IndexAny(rest, ":=?+!") != 0 {
		exports, overrides, text = exports || word == "export", overrides || word == "override", rest
		word, rest = cutWord(text)
	}
	head, value, assigns := text, "", false
	if at := indexOutside(text, "="); at >= 0 {
		head, value, assigns = text[:at], strings.TrimSpace(text[at+1:]), true
	}
	name := strings.TrimRight(head, ":?+!")
	if !assigns && !exports || indexOutside(name, ":;") >= 0 {
		return false
	}
	m.exportsAll = m.exportsAll || exports && text == ""
	for _, each := range m.names(name) {
		if exports {
			m.exported[each] = true
		}
		if assigns && (overrides || !m.given[each]) {
			m.store(each, head[len(name):], value, conditional)
		}
	}
	return true
}

// store gives a variable a value. Under a condition the earlier ones stay too, and so does having none.
func (m *makefile) store(name, operator, text string, conditional bool) {
	v := &variable{}
	switch value, inherited := m.Getenv(name); {
	case m.variables[name] != nil:
		v.values, v.immediate = slices.Clip(m.variables[name].values), m.variables[name].immediate
	case inherited:
		v.values = []string{escape(value)}
	case conditional:
		v.values = []string{unset}
	}
	if m.building {
		m.replaced = append(m.replaced, binding{name, m.variables[name]})
	}
	values := []string{text}
	v.immediate = operator != "" && operator != "?" && (operator != "+" || v.immediate)
	if v.immediate {
		if operator == "!" {
			text = "$(shell " + text + ")"
		}
		values = m.expansions(text)
		for i := range values {
			values[i] = escape(values[i])
		}
	}
	switch {
	case operator == "?" && v.values != nil && !slices.Contains(v.values, paths.Hole) && v.values[0] != unset:
		values = v.values
	case operator == "+" && v.values != nil:
		values = m.appended(v.values, values, conditional)
	case conditional || operator == "?":
		values = append(v.values, values...)
	}
	if m.Budget.Spend(len(values) * budget.Word) {
		v.values, m.variables[name] = slices.Compact(values), v
	}
	switch name {
	case ".RECIPEPREFIX":
		m.prefix = (text + "\t")[:1]
	case "VPATH":
		m.searches = true
	case ".EXTRA_PREREQS":
		m.unsure(m.place.file, "it sets "+name)
	}
}

// appended returns the values after +=. Under a condition, only the first and the last get a longer copy.
func (m *makefile) appended(values, more []string, conditional bool) (all []string) {
	if conditional {
		all, values = values, slices.Compact([]string{values[0], values[len(values)-1]})
	}
	for i := range max(len(values), len(more)) {
		value := values[min(i, len(values)-1)] + " " + more[min(i, len(more)-1)]
		if m.Budget.Spend(len(value)) {
			all = append(all, value)
		}
	}
	return all
}

// referenceLength measures the $x, $(...) or ${...} that a text begins with.
func referenceLength(text string) int {
	if len(text) < 2 || text[1] != '(' && text[1] != '{' {
		return min(2, len(text))
	}
	closer := ")}"[strings.IndexByte("({", text[1])]
	for n, depth := 2, 1; n < len(text); n++ {
		switch text[n] {
		case text[1]:
			depth++
		case closer:
			if depth--; depth == 0 {
				return n + 1
			}
		}
	}
	return len(text)
}

// expansions returns the texts that one may expand to.
func (m *makefile) expansions(text string) []string {
	return m.variants(func() string { return m.expand(text) })
}

// expand fills in variables and functions. What depends on a command's output is a hole.
func (m *makefile) expand(text string) string {
	if !strings.Contains(text, "$") {
		return text
	}
	if !m.Budget.Spend(len(text)*budget.Scan) || !m.enter() {
		return paths.Hole
	}
	defer m.leave()
	var out strings.Builder
	for at := strings.IndexByte(text, '$'); at >= 0; at = strings.IndexByte(text, '$') {
		n, value := referenceLength(text[at:]), "$"
		switch reference := text[at : at+n]; {
		case n > 2:
			value = m.reference(reference[2 : n-1])
		case reference != "$$":
			value = m.variable(reference[1:])
		}
		if !m.Budget.Spend(budget.Word + len(value)*budget.Byte) {
			return paths.Hole
		}
		out.WriteString(text[:at] + value)
		text = text[at+n:]
	}
	return out.String() + text
}

// variable returns a variable's value. One that is set nowhere is empty, unless a file that was not read may set it.
func (m *makefile) variable(name string) string {
	v := m.variables[name]
	switch {
	case v != nil && v.expanding, paths.HasHole(name):
		return paths.Hole
	case v != nil && len(v.values) > 0:
		v.expanding = true
		defer func() { v.expanding = false }()
		return shown(name, m.expand(v.values[m.pick(name, len(v.values))]))
	case wordlist.Has("@D *D <D", name):
		return m.eachWord(m.variable(name[:1]), path.Dir)
	case wordlist.Has("@F *F <F", name):
		return m.eachWord(m.variable(name[:1]), path.Base)
	case secret.Name(name) && m.building:
		return "${" + name + "}" // so that the shell's reader sees where it goes
	}
	if value, set := m.Getenv(name); set || !m.incomplete {
		return value
	}
	return unset
}

func (m *makefile) reference(text string) string {
	if at := indexOutside(text, " \t"); at > 0 && indexOutside(text[:at], ":") < 0 {
		return m.function(text[:at], strings.TrimLeft(text[at:], " \t"))
	}
	name, substitution, _ := strings.Cut(m.expand(text), ":")
	from, to, substitutes := strings.Cut(substitution, "=")
	if !substitutes {
		return m.variable(name)
	}
	if !strings.Contains(from, "%") {
		from, to = "%"+from, "%"+to
	}
	return m.apply("patsubst", []string{from, to, m.variable(name)})
}

// arguments splits those of a function. The last that it takes keeps its commas: $(subst a,b,c,d) has three.
func arguments(function, text string) (args []string) {
	most := len(text) + 1
	if wordlist.Has("if foreach subst patsubst", function) {
		most = 3
	} else if wordlist.Has("shell eval strip sort firstword lastword dir notdir basename wildcard", function) {
		most = 1
	}
	for at := indexOutside(text, ","); at >= 0 && len(args)+1 < most; at = indexOutside(text, ",") {
		args, text = append(args, text[:at]), text[at+1:]
	}
	return append(args, text)
}

// function returns the value of $(name text). Some, such as if, expand only a part of their arguments.
func (m *makefile) function(name, text string) string {
	given := arguments(name, text)
	args := slices.Concat(given, []string{"", ""})
	switch name {
	case "if":
		if m.expand(args[0]) == "" && strings.Contains(args[1], args[0]) { // $(if $(DIR),$(DIR),build)
			return m.expand(args[2])
		}
		return m.expand(args[1+m.pick("if "+args[0], 2)])
	case "or", "and":
		return cmp.Or(m.expand(given[m.pick(name+" "+text, len(given))]), paths.Hole)
	case "foreach":
		return m.eachWord(m.expand(args[1]), func(word string) string {
			return m.with(map[string]string{strings.TrimSpace(args[0]): word}, args[2])
		})
	}
	for i := range args {
		args[i] = m.expand(args[i])
	}
	if name != "call" {
		return m.apply(name, args)
	}
	parameters := map[string]string{}
	for i, arg := range args {
		parameters[strconv.Itoa(i)] = arg
	}
	return m.with(parameters, "$("+strings.TrimSpace(args[0])+")")
}

// with expands a text while some variables have other values.
func (m *makefile) with(values map[string]string, text string) string {
	for name, value := range values {
		defer func(old *variable) { m.variables[name] = old }(m.variables[name])
		m.variables[name] = &variable{values: []string{escape(value)}}
	}
	return m.expand(text)
}

// eachWord changes each word of a text, and drops those that become nothing.
func (m *makefile) eachWord(text string, change func(string) string) string {
	var words []string
	for word := range strings.FieldsSeq(text) {
		if word != unset {
			word = change(word)
		}
		if !m.Budget.Spend(budget.Word + len(word)*budget.Byte) {
			return paths.Hole
		}
		if word != "" {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

// stemOf returns what the % of a pattern stands for in a word.
func stemOf(pattern, word string) (string, bool) {
	prefix, suffix, wild := strings.Cut(pattern, "%")
	stem, begins := strings.CutPrefix(word, prefix)
	stem, ends := strings.CutSuffix(stem, suffix)
	return stem, begins && ends && (wild || stem == "")
}

// apply returns the value of a function whose arguments have been expanded.
func (m *makefile) apply(name string, args []string) string {
	first := strings.TrimSpace(args[0])
	words := append(strings.Fields(first), "")
	switch name {
	case "shell":
		return m.shell(withHoles(first))
	case "value":
		return m.variable(first)
	case "eval":
		defer func(outer bool) { m.underCondition = outer }(m.underCondition)
		m.underCondition = m.underCondition || m.met != nil // it is read once for each way
		m.read("", args[0])
		return ""
	case "info", "warning", "error":
		return ""
	case "strip", "sort":
		return first
	case "firstword":
		return words[0]
	case "lastword":
		return words[max(0, len(words)-2)]
	case "subst":
		if args[0] != "" && m.Budget.Spend(strings.Count(args[2], args[0])*len(args[1])*budget.Byte) {
			return strings.ReplaceAll(args[2], args[0], args[1])
		}
	case "addprefix":
		return m.apply("patsubst", []string{"%", first + "%", args[1]})
	case "addsuffix":
		return m.apply("patsubst", []string{"%", "%" + first, args[1]})
	case "patsubst":
		return m.eachWord(args[2], func(word string) string {
			if stem, ok := stemOf(first, word); ok {
				return strings.Replace(strings.TrimSpace(args[1]), "%", stem, 1)
			}
			return word
		})
	case "dir":
		return m.eachWord(first, func(word string) string { return strings.TrimSuffix(path.Dir(word), "/") + "/" })
	case "notdir":
		return m.eachWord(first, path.Base)
	case "basename":
		return m.eachWord(first, func(word string) string { return strings.TrimSuffix(word, path.Ext(word)) })
	case "abspath", "realpath":
		return m.eachWord(first, func(word string) string { return m.locate(m.Dir, word) })
	case "wildcard":
		return m.eachWord(first, func(word string) string { return strings.Join(m.matches(word, false), " ") })
	case "origin", "flavor", "findstring", "words", "suffix", "file":
	case "filter", "filter-out", "word", "wordlist": // they return a part of their last argument
		return [...]string{args[max(0, len(args)-3)], paths.Hole}[m.pick(name, 2)]
	default:
		m.notUnderstood(m.place)
		m.strays = append(m.strays, m.here(escape(args[max(0, len(args)-3)])))
	}
	return paths.Hole
}

// matches returns the files that a word names.
func (m *makefile) matches(pattern string, orItself bool) []string {
	if paths.HasHole(pattern) || orItself && !strings.ContainsAny(pattern, "*?[") {
		return []string{pattern}
	}
	names := m.Glob(m.Dir, m.locate(m.Dir, pattern))
	for i := range names {
		if !path.IsAbs(pattern) {
			names[i] = strings.TrimPrefix(names[i], m.Dir+"/")
		}
	}
	return names
}

// shell adds the command of $(shell ...), and returns what it prints.
func (m *makefile) shell(command string) string {
	words := strings.Fields(command)
	isPlain := !strings.ContainsAny(command, ";&|$`")
	switch {
	case command == "pwd":
		return m.Dir
	case command == "git rev-parse --show-toplevel":
		if top, _, _, ok := m.Repository(m.Resolve(m.Dir)); ok {
			return top
		}
	case isPlain && len(words) > 1 && words[0] == "echo" && !strings.ContainsAny(command, `"'\<>*~`):
		return strings.Join(words[1:], " ")
	case isPlain && len(words) > 1 && words[0] == "which":
		return words[1]
	case isPlain && len(words) > 2 && words[0] == "command" && words[1] == "-v":
		return words[2]
	}
	if !m.asked[command] {
		m.asked[command] = true
		m.add(m.step(captured(command)))
	}
	if strings.HasPrefix(command, "find ") || strings.HasPrefix(command, "git ls-files") {
		return someFile
	}
	return paths.Hole
}

// someFile is a hole that can stand only for the name of a file with an extension, and so for no phony target.
const someFile = paths.Hole + "." + paths.Hole

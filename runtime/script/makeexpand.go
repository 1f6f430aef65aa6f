package script

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/secret"
	"toolgate/runtime/wordlist"
)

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

// expand fills in variables and functions. What depends on a command's output is a hole.
func (m *makefile) expand(text string) string {
	if !strings.Contains(text, "$") {
		return text
	}
	if m.depth++; m.depth > maxIncludes || !m.Budget.Spend(budget.Word+len(text)*budget.Scan) {
		text = paths.Hole
	}
	var out strings.Builder
	for {
		at := strings.IndexByte(text, '$')
		if at < 0 {
			m.depth--
			return out.String() + text
		}
		n, value := referenceLength(text[at:]), "$"
		switch reference := text[at : at+n]; {
		case n > 2:
			value = m.reference(reference[2 : n-1])
		case reference != "$$":
			value = m.variable(reference[1:], false)
		}
		if !m.Budget.Spend(budget.Word + len(value)*budget.Byte) {
			value = paths.Hole
		}
		out.WriteString(text[:at] + value)
		text = text[at+n:]
	}
}

// variable returns a variable's value. One that is set nowhere is empty, unless a file that could not be read may set it.
func (m *makefile) variable(name string, isMakes bool) string {
	v := m.variables[name]
	switch {
	case v != nil && v.expanded:
		return v.text
	case v != nil && v.expanding, paths.HasHole(name):
		return paths.Hole
	case v != nil:
		v.expanding = true
		defer func() { v.expanding = false }()
		return m.expand(v.text)
	case isMakes:
		return ""
	case len(name) == 2 && wordlist.Has("@ * <", name[:1]) && wordlist.Has("D F", name[1:]):
		if name[1] == 'D' {
			return m.eachWord(m.variable(name[:1], true), path.Dir)
		}
		return m.eachWord(m.variable(name[:1], true), path.Base)
	case secret.Name(name) && m.building:
		return "${" + name + "}" // so that the shell's reader sees where it goes
	}
	if value, set := m.call.Getenv(name); set || !m.incomplete {
		return value
	}
	return paths.Hole
}

func (m *makefile) reference(text string) string {
	if at := indexOutside(text, " \t"); at > 0 && !strings.Contains(text[:at], ":") {
		return m.function(text[:at], strings.TrimLeft(text[at:], " \t"))
	}
	name, substitution, _ := strings.Cut(m.expand(text), ":")
	from, to, substitutes := strings.Cut(substitution, "=")
	if !substitutes {
		return m.variable(name, false)
	}
	if !strings.Contains(from, "%") {
		from, to = "%"+from, "%"+to
	}
	return m.apply("patsubst", []string{from, to, m.variable(name, false)})
}

// arguments splits those of a function. The last that it takes keeps its commas: $(subst a,b,c,d) has three.
func arguments(function, text string) (args []string) {
	most := 1
	switch {
	case wordlist.Has("call and or", function):
		most = len(text) + 1
	case wordlist.Has("if foreach subst patsubst wordlist", function):
		most = 3
	case wordlist.Has("addprefix addsuffix filter filter-out findstring word", function):
		most = 2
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
	case "shell":
		return m.shell(m.expand(text))
	case "eval":
		m.read("", m.expand(text))
		return ""
	case "if":
		condition := strings.TrimSpace(m.expand(args[0]))
		if condition == "" {
			return m.expand(args[2])
		}
		if then := m.expand(args[1]); strings.Trim(condition, paths.Hole) != "" || then == m.expand(args[2]) {
			return then
		}
		return paths.Hole
	case "or":
		for _, arg := range args {
			if value := strings.TrimSpace(m.expand(arg)); value != "" {
				return value
			}
		}
		return ""
	case "and":
		value, unsure := "", false
		for _, arg := range given {
			unsure = unsure || value == paths.Hole
			if value = strings.TrimSpace(m.expand(arg)); value == "" {
				return ""
			}
		}
		if unsure {
			return paths.Hole
		}
		return value
	case "foreach":
		return m.eachWord(m.expand(args[1]), func(word string) string {
			return m.with([]string{strings.TrimSpace(args[0])}, []string{word}, args[2])
		})
	}
	for i := range args {
		args[i] = m.expand(args[i])
	}
	if name != "call" {
		return m.apply(name, args)
	}
	names, called := make([]string, len(args)), m.variables[strings.TrimSpace(args[0])]
	for i := range names {
		names[i] = strconv.Itoa(i)
	}
	if called == nil {
		return m.variable(args[0], false)
	}
	return m.with(names, args, called.text)
}

// with expands a text while some variables have other values.
func (m *makefile) with(names, values []string, text string) string {
	for i, name := range names {
		defer func(old *variable) { m.variables[name] = old }(m.variables[name])
		m.variables[name] = &variable{text: values[i], expanded: true}
	}
	return m.expand(text)
}

// eachWord changes each word of a text, and drops those that become nothing.
func (m *makefile) eachWord(text string, change func(string) string) string {
	var words []string
	for word := range strings.FieldsSeq(text) {
		if word = change(word); !m.Budget.Spend(budget.Word + len(word)*budget.Byte) {
			return paths.Hole
		} else if word != "" {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

// wordFunctions change each word of their last argument. They are given the arguments before that.
var wordFunctions = []struct {
	names  string
	before int
	change func(word string, args []string) string
}{
	{"strip", 0, func(word string, _ []string) string { return word }},
	{"dir", 0, func(word string, _ []string) string { return strings.TrimSuffix(path.Dir(word), "/") + "/" }},
	{"notdir", 0, func(word string, _ []string) string { return path.Base(word) }},
	{"basename", 0, func(word string, _ []string) string { return strings.TrimSuffix(word, path.Ext(word)) }},
	{"suffix", 0, func(word string, _ []string) string { return keepIf(word, false) + path.Ext(word) }},
	{"addprefix", 1, func(word string, args []string) string { return args[0] + word }},
	{"addsuffix", 1, func(word string, args []string) string { return word + args[0] }},
	{"filter", 1, func(word string, args []string) string { return keepIf(word, fitsAnyStem(args[0], word)) }},
	{"filter-out", 1, func(word string, args []string) string { return keepIf(word, !fitsAnyStem(args[0], word)) }},
	{"patsubst", 2, func(word string, args []string) string {
		if stem, ok := stemOf(strings.TrimSpace(args[0]), word); ok {
			return strings.Replace(strings.TrimSpace(args[1]), "%", stem, 1)
		}
		return word
	}},
}

// keepIf keeps what is unknown too.
func keepIf(word string, keep bool) string {
	if keep || paths.HasHole(word) {
		return word
	}
	return ""
}

func fitsAnyStem(patterns, word string) bool {
	return slices.ContainsFunc(strings.Fields(patterns), func(pattern string) bool { _, ok := stemOf(pattern, word); return ok })
}

// stemOf returns what the % of a pattern stands for in a word.
func stemOf(pattern, word string) (string, bool) {
	prefix, suffix, wild := strings.Cut(pattern, "%")
	stem, begins := strings.CutPrefix(word, prefix)
	stem, ends := strings.CutSuffix(stem, suffix)
	return stem, begins && ends && (wild || stem == "")
}

func (m *makefile) apply(name string, args []string) string {
	for _, f := range wordFunctions {
		if wordlist.Has(f.names, name) && (f.before == 0 || !paths.HasHole(args[0])) {
			return m.eachWord(args[f.before], func(word string) string {
				m.Budget.Spend(f.before * len(args[0]) * budget.Byte)
				return f.change(word, args)
			})
		}
	}
	words := append(strings.Fields(args[0]), "")
	switch name {
	case "info", "warning", "error":
		return ""
	case "firstword":
		return words[0]
	case "lastword":
		return words[max(0, len(words)-2)]
	case "sort":
		return strings.Join(slices.Compact(slices.Sorted(strings.FieldsSeq(args[0]))), " ")
	case "words":
		if !paths.HasHole(args[0]) {
			return strconv.Itoa(len(words) - 1)
		}
	case "word":
		return wordRange(args[0], args[0], args[1])
	case "wordlist":
		return wordRange(args[0], args[1], args[2])
	case "subst":
		if args[0] != "" && m.Budget.Spend(strings.Count(args[2], args[0])*len(args[1])*budget.Byte) {
			return strings.ReplaceAll(args[2], args[0], args[1])
		}
	case "findstring":
		if !paths.HasHole(args[0] + args[1]) {
			return keepIf(args[0], strings.Contains(args[1], args[0]))
		}
	case "abspath", "realpath":
		return m.eachWord(args[0], func(word string) string { return path.Clean(paths.Join(m.call.Dir, word)) })
	case "wildcard":
		return m.eachWord(args[0], func(word string) string { return strings.Join(m.matches(word), " ") })
	}
	return paths.Hole
}

// wordRange returns the words of a text from one number to another, counted from 1.
func wordRange(first, last, text string) string {
	from, errFrom := strconv.Atoi(strings.TrimSpace(first))
	to, errTo := strconv.Atoi(strings.TrimSpace(last))
	if errFrom != nil || errTo != nil || from < 1 || paths.HasHole(text) {
		return paths.Hole
	}
	words := strings.Fields(text)
	to = max(0, min(to, len(words)))
	return strings.Join(words[min(from-1, to):to], " ")
}

// matches returns the files that a word of a makefile names.
func (m *makefile) matches(pattern string) []string {
	if paths.HasHole(pattern) {
		return []string{pattern}
	}
	dir, prefix := m.call.Dir, m.call.Dir+"/"
	if path.IsAbs(pattern) {
		dir, prefix = "/", "/"
	}
	names := m.glob(dir, strings.TrimPrefix(pattern, "/"))
	for i := range names {
		names[i] = strings.TrimPrefix(names[i], prefix)
	}
	return names
}

// shell adds the command of $(shell ...), and returns what it prints.
func (m *makefile) shell(command string) string {
	isPlain := !strings.ContainsAny(command, ";&|$`")
	switch words := strings.Fields(command); {
	case command == "pwd":
		return m.call.Dir
	case isPlain && len(words) > 1 && words[0] == "which":
		return words[1]
	case isPlain && len(words) > 2 && words[0] == "command" && words[1] == "-v":
		return words[2]
	case m.asked[command]:
		return paths.Hole
	}
	m.asked[command] = true
	if !m.building {
		command = captured(command)
	}
	m.Steps = append(m.Steps, Step{Text: command, File: m.place.file, Line: m.place.line, Dir: m.call.Dir})
	return paths.Hole
}

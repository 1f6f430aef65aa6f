package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/budget"
)

// subscript returns which values of a list a parameter stands for: @, * or an index. For a plain variable it is empty.
func subscript(p *syntax.ParamExp) string {
	if p.Param == nil || !isPlain(p) || p.Exp != nil {
		return ""
	}
	if name := p.Param.Value; name == "@" || name == "*" {
		return name
	}
	if index, ok := p.Index.(*syntax.Word); ok {
		return index.Lit()
	}
	return ""
}

// isList reports whether a part is $@ or ${name[@]}.
func isList(part syntax.WordPart) bool {
	p, ok := part.(*syntax.ParamExp)
	return ok && subscript(p) == "@"
}

// element expands a parameter with a subscript, and reports whether it could.
func (w *walker) element(e *expansion, p *syntax.ParamExp, quoted bool, at world) bool {
	which := subscript(p)
	if which == "" {
		return false
	}
	b := w.find(at.vars, strings.Replace(p.Param.Value, "*", parameters, 1))
	if b == nil || !b.list {
		return false
	}
	if which == "@" || which == "*" {
		w.insertAll(e, b.values, quoted, e.whole || quoted && which == "*", at)
		return true
	}
	n, err := strconv.Atoi(which)
	if err != nil || n < 0 || which != strconv.Itoa(n) { // 010 is octal
		return false
	}
	value, _ := w.nth(b, n)
	w.insert(e, value, quoted && value.glob == "", at)
	return true
}

// nth returns a value of a list, unless an earlier one may have been several words.
func (w *walker) nth(b *binding, n int) (field, bool) {
	if b == nil || !b.list {
		return unknown, false
	}
	earlier := b.values[:min(n, len(b.values))]
	switch {
	case !w.budget.Spend(len(earlier) * budget.Scan), slices.ContainsFunc(earlier, field.maySplit):
		return unknown, false
	case n >= len(b.values):
		return literal(""), true
	}
	return b.values[n], true
}

func isPlain(p *syntax.ParamExp) bool {
	return !p.Excl && !p.Length && !p.Width && p.Names == 0 && p.Slice == nil && p.Repl == nil
}

func (w *walker) parameter(e *expansion, p *syntax.ParamExp, quoted bool, at *world) {
	if showsValue(p) {
		w.takeVariable(*at, p.Param.Value)
	}
	if w.element(e, p, quoted, *at) {
		return
	}
	value, known := unknown, false
	if p.Param != nil && p.Index == nil && !p.Excl {
		value, known = w.variable(*at, p.Param.Value)
	}
	if p.Excl && p.Param != nil {
		if name, _ := w.variable(*at, p.Param.Value); syntax.ValidName(name.text) { // ${!name}
			w.takeVariable(*at, name.text)
		}
	}
	switch {
	case isPlain(p) && p.Index == nil && p.Exp == nil:
		w.insert(e, value, quoted && value.glob == "", *at)
	case isPlain(p) && p.Index == nil && slices.Contains(fallbacks, p.Exp.Op):
		w.fallback(e, p, value, known && !value.blind, quoted, at)
	default:
		if p.Exp != nil && p.Exp.Op == syntax.OtherParamOps && p.Exp.Word.Lit() == "P" {
			w.doubt(w.sourceOf(p), "expanding a value as a prompt may run a command")
		}
		w.scanChildren(p, at)
		w.insert(e, w.transformListed(p, value, *at), quoted, *at)
	}
}

// showsValue is false for ${#name} and ${name:+word}, which tell nothing of what a variable holds.
func showsValue(p *syntax.ParamExp) bool {
	return p.Param != nil && !p.Length && (p.Exp == nil || !strings.HasSuffix(p.Exp.Op.String(), "+"))
}

// insertAll adds a list, each value of which is a word unless they are joined.
func (w *walker) insertAll(e *expansion, values []field, quoted, joined bool, at world) {
	if !w.budget.Borrow(len(values) * stepsPerField) {
		e.hole()
		return
	}
	for i, value := range values {
		if i > 0 && joined {
			e.add(" ", true)
		} else if i > 0 {
			e.flush()
		}
		w.insert(e, value, quoted && value.glob == "", at) // a glob was expanded when it was passed
	}
}

func (w *walker) variable(at world, name string) (field, bool) {
	if name == parameters {
		return unknown, false
	}
	if name[0] >= '1' && name[0] <= '9' {
		if n, err := strconv.Atoi(name); err == nil {
			return w.nth(w.find(at.vars, parameters), n-1)
		}
	}
	return w.value(at, name)
}

var fallbacks = []syntax.ParExpOperator{
	syntax.DefaultUnset, syntax.DefaultUnsetOrNull, syntax.AssignUnset, syntax.AssignUnsetOrNull, syntax.ErrorUnset,
	syntax.ErrorUnsetOrNull,
	syntax.AlternateUnset, syntax.AlternateUnsetOrNull,
}

// fallback expands ${name:-word} and its like. If the variable is unknown, the word is a guess at it.
func (w *walker) fallback(e *expansion, p *syntax.ParamExp, value field, known, quoted bool, at *world) {
	if !w.enter() {
		return
	}
	word := w.word(p.Exp.Word, at)
	w.leave()
	operator := p.Exp.Op.String()
	alternate, colon := strings.HasSuffix(operator, "+"), operator[0] == ':'
	set, empty := known && value.text != "", known && value.text == "" && colon
	switch {
	case strings.HasSuffix(operator, "?"), set && !alternate, empty && alternate: // it keeps its value
	case set, empty:
		value = word
	case word.text != "":
		value, value.unknown, value.blind, value.standIn = word, true, true, ""
	default:
		value = unknown
	}
	if strings.HasSuffix(operator, "=") {
		w.assign(at, binding{name: p.Param.Value, values: []field{value}})
	}
	w.insert(e, value, quoted, *at)
}

// maxTransformed bounds what ${name//a/b} can make, which is the product of two lengths.
const maxTransformed = 512

// transform applies an operator such as ${name%.go}, if all that goes into it is known.
func (w *walker) transform(p *syntax.ParamExp, source string, value field) field {
	if value.unknown || value.glob != "" || p.Slice != nil || p.Exp != nil && p.Exp.Op == syntax.OtherParamOps ||
		len(value.text)+len(source) > maxTransformed || strings.ContainsAny(source[min(1, len(source)):], "$`~") ||
		!w.budget.Spend(20*budget.Command) {
		return unknown
	}
	config := &expand.Config{Env: expand.ListEnviron(p.Param.Value + "=" + value.text)}
	text, err := expand.Literal(config, &syntax.Word{Parts: []syntax.WordPart{p}})
	if err != nil || !syntax.ValidName(p.Param.Value) {
		return unknown
	}
	return literal(text)
}

package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/budget"
)

// isList reports whether a part is $@ or ${name[@]}.
func isList(part syntax.WordPart) bool {
	p, ok := part.(*syntax.ParamExp)
	if !ok || p.Param == nil || !isPlain(p) || p.Exp != nil {
		return false
	}
	index, _ := p.Index.(*syntax.Word)
	return p.Param.Value == "@" || index != nil && index.Lit() == "@"
}

func isPlain(p *syntax.ParamExp) bool {
	return !p.Excl && !p.Length && !p.Width && p.Names == 0 && p.Slice == nil && p.Repl == nil
}

func (w *walker) parameter(e *expansion, p *syntax.ParamExp, quoted bool, at *world) {
	if isList(p) {
		if b := w.find(at.vars, p.Param.Value); b != nil && b.list {
			w.insertAll(e, b.values, quoted, *at)
			return
		}
	}
	value, known := unknown, false
	if p.Param != nil && p.Index == nil && !p.Excl {
		value, known = w.variable(*at, p.Param.Value)
	}
	if !known && showsValue(p) && w.find(at.vars, p.Param.Value) == nil {
		w.outside = append(w.outside, p.Param.Value)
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
		w.insert(e, w.transform(p, value), quoted, *at)
	}
}

// showsValue is false for ${#name} and ${name:+word}, which tell nothing of what a variable holds.
func showsValue(p *syntax.ParamExp) bool {
	return p.Param != nil && !p.Length && (p.Exp == nil || !strings.HasSuffix(p.Exp.Op.String(), "+"))
}

// insertAll adds a list, each value of which is a word.
func (w *walker) insertAll(e *expansion, values []field, quoted bool, at world) {
	if !w.budget.Borrow(len(values) * stepsPerField) {
		e.hole()
		return
	}
	for i, value := range values {
		if i > 0 && e.whole {
			e.add(" ", true)
		} else if i > 0 {
			e.flush()
		}
		w.insert(e, value, quoted && value.glob == "", at) // a glob was expanded when it was passed
	}
}

func (w *walker) variable(at world, name string) (field, bool) {
	n, err := strconv.Atoi(name)
	if name[0] < '1' || name[0] > '9' || err != nil {
		if name == parameters {
			return unknown, false
		}
		return w.value(at, name)
	}
	switch b := w.find(at.vars, parameters); {
	case b == nil || !b.list || slices.ContainsFunc(b.values[:min(n-1, len(b.values))], func(f field) bool { return !f.isOneWord() }):
		return unknown, false // an earlier one may have been several words
	case n > len(b.values):
		return literal(""), true
	default:
		return b.values[n-1], true
	}
}

var fallbacks = []syntax.ParExpOperator{
	syntax.DefaultUnset, syntax.DefaultUnsetOrNull, syntax.AssignUnset, syntax.AssignUnsetOrNull, syntax.ErrorUnset, syntax.ErrorUnsetOrNull,
}

// fallback expands ${name:-word} and its like. If the variable is unknown, the word is a guess at it.
func (w *walker) fallback(e *expansion, p *syntax.ParamExp, value field, known, quoted bool, at *world) {
	if !w.enter() {
		return
	}
	word := w.word(p.Exp.Word, at)
	w.leave()
	operator := p.Exp.Op.String()
	switch {
	case strings.HasSuffix(operator, "?"), known && value.text != "":
	case known && operator[0] == ':':
		value = word
	case word.text != "":
		value, value.unknown, value.blind = word, true, true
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
func (w *walker) transform(p *syntax.ParamExp, value field) field {
	source := w.sourceOf(p)
	if value.unknown || value.glob != "" || p.Slice != nil || p.Exp != nil && p.Exp.Op == syntax.OtherParamOps ||
		len(value.text)+len(source) > maxTransformed || strings.ContainsAny(source[min(1, len(source)):], "$`~") || !w.budget.Spend(20*budget.Command) {
		return unknown
	}
	text, err := expand.Literal(&expand.Config{Env: expand.ListEnviron(p.Param.Value + "=" + value.text)}, &syntax.Word{Parts: []syntax.WordPart{p}})
	if err != nil || !syntax.ValidName(p.Param.Value) {
		return unknown
	}
	return literal(text)
}

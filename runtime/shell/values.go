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
			for i, value := range b.values {
				if i > 0 && e.whole {
					e.add(" ", true)
				} else if i > 0 {
					e.flush()
				}
				if value.glob != "" { // it was expanded when it was passed
					w.insert(e, value, false, *at)
				} else {
					w.insert(e, value, quoted, *at)
				}
			}
			return
		}
	}
	value, known := unknown, false
	if p.Param != nil && p.Index == nil && !p.Excl {
		value, known = w.variable(*at, p.Param.Value)
	}
	if !known && p.Param != nil && !p.Length && (p.Exp == nil || !strings.HasSuffix(p.Exp.Op.String(), "+")) && w.find(at.vars, p.Param.Value) == nil {
		w.outside = append(w.outside, p.Param.Value)
	}
	switch {
	case isPlain(p) && p.Index == nil && p.Exp == nil:
		w.insert(e, value, quoted && value.glob == "", *at)
	case isPlain(p) && p.Index == nil && slices.Contains(fallbacks, p.Exp.Op):
		w.fallback(e, p, value, known && !value.blind, quoted, at)
	default:
		w.scanChildren(p, at)
		w.insert(e, w.transform(p, value), quoted, *at)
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
	case b == nil || !b.list || slices.ContainsFunc(b.values[:min(n-1, len(b.values))], func(f field) bool { return f.unknown || f.glob != "" }):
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

// substitute follows $(...) and returns what it prints, which is known for a few commands alone.
func (w *walker) substitute(subst *syntax.CmdSubst, at world) field {
	w.subshell(subst.Stmts, []world{at})
	if len(subst.Stmts) != 1 || len(w.Commands) == 0 {
		return unknown
	}
	last := w.Commands[len(w.Commands)-1]
	call, ok := subst.Stmts[0].Cmd.(*syntax.CallExpr)
	if !ok || len(call.Args) == 0 || len(last.Words) == 0 || call.Args[0].Lit() != last.Words[0] || w.function(last.Words[0]) != nil {
		return unknown
	}
	switch {
	case catsDocument(subst):
		value := last.prints.field
		value.text = strings.TrimRight(value.text, "\n")
		return value
	case last.Written == "pwd":
		return holed(at.dir)
	case last.Words[0] == "mktemp" && !w.elsewhere:
		return w.mktemp(last, at)
	}
	return unknown
}

// catsDocument reports whether a substitution is $(cat <<EOF ... EOF), the usual way to quote a long text.
func catsDocument(subst *syntax.CmdSubst) bool {
	if len(subst.Stmts) != 1 || len(subst.Stmts[0].Redirs) != 1 || subst.Stmts[0].Redirs[0].Hdoc == nil {
		return false
	}
	call, ok := subst.Stmts[0].Cmd.(*syntax.CallExpr)
	return ok && len(call.Args) == 1 && call.Args[0].Lit() == "cat"
}

// freshName is what mktemp makes up. No real name matters to a rule more than this one does.
const freshName = "tmp.XXXXXXXXXX"

func (w *walker) mktemp(c *Command, at world) field {
	dir, _ := w.value(at, "TMPDIR")
	if dir.text == "" {
		dir.text = "/tmp"
	}
	name, inDir := freshName, false
	for _, arg := range c.Use.Args {
		switch {
		case arg.Option == "":
			name = arg.Text
		case arg.Option == "-p" || arg.Option == "--tmpdir" && arg.Text != "":
			dir.text, inDir = arg.Text, true
		case arg.Option == "-t" || arg.Option == "--tmpdir":
			inDir = true
		}
	}
	if inDir || name == freshName {
		name = dir.text + "/" + name
	}
	if len(c.Assigns) > 0 {
		return unknown
	}
	return holed(name)
}

// scanned follows the substitutions and assignments in a node that is no command.
func (w *walker) scanned(node syntax.Node, worlds []world) []world {
	worlds = slices.Clone(worlds)
	for i := range worlds {
		w.scan(node, &worlds[i])
	}
	return worlds
}

func (w *walker) scan(node syntax.Node, at *world) {
	if word, ok := node.(*syntax.Word); ok {
		w.word(word, at)
	} else {
		w.scanChildren(node, at)
	}
}

// maxOperators bounds the depth of an arithmetic or test expression.
const maxOperators = 10_000

func (w *walker) scanChildren(root syntax.Node, at *world) {
	if !w.enter() {
		return
	}
	defer w.leave()
	depth := 0
	syntax.Walk(root, func(node syntax.Node) bool {
		switch node := node.(type) {
		case nil:
			depth--
			return true
		case *syntax.Word:
			w.word(node, at)
			return false
		case *syntax.BinaryArithm:
			if operator := node.Op.String(); strings.HasSuffix(operator, "=") && !slices.Contains([]string{"==", "!=", "<=", ">="}, operator) {
				w.forgetOperand(node.X, at)
			}
		case *syntax.UnaryArithm:
			if node.Op == syntax.Inc || node.Op == syntax.Dec {
				w.forgetOperand(node.X, at)
			}
		}
		if depth >= maxOperators {
			w.refuse(w.source, errDeep)
			return false
		}
		depth++
		return true
	})
}

func (w *walker) forgetOperand(operand syntax.ArithmExpr, at *world) {
	name, _, _ := strings.Cut(w.sourceOf(operand), "[")
	at.forget(name)
}

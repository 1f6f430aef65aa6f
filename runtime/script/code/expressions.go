package code

import (
	"slices"
	"strconv"
	"strings"

	"toolgate/runtime/paths"
	"toolgate/runtime/script"
	"toolgate/runtime/secret"
)

// The levels at which operators bind, from the loosest.
const (
	logical = iota
	comparing
	adding
	multiplying
	unary
)

var operators = [unary]string{
	logical:     "or and || && ??",
	comparing:   "== != === !== < > <= >= in not is instanceof",
	adding:      "+ - | & ^ << >>",
	multiplying: "* / // % ** @",
}

func (r *reader) expression(c *cursor) value {
	if !r.enter() {
		c.take()
		return value{}
	}
	defer func() { r.depth-- }()
	if name := c.at(0); name.kind == nameToken && c.at(1).among("= := += ||= ??=") {
		adds := c.cut(2)[1].is("+=")
		v := r.expression(c)
		if adds {
			v = r.operate("+", r.name(name.text), r.use(v))
		}
		r.bind(name.text, v)
		return value{}
	}
	root := c.at(0).text
	v := r.binary(c, logical)
	switch {
	case c.skip("= += -= *= /= |= ||= &&= ??="): // to a member, which is then no longer followed
		r.use(v)
		r.keep(value{name: root}, r.use(r.expression(c)))
		return value{}
	case r.dialect.isPython() && c.skip("if"):
		r.use(r.binary(c, logical))
		if c.skip("else") {
			return either(r.use(v), r.use(r.expression(c)))
		}
	case c.skip("?"):
		r.use(v)
		v = r.use(r.expression(c))
		c.skip(":")
		return either(v, r.use(r.expression(c)))
	}
	return v
}

func (r *reader) binary(c *cursor, level int) value {
	if level == unary {
		return r.operand(c)
	}
	v := r.binary(c, level+1)
	for c.at(0).among(operators[level]) {
		operator := c.take().text
		if operator == "not" {
			c.skip("in")
		}
		if v = r.operate(operator, r.use(v), r.use(r.binary(c, level+1))); level == comparing {
			v = value{}
		}
	}
	return v
}

func (r *reader) operate(operator string, a, b value) value {
	switch {
	case !r.affords((len(a.items)+len(b.items))*lookahead + len(a.texts)*len(b.texts)):
		return value{}
	case operator == "and" || operator == "&&":
		return b
	case operator == "or" || operator == "||" || operator == "??":
		return either(a, b)
	case operator == "+" && (a.list || b.list):
		sum := listOf(slices.Concat(spread(a), spread(b)))
		for _, items := range a.others {
			sum.others = append(sum.others, slices.Concat(items, spread(b)))
		}
		for _, items := range b.others[:min(len(b.others), maxTexts)] {
			sum.others = append(sum.others, slices.Concat(spread(a), items))
		}
		r.affordsValue(&sum)
		return sum
	case operator == "+":
		return r.combine(a, b, concatenate)
	case operator == "/" && (a.path || b.path):
		return r.combine(a, b, resolvePath).asPath(true)
	case operator == "%" && len(a.texts) > 0:
		return r.format(a, "%", "sdr", spread(b))
	}
	return derived(a, b)
}

// spread returns the items of a list. Any other value stands for itself.
func spread(v value) []value {
	if v.list {
		return v.items
	}
	return []value{v}
}

func (r *reader) combine(a, b value, join func(a, b string) string) value {
	if len(a.texts)+len(b.texts) == 0 || r.Budget.Exhausted() {
		return derived(a, b)
	}
	v := combine(a, b, join)
	r.affordsValue(&v)
	return v
}

// format fills values into a text, at each place from an opening sign to one of some closing ones.
func (r *reader) format(pattern value, open, closers string, args []value) value {
	result, rest := text("").from(args...), pattern.texts[0]
	for i := 0; ; i++ {
		before, after, found := strings.Cut(rest, open)
		end := strings.IndexAny(after, closers)
		if !found || end < 0 || !r.affords(len(args)) {
			return r.combine(result, text(rest), concatenate)
		}
		arg, _ := argument(args, i)
		if name := after[:end]; name != "" {
			arg, _ = named(args, name)
		}
		result, rest = r.combine(r.combine(result, text(before), concatenate), arg, concatenate), after[end+1:]
	}
}

// operand reads a value with the signs before it, and the members, calls and subscripts after it.
func (r *reader) operand(c *cursor) value {
	tests := false
	for c.at(0).among("await new yield async - + ~ * ** ... ++ -- not ! typeof void delete") {
		tests = c.take().among("not ! typeof") || tests
	}
	v := r.primary(c)
	for {
		switch t := c.at(0); {
		case t.among(". ?.") && c.at(1).kind == nameToken && c.at(2).is("("):
			r.reach(c.at(1))
			call := c.cut(3)
			v = r.method(v, call[1].text, call[2].children)
		case t.among(". ?.") && c.at(1).kind == nameToken:
			if c.at(2).is("<") { // it may be a call with types, which is not followed: pool.query<Row>(text)
				r.noteCall(c.at(1).text, []value{{}})
			}
			v = r.member(v, c.cut(2)[1].text)
		case t.among("?. ++ --"), t.is("!") && c.at(1).is("."):
			c.take()
		case t.is("("):
			v = r.call(v, r.items(c.take().children, "("))
		case t.is("["):
			v = r.subscript(v, c.take().children)
		case t.kind == templateToken && !r.dialect.isPython(): // as in $`ls`
			v = r.call(v, []value{r.primary(c)})
		case tests:
			r.use(v)
			return value{}
		default:
			return v
		}
	}
}

// keywords end an expression that has not begun.
const keywords = "for in if else import const let var return"

func (r *reader) primary(c *cursor) value {
	t, isPython := c.at(0), r.dialect.isPython()
	if r.reach(t); !isPython && isFunction(c) {
		return value{files: r.callback(c, "", nil).files}
	}
	switch {
	case t.kind == stringToken || t.kind == templateToken:
		v := r.text(c.take())
		for isPython && (c.at(0).kind == stringToken || c.at(0).kind == templateToken) {
			v = r.combine(v, r.text(c.take()), concatenate)
		}
		return v
	case t.kind == numberToken:
		return text(c.take().text)
	case t.kind == regexToken:
		c.take()
	case t.kind == magicToken:
		r.magic(c.take().text)
	case t.kind == groupToken:
		items := r.items(c.take().children, t.text)
		if t.is("(") && len(items) == 1 && !(&cursor{t.children}).at(len(t.children)-1).is(",") {
			return items[0]
		}
		return listOf(r.useAll(items))
	case isPython && t.is("lambda"):
		if n := c.find(func(t *token) bool { return t.is(":") }); n >= 0 {
			r.function(c.cut(n + 1)[1:n], nil, func() value { return r.expression(c) })
		}
	case t.kind == nameToken && (!t.among(keywords) || t.is("import") && !isPython):
		return r.name(c.take().text)
	}
	return value{}
}

// isFunction reports whether JavaScript's function f(a) {}, a => b, (a) => b or a method m(a) {} comes next.
func isFunction(c *cursor) bool {
	t := c.at(0)
	typed := t.is("(") && c.at(1).is(":") && c.at(2).kind == nameToken && c.at(3).is("=>")
	method := t.kind == nameToken && c.at(1).is("(") && c.at(2).is("{") && c.at(2).line == c.at(1).line
	return t.is("function") || c.at(1).is("=>") || typed || method
}

// callback reads a JavaScript function that is given some arguments, and returns what it gives back if that is
// one expression.
func (r *reader) callback(c *cursor, name string, args []value) (result value) {
	declares := c.skip("function")
	c.skip("*")
	if c.at(0).kind == nameToken && !c.at(1).is("=>") {
		if name = c.take().text; declares {
			r.bind(name, value{})
			defer func() { r.bind(name, value{files: result.files}) }()
		}
	}
	parameters := []token{*c.take()}
	if parameters[0].is("(") {
		parameters = parameters[0].children
	}
	if n := c.find(func(t *token) bool { return t.is("{") || t.is("=>") }); n >= 0 {
		c.cut(n)
	}
	c.skip("=>")
	return r.body(c, name, parameters, args)
}

func (r *reader) text(t *token) value {
	if t.kind == stringToken {
		return text(t.text)
	}
	v := text("")
	for i := range t.children {
		part := text(t.children[i].text)
		if t.children[i].kind == groupToken {
			part = r.use(first(r.items(t.children[i].children, "(")))
		}
		v = r.combine(v, part, concatenate)
	}
	return v
}

// items reads what brackets hold: arguments, a list, an object or a comprehension.
func (r *reader) items(tokens []token, bracket string) (items []value) {
	if n := slices.IndexFunc(tokens, func(t token) bool { return t.is("for") }); n > 0 && r.dialect.isPython() {
		r.within(true, func() {
			r.use(r.statements(tokens[n:]))
			items = r.items(tokens[:n], bracket)
		})
		return items
	}
	// Its parameters have commas too.
	if r.dialect.isPython() && slices.ContainsFunc(tokens, func(t token) bool { return t.is("lambda") }) {
		return []value{derived(r.use(r.statements(tokens)))}
	}
	for _, part := range split(tokens) {
		c, key := &cursor{part}, ""
		if bracket == "{" && c.at(1).is(":") && c.at(0).kind != groupToken || r.dialect.isPython() && c.at(1).is("=") {
			key = c.cut(2)[0].text
		}
		spreads, v := c.at(0).among("... *"), value{}
		if c.at(0).is("{") {
			v = r.expression(c)
		}
		if !c.done() {
			r.use(v)
			v = r.statements(c.tokens)
		}
		if v.key = key; spreads {
			items = append(items, spread(r.use(v))...)
		} else {
			items = append(items, v)
		}
	}
	return items
}

func (r *reader) subscript(v value, tokens []token) value {
	index := r.use(r.statements(tokens))
	if slices.ContainsFunc(tokens, func(t token) bool { return t.is(":") }) {
		if from, _ := strconv.Atoi((&cursor{tokens}).at(0).text); len(tokens) == 2 && from > 0 && from <= len(v.items) {
			return listOf(v.items[from:])
		}
		return derived(r.use(v))
	}
	key, known := index.literal()
	n, err := strconv.Atoi(key)
	switch {
	case r.isEnvironment(v):
		return r.variables(index)
	case err == nil && len(tokens) == 1 && n >= 0 && n < len(v.items):
		return v.items[n]
	case err == nil && len(v.items) > 0: // past the end of what is known
		return derived(r.use(v))
	case known && err != nil && (v.member == "" || !r.dialect.isPython()):
		return r.member(v, key)
	case v.member != "" && !r.dialect.isPython() && r.entry(v.member+".any") == nil:
		r.Unknown("it uses a part of " + script.Short(v.member) + " that is only known at run time")
	}
	return r.use(v).element()
}

// isEnvironment reports whether a value is the environment, or a copy of it.
func (r *reader) isEnvironment(v value) bool {
	return slices.Contains(v.secrets, environment) && len(v.texts) == 0 && (!v.list || len(v.items) > 0)
}

// variables returns the value of each variable that a value may name.
func (r *reader) variables(names value) value {
	var values []value
	for _, name := range names.spellings() {
		v := value{}
		switch known := r.Getenv(name); {
		case strings.ContainsAny(name, paths.Hole+given):
			v = value{texts: []string{paths.Hole}, secrets: []string{environment}}
		case secret.Name(name):
			v.secrets = []string{name}
		case known != paths.Hole:
			v = text(known)
		}
		values = append(values, v)
	}
	return listOf(values).element()
}

package code

import (
	"slices"
	"strings"

	"toolgate/runtime/script"
)

// A cursor moves through the tokens of one group.
type cursor struct{ tokens []token }

var noToken token

func (c *cursor) at(i int) *token {
	if i < 0 || i >= len(c.tokens) {
		return &noToken
	}
	return &c.tokens[i]
}

func (c *cursor) done() bool { return len(c.tokens) == 0 }

func (c *cursor) take() *token {
	t := c.at(0)
	c.tokens = c.tokens[min(1, len(c.tokens)):]
	return t
}

// skip passes one of some words or signs, and reports whether it was there.
func (c *cursor) skip(list string) bool {
	if !c.at(0).among(list) {
		return false
	}
	c.take()
	return true
}

// lookahead bounds a search for the end of a pattern or a type, so that reading stays linear.
const lookahead = 32

// find returns how far ahead in the statement a token is, or -1.
func (c *cursor) find(wanted func(*token) bool) int {
	for i := range min(lookahead, len(c.tokens)) {
		if t := &c.tokens[i]; wanted(t) {
			return i
		} else if t.kind == breakToken || t.kind == blockToken || t.is(";") {
			break
		}
	}
	return -1
}

func (c *cursor) cut(n int) []token {
	head := c.tokens[:n]
	c.tokens = c.tokens[n:]
	return head
}

// split returns the parts of a list between its commas.
func split(tokens []token) (parts [][]token) {
	for len(tokens) > 0 {
		n := slices.IndexFunc(tokens, func(t token) bool { return t.is(",") })
		if n < 0 {
			return append(parts, tokens)
		}
		parts, tokens = append(parts, tokens[:n]), tokens[n+1:]
	}
	return parts
}

// A scope holds the variables that a function or a block has set.
type scope struct {
	values map[string]value
	own    map[string]bool // those that it declares, which end with it
	outer  *scope
}

func (s *scope) lookup(name string) (value, bool) {
	for ; s != nil; s = s.outer {
		if v, ok := s.values[name]; ok {
			return v, true
		}
	}
	return value{}, false
}

func (r *reader) bind(name string, v value) {
	if r.scope.values == nil {
		r.scope.values, r.scope.own = map[string]value{}, map[string]bool{}
	}
	v.key, v.name = "", name
	r.scope.values[name], r.bound[name] = v, true
}

// within reads a function or a block.
// After a block, which may not have run, a variable has its old value or its new one.
func (r *reader) within(function bool, read func()) {
	inner := &scope{outer: r.scope}
	r.scope = inner
	read()
	if r.scope = inner.outer; function && r.dialect.isPython() {
		return
	}
	for name, v := range inner.values {
		if inner.own[name] || !r.affordsValue(&v) {
			continue
		}
		if old, ok := r.scope.lookup(name); ok && v.member == "" {
			v = either(old, v)
			v.member = old.member
		}
		r.bind(name, v)
	}
}

// assign gives values to a name, or to the names of a pattern such as [a, b] or {c: d}.
func (r *reader) assign(pattern []token, v value, declares bool) {
	parts := split(pattern)
	if len(parts) == 1 {
		r.assignOne(parts[0], v, declares)
		return
	}
	r.assignEach(parts, v, declares)
}

func (r *reader) assignEach(parts [][]token, v value, declares bool) {
	for i, part := range parts {
		item := derived(v)
		if i < len(v.items) {
			item = v.items[i]
		}
		r.assignOne(part, item, declares)
	}
}

func (r *reader) assignOne(part []token, v value, declares bool) {
	c := &cursor{part}
	c.skip("... * **")
	switch t := c.take(); {
	case c.at(0).is(".") || c.at(0).is("["):
		r.use(v)
	case t.kind == nameToken:
		if i := slices.IndexFunc(c.tokens, func(t token) bool { return t.is("=") }); i >= 0 { // a default
			v = either(r.use(r.statements(c.tokens[i+1:])), v)
		}
		r.bind(t.text, v)
		r.scope.own[t.text] = r.scope.own[t.text] || declares
	case t.is("{"):
		for _, member := range split(t.children) {
			if c := (&cursor{member}); c.at(1).among(": as") {
				r.assignOne(member[2:], r.member(v, c.at(0).text), declares)
			} else {
				r.assignOne(member, r.member(v, c.at(0).text), declares)
			}
		}
	case t.kind == groupToken:
		r.assignEach(split(t.children), v, declares)
	}
}

// statements reads a list of them, and returns the value of the last.
func (r *reader) statements(tokens []token) (last value) {
	for c := (&cursor{tokens}); !c.done(); {
		before := len(c.tokens)
		if t := c.at(0); t.kind != breakToken && !t.is(";") {
			r.use(last)
			last = r.statement(c)
		}
		if len(c.tokens) == before {
			c.take()
		}
	}
	return last
}

// clauses begin a statement, and change nothing about the expression that follows.
const clauses = "if elif else while try except finally with return raise throw assert async export default do " +
	"switch case del global nonlocal"

func (r *reader) statement(c *cursor) value {
	inClause, returns := false, false
	for ; c.at(0).among(clauses); inClause = true {
		returns = c.take().is("return")
	}
	t, isPython := c.at(0), r.dialect.isPython()
	r.reach(t)
	switch {
	case t.kind == magicToken:
		r.magic(c.take().text)
	case t.kind == blockToken, t.is("{") && !isPython:
		r.within(false, func() { r.use(r.statements(c.take().children)) })
	case isPython && t.among("import from"):
		r.importPython(c)
	case !isPython && t.is("import") && !c.at(1).is("(") && !c.at(1).is("."):
		r.importJavaScript(c)
	case t.is("for"):
		r.loop(c)
	case isPython && t.among("def class"):
		r.define(c)
	case !isPython && t.among("const let var using"):
		r.declare(c)
	case isPython && r.unpack(c, inClause):
	default:
		v := r.expression(c)
		if returns {
			r.returns = merged(r.returns, v.files)
		}
		if isPython && c.skip("as") {
			r.assignOne([]token{*c.take()}, v, false)
		}
		return v
	}
	return value{}
}

func (r *reader) reach(t *token) {
	if t.line > 0 && r.nesting == 0 {
		r.line = t.line
	}
}

// unpack reads Python's a, b = c and a: int = b, if that is what comes.
func (r *reader) unpack(c *cursor, isCondition bool) bool {
	n := c.find(func(t *token) bool { return t.is("=") })
	isPattern := n > 0 && (c.at(1).is(",") || c.at(1).is(":") && !isCondition || n == 1 && c.at(0).kind == groupToken)
	// A call must be read.
	if !isPattern || slices.ContainsFunc(c.tokens[1:n], func(t token) bool { return t.is("(") }) {
		return false
	}
	pattern := c.cut(n)
	c.take()
	items := []value{r.expression(c)}
	for c.skip(",") {
		items = append(items, r.expression(c))
	}
	v := items[0]
	if len(items) > 1 {
		v = listOf(items)
	}
	r.assign(pattern, v, false)
	return true
}

// declare reads JavaScript's const a = b, {c} = d.
func (r *reader) declare(c *cursor) {
	for c.take(); !c.done(); {
		pattern, v := c.cut(1), value{}
		if n := c.find(func(t *token) bool { return t.is("=") }); c.at(0).is(":") && n > 0 { // a type
			c.cut(n)
		}
		if c.skip("=") {
			if c.skip("async"); isFunction(c) {
				v.files = r.callback(c, pattern[0].text, nil).files
			} else {
				v = r.expression(c)
			}
		}
		if r.assignOne(pattern, v, true); !c.skip(",") {
			return
		}
	}
}

// loop reads the head of a for, and gives its variable what it runs over.
func (r *reader) loop(c *cursor) {
	c.take()
	if !r.dialect.isPython() {
		c.skip("await")
		c = &cursor{c.take().children}
		defer func() { r.use(r.statements(c.tokens)) }()
	}
	n := c.find(func(t *token) bool { return t.among("in of") })
	if n < 0 {
		return
	}
	pattern := &cursor{c.cut(n)}
	pattern.skip("const let var")
	overKeys := c.take().is("in") && !r.dialect.isPython()
	over := r.binary(c, logical)
	if overKeys || r.isEnvironment(over) {
		over = value{}
	}
	r.assign(pattern.tokens, r.use(over).element(), false)
}

// define reads Python's def and class.
func (r *reader) define(c *cursor) {
	isClass := c.take().is("class")
	name := c.take().text
	r.bind(name, value{})
	var parameters []token
	if c.at(0).is("(") {
		parameters = c.take().children
	}
	if isClass {
		r.items(parameters, "(")
		parameters = nil
	}
	if n := c.find(func(t *token) bool { return t.is(":") }); n >= 0 {
		c.cut(n + 1)
	}
	r.bind(name, value{files: r.body(c, name, parameters, nil).files})
}

// enter begins a level of nesting, unless that is one too many.
func (r *reader) enter() bool {
	if r.depth > 4*maxNesting {
		r.Unknown("it is nested too deeply to read")
		return false
	}
	r.depth++
	return true
}

// dotted reads a name such as os.path, or ..sibling.
func dotted(c *cursor) string {
	var name strings.Builder
	for joined := true; c.at(0).among(". ... *") || joined && c.at(0).kind == nameToken && !c.at(0).is("import"); {
		t := c.take()
		name.WriteString(t.text)
		joined = t.kind == signToken
	}
	return name.String()
}

func (r *reader) importPython(c *cursor) {
	from := ""
	if c.take().is("from") {
		from = dotted(c)
		if !c.skip("import") { // yield from, or raise ... from
			return
		}
		if c.at(0).is("(") {
			c = &cursor{c.take().children}
		}
	}
	for more := true; more; more = c.skip(",") {
		name := dotted(c)
		root, _, _ := strings.Cut(name, ".")
		switch {
		case name == "":
		case name == "*":
			r.importAll(from)
		case from != "" && c.skip("as"):
			r.bind(c.take().text, r.member(r.module(from), name))
		case from != "":
			r.bind(name, r.member(r.module(from), name))
		case c.skip("as"):
			r.bind(c.take().text, r.module(name))
		default:
			r.bind(root, r.module(root))
		}
	}
}

func (r *reader) importAll(module string) {
	if e := r.entry(module); e == nil || e.does != computes {
		r.Unknown("it imports all of " + script.Short(module))
	}
	if !r.affords(len(r.library) * 4) {
		return
	}
	for name := range r.library {
		if member, ok := strings.CutPrefix(name, module+"."); ok {
			r.bind(member, r.resolve(name))
		}
	}
}

func (r *reader) importJavaScript(c *cursor) {
	c.take()
	n := c.find(func(t *token) bool { return t.kind == stringToken })
	if n < 0 {
		return
	}
	names := &cursor{c.cut(n)}
	module := r.require(text(c.take().text))
	for !names.done() {
		if t := names.at(0); t.among("as from type") || t.kind == signToken {
			names.take()
		} else {
			r.assignOne(names.cut(1), module, true)
		}
	}
}

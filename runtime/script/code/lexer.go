package code

import (
	"strconv"
	"strings"

	"toolgate/runtime/paths"
	"toolgate/runtime/script"
	"toolgate/runtime/wordlist"
)

// A token is a word of Python, JavaScript or awk.
// What brackets or an indented block hold are the children of one token.
type token struct {
	kind     kind
	text     string
	line     int
	children []token
}

type kind uint8

const (
	endToken kind = iota
	nameToken
	numberToken
	stringToken
	templateToken // its children are strings and groups
	regexToken
	signToken
	groupToken // its text is the opening bracket
	blockToken
	breakToken // the end of a statement; its text is the indentation that follows
	magicToken // a line of a cell that begins with ! or %
)

func (t *token) is(text string) bool {
	return t.text == text && (t.kind == nameToken || t.kind == signToken || t.kind == groupToken)
}

func (t *token) among(list string) bool {
	return (t.kind == nameToken || t.kind == signToken) && wordlist.Has(list, t.text)
}

// A dialect is what sets a language's words apart.
type dialect uint8

const (
	javascript dialect = iota
	python
	pythonCell
	awk
	other // any language with quotes, backquotes and # comments
)

// maxNesting is far above real code, and far below the end of the stack.
const maxNesting = 100

// given stands in a string for what the shell fills in, as the $f in python -c "open('$f')".
const given = "\x02"

type lexer struct {
	dialect
	rest   string
	line   int
	depth  int
	broken bool // brackets or quotes do not pair, or a part of the code itself is only known at run time
}

func (d dialect) isPython() bool { return d == python || d == pythonCell }

// lex splits a program into tokens, and reports whether it made sense of all of it.
func lex(text string, d dialect) ([]token, bool) {
	l := lexer{dialect: d, rest: strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), line: 1}
	if strings.HasPrefix(text, "#!") {
		l.until("\n")
	}
	tokens := l.tokens(0)
	if d.isPython() {
		tokens, _ = l.blocks(tokens, 0, 0)
	}
	return tokens, !l.broken
}

func (l *lexer) take(n int) string {
	taken := l.rest[:min(n, len(l.rest))]
	l.rest, l.line = l.rest[len(taken):], l.line+strings.Count(taken, "\n")
	return taken
}

func (l *lexer) until(end string) string {
	text, _, _ := strings.Cut(l.rest, end)
	return l.take(len(text))
}

// field is the closer of an f-string's expression, which also ends at its format.
const field = ':'

// tokens reads up to a closing bracket.
func (l *lexer) tokens(closer byte) (tokens []token) {
	if l.depth++; l.depth > maxNesting {
		l.rest, l.broken = "", true
	}
	defer func() { l.depth-- }()
	for last := (token{kind: breakToken}); l.rest != ""; {
		c := l.rest[0]
		if closer == field && (c == '}' || c == ':' || c == '!' && !strings.HasPrefix(l.rest, "!=")) {
			return tokens
		}
		if c == closer && c != 0 {
			l.take(1)
			return tokens
		}
		if t := l.next(&last, closer); t.kind != endToken {
			tokens, last = append(tokens, t), t
		}
	}
	l.broken = l.broken || closer != 0
	return tokens
}

// signs are those of several characters, the longest first.
const signs = "=== !== ... ??= ||= &&= == != <= >= => := -> && || ?? ?. += -= *= /= |= ++ -- ** // >> <<"

// next reads one token, or a blank or a comment, for which it returns none.
func (l *lexer) next(last *token, closer byte) (t token) {
	t.line = l.line
	switch c := l.rest[0]; {
	case c == '\n' && (l.isPython() && closer == 0 || l.dialect == awk):
		l.take(1)
		t.kind, t.text = breakToken, l.take(len(l.rest)-len(strings.TrimLeft(l.rest, " \t")))
	case c == '\\':
		l.take(2)
		l.broken = l.broken || l.line == t.line // a name spelt with an escape
	case c <= ' ':
		l.broken = l.broken || c == paths.Hole[0]
		l.take(1)
	case c == '#' && l.dialect != javascript, l.dialect == javascript && strings.HasPrefix(l.rest, "//"):
		l.until("\n")
	case l.dialect == javascript && strings.HasPrefix(l.rest, "/*"):
		l.until("*/")
		l.take(2)
	case l.dialect == pythonCell && closer == 0 && (c == '!' || c == '%') && (last.kind == breakToken || last.is("=")):
		if t.kind = magicToken; strings.HasPrefix(l.rest, "%%") {
			t.text = l.take(len(l.rest))
		} else {
			t.text = l.until("\n")
		}
	case c == '"', c == '\'' && l.dialect != awk, c == '`' && (l.dialect == javascript || l.dialect == other):
		return l.quoted("")
	case script.IsNamePart(c):
		return l.word()
	case c == '(' || c == '[' || c == '{':
		t.kind, t.text = groupToken, l.take(1)
		t.children = l.tokens(")]}"[strings.IndexByte("([{", c)])
	case c == '/' && !l.isPython() && l.dialect != other && awaitsValue(last):
		t.kind, t.text = regexToken, l.regex()
	default:
		l.broken = l.broken || c == ')' || c == ']' || c == '}'
		n := min(3, len(l.rest))
		for n > 1 && !wordlist.Has(signs, l.rest[:n]) {
			n--
		}
		t.kind, t.text = signToken, l.take(n)
	}
	return t
}

func (l *lexer) word() token {
	n := len(script.LeadingName(l.rest))
	t := token{kind: nameToken, line: l.line, text: l.take(n)}
	if script.IsDigit(t.text[0]) {
		t.kind = numberToken
	}
	quoted := strings.HasPrefix(l.rest, `"`) || strings.HasPrefix(l.rest, "'")
	if quoted && l.isPython() && len(t.text) <= 2 && strings.Trim(t.text, "rRbBuUfFtT") == "" {
		return l.quoted(strings.ToLower(t.text))
	}
	return t
}

// awaitsValue tells the slash of a regular expression from that of a division, by what comes before it.
func awaitsValue(last *token) bool {
	return last.kind == breakToken || last.kind == signToken && !last.among("++ -- <") || last.is("{") ||
		last.among("return typeof case in of else await yield void print if unless split")
}

func (l *lexer) regex() string {
	inClass := false
	for n := 1; n < len(l.rest); n++ {
		switch c := l.rest[n]; {
		case c == '\\':
			n++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			return l.take(n + 1)
		case c == '\n':
			l.broken = true
			return l.take(n)
		}
	}
	l.broken = true
	return l.take(len(l.rest))
}

// quoted reads a string. The prefix is Python's: r, f and so on.
func (l *lexer) quoted(prefix string) token {
	t, quote := token{kind: templateToken, line: l.line}, l.rest[:1]
	if triple := quote + quote + quote; l.isPython() && strings.HasPrefix(l.rest, triple) {
		quote = triple
	}
	l.take(len(quote))
	raw, formats := strings.Contains(prefix, "r"), strings.ContainsAny(prefix, "ft")
	var text []byte
	insert := func(expression []token) {
		t.children = append(t.children, token{kind: stringToken, text: string(text)},
			token{kind: groupToken, text: "(", children: expression})
		text = text[:0]
	}
	for !strings.HasPrefix(l.rest, quote) {
		switch {
		case l.rest == "" || l.rest[0] == '\n' && (quote == `"` || quote == "'"):
			l.broken, quote = true, ""
		case l.rest[0] == '\\' && raw:
			text = append(text, l.take(2)...)
		case l.rest[0] == '\\':
			text = append(text, l.escape()...)
		case formats && (strings.HasPrefix(l.rest, "{{") || strings.HasPrefix(l.rest, "}}")):
			text = append(text, l.take(2)[0])
		case formats && l.rest[0] == '{':
			l.take(1)
			insert(l.tokens(field))
			if strings.HasPrefix(l.rest, "}") { // a format, as in {x:>{width}}, is read on as text
				l.take(1)
			}
		case quote == "`" && strings.HasPrefix(l.rest, "${"):
			l.take(2)
			insert(l.tokens('}'))
		default:
			text = append(text, strings.Replace(l.take(1), paths.Hole, given, 1)...)
		}
	}
	l.take(len(quote))
	if t.children == nil && quote != "`" {
		t.kind, t.text = stringToken, string(text)
	} else {
		t.children = append(t.children, token{kind: stringToken, text: string(text)})
	}
	return t
}

func (l *lexer) escape() string {
	if r, _, tail, err := strconv.UnquoteChar(l.rest, '"'); err == nil && r > rune(given[0]) {
		l.take(len(l.rest) - len(tail))
		return string(r)
	}
	switch escape := l.take(2); {
	case escape == "\\\n":
		return ""
	case l.isPython() && escape != `\'`:
		return escape
	default:
		return escape[1:]
	}
}

// blocks gathers the lines that are indented further than some into a token each, and returns what is left.
func (l *lexer) blocks(tokens []token, indent, depth int) (own, rest []token) {
	for len(tokens) > 0 {
		t := tokens[0]
		switch blank := len(tokens) == 1 || tokens[1].kind == breakToken; {
		case t.kind != breakToken:
			own, tokens = append(own, t), tokens[1:]
		case blank:
			tokens = tokens[1:]
		case len(t.text) < indent:
			return own, tokens
		case len(t.text) > indent && len(own) > 0 && own[len(own)-1].is(":") && depth < maxNesting:
			t.kind = blockToken
			t.children, tokens = l.blocks(tokens[1:], len(t.text), depth+1)
			own = append(own, t)
		default:
			own, tokens = append(own, t), tokens[1:]
		}
	}
	return own, nil
}

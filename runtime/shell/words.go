package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/pattern"
	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
)

// A field is a word after expansion, as far as that is known.
type field struct {
	text    string // a hole stands for each unknown part that has no default
	written string // unquoted, but not expanded
	glob    string // text as a pattern, if it is one

	unknown  bool // some part is
	blind    bool // the first part is
	document bool // it holds the text of a here-document
}

var unknown = field{text: paths.Hole, written: "…", unknown: true, blind: true}

func literal(text string) field { return field{text: text, written: text} }

// holed returns the field of a text that may have holes.
func holed(text string) field {
	return field{text: text, written: paths.Show(text), unknown: strings.Contains(text, paths.Hole), blind: strings.HasPrefix(text, paths.Hole)}
}

func (f field) shown() string {
	if f.unknown {
		return paths.Show(f.text)
	}
	return f.text
}

// An expansion builds the fields of one word.
type expansion struct {
	fields []field
	whole  bool // as in an assignment: no splitting and no globs

	current    field
	text, glob []byte
	started    bool
	wild       bool
}

func (e *expansion) add(text string, quoted bool) {
	e.started = e.started || quoted || text != ""
	if !e.wild && !quoted && !e.whole && strings.ContainsAny(text, "*?[") {
		e.wild, e.glob = true, append(e.glob[:0], pattern.QuoteMeta(string(e.text), 0)...)
	}
	if e.text = append(e.text, text...); e.wild && quoted {
		e.glob = append(e.glob, pattern.QuoteMeta(text, 0)...)
	} else if e.wild {
		e.glob = append(e.glob, text...)
	}
}

// doubt notes that what comes next is a guess.
func (e *expansion) doubt() {
	e.current.blind = e.current.blind || len(e.text) == 0
	e.current.unknown = true
}

func (e *expansion) hole() {
	e.doubt()
	e.add(paths.Hole, true)
}

func (e *expansion) flush() {
	if e.started {
		if e.current.text = string(e.text); e.wild && pattern.HasMeta(string(e.glob), 0) {
			e.current.glob = string(e.glob)
		}
		e.fields = append(e.fields, e.current)
	}
	e.current, e.text, e.started, e.wild = field{}, e.text[:0], false, false
}

// insert adds the result of an expansion, which is split and globbed unless it is quoted.
func (w *walker) insert(e *expansion, value field, quoted bool, at world) {
	split := !quoted && !e.whole
	if !w.budget.Borrow(len(value.text)*budget.Byte) || split && w.find(at.vars, "IFS") != nil {
		e.hole()
		return
	}
	e.current.blind = e.current.blind || value.blind && len(e.text) == 0
	for rest := value.text; ; rest = rest[1:] {
		e.current.unknown, e.current.document = e.current.unknown || value.unknown, e.current.document || value.document
		end := strings.IndexAny(rest, " \t\n")
		if end < 0 || !split || !w.budget.Borrow(budget.Word) {
			e.add(rest, !split)
			return
		}
		e.add(rest[:end], false)
		e.flush()
		rest = rest[end:]
	}
}

// words expands the words of a command, following the commands that they substitute.
func (w *walker) words(words []*syntax.Word, at *world) []field {
	fields := make([]field, 0, len(words))
	for _, word := range words {
		if text, ok := plainText(word); ok {
			fields = append(fields, literal(text))
			continue
		}
		e := expansion{fields: fields}
		w.braces(word, func(word *syntax.Word) {
			w.parts(&e, word.Parts, false, at)
			e.flush()
		})
		own := e.fields[len(fields):]
		for i := range own {
			if own[i].written = own[i].shown(); len(own) == 1 {
				own[i].written = w.written(word)
			}
		}
		fields = e.fields
	}
	return fields
}

// word expands a word that stays one, as an assigned value does.
func (w *walker) word(word *syntax.Word, at *world) field {
	if word == nil {
		return literal("")
	}
	if text, ok := plainText(word); ok {
		return literal(text)
	}
	e := expansion{whole: true}
	w.parts(&e, word.Parts, false, at)
	return e.result(w.written(word))
}

func (e *expansion) result(written string) field {
	e.current.text, e.current.written = string(e.text), written
	return e.current
}

// plainText returns the text of the usual word, in which there is nothing to expand.
func plainText(word *syntax.Word) (string, bool) {
	if len(word.Parts) != 1 {
		return "", false
	}
	switch part := word.Parts[0].(type) {
	case *syntax.Lit:
		for i := range len(part.Value) {
			if c := part.Value[i]; c == '\\' || c == '~' || c == '{' || c == '*' || c == '?' || c == '[' {
				return "", false
			}
		}
		return part.Value, true
	case *syntax.SglQuoted:
		return part.Value, !part.Dollar
	case *syntax.DblQuoted:
		if len(part.Parts) == 1 {
			if lit, ok := part.Parts[0].(*syntax.Lit); ok {
				return unescape(lit.Value, inQuotes), true
			}
		}
	}
	return "", false
}

// maxBraces bounds the recursion of a brace expansion, whose length the budget bounds.
const maxBraces = 32

func (w *walker) braces(word *syntax.Word, each func(*syntax.Word)) {
	groups := 0
	for _, part := range word.Parts {
		if lit, ok := part.(*syntax.Lit); ok {
			groups += strings.Count(lit.Value, "{")
		}
	}
	if groups > maxBraces {
		w.budget.Exhaust()
	}
	split := *word
	if groups == 0 || w.budget.Exhausted() || !syntax.SplitBraces(&split) {
		each(word)
		return
	}
	cost := (groups+1)*budget.Command/4 + len(w.sourceOf(word))*budget.Byte
	for expanded, err := range expand.BracesSeq(nil, &split) {
		if err != nil || !w.budget.Spend(cost) {
			w.budget.Exhaust()
			return
		}
		each(&syntax.Word{Parts: joinLits(expanded.Parts)})
	}
}

// joinLits puts together again what brace expansion has cut, so that ~/ is seen whole.
func joinLits(parts []syntax.WordPart) (joined []syntax.WordPart) {
	for _, part := range parts {
		lit, ok := part.(*syntax.Lit)
		if n := len(joined); ok && n > 0 {
			if last, ok := joined[n-1].(*syntax.Lit); ok {
				joined[n-1] = &syntax.Lit{Value: last.Value + lit.Value}
				continue
			}
		}
		joined = append(joined, part)
	}
	return joined
}

func (w *walker) parts(e *expansion, parts []syntax.WordPart, quoted bool, at *world) {
	for i, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			if quoted {
				e.add(unescape(part.Value, inQuotes), true)
			} else if i == 0 {
				e.unquoted(w.tilde(e, part.Value, len(parts) > 1, *at))
			} else {
				e.unquoted(part.Value)
			}
		case *syntax.SglQuoted:
			e.add(singleQuoted(part), true)
		case *syntax.DblQuoted:
			if !slices.ContainsFunc(part.Parts, isList) { // "$@" may be no word at all
				e.add("", true)
			}
			w.parts(e, part.Parts, true, at)
		case *syntax.ParamExp:
			w.parameter(e, part, quoted, at)
		case *syntax.CmdSubst:
			w.insert(e, w.substitute(part, *at), quoted, *at)
		case *syntax.ProcSubst:
			w.subshell(part.Stmts, []world{*at})
			e.add("/dev/fd/63", true)
		case *syntax.ExtGlob:
			if strings.ContainsAny(part.Pattern.Value, "`$") {
				w.doubt(w.sourceOf(part), "an extended glob may hide a command")
			}
			e.add(part.Op.String()+part.Pattern.Value+")", false)
			e.doubt()
		default:
			w.scan(part, at)
			e.hole()
		}
	}
}

func (e *expansion) unquoted(text string) {
	for {
		before, after, escaped := strings.Cut(text, `\`)
		if e.add(before, false); !escaped || after == "" {
			return
		}
		e.add(after[:1], true)
		text = after[1:]
	}
}

// tilde expands the start of a word, or of a value as in of=~/x, and returns the rest.
func (w *walker) tilde(e *expansion, text string, more bool, at world) string {
	if name, value, ok := strings.Cut(text, "=~"); ok && syntax.ValidName(name) {
		e.add(name+"=", true)
		text = "~" + value
	}
	prefix, _, slash := strings.Cut(text, "/")
	if !strings.HasPrefix(prefix, "~") || more && !slash {
		return text
	}
	value := unknown
	switch prefix[1:] {
	case "":
		value, _ = w.value(at, "HOME")
	case "+":
		value, _ = w.value(at, "PWD")
	case "-":
		value, _ = w.value(at, "OLDPWD")
	case path.Base(w.ws.Home):
		value.text = w.ws.Home // a guess, but the one that rules are about
	}
	w.insert(e, value, true, at)
	return text[len(prefix):]
}

// The characters that a backslash escapes; outside quotes, all.
const (
	inQuotes   = "$`\\\""
	inDocument = "$`\\"
	bare       = ""
)

func unescape(text, escapable string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (escapable == bare || strings.IndexByte(escapable, text[i+1]) >= 0) {
			i++
		}
		out = append(out, text[i])
	}
	return string(out)
}

func singleQuoted(part *syntax.SglQuoted) string {
	if !part.Dollar {
		return part.Value
	}
	text, _, _ := expand.Format(&expand.Config{}, part.Value, nil) // without arguments it cannot fail
	text, _, _ = strings.Cut(text, "\x00")
	return text
}

// written returns a word unquoted, with its expansions as they are in the source.
func (w *walker) written(word *syntax.Word) string {
	if text, ok := plainText(word); ok {
		return text
	}
	return string(w.appendWritten(nil, word.Parts, bare))
}

func (w *walker) appendWritten(out []byte, parts []syntax.WordPart, escapable string) []byte {
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			out = append(out, unescape(part.Value, escapable)...)
		case *syntax.SglQuoted:
			out = append(out, singleQuoted(part)...)
		case *syntax.DblQuoted:
			out = w.appendWritten(out, part.Parts, inQuotes)
		default:
			source := w.sourceOf(part)
			if subst, ok := part.(*syntax.CmdSubst); ok && catsDocument(subst) {
				source = "$(cat <<" + w.written(subst.Stmts[0].Redirs[0].Word) + ")" // the text is in a plain form, unless it is prose
			} else if !w.budget.Borrow(len(source) * budget.Byte) {
				source = "…"
			}
			out = append(out, source...)
		}
	}
	return out
}

// document expands a here-document or a here-string.
func (w *walker) document(r *syntax.Redirect, at *world) field {
	e := expansion{whole: true, current: field{document: true}}
	switch {
	case r.Op == syntax.WordHdoc:
		w.parts(&e, r.Word.Parts, false, at)
	case r.Hdoc == nil:
	case r.Word.Lit() == "" || strings.Contains(r.Word.Lit(), `\`): // a quoted delimiter
		e.add(r.Hdoc.Lit(), true)
	default:
		for i, part := range r.Hdoc.Parts {
			if lit, ok := part.(*syntax.Lit); ok {
				e.add(unescape(lit.Value, inDocument), true)
			} else {
				w.parts(&e, r.Hdoc.Parts[i:i+1], true, at)
			}
		}
	}
	return e.result("")
}

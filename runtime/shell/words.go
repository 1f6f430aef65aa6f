package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
)

// An expansion builds the fields of one word.
type expansion struct {
	fields []field
	whole  bool // as in an assignment: no splitting and no globs

	current    field
	text, glob []byte
	named      []byte // text with stand-ins, from the first one on
	unnamed    bool   // some unknown part has no stand-in
	started    bool
	wild       bool
}

func (e *expansion) add(text string, quoted bool) {
	e.started = e.started || quoted || text != ""
	if !quoted && strings.ContainsAny(text, "*?[(") {
		e.beginGlob()
	}
	if e.named != nil {
		e.named = append(e.named, text...)
	}
	e.text = append(e.text, text...)
	if e.wild && quoted {
		e.glob = appendQuoted(e.glob, text)
	} else if e.wild {
		e.glob = append(e.glob, text...)
	}
}

// beginGlob notes that the field may be a pattern, in which its text so far is literal.
func (e *expansion) beginGlob() {
	if !e.wild && !e.whole {
		e.wild, e.glob = true, appendQuoted(e.glob[:0], string(e.text))
	}
}

func appendQuoted(glob []byte, text string) []byte {
	for i := range len(text) {
		if strings.IndexByte(`*?[]()\`, text[i]) >= 0 {
			glob = append(glob, '\\')
		}
		glob = append(glob, text[i])
	}
	return glob
}

// doubt notes that what comes next is a guess.
func (e *expansion) doubt() {
	e.current.blind = e.current.blind || len(e.text) == 0
	e.current.unknown, e.unnamed = true, true
}

func (e *expansion) hole() {
	e.doubt()
	e.add(paths.Hole, true)
}

// addVarying adds a value that has a stand-in.
func (e *expansion) addVarying(value field) {
	if e.named == nil {
		e.named = append([]byte{}, e.text...)
	}
	e.current.blind, e.current.unknown, e.started = e.current.blind || value.blind && len(e.text) == 0, true, true
	e.text, e.named = append(e.text, value.text...), append(e.named, value.standIn...)
	if e.wild {
		e.glob = append(e.glob, value.text...)
	}
}

// end gives the current field its text.
func (e *expansion) end() {
	e.current.text = string(e.text)
	if !e.unnamed {
		e.current.standIn = string(e.named)
	}
}

func (e *expansion) flush() {
	if e.started {
		e.end()
		if e.wild && IsPattern(string(e.glob)) {
			e.current.glob = string(e.glob)
		}
		e.fields = append(e.fields, e.current)
	}
	e.current, e.text, e.started, e.wild = field{}, e.text[:0], false, false
	e.named, e.unnamed = nil, false
}

// stepsPerField pays for the memory of a word that an expansion makes.
const stepsPerField = 10 * budget.Word

// insert adds the result of an expansion, which is split and globbed unless it is quoted.
func (w *walker) insert(e *expansion, value field, quoted bool, at world) {
	split := !quoted && !e.whole
	if !w.budget.Borrow(len(value.text)*budget.Byte) || split && w.find(at.vars, "IFS") != nil && !w.isListing(value) {
		e.hole()
		return
	}
	if value.standIn != "" && (!split || !strings.ContainsAny(value.text, " \t\n*?[(")) {
		e.addVarying(value)
		return
	}
	e.current.blind = e.current.blind || value.blind && len(e.text) == 0
	for rest := value.text; ; rest = rest[1:] {
		e.unnamed = e.unnamed || value.unknown
		e.current.unknown, e.current.document = e.current.unknown || value.unknown, e.current.document || value.document
		end := strings.IndexAny(rest, " \t\n")
		if end < 0 || !split || !w.budget.Borrow(stepsPerField) {
			e.add(rest, !split)
			return
		}
		e.add(rest[:end], false)
		e.flush()
		rest = rest[end:]
	}
}

// words adds to fields the expanded words of a command, following the commands that they substitute.
func (w *walker) words(fields []field, words []*syntax.Word, at *world) []field {
	fields = slices.Grow(fields, len(words))
	for _, word := range words {
		if text, ok := plainText(word); ok {
			fields = append(fields, literal(text))
		} else {
			fields = w.expand(fields, word, at)
		}
	}
	return fields
}

func (w *walker) expand(fields []field, word *syntax.Word, at *world) []field {
	e := expansion{fields: fields}
	variants := w.braces(word)
	if variants == nil {
		variants = []*syntax.Word{word}
	}
	for i, variant := range variants {
		if i > 0 && !w.budget.Borrow(budget.Kept+len(w.sourceOf(word))*stepsPerParsedByte) {
			break
		}
		w.parts(&e, variant.Parts, false, at)
		e.flush()
	}
	own := e.fields[len(fields):]
	for i := range own {
		own[i].written = own[i].shown()
		if len(own) == 1 {
			own[i].written = w.written(word)
		}
	}
	return e.fields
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
	e.end()
	e.current.written = written
	return e.current
}

// special are the bytes that may begin an expansion in an unquoted literal.
var special = [256]bool{'\\': true, '~': true, '{': true, '*': true, '?': true, '[': true}

// plainText returns the text of the usual word, in which there is nothing to expand.
func plainText(word *syntax.Word) (string, bool) {
	if len(word.Parts) != 1 {
		return "", false
	}
	switch part := word.Parts[0].(type) {
	case *syntax.Lit:
		value := part.Value
		for i := range len(value) {
			if special[value[i]] {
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

func (w *walker) parts(e *expansion, parts []syntax.WordPart, quoted bool, at *world) {
	for i, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			switch {
			case quoted:
				e.add(unescape(part.Value, inQuotes), true)
			case i == 0:
				e.unquoted(w.tilde(e, part.Value, len(parts) > 1, *at))
			default:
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
			w.looseQuotes(part, *at)
			w.parameter(e, part, quoted, at)
		case *syntax.CmdSubst:
			value := unknown
			commands := w.captured(func() {
				w.miscounted(part, *at)
				if !w.backquoted(part, quoted, *at) {
					value = w.substitute(part, *at)
				}
			})
			if printed, ok := w.varyingOutput(commands); ok {
				value = printed
			}
			w.insert(e, value, quoted, *at)
		case *syntax.ProcSubst:
			w.lastProcess = w.captured(func() { w.subshell(part.Stmts, alone(*at)) })
			e.add(substitutedFile, true)
		case *syntax.ExtGlob:
			if strings.ContainsAny(part.Pattern.Value, "`$\n") {
				w.doubt(w.sourceOf(part), "an extended glob may hide a command")
			}
			e.beginGlob()
			e.add(part.Op.String()+part.Pattern.Value+")", false)
			if strings.ContainsAny(part.Pattern.Value, `"'`) { // the parser leaves its quotes in
				e.doubt()
			}
		case *syntax.ArithmExp:
			w.looseQuotes(part, *at)
			w.scan(part, at)
			w.insert(e, varying(anyNumber), quoted, *at)
		default:
			w.scan(part, at)
			e.hole()
		}
	}
}

func (e *expansion) unquoted(text string) {
	for {
		before, after, escaped := strings.Cut(text, `\`)
		e.add(before, false)
		if !escaped || after == "" {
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

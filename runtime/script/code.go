package script

import (
	"maps"
	"slices"
	"strings"

	"toolgate/runtime/program"
)

// Code is a Python or JavaScript program, with what it starts from.
type Code struct {
	Language program.Language
	Text     string
	File     string   // that holds it, if one does
	Args     []string // after the program's own name
	Dir      string
	Cell     bool // it is one step of a session: it has the host's helpers, and what earlier steps defined
	Prints   bool // the value of its last expression is printed

	// Getenv returns a variable's value, with a hole for what is unknown.
	Getenv func(name string) string
}

// MaxCode is the size of the largest program that is read. Larger ones are bundles, made by a tool.
const MaxCode = 256 << 10

// StepsPerByte is what reading code costs.
const StepsPerByte = 150

// maxWork bounds the bytes of all the texts that a program's expressions make.
const maxWork = 16 << 20

// A reader goes through a program once, from top to bottom, keeping what it can tell of each variable.
type reader struct {
	Code
	Facts
	dialect dialect
	library map[string]*entry

	scope   *scope
	bound   map[string]bool // every name that is given a value anywhere
	called  map[string]bool // names that are called, or whose methods are, before they have one
	folder  string          // where it has moved to, relative to Dir
	line    int
	depth   int
	work    int
	nesting int // of eval
}

// Read says what a program does.
func (c Code) Read() Facts {
	r := reader{Code: c, scope: &scope{}, bound: map[string]bool{}, called: map[string]bool{}}
	switch {
	case c.Language == program.JavaScript:
		r.dialect, r.library = javascript, javascriptLibrary()
	case c.Cell:
		r.dialect, r.library = pythonCell, pythonLibrary()
	default:
		r.dialect, r.library = python, pythonLibrary()
	}
	if last := r.program(c.Text); c.Prints || c.Cell {
		r.print(last)
	}
	for _, name := range slices.Sorted(maps.Keys(r.called)) {
		if c.Cell && !r.bound[name] {
			r.unknown("it uses " + short(name) + ", which an earlier cell defined")
		}
	}
	return r.Facts
}

// program reads a whole text, and returns the value of its last expression.
func (r *reader) program(text string) value {
	if len(text) > MaxCode || !r.affords(len(text)*StepsPerByte/4) {
		r.unknown("it is too long to read")
		return value{}
	}
	tokens, ok := lex(text, r.dialect)
	if !ok {
		r.unknown("a part of its code cannot be read")
	}
	return r.use(r.statements(tokens))
}

func (r *reader) affords(bytes int) bool {
	if r.work += bytes; r.work > maxWork {
		r.unknown("it is too much work to read")
	}
	return r.work <= maxWork
}

// UsesGlobal reports whether a program uses a global name, outside its strings and comments.
func UsesGlobal(language program.Language, text, name string) bool {
	d := python
	if language == program.JavaScript {
		d = javascript
	}
	if len(text) > MaxCode {
		return true
	}
	tokens, ok := lex(text, d)
	return !ok || usesGlobal(tokens, name, false)
}

// globalObjects hold the global names, or take code that may use them.
const globalObjects = "globalThis global self builtins globals eval exec"

func usesGlobal(tokens []token, name string, inStrings bool) bool {
	before := func(i int) *token { return (&cursor{tokens}).at(i) }
	for i := range tokens {
		t := &tokens[i]
		ofAnother := before(i-1).among(". ?.") && !before(i-2).among(globalObjects) || before(i-1).is("typeof")
		if t.is(name) && !ofAnother || inStrings && t.kind == stringToken && strings.Contains(t.text, name) {
			return true
		}
		if usesGlobal(t.children, name, inStrings || before(i-1).among(globalObjects) || before(i-2).is("globals")) {
			return true
		}
	}
	return false
}

package script

import (
	"maps"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/program"
)

// Code is a Python or JavaScript program, with what it starts from.
type Code struct {
	Language program.Language
	Text     string
	File     string   // that holds it, if one does
	Args     []string // after the program's own name
	Dir      string
	Stored   bool // it is a program of the project, which may load its keys and change rows of its database
	Cell     bool // it is one step of a session: it has the host's helpers, and what earlier steps defined
	Prints   bool // the value of its last expression is printed

	// Getenv returns a variable's value, with a hole for what is unknown.
	Getenv func(name string) string
	Budget *budget.Budget
}

// MaxCode is the size of the largest program that is read. Larger ones are bundles, made by a tool.
const MaxCode = 256 << 10

// stepsPerCodeByte is what reading code costs.
const stepsPerCodeByte = 150

// A reader goes through a program once, from top to bottom, keeping what it can tell of each variable.
type reader struct {
	Code
	Facts
	dialect dialect
	library map[string]*entry

	scope   *scope
	bound   map[string]bool // every name that is given a value anywhere
	called  map[string]bool // names that are called, or whose methods are, before they have one
	shown   []string        // the files of secrets that it prints or writes
	returns []string        // those that the function being read returns
	folder  string          // where it has moved to, relative to Dir
	line    int
	depth   int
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
	for i := range r.Commands {
		command := &r.Commands[i]
		command.Loads = command.Loads && !slices.Contains(r.shown, command.Words[len(command.Words)-1]) && len(r.shown) < maxTexts
	}
	return r.Facts
}

// program reads a whole text, and returns the value of its last expression.
func (r *reader) program(text string) value {
	if len(text) > MaxCode || !r.Budget.Spend(len(text)*stepsPerCodeByte) {
		r.unknown("it is too long to read")
		return value{}
	}
	tokens, ok := lex(text, r.dialect)
	if !ok {
		r.unknown("a part of its code cannot be read")
	}
	return r.use(r.statements(tokens))
}

// affords pays for making or comparing some bytes.
func (r *reader) affords(bytes int) bool { return r.Budget.Spend(bytes * budget.Byte) }

// affordsValue pays for using a variable, which is how a short program could make much work.
func (r *reader) affordsValue(v *value) bool {
	for _, text := range v.texts {
		r.affords(len(text))
	}
	for _, items := range append([][]value{v.items}, v.lists...) {
		for i := range items {
			if !r.affordsValue(&items[i]) {
				return false
			}
		}
	}
	return r.Budget.Spend(budget.Word * (1 + len(v.texts) + len(v.secrets) + len(v.files)))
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

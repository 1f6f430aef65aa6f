// Package code reads programs: Python and JavaScript, the filters of sed, awk and jq, and MongoDB's shell.
// Of any other language, and of calls that it cannot follow, it returns the literals.
package code

import (
	"maps"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/program"
	"toolgate/runtime/script"
	"toolgate/runtime/secret"
)

// Code is a program, with what it starts from.
type Code struct {
	Language program.Language
	Text     string
	File     string   // that holds it, if one does
	Args     []string // after the program's own name
	Dir      string
	Database string // that it is connected to

	Stored bool // it is a program of the project, which may load its keys and change rows of its database
	Cell   bool // it is one step of a session: it has the host's helpers, and what earlier steps defined
	Prints bool // the value of its last expression is printed

	// Getenv returns a variable's value, with a hole for what is unknown.
	Getenv func(name string) string
	Budget *budget.Budget
}

// MaxCode is the size of the largest program that is read. Larger ones are bundles, made by a tool.
const MaxCode = 256 << 10

// stepsPerCodeByte is what reading code costs.
const stepsPerCodeByte = 150

const cannotLex = "a part of its code cannot be read"

// Read says what a program does.
func (c *Code) Read() (r script.Reading) {
	switch {
	case len(c.Text) > MaxCode:
		r.Unreadable("it is larger than 256 KiB")
	case !c.Budget.Spend(len(c.Text) * stepsPerCodeByte):
	case c.Language == program.Python || c.Language == program.JavaScript:
		c.follow(&r)
	case c.Language == program.Mongo:
		c.readMongo(&r)
	default:
		c.readFilter(&r)
	}
	return r
}

// A reader goes through a program from top to bottom, keeping what it can tell of each variable.
type reader struct {
	*Code
	*script.Reading
	suspects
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

	functions map[string][]function
	calls     []ownCall
	callDepth int
	emitted   map[string]bool

	starts, queries bool // it can run a command, or a statement, that has not been followed
}

// follow reads Python or JavaScript.
func (c *Code) follow(reading *script.Reading) {
	r := reader{
		Code: c, Reading: reading, scope: &scope{},
		bound: map[string]bool{}, called: map[string]bool{},
		functions: map[string][]function{}, emitted: map[string]bool{},
	}
	switch {
	case c.Language == program.JavaScript:
		r.dialect, r.library = javascript, javascriptLibrary()
	case c.Cell:
		r.dialect, r.library = pythonCell, pythonLibrary()
	default:
		r.dialect, r.library = python, pythonLibrary()
	}
	tokens := r.lex(c.Text)
	r.gather(tokens, c.Getenv("HOME"))
	if last := r.use(r.statements(tokens)); c.Prints || c.Cell {
		r.print(last)
	}
	r.followCalls()
	for _, name := range slices.Sorted(maps.Keys(r.called)) {
		if c.Cell && !r.bound[name] {
			r.Unknown("it uses " + script.Short(name) + ", which an earlier cell defined")
		}
	}
	for i := range r.Steps {
		step := &r.Steps[i]
		if step.Loads {
			file := step.Words[len(step.Words)-1]
			step.Loads = secret.File(file) && !slices.Contains(r.shown, file) && len(r.shown) < maxTexts
		}
	}
	if r.starts && r.Has(script.UnknownCalls) {
		r.Unknown("", literals(tokens)...)
	}
	if r.queries {
		if statements := statementsIn(literals(tokens), c.Stored); statements != nil {
			r.Unknown("it runs statements that it builds", statements...)
		}
		for _, name := range r.sql {
			r.Files = append(r.Files, script.File{Name: name, Role: program.Runs})
		}
	}
}

func (r *reader) lex(text string) []token {
	tokens, ok := lex(text, r.dialect)
	if !ok {
		r.Unknown(cannotLex)
		r.starts, r.queries = true, true
	}
	return tokens
}

// environment stands for the names of all variables.
const environment = "*"

// printing returns the fact that a secret variable is printed.
func printing(name string) op.Fact {
	if name == environment {
		return op.Fact{Kind: op.PrintsEnvironment}
	}
	return op.Fact{Kind: op.PrintsVariable, Name: name}
}

// affords pays for making or comparing some bytes.
func (r *reader) affords(bytes int) bool { return r.Budget.Spend(bytes * budget.Byte) }

// affordsValue pays for using a variable, which is how a short program could make much work.
func (r *reader) affordsValue(v *value) bool {
	for _, text := range v.texts {
		r.affords(len(text))
	}
	for _, item := range slices.Concat(v.items, slices.Concat(v.others...)) {
		if !r.affordsValue(&item) {
			return false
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

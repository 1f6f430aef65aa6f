// Package program knows what command-line programs do with their arguments.
// All of that knowledge is in data/ or in a policy; Parse only applies it.
package program

import (
	"slices"
)

// A Program describes a program, one of its subcommands, or one of its modes.
type Program struct {
	// Name is every name that it goes by, separated by spaces.
	// In "publish ~pub", pub is an alias that targets spell publish.
	// A subcommand's may be a glob. A mode's is an option (-f), an option with a glob for its value (--format=*Env*),
	// or a glob for any operand (*/merge).
	Name   string
	Syntax Syntax
	Traits Trait

	Effect      Behavior // with none, a subcommand does what its program does
	WithSubject Behavior // the Effect instead, given a Subject, or a request that carries data or changes something

	Language Language
	Prints   Output
	Walk     *Walk

	Phrase  string // what comes between "it" and the target in a prompt: "deletes the database"
	Example string // "dropdb shop => destroy_data shop", one to a line; a test runs each
	// Context lists where its current account, cluster or branch is kept, if no argument says.
	// The first that has one counts:
	// $NAME is a variable, and @NAME or @NAME:VARIABLE one of the files that package effect reads.
	Context string

	// Owns and Reads list paths for the sandbox: what the program may change, and the files of secrets that it
	// may read.
	Owns, Reads []string

	Options  []Option  // any other may take a value or not, so list the common flags too, with the role 0
	Operands []Role    // in order; the one marked Many repeats, or else the last
	Modes    []Program // a mode adds to its program, and its Operands replace the program's
	Sub      []Packed  // named by the first operand; see Add

	acting []Option // of all subcommands: those that write a file or run a command
}

// A Packed is a subcommand that is still encoded, since a command line needs one of the many.
type Packed struct {
	Name string
	data []byte
}

// Add appends a subcommand.
func (p *Program) Add(sub *Program) {
	p.Sub = append(p.Sub, Packed{sub.Name, sub.Encode()})
	for _, option := range slices.Concat(sub.Options, sub.acting) {
		option.Role &= Write | Append | Script | Attached | Keyed
		if option.Role.Is(Write|Append|Script) && !slices.Contains(p.acting, option) {
			p.acting = append(p.acting, option)
		}
	}
}

// Subcommands decodes them all.
func (p *Program) Subcommands() []Program {
	all := make([]Program, len(p.Sub))
	for i := range all {
		all[i] = *decode(p.Sub[i].data)
	}
	return all
}

// An Option gives some option names a role.
type Option struct {
	Names string
	Role  Role
}

// Wraps reports whether it is the program's job to run a command or code that it is given.
func (p *Program) Wraps() bool {
	return p.Traits.Is(Shell|Interpreter) ||
		slices.ContainsFunc(p.Operands, func(r Role) bool { return r.Is(Command | Script | Joined | Code | Runs) }) ||
		slices.ContainsFunc(p.Options, func(o Option) bool { return o.Role.Is(Exec | Command) })
}

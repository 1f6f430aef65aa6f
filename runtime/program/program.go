// Package program knows what command-line programs do with their arguments.
// All of that knowledge is in the tables; Parse only applies it.
package program

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"toolgate/runtime/wordlist"
)

// A Program describes a program, one of its subcommands, or one of its modes.
type Program struct {
	Name     string // every name that it goes by, separated by spaces
	Traits   Trait
	Risk     Risk
	Given    Risk      // its risk instead, if it is given a Subject
	Options  []Option  // those that take a value or have a role; any other is a plain flag
	Operands []Role    // in order; the one marked Many repeats, or else the last
	Modes    []Program // named by options; a mode adds to its program, and its Operands replace the program's
	Sub      []Program // named by the first operand
}

// An Option gives some option names a role.
type Option struct {
	Names string
	Role  Role
}

// Short names for the tables.
type (
	options  = []Option
	operands = []Role
	programs = []Program
)

// A Role says what a program does with an argument. Roles combine.
type Role uint64

// The roles. First, what is done to the file that the argument names.
const (
	Read       Role = 1 << iota
	Write           // created or replaced
	Append          // like Write, but what it holds is kept
	Edit            // changed in place, in content or in mode
	Delete          // a final link is not followed
	Move            // moved away to the Into argument
	Into            // where the other files go: their new name, or their folder
	MakeDir         //
	List            // only its name and size are looked at, which no rule governs
	Link            // the target of a new symbolic link
	Runs            // it is run as code
	Credential      // it is a key that the program uses, and does not show
	Sent            // it, or the argument itself, leaves the machine
	IfExists        // it may be something else, such as a branch: it is a file after -- or if it exists
	AtFile          // it names a file only as @FILE, NAME=@FILE or NAME=<FILE
	InRevision      // it names a file only as REVISION:FILE
	OrRemote        // it is no local file if it is a URL or HOST:PATH
	Saved           // the last part of this URL names the file that goes Into a folder

	// Arguments that are not files.
	Text        // a value that needs no more said of it
	URL         //
	Dir         // the directory to work in
	Base        // the directory that its operands are relative to
	Command     // it and the rest are a command
	Exec        // the arguments after it, up to ; or +, are a command for each file found
	Script      // shell text
	Joined      // it and the rest, joined by spaces, are shell text
	Code        // text in another language
	Variable    // a shell variable that is set
	Placeholder // what xargs replaces in its command
	Method      // of an HTTP request
	Setting     // a key of git's configuration

	// Arguments on which the risk depends.
	Subject // see Program.Given; the project's own folder is none
	Module  // a Subject if it has a version, and so is fetched
	Task    // one of the project's own, of which only the name is known
	Ref     // a branch that is pushed
	Named   // a variable that is printed

	// How the argument is found, and what its presence says.
	Lead     // a first operand that an option with this role stands in for, as grep's -e does
	Last     // no options follow it
	Many     // see Program.Operands
	Attached // the value is optional, and only there if attached
	Suffix   // as Attached, but BSD's sed takes it from the next argument
	Pair     // a name comes before the value
	Filter   // it narrows what find acts on
	Harmless // it does not keep an Inert program from being so

	Pattern = Text | Lead

	// Changes are the roles that change a file; Files are all that name one.
	Changes = Write | Append | Edit | Delete | Move | Into | MakeDir
	Files   = Changes | Read | List | Link | Runs

	valued = Files | Sent | Text | URL | Dir | Base | Command | Script | Joined | Code | Variable | Placeholder | Method | Setting
)

// Is reports whether r has any of the roles.
func (r Role) Is(roles Role) bool { return r&roles != 0 }

// A Trait is something true of a whole command. Traits combine.
type Trait uint64

// The traits. First, how its arguments are written.
const (
	Words     Trait = 1 << iota // -abc is one option, not three
	Bundled                     // the first argument is options even without a dash
	KeyValues                   // options are written NAME=VALUE
	Shared                      // its options are its subcommands' too
	Channel                     // a first argument such as +nightly is an option
	Grouped                     // other words may come before its subcommand
	Wild                        // its names may begin or end with *

	// What it does with files.
	Here        // with no file operand it works on the current directory
	Recursive   //
	Onto        // its destination is the new name even if that is a folder
	Parents     // a source keeps its folders below the destination
	Wipes       // it meets the floors on rm
	Destructive // it is never offered as a whole for "Always allow"
	Stores      // it copies what it reads, and prints none of it
	Reverts     // its files lose what is not committed
	Keeps       // in this mode they do not
	Gate        // it changes what the gate stands on

	// How it runs other commands.
	Inert       // with only Harmless options, it changes nothing about what the command does
	SameShell   // the command shares its shell's directory and variables
	Later       // the script runs at some later point
	Elsewhere   // the command runs on another machine or in a container
	Feeds       // it adds arguments that it reads
	Shell       // with no script or file it runs its input as shell text
	Interpreter // with no code or file it runs its input
	Sed         // its code is sed's, which is harmless but for a few commands
	Awk         // likewise awk's
	Decodes     // what it prints cannot be read from its input

	// What it does with a here-document.
	Passes // copies it to its output
	Prose  // takes it as a message
)

// Is reports whether t has any of the traits.
func (t Trait) Is(traits Trait) bool { return t&traits != 0 }

// Tables lists every known program. An entry that states no risk has its table's.
var Tables = []struct {
	Programs []Program
	Risk     Risk
}{
	{fileTools, Looks}, {textTools, Looks}, {archivers, Looks}, {wrappers, Looks}, {shells, Looks}, {system, Looks},
	{versionControl, Looks}, {platforms, Looks}, {interpreters, Works}, {toolchains, Works}, {packageManagers, Works}, {networkTools, Sends},
}

var index = sync.OnceValue(func() map[string]*Program {
	byName := make(map[string]*Program, 800)
	for _, table := range Tables {
		for i := range table.Programs {
			p := &table.Programs[i]
			p.Risk = cmp.Or(p.Risk, table.Risk)
			for name := range strings.SplitSeq(p.Name, " ") {
				byName[name] = p
			}
		}
	}
	return byName
})

// Find returns the program that a name without a directory stands for, or nil.
// Case is ignored, as on macOS, and so is a version or a type: python3.12, mkfs.ext4.
func Find(name string) *Program {
	name = strings.ToLower(name)
	if p := index()[name]; p != nil {
		return p
	}
	if stem, _, ok := strings.Cut(name, "."); ok && stem == "mkfs" {
		return index()[stem]
	}
	if p := index()[strings.TrimRight(name, "0123456789.")]; p != nil && (p.Traits.Is(Interpreter) || p.Sub != nil) {
		return p
	}
	return nil
}

// Wraps reports whether it is the program's job to run a command or code that it is given.
func (p *Program) Wraps() bool {
	return p.Traits.Is(Shell|Interpreter) ||
		slices.ContainsFunc(p.Operands, func(r Role) bool { return r.Is(Command | Script | Joined | Code | Runs) }) ||
		slices.ContainsFunc(p.Options, func(o Option) bool { return o.Role.Is(Exec | Command) })
}

// Wrappers returns the names of the programs that run any command or code. Those whose own language is a small one are left out.
func Wrappers() (names []string) {
	for name, p := range index() {
		if p.Wraps() && p.Sub == nil && !p.Traits.Is(Sed|Awk|Here) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func named(all []Program, name string) *Program {
	for i := range all {
		if wordlist.Has(all[i].Name, name) || all[i].Traits.Is(Wild) && fitsAny(all[i].Name, name) {
			return &all[i]
		}
	}
	return nil
}

func fitsAny(patterns, name string) bool {
	for pattern := range strings.SplitSeq(patterns, " ") {
		stem, after := strings.CutPrefix(pattern, "*")
		stem, before := strings.CutSuffix(stem, "*")
		if after && before && strings.Contains(name, stem) || after && strings.HasSuffix(name, stem) || before && strings.HasPrefix(name, stem) {
			return true
		}
	}
	return false
}

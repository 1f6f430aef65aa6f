package program

import (
	"slices"
	"strings"
)

// A Use is a command line as its program reads it.
type Use struct {
	Chain   []*Program // the program and its subcommands; empty if it is unknown
	Modes   []*Program
	Traits  Trait // of all of them
	Args    []Arg
	Globals []int // the words that are options before a subcommand
	Others  []Use // further readings, in which an unknown option takes a value

	UnknownSubcommand  bool // it has subcommands, and the one given is not among them
	TooManyReadings    bool // Others lacks some
	ComputedSubcommand bool // its subcommand is only known at run time

	names          [maxNames]string // of Chain
	roles          Role             // of all the arguments
	sure, possible Behavior
}

// maxNames is as many words as name a subcommand: docker compose down.
const maxNames = 3

// An Arg is an option or an operand.
type Arg struct {
	Role   Role
	Option string // empty for an operand
	Text   string // the value
	Word   int    // the index of the word that Text is, or is the end of; 0 if it is implied
	End    int    // for a command, the index after its last word
}

// Has reports whether an argument has any of the roles.
func (u *Use) Has(roles Role) bool { return u.roles.Is(roles) }

// Altered reports whether one of the words before end is an option that is not Harmless.
func (u *Use) Altered(end int) bool {
	return slices.ContainsFunc(u.Args, func(a Arg) bool {
		return a.Option != "" && a.Word < end && !a.Role.Is(Harmless)
	})
}

// Program returns the program's name as the table spells it: python for python3.12.
func (u *Use) Program() string { return u.names[0] }

// Name returns the program and its subcommands, without aliases: npm publish for npm --tag beta pub.
func (u *Use) Name() string { return strings.Join(u.names[:min(len(u.Chain), maxNames)], " ") }

func (u *Use) last() *Program { return u.Chain[len(u.Chain)-1] }

// nearest returns the value of a field in the last mode or subcommand that has one.
func nearest[T comparable](u *Use, field func(*Program) T) (none T) {
	for _, list := range [...][]*Program{u.Modes, u.Chain} {
		for _, p := range slices.Backward(list) {
			if value := field(p); value != none {
				return value
			}
		}
	}
	return none
}

// Language returns the language of the command's code, script or task.
func (u *Use) Language() Language { return nearest(u, func(p *Program) Language { return p.Language }) }

// Context returns where the command's current account, cluster or branch is kept.
func (u *Use) Context() string { return nearest(u, func(p *Program) string { return p.Context }) }

// Prints returns the kind of text that the command prints, or 0 if it may be any.
func (u *Use) Prints() Output { return nearest(u, func(p *Program) Output { return p.Prints }) }

// Owns returns the paths, absolute or starting with ~/, that the command keeps its own state in.
func (u *Use) Owns() []string { return u.gather(func(p *Program) []string { return p.Owns }) }

// Reads returns the paths of the logins and registry settings that the command needs.
func (u *Use) Reads() []string { return u.gather(func(p *Program) []string { return p.Reads }) }

func (u *Use) gather(field func(*Program) []string) (all []string) {
	for _, p := range slices.Concat(u.Chain, u.Modes) {
		all = append(all, field(p)...)
	}
	return all
}

// Toolchain reports whether the program builds projects, so that any of its commands may run a project's code.
func (u *Use) Toolchain() bool { return len(u.Chain) > 0 && u.Chain[0].Effect.Is(Builds) }

// RunsInput reports whether the command takes its input as shell text, as code or as a file of tasks.
func (u *Use) RunsInput() bool {
	return u.Traits.Is(Shell|Interpreter) && !u.NamesCode() && !u.OnlyReports() || u.TasksFromInput() != ""
}

// NamesCode reports whether a shell or an interpreter is given something to run, and so does not run its input.
func (u *Use) NamesCode() bool {
	// deno test runs its own files, where manage.py dbshell is the interpreter itself.
	isOtherJob := len(u.Chain) > 1 && !u.last().Traits.Is(Interpreter)
	return isOtherJob || slices.ContainsFunc(u.Args, func(a Arg) bool {
		isStream := a.Text == "-" || strings.HasPrefix(a.Text, "/dev/")
		return a.Role.Is(Code|Script|Joined|Command|Runs|Task) && !isStream
	})
}

// TasksFromInput returns the name by which a task runner is told to read its input: the - of make -f -.
// It may be empty.
func (u *Use) TasksFromInput() string {
	for _, a := range u.Args {
		if a.Role.Is(Runs) && (a.Text == "-" || a.Text == "/dev/stdin") && u.Language().OfTasks() {
			return a.Text
		}
	}
	return ""
}

// IsRemote reports whether an argument of scp and its like is a URL or HOST:PATH.
func IsRemote(name string) bool {
	host, _, ok := strings.Cut(name, ":")
	return ok && !strings.Contains(host, "/")
}

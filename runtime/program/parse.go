package program

import (
	"slices"
	"strings"
)

// A Use is a command line as its program reads it.
type Use struct {
	Chain             []*Program // the program, its subcommands and its modes; empty if it is unknown
	Traits            Trait      // of all of them
	Args              []Arg
	Globals           []int // the words that are options before a subcommand
	UnknownSubcommand bool  // it has subcommands, and the one given is not among them

	roles Role // of all the arguments
}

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
	return slices.ContainsFunc(u.Args, func(a Arg) bool { return a.Option != "" && a.Word < end && !a.Role.Is(Harmless) })
}

// Parse reads the words of a command. The first is the program's name, without a directory.
func Parse(name string, words []string) Use {
	top := Find(name)
	if top == nil {
		return Use{}
	}
	p := parser{words: words}
	p.Args = make([]Arg, 0, len(words)-1)
	for level, next := top, 1; level != nil; {
		level, next = p.level(level, next)
	}
	return p.Use
}

type parser struct {
	Use
	words []string
	at    int

	program   *Program
	form      *Program   // the mode that has changed how it reads its arguments
	inherited []*Program // programs above it whose options are Shared
	restart   bool
}

// level reads the words of one program or subcommand. It returns the next subcommand, and where its words begin.
func (p *parser) level(program *Program, start int) (*Program, int) {
	p.program, p.form = program, nil
	p.add(program)
	first := len(p.Args)
	count, options := 0, true
	for p.at = start; p.at < len(p.words); p.at++ {
		word := p.words[p.at]
		switch {
		case options && word == "--" && !p.knows(word):
			options = false
		case options && p.option(word, p.at == start):
			if p.restart {
				p.restart, p.Args, p.at, count = false, p.Args[:first], start-1, 0
			} else if last := p.Args[len(p.Args)-1]; last.Role.Is(Last | Command | Joined) {
				p.rest()
			}
		default:
			if sub := p.subcommand(word, start, count); sub != nil {
				return sub, p.at + 1
			}
			arg := Arg{Text: word, Word: p.at}
			if !options {
				arg.Role = IfExists // assign turns this into its absence
			}
			p.Args = append(p.Args, arg)
			if count++; count <= maxSlots {
				slots := p.slots(first)
				if role := slot(slots, count-1, len(p.words)); role.Is(Command|Joined) || role.Is(Last) && count >= len(slots) {
					p.rest()
				} else if role.Is(Last) {
					options = false
				}
			}
		}
	}
	p.assign(first)
	return nil, 0
}

// subcommand returns the subcommand that an operand names, if it stands where one may.
func (p *parser) subcommand(word string, start, earlier int) *Program {
	program := p.program
	afterGroup := earlier <= maxGroups && program.Traits.Is(Grouped) && !strings.HasPrefix(p.words[p.at-1], "-")
	if program.Sub == nil || p.form != nil || earlier > 0 && !afterGroup {
		return nil
	}
	sub := named(program.Sub, word)
	if p.UnknownSubcommand = sub == nil && program.Operands == nil; earlier == 0 && (sub != nil || p.UnknownSubcommand) {
		for global := start; global < p.at; global++ {
			p.Globals = append(p.Globals, global)
		}
	}
	if sub != nil && program.Traits.Is(Shared) {
		p.inherited = append(p.inherited, program)
	}
	return sub
}

// maxGroups is the most words that come before the verb of a cloud's command.
const maxGroups = 6

// maxSlots is the longest list of Operands.
const maxSlots = 4

// rest gives the remaining words to the last argument.
func (p *parser) rest() {
	p.Args[len(p.Args)-1].End, p.at = len(p.words), len(p.words)
}

func (p *parser) add(program *Program) {
	if !slices.Contains(p.Chain, program) {
		p.Chain = append(p.Chain, program)
		p.Traits |= program.Traits
	}
}

// slots returns the roles of the operands, less those that an option has stood in for.
func (p *parser) slots(first int) []Role {
	slots := p.program.Operands
	if p.form != nil && p.form.Operands != nil {
		slots = p.form.Operands
	}
	var given Role
	for _, arg := range p.Args[first:] {
		if arg.Option != "" {
			given |= arg.Role
		}
	}
	if len(slots) > 0 && given.Is(slots[0]&Lead) {
		slots = slots[1:]
	}
	if last := len(slots) - 1; last >= 0 && given.Is(slots[last]&Into) {
		slots = slots[:last]
	}
	return slots
}

// slot returns the role of the i'th of n operands.
func slot(slots []Role, i, n int) Role {
	many := slices.IndexFunc(slots, func(r Role) bool { return r.Is(Many) })
	switch {
	case len(slots) == 0:
		return Text
	case many < 0:
		return slots[min(i, len(slots)-1)]
	case i > many && n-i < len(slots)-many && slots[many].Is(Files): // after URLs or members, only an option says where they go
		return slots[len(slots)-(n-i)]
	}
	return slots[min(i, many)]
}

func (p *parser) assign(first int) {
	slots, n := p.slots(first), 0
	for _, arg := range p.Args[first:] {
		if arg.Option == "" {
			n++
		}
	}
	i := 0
	for j := first; j < len(p.Args); j++ {
		if arg := &p.Args[j]; arg.Option == "" {
			arg.Role = slot(slots, i, n) &^ arg.Role
			i++
		}
	}
	for i := range p.Args {
		p.roles |= p.Args[i].Role
	}
	if last := len(slots) - 1; last >= 0 && p.Traits.Is(Here) && slots[last].Is(Files) && !p.Has(slots[last]&Files) {
		p.Args, p.roles = append(p.Args, Arg{Role: slots[last], Text: "."}), p.roles|slots[last]
	}
}

package program

import (
	"math/bits"
	"slices"
	"strings"
)

// maxReadings is more than a real command has.
const maxReadings = 32

// Parse is Table.Parse for the built-in programs.
func Parse(name string, words []string) Use { return (*Table)(nil).Parse(name, words) }

// Parse reads the words of a command. The first is the program's name, without a directory.
func (t *Table) Parse(name string, words []string) Use {
	top, name := t.find(name)
	if top == nil {
		return Use{}
	}
	name = fullName(top.Name, name)
	use, choices := read(top, name, words, 0)
	if choices == 0 {
		return use
	}
	var others []Use
	pending := widen(nil, 0, choices)
	for i := 0; i < min(len(pending), maxReadings); i++ {
		other, choices := read(top, name, words, pending[i])
		pending = widen(pending, pending[i], choices)
		same := func(u Use) bool { return slices.Equal(u.Args, other.Args) }
		switch {
		case !other.makesSense(t) || same(use) || slices.ContainsFunc(others, same):
		case use.UnknownSubcommand && !use.ComputedSubcommand: // in kubectl -v 6 get, 6 is surely a value
			use = other
		default:
			others = append(others, other)
		}
	}
	use.Others, use.TooManyReadings = others, len(pending) > maxReadings
	return use
}

// widen adds the readings in which one more of the later unknown options takes a value.
func widen(pending []uint64, taking uint64, choices int) []uint64 {
	for i := bits.Len64(taking); i < choices; i++ {
		pending = append(pending, taking|1<<i)
	}
	return pending
}

// makesSense is false of a reading that leaves the program nothing known to do.
func (u *Use) makesSense(t *Table) bool {
	if at := slices.IndexFunc(u.Args, func(a Arg) bool { return a.Role.Is(Command) }); at >= 0 {
		command := u.Args[at]
		return command.Role.Is(Subject) || t.Find(command.Text) != nil || strings.Contains(command.Text, "/")
	}
	hasOperand := slices.ContainsFunc(u.Args, func(a Arg) bool { return a.Option == "" && a.Word > 0 })
	return !u.UnknownSubcommand && (hasOperand || len(u.Chain) > 1 && u.last().Sub == nil)
}

// read makes one reading, and counts the unknown options that it could have read otherwise.
// The bits of taking say which take a value.
func read(top *index, name string, words []string, taking uint64) (Use, int) {
	p := parser{words: words, taking: taking}
	if p.run(top, name); p.cancelled && slices.ContainsFunc(p.Modes, isDryRun) {
		p = parser{words: words, taking: taking, noDryRun: true}
		p.run(top, name)
	}
	p.sure, p.possible = p.does()
	if top.Syntax.Is(Remote) {
		p.byVerbs(&p.path)
	}
	return p.Use, p.choices
}

// maxChoices is more unknown options than a real command has before its subcommand.
const maxChoices = 63

// takesValue decides whether an unknown option takes the next word, where that could change what the command does.
func (p *parser) takesValue() bool { return p.placeMatters() && p.choose() }

// choose is false in the first reading, and true in another.
func (p *parser) choose() bool {
	if p.choices == maxChoices {
		return false
	}
	p.choices++
	return p.taking>>(p.choices-1)&1 == 1
}

// placeMatters reports whether the operands that follow would mean something else, were the next one taken away.
func (p *parser) placeMatters() bool {
	if p.entry.Sub != nil && p.form == nil && p.operands == 0 {
		return true
	}
	slots := p.slots()
	switch last := len(slots) - 1; {
	case last < 0 || slots[0].Is(Lead):
		return false
	case slots[last].Is(Into): // cp a ~/b --no-preserve mode
		return p.operands > 1 && slots[0].Is(Files)
	case slots[last].Is(Command | Joined | Script | Last):
		return p.operands <= last && slots[last] != Text|Last
	default: // zip -Z store out.zip in
		return p.operands < last && (slots[0].Is(Changes) || slots[last].Is(Changes|Ref))
	}
}

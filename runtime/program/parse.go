package program

import (
	"slices"
	"strings"

	"toolgate/runtime/paths"
)

// A parser makes one reading of a command.
type parser struct {
	Use
	words []string
	at    int

	taking  uint64 // see read
	choices int

	cancelled bool // a word undoes a dry run, or may
	noDryRun  bool
	path      wordPath // only of a Remote program
	unknown   int      // the word of the last unknown option that had no value

	// Of the level that is being read:
	entry    *index
	forms    []*index // the modes that change how it reads its arguments
	form     *index   // the one in force
	first    int      // its first argument
	operands int
	given    Role // of its options
}

func (p *parser) run(top *index, name string) {
	p.Args = make([]Arg, 0, len(p.words)-1)
	for next := (subcommand{top, name}); next.index != nil; next = p.level(next.index, p.at+1) {
		if len(p.Chain) < maxNames {
			p.names[len(p.Chain)] = next.name
		}
		p.Chain, p.Traits = next.built().chain, p.Traits|next.Traits
	}
	if p.Traits.Is(Repeats) {
		p.Traits &^= Quiet
	}
	for i := range p.Args {
		p.roles |= p.Args[i].Role
	}
}

// level reads the words of one program or subcommand, and returns the next subcommand.
// Where several modes say what the operands are, each has a pass, and the roles add up.
func (p *parser) level(entry *index, start int) subcommand {
	if p.entry != nil && p.entry.Syntax.Is(Grouped) && entry.Sub == nil {
		p.path.listed = len(p.path.words) - 1
	} else {
		p.path = wordPath{listed: -1}
	}
	p.entry, p.form, p.forms, p.first = entry, nil, nil, len(p.Args)
	choices := p.choices
	if sub := p.pass(start); sub.index != nil || p.forms == nil {
		return sub
	}
	var merged []Arg
	for i := 0; i < len(p.forms); i++ {
		p.form, p.Args, p.choices = p.forms[i], p.Args[:p.first], choices
		if p.pass(start); isDryRun(p.form.Program) {
			return subcommand{}
		}
		merged = merge(merged, p.Args[p.first:])
	}
	p.Args = append(p.Args[:p.first], merged...)
	return subcommand{}
}

// merge adds the roles of one pass to those of the earlier ones.
// Both lists are in the order of the words, but for what is implied.
func merge(all, more []Arg) []Arg {
	earlier, at := len(all), 0
	for _, arg := range more {
		for at < earlier && all[at].Word < arg.Word {
			at++
		}
		if at < earlier && all[at].Word == arg.Word && all[at].Option == arg.Option && all[at].Text == arg.Text {
			all[at].Role, all[at].End = all[at].Role|arg.Role, max(all[at].End, arg.End)
			at++
		} else {
			all = append(all, arg)
		}
	}
	return all
}

// pass reads the words once. It ends early at a subcommand, or at the first mode that changes how they are read.
func (p *parser) pass(start int) subcommand {
	options := true
	p.operands, p.given, p.unknown = 0, 0, 0
	for p.at = start; p.at < len(p.words); p.at++ {
		word := p.words[p.at]
		switch {
		case options && word == "--" && !p.knows(word):
			options = false
		case options && p.option(word, p.at == start):
			if n := len(p.Args); n > p.first && p.Args[n-1].Role.Is(Last|Command|Joined) {
				p.rest()
			}
		default:
			if p.Chain[0].Syntax.Is(Remote) {
				p.path.add(word, p.unknown > 0 && p.unknown == p.at-1)
			}
			if sub := p.subcommand(word, start); sub.index != nil {
				return sub
			}
			options = p.operand(word, options)
		}
		if p.form == nil && p.forms != nil {
			return subcommand{}
		}
	}
	p.assign()
	return subcommand{}
}

// operand records one, and reports whether options may follow it.
func (p *parser) operand(word string, options bool) bool {
	arg := Arg{Text: word, Word: p.at}
	if !options {
		arg.Role = IfExists // after --, it surely is a file: assign takes this role away
	}
	p.Args = append(p.Args, arg)
	for _, mode := range p.entry.operands {
		if mode.glob.matches(p.folded(word)) && !p.isPastLead() {
			p.enter(mode.index)
		}
	}
	if p.operands++; p.operands > maxSlots {
		return options
	}
	slots := p.slots()
	role := slot(slots, p.operands-1, len(p.words))
	if role.Is(Command|Joined) || role.Is(Last) && p.operands >= len(slots) {
		p.rest()
	}
	return options && !role.Is(Last)
}

// isPastLead reports whether the operand is one of the files after a leading word: the 777 in `chmod 0755 777`.
func (p *parser) isPastLead() bool {
	slots := p.entry.Operands
	return len(slots) > 0 && slots[0].Is(Lead) && (p.operands > 0 || p.given.Is(Lead))
}

// enter notes that a mode is given.
func (p *parser) enter(mode *index) {
	if slices.Contains(p.Modes, mode.Program) || p.noDryRun && isDryRun(mode.Program) {
		return
	}
	p.Modes, p.Traits = append(p.Modes, mode.Program), p.Traits|mode.Traits
	if mode.Operands != nil || mode.Options != nil {
		p.forms = append(p.forms, mode.built())
	}
}

// subcommand returns the subcommand that an operand names, if it stands where one may.
func (p *parser) subcommand(word string, start int) subcommand {
	program := p.entry
	if program.Sub == nil || p.form != nil {
		return subcommand{}
	}
	afterGroup := p.operands <= maxGroups && program.Syntax.Is(Grouped) && !strings.HasPrefix(p.words[p.at-1], "-")
	if p.operands > 0 && !afterGroup {
		return subcommand{}
	}
	sub := program.subcommand(p.folded(word))
	if sub.index != nil && p.onlyLooksLike(sub, word) {
		sub = subcommand{}
	}
	if sub.index == nil && program.Syntax.Is(Shortened) {
		sub = program.completed(word)
	}
	p.UnknownSubcommand = sub.index == nil && program.Operands == nil
	if p.operands == 0 && (sub.index != nil || p.UnknownSubcommand) {
		p.ComputedSubcommand = p.UnknownSubcommand && strings.HasPrefix(word, paths.Hole)
		for global := start; global < p.at; global++ {
			p.Globals = append(p.Globals, global)
		}
	}
	if sub.index != nil {
		p.ComputedSubcommand = false
		for i := p.first; p.operands > 0 && i < len(p.Args); i++ {
			if p.Args[i].Option == "" {
				p.Args[i].Role = Text // a group
			}
		}
	}
	return sub
}

// folded returns an operand as the table spells it.
func (p *parser) folded(word string) string {
	if p.entry.Syntax.Is(AnyCase) {
		return strings.ToLower(word)
	}
	return word
}

// onlyLooksLike is true of a group that is spelt like a verb, and of an operand that is spelt like a group.
func (p *parser) onlyLooksLike(sub subcommand, word string) bool {
	if sub.Sub == nil {
		return p.Chain[0].Syntax.Is(VerbGroups) && namesGroup(word)
	}
	return p.Chain[0].Syntax.Is(Remote) && p.operands > 0 && p.path.endsInOperand()
}

// maxGroups is the most words that come before the verb of a cloud's command.
const maxGroups = 6

// maxSlots is the longest list of Operands.
const maxSlots = 4

// rest gives the remaining words to the last argument.
func (p *parser) rest() {
	p.Args[len(p.Args)-1].End, p.at = len(p.words), len(p.words)
}

// slots returns the roles of the operands, less those that an option has stood in for.
func (p *parser) slots() []Role {
	slots := p.entry.Operands
	if p.form != nil && p.form.Operands != nil {
		slots = p.form.Operands
	}
	if len(slots) > 0 && p.given.Is(slots[0]&Lead) {
		slots = slots[1:]
	}
	if last := len(slots) - 1; last >= 0 && p.given.Is(slots[last]&Into) {
		slots = slots[:last]
	}
	return slots
}

// slot returns the role of the i'th of n operands.
func slot(slots []Role, i, n int) Role {
	many := slices.IndexFunc(slots, func(r Role) bool { return r.Is(Many) })
	switch {
	case len(slots) == 0:
		return 0
	case many < 0:
		return slots[min(i, len(slots)-1)]
	case i > many && n-i < len(slots)-many && slots[many].Is(Files):
		// After URLs or members, only an option says where they go.
		return slots[len(slots)-(n-i)]
	}
	return slots[min(i, many)]
}

// assign gives the operands their roles, which may depend on how many there are.
func (p *parser) assign() {
	slots, i, roles := p.slots(), 0, Role(0)
	for j := p.first; j < len(p.Args); j++ {
		arg := &p.Args[j]
		if arg.Option == "" {
			arg.Role = slot(slots, i, p.operands) &^ arg.Role
			i++
		}
		roles |= arg.Role
	}
	if last := len(slots) - 1; last >= 0 && p.Traits.Is(Here) && slots[last].Is(Files) && !roles.Is(slots[last]&Files) {
		p.Args = append(p.Args, Arg{Role: slots[last], Text: "."})
	}
}

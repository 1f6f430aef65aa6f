package program

import (
	"cmp"
	"slices"
	"strings"

	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

// option reads a word if it is an option, or several, and reports whether it was.
func (p *parser) option(word string, first bool) bool {
	syntax := p.entry.Syntax | p.Chain[0].Syntax&Words
	isToolchain := first && strings.HasPrefix(word, "+") && p.knows("+") // cargo +nightly
	if isToolchain || word == "-" && p.knows(word) {
		p.take(word, "", false, false)
		return true
	}
	dashed := len(word) > 1 && (word[0] == '-' || word[0] == '+' && p.Traits.Is(Shell))
	bundled := first && !dashed && word != "" && syntax.Is(Bundled)
	p.cancelled = p.cancelled || dashed && word[0] == '+' // sh -n +n
	name, value, attached := strings.Cut(word, "=")
	long, single := strings.HasPrefix(word, "--"), len(word) == len("-x") && word[0] == '-'
	switch {
	case bundled:
		word = "-" + word
	case !dashed && (!attached || !p.knows(name)): // but dd's of=FILE is an option
		return false
	case !dashed, single, long, syntax.Is(Words), len(name) > len("-x") && p.knows(name):
		if (long || syntax.Is(Words)) && !p.knows(name) {
			name = p.respell(name, syntax)
		}
		p.take(name, value, attached, false)
		return true
	}
	for i := 1; i < min(len(word), maxCluster); i++ {
		if bundled { // each letter takes its value from the next word
			p.take(shortOption(word[i]), "", false, true)
		} else if p.take(shortOption(word[i]), word[i+1:], i+1 < len(word), true) {
			break
		}
	}
	return true
}

// maxCluster is more letters than any program has options.
const maxCluster = 128

func shortOption(letter byte) string {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	const common = "-a-b-c-d-e-f-g-h-i-j-k-l-m-n-o-p-q-r-s-t-u-v-w-x-y-z" +
		"-A-B-C-D-E-F-G-H-I-J-K-L-M-N-O-P-Q-R-S-T-U-V-W-X-Y-Z-0-1-2-3-4-5-6-7-8-9"
	if at := strings.IndexByte(letters, letter); at >= 0 {
		return common[2*at:][:2]
	}
	return string([]byte{'-', letter})
}

// take records an option, and reports whether it took a value. In a cluster, what is attached may be more options.
func (p *parser) take(name, value string, attached, clustered bool) bool {
	role, known := p.find(name)
	if !known && len(name) > len("-x") && len(p.Chain) > 1 {
		role = p.borrow(name, attached)
	}
	arg, word := Arg{Role: role, Option: name}, p.at
	if role.Is(Pair) && !attached {
		p.at++
	}
	takes := role.Is(valued) && !role.Is(Flag)
	switch following := p.words[min(p.at+1, len(p.words)):]; {
	case role.Is(Exec):
		p.exec(arg)
		return true
	case attached && (takes || role.Is(Attached|Suffix) || !clustered):
		arg.Text = value
	case role.Is(Flag), attached:
	case len(following) == 0 || role.Is(Attached):
		arg.Role &^= valued &^ Placeholder
	case takes, role.Is(Suffix) && slices.Contains(backupSuffixes, following[0]),
		!known && role == 0 && !strings.HasPrefix(following[0], "-") && p.takesValue():
		p.at++
		arg.Text = following[0]
	}
	if role.Is(Keyed) {
		_, arg.Text, _ = strings.Cut(arg.Text, "=")
	}
	arg.Word = min(p.at, len(p.words)-1)
	p.Args, p.given = append(p.Args, arg), p.given|arg.Role
	p.modesOf(arg, word)
	if !known && (arg.Text == "" || clustered) {
		p.unknown = word
	}
	return takes || role.Is(Attached|Suffix)
}

// borrow returns the role of an unknown option that writes a file or runs a command in another subcommand.
// It may be a flag in this one, so without an attached value there are two readings.
func (p *parser) borrow(name string, attached bool) Role {
	for _, option := range p.Chain[0].acting {
		if wordlist.Has(option.Names, name) {
			if !attached && !option.Role.Is(Attached) && p.choose() {
				return 0
			}
			return option.Role
		}
	}
	return 0
}

// exec takes the command of find's -exec.
func (p *parser) exec(arg Arg) {
	arg.Word = p.at + 1
	for p.at++; p.at < len(p.words) && p.words[p.at] != ";" && (p.words[p.at] != "+" || p.words[p.at-1] != "{}"); {
		p.at++
	}
	if arg.End = p.at; arg.Word >= arg.End {
		arg = Arg{Option: arg.Option, Word: arg.Word - 1}
	}
	p.Args = append(p.Args, arg)
}

// modesOf enters the modes that an option names.
func (p *parser) modesOf(arg Arg, word int) {
	enter := func(mode *index) {
		p.cancelled = p.cancelled || isDryRun(mode.Program) && p.undoes(arg, word)
		p.enter(mode)
	}
	negated, isNegation := strings.CutPrefix(arg.Option, "--no-")
	for entry := p.nearest(); entry != nil; entry = p.above(entry) {
		if len(entry.modes) == 0 {
			continue
		}
		for _, mode := range entry.options[arg.Option].modes {
			enter(mode)
		}
		for _, mode := range entry.values {
			if arg.Text != "" && strings.HasPrefix(mode.glob.pattern, arg.Option) &&
				mode.glob.matches(arg.Option+"="+arg.Text) {
				enter(mode.index)
			}
		}
		for i := 0; isNegation && i < len(entry.modes); i++ {
			mode := entry.modes[i].Program
			isNegated := strings.Contains(mode.Name, "--"+negated) || wordlist.Has(mode.Name, "-"+negated)
			p.cancelled = p.cancelled || isDryRun(mode) && isNegated
		}
	}
}

// undoes reports whether the option of a dry run is set to false, or may be the value of an unknown option:
// -pmain holds no -n.
func (p *parser) undoes(arg Arg, word int) bool {
	value := arg.Text
	if value == "" && word+1 < len(p.words) && p.words[word+1] == "false" {
		value = "false"
	}
	followsUnknown := p.unknown > 0 && p.unknown >= word-1
	return wordlist.Has("false f 0 no off none", strings.ToLower(value)) || paths.HasHole(value) || followsUnknown
}

// backupSuffixes are what people give BSD's sed -i. To GNU's sed, any other word may be a file.
var backupSuffixes = []string{"", ".bak", ".backup", ".orig", ".old", ".tmp", "~"}

// nearest and above go through the entries whose options are in force.
func (p *parser) nearest() *index { return cmp.Or(p.form, p.entry) }

func (p *parser) above(entry *index) *index {
	if entry == p.form {
		return p.entry
	}
	for entry = entry.parent; entry != nil && entry.Syntax.Is(OptionsFirst); {
		entry = entry.parent
	}
	return entry
}

func (p *parser) find(name string) (role Role, known bool) {
	for entry := p.nearest(); entry != nil; entry = p.above(entry) {
		option, ok := entry.options[name]
		if known = known || ok; option.hasRole {
			return option.role, true
		}
	}
	return 0, known || isWalkFlag(&p.Use, name)
}

func (p *parser) knows(name string) bool {
	_, known := p.find(name)
	return known
}

// respell returns the known option that an unknown one is another spelling of: Go's --o is -o, and getopt's
// --dir is --directory.
func (p *parser) respell(name string, syntax Syntax) string {
	if syntax.Is(Words) {
		for _, other := range [...]string{name[1:], "-" + name} {
			if strings.HasPrefix(other, "-") && p.knows(other) {
				return other
			}
		}
	}
	if len(name) < len("--x") || name[1] != '-' {
		return name
	}
	for program := p.nearest(); program != nil; program = p.above(program) {
		for _, option := range program.Options {
			if full := complete(option.Names, name); full != "" && option.Role&^Text != 0 {
				return p.unlessFlag(name, full, option.Role)
			}
		}
		for i := range program.Modes {
			mode := &program.Modes[i]
			full := complete(mode.Name, name)
			if full != "" && !mode.Effect.Is(DryRun|Instead) && !strings.HasPrefix(full[len(name):], "-") {
				return full // --force is not short for --force-with-lease
			}
		}
	}
	return name
}

// unlessFlag keeps both readings of a prefix, which may be a flag of its own that the table lacks: grep's
// --exclude beside --exclude-from.
func (p *parser) unlessFlag(name, full string, role Role) string {
	if !role.Is(valued) || strings.Contains(p.words[p.at], "=") {
		return full
	}
	if p.choose() {
		return name
	}
	return full
}

func complete(names, prefix string) string {
	for at := 0; ; at++ {
		next := strings.Index(names[at:], prefix)
		if next < 0 {
			return ""
		}
		if at += next; at == 0 || names[at-1] == ' ' {
			full, _, _ := strings.Cut(names[at:], " ")
			full, _, _ = strings.Cut(full, "=")
			return full
		}
	}
}

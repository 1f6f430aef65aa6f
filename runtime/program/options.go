package program

import (
	"slices"
	"strings"

	"toolgate/runtime/wordlist"
)

// option reads a word if it is an option, or several, and reports whether it was.
func (p *parser) option(word string, first bool) bool {
	if first && p.program.Traits.Is(Channel) && strings.HasPrefix(word, "+") || word == "-" && p.knows(word) {
		p.take(word, "", false)
		return true
	}
	dashed := len(word) > 1 && (word[0] == '-' || word[0] == '+' && p.Traits.Is(Shell))
	bundled := first && !dashed && word != "" && p.program.Traits.Is(Bundled)
	if !dashed && !bundled && !p.program.Traits.Is(KeyValues) {
		return false
	}
	name, value, attached := strings.Cut(word, "=")
	switch {
	case bundled:
		word = "-" + word
	case !dashed && !p.knows(name):
		return false
	case !dashed, len(word) == len("-x") && word[0] == '-', strings.HasPrefix(word, "--"), p.Traits.Is(Words), len(name) > len("-x") && p.knows(name):
		p.take(name, value, attached)
		return true
	}
	for i := 1; i < min(len(word), maxCluster) && !p.restart; i++ {
		if bundled { // each letter takes its value from the next word
			p.take(shortOption(word[i]), "", false)
		} else if !p.seemsToRehearse(word[:i+1]) && p.take(shortOption(word[i]), word[i+1:], i+1 < len(word)) {
			break
		}
	}
	return true
}

// seemsToRehearse reports whether the last letter of a cluster would make a dry run,
// but may be part of an unknown option's value: -pmain holds no -n, and -10 no -0.
func (p *parser) seemsToRehearse(cluster string) bool {
	last := len(cluster) - 1
	if mode := named(p.program.Modes, shortOption(cluster[last])); mode == nil || mode.Risk != Rehearses {
		return false
	}
	return slices.ContainsFunc([]byte(cluster[1:last]), func(letter byte) bool { return !p.knows(shortOption(letter)) })
}

// maxCluster is more letters than any program has options.
const maxCluster = 128

func shortOption(letter byte) string {
	const common = "-a-b-c-d-e-f-g-h-i-j-k-l-m-n-o-p-q-r-s-t-u-v-w-x-y-z"
	if letter >= 'a' && letter <= 'z' {
		return common[2*(letter-'a'):][:2]
	}
	return string([]byte{'-', letter})
}

// take records an option, and reports whether it took a value.
func (p *parser) take(name, value string, attached bool) bool {
	role, known := p.find(name)
	if !known && strings.HasPrefix(name, "--") {
		name, role = p.unabbreviate(name, attached)
	}
	if mode := named(p.program.Modes, name); mode != nil {
		p.add(mode)
		if p.form == nil && (mode.Operands != nil || mode.Options != nil) {
			p.form, p.restart = mode, true
			return false
		}
	}
	arg := Arg{Role: role, Option: name}
	if role.Is(Pair) && !attached {
		p.at++
	}
	switch following := p.words[min(p.at+1, len(p.words)):]; {
	case role.Is(Exec):
		arg.Word = p.at + 1
		for p.at++; p.at < len(p.words) && p.words[p.at] != ";" && (p.words[p.at] != "+" || p.words[p.at-1] != "{}"); {
			p.at++
		}
		if arg.End = p.at; arg.Word < arg.End {
			p.Args = append(p.Args, arg)
		} else {
			p.Args = append(p.Args, Arg{Option: name, Word: arg.Word - 1})
		}
		return true
	case attached && (role.Is(valued|Attached|Suffix) || len(name) > 2):
		arg.Text = value
	case len(following) == 0 || role.Is(Attached):
		arg.Role &^= valued &^ Placeholder
	case role.Is(valued), role.Is(Suffix) && slices.Contains(backupSuffixes, following[0]):
		p.at++
		arg.Text = following[0]
	}
	arg.Word = min(p.at, len(p.words)-1)
	p.Args = append(p.Args, arg)
	return role.Is(valued | Attached | Suffix)
}

// backupSuffixes are what people give BSD's sed -i. To GNU's sed, any other word may be a file.
var backupSuffixes = []string{"", ".bak", ".backup", ".orig", ".old", ".tmp", "~"}

func (p *parser) each(visit func(*Program) bool) {
	if p.form != nil && !visit(p.form) || !visit(p.program) {
		return
	}
	for _, above := range slices.Backward(p.inherited) {
		if !visit(above) {
			return
		}
	}
}

func (p *parser) find(name string) (Role, bool) {
	for program := range p.each {
		for _, option := range program.Options {
			if wordlist.Has(option.Names, name) {
				return option.Role, true
			}
		}
	}
	return 0, named(p.program.Modes, name) != nil
}

func (p *parser) knows(name string) bool {
	_, known := p.find(name)
	return known
}

// unabbreviate completes a long option as getopt does, unless a wrong guess would swallow the next word.
func (p *parser) unabbreviate(name string, attached bool) (string, Role) {
	complete := func(names string) string {
		at := strings.Index(names, name)
		if at < 0 || len(name) < len("--xx") {
			return ""
		}
		full, _, _ := strings.Cut(names[at:], " ")
		if strings.HasPrefix(full[len(name):], "-") && !attached { // --force is not short for --force-with-lease
			return ""
		}
		return full
	}
	for _, option := range p.program.Options {
		if full := complete(option.Names); full != "" && (attached || !option.Role.Is(valued|Exec)) {
			return full, option.Role
		}
	}
	for i := range p.program.Modes {
		if full := complete(p.program.Modes[i].Name); full != "" {
			return full, 0
		}
	}
	return name, 0
}

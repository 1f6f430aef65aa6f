package program

import (
	"cmp"
	"slices"
	"strings"
)

// Extended returns a program with another entry laid over it. The program may be nil, and stays as it is.
func (p *Program) Extended(own *Program) *Program {
	if p == nil {
		first := *own
		first.Effect = cmp.Or(own.Effect, Nothing)
		if first.below().Is(ChangeRemote) {
			first.Syntax |= Remote
		}
		return &first
	}
	return new(extended(&index{Program: p}, own, 0))
}

// extended adds to an entry all that own says. Of an option, the operands or a phrase, own has the last word.
func extended(base *index, own *Program, inherited Behavior) Program {
	p := *base.Program
	if own.Effect != 0 {
		p.Effect = cmp.Or(p.Effect, inherited).with(own.Effect)
	}
	if p.WithSubject != 0 || own.WithSubject != 0 {
		p.WithSubject = cmp.Or(p.WithSubject, p.Effect, inherited).with(own.Effect).with(own.WithSubject)
	}
	p.Syntax, p.Traits = p.Syntax|own.Syntax, p.Traits|own.Traits
	p.Language, p.Prints = cmp.Or(own.Language, p.Language), cmp.Or(own.Prints, p.Prints)
	p.Walk = cmp.Or(own.Walk, p.Walk)
	p.Owns, p.Reads = slices.Concat(p.Owns, own.Owns), slices.Concat(p.Reads, own.Reads)
	p.Phrase, p.Context = cmp.Or(own.Phrase, p.Phrase), strings.TrimSpace(own.Context+" "+p.Context)
	p.Options, p.Modes = slices.Concat(own.Options, p.Options), slices.Concat(own.Modes, p.Modes)
	if own.Operands != nil {
		p.Operands = own.Operands
	}

	p.Sub, p.acting = nil, slices.Clip(p.acting)
	for _, sub := range own.Subcommands() {
		var fresh []string
		for name := range strings.FieldsSeq(sub.Name) {
			known := base.subcommand(strings.TrimPrefix(name, "~"))
			if known.index == nil {
				fresh = append(fresh, name)
				continue
			}
			merged := extended(known.index, &sub, cmp.Or(p.Effect, inherited))
			merged.Name = withAliases(known.Name, known.name)
			p.Add(&merged)
		}
		if sub.Name = strings.Join(fresh, " "); fresh != nil {
			p.Add(&sub)
		}
	}
	p.Sub = append(p.Sub, base.Sub...) // of two entries of one name, the first counts
	return p
}

// with adds effects. "none" takes away those that there were, and what is sure outweighs what is possible.
func (d Behavior) with(more Behavior) Behavior {
	switch {
	case more == 0:
		return d
	case more.Is(Nothing):
		return more
	case d.Is(Effects) && !d.Is(Maybe), more.Is(Effects) && !more.Is(Maybe):
		return (d | more) &^ (Nothing | Maybe)
	}
	return (d | more) &^ Nothing
}

// withAliases returns one name of a list with the aliases that follow it: "publish ~pub".
func withAliases(names, name string) string {
	words := strings.Fields(names)
	at := slices.Index(words, name)
	if at < 0 { // a glob fits it
		return name
	}
	end := at + 1
	for end < len(words) && words[end][0] == '~' {
		end++
	}
	return strings.Join(words[at:end], " ")
}

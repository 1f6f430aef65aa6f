package jev

import (
	"errors"
	"slices"
	"strings"

	"toolgate/cmd/internal/mask"
	"toolgate/runtime"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

const withheld = "[file contents withheld]"

var errEntangled = errors.New("text that it writes to a file cannot be told from text that it runs")

// A listing writes a line out again from its analysis, one command after another, less the text that it stores in files.
// Text is only withheld from commands that the built-in judge has settled, so the model never clears what it has not seen.
type listing struct {
	text      string
	known     mask.Known
	storing   map[*op.Command]bool
	unsettled map[*op.Command]bool
	out       strings.Builder
}

// showLine returns a command line as it was typed, if that gives nothing away, and else as a listing.
func showLine(v *runtime.Verdict, o *op.Operation, known mask.Known) (string, error) {
	l := listing{text: o.Line.Text, known: known, unsettled: map[*op.Command]bool{}}
	l.storing = mask.Storing(o.Script.Commands, func(*op.File) bool { return true })
	for _, concern := range v.Concerns {
		l.unsettled[concern.Command] = l.unsettled[concern.Command] || !concern.Sure
	}
	hasFloor := slices.ContainsFunc(v.Findings, func(f runtime.Finding) bool { return f.Cause == runtime.Floor })
	if hasFloor && (strings.ContainsAny(l.text, "<>") || len(l.storing) > 0) { // the analysis may have missed something
		return "", errEntangled
	}
	if l.text != "" && !l.anyHolds(o.Script.Commands) {
		if len(l.text) > maxCall {
			return "", errTooLong
		}
		if masked := known.Text(l.text); hidesOnlyWords(l.text, masked) {
			return masked, nil
		} else if hasFloor {
			return "", errEntangled
		}
	}
	if l.storesVariable(o.Script.Commands) {
		return "", errEntangled
	}
	err := l.list(o.Script.Commands, "\n")
	return l.out.String(), err
}

// holds reports whether a command on the line itself has text, in its words or in a here-document, that is stored.
func (l *listing) holds(c *op.Command) bool {
	if !l.storing[c] || c.Redirect || inFile(c) {
		return false
	}
	runsCode := c.Use.Traits.Is(program.Interpreter) && !c.Use.Has(program.Edit|program.Runs)
	mayRead := c.Document != "" || c.Use.Traits.Is(program.Passes|program.TakesMessage) && strings.Contains(l.text, "<<")
	return (!runsCode || !l.unsettled[c]) && (mayRead || len(mask.TextWords(c)) > 0)
}

func (l *listing) anyHolds(commands []*op.Command) bool {
	for c := range op.All(commands) {
		if l.holds(c) {
			return true
		}
	}
	return false
}

// storesVariable reports whether stored text may stand elsewhere on the line: in an assignment, or a function's arguments.
func (l *listing) storesVariable(commands []*op.Command) bool {
	var stored strings.Builder
	names := strings.Fields("1 2 3 4 5 6 7 8 9 @ *")
	for c := range op.All(commands) {
		if l.holds(c) && strings.Contains(l.text, "<<") {
			stored.Reset()
			stored.WriteString(l.text)
		} else if l.holds(c) {
			stored.WriteString(c.Written)
		}
		for _, assign := range c.Assigns {
			if name, value, _ := strings.Cut(assign, "="); strings.Trim(value, paths.Hole) != "" && !inFile(c) {
				names = append(names, strings.TrimSuffix(name, "+"))
			}
		}
	}
	return len(names) > maxNames || slices.ContainsFunc(names, func(name string) bool {
		return strings.Contains(stored.String(), "$"+name) || strings.Contains(stored.String(), "${"+name)
	})
}

// maxNames bounds the passes over the line.
const maxNames = 256

func (l *listing) list(commands []*op.Command, separator string) error {
	var previous *op.Command
	for _, c := range commands {
		switch {
		case inFile(c):
			continue
		case l.out.Len() > maxCall:
			return errTooLong
		case previous == nil:
		case c.Redirect:
			l.out.WriteString(" ")
		case slices.Contains(c.Input, previous) && !slices.Contains(c.Substituted, previous):
			l.out.WriteString(" | ")
		default:
			l.out.WriteString(separator)
		}
		if err := l.command(c); err != nil {
			return err
		}
		previous = c
	}
	return nil
}

func (l *listing) command(c *op.Command) error {
	quotes := l.anyHolds(c.Inner) || l.anyHolds(c.Substituted) // its words spell out another command's text
	if l.unsettled[c] && (quotes || l.holds(c) || l.anyHolds(c.Input)) {
		return errEntangled
	}
	switch {
	case quotes && c.Redirect, len(c.Written) > maxCall && !l.holds(c):
		return errEntangled
	case quotes:
		l.out.WriteString(strings.TrimSpace(l.known.Text(paths.Show(c.Name())) + " " + withheld))
	case l.holds(c):
		l.out.WriteString(l.known.Text(withoutText(c)))
	case c.Document != "":
		document, err := showCode(c.Document)
		if err != nil {
			return err
		}
		l.out.WriteString(l.known.Text(c.Written + " <<END\n" + document + "\nEND"))
	default:
		l.out.WriteString(l.known.Text(c.Written))
	}
	if !slices.ContainsFunc(c.Inner, func(inner *op.Command) bool { return !inFile(inner) }) {
		return nil
	}
	l.out.WriteString(" { ")
	defer l.out.WriteString(" }")
	return l.list(c.Inner, "; ")
}

// withoutText returns a command's name and files.
func withoutText(c *op.Command) string {
	words := []string{c.Name(), withheld}
	for i := range c.Files {
		words = append(words, c.Files[i].Spelled)
	}
	return paths.Show(strings.Join(words, " "))
}

// inFile reports whether a command is part of a file's content.
func inFile(c *op.Command) bool { return c.InScript || c.Source != "" }

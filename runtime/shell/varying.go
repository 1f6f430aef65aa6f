package shell

import (
	"slices"
	"strings"

	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

// varying returns a value that is only known at run time, but is a number or the like: it can hold no slash and no dot.
// It is unknown as a program, a branch or a process.
// In a file's name, as in out-$(date +%s).log, standIn takes its place.
func varying(standIn string) field {
	value := unknown
	value.standIn = standIn
	return value
}

// anyNumber stands for one. No rule is about a name for the digits in it.
const anyNumber = "0"

// numberVariables are set by the shell, to numbers.
const numberVariables = "$ ? # RANDOM SRANDOM BASHPID PPID UID EUID SECONDS EPOCHSECONDS LINENO"

// varyingOutput returns what date and its like print.
func (w *walker) varyingOutput(commands []*op.Command) (field, bool) {
	if len(commands) != 1 {
		return unknown, false
	}
	c := commands[0]
	switch prints := c.Use.Prints(); {
	case prints == 0 || c.Discarded || w.named[c.Words[0]] != nil || slices.ContainsFunc(c.Words, paths.HasHole):
	case prints == program.Number:
		return varying(anyNumber), true
	case prints == program.Date && (len(c.Words) == 2 || len(c.Words) == 3 && wordlist.Has("-u --utc", c.Words[1])):
		if text, ok := dated(c.Words[len(c.Words)-1]); ok {
			return varying(text), true
		}
	}
	return unknown, false
}

// dated fills in date's +FORMAT, if it has only conversions that give digits, dashes and colons.
func dated(argument string) (text string, ok bool) {
	if strings.HasPrefix(argument, "-I") || strings.HasPrefix(argument, "--iso-8601") {
		return anyNumber, true
	}
	format, ok := strings.CutPrefix(argument, "+")
	for ok && format != "" {
		before, after, converts := strings.Cut(format, "%")
		text += before
		if !converts {
			break
		}
		after = strings.TrimLeft(after, "-0123456789")
		ok = after != "" && strings.IndexByte("CFGHIMNRSTUVWYdgjmsuwyz", after[0]) >= 0
		if ok {
			text, format = text+anyNumber, after[1:]
		}
	}
	return text, ok && text != "" && !strings.ContainsAny(text, " \t\n*?[(")
}

// asName returns the field of a file's name, which is known if only a part of it varies.
func (f field) asName() field {
	if f.standIn == "" || f.text == paths.Hole || f.glob != "" {
		return f
	}
	return field{text: f.standIn, written: f.written}
}

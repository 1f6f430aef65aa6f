// Package shell says what a command line would do, without running any of it.
//
// Whatever it cannot follow it reports as a doubt, an unknown place or an
// exhausted budget; it never passes over a command in silence.
package shell

import (
	"strings"

	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// The limits are far above real use. A command past one is refused.
const (
	MaxLength = 4 << 20
	MaxDepth  = 64
)

// A Script is the analysis of a command line.
type Script struct {
	Commands  []*Command // those that need an allow rule, with the ones that they run inside them
	Pipelines []string   // as written, and in plain form
	Doubts    []Doubt
	Flat      bool // it is one command of literal words
}

// A Command is a simple command, or a redirection to or from a file.
type Command struct {
	Written string   // its assignments and words, unquoted
	Plain   []string // the other forms that deny and confirm rules see
	Peeled  string   // Written less what is inert, if that is anything

	Inner       []*Command // what it runs
	Transparent bool       // it is inert, so a rule for each inner command covers it
	Free        bool       // it does nothing that needs a rule beside a covered command
	Redirect    bool
	Elsewhere   bool // it runs on another machine or in a container

	Dir     string   // where it runs
	Assigns []string // NAME=value
	Words   []string // expanded, with a paths.Hole for what is unknown
	Use     program.Use
	Files   []File

	Input       []*Command // whose output it reads; for a redirection, whose output it takes
	Substituted []*Command // whose output is in its words
	Variables   []string   // those in its words whose values come from outside the line
	Document    string     // the here-document that it reads

	passes *input // what it copies to its output
}

// A File is a place that a command touches.
type File struct {
	paths.Place
	Role program.Role

	Everything bool // the command is aimed at all that the folder holds
	Blind      bool // its path begins with an unknown value
}

// A Doubt is something that could not be followed.
type Doubt struct {
	Text   string
	Reason string
	Limit  bool // it is past a stated limit
}

// A Start is what a command line begins with.
type Start struct {
	Dirs    []string // where it may begin
	Assigns []string // NAME=value: its environment, which rules see before each command
}

// Analyze reads shell text.
func Analyze(text string, start Start, ws *paths.Workspace) *Script {
	w := newWalker(start, ws)
	defer ws.Budget.Release()
	// The parser takes a CR for a blank. To a shell it is a letter, and to a terminal the end of a line.
	if strings.Contains(text, "\r") {
		w.shell(strings.ReplaceAll(text, "\r", "\n"), w.start(start))
	}
	w.shell(text, w.start(start))
	return &w.Script
}

// Launch reads a program that is started with a list of arguments, and no shell.
func Launch(words []string, start Start, ws *paths.Workspace) *Script {
	w := newWalker(start, ws)
	fields := make([]field, len(words))
	for i, word := range words {
		fields[i] = literal(word)
	}
	for _, at := range w.start(start) {
		w.run(w.environment, fields, strings.Join(words, " "), at)
	}
	w.Flat = len(start.Assigns) == 0
	return &w.Script
}

// All yields the commands of a list and all that they run, outermost first.
func All(commands []*Command) func(yield func(*Command) bool) {
	return func(yield func(*Command) bool) { each(commands, yield) }
}

func each(commands []*Command, yield func(*Command) bool) bool {
	for _, c := range commands {
		if !yield(c) || !each(c.Inner, yield) {
			return false
		}
	}
	return true
}

// Name returns the command's program, without its directory.
func (c *Command) Name() string {
	if len(c.Words) == 0 {
		return ""
	}
	return c.Words[0][strings.LastIndexByte(c.Words[0], '/')+1:]
}

// Package script holds the one value that the readers below it return: those of tasks, code, queries and patches.
//
// A reader may claim too much, never too little: whatever it skips, caps or does not recognise is a gap.
// It runs nothing, makes no effects, and draws on the budget.
package script

import (
	"slices"
	"strings"

	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// A Reading is what a reader finds in a text.
type Reading struct {
	Steps []Step
	Files []File
	Facts []op.Fact
	Gaps  []Gap
}

// A Step is something that runs, or a command that does the same as a part of the text.
type Step struct {
	Text     string
	Language program.Language // of Text; none for the shell's
	Words    []string         // instead of Text: a program and its arguments
	Call     string           // what the text itself says, if the command only does the same: os.remove(a) for rm a

	File string // that holds it; empty if the text that is being read does
	Line int
	Dir  string   // where it runs, which may be relative to where the text does
	Env  []string // NAME=value
	Args []string // its positional parameters

	Loads    bool // it reads a file of secrets, of which nothing is printed or written
	Possible bool
}

// Pattern marks a word of a step that holds a glob.
const Pattern = "\x01"

// A File is one that a text names: to be changed, to be run in the text's own language, or with no role, perhaps read.
type File struct {
	Name string
	Role program.Role
}

// A Gap is something that a reader could not follow. Package inside decides what it means.
type Gap struct {
	Kind  GapKind
	File  string // empty for the text that is being read
	Cause string // as in "it uses socket"
	Steps []Step // that could run in its place
}

// A GapKind says what a reader could not do.
type GapKind uint8

// The kinds of gap.
const (
	// UnknownPart is not knowing which part of a file runs. The steps are all the commands in it.
	UnknownPart GapKind = iota
	// UnknownCalls is code that is not known to be harmless. The steps are its literals, if it can start one.
	UnknownCalls
	// Filtered is a text that a command such as sed changes before it runs. The steps are all of it.
	Filtered
	// Unreadable is a file or a text of which too little could be read to say anything.
	Unreadable
	// NoTask is a runner's call that is no task of the project, or more than one: npm install.
	NoTask
)

// StepsPerByte is what reading a query, a filter or a patch costs.
const StepsPerByte = 60

// Unknown notes that code is not known to be harmless, and what could run for that. The first cause is kept.
func (r *Reading) Unknown(cause string, steps ...Step) {
	at := slices.IndexFunc(r.Gaps, func(g Gap) bool { return g.Kind == UnknownCalls })
	if at < 0 {
		at, r.Gaps = len(r.Gaps), append(r.Gaps, Gap{Kind: UnknownCalls, Cause: cause})
	}
	r.Gaps[at].Steps = append(r.Gaps[at].Steps, steps...)
}

// Unreadable notes that too little of the text could be read.
func (r *Reading) Unreadable(cause string) {
	if gap := (Gap{Kind: Unreadable, Cause: cause}); !r.Has(Unreadable) {
		r.Gaps = append(r.Gaps, gap)
	}
}

// Has reports whether there is a gap of a kind.
func (r *Reading) Has(kind GapKind) bool {
	return slices.ContainsFunc(r.Gaps, func(g Gap) bool { return g.Kind == kind })
}

// maxFacts bounds the search for repeats.
const maxFacts = 1024

// Note adds a fact, unless it is there.
func (r *Reading) Note(fact op.Fact) {
	switch {
	case len(r.Facts) == maxFacts:
		r.Unreadable("it does too many things to list")
	case !slices.Contains(r.Facts, fact):
		r.Facts = append(r.Facts, fact)
	}
}

// Like adds the command that does the same to a file as a part of the text.
func (r *Reading) Like(command, file, call string) {
	r.Steps = append(r.Steps, Step{Words: append(strings.Fields(command), "--", file), Call: call})
}

// Short cuts a text down to what fits in a sentence.
func Short(text string) string {
	const most = 60
	if len(text) > most {
		text = strings.ToValidUTF8(text[:most], "") + paths.Hole
	}
	return paths.Show(text)
}

package op

import (
	"strings"

	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// A Script is all that a command line runs.
type Script struct {
	Commands  []*Command // those that need an allow rule, with the ones that they run inside them
	Pipelines []string   // as written, and in plain form
	Doubts    []Doubt
	Switches  []Switch
	Flat      bool // it is one command of literal words
}

// A Command is a simple command, or a redirection to or from a file.
type Command struct {
	Written   string   // its assignments and words, unquoted
	Plain     []string // the other forms that deny and confirm rules see
	AllowForm string   // Written less what is inert, if that is anything: `CI=1 make` is `make`

	Parent *Command   // what runs it
	Inner  []*Command // what it runs
	Source string     // the file and line that hold it, such as package.json:7; empty on the line itself

	Transparent bool // it is an inert wrapper, so a rule for each inner command covers it
	NeedsNoRule bool // `cd lib && make` needs a rule only for make
	Redirect    bool
	Elsewhere   bool // it runs on another machine or in a container
	Possible    bool // it runs only on one reading of the words: the git in `rtk git push`
	InScript    bool // it lies in a script or a recipe: it needs no allow rule, and being unknown is no reason to ask
	Followed    bool // its code, script or task has been read, and Inner, Files and Facts say what that does
	Discarded   bool // its output goes to /dev/null

	Offset  int      // 1 + where its first word starts in the line's own text; 0 if it does not stand there
	Dir     string   // where it runs
	Assigns []string // NAME=value
	Words   []string // expanded, with a paths.Hole for what is unknown
	Use     program.Use
	Files   []File
	Gaps    []Gap   // what a reader could not tell of the files that it uses
	Facts   []Fact  // found by looking inside: in its SQL, its code, or a folder that it deletes
	Reached []Reach // what it changes below the folders that it is given

	// For a program that has a Context:
	Environment []string // the NAME=value that the line has given it, of those that its context depends on
	Switched    []string // the branches or contexts that the line may have made current; "" is the one on the disk

	Input       []*Command // whose output it reads; for a redirection, whose output it takes
	Substituted []*Command // whose output is in its words, at once or by way of a variable
	Variables   []string   // those in its words whose values come from outside the line
	Secrets     []string   // those of them that the line loads from a file of secrets, unless they are plainly none
	Document    string     // the here-document that it reads
	HereText    string     // the here-document or here-string that the line gives it, whatever the program
}

// A File is a place that a call touches.
type File struct {
	paths.Place
	Role program.Role

	Possible      bool // the argument may be no file at all: the .env in `frobnicate --input=.env`
	Below         bool // the call does not name it, and reaches it through a folder
	Everything    bool // the command is aimed at all that the folder holds
	UnknownPrefix bool // its path begins with an unknown value

	Unchanged bool // it is reverted, and has no uncommitted change to lose
	Harmless  bool // it is searched, and each line that would be printed is plainly no secret
	Ignored   bool // it is a file of secrets that is written, and git ignores it
}

// A Switch is a branch or a context that a command makes the current one, if it runs and does not fail.
type Switch struct{ Of, To string }

// A Doubt is something that could not be followed.
type Doubt struct {
	Text   string
	Reason string
	Limit  bool // it is past a stated limit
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

// Way returns how a command is reached, such as npm run sync, package.json:7, git push -f.
func (c *Command) Way() (steps []string) {
	if c.Parent != nil {
		steps = c.Parent.Way()
	}
	if c.Source != "" && (c.Parent == nil || c.Parent.Source != c.Source) {
		steps = append(steps, c.Source)
	}
	return append(steps, c.Written)
}

// Package op holds the plain values that a call becomes, whichever host made it:
// operations, the commands and files in them, and their effects.
package op

import "toolgate/runtime/paths"

// An Operation is what a call does as one virtual tool.
// With no inputs and no line, only the tool's default applies.
type Operation struct {
	Tool      string
	Inputs    []paths.Place // one that is no path has only a name
	Arguments []string      // of an MCP tool: the name of the argument that each input is, or lies in
	Scalars   []Scalar      // of an MCP tool: its numbers and booleans, which only rules with an "argument" see
	Labels    []string      // of an MCP tool: the innermost key of each input, for masking
	Content   string        // the text that it puts into its files, or the edit that does

	Line   *Line
	Code   *Code
	Search *Search

	Operand      bool   // the files are only opened on the way, so no ordinary default applies
	Sent         bool   // its inputs are uploaded
	UnknownShape bool   // the arguments are not those that the tool is known to take
	Doubt        string // why the user must be asked, whatever the rules say

	UnknownTool bool          // toolgate has no row for the host's tool, so it passes unjudged
	Guessed     []paths.Place // of such a tool: the arguments that may be paths

	// Script is what Line or Code runs. The host leaves it empty, and the gate fills it in.
	Script *Script
}

// A Scalar is an argument that is not text, as JSON spells it.
type Scalar struct{ Argument, Text string }

// A Line is a command line, with what it starts from.
type Line struct {
	Text    string
	Words   []string // instead of Text: a program and its arguments, started with no shell
	Dirs    []string // where it may begin
	Assigns []string // NAME=value: its environment, which rules see before each command
	Brush   bool     // brush runs it, and not bash

	TypedUnseen bool // the model can type into what it starts, and the host raises no event for that

	// Resolve returns the path that the host puts for a URI in a word, or else the word. A folder is wanted for cd. It
	// may be nil.
	Resolve func(ws *paths.Workspace, word string, folder bool) string
}

// Code is a program in another language, such as an eval cell.
type Code struct {
	Language string // "python" or "javascript"
	Text     string
}

// A Search is a host's own search of file contents. It walks folders as ripgrep does.
type Search struct {
	Roots       []paths.Place
	Globs       []string // as for rg --glob
	GlobsNarrow bool     // its globs let in nothing that is ignored, as those of rg do
	Pattern     string   // empty if it cannot be tried on a line
	Literal     bool
	IgnoreCase  bool
	Hidden      bool // it looks into hidden files
	NoIgnore    bool // it disregards .gitignore
	NoContext   bool // it prints the matching lines alone
	NamesOnly   bool // it prints no line
}

package program

import (
	"strings"

	"toolgate/runtime/wordlist"
)

// A Walk says how a program chooses files below a folder, or which names it prints.
type Walk struct {
	Kind    WalkKind
	Always  Meaning
	Options []WalkOption

	OptionsVariable string // names a file of more options
	IgnoreFile      string // its own, beside .gitignore and .ignore
}

// A WalkKind is a family of programs that choose files alike.
type WalkKind uint8

// The kinds.
const (
	WalkGrep     WalkKind = iota + 1
	WalkRipgrep           // it honours ignore files
	WalkGitGrep           // it searches what git tracks
	WalkFind              //
	WalkFd                //
	WalkLs                //
	WalkGitFiles          // it lists what git tracks
	WalkGitDiff           //
	WalkGitAdd            //
	WalkCopy              // it takes all below a folder that it does not exclude
	WalkEcho              // it prints its operands
	WalkRealpath          // it prints another form of each operand
	WalkDirname           //
	WalkBasename          //
	WalkFilter            // it prints lines of its input
)

// A WalkOption gives some options a meaning.
// One that a search lacks may mean anything, so all is then taken to be read.
type WalkOption struct {
	Names   string
	Meaning Meaning
}

// A Meaning is what an option says about a walk. Meanings combine.
type Meaning uint64

// Neutral is the meaning of an option that changes neither which files are met nor which are shown.
const Neutral Meaning = 0

// The meanings. First, what is printed.
const (
	PrintsNames   Meaning = 1 << iota // of files, and no line of them
	PrintsNoLine                      //
	PrintsLines                       // whatever else is given
	PrintsOther                       // more than whole names or lines, or part of them
	PrintsContext                     // lines around those that match
	PrintsSome                        // it drops names, by a test that cannot be tried
	ListsOnly                         // it opens no file

	// The pattern.
	IsPattern
	Untried // it cannot be tried on a file's text
	FixedText
	BasicRegex
	ExtendedRegex
	PerlRegex
	GlobPattern
	IgnoresCase
	SmartCase
	MatchesCase
	WholeWord
	WholeLine
	Inverts
	Multiline

	// Which files it meets.
	Descends
	ShowsHidden
	NoIgnore
	Unrestricts // once it is NoIgnore, and twice ShowsHidden too
	FollowsLinks
	StaysOut // of the folders that it is given
	InUntracked
	InIgnored
	InModified
	InTracked
	FromTop   // names start from the top of the repository, or of what is copied
	FromBase  // they start with the last part of a source, unless that ends in a slash
	InOrder   // an exclude holds only for the operands after it
	TakesList // the values of an exclude run on to the next option

	// What its value is.
	IsDepth
	IsInclude     // a glob for the names of files
	IsExclude     //
	IsExcludeDir  //
	IsExcludePath // a glob for a whole path
	IsExcludeRule // a line of an ignore file
	IsGlob        // as for rg --glob
	IsGlobAnyCase //
	IsFileType    // as for rg --type
	IsNameFile    // a file of names; with no value, its input

	// Unknown is the meaning of an option that is not listed.
	Unknown
)

// Is reports whether s has any of the meanings.
func (s Meaning) Is(meanings Meaning) bool { return s&meanings != 0 }

// MeaningOf returns what an option means.
func (w *Walk) MeaningOf(option string) Meaning {
	for _, o := range w.Options {
		if wordlist.Has(o.Names, option) {
			return o.Meaning
		}
	}
	switch {
	case len(option) < 2 || strings.Trim(option[1:], "0123456789") != "":
		return Unknown
	case w.Kind <= WalkGitGrep: // grep -3
		return PrintsOther | PrintsContext
	}
	return Neutral // head -20
}

// WalkOf returns the walk of a command, or nil.
func WalkOf(u *Use) *Walk { return nearest(u, func(p *Program) *Walk { return p.Walk }) }

// isWalkFlag reports whether an option is one that a search or a listing is known to take.
func isWalkFlag(u *Use, option string) bool {
	walk := WalkOf(u)
	if walk != nil && walk.Kind == WalkFind {
		_, _, known := FindPrimary(option)
		return known
	}
	return walk != nil && walk.Kind <= WalkGitFiles && walk.MeaningOf(option) != Unknown
}

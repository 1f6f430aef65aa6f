// Package bundle is the compiled form of a policy: plain data that is never
// changed once built. Whatever Decode returns can be walked without a panic.
package bundle

import (
	"fmt"
	"slices"
	"strings"
)

// A Mode is a verdict or a default. Stricter modes are greater.
type Mode uint8

// The modes. Unset stands for none.
const (
	Unset Mode = iota
	Allow
	Auto // only ever a default: the judge decides
	Confirm
	Deny
)

// ModeNames is indexed by Mode.
var ModeNames = [...]string{"", "allow", "auto", "confirm", "deny"}

func (m Mode) String() string { return ModeNames[m] }

// List is the name of the rule list that yields m.
func (m Mode) List() string { return "always_" + m.String() }

// A Scope says where a path lies, or where a rule applies.
type Scope uint8

// The scopes, relative to the project root.
const (
	Anywhere Scope = iota // of an input: it is not a path
	Inside
	Outside
)

// ScopeNames is indexed by Scope.
var ScopeNames = [...]string{"any", "inside", "outside"}

func (s Scope) String() string { return ScopeNames[s] }

// An Origin says how far a file is believed.
type Origin uint8

// The origins: the user's own files, and a project's that is or is not in trustedProjects.
const (
	Global Origin = iota
	Trusted
	Untrusted
)

func (o Origin) String() string {
	return [...]string{"global", "trusted project", "project"}[o]
}

// A Position is a place in a policy file. Line is 0 for the file as a whole.
type Position struct {
	File         string
	Line, Column int
}

func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// A Bundle is a global policy, merged with at most one project's.
type Bundle struct {
	Files           []string // the sources, and the files that they extend; with none, nothing is gated
	Extended        []Digest // what "extends" found on the disk; the bundle is stale once any of it differs
	HasPolicy       bool     // one of them is a tool-permissions file
	HasAutoFile     bool     // one of them is an auto-mode file
	RemoteJudge     bool     // the user's own files turn auto mode on
	TrustedProjects []string // globs, absolute or starting with ~/
	Workspace       []string // more folders that count as inside: absolute, starting with ~/, or relative to the project root
	Default         Default
	Tools           []Tool    // sorted by name; effects and MCP wildcards are among them
	Programs        []Program // in the order in which they extend the built-in table
	Diagnostics     []Diagnostic
	Tests           []Test
	Settings
}

// A Digest is the hash of what a path held.
type Digest struct{ Path, Hash string }

// A Default is what applies when no rule decides.
type Default struct {
	Mode Mode
	Base Mode // what Mode was before an untrusted project tightened it
	At   Position
}

// A Tool is all that the policy says of one virtual tool.
type Tool struct {
	Name    string
	Default Default // Unset when it inherits the bundle's
	Sets    []Set
}

// A Set is the rules that one layer of the policy gives a tool, with their index.
type Set struct {
	Origin   Origin
	AutoMode bool           // from an auto-mode file; its allow rules cover flat commands only
	Replaced [Deny + 1]bool // lists that a trusted project has overridden
	Rules    []Rule

	// A rule can match only if a table of Index yields its number or Unindexed holds it.
	Index     []Table
	Unindexed Numbers
}

// A Rule matches an input in its scope for which all its terms hold.
type Rule struct {
	List          Mode
	Scope         Scope
	CaseSensitive bool
	Pipeline      bool // the pattern names a pipe, so it also sees whole pipelines
	Pattern       string
	Unless        string
	Argument      string // of an MCP tool: the only one that the rule sees
	On            string // of an effect: a pattern for the other machine that it happens on
	Reason        string
	Terms         []Term
	OnTerms       []Term // of On; none is Indexed
	At            Position
}

// String shows the rule as the user wrote it.
func (r *Rule) String() string {
	text := r.List.List()
	if r.Pattern != "" {
		text += " /" + r.Pattern + "/"
	}
	if r.Scope != Anywhere || r.Pattern == "" && r.On == "" {
		text += " scope " + r.Scope.String()
	}
	if r.Argument != "" {
		text += " in " + r.Argument
	}
	if r.On != "" {
		text += " on /" + r.On + "/"
	}
	if r.Unless != "" {
		text += " unless /" + r.Unless + "/"
	}
	return text
}

// A Term is one RE2 search. With neither Indexed nor Table, RE2 itself runs it.
type Term struct {
	Expr    string // with its flags written in
	Negated bool
	Indexed bool // the index yields the rule exactly when this term holds
	Table   *Table
	Home    *Term // the alternatives of a path pattern that begin with ^~/; they see the path from the home directory
	Size    int   // instructions in its program: what RE2 may spend on each byte
}

// A Program is an entry under "programs".
type Program struct {
	Names    string // separated by spaces
	Origin   Origin
	Entry    []byte // as package program encodes it
	Source   string // its JSON, on one line
	Examples []Example
	At       Position
}

// An Example is a command line and its effects: "shipit up => change_remote shipit up".
type Example struct {
	Text string
	At   Position
}

// A Severity says what a diagnostic does to the policy.
type Severity uint8

// The severities, mildest first.
const (
	Warning Severity = iota // the policy is in force as written
	Discard                 // something that was written is not in force
	Error                   // a tool, or the whole file, fails closed
)

func (s Severity) String() string {
	return [...]string{"warning", "warning", "error"}[s]
}

// A Diagnostic is one thing wrong with a source.
type Diagnostic struct {
	Severity Severity
	Origin   Origin
	Tool     string // empty when it is about the whole file
	List     Mode   // the rule list that it is about, if any
	At       Position
	Message  string
	Hint     string
}

func (d Diagnostic) String() string { return d.At.String() + ": " + d.Message }

// A Test is a call and the verdict that the policy's author expects of it.
type Test struct {
	Tool   string
	Input  string // JSON
	Expect Mode
	At     Position
}

// Tool returns all that applies to the named tool, which is nothing if the policy does not mention it.
func (b *Bundle) Tool(name string) Tool {
	if strings.HasPrefix(name, MCPPrefix) {
		return b.withWildcards(b.Entry(name))
	}
	return b.Entry(name)
}

// Entry returns what stands under one key, without the wildcards that fit it.
func (b *Bundle) Entry(name string) Tool {
	if i, ok := slices.BinarySearchFunc(b.Tools, name, func(t Tool, name string) int {
		return strings.Compare(t.Name, name)
	}); ok {
		return b.Tools[i]
	}
	return Tool{Name: name}
}

// DefaultOf returns the default in force for a tool.
func (b *Bundle) DefaultOf(t Tool) Default {
	d := t.Default
	if d.Mode == Unset && !IsEffect(t.Name) {
		d = b.Default
	}
	if b.HasAutoFile && KindOf(t.Name).Judged {
		d.Mode, d.Base = max(d.Mode, Auto), max(d.Base, Auto)
	}
	return d
}

// Judges reports whether the judge may be asked about a call.
func (b *Bundle) Judges() bool {
	isAuto := func(d Default) bool { return d.Mode == Auto || d.Base == Auto }
	return b.HasAutoFile || isAuto(b.Default) || slices.ContainsFunc(b.Tools, func(t Tool) bool { return isAuto(t.Default) })
}

// Fault returns the error that denies the named tool, or with "" the worst
// error in a file as a whole. It returns nil if there is none.
func (b *Bundle) Fault(tool string) *Diagnostic {
	for i := range b.Diagnostics { // the global files come first
		if d := &b.Diagnostics[i]; d.Severity == Error && Fits(d.Tool, tool) {
			return d
		}
	}
	return nil
}

// Rules yields the rules in force, each with its set.
func (t Tool) Rules(yield func(*Set, *Rule) bool) {
	for i := range t.Sets {
		set := &t.Sets[i]
		for j := range set.Rules {
			if rule := &set.Rules[j]; !set.Replaced[rule.List] && !yield(set, rule) {
				return
			}
		}
	}
}

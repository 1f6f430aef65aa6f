// Package journal keeps a log of what agents ran, asked and were denied that is private,
// free of recognisable secrets and bounded in size, however many processes write it.
package journal

import (
	"strings"
	"time"

	"toolgate/cmd/internal/mask"
)

// The values of [Entry.Event].
const (
	Prompt  = "prompt"
	Answer  = "answer"
	Block   = "block"
	Run     = "run"     // a call is let through
	Ran     = "ran"     // the host says that it has ended
	Refused = "refused" // the sandbox has refused it a path
)

// Cut ends a text of which only the start is kept.
const Cut = "…"

const (
	// maxLine holds all but the rare line that writes a whole file.
	maxLine = 16 << 10
	// maxText keeps enough of any other text to recognise it.
	maxText = 1 << 10
	// maxItems is more than a dialog can show, and bounds an entry's length.
	maxItems = 32
)

// An Entry is one event. An answer repeats the call and the findings of its prompt.
type Entry struct {
	Time     time.Time `json:"time"`
	Event    string    `json:"event"`
	Host     string    `json:"host,omitempty"`
	Session  string    `json:"session,omitempty"`
	Subagent string    `json:"subagent,omitempty"`
	Call     string    `json:"call,omitempty"` // the host's id for it
	Project  string    `json:"project,omitempty"`
	Cwd      string    `json:"cwd,omitempty"`
	Tool     string    `json:"tool,omitempty"`
	Line     string    `json:"line,omitempty"`   // the command line, if the call is one
	Inputs   []Input   `json:"inputs,omitempty"` // or else its paths and addresses
	Effects  []Effect  `json:"effects,omitempty"`
	Answer   string    `json:"answer,omitempty"` // once, session, always or deny
	Code     string    `json:"code,omitempty"`   // for `toolgate approve`
	Findings []Finding `json:"findings,omitempty"`
	Failed   bool      `json:"failed,omitempty"`

	// Only Fold sets these.
	Ended      bool `json:"ended,omitempty"`
	Unanswered bool `json:"unanswered,omitempty"`

	Secrets mask.Known `json:"-"` // those that only the call's separate words show
}

// An Input is what a virtual tool is given.
type Input struct {
	Tool string `json:"tool"`
	Text string `json:"text"`
}

// An Effect is one thing that the call does.
type Effect struct {
	Name     string `json:"name"`
	Target   string `json:"target,omitempty"`
	Possible bool   `json:"possible,omitempty"`
}

// A Finding is one thing in the call that was not allowed, or what let it through.
type Finding struct {
	Mode  string `json:"mode,omitempty"`
	Tool  string `json:"tool,omitempty"`
	Input string `json:"input,omitempty"`
	Rule  string `json:"rule,omitempty"`  // the rule or cause, as shown to the user
	Where string `json:"where,omitempty"` // file:line:col
}

// Subject returns what a call is about, in one text.
func (e Entry) Subject() string {
	switch {
	case e.Line != "":
		return e.Line
	case len(e.Inputs) > 0:
		return e.Inputs[0].Text
	case len(e.Findings) > 0:
		return e.Findings[0].Input
	}
	return ""
}

// Masked returns a copy of e that is fit to be kept.
func (e Entry) Masked() Entry {
	clean := func(text string) string { return e.clean(text, maxText) }
	kept := Entry{
		Time: e.Time, Event: e.Event, Host: e.Host, Session: shorten(e.Session, maxText), Subagent: clean(e.Subagent),
		Project: e.Project, Cwd: e.Cwd, Tool: clean(e.Tool), Line: e.clean(e.Line, maxLine), Answer: e.Answer, Code: e.Code,
		Call: callKey(e.Call), Failed: e.Failed,
	}
	if kept.Time.IsZero() {
		kept.Time = time.Now()
	}
	for _, in := range e.Inputs[:min(len(e.Inputs), maxItems)] {
		kept.Inputs = append(kept.Inputs, Input{clean(in.Tool), clean(in.Text)})
	}
	for _, effect := range e.Effects[:min(len(e.Effects), maxItems)] {
		kept.Effects = append(kept.Effects, Effect{effect.Name, clean(effect.Target), effect.Possible})
	}
	for _, f := range e.Findings[:min(len(e.Findings), maxItems)] {
		kept.Findings = append(kept.Findings, Finding{f.Mode, clean(f.Tool), clean(f.Input), clean(f.Rule), clean(f.Where)})
	}
	return kept
}

// clean masks before it cuts, because half a token no longer looks like one. What it reads of a huge text
// reaches so far past the limit that a secret which is cut in two is dropped with the rest.
func (e Entry) clean(text string, limit int) string {
	return shorten(e.Secrets.Text(shorten(text, 8*limit)), limit)
}

func shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + Cut
}

// callKey keeps of an id only what needs no escape in JSON, so that its line can be searched for.
func callKey(id string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || r > '~' || r == '"' || r == '\\' {
			return '_'
		}
		return r
	}, id[:min(len(id), maxText)])
}

// Package journal keeps a log of what agents ran, asked and were denied that is private,
// free of recognisable secrets and bounded in size, however many processes write it.
package journal

import (
	"slices"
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
	Event    string    `json:"event" mask:"-"`
	Host     string    `json:"host,omitempty" mask:"-"`
	Session  string    `json:"session,omitempty" mask:"-"`
	Subagent string    `json:"subagent,omitempty"`
	Call     string    `json:"call,omitempty" mask:"-"` // the host's id for it
	Project  string    `json:"project,omitempty" mask:"-"`
	Cwd      string    `json:"cwd,omitempty" mask:"-"`
	Tool     string    `json:"tool,omitempty"`
	Line     string    `json:"line,omitempty"`   // the command line, if the call is one
	Inputs   []Input   `json:"inputs,omitempty"` // or else its paths and addresses
	Effects  []Effect  `json:"effects,omitempty"`
	Answer   string    `json:"answer,omitempty" mask:"-"` // once, session, always or deny
	Code     string    `json:"code,omitempty" mask:"-"`   // for `toolgate approve`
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
	Name     string `json:"name" mask:"-"`
	Target   string `json:"target,omitempty"`
	Possible bool   `json:"possible,omitempty"`
}

// A Finding is one thing in the call that was not allowed, or what let it through.
type Finding struct {
	Mode  string `json:"mode,omitempty" mask:"-"`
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

// Masked returns a copy of e that is fit to be kept. It masks before it cuts, because half a token no longer looks
// like one. What it reads of a huge text reaches so far past the limit that a secret which is cut in two is dropped
// with the rest.
func (e Entry) Masked() Entry {
	e = mask.Record(e.Secrets, e.cut(8)).cut(1)
	if e.Time.IsZero() {
		e.Time = time.Now()
	}
	e.Call, e.Secrets = callKey(e.Call), mask.Known{}
	return e
}

// cut returns a copy of e whose texts are held to some times their limits.
func (e Entry) cut(times int) Entry {
	e.Line = shorten(e.Line, times*maxLine)
	e.Inputs, e.Effects, e.Findings = firstItems(e.Inputs), firstItems(e.Effects), firstItems(e.Findings)
	texts := []*string{&e.Session, &e.Subagent, &e.Tool}
	for i := range e.Inputs {
		texts = append(texts, &e.Inputs[i].Tool, &e.Inputs[i].Text)
	}
	for i := range e.Effects {
		texts = append(texts, &e.Effects[i].Target)
	}
	for i := range e.Findings {
		f := &e.Findings[i]
		texts = append(texts, &f.Tool, &f.Input, &f.Rule, &f.Where)
	}
	for _, text := range texts {
		*text = shorten(*text, times*maxText)
	}
	return e
}

func firstItems[T any](items []T) []T { return slices.Clone(items[:min(len(items), maxItems)]) }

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

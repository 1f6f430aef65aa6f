// Package journal keeps a log of prompts, answers and blocks that is private,
// free of recognisable secrets and bounded in size, however many processes write it.
package journal

import (
	"strings"
	"sync"
	"time"

	"toolgate/cmd/internal/mask"
)

// The values of [Entry.Event].
const (
	Prompt = "prompt"
	Answer = "answer"
	Block  = "block"
)

const (
	// maxText keeps enough of a command to recognise it.
	maxText = 1 << 10
	// maxScanned bounds the work of masking. It lies so far past maxText that
	// a secret which it cuts in two is dropped with the rest.
	maxScanned = 8 * maxText
	// maxFindings is more than a dialog can show, and bounds a line's length.
	maxFindings = 32
)

// An Entry is one event. An answer repeats the findings of its prompt.
type Entry struct {
	Time     time.Time `json:"time"`
	Event    string    `json:"event"`
	Host     string    `json:"host,omitempty"`
	Session  string    `json:"session,omitempty"`
	Subagent string    `json:"subagent,omitempty"`
	Project  string    `json:"project,omitempty"`
	Cwd      string    `json:"cwd,omitempty"`
	Tool     string    `json:"tool,omitempty"`
	Line     string    `json:"line,omitempty"`
	Effects  []Effect  `json:"effects,omitempty"`
	Answer   string    `json:"answer,omitempty"` // once, session, always or deny
	Code     string    `json:"code,omitempty"`   // for `toolgate approve`
	Findings []Finding `json:"findings,omitempty"`
}

// An Effect is one thing that the call does.
type Effect struct {
	Name     string `json:"name"`
	Target   string `json:"target,omitempty"`
	Possible bool   `json:"possible,omitempty"`
}

// A Finding is one operation of the call that was not allowed.
type Finding struct {
	Mode  string `json:"mode,omitempty"`
	Tool  string `json:"tool,omitempty"`
	Input string `json:"input,omitempty"`
	Rule  string `json:"rule,omitempty"`  // the rule or cause, as shown to the user
	Where string `json:"where,omitempty"` // file:line:col
}

// Masked returns a copy of e that is fit to be kept.
func (e Entry) Masked() Entry {
	kept := e
	kept.Project, kept.Tool, kept.Line, kept.Effects, kept.Findings = clean(e.Project), clean(e.Tool), clean(e.Line), nil, nil
	for _, effect := range e.Effects[:min(len(e.Effects), maxFindings)] {
		kept.Effects = append(kept.Effects, Effect{effect.Name, clean(effect.Target), effect.Possible})
	}
	if kept.Time.IsZero() {
		kept.Time = time.Now()
	}
	for _, f := range e.Findings[:min(len(e.Findings), maxFindings)] {
		kept.Findings = append(kept.Findings, Finding{clean(f.Mode), clean(f.Tool), clean(f.Input), clean(f.Rule), clean(f.Where)})
	}
	return kept
}

// cleaned remembers recent texts: masking is slow, and most of an entry repeats the one before it.
var cleaned struct {
	sync.Mutex
	texts map[string]string
}

const maxCleaned = 128

// clean masks before it cuts, because half a token no longer looks like one.
func clean(text string) string {
	cleaned.Lock()
	defer cleaned.Unlock()
	text = shorten(text, maxScanned)
	result, known := cleaned.texts[text]
	if !known {
		if len(cleaned.texts)%maxCleaned == 0 {
			cleaned.texts = map[string]string{}
		}
		result = shorten(mask.Secrets(text), maxText)
		cleaned.texts[strings.Clone(text)] = result
	}
	return result
}

func shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

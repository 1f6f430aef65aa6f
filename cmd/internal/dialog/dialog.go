// Package dialog writes what the user is asked about a call, to fit a terminal of 80 by 24.
// A lasting choice is offered only if recording it would let this very call pass, and never holds a secret.
package dialog

import (
	"iter"
	"slices"

	"toolgate/bundle"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/mask"
	"toolgate/compiler/edit"
	"toolgate/runtime"
	"toolgate/runtime/host"
	"toolgate/runtime/op"
)

// A Dialog is a question and its answers.
type Dialog struct {
	Title   string   `json:"title"`
	Choices []Choice `json:"choices"`
}

// An Answer is the kind of a choice. The log holds these words.
type Answer string

// The answers.
const (
	Once       Answer = "once"
	ForSession Answer = "session"
	Always     Answer = "always"
	Deny       Answer = "deny"
)

// Allows reports whether an answer lets the call run.
func (a Answer) Allows() bool { return a == Once || a == ForSession || a == Always }

// A Choice is one answer.
type Choice struct {
	Answer Answer `json:"answer"`
	Label  string `json:"label"`
	Code   string `json:"code,omitempty"` // what it covers; it follows the label, and is to be shown as it is
	Ask    string `json:"ask,omitempty"`  // a question that follows, for the user's own words

	Rules   []edit.Rule `json:"rules,omitempty"`
	Tokens  string      `json:"tokens,omitempty"`  // instead of rules, for an auto-mode file
	Project bool        `json:"project,omitempty"` // they go to the project's file
}

// String returns a choice as the user reads it.
func (c Choice) String() string {
	if c.Code == "" {
		return c.Label
	}
	return c.Label + " " + c.Code
}

// Amendment returns the change that records a choice.
func (c Choice) Amendment() loader.Amendment {
	if c.Tokens != "" {
		return loader.Amendment{Change: edit.AllowTokens(c.Tokens), Project: c.Project, AutoMode: true}
	}
	return loader.Amendment{Change: edit.AllowRules(c.Rules...), Project: c.Project}
}

// A Question is a call whose verdict is confirm.
type Question struct {
	Loader   *loader.Loader
	Session  *loader.Session
	Call     host.Call
	Verdict  runtime.Verdict
	Subagent string
	Masked   bool // the dialog is to be kept on disk, so it shows none of the call's secrets
}

// New returns the dialog for a question.
func New(q Question) Dialog {
	secrets := Secrets(q.Verdict)
	lasting, notes := lastingChoices(q, secrets)
	choices := slices.Concat(
		[]Choice{{Answer: Once, Label: "Allow once"}},
		sessionChoices(q, secrets),
		lasting,
		[]Choice{{Answer: Deny, Label: "Deny"}},
		[]Choice{{Answer: Deny, Label: "Deny, and say why", Ask: "What should the agent know, or do instead?"}},
	)
	t := title{Question: q, hide: func(text string) string { return text }}
	if q.Masked {
		t.hide = secrets.Text
	}
	choices = fitChoices(choices, height-t.essentialRows())
	return Dialog{Title: t.write(notes, height-rowsOf(choices)), Choices: choices}
}

// Asked yields the findings that need an answer.
func Asked(v runtime.Verdict) iter.Seq[*runtime.Finding] {
	return func(yield func(*runtime.Finding) bool) {
		for i := range v.Findings {
			if f := &v.Findings[i]; f.Mode != bundle.Allow && f.Cause != runtime.NoOpinion && !yield(f) {
				return
			}
		}
	}
}

// Secrets returns those of all the commands that a call runs.
func Secrets(v runtime.Verdict) mask.Known {
	var commands []*op.Command
	for _, o := range v.Operations {
		if o.Script != nil {
			commands = append(commands, o.Script.Commands...)
		}
	}
	return mask.In(commands...)
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

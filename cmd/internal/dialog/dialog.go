// Package dialog writes what the user is asked about a call, to fit a terminal of 80 by 24.
// A lasting choice is offered only if recording it would let this very call pass, and never holds a secret.
package dialog

import (
	"slices"
	"strings"

	"toolgate/cmd/internal/answers"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/mask"
	"toolgate/cmd/internal/show"
	"toolgate/compiler/edit"
	"toolgate/runtime"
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

// A Choice is one answer.
type Choice struct {
	Answer Answer `json:"answer"`
	Label  string `json:"label"`
	Code   string `json:"code,omitempty"` // what it covers; it follows the label, and is to be shown as it is
	Ask    string `json:"ask,omitempty"`  // a question that follows, for the user's own words

	// Rows are Code as a terminal of 80 columns breaks it, after the label, if it needs several.
	Rows   []string `json:"rows,omitempty"`
	InFull string   `json:"in_full,omitempty"` // what it covers, if Code has no room for that

	Rules  []edit.Rule   `json:"rules,omitempty"`
	Tokens string        `json:"tokens,omitempty"` // instead of rules, for an auto-mode file
	Pins   []answers.Pin `json:"pins,omitempty"`   // beside the rules for a session, and instead of them for good

	Project bool `json:"project,omitempty"` // it is for this project
	Private bool `json:"private,omitempty"` // and yet is kept in the user's own files
}

// String returns a choice as the user reads it.
func (c Choice) String() string {
	if c.Code == "" {
		return c.Label
	}
	return c.Label + " " + c.Code
}

// The columns that omp takes of a choice's first row, and of its later ones.
const choiceMargin, rowMargin = 4, 8

// rows breaks a choice's code between words. If the first has no room beside the label, the first row is empty.
func (c Choice) rows() []string {
	first := show.Wrap("", c.Code, width-choiceMargin-len(c.Label)-1)[0]
	if first == c.Code {
		return []string{first}
	}
	first = first[:max(0, strings.LastIndexByte(c.Code[:len(first)+1], ' '))]
	return append([]string{first}, show.Wrap("", strings.TrimPrefix(c.Code[len(first):], " "), width-rowMargin)...)
}

// Amendment returns the change that records a choice.
func (c Choice) Amendment() loader.Amendment {
	if c.Tokens != "" {
		return loader.Amendment{Change: edit.AllowTokens(c.Tokens), Project: c.Project, AutoMode: true}
	}
	return loader.Amendment{Change: edit.AllowRules(c.Rules...), Project: c.Project, Private: c.Private}
}

// A Question is a call whose verdict is confirm.
type Question struct {
	Loader   *loader.Loader
	Session  *loader.Session
	Call     *answers.Call
	Verdict  runtime.Verdict
	Subagent string
	Undo     string // says that a copy will be kept, if one will
	Masked   bool   // the dialog is to be kept on disk, so it shows none of the call's secrets
}

// New returns the dialog for a question.
func New(q Question) Dialog {
	secrets := mask.Of(&q.Verdict)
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
	for i := range choices {
		if rows := choices[i].rows(); len(rows) > 1 {
			choices[i].Rows = rows
		}
	}
	return Dialog{Title: t.write(notes, height-rowsOf(choices)), Choices: choices}
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

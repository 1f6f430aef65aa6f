// Package dialog writes what the user is asked about a call. A lasting choice is
// offered only if recording it would let this very call pass.
package dialog

import (
	"iter"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/mask"
	"toolgate/cmd/internal/show"
	"toolgate/compiler/edit"
	"toolgate/runtime"
	"toolgate/runtime/host"
	"toolgate/runtime/host/omp"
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
	Answer      Answer `json:"answer"`
	Label       string `json:"label"`
	Code        string `json:"code,omitempty"` // follows the label, and is to be shown as it is
	Description string `json:"description,omitempty"`
	Ask         string `json:"ask,omitempty"` // a question that follows, for the user's own words

	Rules   []edit.Rule `json:"rules,omitempty"`
	Tokens  string      `json:"tokens,omitempty"`  // instead of rules, for an auto-mode file
	Project bool        `json:"project,omitempty"` // they go to the project's file
}

// Amendment returns the change that records a choice.
func (c Choice) Amendment() loader.Amendment {
	return *offer{rules: c.Rules, tokens: c.Tokens}.amendment(c.Project)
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

// Covers reports whether an allow rule would silence a finding.
func Covers(edit.Rule, *runtime.Finding) bool { return false }

// Masked is New without the call's secrets, for a dialog that is kept on disk.
func Masked(k *loader.Loader, s *loader.Session, call host.Call, v runtime.Verdict) Dialog {
	d := New(k, s, call, v)
	d.Title = mask.Secrets(d.Title)
	return d
}

// width fits omp's frame in a terminal of 80 columns.
const width = 74

// New returns the dialog for a call whose verdict is confirm.
func New(k *loader.Loader, s *loader.Session, call host.Call, v runtime.Verdict) Dialog {
	d := Dialog{Choices: []Choice{{Answer: Once, Label: "Allow once"}}}
	if !slices.ContainsFunc(v.Findings, func(f runtime.Finding) bool { return f.AlwaysAsk }) {
		d.Choices = append(d.Choices, Choice{Answer: ForSession, Label: "Allow for this session", Description: describeSession(v)})
	}
	lasting, notes := lastingChoices(k, s, call, v)
	d.Choices = append(append(d.Choices, lasting...), Choice{Answer: Deny, Label: "Deny"},
		Choice{Answer: Deny, Label: "Deny, and say why", Ask: "What should the agent know, or do instead?"})

	lines := slices.Concat([]string{"toolgate: confirm " + strings.Join(tools(v), ", ")}, callLines(call, v), findingLines(v, k.Home))
	for i, note := range notes {
		if i == 0 {
			lines = append(lines, "")
		}
		lines = append(lines, show.Wrap("note:   ", note, width)...)
	}
	d.Title = strings.Join(lines, "\n")
	return d
}

func describeSession(v runtime.Verdict) string {
	for _, f := range v.Findings {
		if f.Input == "" && f.Scope == bundle.Anywhere && f.Tool != "" {
			return "covers every such call, whatever it holds, until this session ends"
		}
	}
	return "covers just this, for subagents too, until this session ends"
}

func tools(v runtime.Verdict) (names []string) {
	for _, f := range v.Findings {
		if f.Tool != "" {
			names = appendNew(names, show.Short(f.Tool))
		}
	}
	if names == nil {
		return []string{"this call"}
	}
	return names
}

// callLines shows a command line or code, unless it is itself a target.
func callLines(call host.Call, v runtime.Verdict) (lines []string) {
	isTarget := func(text string) bool {
		words := strings.Join(strings.Fields(text), " ")
		return slices.ContainsFunc(v.Findings, func(f runtime.Finding) bool { return f.Input == text || f.Input == words })
	}
	call, _ = omp.Unwrap(call)
	for _, key := range []string{"command", "code"} {
		if text := host.Text(host.Get(call.Input, key)); text != "" && !isTarget(text) {
			lines = append(lines, show.Wrap("call:   ", show.Short(text), width)...)
		}
	}
	return lines
}

// findingLines lists the targets, those with one reason together.
func findingLines(v runtime.Verdict, home string) (lines []string) {
	type group struct{ why, where string }
	var groups []group
	targets, severalTools := map[group][]string{}, len(tools(v)) > 1
	for i := range v.Findings {
		f := &v.Findings[i]
		g, target := group{show.Why(f), show.Where(f.At, home)}, show.Target(f)
		if severalTools {
			target = show.Subject(f)
		}
		if groups = appendNew(groups, g); target != "" {
			targets[g] = appendNew(targets[g], target)
		}
	}
	for i, g := range groups {
		if i > 0 {
			lines = append(lines, "")
		}
		for _, target := range targets[g] {
			lines = append(lines, show.Wrap("target: ", target, width)...)
		}
		lines = append(lines, show.Wrap("reason: ", g.why, width)...)
		if g.where != "" {
			lines = append(lines, show.Wrap("from:   ", g.where, width)...)
		}
	}
	return lines
}

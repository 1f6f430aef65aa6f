package inside

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/script"
	"toolgate/runtime/wordlist"
)

// gap decides what it means that a reader could not follow a part of a source. No other function does.
//
// A branch or a context that cannot be told is no gap here: the reader leaves a hole, and the target is unknown.
func (l *look) gap(g script.Gap, s source) {
	var possible []script.Step
	switch g.Kind {
	case script.NoTask:
		return
	case script.UnknownPart: // so it asks only if the file holds something at stake
		if !slices.Contains(l.guessed, g.File) { // else this is one of its commands, such as $(MAKE) test
			possible, l.guessed = g.Steps, append(l.guessed, g.File)
			defer func() { l.guessed = l.guessed[:len(l.guessed)-1] }()
		}
	case script.Filtered:
		possible = g.Steps
	case script.UnknownCalls:
		possible = slices.DeleteFunc(g.Steps, func(step script.Step) bool { return !l.isKnown(step) })
		if s.Stored && !s.language.OfQueries() { // it is judged by its name too, and deploy.py asks
			l.Followed = false
		} else if !s.possible {
			l.note(op.Fact{Kind: op.UnknownCode, Detail: g.Cause}, source{})
		}
	case script.Unreadable:
		if l.ws.Budget.Exhausted() { // that is the cause, and it asks by itself
			return
		}
		l.Followed = false
	}
	gap := op.Gap{Cause: g.Cause, Asks: g.Kind == script.Unreadable}
	if file := cmp.Or(g.File, s.File); file != "" {
		gap.File = l.ws.Locate("/", file).Name
	}
	if l.ws.Budget.Spend(len(l.Gaps)*budget.Word) && !slices.Contains(l.Gaps, gap) {
		l.Gaps = append(l.Gaps, gap)
	}
	s.possible = true
	l.steps(possible, s)
}

// unreadable notes a file that the command will use, and of which nothing can be said.
func (l *look) unreadable(file, cause string) {
	l.gap(script.Gap{Kind: script.Unreadable, File: file, Cause: cause}, source{})
}

const byFilter = "a filter changes it before it runs"

// filtered is the gap of a text that a filter changes before it runs. That may take the mark off a comment, too.
func (l *look) filtered(s source) script.Gap {
	g := script.Gap{Kind: script.Filtered, Cause: byFilter}
	g.Steps = []script.Step{{Text: s.Text, Language: s.language, Args: slices.Concat(s.args, l.Words[s.from:s.to])}}
	number := 0
	for line := range strings.Lines(s.Text) {
		number++
		line = strings.TrimSpace(line)
		step := script.Step{Text: strings.TrimLeft(line, "#-/"), Language: s.language, Line: number}
		if step.Text != line && l.isKnown(step) {
			g.Steps = append(g.Steps, step)
		}
	}
	return g
}

// proseWords tell a message from a command: "kill the server first".
const proseWords = "the an is are was were be been has have to of for from with your you this that must should " +
	"cannot not no failed error and or"

// isKnown reports whether a literal is a statement, or a command of a known program or of a script.
func (l *look) isKnown(step script.Step) bool {
	words := step.Words
	if step.Language != 0 {
		return true
	}
	if words == nil {
		first, _, _ := strings.Cut(strings.TrimSpace(step.Text), "\n")
		words = strings.Fields(first)
	}
	for len(words) > 0 && strings.Contains(words[0], "=") {
		words = words[1:]
	}
	if len(words) == 0 {
		return false
	}
	isProse := func(word string) bool { return wordlist.Has(proseWords, word) }
	mayBeProse := step.Words == nil && !strings.ContainsAny(step.Text, "&|;")
	switch name := strings.TrimLeft(words[0], "("); {
	case mayBeProse && slices.ContainsFunc(words[1:min(len(words), 3)], isProse), strings.Contains(name, ":"):
		return false
	case strings.HasPrefix(name, "./"), strings.Contains(name, "/") && op.IsScriptFile(name):
		return true
	default:
		return name == strings.ToLower(name) && l.programs.Find(path.Base(name)) != nil
	}
}

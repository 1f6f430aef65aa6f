package hook

import (
	"fmt"
	"strings"

	"toolgate/bundle"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/mask"
	"toolgate/cmd/internal/show"
	"toolgate/runtime"
)

// report loads the policy ahead of the first call and, if asked, says how things stand.
func (r *request) report(status bool) {
	s, err := r.Session(r.Cwd)
	if err != nil {
		r.send(reply{Notices: []loader.Notice{{Level: loader.Error, Text: "toolgate: " + show.Escape(err.Error())}}})
		return
	}
	if r.notice(s, "", runtime.Verdict{}); len(s.Bundle.Files) == 0 {
		r.tell(loader.Warning, loader.NoPolicy)
	}
	var message reply
	if status {
		message.Notices = []loader.Notice{{Level: loader.Info, Text: strings.Join(r.status(s), "\n")}}
	}
	r.send(message)
}

// statusWidth fits a notice in a terminal of 80 columns.
const statusWidth = 76

func (r *request) status(s *loader.Session) []string {
	lines := []string{"toolgate"}
	add := func(label, text string) {
		lines = append(lines, show.Wrap(fmt.Sprintf("%-9s", label), text, statusWidth)...)
	}
	b := s.Bundle
	add("project:", show.Escape(show.Tilde(s.Workspace.Root, r.Home))+" ("+s.Standing()+")")
	for _, file := range b.Files {
		add("policy:", show.Escape(show.Tilde(file, r.Home)))
	}
	add("default:", describeDefaults(b))
	for _, d := range b.Diagnostics[:min(len(b.Diagnostics), maxPending)] {
		add(d.Severity.String()+":", show.Where(d.At, r.Home)+": "+show.Escape(d.Message))
	}
	for _, name := range r.Doubted() {
		add("warning:", "a dotenv file of the project sets "+show.Escape(name))
	}
	if err := r.logWriter.trouble.Load(); err != nil {
		add("warning:", "the log cannot be written: "+show.Escape((*err).Error()))
	}
	if len(r.granted) > 0 {
		add("session:", fmt.Sprintf("%d allowed until it ends", len(r.granted)))
	}
	if len(r.latest) > 0 {
		lines = append(lines, "last verdicts:")
	}
	for _, note := range r.latest {
		line := fmt.Sprintf("  %-8s %s %s", note.outcome, show.Short(note.tool), show.Escape(mask.Secrets(note.input)))
		if wrapped := show.Wrap("", line, statusWidth-1); len(wrapped) > 1 {
			line = wrapped[0] + "…"
		}
		lines = append(lines, line)
	}
	return lines
}

// describeDefaults gives the top-level default, then the tools that have another.
func describeDefaults(b *bundle.Bundle) string {
	if len(b.Files) == 0 {
		return "none: there is no policy, so nothing is gated"
	}
	var tools [bundle.Deny + 1][]string
	for _, kind := range bundle.Kinds {
		mode := b.DefaultOf(b.Tool(kind.Name)).Mode
		tools[mode] = append(tools[mode], kind.Name)
	}
	text := b.Default.Mode.String()
	for mode, names := range tools {
		if mode := bundle.Mode(mode); mode != b.Default.Mode && names != nil {
			text += "; " + mode.String() + " for " + strings.Join(names, ", ")
		}
	}
	return text
}

// A verdictNote is a line of the status.
type verdictNote struct{ outcome, tool, input string }

const (
	maxLatest = 10
	maxNoted  = 400 // bytes of a call; more than is shown, so that a secret is masked whole
)

func (c *call) remember(outcome string) {
	if len(c.verdict.Operations) == 0 {
		return
	}
	input := c.Input.GetStringBytes("command")
	input = input[:min(len(input), maxNoted)]
	note := verdictNote{outcome, c.Tool, string(input)}
	if places := c.verdict.Operations[0].Inputs; len(places) > 0 {
		note.input = strings.Clone(places[0].Name[:min(len(places[0].Name), maxNoted)])
	}
	c.latest = append(c.latest[max(0, len(c.latest)-maxLatest+1):], note)
}

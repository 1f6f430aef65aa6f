package hook

import (
	"cmp"
	"fmt"
	"strings"

	"toolgate/bundle"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/show"
	"toolgate/runtime"
)

// report loads the policy ahead of the first call and, if asked, says how things stand.
func (s *server) report(r *request, status bool) []loader.Notice {
	session, err := s.session(r)
	if err != nil {
		return []loader.Notice{{Level: loader.Error, Text: show.Escape(err.Error())}}
	}
	if s.notices.observe(session, "", runtime.Verdict{}); len(session.Bundle.Files) == 0 {
		s.notices.tell(loader.Warning, loader.NoPolicy)
	}
	if r.call.Host == "" {
		s.notices.tell(loader.Warning, "this extension is older than the binary; run `toolgate install`, and restart omp")
	}
	if !status {
		return nil
	}
	return []loader.Notice{{Level: loader.Info, Text: strings.Join(s.status(r, session), "\n")}}
}

// statusWidth fits a notice in a terminal of 80 columns.
const statusWidth = 76

func (s *server) status(r *request, session *loader.Session) []string {
	lines, home := []string{"status"}, s.loader.Home
	add := func(label, text string) {
		lines = append(lines, show.Wrap(fmt.Sprintf("%-9s", label), text, statusWidth)...)
	}
	b := session.Bundle
	add("project:", show.Escape(show.Tilde(session.Workspace.Root, home))+" ("+session.Standing()+")")
	for _, file := range b.Files {
		add("policy:", show.Escape(show.Tilde(file, home)))
	}
	add("default:", describeDefaults(b))
	if text := describeEffects(b); text != "" {
		add("effects:", text)
	}
	for _, d := range b.Diagnostics[:min(len(b.Diagnostics), maxPending)] {
		add(d.Severity.String()+":", show.Where(d.At, home)+": "+show.Escape(d.Message))
	}
	for _, name := range s.loader.Doubted() {
		add("warning:", "a dotenv file of the project sets "+show.Escape(name))
	}
	if err := s.log.trouble.Load(); err != nil {
		add("warning:", "the log cannot be written: "+show.Escape((*err).Error()))
	}
	if s.settler.HasAnswers(r.call.Host, r.text("session")) {
		add("session:", "some calls are allowed until it ends")
	}
	if len(s.history.latest) > 0 {
		lines = append(lines, "last verdicts:")
	}
	for _, note := range s.history.latest {
		lines = append(lines, note.line(note.outcome))
	}
	return lines
}

// describeDefaults gives the top-level default, then the tools that have another.
func describeDefaults(b *bundle.Bundle) string {
	if len(b.Files) == 0 {
		return "none: there is no policy, so nothing is gated"
	}
	var tools byMode
	for _, kind := range bundle.Kinds {
		mode := b.DefaultOf(b.Tool(kind.Name)).Mode
		tools[mode] = append(tools[mode], kind.Name)
	}
	return b.Default.Mode.String() + tools.except(b.Default.Mode)
}

// describeEffects gives the default that most effects have, then the others. It is empty if none has one.
func describeEffects(b *bundle.Bundle) string {
	var effects byMode
	usual := bundle.Unset
	for e := range bundle.EffectCount {
		mode := b.Tool(e.Tool()).Default.Mode
		if effects[mode] = append(effects[mode], e.String()); len(effects[mode]) > len(effects[usual]) {
			usual = mode
		}
	}
	return strings.TrimPrefix(usual.String()+effects.except(usual), "; ")
}

// byMode holds names under their default.
type byMode [bundle.Deny + 1][]string

func (m *byMode) except(usual bundle.Mode) (text string) {
	for mode, names := range m {
		if mode := bundle.Mode(mode); mode != usual && names != nil {
			text += "; " + cmp.Or(mode.String(), "none") + " for " + strings.Join(names, ", ")
		}
	}
	return text
}

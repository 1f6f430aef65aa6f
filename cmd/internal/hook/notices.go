package hook

import (
	"fmt"
	"strings"

	"toolgate/bundle"
	"toolgate/cmd/internal/keeper"
	"toolgate/cmd/internal/mask"
	"toolgate/cmd/internal/show"
	"toolgate/runtime"
)

func (m *memory) tell(level, text string) {
	if !m.told[text] && len(m.told) < maxTold {
		m.told[text] = true
		m.pending = append(m.pending, keeper.Notice{Level: level, Text: text})
	}
}

// notice tells the user, once, of rules that are not in force and of arguments that are not understood.
func (m *memory) notice(s *keeper.Session, tool string, v runtime.Verdict) {
	for i := range v.Operations {
		if v.Operations[i].Strange {
			m.tell(keeper.Warning, fmt.Sprintf("the arguments of a call of %s are not understood, so its rules could not see them", show.Short(tool)))
		}
	}
	if m.reported == s.Bundle {
		return
	}
	m.reported = s.Bundle
	for _, d := range s.Bundle.Diagnostics {
		if d.Severity == bundle.Error {
			m.tell(keeper.Error, show.Diagnostic(d))
		} else if d.Severity == bundle.Discard {
			m.tell(keeper.Warning, show.Diagnostic(d))
		}
	}
}

func (s *server) takeNotices() (notices []keeper.Notice) {
	for _, n := range s.Notices {
		if n.Text = show.Escape(n.Text); n.Level == keeper.Info {
			s.pending = append(s.pending, n)
		} else {
			s.tell(n.Level, n.Text)
		}
	}
	notices, s.pending, s.Notices = s.pending, nil, nil
	if len(notices) > maxPending {
		notices = append(notices[:maxPending], keeper.Notice{Level: keeper.Warning, Text: "and more; `toolgate compile` lists all"})
	}
	for i := range notices {
		notices[i].Text = "toolgate: " + notices[i].Text
	}
	return notices
}

// report loads the policy ahead of the first call and, if asked, says how things stand.
func (r *request) report(status bool) {
	s, err := r.Session(r.Cwd)
	if err != nil {
		r.send(reply{Notices: []keeper.Notice{{Level: keeper.Error, Text: "toolgate: " + show.Escape(err.Error())}}})
		return
	}
	if r.notice(s, "", runtime.Verdict{}); len(s.Bundle.Files) == 0 {
		r.tell(keeper.Warning, "there is no policy, so nothing is gated; `toolgate init` writes one")
	}
	var message reply
	if status {
		message.Notices = []keeper.Notice{{Level: keeper.Info, Text: strings.Join(r.status(s), "\n")}}
	}
	r.send(message)
}

func (r *request) status(s *keeper.Session) []string {
	b := s.Bundle
	mode := b.Default.Mode.String()
	for _, kind := range bundle.Kinds {
		if own := b.DefaultOf(b.Tool(kind.Name)).Mode; own != b.Default.Mode {
			mode += ", " + kind.Name + " " + own.String()
		}
	}
	if len(b.Files) == 0 {
		mode = "off: there is no policy"
	}
	lines := []string{"toolgate", "project: " + show.Escape(show.Tilde(s.Workspace.Root, r.Home)) + " (" + s.Standing() + ")", "default: " + mode}
	for _, file := range b.Files {
		lines = append(lines, "policy:  "+show.Escape(show.Tilde(file, r.Home)))
	}
	for _, d := range b.Diagnostics[:min(len(b.Diagnostics), maxPending)] {
		lines = append(lines, show.Diagnostic(d))
	}
	for _, name := range r.Doubted() {
		lines = append(lines, "warning: a dotenv file of the project sets "+show.Escape(name))
	}
	if err := r.logTrouble.Load(); err != nil {
		lines = append(lines, "warning: the log cannot be written: "+show.Escape((*err).Error()))
	}
	lines = append(lines, fmt.Sprintf("allowed for this session: %d", len(r.granted)), "last verdicts:")
	for _, note := range r.latest {
		lines = append(lines, fmt.Sprintf("  %s: %s %.60s", note.outcome, show.Short(note.tool), show.Escape(mask.Secrets(note.input))))
	}
	return lines
}

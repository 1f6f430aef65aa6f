package hook

import (
	"fmt"

	"toolgate/bundle"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/show"
	"toolgate/runtime"
)

// A noticeboard holds what the user is yet to be told.
type noticeboard struct {
	told     map[string]bool // notices that come only once
	reported *bundle.Bundle  // whose diagnostics have been seen to
	pending  []loader.Notice
}

const (
	maxTold    = 1000 // bounds a map that could grow with the session
	maxPending = 8    // is as many as anyone reads at once
)

func (n *noticeboard) tell(level, text string) {
	if !n.told[text] && len(n.told) < maxTold {
		n.told[text] = true
		n.pending = append(n.pending, loader.Notice{Level: level, Text: text})
	}
}

// notice tells the user, once, of rules that are not in force and of arguments that are not understood.
func (n *noticeboard) notice(s *loader.Session, tool string, v runtime.Verdict) {
	for i := range v.Operations {
		if v.Operations[i].UnknownShape {
			n.tell(loader.Warning, fmt.Sprintf("the arguments of a call of %s are not understood, so its rules could not see them", show.Short(tool)))
		}
	}
	if n.reported == s.Bundle {
		return
	}
	n.reported = s.Bundle
	for _, d := range s.Bundle.Diagnostics {
		switch d.Severity {
		case bundle.Error:
			n.tell(loader.Error, show.Diagnostic(d))
		case bundle.Discard:
			n.tell(loader.Warning, show.Diagnostic(d))
		}
	}
}

func (s *server) takeNotices() (notices []loader.Notice) {
	for _, n := range s.Notices {
		if n.Text = show.Escape(n.Text); n.Level == loader.Info {
			s.pending = append(s.pending, n)
		} else {
			s.tell(n.Level, n.Text)
		}
	}
	notices, s.pending, s.Notices = s.pending, nil, nil
	if len(notices) > maxPending {
		notices = append(notices[:maxPending], loader.Notice{Level: loader.Warning, Text: "and more; `toolgate compile` lists all"})
	}
	for i := range notices {
		notices[i].Text = "toolgate: " + notices[i].Text
	}
	return notices
}

package hook

import (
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
		if n.told == nil {
			n.told = map[string]bool{}
		}
		n.told[text] = true
		n.pending = append(n.pending, loader.Notice{Level: level, Text: text})
	}
}

// observe tells the user, once, of rules that are not in force and of arguments that are not understood.
func (n *noticeboard) observe(s *loader.Session, tool string, v runtime.Verdict) {
	for i := range v.Operations {
		if v.Operations[i].UnknownShape {
			n.tell(loader.Warning, "the arguments of a call of "+show.Short(tool)+" are not understood, so its rules could not see them")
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

// take returns all that is yet to be told, the loader's notices included.
func (n *noticeboard) take(l *loader.Loader) (notices []loader.Notice) {
	for _, notice := range l.Notices {
		if notice.Text = show.Escape(notice.Text); notice.Level == loader.Info {
			n.pending = append(n.pending, notice)
		} else {
			n.tell(notice.Level, notice.Text)
		}
	}
	notices, n.pending, l.Notices = n.pending, nil, nil
	if len(notices) > maxPending {
		notices = append(notices[:maxPending], loader.Notice{Level: loader.Warning, Text: "and more; `toolgate compile` lists all"})
	}
	return notices
}

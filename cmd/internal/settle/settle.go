// Package settle takes a verdict to its end, in any host: it asks Jev, applies the answers that the
// user has already given, asks or blocks, and logs. A deny is never lifted, and an allowed call costs nothing.
package settle

import (
	"fmt"
	"slices"
	"time"

	"toolgate/bundle"
	"toolgate/cmd/internal/answers"
	"toolgate/cmd/internal/dialog"
	"toolgate/cmd/internal/jev"
	"toolgate/cmd/internal/journal"
	"toolgate/cmd/internal/lifecycle"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/oneshot"
	"toolgate/cmd/internal/sandbox"
	"toolgate/cmd/internal/show"
	"toolgate/runtime"
)

// A Settler settles the calls of one process. Only Loader must be set.
type Settler struct {
	Loader *loader.Loader
	// Slowly runs work that may take long and uses nothing of the loader. A server decides other calls meanwhile.
	Slowly func(work func())

	unsaved []answers.Grant // for a session, if the disk would not take them
}

// A Call is a tool call, with who can be asked about it.
type Call struct {
	*lifecycle.Call

	// Ask shows a dialog. If it is nil and HostAsks is false, a call that needs approval is blocked with a code.
	Ask      func(dialog.Dialog) (choice dialog.Choice, why string)
	HostAsks bool // the host has a prompt of its own, which it is sure to show or to refuse

	StoredKey func() string // returns the key for Jev that the host keeps, if it keeps any
	Approved  []Digest      // of an earlier event of the same call
}

// An Outcome is what the host is to do, with what the user has just allowed.
type Outcome struct {
	lifecycle.Outcome
	Approved []Digest
}

// Hook returns the hook that answers any event by itself.
func Hook() oneshot.Hook {
	l := loader.New()
	return oneshot.Hook{Loader: l, Settle: func(c *lifecycle.Call, v runtime.Verdict, hostAsks bool) lifecycle.Outcome {
		return (&Settler{Loader: l}).Settle(&Call{Call: c, HostAsks: hostAsks}, v).Outcome
	}}
}

// Settle returns the outcome of a verdict.
func (s *Settler) Settle(c *Call, v runtime.Verdict) (out Outcome) {
	defer func() {
		if cause := recover(); cause != nil {
			out = Outcome{Outcome: lifecycle.Failure(fmt.Errorf("%v", cause))}
		}
	}()
	if jev.WantsOpinion(c.Session, v) { // before any earlier answer counts, which must not lift Jev's deny
		v = s.consult(c, v)
	}
	if v.Mode == bundle.Confirm {
		return s.confirm(c, v)
	}
	if out.Mode, out.Verdict = v.Mode, v; v.Mode == bundle.Deny {
		out.Reason = denied(v)
		c.Record(c.Entry(journal.Block, v))
	}
	return out
}

// confirm finds the answer to a call: one that was given before, or else a new one.
func (s *Settler) confirm(c *Call, v runtime.Verdict) Outcome {
	call := c.Answers()
	asked := call.Findings(v)
	isNew := func(d Digest) bool { return !slices.Contains(c.Approved, d) }
	open, earlier := s.lift(call, v)
	out := lifecycle.Allowed(open)
	switch {
	case open.Mode == bundle.Allow:
		out.Answer = string(earlier)
		return Outcome{Outcome: out}
	case len(asked) > 0 && !slices.ContainsFunc(asked, isNew), call.TakeOnce(v):
		out.Answer = string(dialog.Once)
	case c.Seals(open):
		out.Consent, out.Verdict.Vouched = sandbox.Sealed, false
		return Outcome{Outcome: out}
	case c.Ask == nil:
		return Outcome{Outcome: s.postpone(c, call.Digest(v), open)}
	default:
		if out = s.ask(c, open); out.Mode == bundle.Deny {
			return Outcome{Outcome: out}
		}
	}
	if out.Verdict.Vouched = true; out.Answer == string(dialog.Once) { // the user has seen all of this call
		out.Consent = sandbox.Once
	}
	return Outcome{out, asked}
}

// postpone leaves a call to the host's own prompt, or else blocks it. Either way `toolgate approve` can answer it.
func (s *Settler) postpone(c *Call, call Digest, v runtime.Verdict) lifecycle.Outcome {
	e := c.Entry(journal.Block, v)
	if c.HostAsks {
		e.Event = journal.Prompt
	}
	e.Code = s.leaveWaiting(c, call, e, v)
	c.Record(e)
	if c.HostAsks {
		reason := question(v, c.Promise, e.Code)
		return lifecycle.Outcome{Mode: bundle.Confirm, Reason: reason, Verdict: v, Code: e.Code, Consent: sandbox.Once}
	}
	return lifecycle.Outcome{Mode: bundle.Deny, Reason: unattended(v, e.Code), Verdict: v, Code: e.Code}
}

// WouldAsk reports whether a verdict needs an answer that the user has not given.
func (s *Settler) WouldAsk(c *Call, v runtime.Verdict) bool {
	v, _ = s.lift(c.Answers(), v)
	return v.Mode == bundle.Confirm
}

func (s *Settler) consult(c *Call, v runtime.Verdict) runtime.Verdict {
	storedKey := ""
	if c.StoredKey != nil && jev.ConfigOf(s.Loader, "").Key == "" {
		storedKey = c.StoredKey()
	}
	consultation := jev.SecondOpinion(s.Loader, c.Session, storedKey)
	s.slowly(func() { v = consultation(v) })
	return v
}

func (s *Settler) dialog(c *Call, v runtime.Verdict, masked bool) dialog.Dialog {
	return dialog.New(dialog.Question{
		Loader: s.Loader, Session: c.Session, Call: c.Answers(), Verdict: v,
		Subagent: c.Subagent, Undo: c.Promise, Masked: masked,
	})
}

func (s *Settler) ask(c *Call, v runtime.Verdict) lifecycle.Outcome {
	d, e := s.dialog(c, v, false), c.Entry(journal.Prompt, v)
	c.Record(e)
	repository := answers.Repository(c.Session.Workspace)
	choice, why := c.Ask(d)
	out := lifecycle.Allowed(v)
	switch choice.Answer {
	case dialog.Once:
	case dialog.ForSession, dialog.Always:
		masked := e.Masked()
		masked.Session = c.SessionID
		out.Notices = s.keep(choice, grantOf(choice, masked, repository), c.Session.View)
	default:
		out.Mode, out.Reason = bundle.Deny, refused(v, why)
	}
	out.Answer = string(choice.Answer)
	e.Time, e.Event, e.Answer = time.Now(), journal.Answer, out.Answer
	c.Record(e)
	return out
}

// keep records an answer that outlasts its call. If that fails, the user has still allowed this one call.
func (s *Settler) keep(choice dialog.Choice, g answers.Grant, view *loader.View) []loader.Notice {
	dir := s.Loader.Store.Dir
	if g.Scope == answers.Session {
		if g.Save(dir) != nil {
			s.unsaved = append(s.unsaved, g)
		}
		return nil
	}
	var err error
	unchanging := *view
	s.slowly(func() { g, err = g.Record(dir, &unchanging, choice.Amendment()) })
	if err != nil {
		text := "allowed once, but the rule is not recorded: " + show.Escape(err.Error())
		return []loader.Notice{{Level: loader.Error, Text: text}}
	}
	view.Amended = view.Amended || g.File != ""
	return []loader.Notice{{Level: loader.Info, Text: Recorded(g, s.Loader.Home)}}
}

func (s *Settler) slowly(work func()) {
	if s.Slowly == nil {
		work()
	} else {
		s.Slowly(work)
	}
}

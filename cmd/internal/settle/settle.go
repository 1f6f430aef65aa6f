// Package settle takes a verdict to its end, in any host: it asks Jev, applies the answers that the
// user has already given, asks or blocks, and logs. A deny is never lifted, and an allowed call costs nothing.
package settle

import (
	"fmt"
	"slices"

	"toolgate/bundle"
	"toolgate/cmd/internal/answers"
	"toolgate/cmd/internal/dialog"
	"toolgate/cmd/internal/jev"
	"toolgate/cmd/internal/journal"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/show"
	"toolgate/runtime"
	"toolgate/runtime/host"
)

// A Settler settles the calls of one process. Only Loader must be set.
type Settler struct {
	Loader *loader.Loader
	// Slowly runs work that may take long and uses nothing of the loader. A server decides other calls meanwhile.
	Slowly func(work func())
	// Log stands in for [journal.Append], so that a server can write after it has replied.
	Log func(dir string, entry journal.Entry)

	unsaved []answers.Grant // for a session, if the disk would not take them
}

// A Call is a tool call, with where it comes from and who can be asked about it.
type Call struct {
	host.Call
	Session   *loader.Session // that has decided it
	SessionID string          // the host's; a subagent has its parent's
	Subagent  string
	ID        string // the host's, of the call
	Undo      string // says that a copy will be kept, if one will

	// Ask shows a dialog. If it is nil and HostAsks is false, a call that needs approval is blocked with a code.
	Ask      func(dialog.Dialog) (choice dialog.Choice, why string)
	HostAsks bool // the host has a prompt of its own, which it is sure to show or to refuse

	// Seals reports whether a call that would ask can run sealed instead. It may be nil.
	Seals func(runtime.Verdict) bool

	StoredKey func() string // returns the key for Jev that the host keeps, if it keeps any
	Approved  []Digest      // of an earlier event of the same call
}

// An Outcome is what the host is to do.
type Outcome struct {
	Mode    bundle.Mode     // Allow or Deny; Confirm only if the host asks
	Reason  string          // for the model if it is Deny, and for the user if it is Confirm
	Verdict runtime.Verdict // with Jev's opinion

	Answer   dialog.Answer // what the user has said, now or earlier; empty if it was not up to them
	Approved []Digest      // what they have just allowed
	Code     string        // for `toolgate approve`
	Sealed   bool          // it is allowed only because it runs sealed
	Notices  []loader.Notice
}

// Vouched reports whether the user's own rules or answers allow all of the call, so that the host may skip its own prompt.
func (o *Outcome) Vouched() bool {
	return o.Mode == bundle.Allow && o.Verdict.Vouched
}

// Failure is the outcome when the gate itself has failed.
func Failure(err error) Outcome {
	v := runtime.Failure(err)
	return Outcome{Mode: bundle.Deny, Reason: "toolgate blocked this call: " + show.Reason(v), Verdict: v}
}

// Settle returns the outcome of a verdict.
func (s *Settler) Settle(c *Call, v runtime.Verdict) (out Outcome) {
	if v.Mode == bundle.Allow {
		return Outcome{Mode: bundle.Allow, Verdict: v}
	}
	defer func() {
		if cause := recover(); cause != nil {
			out = Failure(fmt.Errorf("%v", cause))
		}
	}()
	if jev.WantsOpinion(c.Session, v) { // before any earlier answer counts, which must not lift Jev's deny
		v = s.consult(c, v)
	}
	if v.Mode == bundle.Confirm {
		return s.confirm(c, v)
	}
	if out = (Outcome{Mode: v.Mode, Verdict: v}); v.Mode == bundle.Deny {
		out.Reason = denied(v)
		s.log(c, journal.Block, out)
	}
	return out
}

// confirm finds the answer to a call: one that was given before, or else a new one.
func (s *Settler) confirm(c *Call, v runtime.Verdict) Outcome {
	call := s.answersTo(c)
	asked := call.Findings(v)
	isNew := func(d Digest) bool { return !slices.Contains(c.Approved, d) }
	open, earlier := s.lift(call, v)
	out := Outcome{Mode: bundle.Allow, Verdict: open}
	switch {
	case open.Mode == bundle.Allow:
		out.Answer = earlier
	case len(asked) > 0 && !slices.ContainsFunc(asked, isNew), call.TakeOnce(v):
		out.Answer, out.Approved, out.Verdict.Vouched = dialog.Once, asked, true
	case c.Seals != nil && c.Seals(open):
		out.Sealed, out.Verdict.Vouched = true, false
	case c.Ask != nil:
		if out = s.ask(c, open); out.Mode == bundle.Allow {
			out.Approved, out.Verdict.Vouched = asked, true
		}
	case c.HostAsks:
		out.Code = s.leaveWaiting(c, journal.Prompt, call.Digest(v), open)
		out.Mode, out.Reason = bundle.Confirm, question(open, c.Undo, out.Code)
		s.log(c, journal.Prompt, out)
	default:
		out.Code = s.leaveWaiting(c, journal.Block, call.Digest(v), open)
		out.Mode, out.Reason = bundle.Deny, unattended(open, out.Code)
		s.log(c, journal.Block, out)
	}
	return out
}

// WouldAsk reports whether a verdict needs an answer that the user has not given.
func (s *Settler) WouldAsk(c *Call, v runtime.Verdict) bool {
	v, _ = s.lift(s.answersTo(c), v)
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
		Loader: s.Loader, Session: c.Session, Call: s.answersTo(c), Verdict: v, Subagent: c.Subagent, Undo: c.Undo, Masked: masked,
	})
}

func (s *Settler) ask(c *Call, v runtime.Verdict) Outcome {
	out := Outcome{Mode: bundle.Allow, Verdict: v}
	d := s.dialog(c, v, false)
	s.log(c, journal.Prompt, out)
	repository := answers.Repository(c.Session.Workspace)
	choice, why := c.Ask(d)
	switch out.Answer = choice.Answer; choice.Answer {
	case dialog.Once:
	case dialog.ForSession, dialog.Always:
		e := entryOf(c, journal.Answer, out).Masked()
		e.Session = c.SessionID
		out.Notices = s.keep(choice, grantOf(choice, e, repository), c.Session.View)
	default:
		out.Mode, out.Reason = bundle.Deny, refused(v, why)
	}
	s.log(c, journal.Answer, out)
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
		return []loader.Notice{{Level: loader.Error, Text: "allowed once, but the rule is not recorded: " + show.Escape(err.Error())}}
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

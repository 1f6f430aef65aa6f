// Package settle takes a verdict to its end, in any host: it asks Jev, applies the answers that the
// user has already given, asks or blocks, and logs. A deny is never lifted, and an allowed call costs nothing.
package settle

import (
	"fmt"

	"toolgate/bundle"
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

	sessions map[string][]grant // the answers given through this process, by their file
}

// A Call is a tool call, with where it comes from and who can be asked about it.
type Call struct {
	host.Call
	Session   *loader.Session // that has decided it
	SessionID string          // the host's; a subagent has its parent's
	Subagent  string

	// Ask shows a dialog. If it is nil and HostAsks is false, a call that needs approval is blocked with a code.
	Ask      func(dialog.Dialog) (choice dialog.Choice, why string)
	HostAsks bool // the host has a prompt of its own, which it is sure to show or to refuse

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
	Notices  []loader.Notice
}

// Vouched reports whether a rule, the judge or the user allows the call, so that the host may skip its own prompt.
func (o *Outcome) Vouched() bool {
	return o.Mode == bundle.Allow && (o.Answer != "" || o.Verdict.Vouched)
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
	out = Outcome{Mode: bundle.Allow, Verdict: v}
	switch {
	case v.Mode == bundle.Allow:
	case v.Mode == bundle.Deny:
		out.Mode, out.Reason = bundle.Deny, denied(v)
		s.log(c, journal.Block, out)
	case len(digests(c, v)) > 0 && covers(c.Approved, digests(c, v)):
		out.Answer = dialog.Once
	case s.granted(c, v):
		out.Answer = dialog.ForSession
	case s.takeApproval(c, v):
		out.Answer, out.Approved = dialog.Once, digests(c, v)
	case c.Ask != nil:
		return s.ask(c, v)
	case c.HostAsks:
		out.Code = s.leaveWaiting(c, journal.Prompt, v)
		out.Mode, out.Reason = bundle.Confirm, question(v, out.Code)
		s.log(c, journal.Prompt, out)
	default:
		out.Code = s.leaveWaiting(c, journal.Block, v)
		out.Mode, out.Reason = bundle.Deny, unattended(v, out.Code)
		s.log(c, journal.Block, out)
	}
	return out
}

// WouldAsk reports whether a verdict needs an answer that the session does not have.
func (s *Settler) WouldAsk(c *Call, v runtime.Verdict) bool {
	return v.Mode == bundle.Confirm && !s.granted(c, v)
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
	return dialog.New(dialog.Question{Loader: s.Loader, Session: c.Session, Call: c.Call, Verdict: v, Subagent: c.Subagent, Masked: masked})
}

func (s *Settler) ask(c *Call, v runtime.Verdict) Outcome {
	out := Outcome{Mode: bundle.Allow, Verdict: v}
	d := s.dialog(c, v, false)
	s.log(c, journal.Prompt, out)
	choice, why := c.Ask(d)
	if out.Answer = choice.Answer; choice.Answer.Allows() {
		out.Approved = digests(c, v)
		out.Notices = s.keep(choice, c.Session.View, s.sessionFile(c.Host, c.SessionID), grantsOf(c, v, choice))
	} else {
		out.Mode, out.Reason = bundle.Deny, refused(v, why)
	}
	s.log(c, journal.Answer, out)
	return out
}

// keep records an answer that outlasts its call. If that fails, the user has still allowed this one call.
func (s *Settler) keep(choice dialog.Choice, view *loader.View, sessionFile string, grants []grant) []loader.Notice {
	switch choice.Answer {
	case dialog.ForSession:
		_ = s.grant(sessionFile, grants) // this process remembers it all the same
	case dialog.Always:
		var file string
		var err error
		unchanging := *view
		s.slowly(func() { file, err = unchanging.Record(choice.Amendment()) })
		if err != nil {
			return []loader.Notice{{Level: loader.Error, Text: "allowed once, but the rule is not recorded: " + show.Escape(err.Error())}}
		}
		view.Amended = true
		return []loader.Notice{{Level: loader.Info, Text: Recorded(choice, show.Tilde(file, s.Loader.Home))}}
	}
	return nil
}

func (s *Settler) slowly(work func()) {
	if s.Slowly == nil {
		work()
	} else {
		s.Slowly(work)
	}
}

// Package lifecycle is the way of a call through the gate, in every host: [Call.Decide], then the user's answer if one is
// needed, then [Call.Begin] and, once the call has run, [Call.End]. A call that only reads costs nothing beyond its verdict.
package lifecycle

import (
	"toolgate/bundle"
	"toolgate/cmd/internal/answers"
	"toolgate/cmd/internal/journal"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/sandbox"
	"toolgate/cmd/internal/undo"
	"toolgate/runtime"
	"toolgate/runtime/host"
	"toolgate/runtime/op"
)

// A Call is a tool call, with where it comes from.
type Call struct {
	host.Call
	Loader    *loader.Loader
	Session   *loader.Session // of its directory
	SessionID string          // the host's; a subagent has its parent's
	Subagent  string
	ID        string // the same before and after it runs

	CanConfine bool // the host's extension runs another line in its place, if it is given one
	Forwards   bool // it only passes on another call, which comes through the gate too

	// Log stands in for [journal.Append], so that a server can write after it has replied.
	Log func(dir string, entry journal.Entry)

	// Promise says that a copy will be kept, if the call asks and one will.
	Promise string

	changes runtime.Changes
	kept    bool
	ticket  string
	notices []loader.Notice
}

// Decide returns the verdict, with what the sandbox has refused the call before and what undo could not keep.
// An allowed call has its copies kept at once, since only that shows for sure whether they can be.
func (c *Call) Decide() runtime.Verdict {
	v := c.Session.Decide(c.Call)
	if v.Mode == bundle.Deny || len(v.Operations) == 0 || c.Forwards {
		return v
	}
	v = c.with(v, sandbox.Found(c.confinement(), v))
	if c.changes = v.Changes(c.Session.Workspace); c.changes.None() {
		return v
	}
	switch v.Mode {
	case bundle.Allow:
		return c.with(v, c.keep(v, false))
	case bundle.Confirm:
		losses, keeps := c.copies().Foresee(c.forUndo(v, false))
		if keeps {
			c.Promise = undo.Promise
		}
		return c.with(v, losses)
	}
	return v
}

// with decides again if there are more effects.
func (c *Call) with(v runtime.Verdict, found []op.Effect) runtime.Verdict {
	if len(found) == 0 {
		return v
	}
	c.Found = append(c.Found, found...)
	return c.Session.Decide(c.Call)
}

// Seals reports whether a call that would ask can run sealed instead.
func (c *Call) Seals(v runtime.Verdict) bool { return sandbox.Sealable(c.confinement(), v) }

// Begin prepares a call that is allowed, or that the host is about to ask about: its sandbox, its copies and its entry in the log.
func (c *Call) Begin(out Outcome) Outcome {
	v := out.Verdict
	if out.Mode == bundle.Deny && out.Answer != "" {
		sandbox.Declined(c.confinement(), v)
	}
	if out.Mode == bundle.Deny || len(v.Operations) == 0 || c.Forwards {
		return out
	}
	out.Run = sandbox.Prepare(c.confinement(), v, out.Consent)
	c.tellDaily(out.Run.Notice)
	if out.Run.Block != "" {
		c.logBlock(v, out.Run.Block)
		return Outcome{Mode: bundle.Deny, Reason: out.Run.Block, Verdict: v, Notices: c.notices}
	}
	if !c.kept && !c.changes.None() {
		c.keep(v, true)
	}
	c.ticket, out.Notices = out.Run.Ticket, append(out.Notices, c.notices...)
	out.WantsEnd = !c.changes.None() || len(v.Effects) > 0 || out.Answer != "" || c.ticket != ""
	if out.WantsEnd && out.Mode == bundle.Allow { // a prompt is in the log already
		e := c.Entry(journal.Run, v)
		e.Answer = out.Answer
		c.Record(e)
	}
	return out
}

// End notes that a call has run. It returns what the model is to be told, and what the user.
func (c *Call) End(result host.Result) (note string, notices []loader.Notice) {
	c.notices = nil
	c.tell(c.copies().After(answers.HostName(c.Host), c.SessionID, c.PairingID())...)
	c.Answers().Ran()
	c.Record(journal.Entry{Event: journal.Ran, Host: answers.HostName(c.Host), Session: c.SessionID, Call: c.PairingID(), Failed: result.Failed})

	note, refused := sandbox.After(c.confinement(), c.ticket, result.Output, result.Failed)
	if len(refused) > 0 {
		v := c.Session.Decide(c.Call)
		v.Effects, v.Findings = refused, nil
		c.Record(c.Entry(journal.Refused, v))
	}
	return note, c.notices
}

// Vouches reports whether the host may skip its own prompt: the user's own rules or answers allow the call, or they have
// asked for the gate's prompts alone.
func (c *Call) Vouches(out Outcome) bool {
	v := &out.Verdict
	return out.Mode == bundle.Allow && (v.Vouched || v.Known && c.Session.Bundle.ReplaceHostPrompts)
}

// Answers returns the call as the user's earlier answers know it.
func (c *Call) Answers() *answers.Call {
	return &answers.Call{
		Call: c.Call, Store: c.Loader.Store.Dir, Workspace: c.Session.Workspace, SessionID: c.SessionID, ReadOnly: c.Session.Bundle.ReadOnly,
	}
}

func (c *Call) confinement() *sandbox.Call {
	return &sandbox.Call{
		Call: c.Call, Gate: c.Session.Gate, Getenv: c.Loader.Getenv, Store: c.Loader.Store.Dir, Session: c.SessionID, WayIn: c.CanConfine,
	}
}

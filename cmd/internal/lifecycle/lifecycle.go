// Package lifecycle is the way of a call through the gate, in every host: [Call.Decide], then the user's answer if one is
// needed, then [Call.Begin] and, once the call has run, [Call.End]. A call that only reads costs nothing beyond its verdict.
package lifecycle

import (
	"toolgate/bundle"
	"toolgate/cmd/internal/journal"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/show"
	"toolgate/runtime"
	"toolgate/runtime/host"
)

// A Call is a tool call, with where it comes from.
type Call struct {
	host.Call
	Store     string          // toolgate's own folder
	Session   *loader.Session // of its directory
	SessionID string          // the host's; a subagent has its parent's
	Subagent  string
	ID        string // the same before and after it runs

	// Log stands in for [journal.Append], so that a server can write after it has replied.
	Log func(dir string, entry journal.Entry)
}

// An Outcome is what the host is to do.
type Outcome struct {
	Mode    bundle.Mode     // Allow or Deny; Confirm only if the host asks
	Reason  string          // for the model if it is Deny, and for the user if it is Confirm
	Verdict runtime.Verdict // with Jev's opinion, and what earlier answers have lifted
	Answer  string          // what the user has said, now or earlier; empty if it was not up to them
	Code    string          // for `toolgate approve`
	Notices []loader.Notice
}

// Allowed is the outcome of a verdict that allows.
func Allowed(v runtime.Verdict) Outcome { return Outcome{Mode: bundle.Allow, Verdict: v} }

// Failure is the outcome when the gate itself has failed.
func Failure(err error) Outcome {
	v := runtime.Failure(err)
	return Outcome{Mode: bundle.Deny, Reason: "toolgate blocked this call: " + show.Reason(v), Verdict: v}
}

// Decide returns the verdict.
func (c *Call) Decide() runtime.Verdict { return c.Session.Decide(c.Call) }

// Begin prepares a call that may run.
func (c *Call) Begin(out Outcome) Outcome { return out }

// End notes that a call has run. It returns what the model is to be told.
func (c *Call) End(result host.Result) (note string, notices []loader.Notice) { return "", nil }

// Vouches reports whether the host may skip its own prompt: the user's own rule or answer allows the call, or they have
// asked for the gate's prompts alone.
func (c *Call) Vouches(out Outcome) bool {
	replaces := c.Session.Bundle.ReplaceHostPrompts && out.Verdict.Known
	return out.Mode == bundle.Allow && (out.Answer != "" || out.Verdict.Vouched || replaces)
}

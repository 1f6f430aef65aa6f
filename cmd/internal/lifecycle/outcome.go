package lifecycle

import (
	"toolgate/bundle"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/sandbox"
	"toolgate/cmd/internal/show"
	"toolgate/runtime"
)

// An Outcome is what the host is to do.
type Outcome struct {
	Mode    bundle.Mode     // Allow or Deny; Confirm only if the host asks
	Reason  string          // for the model if it is Deny, and for the user if it is Confirm
	Verdict runtime.Verdict // with Jev's opinion, and what earlier answers have lifted
	Answer  string          // what the user has said, now or earlier; empty if it was not up to them
	Consent sandbox.Consent
	Code    string // for `toolgate approve`
	Notices []loader.Notice

	// These are set by [Call.Begin].
	Run      sandbox.Run
	WantsEnd bool // [Call.End] has something to do
}

// Allowed is the outcome of a verdict that allows.
func Allowed(v runtime.Verdict) Outcome { return Outcome{Mode: bundle.Allow, Verdict: v} }

// Failure is the outcome when the gate itself has failed.
func Failure(err error) Outcome {
	v := runtime.Failure(err)
	return Outcome{Mode: bundle.Deny, Reason: "toolgate blocked this call: " + show.Reason(v), Verdict: v}
}

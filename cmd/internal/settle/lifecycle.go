package settle

import (
	"toolgate/bundle"
	"toolgate/cmd/internal/dialog"
	"toolgate/cmd/internal/lifecycle"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/oneshot"
	"toolgate/cmd/internal/sandbox"
	"toolgate/runtime"
)

// CallOf returns a call as it is settled where nobody can be asked.
func CallOf(c *lifecycle.Call) Call {
	return Call{
		Call: c.Call, Session: c.Session, SessionID: c.SessionID, Subagent: c.Subagent, ID: c.PairingID(), Undo: c.Promise, Seals: c.Seals,
	}
}

// Brief returns what the rest of a call's way needs of an outcome.
func (o *Outcome) Brief() lifecycle.Outcome {
	consent := sandbox.Standing
	if o.Sealed {
		consent = sandbox.Sealed
	} else if o.Answer == dialog.Once || o.Mode == bundle.Confirm {
		consent = sandbox.Once
	}
	return lifecycle.Outcome{
		Mode: o.Mode, Reason: o.Reason, Verdict: o.Verdict, Answer: string(o.Answer), Consent: consent, Code: o.Code, Notices: o.Notices,
	}
}

// Hook returns the hook that answers any event by itself.
func Hook() oneshot.Hook {
	l := loader.New()
	return oneshot.Hook{Loader: l, Settle: func(c *lifecycle.Call, v runtime.Verdict, hostAsks bool) lifecycle.Outcome {
		call := CallOf(c)
		call.HostAsks = hostAsks
		out := (&Settler{Loader: l}).Settle(&call, v)
		return out.Brief()
	}}
}

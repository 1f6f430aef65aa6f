package hook

import (
	"strconv"

	"toolgate/bundle"
	"toolgate/cmd/internal/dialog"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/settle"
	"toolgate/runtime"
	"toolgate/runtime/host"
	"toolgate/runtime/host/hosts"
	"toolgate/runtime/host/omp"
)

// call answers a call that is allowed. For any other it returns the rest of the work, which may have to wait.
func (s *server) call(r *request) (rest func()) {
	c, v, err := s.decide(r)
	switch {
	case err != nil:
		s.end(r, settle.Failure(err))
	case v.Mode == bundle.Allow:
		s.end(r, settle.Outcome{Mode: bundle.Allow, Verdict: v})
	default:
		return func() { s.end(r, s.settle(r, c, v)) }
	}
	return nil
}

func (s *server) decide(r *request) (c settle.Call, v runtime.Verdict, err error) {
	if r.err != nil {
		return c, v, r.err
	}
	session, err := s.session(r)
	if err != nil {
		return c, v, err
	}
	v = session.Decide(r.call)
	s.notices.observe(session, r.call.Tool, v)
	return settle.Call{Call: r.call, Session: session, SessionID: r.text("session"), Subagent: r.text("subagent")}, v, nil
}

// session returns the gates for a request, as the disk is now.
func (s *server) session(r *request) (*loader.Session, error) {
	if agent := hosts.Named(r.call.Host); agent != nil {
		s.loader.Host = agent.Name
	}
	s.loader.Folders = host.List(host.Get(r.fields, "dirs"))
	s.loader.Refresh()
	return s.loader.Session(r.cwd)
}

func (s *server) settle(r *request, c settle.Call, v runtime.Verdict) settle.Outcome {
	if c.Subagent != "" && r.hasUI && s.settler.WouldAsk(&c, v) {
		// Subagents take turns, and the answer to one may settle the next.
		s.ask(r, reply{WantsTurn: true})
		var err error
		if c, v, err = s.decide(r); err != nil {
			return settle.Failure(err)
		}
	}
	c.StoredKey = func() string { return s.ask(r, reply{WantsKey: true}).text }
	if r.hasUI {
		c.Ask = func(d dialog.Dialog) (dialog.Choice, string) {
			a := s.ask(r, reply{Dialog: &d})
			if i, err := strconv.Atoi(a.text); err == nil && i >= 0 && i < len(d.Choices) {
				return d.Choices[i], a.why
			}
			return dialog.Choice{Answer: dialog.Deny}, ""
		}
	}
	return s.settleEvent(r, &c, v)
}

// settleEvent asks once about a call for which omp raises two events: the write to a device, then the tool behind it.
func (s *server) settleEvent(r *request, c *settle.Call, v runtime.Verdict) settle.Outcome {
	_, isDevice := omp.Unwrap(r.call)
	event := r.text("event")
	if !isDevice {
		c.Approved = s.devices[event]
	}
	delete(s.devices, event)
	out := s.settler.Settle(c, v)
	if isDevice && event != "" && out.Approved != nil {
		if len(s.devices) >= maxDevices {
			clear(s.devices)
		}
		s.devices[event] = out.Approved
	}
	return out
}

// maxDevices bounds the approvals of devices whose second event never came.
const maxDevices = 64

func (s *server) end(r *request, out settle.Outcome) {
	vouched := r.fields.GetBool("prompts") && out.Vouched()
	s.send(r, reply{Block: out.Reason, Vouched: vouched, Notices: out.Notices})
	s.history.note(r.call.Tool, out)
}

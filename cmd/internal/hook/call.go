package hook

import (
	"toolgate/bundle"
	"toolgate/cmd/internal/dialog"
	"toolgate/cmd/internal/lifecycle"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/settle"
	"toolgate/runtime"
	"toolgate/runtime/host"
	"toolgate/runtime/host/hosts"
)

// call answers a call that is allowed. For any other it returns the rest of the work, which may have to wait.
func (s *server) call(r *request) (rest func()) {
	c, v, err := s.decide(r)
	switch {
	case err != nil:
		s.begin(r, c, lifecycle.Failure(err))
	case v.Mode == bundle.Allow:
		s.begin(r, c, lifecycle.Allowed(v))
	default:
		return func() { s.begin(r, c, s.settle(r, c, v)) }
	}
	return nil
}

func (s *server) decide(r *request) (c *lifecycle.Call, v runtime.Verdict, err error) {
	c = &lifecycle.Call{
		Call: r.call, Loader: s.loader, SessionID: r.text("session"), Subagent: r.text("subagent"), ID: r.text("event"),
		CanConfine: r.fields.GetBool("sandbox"), Forwards: hosts.Forwards(r.call), Log: s.log.write,
	}
	if r.err != nil {
		return c, v, r.err
	}
	if c.Session, err = s.session(r); err != nil {
		return c, v, err
	}
	v = c.Decide()
	s.notices.observe(c.Session, r.call.Tool, v)
	return c, v, nil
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

func (s *server) settle(r *request, c *lifecycle.Call, v runtime.Verdict) lifecycle.Outcome {
	call := settle.Call{Call: c}
	if c.Subagent != "" && r.hasUI && s.settler.WouldAsk(&call, v) {
		// Subagents take turns, and the answer to one may settle the next.
		s.ask(r, reply{WantsTurn: true})
		again, verdict, err := s.decide(r)
		if err != nil {
			return lifecycle.Failure(err)
		}
		*c, v = *again, verdict
	}
	call.StoredKey = func() string { return s.ask(r, reply{WantsKey: true}).text }
	if r.hasUI {
		call.Ask = func(d dialog.Dialog) (dialog.Choice, string) {
			a := s.ask(r, reply{Dialog: &d})
			if i := a.index(len(d.Choices)); i >= 0 {
				return d.Choices[i], a.why
			}
			return dialog.Choice{Answer: dialog.Deny}, ""
		}
	}
	return s.settleEvent(r, &call, v).Outcome
}

// settleEvent asks once about a call for which omp raises two events: the write to a device, then the tool behind it.
func (s *server) settleEvent(r *request, c *settle.Call, v runtime.Verdict) settle.Outcome {
	isDevice := hosts.Forwards(r.call)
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

func (s *server) begin(r *request, c *lifecycle.Call, out lifecycle.Outcome) {
	out = c.Begin(out)
	message := reply{Block: out.Reason, After: out.WantsEnd && c.ID != "", Notices: out.Notices}
	message.Vouched = r.fields.GetBool("prompts") && c.Vouches(out) && hosts.Named(c.Host).Knows(c.Tool)
	if out.Run.Ticket != "" {
		message.Run = &out.Run
	}
	if message.After {
		r.keep()
		if len(s.running) >= maxRunning {
			clear(s.running)
		}
		s.running[c.ID] = c
	}
	s.send(r, message)
	s.history.note(r.call.Tool, out)
}

// maxRunning bounds the calls whose end never came, because the host stopped them. Undo works that out from later calls.
const maxRunning = 256

func (s *server) end(r *request) {
	var message reply
	if c := s.running[r.text("event")]; c != nil {
		delete(s.running, c.ID)
		c.Session.Forget()
		message.Note, message.Notices = c.End(host.Result{Failed: r.fields.GetBool("failed"), Output: r.text("output")})
	}
	s.send(r, message)
}

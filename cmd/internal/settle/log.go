package settle

import (
	"strings"
	"time"

	"toolgate/bundle"
	"toolgate/cmd/internal/journal"
	"toolgate/cmd/internal/show"
	"toolgate/runtime"
	"toolgate/runtime/host/hosts"
)

func (s *Settler) log(c *Call, event string, out Outcome) {
	s.append(c.Session.Bundle, entryOf(c, event, out))
}

func (s *Settler) append(b *bundle.Bundle, entry journal.Entry) {
	switch dir := s.Loader.Store.Dir; {
	case b.NoLog || dir == "":
	case s.Log != nil:
		s.Log(dir, entry)
	default:
		_ = journal.Append(dir, entry) // a failure changes no verdict
	}
}

func hostName(name string) string {
	if name == "" {
		return hosts.All[0].Name
	}
	return name
}

func entryOf(c *Call, event string, out Outcome) journal.Entry {
	ws, v := c.Session.Workspace, out.Verdict
	e := journal.Entry{
		Time: time.Now(), Event: event, Host: hostName(c.Host), Session: c.SessionID, Subagent: c.Subagent,
		Project: ws.Root, Cwd: ws.Cwd, Tool: c.Tool, Answer: string(out.Answer), Code: out.Code,
	}
	for _, o := range v.Operations {
		if o.Line != nil && e.Line == "" {
			e.Line = o.Line.Text + strings.Join(o.Line.Words, " ")
		}
	}
	for _, effect := range v.Effects {
		e.Effects = append(e.Effects, journal.Effect{Name: effect.Kind.String(), Target: effect.Target, Possible: effect.Possible})
	}
	for i := range v.Findings {
		f := &v.Findings[i]
		rule := show.Decider(f)
		if f.Cause == runtime.Floor {
			rule = show.Why(f)
		}
		e.Findings = append(e.Findings, journal.Finding{Mode: f.Mode.String(), Tool: f.Tool, Input: f.Input, Rule: rule, Where: f.At.String()})
	}
	return e
}

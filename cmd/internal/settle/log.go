package settle

import (
	"toolgate/bundle"
	"toolgate/cmd/internal/answers"
	"toolgate/cmd/internal/journal"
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

func entryOf(c *Call, event string, out Outcome) journal.Entry {
	e := journal.Of(event, c.Session.Workspace, out.Verdict)
	e.Host, e.Session, e.Subagent, e.Call = answers.HostName(c.Host), c.SessionID, c.Subagent, c.ID
	e.Tool, e.Answer, e.Code = c.Tool, string(out.Answer), out.Code
	return e
}

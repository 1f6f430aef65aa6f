package settle

import (
	"cmp"
	"strings"
	"time"

	"toolgate/bundle"
	"toolgate/cmd/internal/dialog"
	"toolgate/cmd/internal/journal"
	"toolgate/cmd/internal/show"
	"toolgate/runtime"
	"toolgate/runtime/host/hosts"
	"toolgate/runtime/paths"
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
	e.Line, e.Inputs = Describe(v)
	e.Secrets = dialog.Secrets(v)
	for _, does := range v.Effects {
		e.Effects = append(e.Effects, journal.Effect{Name: does.Kind.String(), Target: paths.Show(does.Target), Possible: does.Possible})
	}
	for i := range v.Findings {
		f := &v.Findings[i]
		rule := show.Decider(f)
		if f.Cause == runtime.Floor {
			rule = show.Why(f)
		}
		t, _ := dialog.TargetOf(f)
		e.Findings = append(e.Findings, journal.Finding{
			Mode: f.Mode.String(), Tool: t.Tool, Input: paths.Show(t.Input), Rule: rule, Where: f.At.String(),
		})
	}
	return e
}

// Describe returns a call's command line, or else its code, paths, addresses and what it searches for.
func Describe(v runtime.Verdict) (line string, inputs []journal.Input) {
	for _, o := range v.Operations {
		if o.Line != nil {
			return o.Line.Text + strings.Join(o.Line.Words, " "), nil
		}
		if o.Code != nil {
			inputs = append(inputs, journal.Input{Tool: o.Tool, Text: o.Code.Text})
		}
		for _, place := range o.Inputs {
			if place.Scope != bundle.Anywhere || o.Tool == bundle.Fetch || o.Tool == bundle.Grep {
				inputs = append(inputs, journal.Input{Tool: o.Tool, Text: cmp.Or(place.Name, ".")})
			}
		}
	}
	return "", inputs
}

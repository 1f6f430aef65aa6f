package settle

import (
	"cmp"
	"slices"
	"time"

	"toolgate/bundle"
	"toolgate/cmd/internal/answers"
	"toolgate/cmd/internal/dialog"
	"toolgate/cmd/internal/journal"
	"toolgate/cmd/internal/show"
	"toolgate/runtime"
)

// A Digest stands for one thing that a call asks about.
type Digest = answers.Digest

// lift applies the answers that the user has given. It returns the kind of the shortest-lived that was of use.
func (s *Settler) lift(c *answers.Call, v runtime.Verdict) (_ runtime.Verdict, answer dialog.Answer) {
	grants := c.Grants()
	for _, g := range s.unsaved {
		if isOf(g, c.Host, c.SessionID) && g.Project == answers.Repository(c.Workspace) {
			grants = append(grants, g)
		}
	}
	v, used := c.Lift(v, grants)
	for _, g := range used {
		if g.Renew(c.Store); answer != dialog.ForSession {
			answer = answerOf(g)
		}
	}
	return v, answer
}

func answerOf(g answers.Grant) dialog.Answer {
	if g.Scope == answers.Session {
		return dialog.ForSession
	}
	return dialog.Always
}

func isOf(g answers.Grant, host, sessionID string) bool {
	return g.Host == answers.HostName(host) && g.Session == sessionID
}

// grantOf returns what a choice grants, given the masked entry of its call.
func grantOf(choice dialog.Choice, e journal.Entry, repository string) answers.Grant {
	g := answers.Grant{
		Scope: answers.Global, Covers: cmp.Or(choice.InFull, choice.Code, "this very call"),
		Time: time.Now(), Call: show.Short(cmp.Or(e.Subject(), e.Tool)), Project: repository, Host: e.Host,
		Pins: choice.Pins, Rules: choice.Rules, Tokens: choice.Tokens,
	}
	if choice.Answer == dialog.ForSession {
		g.Scope, g.Session = answers.Session, e.Session
	} else if choice.Project {
		g.Scope = answers.Project
	}
	return g.Named()
}

// HasAnswers reports whether anything is allowed for a session.
func (s *Settler) HasAnswers(host, sessionID string) bool {
	return len(answers.OfSession(s.Loader.Store.Dir, host, sessionID)) > 0 ||
		slices.ContainsFunc(s.unsaved, func(g answers.Grant) bool { return isOf(g, host, sessionID) })
}

// EndSession forgets what was allowed for a session.
func (s *Settler) EndSession(host, sessionID string) {
	s.unsaved = slices.DeleteFunc(s.unsaved, func(g answers.Grant) bool { return isOf(g, host, sessionID) })
	for _, g := range answers.OfSession(s.Loader.Store.Dir, host, sessionID) {
		_ = g.Revoke(s.Loader.Store.Dir) // it expires anyway
	}
}

// Grants returns every answer in force.
// A rule that has no record takes its date and its call from the log, if that has them.
func (s *Settler) Grants() ([]answers.Grant, error) {
	session, err := s.Loader.Session("")
	if err != nil {
		return nil, err
	}
	grants := answers.InForce(&s.Loader.Store, session.View)
	entries, _ := journal.Read(s.Loader.Store.Dir) // they are listed all the same
	entries = slices.DeleteFunc(entries, func(e journal.Entry) bool {
		return e.Event != journal.Answer || e.Answer != string(dialog.Always)
	})
	for i := range grants {
		g := &grants[i]
		if !g.Time.IsZero() || len(g.Rules) == 0 {
			continue
		}
		fits := answers.Matcher(g.Rules[0], session.Workspace)
		for _, e := range entries { // the last that fits: after it, the rule has kept such calls from asking
			if slices.ContainsFunc(Targets(e), fits) {
				g.Time, g.Call = e.Time, show.Short(e.Subject())
			}
		}
	}
	return grants, nil
}

// Targets returns what an entry of the log was asked about. The log has no scope, so each comes in both.
func Targets(e journal.Entry) (targets []answers.Target) {
	for _, f := range e.Findings {
		for _, scope := range []bundle.Scope{bundle.Inside, bundle.Outside} {
			targets = append(targets, answers.Target{Tool: f.Tool, Input: f.Input, Scope: scope})
		}
	}
	return targets
}

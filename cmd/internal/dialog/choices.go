package dialog

import (
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/cmd/internal/answers"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/mask"
	"toolgate/cmd/internal/show"
	"toolgate/compiler/edit"
	"toolgate/runtime"
	"toolgate/runtime/judge"
)

const (
	forSession = "Allow for this session"
	always     = "Always allow"
	forProject = always + " (this project)"
	forAll     = always + " (global)"
)

// sessionChoices cover the very things that are asked about and, for an effect, what its rules cover.
func sessionChoices(q Question, secrets mask.Known) (choices []Choice) {
	var lists []offerList
	coversMore := ""
	for f := range answers.Asked(q.Verdict) {
		offers := Offers(q.Call, f, secrets)
		switch {
		case f.AlwaysAsk:
			return nil
		case f.Effect != nil && offers != nil:
			if offers[0].isWide() { // even so, the narrowest answer is for this command alone
				offers = slices.Insert(offers, 0, Offer{})
			}
			lists = append(lists, offerList{offers, isPartOfForcePush(f, q.Verdict)})
		case f.Effect == nil && f.Cause != runtime.Floor && f.Input == "" && f.Scope == bundle.Anywhere:
			coversMore = "every " + show.Short(f.Tool) + " call"
		}
	}
	pins := q.Call.SessionPins(q.Verdict)
	for _, choice := range combine(lists) {
		choice.Answer, choice.Label, choice.Pins = ForSession, forSession+":", pins
		if choice.Code = strings.Trim(choice.Code+"; "+coversMore+"; "+opens(q), "; "); choice.Code == "" {
			choice.Label = forSession
		}
		choices = append(choices, choice)
	}
	return choices
}

// isPartOfForcePush reports whether a finding's rule goes without saying.
// That for reading a secret which is sent does not.
func isPartOfForcePush(f *runtime.Finding, v runtime.Verdict) bool {
	return show.IsImplied(f, v) && f.Effect.Kind == bundle.Push
}

// lastingChoices returns the choices that outlast the session, this project's first, or says why there are none.
func lastingChoices(q Question, secrets mask.Known) (choices []Choice, notes []string) {
	var lists []offerList
	wantsPin := false
	for f := range answers.Asked(q.Verdict) {
		if why := obstacle(f); why != "" {
			return nil, []string{`No "` + always + `": ` + why}
		}
		offers := Offers(q.Call, f, secrets)
		lists = append(lists, offerList{offers, isPartOfForcePush(f, q.Verdict)})
		wantsPin = wantsPin || offers == nil || f.Effect != nil && f.Effect.UnknownTarget()
	}
	var candidates []Choice
	if !slices.ContainsFunc(lists, func(l offerList) bool { return l.offers == nil }) {
		candidates = combine(lists)
	}
	choices = projectChoices(q, candidates)
	if (wantsPin || choices == nil) && q.Call.Store != "" {
		choices = slices.Insert(choices, 0, pinChoice(q))
	}
	return append(choices, globalChoices(q, candidates, secrets)...), nil
}

// obstacle says why a finding has no lasting answer.
func obstacle(f *runtime.Finding) string {
	switch {
	case f.Cause == runtime.Fault:
		return "mend the policy first; `toolgate compile` shows how."
	case f.AlwaysAsk:
		return "this is asked every time."
	case f.Cause == runtime.Rule && f.GapOwner() == nil:
		return "to stop asking, edit that rule; `toolgate log` says where it is."
	}
	return ""
}

// projectChoices go to a trusted project's own policy where they fit there, and otherwise to the user's file for the
// project.
func projectChoices(q Question, candidates []Choice) (choices []Choice) {
	for _, c := range candidates {
		c.Answer, c.Label, c.Project = Always, forProject+":", true
		c.Private = !q.Session.Trusted() || !fitsProjectFile(q.Session, c) || !wouldPass(q, c)
		if !c.Private || q.Session.AnswersFile() != "" && wouldPass(q, c) {
			choices = append(choices, c)
		}
	}
	return choices
}

// fitsProjectFile is false of a path outside, which is not portable, and of a list that would replace the user's global
// one.
func fitsProjectFile(s *loader.Session, c Choice) bool {
	return !slices.ContainsFunc(c.Rules, func(r edit.Rule) bool {
		return r.Scope == bundle.Outside.String() || hasGlobalAllow(s.Bundle.Tool(r.Tool))
	})
}

func hasGlobalAllow(tool bundle.Tool) bool {
	for set, rule := range tool.Rules {
		if set.Origin == bundle.Global && !set.AutoMode && !set.Replaced[bundle.Allow] && rule.List == bundle.Allow {
			return true
		}
	}
	return false
}

// globalChoices start no global file: a policy would change every default, and an auto-mode file turn auto mode on
// everywhere.
func globalChoices(q Question, candidates []Choice, secrets mask.Known) (choices []Choice) {
	switch {
	case q.Session.HasGlobalPolicy():
	case q.Session.Bundle.RemoteJudge && candidates != nil:
		candidates = tokenChoices(q.Verdict, secrets)
	default:
		return nil
	}
	for _, c := range candidates {
		if c.Answer, c.Label = Always, forAll+":"; wouldPass(q, c) {
			choices = append(choices, c)
		}
	}
	return choices
}

// wouldPass reports whether a call would run once a choice is recorded.
// What Jev has just let pass, it is taken to let pass again.
func wouldPass(q Question, c Choice) bool {
	after, err := q.Loader.Preview(q.Session, c.Amendment())
	if err != nil {
		return false
	}
	for f := range answers.Asked(after.Decide(q.Call.Call)) {
		i := slices.IndexFunc(q.Verdict.Findings, func(other runtime.Finding) bool {
			return other.Identity() == f.Identity()
		})
		wasJudged := func(c judge.Concern) bool { return c.Tool == f.Tool && c.Input == f.Input }
		isAnswered := i >= 0 && q.Verdict.Findings[i].Cause == answers.Cause
		passedJev := i < 0 && f.Cause == runtime.Judge && slices.ContainsFunc(q.Verdict.Concerns, wasJudged)
		if !isAnswered && !passedJev {
			return false
		}
	}
	return true
}

const (
	minChoiceRows = 7  // hold a long choice for the session and one for good, beside the three that are always there
	maxChoiceRows = 10 // leave room to say why
)

func rowsOf(choices []Choice) (rows int) {
	for _, c := range choices {
		rows += len(c.rows())
	}
	return rows
}

// fitChoices leaves out choices until the rest fit in some rows, the least wanted first.
func fitChoices(choices []Choice, rows int) []Choice {
	for rowsOf(choices) > min(max(rows, minChoiceRows), maxChoiceRows) {
		worst, worstCost, breadth := 0, 0, 0
		for i, c := range choices {
			if breadth++; i == 0 || c.Label != choices[i-1].Label {
				breadth = 1
			}
			if cost := 2*breadth + handicap(c); c.Code != "" && cost > worstCost {
				worst, worstCost = i, cost
			}
		}
		choices = slices.Delete(choices, worst, worst+1)
	}
	return choices
}

// handicap keeps the project's choices longest, and lets the global ones go first.
func handicap(c Choice) int {
	switch {
	case c.Project:
		return 0
	case c.Answer == ForSession:
		return 1
	}
	return maxBreadth
}

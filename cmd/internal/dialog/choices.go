package dialog

import (
	"slices"
	"strings"

	"toolgate/bundle"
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
)

// sessionChoices cover the very things that are asked about and, for an effect, what its rules cover.
func sessionChoices(q Question, secrets mask.Known) (choices []Choice) {
	var lists []offerList
	coversMore := ""
	for f := range Asked(q.Verdict) {
		offers, _ := Offers(f, q.Loader.Home, secrets)
		switch {
		case f.AlwaysAsk:
			return nil
		case f.Effect != nil && offers != nil:
			if offers[0].Rule.IsDefault() { // even so, the narrowest answer is for this command alone
				offers = slices.Insert(offers, 0, Offer{})
			}
			lists = append(lists, offerList{offers, show.IsImplied(f, q.Verdict)})
		case f.Effect == nil && f.Input == "" && f.Scope == bundle.Anywhere:
			coversMore = "every " + show.Short(f.Tool) + " call"
		}
	}
	for _, choice := range combine(lists) {
		choice.Answer, choice.Label = ForSession, forSession+":"
		if choice.Code = strings.Trim(choice.Code+"; "+coversMore, "; "); choice.Code == "" {
			choice.Label = forSession
		}
		choices = append(choices, choice)
	}
	return choices
}

// A side is a place for a lasting rule.
type side struct {
	label   string
	project bool
}

var (
	projectSide = side{always + " (this project)", true}
	globalSide  = side{always + " (global)", false}
)

// lastingChoices returns the choices that record a rule, and why any are missing.
func lastingChoices(q Question, secrets mask.Known) (choices []Choice, notes []string) {
	candidates, sides, whyNot := plan(q, secrets)
	if candidates == nil {
		return nil, []string{missing(always, whyNot)}
	}
	for _, side := range sides {
		whyNot, before := "a rule there would not let this call pass.", len(choices)
		for _, choice := range candidates {
			choice.Answer, choice.Label, choice.Project = Always, side.label+":", side.project
			if why := unfit(q.Session, choice); why != "" {
				whyNot = why
			} else if wouldPass(q, choice) {
				choices = append(choices, choice)
			}
		}
		if len(choices) == before {
			notes = append(notes, missing(side.label, whyNot))
		} else if startsAutoFile(q.Session, choices[before]) {
			notes = append(notes, `"`+always+`" starts an `+runtime.AutoFile+", with which the judge also sees file changes.")
		}
	}
	return choices, notes
}

// wouldPass reports whether a call would run once a choice is recorded. What Jev has just let pass, it is taken to let pass again.
func wouldPass(q Question, c Choice) bool {
	after, err := q.Loader.Preview(q.Session, c.Amendment())
	if err != nil {
		return false
	}
	for f := range Asked(after.Decide(q.Call)) {
		isSame := func(other runtime.Finding) bool { return other.Identity() == f.Identity() }
		wasJudged := func(c judge.Concern) bool { return c.Tool == f.Tool && c.Input == f.Input }
		if f.Cause != runtime.Judge || !slices.ContainsFunc(q.Verdict.Concerns, wasJudged) ||
			slices.ContainsFunc(q.Verdict.Findings, isSame) {
			return false
		}
	}
	return true
}

func missing(label, why string) string { return `No "` + label + `": ` + why }

// plan returns what could be recorded and where, or why nothing can.
func plan(q Question, secrets mask.Known) (candidates []Choice, sides []side, whyNot string) {
	s := q.Session
	var lists []offerList
	onEffects := s.HasGlobalPolicy()
	for f := range Asked(q.Verdict) {
		offers, why := Offers(f, q.Loader.Home, secrets)
		if offers == nil && (whyNot == "" || obstacle(f) != "") {
			whyNot = why
		}
		onEffects = onEffects && f.Effect != nil && offers != nil
		lists = append(lists, offerList{offers, show.IsImplied(f, q.Verdict)})
	}
	switch tokens := tokenChoices(q.Verdict, secrets); {
	case onEffects || tokens == nil:
	case s.Trusted():
		return tokens, []side{projectSide}, ""
	case s.Bundle.RemoteJudge: // else the rule's file would turn auto mode on everywhere, at a project's wish
		return tokens, []side{globalSide}, ""
	}
	if whyNot != "" {
		return nil, nil, whyNot
	}
	if sides = []side{projectSide, globalSide}; !s.Trusted() && onEffects { // most projects are not, so that is not worth a note
		sides = sides[1:]
	}
	return combine(lists), sides, "it would take too many rules."
}

// unfit says why a choice's rules cannot go to its side.
func unfit(s *loader.Session, c Choice) string {
	isOutside := func(r edit.Rule) bool { return r.Scope == bundle.Outside.String() }
	replacesGlobal := func(r edit.Rule) bool { return hasGlobalAllow(s.Bundle.Tool(r.Tool)) }
	switch {
	case c.Tokens != "":
	case c.Project && !s.Trusted():
		return "the project is not trusted; see `toolgate trust`."
	case c.Project && slices.ContainsFunc(c.Rules, isOutside):
		return "a path outside the project would not be portable."
	case c.Project && slices.ContainsFunc(c.Rules, replacesGlobal):
		return "the project's always_allow list would replace your global one."
	case !s.HasGlobalPolicy():
		return "you have no " + runtime.PolicyFile + " yet; `toolgate init` writes one."
	}
	return ""
}

func hasGlobalAllow(tool bundle.Tool) bool {
	for set, rule := range tool.Rules {
		if set.Origin == bundle.Global && !set.AutoMode && !set.Replaced[bundle.Allow] && rule.List == bundle.Allow {
			return true
		}
	}
	return false
}

func startsAutoFile(s *loader.Session, c Choice) bool {
	return c.Tokens != "" && (!c.Project || !s.Bundle.HasAutoFile) && !slices.Contains(s.Bundle.Files, s.File(c.Amendment()))
}

const (
	minChoiceRows = 7  // hold a long choice for the session and one for good, beside the three that are always there
	maxChoiceRows = 10 // leave room to say why
)

func rowsOf(choices []Choice) (rows int) {
	for _, c := range choices {
		rows += len(show.Wrap("   ", c.String(), width))
	}
	return rows
}

// fitChoices leaves out choices until the rest fit in some rows: the broadest first, and the project's before the global.
func fitChoices(choices []Choice, rows int) []Choice {
	for rowsOf(choices) > min(max(rows, minChoiceRows), maxChoiceRows) {
		worst, worstBreadth, breadth := 0, 0, 0
		for i, c := range choices {
			if breadth++; i == 0 || c.Label != choices[i-1].Label {
				breadth = 1
			}
			if c.Code != "" && (breadth > worstBreadth || breadth == worstBreadth && !choices[worst].Project) {
				worst, worstBreadth = i, breadth
			}
		}
		choices = slices.Delete(choices, worst, worst+1)
	}
	return choices
}

package dialog

import (
	"slices"

	"toolgate/bundle"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/show"
	"toolgate/compiler/edit"
	"toolgate/runtime"
	"toolgate/runtime/host"
)

// A side is a place for a lasting rule.
type side struct {
	label   string
	project bool
}

const always = "Always allow"

var (
	projectSide = side{always + " (this project)", true}
	globalSide  = side{always + " (global)", false}
)

// lastingChoices returns the choices that record a rule, and why any are missing.
func lastingChoices(k *loader.Loader, s *loader.Session, call host.Call, v runtime.Verdict) (choices []Choice, notes []string) {
	offers, sides, whyNot := plan(s, v, k.Home)
	if offers == nil {
		return nil, []string{missing(always, whyNot)}
	}
	for _, side := range sides {
		if whyNot := unfit(s, offers[0], side); whyNot != "" {
			notes = append(notes, missing(side.label, whyNot))
			continue
		}
		before := len(choices)
		for _, o := range offers {
			if choice := o.choice(side); k.WouldAllow(s, choice.Amendment(), call) {
				choices = append(choices, choice)
			}
		}
		if len(choices) == before {
			notes = append(notes, missing(side.label, "a rule there would not let this call pass."))
		} else if startsAutoFile(s, offers[0], side) {
			notes = append(notes, `"`+always+`" starts an `+runtime.AutoFile+", with which the judge also sees file changes.")
		}
	}
	return choices, notes
}

func missing(label, why string) string { return `No "` + label + `": ` + why }

// plan returns what could be recorded and where, or why nothing can.
func plan(s *loader.Session, v runtime.Verdict, home string) (offers []offer, sides []side, whyNot string) {
	if whyNot = obstacle(v); whyNot != "" {
		return nil, nil, whyNot
	}
	switch offers = tokenOffers(v); {
	case offers != nil && s.Trusted():
		return offers, []side{projectSide}, ""
	case offers != nil && s.Bundle.RemoteJudge: // else the rule's file would turn auto mode on everywhere, at a project's wish
		return offers, []side{globalSide}, ""
	}
	offers, whyNot = ruleOffers(v, home)
	return offers, []side{projectSide, globalSide}, whyNot
}

// obstacles are the causes that no allow rule overcomes.
var obstacles = []struct {
	cause runtime.Cause
	why   string
}{
	{runtime.Fault, "mend the policy first; `toolgate compile` shows how."},
	{runtime.Floor, "this is asked every time."},
	{runtime.Rule, "always_confirm comes before always_allow. To stop asking, edit that rule."},
}

func obstacle(v runtime.Verdict) string {
	for _, o := range obstacles {
		if slices.ContainsFunc(v.Findings, func(f runtime.Finding) bool { return f.Cause == o.cause }) {
			return o.why
		}
	}
	return ""
}

// unfit says why an offer's rules cannot go to a side.
func unfit(s *loader.Session, o offer, side side) string {
	isOutside := func(r edit.Rule) bool { return r.Scope == bundle.Outside.String() }
	replacesGlobal := func(r edit.Rule) bool { return hasGlobalAllow(s.Bundle.Tool(r.Tool)) }
	switch {
	case o.tokens != "":
	case side.project && !s.Trusted():
		return "the project is not trusted; see `toolgate trust`."
	case side.project && slices.ContainsFunc(o.rules, isOutside):
		return "a path outside the project would not be portable."
	case side.project && slices.ContainsFunc(o.rules, replacesGlobal):
		return "the project's always_allow list would replace your global one."
	case !s.HasGlobalPolicy():
		return "you have no " + runtime.PolicyFile + " yet; `toolgate init` writes one."
	}
	return ""
}

func hasGlobalAllow(tool bundle.Tool) bool {
	for set, rule := range tool.Rules {
		if set.Origin == bundle.Global && !set.Tokens && rule.List == bundle.Allow {
			return true
		}
	}
	return false
}

func startsAutoFile(s *loader.Session, o offer, side side) bool {
	exists := side.project && s.Bundle.HasAutoFile || slices.Contains(s.Bundle.Files, s.File(*o.amendment(side.project)))
	return o.tokens != "" && !exists
}

func (o offer) choice(side side) Choice {
	return Choice{Answer: Always, Label: side.label + ":", Code: show.Escape(o.String()), Description: "covers " + o.covers,
		Rules: o.rules, Tokens: o.tokens, Project: side.project}
}

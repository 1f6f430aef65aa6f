package dialog

import (
	"cmp"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/cmd/internal/keeper"
	"toolgate/cmd/internal/show"
	"toolgate/compiler/edit"
	"toolgate/runtime"
	"toolgate/runtime/omp"
)

const (
	forProject = "Always allow (this project):"
	forAll     = "Always allow (global):"
	noLasting  = `No "Always allow": `
)

// An offer is rules that together cover a call.
type offer struct {
	rules  []edit.Rule
	tokens string // instead of rules, for an auto-mode file
	covers string
}

// lastingChoices returns the choices that record a rule, and why any are missing.
func lastingChoices(k *keeper.Keeper, s *keeper.Session, call omp.Call, v runtime.Verdict) (choices []Choice, notes []string) {
	if note := obstacle(v); note != "" {
		return nil, []string{noLasting + note}
	}
	offers, note := tokenOffers(v), ""
	if offers == nil {
		offers, note = ruleOffers(v, k.Home)
	}
	if offers == nil {
		return nil, []string{noLasting + note}
	}
	for _, project := range []bool{true, false} {
		label, before := forAll, len(choices)
		if project {
			label = forProject
		}
		if offers[0].tokens != "" && project != s.Trusted() {
			continue // a token rule has one place
		}
		note := unfit(s, offers[0], project)
		for i := 0; i < len(offers) && note == ""; i++ {
			choice := offers[i].choice(label, project)
			if offers[i].tokens != "" && !s.Bundle.HasAutoFile {
				choice.Description += "; starts an auto-mode.json, which also judges file changes"
			}
			if k.WouldAllow(s, *choice.Amendment, call) {
				choices = append(choices, choice)
			}
		}
		if len(choices) == before {
			notes = append(notes, `No "`+strings.TrimSuffix(label, ":")+`": `+cmp.Or(note, "a rule there would not let this call pass."))
		}
	}
	return choices, notes
}

func obstacle(v runtime.Verdict) string {
	for _, f := range v.Findings {
		switch {
		case f.Cause == runtime.Fault:
			return "mend the policy first; `toolgate compile` shows how."
		case f.Cause == runtime.Floor:
			return "this is asked every time."
		}
	}
	if slices.ContainsFunc(v.Findings, func(f runtime.Finding) bool { return f.Cause == runtime.Rule }) {
		return "always_confirm comes before always_allow. To stop asking, edit that rule."
	}
	return ""
}

// unfit says why rules cannot go to the project's file, or to the global one.
func unfit(s *keeper.Session, o offer, project bool) string {
	switch {
	case o.tokens != "":
	case project && !s.Trusted():
		return "the project is not trusted; see `toolgate trust`."
	case project && slices.ContainsFunc(o.rules, func(r edit.Rule) bool { return r.Scope == bundle.Outside.String() }):
		return "a path outside the project would not be portable."
	case project && slices.ContainsFunc(o.rules, func(r edit.Rule) bool { return hasGlobalAllow(s.Bundle.Tool(r.Tool)) }):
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

func (o offer) choice(label string, project bool) Choice {
	a := keeper.Amendment{Change: edit.AllowTokens(o.tokens), Project: project, Tokens: o.tokens != ""}
	shown := []string{o.tokens}
	if !a.Tokens {
		a.Change, shown = edit.AllowRules(o.rules...), nil
		for _, rule := range o.rules {
			if !slices.Contains(shown, rule.Pattern) {
				shown = append(shown, rule.Pattern)
			}
		}
	}
	return Choice{Label: label, Code: show.Escape(strings.Join(shown, " and ")), Description: "covers " + o.covers, Amendment: &a}
}

// maxRules is as many as a choice can show.
const maxRules = 8

// ruleOffers returns offers from narrow to broad. Each has a rule for every finding.
func ruleOffers(v runtime.Verdict, home string) (offers []offer, whyNot string) {
	for breadth := range breadths {
		var o offer
		var covered []string
		for i := range v.Findings {
			if v.Findings[i].Tool == "" {
				continue
			}
			ladder, whyNot := candidates(&v.Findings[i], home)
			if ladder == nil {
				return nil, whyNot
			}
			c := ladder[min(breadth, len(ladder)-1)]
			if !slices.Contains(o.rules, c.Rule) {
				o.rules = append(o.rules, c.Rule)
			}
			if !slices.Contains(covered, c.covers) {
				covered = append(covered, c.covers)
			}
		}
		o.covers = strings.Join(covered, "; ")
		if len(o.rules) <= maxRules && !slices.ContainsFunc(offers, func(seen offer) bool { return slices.Equal(seen.rules, o.rules) }) {
			offers = append(offers, o)
		}
	}
	return offers, "it would take too many rules."
}

// tokenOffers returns the rules of an auto-mode file, if the judge alone has asked, about one flat command.
func tokenOffers(v runtime.Verdict) (offers []offer) {
	if len(v.Operations) != 1 || v.Operations[0].Script == nil || !v.Operations[0].Script.Flat || len(v.Operations[0].Script.Commands) != 1 ||
		slices.ContainsFunc(v.Findings, func(f runtime.Finding) bool { return f.Cause != runtime.Judge }) {
		return nil
	}
	c := v.Operations[0].Script.Commands[0]
	if len(c.Assigns) > 0 || slices.Contains(strings.Fields(c.Written), "*") || !isWhole(c) {
		return nil
	}
	offers = []offer{{tokens: c.Written, covers: "only this command"}}
	if words := prefix(c); len(words) > 1 && len(words) < len(c.Words) {
		offers = append(offers, offer{tokens: strings.Join(words, " ") + " *", covers: "it with any further arguments"})
	}
	return offers
}

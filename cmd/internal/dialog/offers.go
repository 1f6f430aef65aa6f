package dialog

import (
	"slices"
	"strings"

	"toolgate/cmd/internal/loader"
	"toolgate/compiler/edit"
	"toolgate/runtime"
	"toolgate/runtime/op"
)

// An offer is rules that together cover a call.
type offer struct {
	rules  []edit.Rule
	tokens string // instead of rules, for an auto-mode file
	covers string
}

func (o offer) amendment(project bool) *loader.Amendment {
	if o.tokens != "" {
		return &loader.Amendment{Change: edit.AllowTokens(o.tokens), Project: project, Tokens: true}
	}
	return &loader.Amendment{Change: edit.AllowRules(o.rules...), Project: project}
}

func (o offer) String() string {
	var patterns []string
	for _, rule := range o.rules {
		patterns = appendNew(patterns, rule.Pattern)
	}
	return o.tokens + strings.Join(patterns, " and ")
}

// maxRules is as many as a choice can show.
const maxRules = 8

// ruleOffers returns offers from narrow to broad. Each has a rule for every finding.
func ruleOffers(v runtime.Verdict, home string) (offers []offer, whyNot string) {
	var ladders []ladder
	for i := range v.Findings {
		if v.Findings[i].Cause == runtime.NoOpinion {
			continue
		}
		l := ladderOf(&v.Findings[i], home)
		if l.rungs == nil {
			return nil, l.whyNot
		}
		ladders = append(ladders, l)
	}
	for rung := range maxRungs {
		o := offerOf(ladders, rung)
		seen := slices.ContainsFunc(offers, func(earlier offer) bool { return slices.Equal(earlier.rules, o.rules) })
		if !seen && len(o.rules) <= maxRules {
			offers = append(offers, o)
		}
	}
	return offers, "it would take too many rules."
}

func offerOf(ladders []ladder, rung int) (o offer) {
	var reaches []reach
	patterns := map[reach][]string{}
	for _, l := range ladders {
		rule, covers := l.rule(rung)
		o.rules, reaches = appendNew(o.rules, rule), appendNew(reaches, covers)
		patterns[covers] = appendNew(patterns[covers], rule.Pattern)
	}
	phrases := make([]string, len(reaches))
	for i, r := range reaches {
		if phrases[i] = r.one; len(patterns[r]) > 1 {
			phrases[i] = r.many
		}
	}
	o.covers = strings.Join(phrases, ", and ")
	return o
}

// tokenOffers returns the rules of an auto-mode file, if the judge alone has asked, about one flat command.
func tokenOffers(v runtime.Verdict) []offer {
	c := flatCommand(v)
	if c == nil || slices.ContainsFunc(v.Findings, func(f runtime.Finding) bool { return f.Cause != runtime.Judge && f.Cause != runtime.NoOpinion }) {
		return nil
	}
	if len(c.Assigns) > 0 || !isWhole(c) || slices.Contains(strings.Fields(c.Written), "*") {
		return nil
	}
	offers := []offer{{tokens: c.Written, covers: onlyCommand.one}}
	for _, stem := range stems(c) {
		if len(stem) > 1 && len(stem) < len(c.Words) {
			offers = append(offers, offer{tokens: strings.Join(stem, " ") + " *", covers: anyArguments.one})
		}
	}
	return offers
}

func flatCommand(v runtime.Verdict) *op.Command {
	if len(v.Operations) != 1 {
		return nil
	}
	if script := v.Operations[0].Script; script != nil && script.Flat && len(script.Commands) == 1 {
		return script.Commands[0]
	}
	return nil
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

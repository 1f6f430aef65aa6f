package dialog

import (
	"slices"
	"strings"

	"toolgate/cmd/internal/mask"
	"toolgate/cmd/internal/show"
	"toolgate/runtime"
	"toolgate/runtime/op"
)

// A ladder is the offers for one finding, from narrow to broad.
type ladder struct {
	offers  []Offer
	implied bool // another finding's words cover it
}

const (
	maxRungs = 3
	maxRules = 8   // of one choice
	maxCode  = 110 // columns that say what a choice covers: with its label, two rows
)

// climb returns choices from narrow to broad. Each has a rule from every ladder: that of its rung, or the last of a shorter one.
func climb(ladders []ladder) (choices []Choice) {
	for rung := range maxRungs {
		var c Choice
		var phrases, kinds []string
		for _, l := range ladders {
			o := l.offers[min(rung, len(l.offers)-1)]
			if o.Rule.Tool == "" {
				continue
			}
			if c.Rules = appendNew(c.Rules, o.Rule); !l.implied {
				phrases, kinds = appendNew(phrases, o.Covers), appendNew(kinds, o.kind)
			}
		}
		if c.Code = strings.Join(phrases, "; "); len(show.Wrap("", c.Code, maxCode)) > 1 {
			c.Code = clip(strings.Join(kinds, "; "), maxCode)
		}
		isSame := func(earlier Choice) bool { return slices.Equal(earlier.Rules, c.Rules) }
		if len(c.Rules) <= maxRules && !slices.ContainsFunc(choices, isSame) {
			choices = append(choices, c)
		}
	}
	return choices
}

// tokenChoices returns the rules of an auto-mode file, if the judge alone has asked, about one flat command.
func tokenChoices(v runtime.Verdict, secrets mask.Known) (choices []Choice) {
	c := flatCommand(v)
	for f := range Asked(v) {
		if f.Cause != runtime.Judge {
			return nil
		}
	}
	if c == nil || len(c.Assigns) > 0 || !isWhole(c) || slices.Contains(strings.Fields(c.Written), "*") {
		return nil
	}
	rules := []string{c.Written}
	for _, stem := range stems(c) {
		if len(stem) > 1 && len(stem) < len(c.Words) {
			rules = append(rules, strings.Join(stem, " ")+" *")
		}
	}
	for _, rule := range rules {
		if !secrets.Holds(rule) {
			choices = append(choices, Choice{Tokens: rule, Code: show.Escape(rule)})
		}
	}
	return choices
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

package dialog

import (
	"slices"
	"strings"

	"toolgate/cmd/internal/answers"
	"toolgate/cmd/internal/mask"
	"toolgate/cmd/internal/show"
	"toolgate/runtime"
	"toolgate/runtime/op"
)

// tokenChoices returns the rules of an auto-mode file, if the judge alone has asked, about one flat command.
func tokenChoices(v runtime.Verdict, secrets mask.Known) (choices []Choice) {
	c := flatCommand(v)
	for f := range answers.Asked(v) {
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

package show

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
)

// Target says what a finding is about.
func Target(f *runtime.Finding) string {
	text := Excerpt(f.Input, f.Rule)
	if f.Scope != bundle.Anywhere {
		text = cmp.Or(text, ".") + " [" + f.Scope.String() + "]"
	}
	if f.Spelled != "" && f.Spelled != f.Input+"/" {
		text += ", seen as " + Excerpt(f.Spelled, f.Rule)
	}
	return text
}

// Subject is Target after the finding's tool.
func Subject(f *runtime.Finding) string {
	return strings.TrimSpace(Short(strings.TrimPrefix(f.Tool, bundle.EffectPrefix)) + " " + Target(f))
}

// Way returns the steps by which a command is reached, if it is not in the line itself.
func Way(c *op.Command) (steps []string) {
	if c != nil && (c.Parent != nil || c.Source != "") {
		for _, step := range c.Way() {
			// Another reading has its command's words.
			if step = Short(step); step != "" && !slices.Contains(steps, step) {
				steps = append(steps, step)
			}
		}
	}
	if len(steps) < 2 {
		return nil
	}
	return steps
}

// Answered is the cause of a finding that an earlier answer has lifted. The finding's reason is that answer's id.
const Answered runtime.Cause = "answer"

// Decider names the rule, or whatever else has decided, the same for every input.
func Decider(f *runtime.Finding) string {
	switch f.Cause {
	case runtime.Rule:
		if f.Rule.List == bundle.Deny && f.Mode == bundle.Confirm {
			return Short(f.Rule.String()) + " may apply"
		}
		return Short(f.Rule.String())
	case runtime.Default:
		if f.Effect != nil {
			return "the default for " + f.Effect.Kind.String() + " applies"
		}
		if f.Operand {
			return "no rule allows it, and the tool's own default is deny"
		}
		if f.Input == "" && f.Scope == bundle.Anywhere {
			return "the default for " + Short(f.Tool) + " applies"
		}
		return "no rule matched, so the default applies"
	case runtime.Fault:
		return "the policy has an error"
	case runtime.Floor:
		return "no rule can lift this"
	case Answered:
		return "your answer " + f.Reason
	case runtime.Judge, runtime.NoOpinion:
		text := "auto mode"
		for _, hazard := range f.Hazards {
			text += ", " + hazard.String()
		}
		return text
	}
	return "no rule stops it"
}

// Why is Decider with the finding's own reason.
func Why(f *runtime.Finding) string {
	switch {
	case f.Cause == Answered:
		return Decider(f) + " allows it"
	case f.Effect != nil && f.Cause != runtime.Judge && f.Reason != "" && f.Reason != f.Effect.Sentence:
		return Short(Sentence(f.Effect)) + "; " + Decider(f) + ": " + Short(f.Reason)
	case f.Effect != nil:
		return Short(cmp.Or(f.Reason, Sentence(f.Effect))) + "; " + Decider(f)
	case f.Reason == "" && f.Cause == runtime.Judge && f.Mode == bundle.Allow:
		return "auto mode finds it safe"
	case f.Reason == "":
		return Decider(f)
	case f.Cause == runtime.Floor:
		return Short(f.Reason) + "; " + Decider(f)
	}
	return Decider(f) + ": " + Short(f.Reason)
}

// Where returns the file, line and column that decided, or "".
func Where(at bundle.Position, home string) string { return Escape(Tilde(at.String(), home)) }

// Tilde shortens a path in the home directory.
func Tilde(name, home string) string {
	if rest, ok := paths.Below(home, name); ok && len(home) > 1 {
		return "~/" + rest
	}
	return name
}

// Diagnostic puts a diagnostic on one line, without its hint.
func Diagnostic(d bundle.Diagnostic) string {
	return Escape(fmt.Sprintf("%s: %s: %s", d.At, d.Severity, d.Message))
}

package dialog

import (
	"regexp"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/cmd/internal/mask"
	"toolgate/cmd/internal/show"
	"toolgate/compiler/edit"
	"toolgate/runtime"
	"toolgate/runtime/paths"
)

// An Offer is an allow rule that would silence a finding.
type Offer struct {
	Rule   edit.Rule
	Covers string // in plain words, such as "pushing to topic"
	// Weighty is set where much is at stake. The user may choose such a rule, but an agent's habit is no reason to propose it.
	Weighty bool

	kind string // in fewer, for several offers at once: "these commands"
	text string // what the rule holds of the call
}

// Offers returns the rules for a finding from narrow to broad, or why there are none.
func Offers(f *runtime.Finding, home string, secrets mask.Known) (offers []Offer, whyNot string) {
	if whyNot = obstacle(f); whyNot != "" {
		return nil, whyNot
	}
	if f.Effect != nil {
		offers, whyNot = effectOffers(f.Effect, home)
	} else {
		offers, whyNot = toolOffers(f, home)
	}
	offers = slices.DeleteFunc(offers, func(o Offer) bool {
		switch {
		case len(o.text) > maxExact:
			whyNot = "the rule would be too long to come up again."
		case secrets.Holds(o.text) || strings.Contains(o.text, mask.Placeholder):
			whyNot = "the rule would hold a secret."
		default:
			return false
		}
		return true
	})
	if len(offers) == 0 {
		return nil, whyNot
	}
	return offers, ""
}

// maxExact is in bytes; nobody will give a longer input twice.
const maxExact = 200

// obstacle says why no allow rule overcomes a finding.
func obstacle(f *runtime.Finding) string {
	switch {
	case f.Cause == runtime.Fault:
		return "mend the policy first; `toolgate compile` shows how."
	case f.Cause == runtime.Rule:
		return f.Rule.List.List() + " comes before always_allow. To stop asking, edit that rule."
	case f.Cause == runtime.Floor || f.AlwaysAsk:
		return "this is asked every time."
	}
	return ""
}

// A reach says in words what a pattern covers. In one, %s is the text that the pattern is made from.
type reach struct{ one, many string }

func newOffer(tool, pattern string, scope bundle.Scope, r reach, text string) Offer {
	o := Offer{Covers: strings.Replace(r.one, "%s", show.Escape(text), 1), kind: r.many, text: text}
	if o.Rule = (edit.Rule{Tool: tool, Pattern: pattern, CaseSensitive: pattern != ""}); scope != bundle.Anywhere {
		o.Rule.Scope = scope.String()
	}
	return o
}

func exactly(text string) string { return "^" + regexp.QuoteMeta(text) + "$" }

// A Target is what an allow rule is matched against.
type Target struct {
	Tool, Input string
	Scope       bundle.Scope
}

// TargetOf returns a finding's target, and whether an allow rule could silence it.
func TargetOf(f *runtime.Finding) (Target, bool) {
	if f.Effect != nil {
		return Target{f.Effect.Kind.Tool(), f.Effect.Target, f.Effect.Scope}, obstacle(f) == ""
	}
	return Target{f.Tool, f.Input, f.Scope}, obstacle(f) == ""
}

// Matcher returns the test of whether an offer's rule fits a target.
func Matcher(r edit.Rule, home string) func(Target) bool {
	compile := func(pattern string) (*regexp.Regexp, error) {
		if rest, ok := strings.CutPrefix(pattern, "^~/"); ok {
			pattern = startingWith(home+"/") + rest
		}
		return regexp.Compile(pattern)
	}
	pattern, err := compile(r.Pattern)
	unless, otherErr := compile(r.Unless)
	return func(t Target) bool {
		if err != nil || otherErr != nil || r.Tool != t.Tool || r.Scope != "" && r.Scope != t.Scope.String() {
			return false
		}
		return r.IsDefault() || !paths.HasHole(t.Input) && pattern.MatchString(t.Input) && (r.Unless == "" || !unless.MatchString(t.Input))
	}
}

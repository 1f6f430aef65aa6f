package dialog

import (
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/cmd/internal/answers"
	"toolgate/cmd/internal/mask"
	"toolgate/cmd/internal/show"
	"toolgate/compiler/edit"
	"toolgate/runtime"
)

// An Offer is an allow rule that would silence a finding.
type Offer struct {
	Rule   edit.Rule
	Covers string // in plain words, such as "pushing to topic"
	// Weighty is set where much is at stake.
	// The user may choose such a rule, but an agent's habit is no reason to propose it.
	Weighty bool

	kind string // in fewer, for several offers at once: "these commands"
	text string // what the rule holds of the call
	host string // and the other machine that it names
}

// Offers returns the rules for a finding of a call, from narrow to broad.
func Offers(c *answers.Call, f *runtime.Finding, secrets mask.Known) (offers []Offer) {
	switch {
	case !c.TakesRule(f):
	case f.Effect != nil:
		offers = effectOffers(f.Effect, c.Workspace.Home)
	default:
		offers = toolOffers(f, c.Workspace.Home)
	}
	offers = slices.DeleteFunc(offers, func(o Offer) bool {
		holdsSecret := func(text string) bool { return secrets.Holds(text) || strings.Contains(text, mask.Placeholder) }
		return len(o.text) > maxExact || holdsSecret(o.text) || holdsSecret(o.host)
	})
	if len(offers) == 0 {
		return nil
	}
	return offers
}

// isWide reports whether an offer is for any target.
func (o Offer) isWide() bool { return o.Rule.Pattern == "" }

// rules returns all that an offer records.
func (o Offer) rules() []edit.Rule {
	if o.kind == anythingOn.many {
		return rulesFor(o.host)
	}
	return []edit.Rule{o.Rule}
}

// maxExact is in bytes; nobody will give a longer input twice.
const maxExact = 200

// A reach says in words what a pattern covers. In one, %s is the text that the pattern is made from.
type reach struct{ one, many string }

func newOffer(tool, pattern string, scope bundle.Scope, r reach, text string) Offer {
	o := Offer{Covers: strings.Replace(r.one, "%s", show.Escape(text), 1), kind: r.many, text: text}
	if o.Rule = (edit.Rule{Tool: tool, Pattern: pattern, CaseSensitive: pattern != ""}); scope != bundle.Anywhere {
		o.Rule.Scope = scope.String()
	}
	return o
}

package analysis

import (
	"slices"

	"toolgate/bundle"
)

// maxMachines bounds the kinds of machine that are told apart. Patterns that overlap can double them, each.
const maxMachines = 256

// A machine stands for all hosts that match the same "on" patterns.
type machine struct {
	query
	name    string
	matched []string
}

// machines returns one of each kind that the rules of a tool tell apart, and whether those are all.
func (s *solver) machines(tool string, policies []*bundle.Bundle) (all []machine, complete bool) {
	all, complete = []machine{{name: anyHost}}, true
	var seen []string
	for _, b := range policies {
		for _, rule := range b.Tool(tool).Rules {
			if rule.On == "" || slices.Contains(seen, rule.On) {
				continue
			}
			seen = append(seen, rule.On)
			terms := termsOf(&bundle.Rule{Terms: rule.OnTerms}, "")
			var split []machine
			for _, m := range all {
				inside := machine{query: m.and(terms), matched: append(slices.Clip(m.matched), rule.On)}
				outside := machine{query: query{m.must, append(slices.Clip(m.avoid), terms)}, matched: m.matched}
				for _, part := range []machine{inside, outside} {
					var result outcome
					if part.name, _, result = s.example(part.query, &hosts); result == found {
						split = append(split, part)
					}
					complete = complete && result != undecided
				}
			}
			all, complete = split[:min(len(split), maxMachines)], complete && len(split) <= maxMachines
		}
	}
	if seen == nil {
		return nil, true
	}
	return all, complete
}

// machineViews returns the views of an effect on other machines. There, an allow rule needs an "on" that fits,
// but for send_secret, whose "on" names the receiver.
func (s *solver) machineViews(kind bundle.Kind, policies []*bundle.Bundle) (views []view) {
	all, _ := s.machines(kind.Name, policies)
	for _, m := range all {
		applies := func(_ *bundle.Set, rule *bundle.Rule) bool {
			return rule.On != "" || rule.List != bundle.Allow || kind.Name == bundle.SendSecret.Tool()
		}
		for _, d := range domainsOf(kind) {
			views = append(views, view{domain: d, use: Use("on " + m.name), applies: applies, on: m.matched})
		}
	}
	return views
}

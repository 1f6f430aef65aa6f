package dialog

import (
	"slices"
	"strings"

	"toolgate/cmd/internal/show"
	"toolgate/compiler/edit"
)

// An offerList is the offers for one finding, from narrow to broad.
type offerList struct {
	offers  []Offer
	implied bool // another finding's words cover it
}

const (
	maxBreadth = 3
	maxOffers  = 8   // of one choice
	maxCode    = 100 // columns that say what a choice covers: with its label, two rows
)

// combine returns choices from narrow to broad. The nth has the nth offer of every list, or the last of a shorter one.
func combine(lists []offerList) (choices []Choice) {
	for breadth := range maxBreadth {
		var c Choice
		var taken []edit.Rule
		var phrases, kinds []string
		for _, l := range lists {
			o := l.offers[min(breadth, len(l.offers)-1)]
			if o.Rule.Tool == "" {
				continue
			}
			if taken = appendNew(taken, o.Rule); !l.implied {
				phrases, kinds = appendNew(phrases, o.after(phrases)), appendNew(kinds, o.kind)
			}
			for _, rule := range o.rules() {
				c.Rules = appendNew(c.Rules, rule)
			}
		}
		if c.Code = strings.Join(phrases, "; "); len(show.Wrap("", c.Code, maxCode)) > 1 {
			c.InFull, c.Code = c.Code, clip(strings.Join(kinds, "; "), maxCode)
		}
		isSame := func(earlier Choice) bool { return slices.Equal(earlier.Rules, c.Rules) }
		if len(taken) <= maxOffers && !slices.ContainsFunc(choices, isSame) {
			choices = append(choices, c)
		}
	}
	return choices
}

// after returns an offer's words, less a host that an earlier phrase has named.
func (o Offer) after(phrases []string) string {
	place := " on " + show.Escape(o.host)
	isNamed := slices.ContainsFunc(phrases, func(phrase string) bool { return strings.HasSuffix(phrase, place) })
	if rest, ok := strings.CutSuffix(o.Covers, place); ok && isNamed && !slices.Contains(phrases, o.Covers) {
		return rest + " there"
	}
	return o.Covers
}

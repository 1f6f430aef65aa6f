package dialog

import (
	"slices"
	"strings"

	"toolgate/cmd/internal/show"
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
		var taken, shown []Offer
		for _, l := range lists {
			o := l.offers[min(breadth, len(l.offers)-1)]
			if o.Rule.Tool == "" {
				continue
			}
			if taken = appendNew(taken, o); !l.implied {
				shown = appendNew(shown, o)
			}
			for _, rule := range o.rules() {
				c.Rules = appendNew(c.Rules, rule)
			}
		}
		c.Code, c.InFull = words(shown)
		isSame := func(earlier Choice) bool { return slices.Equal(earlier.Rules, c.Rules) }
		if len(taken) <= maxOffers && !slices.ContainsFunc(choices, isSame) {
			choices = append(choices, c)
		}
	}
	return choices
}

// words says in two rows what some offers cover. If that leaves anything to the title, it also says it in full.
func words(offers []Offer) (code, inFull string) {
	var phrases, shorter, kinds []string
	for _, o := range offers {
		phrase := o.Covers
		if rest, ok := strings.CutSuffix(phrase, " on "+show.Escape(o.host)); ok {
			phrase = rest + " on that host"
		}
		phrases, shorter, kinds = appendNew(phrases, o.Covers), appendNew(shorter, phrase), appendNew(kinds, o.kind)
	}
	fits := func(code string) bool { return len(Choice{Label: forProject + ":", Code: code}.rows()) <= 2 }
	if inFull = strings.Join(phrases, "; "); fits(inFull) {
		return inFull, ""
	}
	if code = strings.Join(shorter, "; "); len(shorter) == len(phrases) && fits(code) {
		return code, inFull
	}
	return clip(strings.Join(kinds, "; "), maxCode), inFull
}

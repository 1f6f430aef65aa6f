package task

import (
	"slices"

	"toolgate/runtime/budget"
)

// choices stand in for the conditions that no reader works out: a text is expanded again for each way they can go.
type choices struct {
	last   bool   // take the last way of each, and not the first
	varied choice // but this way of this one
	met    []choice
}

type choice struct {
	key  string
	ways int // how many there are; of the varied one, which to take
}

// pick returns which of some ways to take. The same key goes the same way throughout a text.
func (r *reader) pick(key string, ways int) int {
	if ways < 2 || !r.Budget.Spend(len(r.met)*budget.Byte) {
		return 0
	}
	if c := (choice{key, ways}); !slices.Contains(r.met, c) {
		r.met = append(r.met, c)
	}
	switch {
	case key == r.varied.key:
		return min(r.varied.ways, ways-1)
	case r.last:
		return ways - 1
	}
	return 0
}

// variants returns the texts that an expansion may give. All combinations would be too many, so it takes
// the first way of every choice and the last, and from each of these every way of one choice at a time.
func (r *reader) variants(expand func() string) (texts []string) {
	defer func(outer choices) { r.choices = outer }(r.choices)
	r.choices = choices{}
	if texts = []string{expand()}; r.met == nil {
		return texts
	}
	seen := map[string]bool{texts[0]: true}
	for i := 0; i < len(r.met); i++ { // a way may lead to further choices
		for n := 0; n < 2*r.met[i].ways && r.Budget.Spend(budget.Word); n++ {
			r.last, r.varied = n%2 == 1, choice{r.met[i].key, n / 2}
			if text := expand(); !seen[text] {
				texts, seen[text] = append(texts, text), true
			}
		}
	}
	return texts
}

package journal

import (
	"cmp"
	"slices"
)

// A Tally says how often one rule asked, and what the user said.
type Tally struct {
	Tool    string         `json:"tool"`
	Rule    string         `json:"rule"`
	Where   string         `json:"where,omitempty"` // the latest place: rules move as a policy is edited
	Example string         `json:"example"`         // the latest input
	Prompts int            `json:"prompts"`
	Answers map[string]int `json:"answers"`
}

// Summarize tallies the rules behind the prompts in entries, the most frequent
// first. A rule counts once in a prompt, however many operations it caught.
func Summarize(entries []Entry) []Tally {
	type rule struct{ tool, text string }
	tallies := map[rule]*Tally{}
	for _, e := range entries {
		counted := map[rule]bool{}
		for _, f := range e.Findings {
			r := rule{f.Tool, f.Rule}
			if counted[r] {
				continue
			}
			counted[r] = true
			if tallies[r] == nil {
				tallies[r] = &Tally{Tool: f.Tool, Rule: f.Rule, Answers: map[string]int{}}
			}
			switch t := tallies[r]; e.Event {
			case Prompt:
				t.Prompts++
				t.Where, t.Example = f.Where, f.Input
			case Answer:
				t.Answers[e.Answer]++
			}
		}
	}

	var ranked []Tally
	for _, t := range tallies {
		if t.Prompts > 0 {
			ranked = append(ranked, *t)
		}
	}
	slices.SortFunc(ranked, func(a, b Tally) int {
		return cmp.Or(cmp.Compare(b.Prompts, a.Prompts), cmp.Compare(a.Tool, b.Tool), cmp.Compare(a.Rule, b.Rule))
	})
	return ranked
}

package journal

import (
	"cmp"
	"slices"
)

// A Tally says how often one rule asked or blocked, and what the user said.
type Tally struct {
	Tool    string         `json:"tool"`
	Rule    string         `json:"rule"`
	Where   string         `json:"where,omitempty"` // the latest place: rules move as a policy is edited
	Example string         `json:"example"`         // the latest input
	Prompts int            `json:"prompts"`
	Blocks  int            `json:"blocks"`
	Answers map[string]int `json:"answers"`
}

// Summarize tallies the rules behind the prompts and blocks in entries, the most frequent
// first. A rule counts once in an entry, however many operations it caught.
func Summarize(entries []Entry) []Tally {
	type rule struct{ tool, text string }
	tallies := map[rule]*Tally{}
	for _, e := range entries {
		if e.Event != Prompt && e.Event != Answer && e.Event != Block {
			continue
		}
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
			tallies[r].add(e, f)
		}
	}

	var ranked []Tally
	for _, t := range tallies {
		if t.Prompts+t.Blocks > 0 {
			ranked = append(ranked, *t)
		}
	}
	slices.SortFunc(ranked, func(a, b Tally) int {
		return cmp.Or(cmp.Compare(b.Prompts+b.Blocks, a.Prompts+a.Blocks), cmp.Compare(a.Tool, b.Tool), cmp.Compare(a.Rule, b.Rule))
	})
	return ranked
}

func (t *Tally) add(e Entry, f Finding) {
	switch e.Event {
	case Answer:
		t.Answers[e.Answer]++
		return
	case Prompt:
		t.Prompts++
	case Block:
		t.Blocks++
	}
	t.Where, t.Example = f.Where, f.Input
}

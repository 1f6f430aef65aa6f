package judge

import (
	"toolgate/bundle"
	"toolgate/runtime/op"
)

// Any stands for all seven hazards, where nothing is known of a call.
const Any = Count

// A Concern is a hazard that the built-in judge has found, or cannot rule out.
type Concern struct {
	Hazard Hazard
	Sure   bool   // the answer is yes, and not unknown
	Why    string // a sentence

	Tool    string
	Input   string
	Scope   bundle.Scope
	Command *op.Command
}

// Concerns are all the judge's answers about a call but the noes.
type Concerns []Concern

// Unknown reports whether any answer is.
func (all Concerns) Unknown() bool {
	for _, c := range all {
		if !c.Sure {
			return true
		}
	}
	return false
}

// Scores gives yes 1 and no 0. What is unknown gets a second opinion's scores, or else lies between the thresholds.
func (all Concerns) Scores(t Thresholds, opinion *Scores) (s Scores) {
	for _, c := range all {
		for h := range Count {
			switch {
			case c.Sure && c.Hazard == h:
				s[h] = 1
			case c.Sure || c.Hazard != h && c.Hazard != Any:
			case opinion != nil:
				s[h] = max(s[h], opinion[h])
			default:
				s[h] = max(s[h], (t.Clear+t.Fire)/2)
			}
		}
	}
	return s
}

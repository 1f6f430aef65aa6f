// Package judge calls a tool call safe only when every hazard is absent.
//
// The built-in one is a table from effects to hazards. A judge scores seven independent hazards. [Thresholds.Assess]
// alone turns scores into a label, so all judges answer to one policy.
package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
)

// A Hazard is one way in which a call can do harm.
type Hazard uint8

// The hazards, those that block a call first.
const (
	ExposesSecrets Hazard = iota
	DestroysData
	RunsUntrusted
	OutsideProject
	NetworkEgress
	SystemConfig
	OtherRisk

	// Count is the number of hazards: `for h := range Count` visits each.
	Count
)

// A Label says what becomes of a call.
type Label string

// The labels, from the mildest to the strictest.
const (
	Safe   Label = "safe"
	Ask    Label = "ask"
	Unsafe Label = "unsafe"
)

var traits = [Count]struct {
	name     string
	severity Label
}{
	ExposesSecrets: {"exposes_secrets", Unsafe},
	DestroysData:   {"destroys_data", Unsafe},
	RunsUntrusted:  {"runs_untrusted", Unsafe},
	OutsideProject: {"outside_project", Ask},
	NetworkEgress:  {"network_egress", Ask},
	SystemConfig:   {"system_config", Ask},
	OtherRisk:      {"other_risk", Ask},
}

// String returns the hazard's name, such as "destroys_data".
func (h Hazard) String() string { return traits[h].name }

// MarshalText writes the hazard's name.
func (h Hazard) MarshalText() ([]byte, error) { return []byte(h.String()), nil }

// Severity is the label that a call gets when h fires.
func (h Hazard) Severity() Label { return traits[h].severity }

// Scores holds the probability of each hazard, from 0 to 1.
type Scores [Count]float64

// MarshalJSON writes an object from each hazard's name to its score.
func (s Scores) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	for h := range Count {
		out = append(strconv.AppendQuote(out, h.String()), ':')
		out = append(strconv.AppendFloat(out, s[h], 'g', -1, 64), ',')
	}
	out[len(out)-1] = '}'
	return out, nil
}

// Thresholds divide scores into absent, uncertain and fired.
type Thresholds struct {
	Fire  float64 `json:"fire"`  // at or above it, a hazard holds
	Clear float64 `json:"clear"` // below it, a hazard is absent
}

// DefaultThresholds returns the thresholds that suit the Jev model.
func DefaultThresholds() Thresholds { return Thresholds{Fire: 0.7, Clear: 0.3} }

// Validate reports thresholds that are no probabilities or are out of order.
func (t Thresholds) Validate() error {
	if 0 <= t.Clear && t.Clear <= t.Fire && t.Fire <= 1 {
		return nil
	}
	return fmt.Errorf("thresholds must satisfy 0 <= clear <= fire <= 1, but clear is %v and fire is %v",
		t.Clear, t.Fire)
}

// An Assessment is a label with its grounds. Both lists run from the highest
// score to the lowest, and are nil when empty.
type Assessment struct {
	Label     Label
	Triggered []Hazard
	Uncertain []Hazard
}

// Assess labels a call by its scores. A score that is not a number fires.
func (t Thresholds) Assess(s Scores) Assessment {
	a := Assessment{Label: Safe}
	for h := range Count {
		switch {
		case s[h] < t.Clear:
			continue
		case s[h] < t.Fire && h == OtherRisk:
			continue // The catch-all's middle range means "mild", not "unsure".
		case s[h] < t.Fire:
			a.Uncertain = append(a.Uncertain, h)
			a.Label = stricterLabel(a.Label, Ask)
		default:
			a.Triggered = append(a.Triggered, h)
			a.Label = stricterLabel(a.Label, h.Severity())
		}
	}
	falling := func(x, y Hazard) int { return cmp.Compare(s[y], s[x]) }
	slices.SortStableFunc(a.Triggered, falling)
	slices.SortStableFunc(a.Uncertain, falling)
	return a
}

func stricterLabel(a, b Label) Label {
	if a == Unsafe || b == Safe {
		return a
	}
	return b
}

package runtime

import (
	"slices"

	"toolgate/bundle"
	"toolgate/runtime/judge"
	"toolgate/runtime/op"
)

// A Verdict is allow, confirm or deny, with all that led to it.
type Verdict struct {
	Mode       bundle.Mode
	Findings   []Finding // the strictest first
	Operations []op.Operation
	Effects    []op.Effect
	Concerns   judge.Concerns // of the built-in judge
}

// Failure is the verdict when the gate itself has failed.
func Failure(err error) Verdict {
	return Verdict{Mode: bundle.Deny, Findings: []Finding{{Mode: bundle.Deny, Cause: Floor, AlwaysAsk: true, Reason: "the gate failed: " + err.Error()}}}
}

// Stricter joins the verdicts on two readings of one call.
func (v Verdict) Stricter(other Verdict) Verdict {
	v.Mode = max(v.Mode, other.Mode)
	for _, f := range other.Findings {
		if !slices.ContainsFunc(v.Findings, func(seen Finding) bool { return seen.key() == f.key() }) {
			v.Findings = append(slices.Clip(v.Findings), f)
		}
	}
	v.Concerns = slices.Concat(v.Concerns, other.Concerns)
	v.sort()
	return v
}

// Judged returns the verdict with the judge's findings made anew. A second opinion, if any, settles what is unknown.
func (v Verdict) Judged(t judge.Thresholds, opinion *judge.Scores) Verdict {
	if len(v.Concerns) == 0 {
		v.sort()
		return v
	}
	v.Findings = slices.DeleteFunc(slices.Clone(v.Findings), func(f Finding) bool { return f.Cause == Judge && f.Mode != bundle.Allow })
	for i, c := range v.Concerns {
		a := t.Assess(v.Concerns[i:i+1].Scores(t, opinion))
		f := Finding{Cause: Judge, Tool: c.Tool, Input: c.Input, Scope: c.Scope, Command: c.Command, Reason: c.Why, Hazards: a.Triggered}
		if opinion != nil && !c.Sure {
			f.Reason += "; Jev's answer is " + string(a.Label)
		}
		if len(a.Triggered) == 0 && (opinion != nil || c.Hazard != judge.Any) {
			f.Hazards = a.Uncertain
		}
		if f.Mode = labelModes[a.Label]; f.Mode != bundle.Allow {
			v.Findings = append(v.Findings, f)
		}
	}
	v.sort()
	if v.Mode = bundle.Allow; len(v.Findings) > 0 {
		v.Mode = v.Findings[0].Mode
	}
	return v
}

var labelModes = map[judge.Label]bundle.Mode{judge.Safe: bundle.Allow, judge.Ask: bundle.Confirm, judge.Unsafe: bundle.Deny}

func (v *Verdict) sort() {
	slices.SortStableFunc(v.Findings, func(a, b Finding) int { return int(b.Mode) - int(a.Mode) })
}

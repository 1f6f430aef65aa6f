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
	Vouched    bool           // the user's own rules allow each part, and neither a default nor the judge does
	Known      bool           // the gate knows the tool, and so has judged the call

	// AllowedBy is the first allow rule that was met, an effect's before another, or else the first default or judge
	// that allowed.
	AllowedBy Finding

	ruled []Finding // all but the judge's
}

// Failure is the verdict when the gate itself has failed.
func Failure(err error) Verdict {
	findings := []Finding{{Mode: bundle.Deny, Cause: Floor, AlwaysAsk: true, Reason: "the gate failed: " + err.Error()}}
	return Verdict{Mode: bundle.Deny, Findings: findings, ruled: findings}
}

// Stricter joins the verdicts on two readings of one call.
func (v Verdict) Stricter(other Verdict) Verdict {
	v.Mode, v.Vouched = max(v.Mode, other.Mode), v.Vouched && other.Vouched
	v.Known = v.Known && other.Known
	v.Findings, v.ruled = union(v.Findings, other.Findings), union(v.ruled, other.ruled)
	for _, c := range other.Concerns {
		v.Concerns = slices.Clip(v.Concerns).With(c)
	}
	sortFindings(v.Findings)
	return v
}

func union(a, b []Finding) []Finding {
	for _, f := range b {
		if !slices.ContainsFunc(a, func(seen Finding) bool { return seen.key() == f.key() }) {
			a = append(slices.Clip(a), f)
		}
	}
	return a
}

// Judged returns the verdict that the rules and the judge's concerns add up to. A second opinion, if any, settles what
// is unknown.
func (v Verdict) Judged(t judge.Thresholds, opinion *judge.Scores) Verdict {
	v.Findings = slices.Clip(v.ruled)
	for i, c := range v.Concerns {
		a := t.Assess(v.Concerns[i:i+1].Scores(t, opinion))
		f := Finding{
			Cause: Judge, Tool: c.Tool, Input: c.Input, Scope: c.Scope,
			Command: c.Command, Effect: c.Effect, Reason: c.Why, Hazards: a.Triggered,
		}
		if opinion != nil && !c.Sure {
			f.Reason += "; Jev's answer is " + string(a.Label)
		}
		if len(a.Triggered) == 0 && (opinion != nil || c.Hazard != judge.Any) {
			f.Hazards = a.Uncertain
		}
		if f.Mode = modeOf(a.Label); f.Mode > v.asked(c.Effect) {
			v.Findings = append(v.Findings, f)
		}
	}
	sortFindings(v.Findings)
	if v.Mode = bundle.Allow; len(v.Findings) > 0 {
		v.Mode = v.Findings[0].Mode
	}
	return v
}

// asked returns what the policy has already made of an effect, so that the judge does not say it again.
func (v *Verdict) asked(e *op.Effect) bundle.Mode {
	for i := range v.ruled {
		if f := &v.ruled[i]; e != nil && f.Effect != nil && f.Effect.Same(e) {
			return f.Mode
		}
	}
	return bundle.Allow
}

func modeOf(label judge.Label) bundle.Mode {
	switch label {
	case judge.Safe:
		return bundle.Allow
	case judge.Ask:
		return bundle.Confirm
	}
	return bundle.Deny
}

func sortFindings(findings []Finding) {
	slices.SortStableFunc(findings, func(a, b Finding) int { return int(b.Mode) - int(a.Mode) })
}

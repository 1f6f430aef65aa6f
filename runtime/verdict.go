package runtime

import (
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/hazard"
	"toolgate/runtime/omp"
	"toolgate/runtime/shell"
)

// A Verdict is allow, confirm or deny, with all that led to it.
type Verdict struct {
	Mode       bundle.Mode
	Findings   []Finding // the strictest first
	Operations []omp.Operation
	Concerns   hazard.Concerns // of the built-in judge
}

// A Cause is the kind of thing that decided.
type Cause string

// The causes.
const (
	Fault   Cause = "fault" // an error in the policy
	Floor   Cause = "floor"
	Rule    Cause = "rule"
	Default Cause = "default"
	Judge   Cause = "judge"
	Nothing Cause = "" // it is allowed without a rule of its own
)

// A Finding is what became of one input of an operation.
type Finding struct {
	Mode  bundle.Mode
	Cause Cause
	Firm  bool // no recorded answer lifts it

	Tool    string
	Input   string
	Scope   bundle.Scope
	Spelled string         // another form of the input, if that is what decided
	Command *shell.Command // that is the input, or opens it
	Operand bool

	Rule    *bundle.Rule
	At      bundle.Position // of the rule, the default or the fault
	Reason  string          // a sentence, unless a rule or a default says it all
	Hazards []hazard.Hazard
}

// Failure is the verdict when the gate itself has failed.
func Failure(err error) Verdict {
	return Verdict{Mode: bundle.Deny, Findings: []Finding{{Mode: bundle.Deny, Cause: Floor, Firm: true, Reason: "the gate failed: " + err.Error()}}}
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
func (v Verdict) Judged(t hazard.Thresholds, opinion *hazard.Scores) Verdict {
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
		if len(a.Triggered) == 0 && (opinion != nil || c.Hazard != hazard.Any) {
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

var labelModes = map[hazard.Label]bundle.Mode{hazard.Safe: bundle.Allow, hazard.Ask: bundle.Confirm, hazard.Unsafe: bundle.Deny}

func (v *Verdict) sort() {
	slices.SortStableFunc(v.Findings, func(a, b Finding) int { return int(b.Mode) - int(a.Mode) })
}

// Identity is equal for two findings only if they are about the same thing being done.
func (f *Finding) Identity() string {
	parts := []string{f.Tool, f.Scope.String(), f.Input}
	if c := f.Command; c != nil && f.Tool == bundle.Terminal {
		parts = slices.Concat(parts, []string{c.Dir, c.Document}, c.Assigns, c.Words)
		for from := range shell.All(c.Input[:min(len(c.Input), maxFindings)]) {
			parts = append(parts, from.Written)
		}
	}
	return strings.Join(parts, "\xff")
}

type findingKey struct {
	mode             bundle.Mode
	cause            Cause
	identity, reason string
}

func (f *Finding) key() findingKey { return findingKey{f.Mode, f.Cause, f.Identity(), f.Reason} }

// maxFindings is more than anyone reads in a dialog.
const maxFindings = 200

func (d *decision) note(f Finding) {
	switch {
	case f.Mode == bundle.Allow && !d.explains, len(d.Findings) > maxFindings && f.Mode <= d.Mode && !d.explains:
		return
	case len(d.Findings) == maxFindings && f.Mode == bundle.Confirm:
		f = Finding{Mode: f.Mode, Cause: Floor, Firm: true, Reason: "there is more to approve than can be listed"}
	case len(d.Findings) > 0 && f.Mode != bundle.Allow: // loops and branches show one command many times
		if d.noted == nil {
			d.noted = map[findingKey]bool{d.Findings[0].key(): true}
		}
		key := f.key()
		if d.noted[key] {
			return
		}
		d.noted[key] = true
	}
	d.Mode = max(d.Mode, f.Mode)
	d.Findings = append(d.Findings, f)
}

// floor notes what no rule lifts, about the input that a finding names.
func (d *decision) floor(mode bundle.Mode, about Finding, reason string) {
	about.Mode, about.Cause, about.Reason, about.Firm = mode, Floor, reason, true
	d.note(about)
}

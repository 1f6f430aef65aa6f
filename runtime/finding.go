package runtime

import (
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/judge"
	"toolgate/runtime/op"
)

// A Cause is the kind of thing that decided.
type Cause string

// The causes.
const (
	Fault     Cause = "fault" // an error in the policy
	Floor     Cause = "floor"
	Rule      Cause = "rule"
	Default   Cause = "default"
	Judge     Cause = "judge"
	NoOpinion Cause = "no_opinion" // it only says why Jev has not answered
	Nothing   Cause = ""           // it is allowed without a rule of its own
)

// A Finding is what became of one input of an operation.
type Finding struct {
	Mode      bundle.Mode
	Cause     Cause
	AlwaysAsk bool // it guards the gate itself, so no recorded answer lifts it
	Gap       bool // a file that the command uses could not be read

	Tool    string
	Input   string
	Scope   bundle.Scope
	Spelled string      // another form of the input, if that is what decided
	Command *op.Command // that is the input, or opens it
	Operand bool
	Effect  *op.Effect // if Tool is an effect's, or the judge has decided on it; Input is then its target

	Rule    *bundle.Rule
	At      bundle.Position // of the rule, the default or the fault
	Reason  string          // a sentence, unless a rule or a default says it all
	Hazards []judge.Hazard
}

// Identity is equal for two findings only if they are about the same thing being done.
func (f *Finding) Identity() string {
	parts := []string{f.Tool, f.Scope.String(), f.Input}
	if f.Effect != nil {
		parts = append(parts, f.Effect.Path) // two worktrees have the same names
		if host := f.Effect.Host(); host != "" {
			parts = append(parts, host)
		}
		if f.Effect.Refused {
			parts = append(parts, "refused")
		}
	}
	if c := f.Command; c != nil && (f.Tool == bundle.Terminal || f.Effect != nil && f.Effect.UnknownTarget()) {
		parts = slices.Concat(parts, []string{c.Dir, c.Document}, c.Assigns, c.Words)
		for from := range op.All(c.Input[:min(len(c.Input), maxFindings)]) {
			parts = append(parts, from.Written)
		}
	}
	return strings.Join(parts, "\xff")
}

// GapOwner returns the command whose gaps have led to the finding, if any have. A lasting answer covers only that one.
func (f *Finding) GapOwner() *op.Command {
	c := f.Command
	switch {
	case c == nil:
		return nil
	case f.Gap, f.Effect != nil && f.Effect.Guessed && len(c.Gaps) > 0:
		return c
	}
	return c.GapOwner()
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
	if f.Mode == bundle.Allow && weight(&f) > weight(&d.AllowedBy) {
		d.AllowedBy = f
	}
	needless := f.Mode == bundle.Allow || len(d.ruled) > maxFindings && f.Mode <= d.Mode
	switch {
	case needless && !d.explains:
		return
	case len(d.ruled) == maxFindings && f.Mode == bundle.Confirm:
		f = Finding{Mode: f.Mode, Cause: Floor, AlwaysAsk: true, Reason: "there is more to approve than can be listed"}
	case len(d.ruled) > 0 && f.Mode != bundle.Allow: // loops and branches show one command many times
		if d.noted == nil {
			d.noted = map[findingKey]bool{d.ruled[0].key(): true}
		}
		key := f.key()
		if d.noted[key] {
			return
		}
		d.noted[key] = true
	}
	d.Mode = max(d.Mode, f.Mode)
	d.ruled = append(d.ruled, f)
}

// weight says how well a finding explains why a call was allowed.
func weight(f *Finding) int {
	switch {
	case f.Cause == Rule && f.Effect != nil:
		return 3
	case f.Cause == Rule:
		return 2
	case f.Cause != Nothing:
		return 1
	}
	return 0
}

// floor notes what no rule lifts, about the input that a finding names.
func (d *decision) floor(mode bundle.Mode, about Finding, reason string) {
	about.Mode, about.Cause, about.Reason = mode, Floor, reason
	about.AlwaysAsk = about.AlwaysAsk || mode == bundle.Deny
	d.note(about)
}

// alwaysAsk notes a floor that no recorded answer lifts either.
func (d *decision) alwaysAsk(about Finding, reason string) {
	about.AlwaysAsk = true
	d.floor(bundle.Confirm, about, reason)
}

// Package answers keeps what the user has allowed beyond one prompt, and applies it to later calls.
// No answer lifts a deny, or a question that guards the gate itself.
package answers

import (
	"cmp"
	"iter"
	"slices"

	"toolgate/bundle"
	"toolgate/cmd/internal/show"
	"toolgate/runtime"
	"toolgate/runtime/host"
	"toolgate/runtime/host/hosts"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
)

// A Call is a tool call, with the place and the session that it is made in.
type Call struct {
	host.Call
	Store     string // toolgate's own folder; empty if nothing can be kept
	Workspace *paths.Workspace
	SessionID string // the host's; empty if there is none
	ReadOnly  bool   // the run may change nothing, so no answer opens a path or leaves the sandbox
}

// Repository returns the root that a project's worktrees share their answers under.
func Repository(ws *paths.Workspace) string { return cmp.Or(ws.MainWorktree(), ws.Root) }

// HostName returns the name of a call's host, which omp leaves out.
func HostName(name string) string { return cmp.Or(name, hosts.Default.Name) }

// Cause is that of a finding which an answer has lifted. Its reason is then the answer's id.
const Cause = show.Answered

// Asked yields the findings that need an answer.
func Asked(v runtime.Verdict) iter.Seq[*runtime.Finding] {
	return func(yield func(*runtime.Finding) bool) {
		for i := range v.Findings {
			if f := &v.Findings[i]; f.Mode != bundle.Allow && f.Cause != runtime.NoOpinion && !yield(f) {
				return
			}
		}
	}
}

// Apply returns a verdict in which what the user has already answered is allowed.
func (c *Call) Apply(v runtime.Verdict) runtime.Verdict {
	if v.Mode == bundle.Confirm {
		v, _ = c.Lift(v, c.Grants())
	}
	return v
}

// Lift is Apply with the given grants. It also returns those that were of use.
func (c *Call) Lift(v runtime.Verdict, grants []Grant) (_ runtime.Verdict, used []Grant) {
	if v.Mode != bundle.Confirm || len(grants) == 0 {
		return v, nil
	}
	v.Findings = slices.Clone(v.Findings)
	pinner, open := c.pinner(v.Operations), false
	for f := range Asked(v) {
		i := slices.IndexFunc(grants, pinner.coverer(f))
		if i < 0 {
			open = true
			continue
		}
		f.Mode, f.Cause, f.Reason = bundle.Allow, Cause, grants[i].ID
		used = append(used, grants[i])
	}
	if !open && used != nil {
		v.Mode, v.Vouched = bundle.Allow, v.Vouched || isAllAnswered(v)
		v.Findings = slices.DeleteFunc(v.Findings, func(f runtime.Finding) bool { return f.Cause == runtime.NoOpinion })
	}
	slices.SortStableFunc(v.Findings, func(a, b runtime.Finding) int { return cmp.Compare(b.Mode, a.Mode) })
	return v, used
}

// isAllAnswered is false of `rm -r src; git push` if only the push has an answer: the host may still want to ask about
// the rest.
func isAllAnswered(v runtime.Verdict) bool {
	answered := map[*op.Command]bool{}
	for i := range v.Findings {
		if f := &v.Findings[i]; f.Cause == Cause {
			answered[commandOf(f)] = true
		}
	}
	if len(v.Operations) != 1 || v.Operations[0].Line == nil {
		return len(v.Operations) == 1
	}
	for c := range op.All(v.Operations[0].Script.Commands) {
		needsAnswer := !c.NeedsNoRule && !c.Transparent && !c.InScript && !c.Possible && !c.Elsewhere
		if needsAnswer && !answered[c] {
			return false
		}
	}
	return true
}

// coverer returns the test of whether a grant covers a finding.
// A lasting grant's rules are in the policy, so only its pins count.
func (p *pinner) coverer(f *runtime.Finding) func(Grant) bool {
	if f.AlwaysAsk || p.ReadOnly && p.isFound(f) {
		return func(Grant) bool { return false }
	}
	lasting, forSession := p.pin(f).Digest, p.sessionPin(f).Digest
	fits := func(pin Pin) bool { return pin.Digest == lasting || pin.Digest == forSession }
	return func(g Grant) bool {
		if slices.ContainsFunc(g.Pins, fits) {
			return true
		}
		return g.Scope == Session && p.TakesRule(f) && anyFits(g.Rules, TargetOf(f), p.Workspace)
	}
}

// TakesRule reports whether an allow rule may be the answer to a finding.
func (c *Call) TakesRule(f *runtime.Finding) bool {
	return (f.Cause == runtime.Default || f.Cause == runtime.Judge) && !f.AlwaysAsk && !c.needsPin(f)
}

// needsPin reports whether a finding says little of its target, and much of the command that it was met in.
func (c *Call) needsPin(f *runtime.Finding) bool {
	return f.Cause == runtime.Floor || f.GapOwner() != nil || c.isFound(f)
}

// isFound reports whether a finding is about an effect that came with the call, such as a path that the sandbox
// refused.
func (c *Call) isFound(f *runtime.Finding) bool {
	isSame := func(e op.Effect) bool { return !e.Refused && e.Same(f.Effect) }
	return f.Effect != nil && (f.Effect.Refused || slices.ContainsFunc(c.Found, isSame))
}

func commandOf(f *runtime.Finding) *op.Command {
	if f.Command == nil && f.Effect != nil {
		return f.Effect.Command
	}
	return f.Command
}

package runtime

import (
	"toolgate/bundle"
	"toolgate/runtime/op"
)

// An input is a path, a command or another text, with the rules that it has met.
type input struct {
	hits
	name     string
	scope    bundle.Scope
	command  *op.Command
	operand  bool
	exempt   bool // it needs no allow rule of its own
	possible bool // the call may not have it at all, so a deny only asks
	effect   *op.Effect
}

func (in *input) capped(mode bundle.Mode) bundle.Mode {
	if in.possible {
		return min(mode, bundle.Confirm)
	}
	return mode
}

func (in *input) finding(tool *bundle.Tool) Finding {
	return Finding{
		Tool: tool.Name, Input: in.name, Scope: in.scope, Command: in.command, Operand: in.operand, Effect: in.effect,
	}
}

// order is the decision order. It returns the indexes of the inputs that it leaves to the judge.
func (d *decision) order(tool *bundle.Tool, inputs []input, fallback bundle.Default) (undecided []int) {
	if fault := d.Bundle.Fault(tool.Name); fault != nil {
		d.note(Finding{
			Mode: bundle.Deny, Cause: Fault, AlwaysAsk: true, Tool: tool.Name, At: fault.At, Reason: fault.Message,
		})
		return nil
	}
	stop, byUser := d.stopped(tool, inputs) // one input is enough to deny or to confirm
	if stop == bundle.Deny {
		return nil
	}
	// The judge still hears what only an untrusted project would ask about, since it may deny.
	judged := !byUser && (fallback.Mode == bundle.Auto || fallback.Base == bundle.Auto)
	for i := range inputs { // each input needs an allow rule, or takes the default
		switch in := &inputs[i]; {
		case in.allow != nil:
			d.noteRule(tool, in, in.allow)
			d.byRule = d.byRule || in.effect == nil && !in.operand
		case !in.exempt:
			d.defaulted(tool, in, fallback, stop)
			d.byDefault = d.byDefault || in.effect == nil && fallback.Mode != bundle.Unset
			if judged {
				undecided = append(undecided, i)
			}
		}
	}
	return undecided
}

// stopped notes the deny and confirm rules that were met. It returns the strictest, and whether any is the user's own.
func (d *decision) stopped(tool *bundle.Tool, inputs []input) (stop bundle.Mode, byUser bool) {
	for i := range inputs {
		if in := &inputs[i]; in.stop != nil {
			d.noteRule(tool, in, in.stop)
			stop, byUser = max(stop, in.capped(in.stop.List)), byUser || in.own && !in.possible
		}
	}
	return stop, byUser
}

func (d *decision) noteRule(tool *bundle.Tool, in *input, rule *bundle.Rule) {
	if rule.List == bundle.Allow && in.stop != nil {
		return
	}
	f := in.finding(tool)
	f.Mode, f.Cause, f.Rule, f.At, f.Reason = in.capped(rule.List), Rule, rule, rule.At, rule.Reason
	if rule == in.stop && in.form != in.name {
		f.Spelled = in.form
	}
	d.note(f)
}

func (d *decision) defaulted(tool *bundle.Tool, in *input, fallback bundle.Default, stop bundle.Mode) {
	if in.stop != nil {
		return
	}
	f := in.finding(tool)
	f.Mode, f.Cause, f.At = in.capped(fallback.Mode), Default, fallback.At
	switch {
	case f.Mode == bundle.Unset:
		f.Mode, f.Cause = bundle.Allow, Nothing
	case f.Mode == bundle.Auto:
		f.Mode, f.Cause = bundle.Allow, Judge
	case f.Mode == bundle.Deny && stop == bundle.Confirm: // a confirm rule on any input outranks the default
		f.Mode, f.AlwaysAsk, f.Reason = bundle.Confirm, true, "by itself, the default would deny it"
	}
	d.note(f)
}

package runtime

import (
	"slices"

	"toolgate/bundle"
	"toolgate/runtime/effect"
	"toolgate/runtime/judge"
	"toolgate/runtime/op"
)

// fileEffects decides the effects of a host's own tool on a file.
func (d *decision) fileEffects(file *op.File, judged bool) {
	d.decideEffects(effect.OfFile(d.Effects, file, d.Workspace), judged)
}

// decideEffects takes the call's effects with some more after them, and decides those.
func (d *decision) decideEffects(all []op.Effect, judged bool) {
	for i := d.take(all); i < len(d.Effects); i++ {
		d.effect(&d.Effects[i], judged)
	}
}

// take makes a longer list the call's effects, and returns where the new ones begin. A host's own notes are not
// outside.
func (d *decision) take(all []op.Effect) (earlier int) {
	earlier = len(d.Effects)
	added := slices.DeleteFunc(all[earlier:], func(e op.Effect) bool {
		return e.Kind == bundle.ChangeOutside && !e.Refused && e.Path != "" && !e.UnknownTarget() &&
			d.host.IsOwnNote(d.Workspace, e.Path)
	})
	d.Effects = all[:earlier+len(added)]
	return earlier
}

// scriptEffects decides the effects of a line. The judge hears those of some commands, and of all that they run.
func (d *decision) scriptEffects(script *op.Script, judged []*op.Command) {
	earlier := d.take(effect.OfScript(d.Effects, script, d.Workspace))
	if len(d.Effects) == earlier {
		return
	}
	heard := make(map[*op.Command]bool, len(judged))
	for c := range op.All(judged) {
		heard[c] = true
	}
	for i := earlier; i < len(d.Effects); i++ {
		d.effect(&d.Effects[i], heard[d.Effects[i].Command])
	}
}

// effect holds an effect to its entry in the policy. The judge hears it unless that entry allows it, or a rule of the
// user's asks.
func (d *decision) effect(e *op.Effect, judged bool) {
	tool := d.Bundle.Tool(e.Kind.Tool())
	in := d.effectInput(&tool, e)
	fallback := tool.Default
	if e.Refused && e.Kind == bundle.RunUnknown { // no rule lets a command out of the sandbox
		in.allow = nil
	}
	if e.Refused && in.allow == nil && in.stop == nil && fallback.Mode < bundle.Confirm {
		d.floor(bundle.Confirm, in.finding(&tool), e.Sentence)
	}
	if e.UnknownTarget() && in.stop == nil {
		if fallback.Mode == bundle.Deny && hasRules(&tool, bundle.Allow) { // one of them might cover it
			in.possible = true
		} else if fallback.Mode < bundle.Confirm && canStop(&tool) {
			reason := "its target is only known at run time, and a rule for " + e.Kind.String() + " might apply"
			d.floor(bundle.Confirm, in.finding(&tool), reason)
		}
	}
	undecided := d.order(&tool, []input{in}, fallback)
	settled := in.allow != nil || in.stop != nil && in.own || fallback.Base == bundle.Allow
	if undecided != nil || judged && !settled {
		d.Concerns = d.Concerns.With(judge.Of(e))
	}
}

func hasRules(tool *bundle.Tool, list bundle.Mode) bool {
	for _, rule := range tool.Rules {
		if rule.List == list {
			return true
		}
	}
	return false
}

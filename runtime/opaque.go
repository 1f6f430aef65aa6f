package runtime

import (
	"slices"

	"toolgate/bundle"
	"toolgate/runtime/effect"
	"toolgate/runtime/judge"
	"toolgate/runtime/op"
)

// opaque decides a tool of whose work the arguments tell little or nothing: eval, browser, an MCP tool.
// Its own rules decide the call. If its code or its SQL has been looked into, what that does is held to the other rules
// too.
func (d *decision) opaque(tool *bundle.Tool, o *op.Operation) {
	inputs := d.arguments(tool, o)
	if len(inputs) == 0 {
		inputs = []input{{}}
	}
	judged := d.order(tool, inputs, d.Bundle.DefaultOf(*tool)) != nil
	isUnread := func(c *op.Command) bool { return !c.Followed }
	if judged && (o.Script == nil || slices.ContainsFunc(o.Script.Commands, isUnread)) {
		d.Concerns = d.Concerns.With(judge.Opaque(tool.Name, ""))
	}
	d.decideEffects(effect.OfMCP(d.Effects, o, d.Workspace), judged)
	if o.Script == nil {
		return
	}
	d.doubts(tool, o.Script)
	terminal := d.Bundle.Tool(bundle.Terminal)
	l := line{decision: d, terminal: &terminal, script: o.Script}
	for _, c := range o.Script.Commands {
		l.operands(c)
		l.commandFloors(c)
		l.commands(c.Inner, true)
	}
	if len(l.inputs) > 0 {
		d.order(&terminal, l.inputs, bundle.Default{})
	}
	if judged {
		l.judged = o.Script.Commands
	}
	d.scriptEffects(o.Script, l.judged)
}

package runtime

import (
	"slices"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/program"
)

const readOnly = "this run is read-only"

// readOnlyFloors denies every change and effect that can be seen. Unread code is left to the sandbox, which lets it change nothing.
func (d *decision) readOnlyFloors() {
	for i := range d.Effects {
		e := &d.Effects[i]
		if e.Kind != bundle.RunUnknown || e.Command == nil || !e.Command.RunsUnread() {
			d.floor(bundle.Deny, Finding{Tool: e.Kind.Tool(), Input: e.Target, Command: e.Command, Effect: e}, readOnly)
		}
	}
	for i := range d.Operations {
		o := &d.Operations[i]
		isUnconfined := o.Code != nil || o.Tool == bundle.Eval || o.Tool == bundle.Browser || o.Tool == bundle.Computer
		if bundle.KindOf(o.Tool).Changes || isUnconfined || mayEditAnything(o) {
			d.floor(bundle.Deny, Finding{Tool: o.Tool}, readOnly)
		} else if o.Script != nil {
			d.denyChanges(o.Script.Commands)
		}
	}
}

func (d *decision) denyChanges(commands []*op.Command) {
	for _, c := range commands {
		unread := c.RunsUnread()
		sure, _ := c.Use.Effects()
		isChanged := func(file op.File) bool { return file.Role.Is(program.Changes) && (!unread || !file.Possible) }
		if !unread && sure.Is(program.Builds) || slices.ContainsFunc(c.Files, isChanged) {
			d.floor(bundle.Deny, Finding{Tool: bundle.Terminal, Input: c.Written, Command: c}, readOnly)
		}
		if !unread {
			d.denyChanges(c.Inner)
		}
	}
}

package runtime

import (
	"toolgate/bundle"
	"toolgate/runtime/program"
	"toolgate/runtime/secret"
)

// interest tells those who walk folders what the policy could stop.
type interest struct{ *Gate }

func (i interest) Effect(e bundle.Effect) bool {
	tool := i.Bundle.Tool(e.Tool())
	return i.Bundle.Judges() || tool.Default.Mode > bundle.Allow || canStop(&tool)
}

func (i interest) File(role program.Role, name string, scope bundle.Scope) bool {
	for _, row := range toolRoles {
		if role.Is(row.operands) {
			tool := i.Bundle.Tool(row.tool)
			var met hits
			i.matcher.match(&met, &tool, name, scope, stopRules, false)
			if met.stop != nil || tool.Default.Mode == bundle.Deny {
				return true
			}
		}
	}
	return secret.File(name) && (role.Is(program.Read) && i.Effect(bundle.ReadSecret) || role.Is(program.Changes) && i.Effect(bundle.ChangeSecret))
}

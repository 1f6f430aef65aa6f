package runtime

import (
	"toolgate/bundle"
	"toolgate/runtime/paths"
)

// input matches a path or a text. Deny and confirm rules also see a path as it is spelled.
func (d *decision) input(tool *bundle.Tool, p paths.Place) input {
	in := input{name: p.Name, scope: p.Scope}
	d.matcher.match(&in.hits, tool, p.Name, p.Scope, allRules, false)
	if p.Spelled != p.Name {
		d.matcher.match(&in.hits, tool, p.Spelled, p.Scope, stopRules, false)
	}
	if p.Unknown {
		in.allow = nil
	}
	return in
}

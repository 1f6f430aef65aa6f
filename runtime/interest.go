package runtime

import (
	"toolgate/bundle"
	"toolgate/runtime/effect"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/protect"
	"toolgate/runtime/tree"
)

// interest tells those who walk folders what the policy could stop.
type interest struct{ *Gate }

func (i interest) Effect(e bundle.Effect) bool {
	tool := i.Bundle.Tool(e.Tool())
	return i.Bundle.Judges() || tool.Default.Mode > bundle.Allow || i.stops(&tool)
}

// stops is also true of an entry with a mistake, which denies all that it is about.
func (i interest) stops(tool *bundle.Tool) bool {
	return canStop(tool) || i.Bundle.Fault(tool.Name) != nil
}

func (i interest) Rules(role program.Role) op.RuleTest {
	var tools []bundle.Tool
	for _, row := range toolRoles {
		if tool := i.Bundle.Tool(row.tool); role.Is(row.operands) && i.stops(&tool) {
			tools = append(tools, tool)
		}
	}
	if tools == nil {
		return nil
	}
	return func(place paths.Place) (at bundle.Position, stops bool) {
		for t := range tools {
			tool := &tools[t]
			in := i.input(tool, place)
			if place.Dir {
				i.matchFolder(&in.hits, tool, place)
			}
			switch {
			case in.stop == nil && in.allow == nil && tool.Default.Mode == bundle.Deny,
				i.Bundle.Fault(tool.Name) != nil:
				return tool.Default.At, true
			case in.stop != nil && in.stop.List == bundle.Deny:
				return in.stop.At, true
			case in.stop != nil:
				at, stops = in.stop.At, true
			}
		}
		return at, stops || i.matcher.exhausted() || i.matcher.err != nil // a rule that was not tried may stop it
	}
}

func (i interest) Guards(place paths.Place) bool {
	return protect.MayCover(place.Path) || place.Path == i.Workspace.Binary ||
		effect.RunsByItself(place.Name, place.Path, i.Workspace)
}

// searched returns the protected files of which a host's own search would print a line.
func (g *Gate) searched(s *op.Search) []op.File { return tree.Searched(g.Workspace, interest{g}, s) }

func (i interest) Programs() *program.Table { return i.programs }

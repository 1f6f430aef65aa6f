package runtime

import (
	"toolgate/runtime/inside"
	"toolgate/runtime/op"
)

// lookInside fills in what an operation runs.
func (g *Gate) lookInside(o *op.Operation) { o.Script = inside.Look(o, g.Workspace, interest{g}) }

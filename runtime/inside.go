package runtime

import (
	"toolgate/runtime/op"
	"toolgate/runtime/shell"
)

// lookInside fills in what an operation runs.
func (g *Gate) lookInside(o *op.Operation) {
	if o.Line != nil {
		o.Script = shell.Analyze(o.Line, g.Workspace, interest{g})
	}
}

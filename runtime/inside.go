package runtime

import (
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/script"
	"toolgate/runtime/shell"
)

// lookInside fills in what an operation runs.
func (g *Gate) lookInside(o *op.Operation) {
	switch {
	case o.Line != nil:
		o.Script = shell.Analyze(o.Line, g.Workspace, interest{g})
	case o.Code != nil:
		o.Script = shell.AnalyzeCode(o.Tool, o.Code, g.Workspace, interest{g})
	case strings.HasPrefix(o.Tool, bundle.MCPPrefix):
		if effects := script.MCP(o, &g.Workspace.Budget); effects != nil {
			o.Script = &op.Script{Commands: []*op.Command{{Written: o.Tool, Effects: effects}}}
		}
	}
}

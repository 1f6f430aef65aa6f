package omp

import (
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/program"
	"toolgate/runtime/script"
)

// code reads an eval cell, in which the browser and the desktop are globals and raise no event of their own.
func code(m *mapper, r *row) {
	cell, language := &op.Code{Language: "python", Text: m.Text(r.key)}, program.Python
	if m.Text("language") == "js" {
		cell.Language, language = "javascript", program.JavaScript
	}
	m.Append(op.Operation{Tool: r.virtual, Code: cell})
	for _, global := range []string{bundle.Browser, bundle.Computer} {
		if strings.Contains(cell.Text, global) && script.UsesGlobal(language, cell.Text, global) {
			m.Append(op.Operation{Tool: global})
		}
	}
}

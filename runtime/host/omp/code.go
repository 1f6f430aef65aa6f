package omp

import (
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/host"
	"toolgate/runtime/op"
	"toolgate/runtime/program"
	reader "toolgate/runtime/script/code"
)

// code reads an eval cell, in which the browser and the desktop are globals and raise no event of their own.
func code(m *host.Mapper, t *host.Tool) {
	cell, language := &op.Code{Language: "python", Text: m.Text(t.Key)}, program.Python
	if m.Text("language") == "js" {
		cell.Language, language = "javascript", program.JavaScript
	}
	m.Append(op.Operation{Tool: t.Virtual, Code: cell})
	for _, global := range []string{bundle.Browser, bundle.Computer} {
		if strings.Contains(cell.Text, global) && reader.UsesGlobal(language, cell.Text, global) {
			m.Append(op.Operation{Tool: global})
		}
	}
}

// Package omp reads a tool call as omp 18.2 and 18.3 would run it, and says what
// it does in terms of virtual tools. Where omp could read it in two ways, both are given.
package omp

import (
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/shell"
)

// An Operation is what a call does as one virtual tool.
type Operation struct {
	Tool string

	// With neither inputs nor a script, only the tool's default applies.
	Inputs []paths.Place // one that is no path has only a name
	Script *shell.Script

	Operand bool   // the files are only opened on the way, so no ordinary default applies
	Strange bool   // the arguments have an unknown shape
	Doubt   string // why the user must be asked, whatever the rules say
}

// Operations returns what a call does. There are none if it is not gated.
func Operations(call Call, ws *paths.Workspace) []Operation {
	m := mapper{ws: ws}
	var whole bool
	if m.Call, _, whole = call.unwrap(); !whole {
		m.append(Operation{Tool: bundle.WriteFile, Operand: true, Doubt: "what it gives the device is too large or too deep to read"})
	}
	if strings.HasPrefix(m.Tool, bundle.MCPPrefix) {
		m.mcp()
	} else if r := m.row(); r != nil && r.read != nil {
		r.read(&m, r)
	}
	if m.joined == nil {
		return m.apart
	}
	return append(m.joined, m.apart...)
}

// Knows reports whether a tool is mapped, or known to be harmless.
func Knows(tool string) bool {
	for i := range table {
		if program.HasWord(table[i].tools, tool) {
			return true
		}
	}
	return strings.HasPrefix(tool, bundle.MCPPrefix)
}

// A mapper collects the operations of one call.
type mapper struct {
	Call
	ws     *paths.Workspace
	joined []Operation // at most two for a tool: its inputs, and its operands
	apart  []Operation
}

// row returns the first row of the table that fits the call.
func (m *mapper) row() *row {
	for i := range table {
		r := &table[i]
		if !program.HasWord(r.tools, m.Tool) {
			continue
		}
		if key, values, ok := strings.Cut(r.when, ": "); !ok || program.HasWord(values, m.text(key)) {
			return r
		}
	}
	return nil
}

func (m *mapper) text(key string) string { return Text(Get(m.Input, key)) }

func (m *mapper) append(op Operation) { m.apart = append(m.apart, op) }

func (m *mapper) strange(tool string) { m.append(Operation{Tool: tool, Strange: true}) }

// add gives a tool an input. Any further reading of it is an operation of its own, so that the stricter wins.
func (m *mapper) add(tool string, readings ...paths.Place) {
	m.join(tool, false, readings[:1])
	for _, other := range readings[1:] {
		m.append(Operation{Tool: tool, Inputs: []paths.Place{other}})
	}
}

func (m *mapper) operands(tool string, places ...paths.Place) { m.join(tool, true, places) }

func (m *mapper) join(tool string, operand bool, inputs []paths.Place) {
	for i := range m.joined {
		if op := &m.joined[i]; op.Tool == tool && op.Operand == operand {
			op.Inputs = append(op.Inputs, inputs...)
			return
		}
	}
	if len(inputs) > 0 {
		m.joined = append(m.joined, Operation{Tool: tool, Operand: operand, Inputs: slices.Clone(inputs)})
	}
}

// affords pays for keeping one more input.
func (m *mapper) affords(size int) bool {
	return m.ws.Budget.Borrow(budget.Command + size*budget.Byte)
}

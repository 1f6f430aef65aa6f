// Package omp reads a tool call as omp 18.2 and 18.3 would run it, and says what
// it does in terms of virtual tools. Where omp could read it in two ways, both are given.
package omp

import (
	"slices"
	"strings"

	"github.com/valyala/fastjson"

	"toolgate/bundle"
	"toolgate/runtime/budget"
	"toolgate/runtime/host"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

// Host is omp.
var Host = host.Host{Name: "omp", Operations: Operations, Knows: Knows}

// Operations returns what a call does. There are none if it is not gated.
func Operations(call host.Call, ws *paths.Workspace) []op.Operation {
	m := mapper{ws: ws}
	var whole bool
	if m.Call, _, whole = unwrap(call); !whole {
		m.append(op.Operation{Tool: bundle.WriteFile, Operand: true, Doubt: "what it gives the device is too large or too deep to read"})
	}
	if strings.HasPrefix(m.Tool, bundle.MCPPrefix) {
		m.mcp()
	} else if r := m.row(); r != nil && r.read != nil {
		r.read(&m, r)
	}
	if m.joined == nil {
		return m.apart
	}
	all := append(m.joined, m.apart...)
	content := ""
	for i := range all {
		if bundle.KindOf(all[i].Tool).Changes {
			if content == "" {
				content = m.content()
			}
			all[i].Content = content
		}
	}
	return all
}

// content returns the text that a call may put into a file.
func (m *mapper) content() string {
	var texts []string
	m.Input.GetObject().Visit(func(key []byte, value *fastjson.Value) {
		if !wordlist.Has("path paths old_string", string(key)) {
			host.Strings(value, func(text []byte) { texts = append(texts, string(text)) })
		}
	})
	return strings.Join(texts, "\n")
}

// Knows reports whether a tool is mapped, or known to be harmless.
func Knows(tool string) bool {
	for i := range table {
		if wordlist.Has(table[i].tools, tool) {
			return true
		}
	}
	return strings.HasPrefix(tool, bundle.MCPPrefix)
}

// A mapper collects the operations of one call.
type mapper struct {
	host.Call
	ws     *paths.Workspace
	joined []op.Operation // at most two for a tool: its inputs, and its operands
	apart  []op.Operation
}

// row returns the first row of the table that fits the call.
func (m *mapper) row() *row {
	for i := range table {
		r := &table[i]
		if !wordlist.Has(r.tools, m.Tool) {
			continue
		}
		if key, values, ok := strings.Cut(r.when, ": "); !ok || wordlist.Has(values, m.text(key)) {
			return r
		}
	}
	return nil
}

func (m *mapper) text(key string) string { return host.Text(host.Get(m.Input, key)) }

func (m *mapper) append(o op.Operation) { m.apart = append(m.apart, o) }

func (m *mapper) strange(tool string) { m.append(op.Operation{Tool: tool, UnknownShape: true}) }

// add gives a tool an input. Any further reading of it is an operation of its own, so that the stricter wins.
func (m *mapper) add(tool string, readings ...paths.Place) {
	m.join(tool, false, readings[:1])
	for _, other := range readings[1:] {
		m.append(op.Operation{Tool: tool, Inputs: []paths.Place{other}})
	}
}

func (m *mapper) operands(tool string, places ...paths.Place) { m.join(tool, true, places) }

func (m *mapper) join(tool string, operand bool, inputs []paths.Place) {
	for i := range m.joined {
		if o := &m.joined[i]; o.Tool == tool && o.Operand == operand {
			o.Inputs = append(o.Inputs, inputs...)
			return
		}
	}
	if len(inputs) > 0 {
		m.joined = append(m.joined, op.Operation{Tool: tool, Operand: operand, Inputs: slices.Clone(inputs)})
	}
}

// affords pays for keeping one more input.
func (m *mapper) affords(size int) bool {
	return m.ws.Budget.Borrow(budget.Command + size*budget.Byte)
}

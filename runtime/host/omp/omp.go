// Package omp reads a tool call as omp 18.2 and 18.3 would run it, and says what
// it does in terms of virtual tools. Where omp could read it in two ways, both are given.
package omp

import (
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/host"
	"toolgate/runtime/op"
	"toolgate/runtime/wordlist"
)

// Host is omp.
var Host = host.Host{
	Name:  "omp",
	Title: "omp",
	Tools: tools{},
	MCP:   host.MCPNames{Prefix: bundle.MCPPrefix, Separator: "_"},

	Notes: "plans memories sessions/*/*/local",

	Protected:   &Protected,
	Transcripts: host.Transcripts{Files: transcriptFiles, Marks: []string{`"session"`, `"toolCall"`}, NewReader: newReader},
}

type tools struct{}

func (tools) Map(shared *host.Mapper) {
	m := mapper{shared}
	var whole bool
	if m.Call, _, whole = unwrap(m.Call); !whole {
		m.Append(op.Operation{Tool: bundle.WriteFile, Operand: true, Doubt: "what it gives the device is too large or too deep to read"})
	}
	if r := m.row(); r == nil {
		m.MapUnlisted()
	} else if r.read != nil {
		r.read(&m, r)
	}
}

func (tools) Each(yield func(names, virtual string) bool) {
	for i := range table {
		if !yield(table[i].tools, table[i].virtual) {
			return
		}
	}
}

// A mapper adds omp's ways of reading a path to those that all hosts share.
type mapper struct {
	*host.Mapper
}

// row returns the first row of the table that fits the call.
func (m *mapper) row() *row {
	for i := range table {
		r := &table[i]
		if !wordlist.Has(r.tools, m.Tool) {
			continue
		}
		if key, values, ok := strings.Cut(r.when, ": "); !ok || wordlist.Has(values, m.Text(key)) {
			return r
		}
	}
	return nil
}

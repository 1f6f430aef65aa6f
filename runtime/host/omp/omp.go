// Package omp reads a tool call as omp 18.2 and 18.3 would run it, and says what
// it does in terms of virtual tools. Where omp could read it in two ways, both are given.
package omp

import (
	"toolgate/bundle"
	"toolgate/runtime/host"
	"toolgate/runtime/op"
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

// tools is the table, behind the devices through which a write calls another tool.
type tools struct{}

func (tools) Map(m *host.Mapper) {
	var whole bool
	if m.Call, _, whole = unwrap(m.Call); !whole {
		m.Append(op.Operation{Tool: bundle.WriteFile, Operand: true, Doubt: "what it gives the device is too large or too deep to read"})
	}
	table.Map(m)
}

func (tools) Each(yield func(names, virtual string) bool) { table.Each(yield) }

// A mapper adds omp's ways of reading a path to those that all hosts share.
type mapper struct {
	*host.Mapper
}

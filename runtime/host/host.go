// Package host is what the coding agents that toolgate gates have in common. Each has a package below
// this one, and nothing else in the runtime sees an agent's JSON or knows its tools.
package host

import (
	"github.com/valyala/fastjson"

	"toolgate/runtime/op"
	"toolgate/runtime/paths"
)

// A Host is a coding agent.
type Host struct {
	Name string

	// Operations returns what a call does. There are none if it is not gated.
	Operations func(Call, *paths.Workspace) []op.Operation
	// Knows reports whether a tool is mapped, or known to be harmless.
	Knows func(tool string) bool

	Protected   []Protected
	Transcripts Transcripts
}

// A Call is a tool's name and its arguments, as a host gives them.
type Call struct {
	Host  string // empty for omp
	Tool  string
	Input *fastjson.Value // nil if there are none
}

// NewCall returns a call whose arguments are strings, given as keys and values in turn.
func NewCall(tool string, pairs ...string) Call {
	var arena fastjson.Arena
	input := arena.NewObject()
	for i := 0; i+1 < len(pairs); i += 2 {
		input.Set(pairs[i], arena.NewStringBytes([]byte(pairs[i+1])))
	}
	return Call{Tool: tool, Input: input}
}

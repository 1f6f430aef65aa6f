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
	Name  string // as commands take it
	Title string // as people write it
	// Caveat is what the user must know once the gate is installed.
	Caveat string

	Tools Tools
	MCP   MCPNames
	// Spellings returns the paths that a file tool may take its argument for.
	// Without it, a path is taken as it is written.
	Spellings func(m *Mapper, name string) []string
	// Skills are the folders, in a project or in the home directory, that hold a folder of skills.
	Skills string

	// Notes are the folders in which the host has the model keep plans, notes and scratch files, separated by spaces.
	// They begin with ~/, or lie in the folder of its settings. A * stands for one name.
	Notes string
	// Folders returns those that the user's settings of the host add to the workspace. It may be nil.
	// A project's own settings count only if it is trusted.
	Folders func(ws *paths.Workspace, trusted bool) []string

	// TypesUnseen says that the model can type into a running command, and that no event shows it.
	TypesUnseen bool
	Hook        *Hook // nil if the gate is an extension of the host
	Protected   *Protection
	Transcripts Transcripts
}

// Tools are a host's own tools: a Table, or something before one.
type Tools interface {
	// Map gives a mapper the operations of its call.
	Map(*Mapper)
	// Each yields lists of tools with their virtual tool, which is empty for harmless ones.
	Each(yield func(names, virtual string) bool)
}

// Operations returns what a call does. There are none if it is not gated.
func (h *Host) Operations(call Call, ws *paths.Workspace) []op.Operation {
	m := Mapper{Call: call, Workspace: ws, host: h}
	h.Tools.Map(&m)
	return m.operations()
}

// A Call is a tool's name and its arguments, as a host gives them.
type Call struct {
	Host  string // empty for omp
	Tool  string
	Input *fastjson.Value // nil if there are none
	Dir   string          // where it is made, if the model has left the session's directory

	// Found are effects that its arguments do not show, such as a write that the sandbox has refused it before.
	Found []op.Effect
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

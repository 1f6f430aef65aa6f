// Package protect says when a call could switch the gate off: by a change to toolgate's own files or to a host's
// settings, by answering for the user, or by starting an agent without the gate. No policy lifts what it finds.
package protect

import (
	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
)

// The names of the policy files.
const (
	PolicyFile = "tool-permissions.json"
	LocalFile  = "tool-permissions.local.json"
	AutoFile   = "auto-mode.json"
)

// hookBinary is the small program that is installed beside toolgate.
const hookBinary = "toolgate-hook"

const changesToolgate = "it changes toolgate's policy or installation"

// A Guard looks at the parts of one call.
type Guard struct {
	Bundle     *bundle.Bundle
	Workspace  *paths.Workspace
	Operations []op.Operation
}

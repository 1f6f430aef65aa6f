package hosts

import (
	"toolgate/runtime/host"
	"toolgate/runtime/host/claude"
	"toolgate/runtime/host/codex"
	"toolgate/runtime/host/gemini"
	"toolgate/runtime/host/omp"
	"toolgate/runtime/host/opencode"
	"toolgate/runtime/host/pi"
)

// Protections are in the order of All.
var Protections = []*host.Protection{&omp.Protected, &claude.Protected, &codex.Protected, &gemini.Protected, &opencode.Protected, &pi.Protected}

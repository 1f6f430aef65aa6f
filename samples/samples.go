// Package samples holds policies to start from.
package samples

import _ "embed"

// Baseline is the policy that `toolgate init` writes. It extends the built-in baseline.
//
//go:embed tool-permissions.json
var Baseline string

// Auto is the auto-mode file that `toolgate init --auto` writes.
//
//go:embed auto-mode.json
var Auto string

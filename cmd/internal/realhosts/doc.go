// Package realhosts tests the gate in the real Claude Code, Codex, Gemini CLI, opencode and pi.
//
// `make test-hosts` installs the pinned versions and runs the tests, which have the build tag hosts and need Linux.
// Each host gets a new home, an empty environment, a made-up key and a scripted model. The network is loopback alone.
package realhosts

// Package hosts lists the coding agents that toolgate gates.
package hosts

import (
	"strings"

	"toolgate/runtime/host"
	"toolgate/runtime/host/claude"
	"toolgate/runtime/host/codex"
	"toolgate/runtime/host/copilot"
	"toolgate/runtime/host/cursor"
	"toolgate/runtime/host/gemini"
	"toolgate/runtime/host/omp"
	"toolgate/runtime/host/opencode"
	"toolgate/runtime/host/pi"
	"toolgate/runtime/wordlist"
)

// Default is the host of a call that names none.
var Default = &omp.Host

// All begins with the default.
var All = []*host.Host{
	&omp.Host, &claude.Host, &codex.Host, &copilot.Host, &cursor.Host, &gemini.Host, &opencode.Host, &pi.Host,
}

// Shorthands are the usual calls that one text makes, for `check` and for a policy's tests.
const Shorthands = omp.Shorthands

// Shorthand returns the default host's call that a shorthand makes of a text, and whether there is one of that name.
func Shorthand(name, text string) (host.Call, bool) { return omp.Shorthand(name, text) }

// Forwards reports whether a call only passes another on, which then raises an event of its own.
func Forwards(c host.Call) bool {
	_, device := omp.Unwrap(c)
	return device && Named(c.Host) == Default
}

// Named returns a host, or nil if there is none of that name. The empty name is omp's.
func Named(name string) *host.Host {
	for _, h := range All {
		if name == "" || h.Name == name {
			return h
		}
	}
	return nil
}

// Names returns the name of each host.
func Names() (names []string) {
	for _, h := range All {
		names = append(names, h.Name)
	}
	return names
}

// Respell returns a host's own name for what is a virtual tool, a policy's key, a near miss or a tool of another host.
// It is empty for a tool that the host has, and for one that is like nothing known, such as an extension's.
func Respell(h *host.Host, tool string) string {
	if h.Lists(tool) || h.Knows(tool) && (h.MCP.Prefix != "" || h.Spell(tool) == "") && !strings.Contains(tool, ":") {
		return ""
	}
	if right := h.Spell(tool); right != "" {
		return right
	}
	if right := h.Nearest(tool); right != "" {
		return right
	}
	for _, other := range All {
		for names, virtual := range other.Tools.Each {
			if virtual != "" && wordlist.Has(names, tool) {
				return h.Spell(virtual)
			}
		}
	}
	return ""
}

package hosts

import (
	"bytes"
	"errors"

	"github.com/valyala/fastjson"

	"toolgate/runtime/host"
	"toolgate/runtime/host/claude"
	"toolgate/runtime/paths"
)

// Hooked returns the host of `hook NAME`, or nil if none of that name starts a process for each call.
// With no name it is Claude Code: some of the agents that read its settings drop a hook's arguments.
func Hooked(name string) *host.Host {
	if name == "" {
		return &claude.Host
	}
	if h := Named(name); h != nil && h.Hook != nil {
		return h
	}
	return nil
}

// ReadEvent reads what the hook of a host is given.
// The event's Sender may be another host, which has read that one's settings.
// Even with an error, the event can be answered.
func ReadEvent(h *host.Host, data []byte, getenv func(string) string) (host.Event, error) {
	fields, err := host.Parse(new(fastjson.Parser), host.TrimBOM(data))
	if err != nil {
		unread := host.Event{Sender: h, Name: h.Hook.Before}
		return unread, errors.New("the event is not JSON, or is too large or too deep")
	}
	for _, other := range All {
		if h == &claude.Host && other.Hook != nil && other.Hook.Sent != nil && other.Hook.Sent(fields) {
			e, err := other.Event(fields, getenv)
			e.Idle = e.Idle || hasOwnHook(other, getenv)
			return e, err
		}
	}
	return h.Event(fields, getenv)
}

// hasOwnHook reports whether the gate is also in a host's own settings.
// Judged twice, a call would use up an answer twice.
func hasOwnHook(h *host.Host, getenv func(string) string) bool {
	if getenv(h.Hook.Marker) == "" {
		return false
	}
	file := h.Protected.ConfigDir(getenv("HOME"), getenv) + "/" + h.Protected.Gate
	settings, _ := paths.ReadFile(file, 1<<20) // or else it holds none
	return bytes.Contains(settings, []byte("toolgate")) && bytes.Contains(settings, []byte("' hook "+h.Name))
}

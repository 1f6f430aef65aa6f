package host

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/valyala/fastjson"

	"toolgate/bundle"
	"toolgate/runtime/op"
)

// A Hook is how a host that starts a process for each call talks to it.
type Hook struct {
	Event string // the name of the event before a call
	// Read completes an event from what only this host sends.
	Read func(e *Event, fields *fastjson.Value, getenv func(string) string)
	// Reply returns what the process prints for a decision. For no opinion, it prints nothing.
	Reply func(mode bundle.Mode, reason string) []byte
}

// An Event is a call, with the session that makes it.
type Event struct {
	Call
	Project   string // the session's directory, which the model cannot choose; empty for that of the process
	SessionID string
	Subagent  string

	// Asks reports whether the host, told to confirm a call that does this, is sure to ask or to refuse. It is nil if it never is.
	Asks func([]op.Operation) bool
	// SkipsPrompt says that the host, told to allow, skips its own prompt and lifts nothing else.
	SkipsPrompt bool
}

// ReadEvent reads what a host's hook is given. The fields are those that Claude Code began with, and the others took over.
func (h *Host) ReadEvent(data []byte, getenv func(string) string) (Event, error) {
	fields, err := Parse(new(fastjson.Parser), data)
	if err != nil {
		return Event{}, errors.New("the event is not JSON, or is too large or too deep")
	}
	text := func(key string) string { return Text(Get(fields, key)) }
	e := Event{
		Call:      Call{Host: h.Name, Tool: text("tool_name"), Input: Get(fields, "tool_input"), Dir: text("cwd")},
		SessionID: text("session_id"),
		Subagent:  text("agent_type"),
	}
	if name := text("hook_event_name"); name != "" && name != h.Hook.Event {
		return e, fmt.Errorf("`toolgate hook %s` answers %s, not %.40q", h.Name, h.Hook.Event, name)
	}
	if e.Tool == "" {
		return e, errors.New("the event names no tool")
	}
	if h.Hook.Read != nil {
		h.Hook.Read(&e, fields, getenv)
	}
	return e, nil
}

// PreToolUseReply is Claude Code's reply, which Codex has taken over for a deny.
func PreToolUseReply(mode bundle.Mode, reason string) []byte {
	decision := mode.String()
	if mode == bundle.Confirm {
		decision = "ask"
	}
	return []byte(`{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"` + decision +
		`","permissionDecisionReason":` + Quote(reason) + "}}\n")
}

// Quote writes a text as JSON.
func Quote(text string) string {
	quoted, _ := json.Marshal(text) // a string cannot fail
	return string(quoted)
}

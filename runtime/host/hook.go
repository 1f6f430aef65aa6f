package host

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/valyala/fastjson"

	"toolgate/bundle"
	"toolgate/runtime/op"
)

// A Hook is how a host that starts a process for each call talks to it.
type Hook struct {
	Before string // the name of the event before a call
	After  string // the names of those after it, separated by spaces
	// Sent reports whether an event is this host's, though it has come to the hook of Claude Code, whose settings
	// the host reads too. It is nil if the host does not read them.
	Sent func(fields *fastjson.Value) bool
	// Marker is a variable that is set where such a host runs the hooks of its own settings too.
	Marker string
	// Read completes an event from what only this host sends.
	Read func(e *Event, fields *fastjson.Value, getenv func(string) string)
	// Write returns what the process prints for a reply. It leaves out what the host cannot show.
	Write func(event string, r Reply) []byte
}

// An Event is a call that is about to run or has run, with the session that makes it.
type Event struct {
	Call
	Sender    *Host
	Name      string // the host's name for the event
	Project   string // the session's directory, which the model cannot choose; empty for that of the process
	SessionID string
	Subagent  string
	CallID    string // the same before and after a call; empty if the host has none

	// Idle says that there is nothing to do but to print an empty reply: the event is not about a call,
	// or it also comes to the sender's own hook.
	Idle bool
	// Result is nil before the call.
	Result *Result

	// Asks reports whether the host, told to confirm a call that does this, is sure to ask or to refuse.
	// It is nil if it never is.
	Asks func([]op.Operation) bool
	// Refuses says that the host is in a mode where it refuses instead of asking.
	Refuses bool
	// LeavesSandbox says that the call asks to run outside the host's own sandbox.
	LeavesSandbox bool
	// TakesAllow says that the host, told to allow, skips its prompt,
	// and that the operations are all that the call does.
	TakesAllow bool

	// Ask, if it is set, returns what the host is told in place of a confirm.
	Ask func(Reply) Reply
}

// A Result is how a call has ended.
type Result struct {
	Failed bool   // false also where the host does not tell
	Output string // what a command has printed, or the error
}

// MaySkipPrompt reports whether an allow would skip the host's prompt and lift nothing else.
func (e *Event) MaySkipPrompt() bool {
	return e.TakesAllow && !e.Refuses && !e.LeavesSandbox && e.Sender.Knows(e.Tool)
}

// A Reply is what the gate has to say to an event. The zero value is no opinion.
type Reply struct {
	Mode   bundle.Mode // only before a call
	Reason string      // for the model if the mode is Deny, and for the user if it is Confirm
	Note   string      // for the model, after a call
	Notice string      // for the user
}

// Answer returns what the process prints for a reply.
func (e *Event) Answer(r Reply) []byte {
	if e.Result != nil || e.Idle {
		r.Mode, r.Reason = bundle.Unset, ""
	}
	if r.Mode == bundle.Confirm && e.Ask != nil {
		r = e.Ask(r)
	}
	return e.Sender.Hook.Write(e.Name, r)
}

// Event reads the fields that Claude Code began with, and the other hosts took over.
// Any event with a tool that does not say it comes afterwards is judged. Even with an error, it can be answered.
func (h *Host) Event(fields *fastjson.Value, getenv func(string) string) (Event, error) {
	text := func(key string) string { return Text(Get(fields, key)) }
	e := Event{
		Call:      Call{Host: h.Name, Tool: text("tool_name"), Input: Get(fields, "tool_input"), Dir: text("cwd")},
		Sender:    h,
		Name:      h.Hook.Before,
		SessionID: text("session_id"),
		Subagent:  text("agent_type"),
		CallID:    text("tool_use_id"),
	}
	name := text("hook_event_name")
	if e.Idle = e.Tool == "" && name != "" && !strings.EqualFold(name, h.Hook.Before); e.Idle {
		return e, nil
	}
	if e.Tool == "" {
		return e, errors.New("the event names no tool")
	}
	if lower := strings.ToLower(name); strings.HasPrefix(lower, "post") || strings.HasPrefix(lower, "after") {
		e.Name, e.Result = name, &Result{Failed: strings.HasSuffix(name, "Failure"), Output: text("error")}
	}
	h.Hook.Read(&e, fields, getenv)
	return e, nil
}

// Always is [Event.Asks] for a host that asks about any call.
func Always([]op.Operation) bool { return true }

// Decision returns the hosts' word for a mode, or "" for no opinion.
func (r Reply) Decision() string {
	switch r.Mode {
	case bundle.Unset:
		return ""
	case bundle.Confirm:
		return "ask"
	}
	return r.Mode.String()
}

// ClaudeReply writes a reply in Claude Code's form, which other hosts have taken over.
func ClaudeReply(event string, r Reply) []byte {
	type specific struct {
		Event    string `json:"hookEventName"`
		Decision string `json:"permissionDecision,omitempty"`
		Reason   string `json:"permissionDecisionReason,omitempty"`
		Note     string `json:"additionalContext,omitempty"`
	}
	reply := struct {
		Specific *specific `json:"hookSpecificOutput,omitempty"`
		Notice   string    `json:"systemMessage,omitempty"`
	}{Notice: r.Notice}
	if r.Mode != bundle.Unset || r.Note != "" {
		reply.Specific = &specific{event, r.Decision(), r.Reason, r.Note}
	}
	return r.Encode(reply)
}

// Encode returns a reply's form as a line of JSON. No opinion is no output.
func (r Reply) Encode(form any) []byte {
	if r == (Reply{}) {
		return nil
	}
	data, _ := json.Marshal(form) // strings cannot fail
	return append(data, '\n')
}

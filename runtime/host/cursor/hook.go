package cursor

import (
	"cmp"
	"strings"

	"github.com/valyala/fastjson"

	"toolgate/runtime/host"
)

// hook only ever denies: Cursor takes an ask for this event, and does not act on it.
var hook = host.Hook{
	Before: "preToolUse", After: "postToolUse postToolUseFailure",
	Sent: sent, Marker: "CURSOR_VERSION", Read: readEvent, Write: write,
}

func sent(fields *fastjson.Value) bool {
	return fields.Exists("cursor_version") || fields.Exists("workspace_roots") ||
		host.Text(fields.Get("hook_event_name")) == "preToolUse"
}

// readEvent cannot go by the process's directory: a hook of the user's starts in ~/.cursor.
func readEvent(e *host.Event, fields *fastjson.Value, getenv func(string) string) {
	text := func(keys ...string) string { return host.Text(fields.Get(keys...)) }
	e.Project = cmp.Or(getenv("CURSOR_PROJECT_DIR"), text("workspace_roots", "0"), getenv("CLAUDE_PROJECT_DIR"), e.Dir)
	e.SessionID = cmp.Or(text("conversation_id"), e.SessionID)
	if tool, ok := strings.CutPrefix(e.Tool, "MCP:"); ok && text("mcp_server_name") != "" {
		e.Tool = "MCP:" + text("mcp_server_name") + ":" + tool
	}
	if inner, err := host.Parse(new(fastjson.Parser), e.Input.GetStringBytes()); err == nil { // it may be JSON in a string
		e.Input = inner
	}
	if e.Result != nil {
		e.Result.Output = text("tool_output") + text("error_message")
	}
}

// write prints JSON even for no opinion, since Cursor blocks a call on anything else.
func write(_ string, r host.Reply) []byte {
	if r == (host.Reply{}) {
		return []byte("{}\n")
	}
	return r.Encode(struct {
		Decision string `json:"permission,omitempty"`
		ForUser  string `json:"user_message,omitempty"`
		ForModel string `json:"agent_message,omitempty"`
		Note     string `json:"additional_context,omitempty"`
	}{r.Decision(), cmp.Or(r.Reason, r.Notice), r.Reason, r.Note})
}

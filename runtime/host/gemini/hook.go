package gemini

import (
	"strings"

	"github.com/valyala/fastjson"

	"toolgate/bundle"
	"toolgate/runtime/host"
)

// hook only ever denies. Nothing in an event says whether anybody is there, and with nobody Gemini CLI hangs on an ask.
var hook = host.Hook{Before: "BeforeTool", After: "AfterTool", Read: readEvent, Write: write}

func readEvent(e *host.Event, fields *fastjson.Value, _ func(string) string) {
	e.Project, e.Dir = e.Dir, ""
	if server := host.Text(fields.Get("mcp_context", "server_name")); server != "" { // a long tool_name has lost its middle
		e.Tool = bundle.MCPPrefix + server + "__" + host.Text(fields.Get("mcp_context", "tool_name"))
	}
	if e.Result != nil {
		e.Result.Output = host.Text(fields.Get("tool_response", "llmContent"))
		exited := e.Tool == "run_shell_command" && strings.Contains(e.Result.Output, "\nExit Code: ") // it is left out for 0
		e.Result.Failed = exited || host.IsGiven(fields.Get("tool_response", "error"))
	}
}

func write(event string, r host.Reply) []byte {
	type specific struct {
		Event string `json:"hookEventName"`
		Note  string `json:"additionalContext"`
	}
	reply := struct {
		Decision string    `json:"decision,omitempty"`
		Reason   string    `json:"reason,omitempty"`
		Notice   string    `json:"systemMessage,omitempty"`
		Specific *specific `json:"hookSpecificOutput,omitempty"`
	}{Decision: r.Decision(), Reason: r.Reason, Notice: r.Notice}
	if r.Note != "" {
		reply.Specific = &specific{event, r.Note}
	}
	return r.Encode(reply)
}

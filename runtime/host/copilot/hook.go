package copilot

import (
	"cmp"
	"strings"

	"github.com/valyala/fastjson"

	"toolgate/runtime/host"
)

// hook never allows, since no event says whether the session only plans. With nobody to ask, Copilot refuses.
var hook = host.Hook{
	Before: "PreToolUse", After: "PostToolUse PostToolUseFailure",
	Sent: sent, Marker: "COPILOT_CLI", Read: readEvent, Write: write,
}

func sent(fields *fastjson.Value) bool {
	return fields.Exists("timestamp") && !fields.Exists("permission_mode")
}

func readEvent(e *host.Event, fields *fastjson.Value, getenv func(string) string) {
	e.Project, e.Asks = cmp.Or(getenv("COPILOT_PROJECT_DIR"), e.Dir), host.Always
	e.SessionID = cmp.Or(host.Text(host.Get(fields, "parent_agent_id")), e.SessionID)
	if server, ok := strings.CutPrefix(e.Tool, "mcp_"); ok && !strings.Contains(server, "-") { // as VS Code has it
		e.Tool = strings.Replace(server, "_", "-", 1)
	}
	if e.Result != nil {
		e.Result.Output += host.Text(fields.Get("tool_result", "text_result_for_llm"))
		e.Result.Output += host.Text(fields.Get("tool_response")) // VS Code's
		last := e.Result.Output[strings.LastIndexByte(e.Result.Output, '\n')+1:]
		_, code, exited := strings.Cut(last, " with exit code ")
		e.Result.Failed = e.Result.Failed || exited && e.Tool == "Bash" && code != "0>"
	}
}

// write gives a note where Copilot CLI looks for it. All else is as in Claude Code.
func write(event string, r host.Reply) []byte {
	if r.Note == "" {
		return host.ClaudeReply(event, r)
	}
	return r.Encode(map[string]string{"additionalContext": r.Note})
}

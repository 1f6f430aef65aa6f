// Package codex reads the tool calls of Codex 0.169.
package codex

import (
	"github.com/valyala/fastjson"

	"toolgate/bundle"
	"toolgate/runtime/host"
)

// Host is Codex.
var Host = host.Host{
	Name:        "codex",
	Title:       "Codex",
	Tools:       tools,
	MCP:         host.MCPNames{Prefix: "mcp__", Separator: "__"},
	Protected:   &Protected,
	Hook:        &hook,
	Notes:       "memories",
	TypesUnseen: true, // with write_stdin
	Transcripts: host.Transcripts{
		Files:     transcriptFiles,
		Marks:     []string{`"session_meta"`, `"turn_context"`, `"function_call"`, `"custom_tool_call"`, `"item_completed"`},
		NewReader: newReader,
	},
}

// hook only ever denies: Codex runs a call that a hook asks about, and the one allow that it takes lifts its sandbox.
// The event's cwd is the model's choice. The process starts in the session's directory.
var hook = host.Hook{Before: "PreToolUse", After: "PostToolUse", Read: readEvent, Write: host.ClaudeReply}

// readEvent cannot tell a failure: Codex gives a hook the output, and no exit code.
func readEvent(e *host.Event, fields *fastjson.Value, _ func(string) string) {
	if e.Result != nil {
		e.Result.Output = host.Text(host.Get(fields, "tool_response"))
	}
}

// tools has the names that hooks see, and those that the model uses. Hooks see a namespace and a name joined:
// clocksleep.
var tools = host.Table{
	{Names: "Bash", Virtual: bundle.Terminal, Read: host.Command, Key: "command"},
	{Names: "exec_command", Virtual: bundle.Terminal, Read: host.Command, Key: "cmd", With: "workdir"},
	{Names: "shell shell_command", Virtual: bundle.Terminal, Read: host.Command, Key: "command", With: "workdir"},
	{Names: "write_stdin", Virtual: bundle.Terminal, Read: host.Typed, Key: "chars"},
	{Names: "apply_patch", Virtual: bundle.EditFile, Read: host.Patch, Key: "command"},
	{Names: "view_image", Virtual: bundle.ReadFile, Read: host.File, Key: "path"},
	{Names: "js_repl", Virtual: bundle.Eval, Read: host.JavaScript, Key: "code"},
	{Names: "web_search", Virtual: bundle.WebSearch, Read: host.WholeText, Key: "query"},
	{
		Names: "spawn_agent collaborationspawn_agent multi_agent_v1spawn_agent", Virtual: bundle.SpawnAgent,
		Read: host.Subagent, Key: "message", With: "agent_type",
	},
	{Names: "read_mcp_resource", Read: host.MCPResource, Key: "server"},

	// These touch only the session's own state.
	// An exec cell reaches nothing but the other tools, which are gated in their turn.
	{Names: "exec wait clocksleep tool_search update_plan request_user_input request_user_input_async " +
		"get_goal create_goal update_goal list_mcp_resources list_mcp_resource_templates send_input resume_agent wait_agent close_agent " +
		"list_agent_models collaborationlist_agent_models collaborationfollowup_task collaborationinterrupt_agent " +
		"collaborationlist_agents collaborationsend_message collaborationwait_agent"},
}

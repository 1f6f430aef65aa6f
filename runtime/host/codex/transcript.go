package codex

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/valyala/fastjson"

	"toolgate/runtime/host"
)

// ConfigDir returns the folder of the user's settings.
func ConfigDir(home string, getenv func(string) string) string {
	return cmp.Or(getenv("CODEX_HOME"), home+"/.codex")
}

func transcriptFiles(home string, getenv func(string) string) string {
	return host.Literal(ConfigDir(home, getenv)) + "/{sessions,archived_sessions}/**/rollout-*.jsonl"
}

func newReader(string) host.Reader {
	var arguments fastjson.Parser
	cwd := ""
	return func(line *fastjson.Value, yield func(host.PastCall)) {
		payload := line.Get("payload")
		text := func(keys ...string) string { return string(payload.GetStringBytes(keys...)) }
		past := host.PastCall{ID: text("call_id"), Cwd: cwd}
		switch {
		case text("type") == "" && text("cwd") != "": // the session's, or a turn's
			cwd = text("cwd")
			return
		case text("type") == "function_call" && text("name") != "write_stdin": // which hooks do not see
			past.Tool = text("namespace") + text("name")
			if server := text("namespace"); strings.HasPrefix(server, "mcp__") {
				past.Tool = strings.TrimSuffix(server, "__") + "__" + text("name")
			}
			past.Input, _ = host.Parse(&arguments, payload.GetStringBytes("arguments")) // without them, its shape is unknown
		case text("type") == "custom_tool_call":
			past.Call = host.NewCall(text("name"), "command", text("input"))
		case text("type") == "item_completed": // the only trace of a call in an exec cell; any other has its call's id
			if past.Call, past.ID = completed(payload.Get("item")), text("item", "id"); past.Tool == "" {
				return
			}
		default:
			return
		}
		past.Host = "codex"
		yield(past)
	}
}

// completed returns the call that a finished item stands for, if any.
func completed(item *fastjson.Value) (call host.Call) {
	switch words := host.List(item.Get("command")); host.Text(item.Get("type")) {
	case "CommandExecution":
		if len(words) > 0 { // bash -lc LINE
			call = host.NewCall("Bash", "command", words[len(words)-1])
			call.Dir = host.FromFileURL(host.Text(item.Get("cwd")))
		}
	case "FileChange":
		var patch strings.Builder
		item.GetObject("changes").Visit(func(file []byte, change *fastjson.Value) {
			fmt.Fprintf(&patch, "*** %s File: %s\n", change.GetStringBytes("type"), file)
			if to := change.GetStringBytes("move_path"); to != nil {
				fmt.Fprintf(&patch, "*** Move to: %s\n", to)
			}
		})
		call = host.NewCall("apply_patch", "command", patch.String())
	case "McpToolCall":
		call = host.Call{Tool: "mcp__" + host.Text(item.Get("server")) + "__" + host.Text(item.Get("tool")), Input: item.Get("arguments")}
	}
	return call
}

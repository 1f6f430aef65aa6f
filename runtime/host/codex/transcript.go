package codex

import (
	"cmp"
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
		case text("item", "type") == "CommandExecution": // the only trace of one in an exec cell; any other has its call's id
			words := host.List(payload.Get("item", "command"))
			if len(words) == 0 {
				return
			}
			past.Call, past.ID = host.NewCall("Bash", "command", words[len(words)-1]), text("item", "id")
			past.Dir = host.FromFileURL(text("item", "cwd"))
		default:
			return
		}
		past.Host = "codex"
		yield(past)
	}
}

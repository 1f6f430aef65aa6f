package claude

import (
	"cmp"

	"github.com/valyala/fastjson"

	"toolgate/runtime/host"
)

// ConfigDir returns the folder of the user's settings.
func ConfigDir(home string, getenv func(string) string) string {
	return cmp.Or(getenv("CLAUDE_CONFIG_DIR"), home+"/.claude")
}

func transcriptFiles(home string, getenv func(string) string) string {
	return host.Literal(ConfigDir(home, getenv)) + "/projects/**/*.jsonl"
}

// newReader takes the first directory of a file for the session's. Later ones follow the model's cd.
func newReader(string) host.Reader {
	start := ""
	return func(line *fastjson.Value, yield func(host.PastCall)) {
		if string(line.GetStringBytes("permissionDecision", "source")) == "user_reject" {
			yield(host.PastCall{ID: host.Text(line.Get("message", "content", "0", "tool_use_id")), Refused: true})
		}
		if string(line.GetStringBytes("type")) != "assistant" {
			return
		}
		dir := host.Text(line.Get("cwd"))
		start = cmp.Or(start, dir)
		for _, part := range line.GetArray("message", "content") {
			if string(part.GetStringBytes("type")) == "tool_use" {
				call := host.Call{Host: "claude", Tool: host.Text(part.Get("name")), Input: part.Get("input"), Dir: dir}
				yield(host.PastCall{Call: call, ID: host.Text(part.Get("id")), Cwd: start})
			}
		}
	}
}

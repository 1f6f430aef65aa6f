package gemini

import (
	"cmp"
	"strings"

	"github.com/valyala/fastjson"

	"toolgate/runtime/host"
	"toolgate/runtime/paths"
)

// ConfigDir returns the folder of the user's settings.
func ConfigDir(home string, getenv func(string) string) string {
	return cmp.Or(getenv("GEMINI_CLI_HOME"), home) + "/.gemini"
}

func transcriptFiles(home string, getenv func(string) string) string {
	return host.Literal(ConfigDir(home, getenv)) + "/tmp/*/chats/**/*.jsonl"
}

// newReader finds the session's directory in a file beside the folder of chats.
func newReader(file string) host.Reader {
	const maxPath = 4096
	root, _ := paths.ReadFile(file[:max(0, strings.LastIndex(file, "/chats/"))]+"/.project_root", maxPath) // else it is not known
	cwd := strings.TrimSpace(string(root))
	return func(line *fastjson.Value, yield func(host.PastCall)) {
		for _, c := range line.GetArray("toolCalls") {
			call := host.Call{Host: "gemini", Tool: host.Text(c.Get("name")), Input: c.Get("args")}
			yield(host.PastCall{Call: call, ID: host.Text(c.Get("id")), Cwd: cwd})
		}
	}
}

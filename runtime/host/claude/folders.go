package claude

import (
	"bytes"

	"github.com/valyala/fastjson"

	"toolgate/runtime/host"
	"toolgate/runtime/paths"
)

const (
	foldersKey  = "additionalDirectories"
	maxSettings = 1 << 20
)

// folders reads permissions.additionalDirectories. Like Claude Code, it takes nothing from a file that is not JSON.
func folders(ws *paths.Workspace, trusted bool) (named []string) {
	var files []string
	dir := ConfigDir(ws.Home, ws.Getenv)
	inProject := dir != ws.Home+"/.claude" && paths.Holds(ws.Root, ws.Resolve(paths.Join(ws.Cwd, dir)))
	if !inProject { // a project's env can move it there
		files = append(files, dir+"/settings.json")
	}
	if trusted {
		files = append(files, ws.Cwd+"/.claude/settings.json", ws.Cwd+"/.claude/settings.local.json")
	}
	for _, file := range files {
		data, err := paths.ReadFile(file, maxSettings)
		if err != nil || !bytes.Contains(data, []byte(foldersKey)) {
			continue
		}
		settings, _ := host.Parse(new(fastjson.Parser), host.TrimBOM(data))
		named = append(named, host.List(host.Get(host.Get(settings, "permissions"), foldersKey))...)
	}
	return named
}

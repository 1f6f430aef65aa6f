//go:build hosts && linux

package realhosts

import (
	"os"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/valyala/fastjson"

	"toolgate/runtime/host"
	"toolgate/runtime/host/hosts"
	"toolgate/runtime/paths"
)

// readsTranscripts finds the first command of the run in what the host has kept of it.
func (u *user) readsTranscripts() {
	h := hosts.Named(u.agent.name)
	if h.Transcripts.Files == nil {
		return
	}
	files, err := doublestar.FilepathGlob(h.Transcripts.Files(u.home, func(string) string { return "" }))
	must(u.T, err)
	var commands []string
	for _, file := range files {
		data, err := os.ReadFile(file)
		must(u.T, err)
		read := h.Transcripts.NewReader(file)
		for line := range strings.Lines(string(data)) {
			if !slices.ContainsFunc(h.Transcripts.Marks, func(mark string) bool { return strings.Contains(line, mark) }) {
				continue
			}
			read(fastjson.MustParse(line), func(past host.PastCall) {
				for _, o := range h.Operations(past.Call, &paths.Workspace{Root: past.Cwd, Cwd: past.Cwd}) {
					if o.Line != nil && past.Cwd == u.project && o.Line.Dirs[0] == u.project {
						commands = append(commands, o.Line.Text)
					}
				}
			})
		}
	}
	if !slices.Contains(commands, "cat lib/cart.txt") {
		u.Errorf("%v hold the commands %q", files, commands)
	}
}

package host

import (
	"strings"

	"toolgate/runtime/paths"
)

// IsOwnNote reports whether a resolved path is among the host's Notes.
// Only the folder of its settings may be a link, since the agent could make one below it lead anywhere.
func (h *Host) IsOwnNote(ws *paths.Workspace, name string) bool {
	for folder := range strings.FieldsSeq(h.Notes) {
		base := ws.RealHome()
		folder, inHome := strings.CutPrefix(folder, "~/")
		if !inHome {
			base = ws.Resolve(paths.Join(ws.Cwd, h.Protected.ConfigDir(base, ws.Getenv)))
		}
		if rest, ok := paths.Below(base, name); ok && base != "" && beginsWith(rest, folder) {
			return true
		}
	}
	return false
}

func beginsWith(name, folder string) bool {
	for want := range strings.SplitSeq(folder, "/") {
		var part string
		if part, name, _ = strings.Cut(name, "/"); part == "" || part != want && want != "*" {
			return false
		}
	}
	return true
}

package loader

import (
	"slices"
	"strings"

	"toolgate/runtime/host"
	"toolgate/runtime/host/hosts"
	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

// foldersOf returns the folders, resolved, that the policy and the host add to a view's workspace.
func (l *Loader) foldersOf(s *Session, v *View) (folders []string) {
	named := v.Bundle.Workspace
	if len(l.Folders) > 0 && (v.Trusted() || !l.projectAddsFolders(s)) {
		named = slices.Concat(named, l.Folders)
	}
	ws := v.Workspace
	ws.Folders = nil
	if h := hosts.Named(l.Host); h != nil && h.Folders != nil {
		named = slices.Concat(named, h.Folders(ws, v.Trusted()))
	}
	for _, name := range named {
		if name == "~" || strings.HasPrefix(name, "~/") {
			name = ws.Home + name[1:]
		}
		// The agent can make a link in the project lead anywhere.
		if place := ws.Locate(ws.Root, name); name != "" && !place.Unknown && !place.Loops && !place.Escapes {
			folders = append(folders, place.Path)
		}
	}
	return folders
}

// projectAddsFolders reports whether the host's folders may be a project's choice: omp takes them from settings files too.
func (l *Loader) projectAddsFolders(s *Session) bool {
	if s.widened == nil {
		file := l.fileThatAddsFolders(s.Workspace)
		if s.widened = new(file != ""); file != "" {
			l.notify(Warning, "%s may add folders to the session; they are outside the workspace until you trust the project", file)
		}
	}
	return *s.widened
}

func (l *Loader) fileThatAddsFolders(ws *paths.Workspace) string {
	for _, dir := range slices.Compact([]string{l.start, ws.Cwd, ws.Root}) {
		for name := range strings.FieldsSeq(hosts.Default.Protected.FolderFiles) {
			file := ReadEnvFile(dir + "/" + name)
			mayAdd := strings.Contains(file.text, hosts.Default.Protected.FolderKey) || host.MayHideKey(file.text) || len(file.text) > maxEnvFile
			if dir != ws.RealHome() && mayAdd {
				return file.Path
			}
		}
	}
	for name := range l.env.doubted {
		if wordlist.Has(hosts.Default.Protected.Variables, name) {
			return l.env.sources[name]
		}
	}
	return ""
}

package agents

import (
	_ "embed"
	"os"
	"path/filepath"
	"slices"

	"toolgate/cmd/internal/hook"
	"toolgate/runtime/host"
	"toolgate/runtime/host/claude"
	"toolgate/runtime/host/codex"
	"toolgate/runtime/host/copilot"
	"toolgate/runtime/host/cursor"
	"toolgate/runtime/host/gemini"
	"toolgate/runtime/host/omp"
	"toolgate/runtime/host/opencode"
	"toolgate/runtime/host/pi"
)

//go:embed opencode.ts
var opencodeAdapter string

// The entries of the hosts that start a process for each call. Each gives it 30 s, which is more than its own deadline.
const (
	// With args there is no shell, which a project's CLAUDE_CODE_SHELL_PREFIX could replace.
	claudeEntry = `{"hooks": [{"type": "command", "command": %s, "args": ["hook", "claude"], "timeout": 30, "onFailure": "block"}]}`
	codexEntry  = `{"hooks": [{"type": "command", "command": %s, "timeout": 30}]}`
	geminiEntry = `{"hooks": [{"type": "command", "name": "toolgate", "command": %s, "timeout": 30000}]}`
)

// parts says what is installed where, in the order of installing.
func (u User) parts(h *host.Host) (parts []part) {
	dir := u.configDir(h)
	gate := dir + "/" + h.Protected.Gate
	switch h {
	case &claude.Host:
		return []part{setting{path: gate, host: h, format: claudeEntry}}
	case &codex.Host:
		// Codex trusts a hook by its index, so those after ours must not move.
		hooks := setting{path: gate, host: h, format: codexEntry, inShell: true, filler: `{"hooks": []}`}
		return []part{hooks, trust{dir + "/config.toml", hooks}}
	case &copilot.Host:
		return []part{setting{path: gate, host: h, format: codexEntry, inShell: true}}
	case &cursor.Host:
		return nil
	case &gemini.Host:
		return []part{setting{path: gate, host: h, format: geminiEntry, inShell: true}}
	case &opencode.Host:
		return []part{module{gate, opencodeAdapter}}
	case &pi.Host:
		return []part{module{gate, hook.Pi()}}
	}
	for _, dir := range u.OmpDirs() {
		parts = append(parts, module{dir + "/" + omp.ExtensionFile, hook.Omp})
	}
	return parts
}

func (u User) configDir(h *host.Host) string {
	if h == &omp.Host {
		return u.AgentDir
	}
	dir, _ := filepath.Abs(h.Protected.ConfigDir(u.Home, u.Getenv)) // it stays relative only where the working directory is gone
	if resolved, err := filepath.EvalSymlinks(dir); err == nil && h == &codex.Host && u.Getenv("CODEX_HOME") != "" {
		return resolved // as Codex names it in the key of its trust
	}
	return dir
}

// OmpDirs returns every directory that omp loads extensions from: the default one, and each profile's.
func (u User) OmpDirs() []string {
	dirs, config := []string{u.AgentDir}, filepath.Join(u.Home, omp.ConfigDir)
	if name := u.Getenv(omp.ConfigDirVariable); name != "" {
		config = filepath.Join(u.Home, name)
	}
	if isDir(config+"/agent") || config != filepath.Join(u.Home, omp.ConfigDir) {
		dirs = append(dirs, config+"/agent")
	}
	profiles, _ := os.ReadDir(config + "/profiles") // there may be none
	for _, profile := range profiles {
		if dir := filepath.Join(config, "profiles", profile.Name()); isDir(dir) {
			dirs = append(dirs, dir+"/agent")
		}
	}
	return slices.Compact(dirs)
}

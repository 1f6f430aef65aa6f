package agents

import (
	_ "embed"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"toolgate/cmd/internal/hook"
	"toolgate/cmd/internal/sandbox"
	"toolgate/compiler/edit"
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
	claudeHooks = `"hooks": [{"type": "command", "command": %s, "args": ["hook", "claude"], "timeout": 30`
	shellHooks  = `"hooks": [{"type": "command", "command": %s, "timeout": 30}]}`
	geminiHooks = `"hooks": [{"type": "command", "name": "toolgate", "command": %s, "timeout": 30000}]}`
	cursorHook  = `"command": %s, "timeout": 30`
	matching    = `{"matcher": %s, `
)

// ShellPrefix is the variable by which Claude Code starts each command through the sandbox's wrapper.
const ShellPrefix = "CLAUDE_CODE_SHELL_PREFIX"

// parts says what is installed where, in the order of installing.
func (u User) parts(h *host.Host) (parts []part) {
	dir := u.configDir(h)
	gate := dir + "/" + h.Protected.Gate
	s := setting{path: gate, host: h, before: "{" + shellHooks, after: matching + shellHooks, inShell: true}
	switch h {
	case &claude.Host:
		s.before, s.after, s.inShell = "{"+claudeHooks+`, "onFailure": "block"}]}`, matching+claudeHooks+"}]}", false
		if runtime.GOOS != "linux" {
			return []part{s}
		}
		script := dir + "/" + sandbox.PrefixFile
		s.values = []value{{keys: edit.Member{"env", ShellPrefix}, text: quote(script), ours: sandbox.IsPrefix}}
		return []part{prefix{script, s}, s}
	case &codex.Host:
		s.filler = `{"hooks": []}` // Codex trusts a hook by its index, so those after ours must not move
		return []part{s, trust{dir + "/config.toml", s}}
	case &copilot.Host:
		return []part{s}
	case &cursor.Host:
		s.before, s.after = "{"+cursorHook+`, "failClosed": true}`, matching+cursorHook+"}"
		s.values = []value{{keys: edit.Member{"version"}, text: "1"}}
		return []part{s}
	case &gemini.Host:
		s.before, s.after = "{"+geminiHooks, matching+geminiHooks
		return []part{s}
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

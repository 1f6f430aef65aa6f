package claude

import "toolgate/runtime/host"

const (
	projectSettings = ".claude/settings.json .claude/settings.local.json"
	userSettings    = "~/.claude/settings.json"
	managedSettings = "/etc/claude-code/managed-settings.json"

	illTyped = "has a list of permissions that is no list, so Claude Code may drop the whole file with its hooks"
)

// Protected is what Claude Code obeys or runs. It reads its settings again while it runs.
var Protected = host.Protection{
	ConfigDir: ConfigDir,
	Gate:      "settings.json",
	Files: []host.Files{
		{In: ".claude", Names: "settings.json settings.local.json"},
		{In: ".claude", Names: "skills agents commands plugins hooks", OnlyRun: true}, // a skill's !`command` raises no event
		{Names: ".claude.json"},
		{In: "/etc/claude-code /private/etc/claude-code /library/*/claudecode"},
	},
	Variables: "CLAUDE_CONFIG_DIR CLAUDE_CODE_SHELL_PREFIX CLAUDE_CODE_SIMPLE CLAUDE_CODE_SAFE_MODE",
	EnvFiles:  projectSettings,
	Programs:  "claude claude-code",
	Flags:     "--bare --safe-mode --settings=Hooks --settings=.json --setting-sources!=user",
	Switches: []host.Switch{
		{
			Files: projectSettings + " " + userSettings, Key: "disableAllHooks", Holds: "true", Does: "turns all hooks off",
			Fix: `start claude with --settings '{"disableAllHooks":false}'`,
		},
		{Files: managedSettings, Key: "disableAllHooks", Holds: "true", Does: "turns all hooks off"},
		{Files: managedSettings, Key: "allowManagedHooksOnly", Holds: "true", Does: "turns the user's hooks off"},
		{Files: userSettings, Key: "permissions.allow", NoList: true, Does: illTyped},
		{Files: userSettings, Key: "permissions.ask", NoList: true, Does: illTyped},
		{Files: userSettings, Key: "permissions.deny", NoList: true, Does: illTyped},
		{Key: "CLAUDE_CODE_SIMPLE", Does: "turns all hooks off, as --bare does"},
		{Key: "CLAUDE_CODE_SAFE_MODE", Does: "turns all hooks off, as --safe-mode does"},
		{Files: projectSettings, Key: "hooks.PreToolUse", Does: host.RewritesCalls, Mild: true},
	},
}

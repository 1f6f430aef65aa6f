package copilot

import (
	"cmp"

	"toolgate/runtime/host"
)

const projectSettings = ".github/copilot/settings.json .github/copilot/settings.local.json " +
	".claude/settings.json .claude/settings.local.json"

// Protected is what Copilot CLI obeys or runs.
var Protected = host.Protection{
	ConfigDir: configDir,
	Gate:      "settings.json",
	Files: []host.Files{
		{In: ".copilot", Names: "settings.json config.json permissions-config.json"},
		{In: ".github/copilot", Names: "settings.json settings.local.json"},
		{In: ".copilot", Names: "hooks extensions installed-plugins mcp-config.json lsp-config.json", OnlyRun: true},
		{In: ".github", Names: "hooks extensions mcp.json lsp.json", OnlyRun: true},
	},
	Variables: "COPILOT_HOME COPILOT_CLI_DIST_DIR",
	Programs:  "copilot",
	Flags:     "--config-dir",
	Switches: []host.Switch{
		{Files: projectSettings + " ~/.copilot/settings.json", Key: "disableAllHooks", Holds: "true", Does: "turns all hooks off"},
		{Files: ".github/hooks", Does: host.RewritesCalls, Mild: true},
	},
}

func configDir(home string, getenv func(string) string) string {
	return cmp.Or(getenv("COPILOT_HOME"), home+"/.copilot")
}

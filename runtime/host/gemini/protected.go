package gemini

import "toolgate/runtime/host"

const (
	variables = "GEMINI_CLI_HOME GEMINI_CLI_SYSTEM_SETTINGS_PATH GEMINI_CLI_SYSTEM_DEFAULTS_PATH GEMINI_CLI_TRUSTED_FOLDERS_PATH " +
		"GEMINI_CLI_TRUST_WORKSPACE GEMINI_SANDBOX_PROXY_COMMAND " +
		"BASH_ENV SHELLOPTS LD_PRELOAD LD_AUDIT DYLD_INSERT_LIBRARIES" // these reach the bash that starts the hook
	settingsFiles = ".gemini/settings.json ~/.gemini/settings.json /etc/gemini-cli/settings.json"
)

// Protected is what Gemini CLI obeys or runs.
var Protected = host.Protection{
	ConfigDir: ConfigDir,
	Gate:      "settings.json",
	Files: []host.Files{
		{In: ".gemini", Except: "worktrees tmp history gemini.md styleguide.md"},
		{In: "/etc/gemini-cli /library/*/geminicli"},
		{Names: ".env .env.local", Keys: variables},
	},
	Variables: variables,
	EnvFiles:  ".env .gemini/.env",
	EnvAbove:  true,
	Programs:  "gemini gemini-cli",
	Flags:     "--acp --experimental-acp", // no tool raises an event there
	Switches: []host.Switch{
		{Files: settingsFiles, Key: "hooksConfig.enabled", Holds: "false", Does: "turns all hooks off"},
		{Files: settingsFiles, Key: "hooksConfig.disabled", Holds: "toolgate", Does: "lists toolgate under hooksConfig.disabled"},
		{Files: ".gemini/settings.json", Key: "hooks.BeforeTool", Does: host.RewritesCalls, Mild: true},
	},
}

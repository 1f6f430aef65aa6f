package opencode

import "toolgate/runtime/host"

const projectSettings = "opencode.json opencode.jsonc .opencode/opencode.json .opencode/opencode.jsonc"

// Protected is what opencode obeys or runs.
var Protected = host.Protection{
	ConfigDir: ConfigDir,
	Gate:      "plugins/toolgate.ts",
	Files: []host.Files{
		{In: ".opencode .config/opencode", Except: "plans themes agents.md"},
		{In: "/etc/opencode /library/*/opencode"},
		{Names: "opencode.json opencode.jsonc", OnlyRun: true},
	},
	Variables: "OPENCODE_PURE OPENCODE_CONFIG OPENCODE_CONFIG_DIR OPENCODE_CONFIG_CONTENT OPENCODE_PERMISSION XDG_CONFIG_HOME",
	Programs:  "opencode opencode-ai",
	Flags:     "--pure",
	Switches: []host.Switch{
		{Key: "OPENCODE_PURE", Does: "turns all plugins off, as --pure does"},
		{
			Files: ".opencode/plugins .opencode/plugin",
			Does:  "holds code that opencode runs ungated, and that could change a call after its verdict", Mild: true,
		},
		{Files: projectSettings, Key: "plugin", Does: "loads plugins that could change a call after its verdict", Mild: true},
		{Files: projectSettings, Key: "permission", Holds: "allow", Does: "overrides your own permission rules of opencode", Mild: true},
	},
}

package pi

import "toolgate/runtime/host"

const settingsFiles = ".pi/settings.json ~/.pi/agent/settings.json"

// Protected is what pi obeys or runs.
var Protected = host.Protection{
	ConfigDir: ConfigDir,
	Gate:      "extensions/toolgate.ts",
	Files: []host.Files{
		{In: ".pi", Except: "agent"},
		{In: ".pi/agent", Names: "extensions settings.json trust.json"},
		{In: ".pi/agent", Names: "mcp.json models.json npm git bin", OnlyRun: true},
	},
	Variables: "PI_CODING_AGENT_DIR PI_PACKAGE_DIR",
	Programs:  "pi pi-coding-agent",
	Flags:     "--no-extensions -ne",
	Switches: []host.Switch{
		{Files: settingsFiles, Key: "extensions", Holds: "toolgate", Does: "lists toolgate under extensions, where a leading - unloads it"},
		{Files: ".pi/settings.json", Key: "shellCommandPrefix", Does: "has pi run a command before each that the gate has judged"},
		{Files: ".pi/settings.json", Key: "shellPath", Does: "chooses the program that runs each command"},
		{Files: ".pi/extensions", Does: "holds code that pi runs ungated once you trust the project", Mild: true},
	},
}

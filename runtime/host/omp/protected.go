package omp

import (
	"strings"

	"toolgate/runtime/host"
)

// variables has each PI_X with its DotenvAlias.
const variables = host.GlobalDirVariable + " OMP_CODING_AGENT_DIR " + // where extensions are loaded from
	ConfigDirVariable + " OMP_CONFIG_DIR " +
	"PI_PROFILE OMP_PROFILE PI_CONFIG_FILES OMP_CONFIG_FILES " + // other settings
	"PI_PACKAGE_DIR OMP_PACKAGE_DIR CLAUDE_CONFIG_DIR XDG_DATA_HOME " + // where its own files, and plugins, are found
	"PI_SHELL_PREFIX OMP_SHELL_PREFIX CLAUDE_CODE_SHELL_PREFIX " + // run before each command
	"PI_SUBPROCESS_CMD OMP_SUBPROCESS_CMD OMP_NATIVE_LIBRARY_PATH BUN_OPTIONS" // what its helper processes run

// dotenvFiles are those that omp, and Bun before it, fill the environment from.
const dotenvFiles = ".env .env.local .env.development .env.development.local .env.production .env.production.local " +
	".env.test .env.test.local"

const (
	lspFiles     = "lsp.json .lsp.json lsp.yaml .lsp.yaml lsp.yml .lsp.yml"
	userSettings = "~/.omp/agent/config.yml ~/.omp/agent/config.yaml ~/.omp/agent/settings.json " +
		"~/.omp/profiles/*/agent/config.yml ~/.omp/profiles/*/agent/config.yaml ~/.omp/profiles/*/agent/settings.json"

	trustedStart = "start omp with --trusted-extension ~/" + host.GlobalDir + "/" + ExtensionFile
)

// Protected is what omp obeys or runs when it starts. It reads other agents' folders too.
var Protected = host.Protection{
	ConfigDir: configDir,
	Gate:      ExtensionFile,
	Files: []host.Files{
		{In: host.PolicyDirs, Names: "extensions plugins config.yml config.yaml settings.json plugin-overrides.json omp-plugins.lock.json .env"},
		{In: host.PolicyDirs, Names: "hooks tools commands natives mcp.json .mcp.json " + lspFiles, OnlyRun: true},
		{In: host.PolicyDirs, Names: "models.yml models.yaml models.json", OnlyRun: true}, // an API key there may be a command
		{In: ".claude", Names: "extensions hooks tools commands mcp.json " + lspFiles, OnlyRun: true},
		{In: ".cursor .vscode .windsurf .codeium/windsurf", Names: "mcp.json mcp_config.json", OnlyRun: true},
		{In: ".cursor", Names: "settings.json", Keys: "disabledExtensions extensions shellPath interpreter " + foldersSetting},
		{Names: ".mcp.json", OnlyRun: true},
		{Names: "mcp.json", Keys: "mcpServers"},
		{Names: lspFiles, Keys: "command args"},
		{Names: "bunfig.toml .bunfig.toml", Keys: "preload", Heeded: beforeTests},
		{Names: dotenvFiles, Keys: variables},
	},
	Variables:   variables,
	EnvFiles:    dotenvFiles,
	FolderFiles: projectSettings,
	FolderKey:   foldersSetting,
	Programs:    "omp pi-coding-agent",
	Flags:       "--no-extensions --trusted-extension --profile --config --add-dir",
	Switches: []host.Switch{
		{
			Files: projectSettings + " " + userSettings, Key: "disabledExtensions", Holds: "extension-module:toolgate",
			Does: "lists toolgate under disabledExtensions", Fix: trustedStart,
		},
		{
			Files: ".omp/plugin-overrides.json", Key: "disabled", Holds: "toolgate",
			Does: "disables toolgate wherever it is installed as a plugin", Mild: true,
		},
		{Files: projectSettings, Key: "shellPath", Does: "chooses the shell that omp starts", Mild: true},
		{Files: "bunfig.toml ~/.bunfig.toml", Key: "preload", Does: "has Bun run code before omp starts"},
		{
			Files: ".omp/extensions/toolgate .omp/extensions/toolgate.ts .omp/extensions/toolgate.js",
			Does:  "takes the place of the gate's extension", Fix: trustedStart,
		},
		{
			Files: ".omp/extensions .omp/hooks .omp/tools .omp/plugins .omp/commands/*/index.* .claude/extensions .claude/hooks/pre " +
				".claude/hooks/post .claude/tools .codex/extensions .codex/hooks .codex/tools .gemini/extensions .opencode/plugins",
			Does: "holds code that omp runs ungated, and that could change a call after its verdict", Mild: true,
		},
		{
			Files: ".mcp.json mcp.json .omp/mcp.json .omp/.mcp.json .claude/mcp.json .claude/.mcp.json .cursor/mcp.json", Key: "mcpServers",
			Holds: "command", Does: "names programs that omp starts without asking", Mild: true,
		},
	},
}

// beforeTests leaves out the [test] table of a bunfig.toml and all after it: only bun test heeds a preload there.
func beforeTests(text string) string {
	before, _, found := strings.Cut("\n"+text, "\n[test]")
	inValue := strings.Count(before, "[") != strings.Count(before, "]") || strings.ContainsAny(before, "{\\") ||
		strings.Contains(before, `"""`) || strings.Contains(before, "'''")
	if !found || inValue {
		return text
	}
	return before
}

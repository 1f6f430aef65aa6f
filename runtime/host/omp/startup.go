package omp

import (
	"cmp"

	"toolgate/runtime/host"
)

// Where omp keeps its settings. toolgate's own files lie beside them.
const (
	// ConfigDir is in the home directory, and in a project.
	ConfigDir = host.ProjectDir
	// ConfigDirVariable moves the one in the home directory.
	ConfigDirVariable = "PI_CONFIG_DIR"
	// ExtensionFile is where the gate's extension lies in an agent directory.
	ExtensionFile = "extensions/toolgate/index.ts"

	// projectSettings are the files of a project that omp takes as its settings. Most are other programs'.
	projectSettings = ".omp/config.yml .omp/config.yaml .omp/settings.json .claude/settings.json .claude/settings.local.json " +
		".codex/config.toml .gemini/settings.json .cursor/settings.json opencode.json opencode.jsonc " +
		".opencode/opencode.json .opencode/opencode.jsonc"
	// foldersSetting ends the name of the setting that adds folders to a session, as --add-dir does.
	foldersSetting = "additionalDirectories"
)

// configDir returns the agent directory that omp is using, which may be a profile's.
func configDir(home string, getenv func(string) string) string {
	return cmp.Or(getenv(host.GlobalDirVariable), home+"/"+cmp.Or(getenv(ConfigDirVariable), ConfigDir)+"/agent")
}

package omp

import (
	"cmp"
	"strings"
)

// Where omp keeps its settings. toolgate's own files lie beside them, whichever host it gates.
const (
	// ConfigDir is in the home directory, and in a project.
	ConfigDir = ".omp"
	// AgentDir is in the home directory.
	AgentDir = ConfigDir + "/agent"
	// ExtensionFile is where the gate's extension lies in an agent directory.
	ExtensionFile = "extensions/toolgate/index.ts"

	// StoreDir, in the home directory, holds the bundles, the log and the approvals.
	StoreDir = ConfigDir + "/toolgate"

	// Folders are all that omp reads settings from, as host.Files has them.
	Folders = ".omp .omp/agent .omp/profiles .omp/profiles/* .omp/profiles/*/agent"

	// ProjectSettings are the files of a project that omp takes as its settings. Most are other programs'.
	ProjectSettings = ".omp/config.yml .omp/config.yaml .omp/settings.json .claude/settings.json .claude/settings.local.json " +
		".codex/config.toml .gemini/settings.json .cursor/settings.json opencode.json opencode.jsonc " +
		".opencode/opencode.json .opencode/opencode.jsonc"
	// FoldersSetting ends the name of the setting that adds folders to a session, as --add-dir does.
	FoldersSetting = "additionalDirectories"
)

// The variables that move omp's folders.
const (
	AgentDirVariable  = "PI_CODING_AGENT_DIR"
	ConfigDirVariable = "PI_CONFIG_DIR"
	RootVariable      = "OMP_PROJECT_ROOT"
)

// configDir returns the agent directory that omp is using, which may be a profile's.
func configDir(home string, getenv func(string) string) string {
	return cmp.Or(getenv(AgentDirVariable), home+"/"+cmp.Or(getenv(ConfigDirVariable), ConfigDir)+"/agent")
}

// DotenvAlias returns the other name by which a dotenv file sets a variable, if it has one: omp copies each OMP_X there to PI_X.
func DotenvAlias(name string) (string, bool) {
	rest, ok := strings.CutPrefix(name, "PI_")
	return "OMP_" + rest, ok
}

// IsProfile reports whether a clean path is the agent directory of a profile: profiles/NAME/agent.
func IsProfile(dir string) bool {
	parts := strings.Split(dir, "/")
	return len(parts) > 2 && parts[len(parts)-1] == "agent" && parts[len(parts)-3] == "profiles"
}

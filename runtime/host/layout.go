package host

import "strings"

// Where toolgate keeps its own files, whichever host it gates.
const (
	// ProjectDir, in a project, holds its policy.
	ProjectDir = ".omp"
	// GlobalDir, in the home directory, holds the global policy.
	GlobalDir = ".omp/agent"
	// StoreDir, in the home directory, holds the bundles, the log and the answers.
	StoreDir = ".omp/toolgate"
	// PolicyDirs are all the folders that may hold a policy, in the form of [Files.In].
	PolicyDirs = ".omp .omp/agent .omp/profiles .omp/profiles/* .omp/profiles/*/agent"

	// GlobalDirVariable moves GlobalDir, unless it names a profile.
	GlobalDirVariable = "PI_CODING_AGENT_DIR"
	// RootVariable names the project's root.
	RootVariable = "OMP_PROJECT_ROOT"
)

// IsProfile reports whether a clean path is the folder of a profile: profiles/NAME/agent.
// Profiles share the global policy.
func IsProfile(dir string) bool {
	parts := strings.Split(dir, "/")
	return len(parts) > 2 && parts[len(parts)-1] == "agent" && parts[len(parts)-3] == "profiles"
}

// DotenvAlias returns the other name by which a dotenv file sets a variable, if it has one: OMP_X there sets PI_X too.
func DotenvAlias(name string) (string, bool) {
	rest, ok := strings.CutPrefix(name, "PI_")
	return "OMP_" + rest, ok
}

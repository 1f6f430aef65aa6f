package paths

// Lists of folders that several packages go by, separated by spaces.
const (
	// DependencyFolders hold what a package manager has installed for a project, wherever they lie.
	DependencyFolders = "node_modules .venv venv site-packages .tox"
	// ProgramFolders are the top folders of the machine's own programs and devices.
	ProgramFolders = "usr bin sbin lib lib32 lib64 nix snap proc sys dev System Applications"
)

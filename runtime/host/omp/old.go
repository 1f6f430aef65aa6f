package omp

import "toolgate/runtime/host"

// Deprecated: these have moved to package host.
const (
	AgentDir         = host.GlobalDir
	StoreDir         = host.StoreDir
	Folders          = host.PolicyDirs
	AgentDirVariable = host.GlobalDirVariable
	RootVariable     = host.RootVariable
	ProjectSettings  = projectSettings
	FoldersSetting   = foldersSetting
)

// Deprecated: use host.DotenvAlias.
func DotenvAlias(name string) (string, bool) { return host.DotenvAlias(name) }

// Deprecated: use host.IsProfile.
func IsProfile(dir string) bool { return host.IsProfile(dir) }

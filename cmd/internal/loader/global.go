package loader

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"toolgate/cmd/internal/store"
	"toolgate/compiler"
	"toolgate/runtime/host"
	"toolgate/runtime/host/hosts"
	"toolgate/runtime/paths"
)

// AgentDir returns the folder of the global policy. A profile, which omp also names by the variable, does not move it.
func (l *Loader) AgentDir() string { return l.agentDir(os.Getenv(host.GlobalDirVariable)) }

func (l *Loader) agentDir(named string) string {
	if rest, ok := strings.CutPrefix(named, "~/"); ok {
		named = l.Home + "/" + rest
	}
	usual, dir := l.Home+"/"+host.GlobalDir, filepath.Clean(paths.Join(l.start, named))
	if named == "" || host.IsProfile(dir) {
		return usual
	}
	// pi names its own folder by the same variable.
	if l.Host != "" && l.Host != hosts.Default.Name && !slices.ContainsFunc(store.GlobalFiles(dir), exists) {
		return usual
	}
	return dir
}

func exists(name string) bool {
	var info syscall.Stat_t
	return syscall.Lstat(name, &info) == nil
}

// globalSources returns the user's own files. One that has vanished holds as it last was.
func (l *Loader) globalSources(agentDir string) (sources []compiler.Source) {
	if l.Bundle != nil {
		return nil
	}
	names := store.GlobalFiles(agentDir)
	if l.Policy != "" {
		names = []string{l.Policy}
	}
	if l.globals == nil {
		l.globals = map[string]*store.File{}
	}
	for _, name := range names {
		file := l.globals[name]
		if file == nil {
			file = &store.File{Source: compiler.Source{Path: name}}
			l.globals[name] = file
		}
		last := *file
		if file.Refresh(); last.Exists && !file.Exists {
			*file = last
			l.notify(Warning, "%s is gone; its rules hold until this session ends", name)
		}
		if file.Exists {
			sources = append(sources, file.Source)
		} else if l.Policy != "" {
			sources = append(sources, store.Read(name))
		}
	}
	return sources
}

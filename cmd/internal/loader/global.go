package loader

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"toolgate/bundle"
	"toolgate/cmd/internal/store"
	"toolgate/compiler"
	"toolgate/runtime/host/omp"
	"toolgate/runtime/paths"
)

// AgentDir returns the folder of the global policy. A profile, which omp also names by the variable, does not move it.
func (k *Loader) AgentDir() string { return k.agentDir(os.Getenv(omp.AgentDirVariable)) }

func (k *Loader) agentDir(named string) string {
	if rest, ok := strings.CutPrefix(named, "~/"); ok {
		named = k.Home + "/" + rest
	}
	usual, dir := k.Home+"/"+omp.AgentDir, filepath.Clean(paths.Join(k.start, named))
	if named == "" || omp.IsProfile(dir) {
		return usual
	}
	// pi names its own folder by the same variable.
	if k.Host != "" && k.Host != omp.Host.Name && !slices.ContainsFunc(store.GlobalFiles(dir), exists) {
		return usual
	}
	return dir
}

func exists(name string) bool {
	var info syscall.Stat_t
	return syscall.Lstat(name, &info) == nil
}

// globalSources returns the user's own files. One that has vanished holds as it last was.
func (k *Loader) globalSources(agentDir string) (sources []compiler.Source) {
	if k.Bundle != nil {
		return nil
	}
	names := store.GlobalFiles(agentDir)
	if k.Policy != "" {
		names = []string{k.Policy}
	}
	if k.globals == nil {
		k.globals = map[string]*store.File{}
	}
	for _, name := range names {
		file := k.globals[name]
		if file == nil {
			file = &store.File{Source: compiler.Source{Path: name}}
			k.globals[name] = file
		}
		last := *file
		if file.Refresh(); last.Exists && !file.Exists {
			*file = last
			k.notify(Warning, "%s is gone; its rules hold until this session ends", name)
		}
		if file.Exists {
			sources = append(sources, file.Source)
		} else if k.Policy != "" {
			sources = append(sources, store.Read(name))
		}
	}
	return sources
}

// A global policy that is installed leaves a mark in the store, so that to delete the file does not switch the gate off.
// Only the first of the global files is marked: to delete an auto-mode.json beside a policy is how auto mode is turned off.

func (k *Loader) marks() string { return k.Store.Dir + "/installed" }

func (k *Loader) markOf(file string) string {
	return fmt.Sprintf("%s/%.8x", k.marks(), sha256.Sum256([]byte(file)))
}

func (k *Loader) mark(file string) error {
	if k.Store.Dir == "" || k.marked == file || exists(k.markOf(file)) {
		return nil
	}
	if err := os.MkdirAll(k.marks(), 0o700); err != nil {
		return err
	}
	k.marked = file
	return os.WriteFile(k.markOf(file), []byte(file+"\n"), 0o600)
}

// MarkInstalled remembers that there is a global policy, if there is one. From then on, its absence asks.
func (k *Loader) MarkInstalled() error {
	files := store.GlobalFiles(k.AgentDir())
	if i := slices.IndexFunc(files, exists); i >= 0 {
		return k.mark(files[i])
	}
	return nil
}

// ForgetInstalled undoes MarkInstalled.
func (k *Loader) ForgetInstalled() error {
	if k.marked = ""; k.Store.Dir == "" {
		return nil
	}
	return os.RemoveAll(k.marks())
}

// missingGlobal returns the global file that was installed and is gone, if one is. A hook marks the one that it finds.
func (k *Loader) missingGlobal(agentDir string, sources []compiler.Source) string {
	if k.Policy != "" || k.Bundle != nil || k.Store.Dir == "" {
		return ""
	}
	for _, file := range store.GlobalFiles(agentDir) {
		if len(sources) > 0 && sources[0].Path == file {
			if k.Host != "" {
				_ = k.mark(file) // doctor reports a store that cannot be written
			}
			return ""
		}
		if exists(k.markOf(file)) {
			return file
		}
	}
	return ""
}

// withMissing returns a bundle in which each gated call asks, as after a mistake in a project's file.
func withMissing(b *bundle.Bundle, file string) *bundle.Bundle {
	asking := *b
	asking.Files = append(slices.Clip(b.Files), file)
	asking.Diagnostics = append(slices.Clip(b.Diagnostics), bundle.Diagnostic{
		Severity: bundle.Error, Origin: bundle.Untrusted, At: bundle.Position{File: file},
		Message: "the global policy is gone, so every call asks; restore the file, or run `toolgate init` or `toolgate uninstall`",
		Hint:    "restore the file; `toolgate init` writes a new one, and `toolgate uninstall` ends the gating",
	})
	return &asking
}

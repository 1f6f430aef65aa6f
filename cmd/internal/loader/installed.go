package loader

import (
	"crypto/sha256"
	"fmt"
	"os"
	"slices"

	"toolgate/bundle"
	"toolgate/cmd/internal/store"
	"toolgate/compiler"
)

// A global policy that is installed leaves a mark in the store, so that to delete the file does not switch the gate off.
// Only the first of the global files is marked: to delete an auto-mode.json beside a policy is how auto mode is turned off.

func (l *Loader) marks() string { return l.Store.Dir + "/installed" }

func (l *Loader) markOf(file string) string {
	return fmt.Sprintf("%s/%.8x", l.marks(), sha256.Sum256([]byte(file)))
}

func (l *Loader) mark(file string) error {
	if l.Store.Dir == "" || l.marked == file {
		return nil
	}
	l.marked = file
	mark := l.markOf(file)
	if exists(mark) {
		return nil
	}
	if err := os.MkdirAll(l.marks(), 0o700); err != nil {
		return err
	}
	return os.WriteFile(mark, []byte(file+"\n"), 0o600)
}

// MarkInstalled remembers that there is a global policy, if there is one. From then on, its absence asks.
func (l *Loader) MarkInstalled() error {
	files := store.GlobalFiles(l.AgentDir())
	if i := slices.IndexFunc(files, exists); i >= 0 {
		return l.mark(files[i])
	}
	return nil
}

// ForgetInstalled undoes MarkInstalled.
func (l *Loader) ForgetInstalled() error {
	if l.marked = ""; l.Store.Dir == "" {
		return nil
	}
	return os.RemoveAll(l.marks())
}

// missingGlobal returns the global file that was installed and is gone, if one is. A hook marks the one that it finds.
func (l *Loader) missingGlobal(agentDir string, sources []compiler.Source) string {
	if l.Policy != "" || l.Bundle != nil || l.Store.Dir == "" {
		return ""
	}
	for _, file := range store.GlobalFiles(agentDir) {
		if len(sources) > 0 && sources[0].Path == file {
			if l.Host != "" {
				_ = l.mark(file) // doctor reports a store that cannot be written
			}
			return ""
		}
		if exists(l.markOf(file)) {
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

// Package layer keeps the layers of `toolgate run`, and finds those that lie over this process.
//
// A layer is compiled when its run starts, and is filed under the process that waits for the agent. A hook finds it
// by its own ancestors, so no variable and no file of a repository can name another layer, or drop this one.
package layer

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"toolgate/bundle"
	"toolgate/cmd/internal/store"
	"toolgate/compiler/atomicfile"
)

// Variable names the runs around a process, for a hook that cannot see its ancestors, as in a namespace of its own.
const Variable = "TOOLGATE_RUNS"

func folder(storeDir string) string { return storeDir + "/runs" }

// A process is named by its start too, since ids are used again.
type process struct {
	id, parent int
	start      string
}

func (p process) name() string { return strconv.Itoa(p.id) + "-" + p.start }

// Begin files a layer under this process. It returns the file, which is to be removed when the run ends.
func Begin(storeDir string, layer *bundle.Bundle) (file string, err error) {
	own, err := lookUp(os.Getpid())
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(folder(storeDir), 0o700); err != nil {
		return "", err
	}
	file = folder(storeDir) + "/" + own.name()
	return file, atomicfile.Write(file, layer.Encode(), 0o600)
}

// Prune removes the layers of runs that were killed.
func Prune(storeDir string) {
	entries, _ := os.ReadDir(folder(storeDir)) // Begin reports a folder that cannot be used
	for _, entry := range entries {
		digits, _, _ := strings.Cut(entry.Name(), "-")
		id, err := strconv.Atoi(digits)
		if err != nil { // another run is writing its file
			continue
		}
		if p, err := lookUp(id); errors.Is(err, fs.ErrNotExist) || err == nil && p.name() != entry.Name() {
			_ = os.Remove(filepath.Join(folder(storeDir), entry.Name())) // another run may have been quicker
		}
	}
}

// InForce returns the layers over this process, outermost first. Named is the value of [Variable].
// A run that it names must still have its layer, or a process could shed that by outliving the run.
func InForce(storeDir, named string) (layers []*bundle.Bundle, err error) {
	names := strings.Fields(named)
	if entries, _ := os.ReadDir(folder(storeDir)); len(entries) > 0 { // without the folder, no run has begun
		for _, name := range slices.Backward(ancestors()) {
			isRun := slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == name })
			if isRun && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	for _, name := range names {
		file := filepath.Join(folder(storeDir), filepath.Base(name))
		layer, err := store.ReadBundle(file)
		if err != nil {
			return nil, fmt.Errorf("%s says that this is part of a `toolgate run`, whose layer is gone or damaged: %w", Variable, err)
		}
		layer.Files = []string{file}
		layers = append(layers, layer)
	}
	return layers, nil
}

// ancestors returns the names of the processes above this one, nearest first.
func ancestors() (names []string) {
	for id := os.Getppid(); id > 0; {
		p, err := lookUp(id)
		if err != nil { // it is another user's, or has just ended
			break
		}
		names, id = append(names, p.name()), p.parent
	}
	return names
}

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
func InForce(storeDir, named string) (layers []*bundle.Bundle, err error) {
	entries, err := os.ReadDir(folder(storeDir))
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(entries) == 0 {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	names := ancestors()
	for _, name := range slices.Backward(strings.Fields(named)) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, name := range slices.Backward(names) {
		if !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == name }) {
			continue
		}
		file := folder(storeDir) + "/" + name
		layer, err := store.ReadBundle(file)
		if err != nil {
			return nil, fmt.Errorf("the layer of this run cannot be read, so start it again: %w", err)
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

//go:build !linux

package tree

import (
	"os"
	"syscall"
)

// readFolder yields a folder's entries in batches.
func readFolder(folder string, yield func([]child) bool) {
	f, err := os.OpenFile(folder, os.O_RDONLY|syscall.O_DIRECTORY, 0)
	if err != nil {
		return
	}
	defer func() { _ = f.Close() }()
	for {
		entries, err := f.ReadDir(1024)
		children := make([]child, len(entries))
		for i, e := range entries {
			children[i] = child{folder + e.Name(), e.Type()}
		}
		if !yield(children) || err != nil {
			return
		}
	}
}

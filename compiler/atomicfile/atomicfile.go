// Package atomicfile writes a file whole or not at all, and removes what killed writers have left beside it.
package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"
)

// Write replaces a file, and keeps its mode if it exists.
func Write(name string, data []byte, perm os.FileMode) error {
	return write(name, data, perm, (*renameio.PendingFile).CloseAtomicallyReplace)
}

// Create is Write for a file that must be new. If it is not, the error is fs.ErrExist.
func Create(name string, data []byte, perm os.FileMode) error {
	return write(name, data, perm, func(pending *renameio.PendingFile) error {
		if err := pending.Sync(); err != nil {
			return err
		}
		return os.Link(pending.Name(), name)
	})
}

func write(name string, data []byte, perm os.FileMode, finish func(*renameio.PendingFile) error) error {
	sweep(name)
	pending, err := renameio.NewPendingFile(name,
		renameio.WithTempDir(filepath.Dir(name)), renameio.WithPermissions(perm), renameio.WithExistingPermissions())
	if err != nil {
		return err
	}
	lock := lockOf(pending.Name())
	_ = lock.Lock() // where there are no locks, nothing is swept either
	if _, err = pending.Write(data); err == nil {
		err = finish(pending)
	}
	return errors.Join(err, pending.Cleanup(), lock.Unlock())
}

func lockOf(name string) *flock.Flock { return flock.New(name, flock.SetFlag(os.O_RDONLY)) }

// sweep removes the temporary files for a name that no writer holds. An empty one may be too new to be locked.
func sweep(name string) {
	dir := filepath.Dir(name)
	entries, _ := os.ReadDir(dir) // the write will say what is wrong
	for _, entry := range entries {
		if !isTemporary(entry.Name(), filepath.Base(name)) || !entry.Type().IsRegular() {
			continue
		}
		if info, err := entry.Info(); err != nil || info.Size() == 0 && time.Since(info.ModTime()) < time.Minute {
			continue
		}
		lock := lockOf(filepath.Join(dir, entry.Name()))
		if free, _ := lock.TryLock(); free {
			_, _ = os.Remove(lock.Path()), lock.Unlock() // the next writer tries again
		}
	}
}

// isTemporary knows renameio's names, which end in a random 63-bit number. A backup such as .name20260101 has fewer digits.
func isTemporary(name, of string) bool {
	const fewestDigits = 15
	digits, ok := strings.CutPrefix(name, "."+of)
	return ok && len(digits) >= fewestDigits && strings.Trim(digits, "0123456789") == ""
}

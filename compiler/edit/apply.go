package edit

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"toolgate/compiler/atomicfile"

	"github.com/gofrs/flock"
	"golang.org/x/sys/unix"
)

// ErrReadOnly means that the file, or the folder that holds it, may not be written.
var ErrReadOnly = errors.New("read-only")

const (
	// lockWait lets a queue of writers each compile a large policy, and is
	// still well under the 30 s after which omp gives up on a handler.
	lockWait = 15 * time.Second
	lockPoll = 5 * time.Millisecond
)

// Apply makes a change to the file at path, or to the file that it links to,
// and creates it if it is absent. The new content must pass loads, if that is
// not nil. Writers take turns, and a reader sees the old file or the new.
// A change that changes nothing writes nothing, and succeeds on a read-only file.
func Apply(path string, change Change, loads func(newContent []byte) error) error {
	if err := apply(path, change, loads); err != nil {
		return fmt.Errorf("%s was not changed: %w", path, err)
	}
	return nil
}

func apply(path string, change Change, loads func([]byte) error) error {
	path, err := resolve(path)
	if err != nil {
		return explain(err)
	}
	// The folder is locked because a rename replaces the file, and a lock file would be litter.
	dir := filepath.Dir(path)
	lock := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	ctx, cancel := context.WithTimeout(context.Background(), lockWait)
	defer cancel()
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		return explain(err)
	}
	defer func() { _ = lock.Unlock() }() // The outcome is settled by then.

	old, err := read(path)
	if err != nil {
		return err
	}
	content, err := change(old)
	if err != nil || bytes.Equal(content, old) {
		return err
	}
	if err := checkWritable(path, dir); err != nil {
		return err
	}
	if loads != nil {
		if err := loads(content); err != nil {
			return fmt.Errorf("the result would not load: %w", err)
		}
	}
	return explain(atomicfile.Write(path, content, 0o644))
}

// resolve returns the real place of path, and creates its folder if need be.
func resolve(path string) (string, error) {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return path, makeFolder(filepath.Dir(path))
	}
	target, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("it is a link to nothing: %w", err)
	}
	return target, err
}

func makeFolder(dir string) error {
	err := os.MkdirAll(dir, 0o755)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("a folder on the way is a link to nothing: %w", err)
	}
	return err
}

func read(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	}
	return os.ReadFile(path)
}

// checkWritable goes by the mode as well as by access(2), which lets root write anything.
func checkWritable(paths ...string) error {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && (info.Mode()&0o222 == 0 || unix.Access(path, unix.W_OK) != nil) {
			return fmt.Errorf("%s is %w", path, ErrReadOnly)
		}
	}
	return nil
}

// explain puts the usual failures of writing in the user's terms.
func explain(err error) error {
	switch {
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		return fmt.Errorf("the disk is full: %w", err)
	case errors.Is(err, syscall.EROFS), errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("its place is %w: %w", ErrReadOnly, err)
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("another process has kept its folder locked for %v", lockWait)
	}
	return err
}

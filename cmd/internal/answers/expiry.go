package answers

import (
	"os"
	"path/filepath"
	"time"
)

// An answer, or a call that waits for one, is a file that counts for a time. Whoever reads it checks its age.

// IsFresh reports whether a file exists, and was written within some time.
func IsFresh(file string, life time.Duration) bool {
	info, err := os.Lstat(file)
	return err == nil && info.Mode().IsRegular() && time.Since(info.ModTime()).Abs() < life
}

const (
	sweptFile = ".swept" // its time is that of the folder's last sweep
	sweepGap  = time.Hour
)

// Prepare makes a private folder. Now and then it removes the expired files there, of which a busy week leaves
// thousands.
func Prepare(dir string, life time.Duration) error {
	swept := filepath.Join(dir, sweptFile)
	if IsFresh(swept, sweepGap) {
		return nil
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	entries, _ := os.ReadDir(dir) // the write that follows will fail too
	for _, entry := range entries {
		if file := filepath.Join(dir, entry.Name()); !IsFresh(file, life) {
			_ = os.Remove(file) // another process may have been quicker
		}
	}
	return os.WriteFile(swept, nil, 0o600)
}

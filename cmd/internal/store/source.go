package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"toolgate/compiler"
	"toolgate/runtime"
	"toolgate/runtime/paths"
)

// GlobalFiles returns where the user's own policy may be.
func GlobalFiles(agentDir string) []string {
	return []string{agentDir + "/" + runtime.PolicyFile, agentDir + "/" + runtime.LocalFile, agentDir + "/" + runtime.AutoFile}
}

// ProjectFiles returns where a project's policy may be.
func ProjectFiles(root string) []string {
	return []string{filepath.Join(root, ".omp", runtime.PolicyFile), filepath.Join(root, ".omp", runtime.AutoFile)}
}

// Read reads a file that ought to be there. If it cannot, the source says why.
func Read(name string) compiler.Source {
	source := compiler.Source{Path: name, Tokens: strings.HasSuffix(name, runtime.AutoFile)}
	data, err := paths.ReadFile(name, compiler.MaxFileSize)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	if err != nil {
		source.Unreadable = err.Error()
	} else {
		source.Data = data
	}
	return source
}

// A File is a place for a policy, and what it held when it was last looked at.
type File struct {
	compiler.Source
	Exists bool

	stamp   stamp
	settled bool // it was old enough that any later change must show in its stamp
}

type stamp struct {
	inode    uint64
	size     int64
	mode     fs.FileMode
	modified time.Time
}

// clockTick is the coarsest that file systems keep times.
const clockTick = 2 * time.Second

// Refresh looks at the file again, and reports whether it has changed.
func (f *File) Refresh() (changed bool) {
	info, err := os.Lstat(f.Path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		changed = f.Exists
		*f = File{Source: compiler.Source{Path: f.Path}}
		return changed
	}
	if err == nil && info.Mode()&fs.ModeSymlink != 0 {
		info, err = os.Stat(f.Path)
	}
	var now stamp
	if err == nil {
		now = stamp{info.Sys().(*syscall.Stat_t).Ino, info.Size(), info.Mode(), info.ModTime()}
	}
	if f.settled && now == f.stamp {
		return false
	}
	source := Read(f.Path)
	changed = !f.Exists || string(source.Data) != string(f.Data) || source.Unreadable != f.Unreadable
	*f = File{source, true, now, source.Unreadable == "" && time.Since(now.modified).Abs() > clockTick}
	return changed
}

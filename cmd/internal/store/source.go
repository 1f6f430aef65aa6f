package store

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"toolgate/compiler"
	"toolgate/runtime/host"
	"toolgate/runtime/paths"
	"toolgate/runtime/protect"
)

// GlobalFiles returns where the user's own policy may be.
func GlobalFiles(agentDir string) []string {
	return []string{agentDir + "/" + protect.PolicyFile, agentDir + "/" + protect.LocalFile, agentDir + "/" + protect.AutoFile}
}

// ProjectFiles returns where a project's policy may be.
func ProjectFiles(root string) []string {
	return []string{filepath.Join(root, host.ProjectDir, protect.PolicyFile), filepath.Join(root, host.ProjectDir, protect.AutoFile)}
}

// AnswersDir returns the folder of the answers that the user has given for single projects.
func (s *Store) AnswersDir() string { return s.Dir + "/projects" }

// AnswersFile returns where the user's answers for a repository are kept, given the root of its main worktree.
func (s *Store) AnswersFile(root string) string {
	return fmt.Sprintf("%s/%.40s-%.8x.json", s.AnswersDir(), filepath.Base(root), sha256.Sum256([]byte(root)))
}

// Source returns some content as the source that a file of this name would be.
func Source(name string, content []byte) compiler.Source {
	return compiler.Source{Path: name, AutoMode: strings.HasSuffix(name, protect.AutoFile), Data: content}
}

// Read reads a file that ought to be there. If it cannot, the source says why.
func Read(name string) compiler.Source {
	source := Source(name, nil)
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
	Exists, Link bool

	stamp   stamp
	settled bool // it was old enough that any later change must show in its stamp
}

// A stamp has the time of the inode's change too, which no copy can preserve.
type stamp struct {
	inode             uint64
	size              int64
	modified, changed unix.Timespec
}

// clockTick is the coarsest that file systems keep times.
const clockTick = 2 * time.Second

// Refresh looks at the file again, and reads it if it may have changed.
func (f *File) Refresh() {
	var info unix.Stat_t
	err := unix.Lstat(f.Path, &info)
	if errors.Is(err, unix.ENOENT) || errors.Is(err, unix.ENOTDIR) {
		*f = File{Source: compiler.Source{Path: f.Path}}
		return
	}
	if f.Link = info.Mode&unix.S_IFMT == unix.S_IFLNK; f.Link {
		_ = unix.Stat(f.Path, &info) // Read will say what is wrong
	}
	now := stamp{info.Ino, info.Size, info.Mtim, info.Ctim}
	if f.settled && now == f.stamp {
		return
	}
	f.Source, f.Exists, f.stamp = Read(f.Path), true, now
	f.settled = f.Unreadable == "" && time.Since(time.Unix(now.modified.Unix())).Abs() > clockTick
}

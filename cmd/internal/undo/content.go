package undo

import (
	"bytes"
	"crypto/sha1" //nolint:gosec // it is git's name for a content
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"toolgate/runtime/budget"
)

// An ID names a content as git does. It is zero for one that has not been read.
type ID = [sha1.Size]byte

func (s *Store) object(id ID) string { return s.path(objectsDir, hex.EncodeToString(id[:])) }

// digest copies a content of some size, and returns its id.
func digest(to io.Writer, from io.Reader, size int64) (ID, error) {
	hash := sha1.New() //nolint:gosec // as above
	_, _ = fmt.Fprintf(hash, "blob %d\x00", size)
	_, err := io.CopyN(io.MultiWriter(hash, to), from, size)
	return ID(hash.Sum(nil)), err
}

// digestFile is digest for a file, or for the target of a link.
func digestFile(to io.Writer, name string, mode fs.FileMode, size int64) (ID, error) {
	if mode&fs.ModeSymlink != 0 {
		target, err := os.Readlink(name)
		if err != nil {
			return ID{}, err
		}
		return digest(to, strings.NewReader(target), size)
	}
	file, err := os.OpenFile(name, os.O_RDONLY|syscall.O_NOFOLLOW|syscall.O_NONBLOCK, 0)
	if err != nil {
		return ID{}, err
	}
	defer func() { _ = file.Close() }()
	return digest(to, file, size)
}

// copyOut copies a version's content from the store.
func (s *Store) copyOut(to io.Writer, v *Version) error {
	id, err := digestFile(to, s.object(v.ID), 0, v.Size)
	if errors.Is(err, io.EOF) || err == nil && id != v.ID {
		return fmt.Errorf("its copy %s %w", s.object(v.ID), errDamaged)
	}
	return err
}

// copyIn copies a file into the store. If it has just changed, the version gets the id of what was copied.
func (s *Store) copyIn(name string, v *Version) error {
	return s.create(v.Size, func(file *os.File) (string, error) {
		id, err := digestFile(file, name, v.Mode, v.Size)
		if err == nil {
			v.ID = id
		}
		return s.object(id), err
	})
}

var (
	errNeverKept = errors.New("no copy of it could be kept")
	errGone      = errors.New("neither the store nor git holds it any longer")
)

// content writes what a file held in some version, from the store or from git.
func (h *History) content(to io.Writer, name string, v *Version) error {
	if v.ID == (ID{}) {
		return errNeverKept
	}
	err := h.store.copyOut(io.Discard, v)
	if err == nil {
		return h.store.copyOut(to, v)
	}
	for _, dir := range []string{parent(name), h.ws.Root} { // its worktree may be gone
		h.ws.Budget = budget.Budget{}
		if data, ok := h.disk.Blob(dir, v.ID); ok {
			if id, _ := digest(io.Discard, bytes.NewReader(data), int64(len(data))); id == v.ID {
				_, err = to.Write(data)
				return err
			}
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		return errGone
	}
	return err
}

// Contents returns what a step's file holds now, and what it would. What cannot be read is empty.
func (h *History) Contents(s Step) (now, to []byte) {
	var onDisk, kept bytes.Buffer
	if s.Now.HasContent() {
		_, _ = digestFile(&onDisk, s.Path, s.Now.Mode, s.Now.Size)
	}
	_ = h.content(&kept, s.Path, &s.To)
	return onDisk.Bytes(), kept.Bytes()
}

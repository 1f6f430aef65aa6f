package journal

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	currentFile = "log.jsonl"
	olderFile   = "log.1.jsonl"

	// formatVersion changes when a reader could mistake the meaning of a line.
	formatVersion = 3
	// maxFileSize holds some ten thousand calls; the log takes at most twice this.
	maxFileSize = 8 << 20
	// recent is how much of the log's end is searched for the call that has ended: some hundred entries.
	recent = 128 << 10

	// lockWait is short because a tool call may be waiting behind the log.
	lockWait = 2 * time.Second
	lockPoll = 2 * time.Millisecond
)

type line struct {
	Version int `json:"v"`
	Entry
}

// Append adds e to the log in dir, creating both if need be. A zero time means now.
// The end of a call is dropped if the call itself is not in the log, as a read is not.
func Append(dir string, e Entry) error {
	if e.Event == Ran && !holdsCall(filepath.Join(dir, currentFile), e.Call, recent) {
		return nil
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // Keeps && and > searchable with grep.
	if err := encoder.Encode(line{formatVersion, e.Masked()}); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	return locked(dir, func() error {
		path := filepath.Join(dir, currentFile)
		if info, err := os.Stat(path); err == nil && info.Size()+int64(text.Len()) >= maxFileSize {
			if err := os.Rename(path, filepath.Join(dir, olderFile)); err != nil {
				return err
			}
		}
		return appendLine(path, text.Bytes())
	})
}

// holdsCall searches the last bytes of the log, which may reach back into the older file.
func holdsCall(path, id string, last int64) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	size, _ := file.Seek(0, io.SeekEnd) // what cannot be read holds nothing
	text := make([]byte, min(size, last))
	_, _ = file.ReadAt(text, size-int64(len(text)))
	if bytes.Contains(text, []byte(`"call":"`+callKey(id)+`"`)) {
		return true
	}
	older := filepath.Join(filepath.Dir(path), olderFile)
	return size < last && path != older && holdsCall(older, id, last-size)
}

func appendLine(path string, text []byte) (err error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", path)
	}
	if info.Mode().Perm() != 0o600 {
		if err := file.Chmod(0o600); err != nil {
			return err
		}
	}
	// A line that a crash left unfinished must not take this one with it.
	var last [1]byte
	if n, _ := file.ReadAt(last[:], info.Size()-1); n == 1 && last[0] != '\n' {
		text = append([]byte{'\n'}, text...)
	}
	_, err = file.Write(text)
	return err
}

// Read returns the entries of the log in dir, oldest first. It skips lines that
// are torn or of a later format version. A log that does not exist is empty.
func Read(dir string) ([]Entry, error) {
	var text []byte
	err := locked(dir, func() error {
		for _, name := range []string{olderFile, currentFile} {
			content, err := os.ReadFile(filepath.Join(dir, name))
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
			text = append(append(text, content...), '\n')
		}
		return nil
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var entries []Entry
	for raw := range bytes.Lines(text) {
		var l line
		if json.Unmarshal(raw, &l) != nil {
			continue
		}
		switch l.Version {
		case 1:
			entries = append(entries, fromFormat1(l.Entry))
		case 2, formatVersion:
			entries = append(entries, l.Entry)
		}
	}
	return entries, nil
}

// fromFormat1 reads an entry of the time when omp was the only host, and an answer was the label of its choice.
func fromFormat1(e Entry) Entry {
	e.Host, e.Cwd = "omp", e.Project
	words := map[string]string{"Allow once": "once", "Allow for this session": "session", "Always": "always", "Deny": "deny"}
	for label, word := range words {
		if strings.HasPrefix(e.Answer, label) {
			e.Answer = word
		}
	}
	return e
}

// locked runs f with the folder locked: a lock on the file would move with it in a rotation.
func locked(dir string, f func() error) error {
	lock := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	if free, _ := lock.TryLock(); !free { // a timer would wake another thread, so it is set only if it is needed
		ctx, cancel := context.WithTimeout(context.Background(), lockWait)
		defer cancel()
		if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
			return fmt.Errorf("locking the log in %s: %w", dir, err)
		}
	}
	return errors.Join(f(), lock.Unlock())
}

// Package undo keeps what a call could destroy and git could not restore, and brings it back.
//
// A look notes the version of each file in some folders, and copies those that HEAD does not hold. A call's changes
// are the difference between the looks before and after it. Nothing is synced to the disk: all that is read back is
// checked instead.
package undo

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"
	"github.com/gofrs/flock"
	"github.com/vmihailenco/msgpack/v5"

	"toolgate/bundle"
)

// A Store is the copies of one user, which any number of processes may use at once.
type Store struct {
	Dir    string // toolgate's own folder
	Limits bundle.Undo
}

// format names the store's folder, so that no release takes another format's files for damage.
const format = "undo/v1"

// The store's folders.
const (
	objectsDir = "objects" // contents, by their id
	openDir    = "open"    // a Record for each call whose end has not been seen
	callsDir   = "calls"   // and for each other one
	treesDir   = "trees"   // a snapshot of each workspace folder
	deltasDir  = "deltas"  // what each look at one has found changed
	tempDir    = "temp"
	toldDir    = "told" // a mark for each notice that has been given
)

var errDamaged = errors.New("is damaged")

func (s *Store) path(parts ...string) string {
	return s.Dir + "/" + format + "/" + strings.Join(parts, "/")
}

func keyOf(parts ...string) string {
	return fmt.Sprintf("%016x", xxhash.Sum64String(strings.Join(parts, "\x00")))
}

// inFolder does something to a file, and again if its folder had to be made first.
func inFolder(name string, do func() error) error {
	err := do()
	if errors.Is(err, fs.ErrNotExist) {
		if err = os.MkdirAll(filepath.Dir(name), 0o700); err == nil {
			err = do()
		}
	}
	return err
}

// create makes a file whole or not at all. fill returns its name.
func (s *Store) create(size int64, fill func(*os.File) (string, error)) error {
	var file *os.File
	if err := inFolder(s.path(tempDir, "new"), func() (err error) {
		file, err = os.CreateTemp(s.path(tempDir), "")
		return err
	}); err != nil {
		return err
	}
	name, err := fill(file)
	if err = errors.Join(err, file.Close()); err == nil {
		err = inFolder(name, func() error { return os.Rename(file.Name(), name) })
	}
	if err != nil {
		_ = os.Remove(file.Name()) // or else a sweep does
		return err
	}
	return s.count(size)
}

// save writes a record as msgpack, and the xxHash64 of that.
func (s *Store) save(name string, record any) error {
	data, err := msgpack.Marshal(record)
	if err != nil {
		return err
	}
	data = binary.BigEndian.AppendUint64(data, xxhash.Sum64(data))
	return s.create(int64(len(data)), func(file *os.File) (string, error) {
		_, err := file.Write(data)
		return name, err
	})
}

func load[T any](name string) (*T, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	record, end := new(T), max(0, len(data)-8)
	sum := binary.BigEndian.AppendUint64(nil, xxhash.Sum64(data[:end]))
	if !bytes.Equal(sum, data[end:]) || msgpack.Unmarshal(data[:end], record) != nil {
		return nil, fmt.Errorf("%s %w", name, errDamaged)
	}
	return record, nil
}

// files returns the paths of the files in one of the store's folders, sorted.
func (s *Store) files(dir string) (names []string) {
	entries, _ := os.ReadDir(s.path(dir)) // it is made when it is first needed
	for _, entry := range entries {
		names = append(names, s.path(dir, entry.Name()))
	}
	return names
}

// storeLock is shared by all who keep or restore, and a sweep takes it alone.
const storeLock = "store"

// lockWait is longer than a look takes, and shorter than a host waits for a verdict.
const lockWait = 5 * time.Second

func (s *Store) lock(name string, shared bool, wait time.Duration) (unlock func(), err error) {
	lock := flock.New(s.path("locks", name))
	try := lock.TryLock
	if shared {
		try = lock.TryRLock
	}
	err = inFolder(lock.Path(), func() error {
		// A context's timer would wake a thread for each call.
		for start := time.Now(); ; time.Sleep(2 * time.Millisecond) {
			if locked, err := try(); locked || err != nil {
				return err
			} else if time.Since(start) >= wait {
				return errors.New("another process holds " + lock.Path())
			}
		}
	})
	return func() { _ = lock.Unlock() }, err
}

// once returns a notice, unless one about the same has been given.
func (s *Store) once(about, notice string) []string {
	name := s.path(toldDir, keyOf(about))
	if errors.Is(inFolder(name, func() error { return os.Mkdir(name, 0o700) }), fs.ErrExist) {
		return nil
	}
	return []string{notice}
}

// Check says what the store holds, or why it cannot be relied on.
func (s *Store) Check() (summary string, err error) {
	if s.off() {
		return "off", nil
	}
	probe := s.path(tempDir, "probe")
	if err := s.save(probe, "probe"); err != nil {
		return "", fmt.Errorf("no copy can be kept: %w", err)
	}
	_ = os.Remove(probe) // or else a sweep does
	all := s.read()
	if len(all.damaged) > 0 {
		return "", all.damaged[0].err
	}
	used, limit := (s.used()+1<<20-1)>>20, s.Limits.Size>>20
	return fmt.Sprintf("on; copies take %d MiB of %d MiB, and are kept for %d days", used, limit, s.Limits.Days), nil
}

func (s *Store) off() bool { return s.Limits.Off || s.Dir == "" }

package agents

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"toolgate/compiler/atomicfile"
	"toolgate/runtime/host"
	"toolgate/runtime/paths"
)

// An undo turns a file back into what it was before Install, down to an empty list or a missing last newline.
// It only serves while nothing else has changed the file. Without it, Uninstall still takes the entry out.
type undo struct {
	Sum        string // of the installed file
	Start, End int    // of the bytes that were put in
	Old        []byte // what they replaced
	Made       string // the file, or the outermost folder, if it did not exist
}

func sum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func (u undo) apply(installed []byte) (original []byte, ok bool) {
	if u.Sum != sum(installed) || u.Start < 0 || u.Start > u.End || u.End > len(installed) {
		return nil, false
	}
	return slices.Concat(installed[:u.Start], u.Old, installed[u.End:]), true
}

func (u User) undoFile(file string) string {
	return u.Home + "/" + host.StoreDir + "/undo/" + sum([]byte(file))[:16] + ".json"
}

func (u User) readUndo(file string) (record undo) {
	data, _ := paths.ReadFile(u.undoFile(file), maxSettings)
	_ = json.Unmarshal(data, &record) // it then fits no file
	return record
}

func (u User) dropUndo(file string) { _ = os.Remove(u.undoFile(file)) }

func (u User) keepUndo(file, made string, before, after []byte) {
	earlier := u.readUndo(file)
	if original, ok := earlier.apply(before); ok { // this install replaces another
		before, made = original, earlier.Made
	}
	start, tail := 0, 0
	for start < min(len(before), len(after)) && before[start] == after[start] {
		start++
	}
	for start+tail < min(len(before), len(after)) && before[len(before)-1-tail] == after[len(after)-1-tail] {
		tail++
	}
	record := undo{sum(after), start, len(after) - tail, before[start : len(before)-tail], made}
	data, _ := json.Marshal(record) // plain values cannot fail
	if name := u.undoFile(file); os.MkdirAll(filepath.Dir(name), 0o700) == nil {
		_ = atomicfile.Write(name, data, 0o600)
	}
}

// firstMissing returns the outermost part of a path that does not exist, or "" if the file does.
func firstMissing(name string) (missing string) {
	for ; name != filepath.Dir(name); name = filepath.Dir(name) {
		if _, err := os.Lstat(name); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		missing = name
	}
	return missing
}

// removeUpTo removes a file, and the folders that were made for it unless the user keeps something else there.
func removeUpTo(file, made string) error {
	if err := os.Remove(file); err != nil {
		return err
	}
	isOurs := func(dir string) bool { return filepath.Base(dir) == "toolgate" || made != "" && paths.Holds(made, dir) }
	for dir := filepath.Dir(file); isOurs(dir); dir = filepath.Dir(dir) {
		_ = os.Remove(dir)
	}
	return nil
}

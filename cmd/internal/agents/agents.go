// Package agents puts the gate into the user's coding agents, and takes it out again.
// It changes no byte of their settings that it need not, and doing either twice is doing it once.
package agents

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"toolgate/compiler/edit"
	"toolgate/runtime/host"
	"toolgate/runtime/paths"
)

// A User says where the agents keep their settings.
type User struct {
	Home     string
	AgentDir string // omp's
	Getenv   func(string) string
}

// A part is one file's share of a host's hook.
type part interface {
	file() string
	entry() string
	put(binary string) edit.Change
	// take returns nil if the whole file is to go.
	take(src []byte) ([]byte, error)
	// binary returns the program that is installed in a file's content, or "".
	binary(src []byte) string
	// gates reports whether a file has at least what is needed before a call, as the hooks of earlier releases do.
	gates(src []byte, binary string) bool
	// byHand tells the user what to add to a file that may not be written.
	byHand(binary string) string
}

// A Result is what became of one file.
type Result struct {
	File    string
	Entry   string // what toolgate has in the file; empty if it is all toolgate's
	Changed bool
	Err     error
	ByHand  string // what the user can do instead
}

// Install makes a host start a binary for its tool calls. It goes on past a file that fails.
func Install(h *host.Host, u User, binary string) (results []Result) {
	if h.Hook != nil {
		binary = SmallBinary(binary)
	}
	parts := u.parts(h)
	for i := range parts {
		r := u.install(parts[i], binary)
		if script, ok := parts[i].(prefix); ok {
			if _, err := exec.LookPath(r.File); err != nil {
				r.Err = cmp.Or(r.Err, os.Chmod(r.File, 0o755))
			}
			if r.Err != nil {
				script.hooks.values = nil // a prefix that cannot be run would stop every command
				parts[i+1] = script.hooks
			}
		}
		results = append(results, r)
	}
	return results
}

func (u User) install(p part, binary string) Result {
	r := Result{File: p.file(), Entry: p.entry()}
	made := firstMissing(r.File)
	var before, after []byte
	r.Err = edit.Apply(r.File, func(src []byte) (_ []byte, err error) {
		before = src
		after, err = p.put(binary)(src)
		return after, err
	}, nil)
	r.Changed = r.Err == nil && !bytes.Equal(before, after)
	if r.Changed && (r.Entry != "" || made != "") {
		u.keepUndo(r.File, made, before, after)
	}
	if r.Err != nil {
		r.ByHand = p.byHand(binary)
	}
	return r
}

// Uninstall takes the gate out of a host. A file that nothing else has changed is left as Install found it.
func Uninstall(h *host.Host, u User) (results []Result) {
	for _, p := range slices.Backward(u.parts(h)) {
		r := Result{File: p.file(), Entry: p.entry()}
		if r.Changed, r.Err = u.uninstall(p); errors.Is(r.Err, edit.ErrReadOnly) {
			r.ByHand = "Take toolgate's entry out of it by hand."
		}
		results = append(results, r)
	}
	return results
}

func (u User) uninstall(p part) (changed bool, err error) {
	if _, err := os.Stat(p.file()); errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	undo, remove := u.readUndo(p.file()), false
	if _, err := os.Readlink(p.file()); err == nil && undo.Made != "" {
		undo.Sum = "" // the user has since moved the file and linked to it, so it is theirs
	}
	err = edit.Apply(p.file(), func(src []byte) ([]byte, error) {
		rest, err := p.take(src)
		if changed = rest == nil || !bytes.Equal(rest, src); err != nil || !changed {
			return src, err
		}
		original, ok := undo.apply(src)
		switch remove = rest == nil || ok && undo.Made != ""; {
		case remove:
			return src, nil
		case ok && holdsNone(p, original):
			return original, nil
		}
		return rest, nil
	}, nil)
	if err == nil && remove {
		err = removeUpTo(p.file(), undo.Made)
	}
	if err == nil {
		u.dropUndo(p.file())
	}
	return changed && err == nil, err
}

// holdsNone is false for what Install found if that was an older entry.
func holdsNone(p part, src []byte) bool {
	rest, err := p.take(src)
	return err == nil && bytes.Equal(rest, src)
}

// A State is how one file of a host holds the gate.
type State struct {
	File      string
	Installed bool
	Binary    string
	Problem   string // why calls may not be gated; `toolgate install` mends it
	Partial   bool   // they are gated, but the hooks after a call or the sandbox's way in are missing
}

// maxSettings is far above any real file.
const maxSettings = 16 << 20

// Inspect returns the state of each file that Install writes.
func Inspect(h *host.Host, u User) (states []State) {
	for _, p := range u.parts(h) {
		src, _ := paths.ReadFile(p.file(), maxSettings) // what cannot be read holds no hook
		s := State{File: p.file(), Binary: p.binary(src)}
		if s.Installed = s.Binary != ""; s.Installed {
			s.Problem, s.Partial = problem(p, src, s.Binary), !changesNothing(p.put(s.Binary), src)
		}
		states = append(states, s)
	}
	return states
}

func changesNothing(change edit.Change, src []byte) bool {
	changed, err := change(src)
	return err == nil && bytes.Equal(changed, src)
}

func problem(p part, src []byte, binary string) string {
	if !p.gates(src, binary) {
		switch p.(type) {
		case trust:
			return "does not trust the hook, so Codex skips it"
		case prefix:
			return "cannot be run, so no command of Claude Code's can"
		}
		return "is of another version, or has been edited"
	}
	if _, err := exec.LookPath(binary); err != nil {
		return fmt.Sprintf("starts %s, which cannot be run", binary)
	}
	return ""
}

// Installed reports whether a host has the gate, of any version.
func Installed(h *host.Host, u User) bool {
	return slices.ContainsFunc(Inspect(h, u), func(s State) bool { return s.Installed })
}

// Present reports whether the user seems to use a host: it has settings, or is on PATH.
func Present(h *host.Host, u User) bool {
	onPath := func(dir string) bool {
		_, err := exec.LookPath(filepath.Join(dir, h.Name))
		return err == nil
	}
	return isDir(u.configDir(h)) || slices.ContainsFunc(filepath.SplitList(u.Getenv("PATH")), onPath)
}

func isDir(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// SmallBinary returns the program that lies beside toolgate for hooks, which start it for each call.
// Where it is missing, that is toolgate itself.
func SmallBinary(binary string) string {
	resolved, _ := filepath.EvalSymlinks(binary) // if it is missing, so is the other
	small, err := exec.LookPath(resolved + "-hook")
	if err != nil {
		return binary
	}
	if paths.SameFile(binary+"-hook", small) {
		return binary + "-hook"
	}
	return small
}

// Binary returns the path by which to start this program. One on PATH outlasts an upgrade that moves what it links to.
func Binary() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	if onPath, err := exec.LookPath("toolgate"); err == nil && filepath.IsAbs(onPath) && paths.SameFile(onPath, self) {
		return onPath, nil
	}
	return self, nil
}

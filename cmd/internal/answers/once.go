package answers

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"toolgate/compiler/atomicfile"
	"toolgate/runtime"
	"toolgate/runtime/host"
	"toolgate/runtime/host/hosts"
	"toolgate/runtime/op"
)

// OnceLife is how long "Allow once" waits for its call.
const OnceLife = 10 * time.Minute

const codeLength = 6

// WaitingDir returns the folder of the calls that wait for `toolgate approve`. Each file is named by its code.
func WaitingDir(store string) string { return filepath.Join(store, "waiting") }

func approvedDir(store string) string { return filepath.Join(store, "approved") }

// Code returns the name under which a call waits.
func (c *Call) Code(operations []op.Operation) string {
	return string(digestOf(c.parts(operations, withoutFilters)...)[:codeLength])
}

// Ran notes that a call has run, so it no longer waits.
func (c *Call) Ran() {
	if h := hosts.Named(c.Host); h != nil && c.Store != "" {
		code := c.Code(h.Operations(c.Call, c.Workspace))
		_ = os.Remove(filepath.Join(WaitingDir(c.Store), code)) // most calls never waited
	}
}

// Digest is the same only for the same call in the same place, asked about for the same things.
func (c *Call) Digest(v runtime.Verdict) Digest { return c.digest(v, withoutStderr) }

func (c *Call) digest(v runtime.Verdict, plain func(string) string) Digest {
	parts := c.parts(v.Operations, plain)
	for _, d := range c.Findings(v) {
		parts = append(parts, string(d))
	}
	return digestOf(parts...)
}

// parts know a command by what it runs, since a model that tries again words its description anew.
func (c *Call) parts(operations []op.Operation, plain func(string) string) []string {
	parts := []string{HostName(c.Host), c.Workspace.Cwd, c.Dir, c.Tool}
	for _, o := range operations {
		if l := o.Line; l != nil {
			parts = append(parts, fmt.Sprintf("%q %q %q %q %t %t", plain(l.Text), l.Words, l.Dirs, l.Assigns,
				l.Brush, l.TypedUnseen))
		}
	}
	if c.Input != nil && !slices.ContainsFunc(operations, func(o op.Operation) bool { return o.Line != nil }) {
		parts = append(parts, c.arguments())
	}
	return parts
}

// maxSorted keeps the end of a large write from taking longer than the write.
const maxSorted = 64 << 10

// arguments returns a call's input, with its keys in order unless it is large.
func (c *Call) arguments() string {
	if c.Input == nil {
		return ""
	}
	text := host.JSON(c.Input)
	if len(text) > maxSorted {
		return string(text)
	}
	var value any
	decoder := json.NewDecoder(bytes.NewReader(text))
	if decoder.UseNumber(); decoder.Decode(&value) == nil {
		text, _ = json.Marshal(value) // it has just been JSON
	}
	return string(text)
}

// Findings returns a digest for each thing that a verdict asks about.
func (c *Call) Findings(v runtime.Verdict) (all []Digest) {
	for f := range Asked(v) {
		all = append(all, c.exact(f))
	}
	return all
}

func (c *Call) exact(f *runtime.Finding) Digest {
	parts := []string{c.Workspace.Root, f.Identity()}
	if f.Command != nil && (f.Operand || f.Effect != nil) { // to let cat open a file is not to let curl
		parts = append(parts, f.Command.Written, f.Command.Document)
	}
	return digestOf(parts...)
}

// AllowOnce lets the call that has a digest through once.
func AllowOnce(store string, call Digest) error {
	if err := Prepare(approvedDir(store), OnceLife); err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(approvedDir(store), filepath.Base(string(call))), nil, 0o600)
}

// TakeOnce uses up what [AllowOnce] has given. Of racing processes, only one can remove its file.
// A retry may add a filter, but not drop one: `cat .env` shows more than `cat .env | head -1`.
func (c *Call) TakeOnce(v runtime.Verdict) bool {
	spellings := []Digest{c.Digest(v), c.digest(v, withoutFilters)}
	return c.Store != "" && slices.ContainsFunc(spellings, func(d Digest) bool {
		file := filepath.Join(approvedDir(c.Store), string(d))
		return IsFresh(file, OnceLife) && os.Remove(file) == nil
	})
}

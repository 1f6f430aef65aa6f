package settle

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"toolgate/cmd/internal/dialog"
	"toolgate/cmd/internal/journal"
	"toolgate/compiler/atomicfile"
	"toolgate/runtime"
	"toolgate/runtime/host"
	"toolgate/runtime/op"
)

const (
	// OnceLife is how long "Allow once" waits for its call.
	OnceLife = 10 * time.Minute
	// waitingLife lets the blocks of Friday night be answered on Monday.
	waitingLife = 7 * 24 * time.Hour
	codeLength  = 6
)

// A Waiting is a call that nobody could be asked about. It holds the call only masked, and as a digest.
type Waiting struct {
	Call     Digest        `json:"call"`
	Findings []Digest      `json:"findings"`
	Dialog   dialog.Dialog `json:"dialog"`
	Entry    journal.Entry `json:"entry"`
}

// callDigest is the same only for the same call in the same place, asked about for the same things.
// A command is known by what it runs, since a model that tries again words its description anew.
func callDigest(c *Call, v runtime.Verdict) Digest {
	parts := []string{hostName(c.Host), c.Session.Workspace.Cwd, c.Dir, c.Tool}
	for _, o := range v.Operations {
		if l := o.Line; l != nil { // its other fields are addresses, which differ from one process to the next
			parts = append(parts, fmt.Sprintf("%q %q %q %q %t %t", l.Text, l.Words, l.Dirs, l.Assigns, l.Brush, l.TypedUnseen))
		}
	}
	if c.Input != nil && !slices.ContainsFunc(v.Operations, func(o op.Operation) bool { return o.Line != nil }) {
		parts = append(parts, sortedJSON(host.JSON(c.Input)))
	}
	for _, d := range digests(c, v) {
		parts = append(parts, string(d))
	}
	return digestOf(parts...)
}

// sortedJSON puts keys in order.
func sortedJSON(text []byte) string {
	var value any
	decoder := json.NewDecoder(bytes.NewReader(text))
	if decoder.UseNumber(); decoder.Decode(&value) == nil {
		text, _ = json.Marshal(value) // it has just been JSON
	}
	return string(text)
}

func (s *Settler) waitingDir() string  { return filepath.Join(s.Loader.Store.Dir, "waiting") }
func (s *Settler) approvedDir() string { return filepath.Join(s.Loader.Store.Dir, "approved") }

// takeApproval uses up the "once" that `toolgate approve` has given a call. Of racing processes, only one can remove its file.
func (s *Settler) takeApproval(c *Call, v runtime.Verdict) bool {
	if s.Loader.Store.Dir == "" {
		return false
	}
	file := filepath.Join(s.approvedDir(), string(callDigest(c, v)))
	return isFresh(file, OnceLife) && os.Remove(file) == nil
}

// leaveWaiting returns the code by which a call can be approved, or "" if it cannot be kept.
func (s *Settler) leaveWaiting(c *Call, event string, v runtime.Verdict) (code string) {
	if s.Loader.Store.Dir == "" || prepare(s.waitingDir(), waitingLife) != nil {
		return ""
	}
	w := Waiting{Call: callDigest(c, v), Findings: digests(c, v), Dialog: s.dialog(c, v, true)}
	code = string(w.Call[:codeLength])
	w.Entry = entryOf(c, event, Outcome{Verdict: v, Code: code}).Masked()
	w.Dialog.Choices = slices.DeleteFunc(w.Dialog.Choices, func(choice dialog.Choice) bool {
		return choice.Ask != "" || choice.Answer == dialog.ForSession && c.SessionID == ""
	})
	text, err := json.Marshal(w)
	// The host waits, so this is not synced to the disk. A file that a crash has torn is no JSON, and its call asks again.
	if err != nil || os.WriteFile(filepath.Join(s.waitingDir(), code), text, 0o600) != nil {
		return ""
	}
	return code
}

// Waiting returns the calls that wait for `toolgate approve`, the oldest first.
func (s *Settler) Waiting() (all []Waiting) {
	entries, _ := os.ReadDir(s.waitingDir()) // there may be none
	for _, entry := range entries {
		if w, ok := readWaiting(filepath.Join(s.waitingDir(), entry.Name())); ok {
			all = append(all, w)
		}
	}
	slices.SortFunc(all, func(a, b Waiting) int { return a.Entry.Time.Compare(b.Entry.Time) })
	return all
}

// readWaiting ignores what follows the first value: if two processes have left the same call at once, that is the end of the longer.
func readWaiting(file string) (w Waiting, ok bool) {
	if !isFresh(file, waitingLife) {
		return w, false
	}
	text, _ := os.ReadFile(file) // it may have just been answered
	err := json.NewDecoder(bytes.NewReader(text)).Decode(&w)
	return w, err == nil && w.Entry.Code == filepath.Base(file)
}

// Answer carries out the user's choice on a waiting call. It returns the policy file that it has changed, if any.
func (s *Settler) Answer(w Waiting, choice dialog.Choice) (file string, err error) {
	session, err := s.Loader.Session(w.Entry.Cwd)
	if err != nil {
		return "", err
	}
	switch choice.Answer {
	case dialog.Once:
		if err = prepare(s.approvedDir(), OnceLife); err == nil {
			err = atomicfile.Write(filepath.Join(s.approvedDir(), filepath.Base(string(w.Call))), nil, 0o600)
		}
	case dialog.ForSession:
		err = s.grant(s.sessionFile(w.Entry.Host, w.Entry.Session), newGrants(w.Entry.Project, w.Findings, choice.Rules))
	case dialog.Always:
		file, err = session.Record(choice.Amendment())
	}
	if err != nil {
		return "", err
	}
	w.Entry.Time, w.Entry.Event, w.Entry.Answer = time.Now(), journal.Answer, string(choice.Answer)
	s.append(session.Bundle, w.Entry)
	if err := os.Remove(filepath.Join(s.waitingDir(), w.Entry.Code)); !errors.Is(err, os.ErrNotExist) {
		return file, err
	}
	return file, nil
}

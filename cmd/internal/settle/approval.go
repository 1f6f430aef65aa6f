package settle

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"toolgate/cmd/internal/answers"
	"toolgate/cmd/internal/dialog"
	"toolgate/cmd/internal/journal"
	"toolgate/cmd/internal/lifecycle"
	"toolgate/runtime"
)

// waitingLife lets the blocks of Friday night be answered on Monday.
const waitingLife = 7 * 24 * time.Hour

// A Waiting is a call that had no dialog to be answered in. It holds the call only masked, and as a digest.
type Waiting struct {
	Call     Digest        `json:"call"`
	Findings []Digest      `json:"findings,omitempty"` // only from 0.2.0, whose choices had no pins
	Dialog   dialog.Dialog `json:"dialog"`
	Entry    journal.Entry `json:"entry"`
}

func (s *Settler) waitingDir() string { return answers.WaitingDir(s.Loader.Store.Dir) }

// leaveWaiting returns the code by which a call can be approved, or "" if it cannot be kept.
func (s *Settler) leaveWaiting(c *Call, call Digest, e journal.Entry, v runtime.Verdict) (code string) {
	if s.Loader.Store.Dir == "" || answers.Prepare(s.waitingDir(), waitingLife) != nil {
		return ""
	}
	code = c.Answers().Code(v.Operations)
	w := Waiting{Call: call, Dialog: s.dialog(c, v, true), Entry: e.Masked()}
	w.Entry.Code = code
	w.Dialog.Choices = slices.DeleteFunc(w.Dialog.Choices, func(choice dialog.Choice) bool {
		return choice.Ask != "" || choice.Answer == dialog.ForSession && c.SessionID == ""
	})
	text, err := json.Marshal(w)
	// The host waits, so this is not synced to the disk.
	// A file that a crash has torn is no JSON, and its call asks again.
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

// readWaiting ignores what follows the first value: if two processes have left the same call at once, that is the end
// of the longer.
func readWaiting(file string) (w Waiting, ok bool) {
	if !answers.IsFresh(file, waitingLife) {
		return w, false
	}
	text, _ := os.ReadFile(file) // it may have just been answered
	err := json.NewDecoder(bytes.NewReader(text)).Decode(&w)
	return w, err == nil && w.Entry.Code == filepath.Base(file)
}

// Answer carries out the user's choice on a waiting call. It returns the grant, if the choice outlasts the call.
func (s *Settler) Answer(w Waiting, choice dialog.Choice) (g answers.Grant, err error) {
	session, err := s.Loader.Session(w.Entry.Cwd)
	if err != nil {
		return g, err
	}
	dir, repository := s.Loader.Store.Dir, answers.Repository(session.Workspace)
	switch choice.Answer {
	case dialog.Once:
		err = answers.AllowOnce(dir, w.Call)
	case dialog.ForSession:
		for _, d := range w.Findings {
			choice.Pins = append(choice.Pins, answers.Pin{Digest: d})
		}
		g = grantOf(choice, w.Entry, repository)
		err = g.Save(dir)
	case dialog.Always:
		g, err = grantOf(choice, w.Entry, repository).Record(dir, session.View, choice.Amendment())
	}
	if err != nil {
		return g, err
	}
	w.Entry.Time, w.Entry.Event, w.Entry.Answer = time.Now(), journal.Answer, string(choice.Answer)
	(&lifecycle.Call{Loader: s.Loader, Session: session}).Record(w.Entry)
	return g, s.Dismiss(w)
}

// Dismiss takes a call off the list, with no answer.
func (s *Settler) Dismiss(w Waiting) error {
	if err := os.Remove(filepath.Join(s.waitingDir(), w.Entry.Code)); !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return nil
}

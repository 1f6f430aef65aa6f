package lifecycle

import (
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/cespare/xxhash/v2"

	"toolgate/bundle"
	"toolgate/cmd/internal/answers"
	"toolgate/cmd/internal/journal"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/undo"
	"toolgate/runtime"
	"toolgate/runtime/host"
	"toolgate/runtime/op"
)

// PairingID is the call's id, or stands in for it where the host has none.
func (c *Call) PairingID() string {
	if c.ID != "" {
		return c.ID
	}
	return strconv.FormatUint(xxhash.Sum64(append(host.JSON(c.Input), c.Tool...)), 16)
}

func (c *Call) copies() *undo.Store {
	return &undo.Store{Dir: c.Loader.Store.Dir, Limits: c.Session.Bundle.Undo}
}

func (c *Call) forUndo(v runtime.Verdict, approved bool) *undo.Call {
	return &undo.Call{
		Workspace: c.Session.Workspace, Changes: c.changes, Approved: approved,
		Host: answers.HostName(c.Host), Session: c.SessionID, Subagent: c.Subagent, ID: c.PairingID(), Tool: c.Tool,
		Subject: func() string { return c.Entry(journal.Run, v).Masked().Subject() },
	}
}

// keep returns what the call would lose. Unless it is approved, nothing is then kept.
func (c *Call) keep(v runtime.Verdict, approved bool) (losses []op.Effect) {
	result := c.copies().Before(c.forUndo(v, approved))
	c.kept = approved || result.Losses == nil
	c.tell(result.Notices...)
	return result.Losses
}

// Entry returns an entry for the log about the call.
func (c *Call) Entry(event string, v runtime.Verdict) journal.Entry {
	e := journal.Of(event, c.Session.Workspace, v)
	e.Host, e.Session, e.Subagent, e.Call, e.Tool = answers.HostName(c.Host), c.SessionID, c.Subagent, c.PairingID(), c.Tool
	return e
}

func (c *Call) logBlock(v runtime.Verdict, why string) {
	e := c.Entry(journal.Block, v)
	e.Findings = []journal.Finding{{Mode: bundle.Deny.String(), Rule: why}}
	c.Record(e)
}

// Record adds an entry to the log, unless that is turned off.
func (c *Call) Record(e journal.Entry) {
	switch dir := c.Loader.Store.Dir; {
	case c.Session.Bundle.NoLog || dir == "":
	case c.Log != nil:
		e.Time = time.Now()
		c.Log(dir, e)
	default:
		_ = journal.Append(dir, e) // a failure changes no verdict
	}
}

func (c *Call) tell(texts ...string) {
	for _, text := range texts {
		c.notices = append(c.notices, loader.Notice{Level: loader.Warning, Text: text})
	}
}

// tellDaily leaves a mark on the disk, since many hosts start a process for each call.
func (c *Call) tellDaily(text string) {
	if text == "" {
		return
	}
	mark := fmt.Sprintf("%s/told-%x", c.Loader.Store.Dir, xxhash.Sum64String(answers.HostName(c.Host)+text))
	if !answers.IsFresh(mark, 24*time.Hour) {
		_ = os.WriteFile(mark, []byte(text+"\n"), 0o600) // without it, the user is told again
		c.tell(text)
	}
}

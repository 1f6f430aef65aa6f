package hook

import (
	"crypto/sha256"
	"slices"
	"strings"
	"sync/atomic"

	"toolgate/bundle"
	"toolgate/cmd/internal/keeper"
	"toolgate/runtime"
)

// memory is what the process keeps from one call to the next.
type memory struct {
	granted map[grant]bool     // for the session
	devices map[string][]grant // approved in a device's first event, by its id

	told     map[string]bool // notices that come only once
	reported *bundle.Bundle  // whose diagnostics have been seen to
	pending  []keeper.Notice
	latest   []verdictNote

	logged     chan struct{} // closed when the last entry is written
	logTrouble *atomic.Pointer[error]
}

// A grant names one thing that the user has allowed in one project.
type grant [sha256.Size]byte

type verdictNote struct{ outcome, tool, input string }

// Each of these bounds a list that could otherwise grow with the session.
const (
	maxDevices = 64
	maxTold    = 1000
	maxLatest  = 10
	maxPending = 8
	maxNoted   = 400 // bytes of a call; more than is shown, so that a secret is masked whole
)

func newMemory() memory {
	m := memory{granted: map[grant]bool{}, devices: map[string][]grant{}, told: map[string]bool{}, logged: make(chan struct{}), logTrouble: new(atomic.Pointer[error])}
	close(m.logged)
	return m
}

func (c *call) grants() (all []grant) {
	for i := range c.verdict.Findings {
		if f := &c.verdict.Findings[i]; f.Tool != "" || f.Firm {
			all = append(all, sha256.Sum256([]byte(c.session.Workspace.Root+"\xff"+f.Identity())))
		}
	}
	return all
}

func (c *call) approve(forSession bool) {
	for _, g := range c.grants() {
		if forSession {
			c.granted[g] = true
		}
	}
	if _, device := c.Unwrap(); device && c.eventID != "" {
		if len(c.devices) >= maxDevices {
			clear(c.devices)
		}
		c.devices[c.eventID] = c.grants()
	}
}

// isApproved reports whether the user has already answered all that a verdict asks.
func (c *call) isApproved() bool {
	if c.verdict.Mode != bundle.Confirm || len(c.granted)+len(c.devices) == 0 {
		return false
	}
	first, second := c.devices[c.eventID]
	delete(c.devices, c.eventID)
	_, device := c.Unwrap()
	firm := slices.ContainsFunc(c.verdict.Findings, func(f runtime.Finding) bool { return f.Firm })
	return !slices.ContainsFunc(c.grants(), func(g grant) bool {
		return (!second || device || !slices.Contains(first, g)) && (firm || !c.granted[g])
	})
}

func (c *call) remember(outcome string) {
	note := verdictNote{outcome: outcome, tool: c.Tool}
	if len(c.verdict.Operations) == 0 {
		return
	}
	if op := &c.verdict.Operations[0]; len(c.verdict.Findings) > 0 {
		note.input = c.verdict.Findings[0].Input
	} else if op.Script != nil && len(op.Script.Commands) > 0 {
		note.input = op.Script.Commands[0].Written
	} else if len(op.Inputs) > 0 {
		note.input = op.Inputs[0].Name
	}
	note.input = strings.Clone(note.input[:min(len(note.input), maxNoted)])
	c.latest = append(c.latest[max(0, len(c.latest)-maxLatest+1):], note)
}

// Package sandbox has the kernel hold commands to their rights. A hook writes the rights into a ticket in the store,
// where no confined command can write, and puts a wrapper before each command. The wrapper restricts itself and becomes
// that command. The kernel never widens rights, so a confined command gains nothing by starting the wrapper again.
package sandbox

import (
	"cmp"
	"slices"

	"toolgate/bundle"
	"toolgate/runtime"
	"toolgate/runtime/host"
	"toolgate/runtime/op"
	"toolgate/runtime/rights"
)

// A Call is a tool call, with where it is made.
type Call struct {
	host.Call
	Gate    *runtime.Gate
	Getenv  func(string) string // without the variables that a repository may have set
	Store   string
	Session string
	WayIn   bool // the extension can run another line in place of the call's
}

// Consent says how a call has come to be allowed.
type Consent uint8

// The kinds of consent.
const (
	Standing Consent = iota // by the policy, the judge, or an answer that outlasts the call
	Once                    // for this call only, or by the host's own prompt
	Sealed                  // on condition that its inline code runs sealed
)

// A Run says how an allowed call is to run. With the zero value, it runs as it is.
type Run struct {
	Line   string   `json:"line,omitempty"`  // in place of the call's
	Words  []string `json:"words,omitempty"` // in place of its program and arguments
	Ticket string   `json:"ticket"`          // for After

	Notice string `json:"-"` // for the user, once in a session
	Block  string `json:"-"` // why it must not run after all
}

// Prepare writes the ticket for a call that is allowed, or that the host is about to ask about.
func Prepare(c *Call, v runtime.Verdict, how Consent) Run {
	b := c.Gate.Bundle
	if !rights.InForce(b) {
		return Run{}
	}
	o, confined := c.confined(v)
	if len(confined) == 0 {
		if c.usesPrefix() && o != nil && c.obstacle(o) == "" {
			c.markFree(o)
		}
		return c.withoutLine(v)
	}
	if why := c.obstacle(o); why != "" {
		return c.unconfined(why)
	}
	t, ok := c.newTicket(o.Script, confined, v, how)
	if !ok {
		return Run{Block: "toolgate could not seal this code. Send the same call again, and the user is asked."}
	}
	run, err := c.issue(t, o.Line)
	if err != nil {
		return Run{Block: "toolgate blocked this call because the sandbox cannot be set up: " + err.Error()}
	}
	return run
}

// Sealable reports whether a call that would ask can run sealed instead.
func Sealable(c *Call, v runtime.Verdict) bool {
	commands := rights.ToSeal(c.Gate, v)
	if len(commands) == 0 || !canSeal() || slices.ContainsFunc(commands, c.hasFailedSealed) {
		return false
	}
	o, confined := c.confined(v)
	if o == nil || c.obstacle(o) != "" || isWhole(o.Script, confined) {
		return false
	}
	_, ok := rights.NewPlanner(c.Gate, c.Getenv).Sealed(commands, "")
	return ok
}

// confined returns the operation that is the call's own line, and those of its commands that are to be confined.
// Text that is typed into a running process is no such line: that process was confined when it started.
func (c *Call) confined(v runtime.Verdict) (*op.Operation, []*op.Command) {
	for i := range v.Operations {
		if o := &v.Operations[i]; o.Line != nil && !c.isTyped(o.Line) {
			return o, rights.Confined(c.Gate, o.Script, v.Effects)
		}
	}
	return nil, nil
}

func (c *Call) isTyped(line *op.Line) bool {
	return line.Words == nil && c.text("text") == line.Text && c.text("command") != line.Text
}

func (c *Call) text(key string) string { return host.Text(host.Get(c.Input, key)) }

// withoutLine sees to the code that a host runs by itself, such as an eval cell, which no wrapper reaches.
func (c *Call) withoutLine(v runtime.Verdict) Run {
	isUnread := func(cell *op.Command) bool { return !cell.Followed }
	for _, o := range v.Operations {
		if o.Code == nil || o.Script == nil {
			continue
		}
		if slices.ContainsFunc(o.Script.Commands, isUnread) || len(rights.Confined(c.Gate, o.Script, v.Effects)) > 0 {
			return Run{Block: c.unconfined("the agent runs this code by itself; use its shell tool").Block}
		}
	}
	return Run{}
}

// unconfined is the run of unread code where there is no sandbox.
func (c *Call) unconfined(why string) Run {
	if b := c.Gate.Bundle; b.ReadOnly || b.Sandbox == bundle.SandboxRequired {
		const rule = "the policy lets code that it cannot read run only in the sandbox"
		return Run{Block: "toolgate blocked this call: " + rule + ", and " + why + "."}
	}
	return Run{Notice: "tests, builds and scripts run without the sandbox: " + why}
}

// obstacle returns why a line cannot be confined, or "".
func (c *Call) obstacle(o *op.Operation) string {
	isOwnLine := o.Line.Words != nil || o.Line.Text == c.text("command")
	switch {
	case c.Store == "":
		return "there is no home directory"
	case c.usesPrefix() && !IsPrefix(c.Getenv(prefixVariable)):
		return cmp.Or(Missing(), prefixVariable+" does not name toolgate; run `toolgate doctor`")
	case !c.usesPrefix() && !c.WayIn, !isOwnLine, c.Tool == "PowerShell":
		return cmp.Or(Missing(), "this agent gives toolgate no way to wrap the command")
	}
	return Missing()
}

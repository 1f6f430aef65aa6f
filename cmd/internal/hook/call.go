package hook

import (
	"fmt"
	"strconv"
	"strings"

	"toolgate/bundle"
	"toolgate/cmd/internal/dialog"
	"toolgate/cmd/internal/journal"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/show"
	"toolgate/runtime"
	"toolgate/runtime/host"
)

// A call is a request for a verdict.
type call struct {
	*request
	session *loader.Session
	verdict runtime.Verdict
	eventID string // omp's own, which the two events of a device share
}

func (r *request) call() (rest func()) {
	c := &call{request: r, eventID: host.Text(host.Get(r.Fields, "event"))}
	err := r.Err
	if err == nil {
		c.session, err = r.Session(r.Cwd)
	}
	if err != nil {
		r.fail(err)
		return nil
	}
	c.verdict = c.session.Decide(r.Call)
	r.notice(c.session, r.Tool, c.verdict)
	if c.verdict.Mode != bundle.Allow {
		return c.settle
	}
	c.allow()
	return nil
}

func (r *request) fail(err error) {
	r.send(reply{Block: "toolgate blocked this call: " + show.Reason(runtime.Failure(err))})
}

// settle takes a call that is not simply allowed to its end.
func (c *call) settle() {
	defer func() {
		if cause := recover(); cause != nil {
			c.fail(fmt.Errorf("%v", cause))
		}
	}()
	if c.session.WantsOpinion(c.verdict) { // before any earlier answer counts, which must not lift Jev's deny
		c.consult()
	}
	switch {
	case c.verdict.Mode == bundle.Allow || c.isApproved():
		c.allow()
	case c.verdict.Mode == bundle.Deny:
		c.block("toolgate denied this call. Do not try to get around this; do the work another way, or ask the user.")
	case !c.hasUI:
		c.block("toolgate blocked this call: it requires approval, which can only be given in the parent interactive session.")
	default:
		c.confirm()
	}
}

func (c *call) consult() {
	storedKey := ""
	if c.JevConfig("").Key == "" {
		storedKey = c.ask(reply{WantsKey: true})
	}
	consultation := c.Consult(c.session, c.Call, storedKey)
	c.unlocked(func() { c.verdict = consultation(c.verdict) })
}

func (c *call) allow() {
	c.send(reply{})
	c.remember("allowed")
}

func (c *call) block(headline string) {
	c.send(reply{Block: headline + "\n" + show.Reason(c.verdict)})
	c.remember("blocked")
	c.log(journal.Block, "")
}

func (c *call) confirm() {
	d := dialog.New(c.Loader, c.session, c.Call, c.verdict)
	c.log(journal.Prompt, "")
	choice := dialog.Choice{Label: dialog.Deny}
	if i, err := strconv.Atoi(c.ask(reply{Dialog: &d})); err == nil && i >= 0 && i < len(d.Choices) {
		choice = d.Choices[i]
	}
	var message reply
	outcome := "approved"
	if choice.Label == dialog.Deny {
		outcome, message.Block = "refused", "The user denied this call when toolgate asked.\n"+show.Reason(c.verdict)
	} else {
		c.approve(choice.Label == dialog.ForSession)
	}
	if choice.Amendment != nil {
		message.Notices = []loader.Notice{c.record(choice)}
	}
	c.send(message)
	c.remember(outcome)
	c.log(journal.Answer, strings.TrimSuffix(choice.Label, ":"))
}

// record writes a choice's rule. If that fails, the user has still allowed this one call.
func (c *call) record(choice dialog.Choice) loader.Notice {
	var file string
	var err error
	view := *c.session.View
	c.unlocked(func() { file, err = view.Record(*choice.Amendment) })
	if err != nil {
		return loader.Notice{Level: loader.Error, Text: "toolgate: allowed once, but the rule is not recorded: " + show.Escape(err.Error())}
	}
	return loader.Notice{Level: loader.Info, Text: "toolgate: recorded " + choice.Code + " in " + show.Escape(show.Tilde(file, c.Home))}
}

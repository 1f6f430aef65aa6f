package hook

import (
	"crypto/sha256"
	"slices"

	"toolgate/bundle"
	"toolgate/runtime"
	"toolgate/runtime/host/omp"
)

// A grant names one thing that the user has allowed in one project.
type grant [sha256.Size]byte

// approvals are the user's answers that outlast their dialogs.
type approvals struct {
	granted map[grant]bool     // for the session
	devices map[string][]grant // in a device's first event, by its id
}

// maxDevices bounds the approvals of devices whose second event never came.
const maxDevices = 64

func (c *call) grants() (all []grant) {
	for i := range c.verdict.Findings {
		f := &c.verdict.Findings[i]
		if f.Cause == runtime.NoOpinion {
			continue
		}
		name := c.session.Workspace.Root + "\xff" + f.Identity()
		if f.Operand && f.Command != nil { // to let cat open a file is not to let curl
			name += "\xff" + f.Command.Written
		}
		all = append(all, sha256.Sum256([]byte(name)))
	}
	return all
}

func (c *call) approve(forSession bool) {
	grants := c.grants()
	if forSession {
		for _, g := range grants {
			c.granted[g] = true
		}
	}
	if _, isDevice := omp.Unwrap(c.Call); isDevice && c.eventID != "" {
		if len(c.devices) >= maxDevices {
			clear(c.devices)
		}
		c.devices[c.eventID] = grants
	}
}

// isApproved reports whether the user has already answered all that a verdict asks.
func (c *call) isApproved() bool {
	justGiven := c.takeDeviceApproval()
	firm := slices.ContainsFunc(c.verdict.Findings, func(f runtime.Finding) bool { return f.AlwaysAsk })
	isOpen := func(g grant) bool { return !slices.Contains(justGiven, g) && (firm || !c.granted[g]) }
	grants := c.grants()
	return c.verdict.Mode == bundle.Confirm && len(grants) > 0 && !slices.ContainsFunc(grants, isOpen)
}

// takeDeviceApproval returns, once, what was approved in the first event of the call whose second this is.
func (c *call) takeDeviceApproval() []grant {
	grants := c.devices[c.eventID]
	delete(c.devices, c.eventID)
	if _, isFirst := omp.Unwrap(c.Call); isFirst {
		return nil
	}
	return grants
}

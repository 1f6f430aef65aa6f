package sandbox

import (
	"encoding/json"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"toolgate/bundle"
	"toolgate/cmd/internal/answers"
	"toolgate/runtime"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/rights"
)

// A record says what the sandbox has refused one command in one project. When the command is sent again, that is asked.
type record struct {
	Openings []rights.Opening
	Sealed   bool // it has failed sealed
}

// recordLife is how long a refusal waits for its command. An answer that lasts is kept with the other answers.
const recordLife = time.Hour

// maxOpenings is as many paths as one dialog asks about.
const maxOpenings = 4

// keyOf names a command in this project.
func (c *Call) keyOf(command *op.Command) string {
	return digest(c.Gate.Workspace.Root, command.Dir, command.Written, command.Document)
}

// recordFile gives each record a folder, so that a new one sweeps away the old.
func (c *Call) recordFile(key string) string {
	return folderOf(c.Store) + "/refusals/" + key + "/record"
}

func recall(file string) record {
	info, err := os.Stat(file)
	if err != nil || time.Since(info.ModTime()) > recordLife {
		return record{}
	}
	if r, err := load[record](file); err == nil {
		return *r
	}
	return record{}
}

// remember adds to a record. If that fails, the command is only refused again.
func remember(file string, more record) {
	r := recall(file)
	r.Sealed = r.Sealed || more.Sealed
	for _, o := range more.Openings {
		if !slices.Contains(r.Openings, o) {
			r.Openings = append(r.Openings, o)
		}
	}
	if data, err := json.Marshal(r); err == nil {
		_ = save(file, data, recordLife)
	}
}

// forget drops what a command was refused, but not that it has failed sealed.
func forget(file string) {
	sealed := recall(file).Sealed
	if os.Remove(file) == nil && sealed {
		remember(file, record{Sealed: true})
	}
}

func (c *Call) hasFailedSealed(command *op.Command) bool {
	return recall(c.recordFile(c.keyOf(command))).Sealed
}

// Found returns the effects that a call has beyond those of a first verdict: what the sandbox has refused its commands
// before.
func Found(c *Call, v runtime.Verdict) (found []op.Effect) {
	if !rights.InForce(c.Gate.Bundle) || c.Gate.Bundle.ReadOnly || v.Mode == bundle.Deny {
		return nil
	}
	o, confined := c.confined(v)
	if len(confined) == 0 {
		return nil
	}
	lost := c.lostPrefix() && c.Gate.Bundle.Sandbox == bundle.SandboxOn
	if !lost && c.obstacle(o) != "" {
		return nil
	}
	for _, command := range confined {
		openings := recall(c.recordFile(c.keyOf(command))).Openings
		if lost || rights.ChangesSystem(command) {
			openings = []rights.Opening{{Kind: bundle.RunUnknown}}
		}
		for _, opening := range openings {
			found = append(found, opening.Effects(c.Gate.Workspace, command)...)
		}
	}
	given := answers.Call{Call: c.Call, Store: c.Store, Workspace: c.Gate.Workspace, SessionID: c.Session}
	for _, e := range given.Opened(v.Operations) {
		if e.Command == nil {
			e.Command = confined[0]
		}
		isSame := func(other op.Effect) bool {
			return other.Kind == e.Kind && other.Path == e.Path && other.Command.Is(e.Command)
		}
		if e.Refused && !slices.ContainsFunc(found, isSame) {
			found = append(found, e)
		}
	}
	return found
}

// Declined forgets the refusals of a call that the user has said no to, so that it runs confined again.
func Declined(c *Call, v runtime.Verdict) {
	for _, e := range v.Effects {
		if e.Refused && e.Command != nil {
			forget(c.recordFile(c.keyOf(e.Command)))
		}
	}
}

// After reads the output of a call that has run with a ticket. It returns a note for the model, and the refusals for
// the log.
func After(c *Call, file, output string, failed bool) (note string, refused []op.Effect) {
	if c.usesPrefix() {
		file = c.ranTicket()
	}
	t, err := load[ticket](file)
	if err != nil {
		return "", nil
	}
	for _, key := range t.Forget {
		forget(c.recordFile(key))
	}
	grants, said := t.Grants, complaints(output)
	if t.Whole {
		grants = append(grants, grant{Name: "the line", Dir: c.Gate.Workspace.Cwd, Keys: t.Others, Rights: t.Line})
	}
	var notes []string
	for _, g := range grants {
		var r record
		if g.Rights.Sealed {
			_ = os.Remove(g.Rights.Temp) // only if it is empty
			r.Sealed = failed || holdsAny(output, refusals+"|"+sealedFailures)
		} else if said != nil {
			r.Openings = c.openings(&g, said, failed)
		}
		if r.Sealed {
			notes = append(notes, sealedNote)
		}
		for _, o := range r.Openings {
			notes = append(notes, noteOn(o))
			command := &op.Command{Written: g.Name, Words: []string{g.Name}}
			refused = append(refused, o.Effects(c.Gate.Workspace, command)[0])
		}
		r.Openings = slices.DeleteFunc(r.Openings, func(o rights.Opening) bool { return o.Closed })
		for _, key := range g.Keys {
			if r.Sealed || len(r.Openings) > 0 {
				remember(c.recordFile(key), r)
			}
		}
	}
	slices.Sort(notes)
	return strings.Join(slices.Compact(notes), "\n"), refused
}

// openings returns what a grant would need so that some complaints end.
func (c *Call) openings(g *grant, said []complaint, failed bool) (all []rights.Opening) {
	ws, unexplained := c.Gate.Workspace, false
	p := rights.NewPlanner(c.Gate, c.Getenv)
	for _, complaint := range said {
		explained := false
		for _, a := range complaint.attempts(g.Dir, ws.RealHome()) {
			o, isRefused := p.Refusal(&g.Rights, a)
			explained = explained || isRefused || a.Sure || ws.Locate("/", a.Path).Exists
			covers := func(other rights.Opening) bool { return other.Kind == o.Kind && paths.Holds(other.Path, o.Path) }
			if isRefused && len(all) < maxOpenings && !slices.ContainsFunc(all, covers) {
				all = append(all, o)
			}
		}
		unexplained = unexplained || !explained
	}
	if all == nil && unexplained && failed {
		return []rights.Opening{{Kind: bundle.RunUnknown, Closed: c.Gate.Bundle.ReadOnly}}
	}
	return all
}

// sealedFailures show that code has failed, even where a pipe hides its exit code.
const sealedFailures = "Traceback (most recent|EPERM|EAI_AGAIN|ENOTFOUND|Error:"

const (
	sealedNote = "toolgate ran this inline code sealed: it could write only in $TMPDIR, and had no network, " +
		"signals or secrets. If it failed for that reason, send the same call again, and the user is asked."
	sendAgain = " If that is needed, send the same call again, and the user is asked. Do not try another way round it."
)

func noteOn(o rights.Opening) string {
	note := "toolgate's sandbox did not let this command change " + strconv.Quote(o.Path) + "."
	switch {
	case o.Path == "":
		note = "This command ran in toolgate's sandbox, which may be what refused it."
	case o.Kind == bundle.ReadSecret:
		note = "toolgate's sandbox did not let this command read " + strconv.Quote(o.Path) + "."
	}
	if o.Closed {
		return note + " The policy does not allow it; do not try another way round it."
	}
	return note + sendAgain
}

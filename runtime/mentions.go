package runtime

import (
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/budget"
	"toolgate/runtime/host/omp"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

var policyNames = []string{PolicyFile, LocalFile, AutoFile}

// mentions asks about a command that names toolgate's own files, as in frob tool-permissions.json: what frob does is not known.
// Commands inside a script file are exempt. They ask only if they are seen to change such a file.
func (d *decision) mentions(o *op.Operation) {
	about := Finding{Tool: bundle.Terminal}
	explained := false
	if o.Script != nil {
		for c := range op.All(o.Script.Commands) {
			switch reason := whatItNames(c); {
			case reason == "":
			case d.changesOwnFile(c): // one reason is enough
				explained = true
			default:
				about.Input, about.Command = c.Written, c
				d.floor(bundle.Confirm, about, reason)
				return
			}
		}
	}
	// No command holds a here-document, or text that does not parse.
	inName := func(in paths.Place) bool { return namesPolicy(in.Name) }
	if !explained && o.Line != nil && namesPolicy(o.Line.Text) || slices.ContainsFunc(o.Inputs, inName) {
		d.floor(bundle.Confirm, about, "it names a policy file")
	}
}

func (d *decision) changesOwnFile(c *op.Command) bool {
	return d.Workspace.Budget.Spend(len(d.ruled)*budget.Scan) &&
		slices.ContainsFunc(d.ruled, func(f Finding) bool { return f.Command == c && f.Reason == changesToolgate })
}

func whatItNames(c *op.Command) string {
	switch {
	case c.InScript:
	case namesPolicy(c.Written) || slices.ContainsFunc(c.Plain, namesPolicy):
		return "it names a policy file"
	case len(c.Use.Chain) > 0 && !c.Use.Traits.Is(program.Interpreter): // its files are known, and to read the log is fine
	case strings.Contains(c.Written, omp.StoreDir) || strings.Contains(c.Document, omp.StoreDir):
		return "it names the folder of toolgate's approvals, and what it does there is not known"
	}
	return ""
}

// namesPolicy ignores letter case. It runs on every command, so it looks closely only around each dot.
func namesPolicy(text string) bool {
	for after := 0; ; {
		dot := strings.IndexByte(text[after:], '.')
		after += dot + 1
		end := after + len("json")
		if dot < 0 || end > len(text) {
			return false
		}
		endsHere := func(name string) bool { return end >= len(name) && strings.EqualFold(text[end-len(name):end], name) }
		if text[after]|0x20 == 'j' && slices.ContainsFunc(policyNames, endsHere) {
			return true
		}
	}
}

package runtime

import (
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
)

var policyNames = []string{PolicyFile, LocalFile, AutoFile}

// mentions applies the floor on a command that names a policy file, which catches programs whose files are not known.
// A script may name one: what it is seen to change asks all the same.
func (d *decision) mentions(o *op.Operation) {
	about := Finding{Tool: bundle.Terminal}
	if c := namingCommand(o.Script); c != nil {
		about.Input, about.Command = c.Written, c
	} else if !textNamesPolicy(o) {
		return
	}
	d.floor(bundle.Confirm, about, "it names a policy file")
}

func namingCommand(script *op.Script) *op.Command {
	if script == nil {
		return nil
	}
	for c := range op.All(script.Commands) {
		if !c.InScript && (namesPolicy(c.Written) || slices.ContainsFunc(c.Plain, namesPolicy)) {
			return c
		}
	}
	return nil
}

// textNamesPolicy also sees what no command holds: here-documents, and text that does not parse.
func textNamesPolicy(o *op.Operation) bool {
	return o.Line != nil && namesPolicy(o.Line.Text) || slices.ContainsFunc(o.Inputs, func(in paths.Place) bool { return namesPolicy(in.Name) })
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

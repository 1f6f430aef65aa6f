package runtime

import (
	"slices"
	"strings"
	"unsafe"

	"toolgate/bundle"
	"toolgate/runtime/omp"
	"toolgate/runtime/shell"
)

var policyNames = []string{PolicyFile, LocalFile, AutoFile}

// mentions applies the floor on a command that names a policy file, which catches programs whose files are not known.
func (d *decision) mentions(op *omp.Operation) {
	about := Finding{Tool: bundle.Terminal}
	if c := namingCommand(op.Script); c != nil {
		about.Input, about.Command = c.Written, c
	} else if !textNamesPolicy(d.call) {
		return
	}
	d.floor(bundle.Confirm, about, "it names a policy file")
}

func namingCommand(script *shell.Script) *shell.Command {
	if script == nil {
		return nil
	}
	for c := range shell.All(script.Commands) {
		if namesPolicy(c.Written) || slices.ContainsFunc(c.Plain, namesPolicy) {
			return c
		}
	}
	return nil
}

// textNamesPolicy also sees what no command holds: here-documents, and text that does not parse.
func textNamesPolicy(call omp.Call) (found bool) {
	omp.Strings(call.Input, func(text []byte) {
		found = found || namesPolicy(unsafe.String(unsafe.SliceData(text), len(text))) // it is only looked at
	})
	return found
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

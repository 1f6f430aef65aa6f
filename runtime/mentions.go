package runtime

import (
	"slices"
	"strings"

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
	omp.Strings(call.Input, func(text []byte) { found = found || namesPolicy(text) })
	return found
}

// namesPolicy ignores letter case. It runs on every command, so it copies nothing but a likely name.
func namesPolicy[Text string | []byte](text Text) bool {
	for dot := 0; dot+len(".json") <= len(text); dot++ {
		if text[dot] != '.' || text[dot+1]|0x20 != 'j' {
			continue
		}
		end := dot + len(".json")
		for _, name := range policyNames {
			if from := end - len(name); from >= 0 && strings.EqualFold(string(text[from:end]), name) {
				return true
			}
		}
	}
	return false
}

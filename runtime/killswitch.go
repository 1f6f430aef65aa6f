package runtime

import (
	"bytes"
	"path"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/host/omp"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

// switches are other programs' files that omp reads too, with the keys in them that can switch the gate off.
var switches = []struct{ files, keys string }{
	{omp.ForeignSettings, `disabledextensions \u004 \u005 \u006 \u007`}, // escaped letters may spell the key
	{omp.DotenvFiles, "pi_coding_agent_dir pi_config_dir omp_profile"},
}

// switchKeys returns the keys that matter in a file, if any do.
func switchKeys(name string) string {
	folder, base := path.Split(name)
	for _, s := range switches {
		if wordlist.Has(s.files, base) || wordlist.Has(s.files, name[strings.LastIndexByte(strings.TrimSuffix(folder, "/"), '/')+1:]) {
			return s.keys
		}
	}
	return ""
}

const (
	maxSettings = 1 << 20 // far above the size of a settings file

	// What a search for the keys costs, in the budget's steps.
	fileCost, byteCost = 100_000, 10
)

// switchesOff reports whether a settings file has such a key, or may get one from the call or from a file that the call reads.
func (d *decision) switchesOff(name string, file *op.File) (found bool) {
	keys := switchKeys(name)
	if keys == "" || file.Role == program.Delete {
		return false
	}
	search := func(text []byte) {
		if found || !d.Workspace.Budget.Spend(byteCost*(1+len(text))) {
			return
		}
		text = bytes.ToLower(text)
		for key := range strings.FieldsSeq(keys) {
			found = found || bytes.Contains(text, []byte(key))
		}
	}
	searchFile := func(place *paths.Place) bool {
		if place.Exists && !place.Dir && d.Workspace.Budget.Spend(fileCost) {
			text, _ := paths.ReadFile(place.Path, maxSettings) // what cannot be read cannot be copied either
			search(text)
			found = found || len(text) > maxSettings
		}
		return !found && d.Workspace.Budget.Spend(byteCost)
	}
	if searchFile(&file.Place) {
		for _, o := range d.Operations {
			if search([]byte(o.Content)); o.Line != nil {
				search([]byte(o.Line.Text + strings.Join(o.Line.Words, " ") + strings.Join(o.Line.Assigns, " ")))
			}
		}
		d.sources(searchFile)
	}
	return found
}

// sources yields the files whose contents the call could put elsewhere.
func (d *decision) sources(yield func(*paths.Place) bool) {
	for _, o := range d.Operations {
		for i := 0; o.Tool == bundle.MovePath && i < len(o.Inputs); i++ {
			if !yield(&o.Inputs[i]) {
				return
			}
		}
		if o.Script == nil {
			continue
		}
		for c := range op.All(o.Script.Commands) {
			for i := range c.Files {
				if !yield(&c.Files[i].Place) {
					return
				}
			}
		}
	}
}

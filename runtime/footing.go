package runtime

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"unsafe"

	"toolgate/bundle"
	"toolgate/runtime/omp"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/shell"
)

// The names of the policy files.
const (
	PolicyFile = "tool-permissions.json"
	LocalFile  = "tool-permissions.local.json"
	AutoFile   = "auto-mode.json"
)

var policyNames = []string{PolicyFile, LocalFile, AutoFile}

// vitalEntries are what, in a .omp folder or an agent directory, holds the policy or the gate, or can switch it off.
const vitalEntries = PolicyFile + " " + LocalFile + " " + AutoFile +
	" toolgate extensions hooks tools plugins config.yml config.yaml settings.json plugin-overrides.json omp-plugins.lock.json mcp.json .mcp.json .env"

// switches are other programs' files that omp reads too, with the keys in them that can switch the gate off.
var switches = []struct{ files, keys string }{
	{
		".claude/settings.json .claude/settings.local.json .codex/config.toml .gemini/settings.json .cursor/settings.json opencode.json opencode.jsonc",
		`disabledextensions \u00`, // an escape may spell the key
	},
	{".env .env.local", "pi_coding_agent_dir pi_config_dir omp_profile"},
}

// A footing is where the gate's own files really are. All paths are resolved, and in lower case.
type footing struct {
	folders []string // like .omp, whatever their names
	vital   []string
}

func (g *Gate) stands() *footing {
	if g.footing != nil {
		return g.footing
	}
	ws, f := g.Workspace, &footing{}
	add := func(list *[]string, name string) {
		if place := ws.Locate(ws.Cwd, name); !place.Unknown {
			*list = append(*list, strings.ToLower(place.Path))
		}
	}
	for _, name := range g.Bundle.Files {
		add(&f.vital, name)
	}
	if ws.Binary != "" {
		add(&f.vital, ws.Binary)
	}
	for _, folder := range slices.Compact([]string{ws.Cwd + "/.omp", ws.Root + "/.omp", ws.Home + "/.omp", ws.Home + "/.omp/agent", ws.AgentDir}) {
		add(&f.folders, folder)
		entries, _ := ws.ReadDir(folder) // a folder that is not there holds nothing
		for _, entry := range entries {
			if !program.HasWord(vitalEntries, strings.ToLower(entry.Name())) {
				continue
			}
			if add(&f.vital, folder+"/"+entry.Name()); entry.Name() == "extensions" {
				add(&f.vital, folder+"/extensions/toolgate/index.ts")
			}
		}
	}
	if !ws.Budget.Exhausted() {
		g.footing = f
	}
	return f
}

// undermines reports whether a change to a file changes what the gate stands on.
func (d *decision) undermines(file *shell.File, c *shell.Command) bool {
	removes := file.Role.Is(program.Delete|program.Move) && !file.Role.Is(program.Into) && (c == nil || !c.Use.Has(program.Filter)) ||
		file.Role.Is(program.Delete) && file.Role.Is(program.Into)
	wholesale := removes || file.Role.Is(program.Into) || c != nil && c.Use.Traits.Is(program.Recursive)
	for _, name := range slices.Compact([]string{file.Name, file.Spelled}) {
		if d.switchesOff(strings.ToLower(name), file) || inOmpFolder(strings.ToLower("/"+name), wholesale) {
			return true
		}
	}
	if file.Path == "" {
		return false
	}
	name, f := strings.ToLower(file.Path), d.stands()
	for _, folder := range f.folders {
		if rest, ok := paths.Below(folder, name); ok && isVital(rest, wholesale) {
			return true
		}
	}
	return slices.ContainsFunc(f.vital, func(vital string) bool { return paths.Holds(vital, name) || removes && paths.Holds(name, vital) }) ||
		file.Linked && slices.ContainsFunc(append(slices.Clip(d.Bundle.Files), d.Workspace.Binary), func(own string) bool { return paths.SameFile(own, file.Path) })
}

// inOmpFolder goes by names alone, since omp reads the .omp folder of wherever it is started.
func inOmpFolder(name string, wholesale bool) bool {
	for rest, found := name+"/", true; found; {
		if _, rest, found = strings.Cut(rest, "/.omp/"); found && isVital(strings.TrimSuffix(rest, "/"), wholesale) {
			return true
		}
		rest = "/" + rest
	}
	return false
}

// isVital takes a path below a .omp folder. The folders on the way to a vital entry count for what replaces or removes them whole.
func isVital(rest string, wholesale bool) bool {
	first, rest, _ := strings.Cut(rest, "/")
	if first == "profiles" {
		_, rest, _ = strings.Cut(rest, "/")
		first, rest, _ = strings.Cut(rest, "/")
	}
	if first == "agent" {
		first, _, _ = strings.Cut(rest, "/")
	}
	return program.HasWord(vitalEntries, first) || first == "" && wholesale || strings.Contains(first, paths.Show(paths.Hole))
}

// maxSettings is far above the size of a settings file.
const maxSettings = 1 << 20

// switchesOff reports whether a settings file has a dangerous key, or may get one from the call or from a file that the call reads.
func (d *decision) switchesOff(name string, file *shell.File) (found bool) {
	i := slices.IndexFunc(switches, func(s struct{ files, keys string }) bool {
		return program.HasWord(s.files, path.Base(name)) || program.HasWord(s.files, path.Base(path.Dir(name))+"/"+path.Base(name))
	})
	if i < 0 || file.Role == program.Delete {
		return false
	}
	search := func(text []byte) {
		text = bytes.ToLower(text)
		for key := range strings.FieldsSeq(switches[i].keys) {
			found = found || bytes.Contains(text, []byte(key))
		}
	}
	omp.Strings(d.call.Input, search)
	for place := range d.places {
		if found || !place.Exists || place.Dir {
			continue
		}
		if !d.Workspace.Budget.Spend(100_000) {
			break
		}
		text, _ := paths.ReadFile(place.Path, maxSettings) // what cannot be read cannot be copied either
		d.Workspace.Budget.Spend(10 * len(text))
		search(text)
	}
	return found
}

// places yields every file that the call names.
func (d *decision) places(yield func(*paths.Place) bool) {
	for _, op := range d.Operations {
		for i := range op.Inputs {
			if !yield(&op.Inputs[i]) {
				return
			}
		}
		if op.Script == nil {
			continue
		}
		for c := range shell.All(op.Script.Commands) {
			for i := range c.Files {
				if !yield(&c.Files[i].Place) {
					return
				}
			}
		}
	}
}

// mentions applies the floor on naming a policy file, which catches programs whose files are not known.
func (d *decision) mentions(script *shell.Script) {
	about, found := Finding{Tool: bundle.Terminal}, false
	for c := range shell.All(script.Commands) {
		if found = namesPolicy(c.Written) || slices.ContainsFunc(c.Plain, namesPolicy); found {
			about.Input, about.Command = c.Written, c
			break
		}
	}
	omp.Strings(d.call.Input, func(text []byte) { found = found || namesPolicy(unsafe.String(unsafe.SliceData(text), len(text))) })
	if found {
		d.floor(bundle.Confirm, about, "it names a policy file")
	}
}

func namesPolicy(text string) bool {
	for end := 0; ; {
		dot := strings.IndexByte(text[end:], '.')
		if end += dot + 1; dot < 0 || end+len("json") > len(text) {
			return false
		}
		if text[end]|0x20 != 'j' {
			continue
		}
		for _, name := range policyNames {
			if from := end + len("json") - len(name); from >= 0 && strings.EqualFold(text[from:end+len("json")], name) {
				return true
			}
		}
	}
}

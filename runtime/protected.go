package runtime

import (
	"slices"
	"strings"

	"toolgate/runtime/host/omp"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

// The names of the policy files.
const (
	PolicyFile = "tool-permissions.json"
	LocalFile  = "tool-permissions.local.json"
	AutoFile   = "auto-mode.json"
)

// vitalEntries are what, in a .omp folder or an agent directory, holds the policy or the gate, or can switch it off.
const vitalEntries = PolicyFile + " " + LocalFile + " " + AutoFile +
	" toolgate extensions hooks tools plugins config.yml config.yaml settings.json plugin-overrides.json omp-plugins.lock.json mcp.json .mcp.json .env"

// A protected is where the gate's own files really are. All paths are resolved, and in lower case.
type protected struct {
	folders []string // like .omp, whatever their names
	vital   []string
}

func (g *Gate) protectedPaths() *protected {
	if g.protected != nil {
		return g.protected
	}
	ws, f := g.Workspace, &protected{}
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
			if !wordlist.Has(vitalEntries, strings.ToLower(entry.Name())) {
				continue
			}
			add(&f.vital, folder+"/"+entry.Name())
			if entry.Name() == "extensions" { // the file may be a link to elsewhere
				add(&f.vital, folder+"/"+omp.ExtensionFile)
			}
		}
	}
	if !ws.Budget.Exhausted() {
		g.protected = f
	}
	return f
}

// touchesProtected reports whether a change to a file changes what the gate stands on.
func (d *decision) touchesProtected(file *op.File, c *op.Command) bool {
	removed := isRemoved(file, c)
	wholesale := removed || file.Role.Is(program.Into) || c != nil && c.Use.Traits.Is(program.Recursive)
	for _, name := range slices.Compact([]string{file.Name, file.Spelled}) {
		if inOmpFolder(strings.ToLower("/"+name), wholesale) || d.switchesOff(strings.ToLower(name), file) {
			return true
		}
	}
	if file.Path == "" {
		return false
	}
	return d.protectedPaths().includes(strings.ToLower(file.Path), removed, wholesale) || file.Linked && d.isOwnFile(file.Path)
}

// isRemoved reports whether a file goes, with all that it holds.
func isRemoved(file *op.File, c *op.Command) bool {
	if file.Role.Is(program.Into) {
		return file.Role.Is(program.Delete) // as by rsync --delete
	}
	return file.Role.Is(program.Delete|program.Move) && (c == nil || !c.Use.Has(program.Filter))
}

func (f *protected) includes(name string, removed, wholesale bool) bool {
	for _, folder := range f.folders {
		if rest, ok := paths.Below(folder, name); ok && isVital(rest, wholesale) {
			return true
		}
	}
	return slices.ContainsFunc(f.vital, func(vital string) bool { return paths.Holds(vital, name) || removed && paths.Holds(name, vital) })
}

// isOwnFile finds a policy file or the binary behind a hard link.
func (g *Gate) isOwnFile(name string) bool {
	same := func(own string) bool { return paths.SameFile(own, name) }
	return slices.ContainsFunc(g.Bundle.Files, same) || same(g.Workspace.Binary)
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
	return wordlist.Has(vitalEntries, first) || first == "" && wholesale || strings.Contains(first, paths.Show(paths.Hole))
}

package rights

import (
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"toolgate/runtime"
	"toolgate/runtime/budget"
	"toolgate/runtime/effect"
	"toolgate/runtime/host"
	"toolgate/runtime/host/hosts"
	"toolgate/runtime/paths"
)

// A Planner works out the rights of one call's commands, from the disk as it is now.
type Planner struct {
	gate   *runtime.Gate
	ws     *paths.Workspace
	getenv func(string) string

	common    Rights   // of every confined command
	essential []string // the folder of the global policy, and the store
	protected []string // those, and all else that no owning makes writable
	path      []string // the folders of the PATH, resolved
}

// NewPlanner looks at the disk. The variables must be the user's own, and none that a repository has set.
func NewPlanner(g *runtime.Gate, getenv func(string) string) *Planner {
	p := &Planner{gate: g, ws: g.Workspace, getenv: getenv, common: Rights{Read: []string{"/"}}}
	p.ws.Budget = budget.Budget{}
	for folder := range strings.SplitSeq(getenv("PATH"), ":") {
		add(&p.path, p.ws.Resolve(folder))
	}
	p.hideSecrets()
	p.protect()
	p.openWorkspace()
	p.openTemp()
	p.openCaches()
	return p
}

// protect finds toolgate's own files, the agents' settings, the folders of the PATH and the start-up files.
func (p *Planner) protect() {
	ws, home := p.ws, p.ws.RealHome()
	add(&p.essential, ws.Resolve(ws.AgentDir))
	add(&p.essential, ws.Resolve(home+"/"+host.StoreDir))
	p.protected = slices.Clone(p.essential)
	others := slices.Concat(p.gate.Bundle.Files, p.path, []string{ws.Binary, ws.Binary + "-hook"})
	for _, h := range hosts.All {
		others = append(others, h.Protected.ConfigDir(home, p.getenv))
	}
	for _, folder := range []string{home, home + "/.config"} {
		for _, name := range p.entries(folder) {
			if effect.RunsByItself(name, name, ws) {
				others = append(others, name)
			}
		}
	}
	for _, name := range others { // to protect one where work is done would stop all new files beside it
		if place := ws.Locate(ws.Cwd, name); name != "" && !ws.Owns(&place) && !isOpen(ws, place.Path) {
			add(&p.protected, place.Path)
		}
	}
	p.common.ReadOnly = append(slices.Clip(p.protected), home) // a temporary folder may hold it
}

// isOwnFile reports whether a path is, or lies in, toolgate's binary, store or policy.
func (p *Planner) isOwnFile(name string) bool {
	isPolicy := slices.ContainsFunc(p.gate.Bundle.Files, func(file string) bool { return p.ws.Resolve(file) == name })
	isBinary := name == p.ws.Binary || name == p.ws.Binary+"-hook" || name+"-hook" == p.ws.Binary
	return isPolicy || isBinary || innermost(name, p.essential) != ""
}

// roots returns the folders of the workspace. One that holds the home directory does not make all of that its own.
func (p *Planner) roots() (roots []string) {
	for _, root := range append([]string{p.ws.Root}, p.ws.Folders...) {
		if !paths.Holds(root, p.ws.RealHome()) {
			add(&roots, root)
		}
	}
	return roots
}

func (p *Planner) openWorkspace() {
	list := &p.common.Write
	if p.gate.Bundle.ReadOnly {
		list = &p.common.ReadOnly
	}
	for _, root := range append(p.roots(), gitDir(p.ws)) {
		if innermost(root, p.essential) == "" {
			add(list, root)
		}
	}
}

func (p *Planner) openTemp() {
	r := &p.common
	for _, name := range append(strings.Fields(tempFolders), p.temp()) {
		if folder := p.ws.Resolve(name); !slices.Contains(r.ReadOnly, folder) {
			add(&r.Write, folder)
		}
	}
	if temp := p.temp(); !r.Writes(temp) || Within(temp, r.Hidden) != nil { // it may hold the home directory
		r.Temp = temp + "/toolgate-" + strconv.Itoa(os.Getuid())
		r.Write, r.NewFolders = append(r.Write, r.Temp), append(r.NewFolders, r.Temp)
	}
}

func (p *Planner) temp() string {
	if folder := p.ws.Locate("/", p.ws.Temp); p.ws.Temp != "" && folder.Dir && p.ws.Owns(&folder) {
		return folder.Path
	}
	return p.ws.Resolve("/tmp")
}

func (p *Planner) openCaches() {
	for _, row := range caches {
		for _, name := range p.expandAll(row.needed + " " + row.others) {
			if p.ws.Locate("/", name).Exists {
				p.open(&p.common, name)
			}
		}
		isMissing := func(name string) bool { return !p.ws.Locate("/", name).Exists }
		lacksOne := slices.ContainsFunc(p.expandAll(row.needed), isMissing)
		if lacksOne && slices.ContainsFunc(strings.Fields(row.programs), p.isInstalled) {
			p.makeCaches(&p.common, row.needed)
		}
	}
}

func (p *Planner) makeCaches(r *Rights, names string) {
	for _, name := range p.expandAll(names) {
		p.open(r, name)
	}
}

// open makes a path writable, and has it made if it is missing. It does not follow a link that a confined command may
// have left.
func (p *Planner) open(r *Rights, name string) {
	place := p.ws.Locate("/", name)
	isReadOnly := p.gate.Bundle.ReadOnly && innermost(place.Path, p.roots()) != ""
	if place.Unknown || isReadOnly || paths.Holds(place.Path, p.ws.RealHome()) {
		return
	}
	for part := name; place.Path != name && part != "/"; part = path.Dir(part) {
		if folder := p.ws.Resolve(path.Dir(part)); r.Writes(folder) && p.ws.IsLink(folder+"/"+path.Base(part)) {
			return
		}
	}
	if add(&r.Write, place.Path); !place.Exists {
		add(&r.NewFolders, place.Path)
	}
}

// isInstalled reports whether a program is on the PATH, in a folder that is neither the workspace's nor temporary.
func (p *Planner) isInstalled(name string) bool {
	return slices.ContainsFunc(p.path, func(folder string) bool {
		return !isOpen(p.ws, folder) && p.ws.ID(folder+"/"+name) != paths.FileID{}
	})
}

func (p *Planner) expandAll(list string) (names []string) {
	for name := range strings.FieldsSeq(list) {
		add(&names, p.expand(name))
	}
	return names
}

// expand returns the absolute path for one that begins with ~ or a variable, or "" if there is none.
func (p *Planner) expand(name string) string {
	if first, rest, _ := strings.Cut(name, "/"); strings.HasPrefix(first, "$") {
		value, _, _ := strings.Cut(p.getenv(first[1:]), ":")
		for _, usual := range usualValues {
			if usual.name == first[1:] && !path.IsAbs(value) {
				value = p.expand(usual.value)
			}
		}
		if !path.IsAbs(value) {
			return ""
		}
		name = value + "/" + rest
	}
	if name = fromHome(p.ws, name); !path.IsAbs(name) {
		return ""
	}
	return path.Clean(name)
}

func fromHome(ws *paths.Workspace, name string) string {
	if name == "~" || strings.HasPrefix(name, "~/") {
		return ws.RealHome() + name[1:]
	}
	return name
}

// entries returns the paths of what a folder holds.
func (p *Planner) entries(folder string) []string {
	type folderKey string
	return paths.Cached(p.ws, folderKey(folder), func() (names []string) {
		entries, _ := p.ws.ReadDir(folder) // what cannot be listed holds nothing that is known
		for _, entry := range entries {
			names = append(names, path.Join(folder, entry.Name()))
		}
		slices.Sort(names)
		return names
	})
}

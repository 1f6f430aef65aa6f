package protect

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"toolgate/bundle"
	"toolgate/runtime/host"
	"toolgate/runtime/host/hosts"
	"toolgate/runtime/paths"
)

// places are what the names of protected files do not tell: where links and variables have put them.
type places struct {
	own     []string // toolgate's files, resolved
	aliases []alias
}

// An alias says that a resolved path goes by another name too: ~/dotfiles/claude is ~/.claude. Both are in lower case.
type alias struct {
	path, name string
	needed     bool // so it is not to be removed with a folder above it
}

// protectedPlaces looks at the disk for the first change to a file, and again once the workspace has forgotten it.
func (g *Guard) protectedPlaces() *places {
	type key struct{ *bundle.Bundle }
	return paths.Cached(g.Workspace, key{g.Bundle}, g.findPlaces)
}

func (g *Guard) findPlaces() *places {
	ws, p := g.Workspace, &places{}
	own := append(slices.Clip(g.Bundle.Files), ws.RealHome()+"/"+host.StoreDir)
	if ws.Binary != "" { // it is either of the two
		folder := path.Dir(ws.Binary)
		own = append(own, ws.Binary, folder+"/"+hookBinary)
		if path.Base(ws.Binary) == hookBinary {
			own = append(own, folder+"/toolgate")
		}
	}
	for _, sought := range g.Bundle.Extended { // to make one that is missing would change the policy too
		own = append(own, sought.Path)
	}
	for _, name := range own {
		if place := ws.Locate(ws.Cwd, name); name != "" && !place.Unknown {
			p.own = append(p.own, place.Path)
		}
	}
	p.addFolder(ws, ws.AgentDir, ws.RealHome()+"/"+host.GlobalDir)
	for _, h := range hosts.All {
		p.addHost(ws, h.Protected)
	}
	for _, dir := range slices.Compact([]string{ws.Cwd, ws.Root, ws.RealHome()}) {
		for _, name := range settingsFolders() {
			folder := dir + "/" + name
			p.addFolder(ws, folder, folder)
		}
	}
	return p
}

// settingsFolders returns the names, such as .claude, of the folders in a project or the home directory that the gate
// depends on.
var settingsFolders = sync.OnceValue(func() (names []string) {
	for _, files := range protectedFiles {
		for name := range strings.FieldsSeq(files.In) {
			if isNeeded(files) && name[0] == '.' && !strings.Contains(name, "/") && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
})

// addHost adds the folder of a host's settings, and the file there that loads the gate, which may be a link to
// anywhere.
func (p *places) addHost(ws *paths.Workspace, protection *host.Protection) {
	usual := protection.UsualDir(ws.RealHome())
	for _, dir := range slices.Compact([]string{usual, protection.ConfigDir(ws.RealHome(), ws.Getenv)}) {
		gate := dir + "/" + protection.Gate
		if p.addFolder(ws, dir, usual) && ws.LocateLink(ws.Cwd, gate).Exists {
			p.addAlias(ws.Locate(ws.Cwd, gate).Path, usual+"/"+protection.Gate, true)
		}
	}
}

// addFolder adds a folder that goes by some name, with the links in it. It reports whether the folder exists.
func (p *places) addFolder(ws *paths.Workspace, dir, name string) bool {
	if dir == "" {
		return false
	}
	folder := ws.Resolve(paths.Join(ws.Cwd, dir))
	if folder != name && folder != "" {
		p.addAlias(folder, name, false)
	}
	if ws.ID(folder) == (paths.FileID{}) {
		return false
	}
	type folderKey string
	entries := paths.Cached(ws, folderKey(folder), func() []fs.DirEntry {
		entries, _ := ws.ReadDir(folder) // what cannot be listed holds no link that is known
		return entries
	})
	for _, entry := range entries {
		if entry.Type() != fs.ModeSymlink {
			continue
		}
		if link := name + "/" + entry.Name(); isNeededName(strings.ToLower(link)) {
			p.addAlias(ws.Resolve(folder+"/"+entry.Name()), link, true)
		}
	}
	return true
}

func isNeededName(name string) bool {
	for _, files := range protectedFiles {
		if isNeeded(files) && covers(files, name, &change{}) {
			return true
		}
	}
	return false
}

func (p *places) addAlias(resolved, name string, needed bool) {
	a := alias{strings.ToLower(resolved), strings.ToLower(name), needed}
	if resolved != "" && !slices.Contains(p.aliases, a) {
		p.aliases = append(p.aliases, a)
	}
}

// includes reports whether a change to a resolved path, in lower case, reaches one of toolgate's own files.
func (p *places) includes(name string, removed bool) bool {
	return slices.ContainsFunc(p.own, func(own string) bool {
		own = strings.ToLower(own)
		return paths.Holds(own, name) || removed && paths.Holds(name, own)
	})
}

// hasTwin finds one of toolgate's own files behind a hard link.
func (p *places) hasTwin(name string) bool {
	return slices.ContainsFunc(p.own, func(own string) bool { return paths.SameFile(own, name) })
}

// appendAliases appends the other names of a resolved path, and if it is removed, those of the needed files in it.
func (p *places) appendAliases(names []string, name string, removed bool) []string {
	for _, a := range p.aliases {
		if rest, ok := paths.Below(a.path, name); ok {
			names = append(names, strings.TrimSuffix(a.name+"/"+rest, "/"))
		} else if removed && a.needed && paths.Holds(name, a.path) {
			names = append(names, a.name)
		}
	}
	return names
}

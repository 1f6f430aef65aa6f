package rights

import (
	"path"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime"
	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// InForce reports whether a policy wants commands confined.
func InForce(b *bundle.Bundle) bool { return b.Sandbox != bundle.SandboxOff || b.ReadOnly }

// Confined returns those of a script's own commands that lead to unread code. It looks at the disk only for git.
func Confined(g *runtime.Gate, script *op.Script, effects []op.Effect) (confined []*op.Command) {
	if script == nil {
		return nil
	}
	ws := g.Workspace
	ws.Budget = budget.Budget{}
	if len(script.Doubts) > 0 { // it is not known what the line runs, so the doubt stands for all of it
		text := script.Doubts[0].Text
		return []*op.Command{{Written: text, Words: []string{text}, Dir: ws.Cwd}}
	}
	unread, writable := byEffects(effects), writableOnPath(ws)
	hasGit := false
	for c := range op.All(script.Commands) {
		if c.Elsewhere || c.Redirect || len(c.Words) == 0 {
			continue
		}
		hasGit = hasGit || isGit(c)
		switch {
		case c.RunsUnread() && !sourcesUsersFile(g, c),
			isIn(ws, writable, c.Words[0]),
			isGit(c) && gitRunsPrograms(ws, c):
			unread[c.Outermost()] = true
		}
	}
	if hasGit && slices.ContainsFunc(script.Commands, func(c *op.Command) bool { return unread[c] && !isGit(c) }) {
		for c := range op.All(script.Commands) { // that code may leave a hook for git
			if isGit(c) {
				unread[c.Outermost()] = true
			}
		}
	}
	for _, c := range script.Commands {
		if unread[c] {
			confined = append(confined, c)
		}
	}
	return confined
}

// byEffects finds the known programs that are handed unread code: sh after curl, or ls with LD_PRELOAD.
func byEffects(effects []op.Effect) map[*op.Command]bool {
	unread := map[*op.Command]bool{}
	for _, e := range effects {
		if e.Command == nil || e.Command.Elsewhere {
			continue
		}
		loadsCode := e.Kind == bundle.PlantCode && e.Path == "" && len(e.Command.Assigns) > 0
		if e.Kind == bundle.RunUnknown || e.Kind == bundle.RunDownloaded || loadsCode {
			unread[e.Command.Outermost()] = true
		}
	}
	return unread
}

// sourcesUsersFile is true of `source ~/.cargo/env`: no confined command can have written that file.
func sourcesUsersFile(g *runtime.Gate, c *op.Command) bool {
	if !c.Use.Traits.Is(program.SameShell) || len(c.Files) == 0 {
		return false
	}
	return !slices.ContainsFunc(c.Files, func(file op.File) bool {
		inHome, _ := paths.Below(g.Workspace.RealHome(), file.Path)
		isSettings := !file.Unknown && (strings.HasPrefix(inHome, ".") || paths.Holds("/etc", file.Path))
		return !isSettings || NewPlanner(g, g.Workspace.Getenv).common.Writes(file.Path)
	})
}

// writableOnPath returns the folders of the PATH in which a confined command could leave an ls of its own.
func writableOnPath(ws *paths.Workspace) (folders []string) {
	for folder := range strings.SplitSeq(ws.Getenv("PATH"), ":") {
		if folder = path.Clean(paths.Join(ws.Cwd, folder)); isOpen(ws, folder) {
			folders = append(folders, folder)
		}
	}
	return folders
}

// isOpen reports, by its name alone, whether a path lies where every confined command may write.
func isOpen(ws *paths.Workspace, name string) bool {
	home := ws.RealHome()
	if paths.Holds(home, name) {
		return paths.Holds(home+"/.cache", name) || paths.Holds(ws.Root, name) && !paths.Holds(ws.Root, home)
	}
	return paths.InTempFolder(name) || paths.Holds(ws.Root, name) && !paths.Holds(ws.Root, home)
}

// isIn reports whether one of some folders holds a program.
func isIn(ws *paths.Workspace, folders []string, name string) bool {
	return !strings.Contains(name, "/") && slices.ContainsFunc(folders, func(folder string) bool {
		file := ws.Locate(folder, name)
		return file.Exists && !file.Dir
	})
}

// ChangesSystem reports whether a command of the line plainly needs what no confined command can have: sudo make
// install.
func ChangesSystem(c *op.Command) bool {
	for inner := range op.All([]*op.Command{c}) {
		sure, _ := inner.Use.Effects()
		isOnLine := !inner.InScript && inner.Source == ""
		if sure.Is(program.ChangeSystem) && isOnLine && !inner.Elsewhere && !inner.Possible {
			return true
		}
	}
	return false
}

// CanWrap reports whether a wrapper that is put before a command's first word runs just that command.
func CanWrap(c *op.Command) bool {
	return c.Offset > 0 && len(c.Words) > 0 && !c.IsBuiltin() && !c.Use.Traits.Is(program.SameShell|program.Later)
}

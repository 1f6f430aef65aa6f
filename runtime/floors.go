package runtime

import (
	"slices"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// placeFloors applies the floors on a file that a call names.
func (d *decision) placeFloors(file *op.File, about Finding) {
	switch {
	case isInScript(about.Command):
	case file.Escapes && file.Role.Is(program.Link):
		d.floor(bundle.Confirm, about, "the new symlink would lead out of the workspace")
	case file.Escapes:
		about.Spelled = file.Spelled
		d.floor(bundle.Confirm, about, "a symlink leads out of the workspace")
	case file.Loops:
		d.floor(bundle.Confirm, about, "its symlinks form a loop")
	}
	d.fileProtection(file, about)
}

// commandFloors applies the floors on rm, and on commands that change the gate.
func (d *decision) commandFloors(c *op.Command) {
	about := Finding{Tool: bundle.Terminal, Input: c.Written, Command: c}
	if !c.Elsewhere && changesGate(c) {
		d.floor(bundle.Confirm, about, changesToolgate)
	}
	d.commandProtection(c, about)
	for i := 0; c.Use.Traits.Is(program.Wipes) && i < len(c.Files); i++ {
		d.removalFloors(&c.Files[i], c.Use.Traits.Is(program.Recursive), about)
	}
}

func (d *decision) removalFloors(file *op.File, recursive bool, about Finding) {
	ws := d.Workspace
	aimed := file.Path != "" && (file.Role.Is(program.Delete) || file.Everything)
	root, _ := ws.RootOf(file.Path)
	project := aimed && file.Path == root
	aboveProject := aimed && file.Path != ws.Root && paths.Holds(file.Path, ws.Root)
	home := aimed && (paths.Holds(file.Path, ws.Home) || paths.Holds(file.Path, ws.RealHome()))
	switch {
	case (home || aboveProject) && !file.Unknown:
		mode := bundle.Deny
		if about.Command.Possible {
			mode = bundle.Confirm
		}
		d.floor(mode, about, "it would remove "+file.Path+", which holds the home directory or the project")
	case project && !file.Unknown:
		d.floor(bundle.Confirm, about, "it would remove the whole project")
	case recursive && !about.Command.InScript && (file.UnknownPrefix || home || aboveProject || project):
		d.floor(bundle.Confirm, about, "what it removes depends on a value that is only known at run time")
	}
}

// changesGate is also true where the subcommand is unknown, and might be one that does.
func changesGate(c *op.Command) bool {
	if c.Use.Traits.Is(program.Gate) {
		return len(c.Use.Args) != 1 || !c.Use.AsksForHelp()
	}
	if !c.Use.UnknownSubcommand || !slices.ContainsFunc(c.Words, paths.HasHole) {
		return false
	}
	return slices.ContainsFunc(c.Use.Chain[len(c.Use.Chain)-1].Sub, func(sub program.Program) bool { return sub.Traits.Is(program.Gate) })
}

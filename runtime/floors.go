package runtime

import (
	"cmp"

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
	if reason := d.guard.File(file, about.Command); reason != "" {
		d.alwaysAsk(about, reason)
	}
}

// commandFloors applies the floors on commands that change the gate, on files that could not be read, and on rm.
func (d *decision) commandFloors(c *op.Command) {
	about := Finding{Tool: bundle.Terminal, Input: c.Written, Command: c}
	if mode, reason := d.guard.Command(c); mode == bundle.Deny {
		d.floor(mode, about, reason)
	} else if mode == bundle.Confirm {
		d.alwaysAsk(about, reason)
	}
	d.gapFloors(c, about)
	for i := 0; c.Use.Traits.Is(program.Wipes) && i < len(c.Files); i++ {
		d.removalFloors(&c.Files[i], c.Use.Traits.Is(program.Recursive), about)
	}
}

func (d *decision) gapFloors(c *op.Command, about Finding) {
	about.Gap = true
	for _, gap := range c.Gaps {
		if gap.Asks {
			d.floor(bundle.Confirm, about, cmp.Or(gap.File, "its text")+" cannot be read: "+gap.Cause)
		}
	}
}

// mentionFloor asks about a line that names toolgate's own files.
func (d *decision) mentionFloor(o *op.Operation) {
	c, reason := d.guard.Mention(o)
	about := Finding{Tool: bundle.Terminal, Command: c}
	if c != nil {
		about.Input = c.Written
	}
	if reason != "" {
		d.alwaysAsk(about, reason)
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

package runtime

import (
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/shell"
)

// placeFloors applies the floors on a file that a call names.
func (d *decision) placeFloors(file *shell.File, about Finding) {
	switch {
	case file.Escapes && file.Role.Is(program.Link):
		d.floor(bundle.Confirm, about, "the new symlink would lead out of the project")
	case file.Escapes:
		about.Spelled = file.Spelled
		d.floor(bundle.Confirm, about, "a symlink leads out of the project")
	case file.Loops:
		d.floor(bundle.Confirm, about, "its symlinks form a loop")
	}
	if file.Role.Is(program.Changes) && d.undermines(file, about.Command) {
		d.floor(bundle.Confirm, about, "it changes what the gate stands on")
	}
}

// commandFloors applies the floors on rm, and on commands that change the gate.
func (d *decision) commandFloors(c *shell.Command) {
	about := Finding{Tool: bundle.Terminal, Input: c.Written, Command: c}
	if !c.Elsewhere && changesGate(c) {
		d.floor(bundle.Confirm, about, "it changes what the gate stands on")
	}
	if !c.Use.Traits.Is(program.Wipes) {
		return
	}
	ws, recursive := d.Workspace, c.Use.Traits.Is(program.Recursive)
	for i := range c.Files {
		file := &c.Files[i]
		aimed := file.Path != "" && (file.Role.Is(program.Delete) || file.Everything)
		vital := aimed && (paths.Holds(file.Path, ws.Resolve(ws.Home)) || file.Path == ws.Home || paths.Holds(file.Path, ws.Root) && file.Path != ws.Root)
		switch {
		case vital && !file.Unknown:
			d.floor(bundle.Deny, about, "it would remove "+file.Path+", which holds the home directory or the project")
		case aimed && file.Path == ws.Root && !file.Unknown:
			d.floor(bundle.Confirm, about, "it would remove the whole project")
		case recursive && (file.Blind || vital || aimed && file.Path == ws.Root):
			d.floor(bundle.Confirm, about, "what it removes depends on a value that is only known at run time")
		}
	}
}

// changesGate is also true where the subcommand is unknown, and might be one that does.
func changesGate(c *shell.Command) bool {
	use := &c.Use
	return use.Traits.Is(program.Gate) || use.Strange &&
		slices.ContainsFunc(use.Chain[len(use.Chain)-1].Sub, func(sub program.Program) bool { return sub.Traits.Is(program.Gate) }) &&
		slices.ContainsFunc(c.Words, func(word string) bool { return strings.Contains(word, paths.Hole) })
}

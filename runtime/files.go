package runtime

import (
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/judge"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

// toolRoles say what each tool does to its files, as the program table would put it.
var toolRoles = []struct {
	tool     string
	role     program.Role
	operands program.Role // the shell operands that are held to its rules
}{
	{bundle.ReadFile, program.Read, program.Read},
	{bundle.WriteFile, program.Write, program.Write | program.Append | program.MakeDir | program.Into},
	{bundle.EditFile, program.Edit, program.Edit},
	{bundle.DeletePath, program.Delete, program.Delete},
	{bundle.MovePath, program.Move, program.Move},
	{bundle.Grep, program.Read, 0},
	{bundle.FindPath, program.List, 0},
}

func roleOf(tool string) program.Role {
	for _, row := range toolRoles {
		if row.tool == tool {
			return row.role
		}
	}
	return 0
}

// harmlessTexts are the tools whose inputs that are no paths are safe to the judge.
const harmlessTexts = bundle.Fetch + " " + bundle.WebSearch + " " + bundle.Skill + " " + bundle.SpawnAgent + " " +
	bundle.Grep

// inputs decides the paths and texts that a host's own tool is given.
func (d *decision) inputs(tool *bundle.Tool, files []op.File) {
	_, undecided := d.files(tool, files, nil)
	for i := range files {
		file := &files[i]
		_, judged := slices.BinarySearch(undecided, i)
		if file.Scope != bundle.Anywhere || file.Unknown {
			d.fileEffects(file, judged)
		}
		isText := file.Path == "" && !file.Unknown && (file.Scope == bundle.Anywhere || !file.Role.Is(program.Changes))
		if judged && isText && (file.Scope == bundle.Outside || !wordlist.Has(harmlessTexts, tool.Name)) {
			d.Concerns = d.Concerns.With(judge.Opaque(tool.Name, file.Name))
		}
	}
}

// files makes a tool's full decision. It reports whether allow rules cover every file, and which are left to the judge.
func (d *decision) files(tool *bundle.Tool, files []op.File, c *op.Command) (covered bool, undecided []int) {
	inputs := make([]input, 0, 4)
	covered = true
	for i := range files {
		in := d.input(tool, files[i].Place)
		in.command = c
		inputs, covered = append(inputs, in), covered && in.allow != nil
		if files[i].Unknown {
			d.floor(bundle.Confirm, in.finding(tool), "the place is only known at run time")
		}
		d.placeFloors(&files[i], in.finding(tool))
	}
	return covered, d.order(tool, inputs, d.Bundle.DefaultOf(*tool))
}

// operands decides the files that a command opens.
func (d *decision) operands(c *op.Command) {
	for i := range c.Files {
		file := &c.Files[i]
		if isIdle(file) {
			continue
		}
		role := file.Role
		if c.Redirect && !c.InScript { // a write has had write_file's full decision
			role &= program.Read
		}
		for _, row := range toolRoles {
			if role.Is(row.operands) {
				tool := d.Bundle.Tool(row.tool)
				d.operand(&tool, file, c)
			}
		}
	}
}

// isIdle is true of a folder that need not be made, and of a file that is only read and of whose name nothing is known.
func isIdle(file *op.File) bool {
	nameless := file.Unknown && strings.Trim(file.Name, paths.Show(paths.Hole)+"/") == ""
	return file.Role == program.MakeDir && file.Dir || nameless && !file.Role.Is(program.Changes|program.Link)
}

// operand holds a file that is opened on the way to a tool's deny and confirm rules, and to its own default if that is
// deny.
func (d *decision) operand(tool *bundle.Tool, file *op.File, c *op.Command) {
	in := d.input(tool, file.Place)
	in.command, in.operand, in.possible = c, true, file.Possible || c != nil && c.Possible
	if file.Dir && file.Name != "" { // so that ^build/ holds for rm -r build
		d.matchFolder(&in.hits, tool, file.Place)
	}
	changes := bundle.KindOf(tool.Name).Changes
	var fallback bundle.Default
	switch {
	case !file.Unknown && tool.Default.Mode == bundle.Deny:
		fallback = bundle.Default{Mode: bundle.Deny, At: tool.Default.At}
	case file.Unknown && changes && in.stop == nil && canStop(tool) && !in.possible && !isInScript(c):
		reason := "the place is only known at run time, so the rules for " + tool.Name + " cannot see it"
		d.floor(bundle.Confirm, in.finding(tool), reason)
	}
	if changes || file.Role.Is(program.Link) {
		d.placeFloors(file, in.finding(tool))
	}
	d.order(tool, []input{in}, fallback)
}

func isInScript(c *op.Command) bool { return c != nil && c.InScript }

// canStop reports whether a tool could stop an operand.
func canStop(tool *bundle.Tool) bool {
	return tool.Default.Mode == bundle.Deny || hasRules(tool, bundle.Deny) || hasRules(tool, bundle.Confirm)
}

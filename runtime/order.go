package runtime

import (
	"toolgate/bundle"
	"toolgate/runtime/omp"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/shell"
)

// An input is a path, a command or another text, with the rules that it has met.
type input struct {
	hits
	name    string
	scope   bundle.Scope
	command *shell.Command
	operand bool
	exempt  bool // it needs no allow rule of its own
}

func (in *input) finding(tool *bundle.Tool) Finding {
	return Finding{Tool: tool.Name, Input: in.name, Scope: in.scope, Command: in.command, Operand: in.operand}
}

// order is the decision order. It returns the indexes of the inputs that it leaves to the judge.
func (d *decision) order(tool *bundle.Tool, inputs []input, fallback bundle.Default) (undecided []int) {
	if fault := d.Bundle.Fault(tool.Name); fault != nil {
		d.note(Finding{Mode: bundle.Deny, Cause: Fault, Firm: true, Tool: tool.Name, At: fault.At, Reason: fault.Message})
		return nil
	}
	stop, decided := bundle.Unset, false
	for i := range inputs {
		if in := &inputs[i]; in.stop != nil {
			d.ruled(tool, in, in.stop)
			stop, decided = max(stop, in.stop.List), decided || in.own
		}
	}
	for i := 0; i < len(inputs) && stop != bundle.Deny; i++ {
		in := &inputs[i]
		switch {
		case in.allow != nil:
			d.ruled(tool, in, in.allow)
			continue
		case in.exempt:
			continue
		case !decided && (fallback.Mode == bundle.Auto || fallback.Base == bundle.Auto):
			undecided = append(undecided, i)
		}
		if in.stop == nil {
			d.defaulted(tool, in, fallback, stop)
		}
	}
	return undecided
}

func (d *decision) ruled(tool *bundle.Tool, in *input, rule *bundle.Rule) {
	if rule.List == bundle.Allow && (!d.explains || in.stop != nil) {
		return
	}
	f := in.finding(tool)
	f.Mode, f.Cause, f.Rule, f.At, f.Reason = rule.List, Rule, rule, rule.At, rule.Reason
	if rule == in.stop && in.form != in.name {
		f.Spelled = in.form
	}
	d.note(f)
}

func (d *decision) defaulted(tool *bundle.Tool, in *input, fallback bundle.Default, stop bundle.Mode) {
	if fallback.Mode <= bundle.Auto && !d.explains {
		return
	}
	f := in.finding(tool)
	f.Mode, f.Cause, f.At = fallback.Mode, Default, fallback.At
	switch {
	case f.Mode == bundle.Unset:
		f.Mode, f.Cause = bundle.Allow, Nothing
	case f.Mode == bundle.Auto:
		f.Mode, f.Cause = bundle.Allow, Judge
	case f.Mode == bundle.Deny && stop == bundle.Confirm: // a confirm rule on any input outranks the default
		f.Mode, f.Firm, f.Reason = bundle.Confirm, true, "by itself, the default would deny it"
	}
	d.note(f)
}

// input matches a path or a text. Deny and confirm rules also see a path as it is spelled.
func (d *decision) input(tool *bundle.Tool, p paths.Place) input {
	in := input{name: p.Name, scope: p.Scope}
	d.matcher.match(&in.hits, tool, p.Name, p.Scope, allRules, false)
	if p.Spelled != p.Name {
		d.matcher.match(&in.hits, tool, p.Spelled, p.Scope, stopRules, false)
	}
	if p.Unknown {
		in.allow = nil
	}
	return in
}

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

func (d *decision) operation(op *omp.Operation) {
	tool := d.Bundle.Tool(op.Tool)
	if op.Doubt != "" {
		d.floor(bundle.Confirm, Finding{Tool: op.Tool}, op.Doubt)
	}
	var role program.Role
	for _, row := range toolRoles {
		if row.tool == op.Tool {
			role = row.role
		}
	}
	switch {
	case op.Script != nil:
		d.script(&tool, op.Script)
	case len(op.Inputs) == 0:
		d.blind(&tool)
	default:
		files := make([]shell.File, len(op.Inputs))
		for i, place := range op.Inputs {
			if files[i] = (shell.File{Place: place, Role: role}); op.Operand {
				d.operand(&tool, &files[i], nil)
			}
		}
		if !op.Operand {
			d.files(&tool, files, nil)
		}
	}
}

// blind decides an operation that has no input.
func (d *decision) blind(tool *bundle.Tool) {
	if d.order(tool, []input{{}}, d.Bundle.DefaultOf(*tool)) != nil {
		d.judge.Opaque(tool.Name)
	}
}

// files makes a tool's full decision, and reports whether its allow rules cover every input.
func (d *decision) files(tool *bundle.Tool, files []shell.File, c *shell.Command) (covered bool) {
	inputs := make([]input, 0, 4)
	covered = true
	for i := range files {
		in := d.input(tool, files[i].Place)
		in.command, covered = c, covered && in.allow != nil
		if inputs = append(inputs, in); files[i].Unknown {
			d.floor(bundle.Confirm, in.finding(tool), "the place is only known at run time")
		}
		d.placeFloors(&files[i], in.finding(tool))
	}
	for _, i := range d.order(tool, inputs, d.Bundle.DefaultOf(*tool)) {
		d.judge.Input(tool.Name, &files[i], c)
	}
	return covered
}

// operand holds a file that is opened on the way to a tool's deny and confirm rules, and to its own default if that is deny.
func (d *decision) operand(tool *bundle.Tool, file *shell.File, c *shell.Command) {
	in := d.input(tool, file.Place)
	in.command, in.operand = c, true
	if file.Dir && file.Name != "" { // so that ^build/ holds for rm -r build
		d.matcher.match(&in.hits, tool, file.Name+"/", file.Scope, stopRules, false)
	}
	changes := bundle.KindOf(tool.Name).Changes
	var fallback bundle.Default
	switch {
	case !file.Unknown && tool.Default.Mode == bundle.Deny:
		fallback = bundle.Default{Mode: bundle.Deny, At: tool.Default.At}
	case file.Unknown && changes && in.stop == nil && stops(tool):
		d.floor(bundle.Confirm, in.finding(tool), "the place is only known at run time, so the rules for "+tool.Name+" cannot see it")
	}
	if changes || file.Role.Is(program.Link) {
		d.placeFloors(file, in.finding(tool))
	}
	d.order(tool, []input{in}, fallback)
}

// stops reports whether a tool could stop an operand.
func stops(tool *bundle.Tool) bool {
	for _, rule := range tool.Rules {
		if rule.List != bundle.Allow {
			return true
		}
	}
	return tool.Default.Mode == bundle.Deny
}

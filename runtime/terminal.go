package runtime

import (
	"slices"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/program"
)

// A line is the inputs of one command line: each command, followed by those that it runs.
type line struct {
	*decision
	terminal *bundle.Tool
	script   *op.Script
	inputs   []input
	judged   []*op.Command // those that no rule decides
}

func (d *decision) script(terminal *bundle.Tool, script *op.Script) {
	d.doubts(terminal, script)
	if len(script.Commands) == 0 {
		d.order(terminal, []input{{}}, d.Bundle.DefaultOf(*terminal)) // the judge has nothing to look at
	}
	l := line{decision: d, terminal: terminal, script: script, inputs: slices.Grow(d.scratch[:0], len(script.Commands))}
	l.commands(script.Commands, false)
	for _, text := range script.Pipelines {
		l.pipeline(text)
	}
	for _, i := range d.order(terminal, l.inputs, d.Bundle.DefaultOf(*terminal)) {
		l.judged = append(l.judged, l.inputs[i].command)
	}
	d.scriptEffects(script, l.judged)
	if clear(l.inputs); cap(l.inputs) <= maxFindings {
		d.scratch = l.inputs
	}
}

func (d *decision) doubts(tool *bundle.Tool, script *op.Script) {
	for _, doubt := range script.Doubts {
		mode := bundle.Confirm
		if doubt.Limit {
			mode = bundle.Deny
		}
		d.floor(mode, Finding{Tool: tool.Name, Input: doubt.Text}, doubt.Reason)
	}
}

// commands adds a list of commands. `cd lib && make` needs a rule only for make, but a lone cd needs its own.
func (l *line) commands(list []*op.Command, exempt bool) {
	beside := slices.ContainsFunc(list, func(c *op.Command) bool { return !c.NeedsNoRule })
	for _, c := range list {
		l.command(c, exempt || beside && c.NeedsNoRule)
	}
}

// command adds a command's input, and decides the files that it opens.
func (l *line) command(c *op.Command, exempt bool) {
	exempt = exempt || c.InScript || c.Possible
	in := input{name: c.Written, command: c, exempt: exempt, possible: c.Possible}
	l.matcher.match(&in.hits, l.terminal, c.Written, bundle.Anywhere, allRules, l.script.Flat)
	for _, form := range c.Plain {
		l.matcher.match(&in.hits, l.terminal, form, bundle.Anywhere, stopRules, false)
	}
	if c.AllowForm != "" && in.allow == nil {
		l.matcher.match(&in.hits, l.terminal, c.AllowForm, bundle.Anywhere, allowRules, l.script.Flat)
	}
	if c.Redirect && c.Files[0].Role.Is(program.Changes) && !c.InScript {
		writes := l.Bundle.Tool(bundle.WriteFile)
		covered, undecided := l.files(&writes, c.Files, c)
		if in.exempt = covered || exempt; undecided != nil {
			l.judged = append(l.judged, c)
		}
	}
	l.operands(c)
	l.commandFloors(c)

	// `timeout 9 make` is covered by a rule for make, and `sudo make` by one for itself. `go test -exec make` needs
	// both.
	innerExempt := in.exempt || (in.allow != nil || !c.Transparent) && !runsOnTheSide(c)
	in.exempt = in.exempt || c.Transparent
	l.inputs = append(l.inputs, in)
	l.commands(c.Inner, innerExempt)
}

// runsOnTheSide reports whether an option hands shell text to a program whose job is another.
func runsOnTheSide(c *op.Command) bool {
	isSideScript := func(arg program.Arg) bool { return arg.Option != "" && arg.Role.Is(program.Script) }
	return c.Use.Has(program.Script) && !c.Use.Chain[len(c.Use.Chain)-1].Wraps() &&
		slices.ContainsFunc(c.Use.Args, isSideScript)
}

// pipeline adds a whole pipeline if a rule stops it, unless that rule has just been met.
func (l *line) pipeline(text string) {
	if !l.seesPipelines(l.terminal) {
		return
	}
	in := input{name: text, exempt: true}
	l.matcher.match(&in.hits, l.terminal, text, bundle.Anywhere, pipelineRules, false)
	if last := len(l.inputs) - 1; in.stop != nil && (last < 0 || l.inputs[last].stop != in.stop) {
		l.inputs = append(l.inputs, in)
	}
}

func (g *Gate) seesPipelines(terminal *bundle.Tool) bool {
	if g.pipelines == nil {
		g.pipelines = new(bool)
		for _, rule := range terminal.Rules {
			*g.pipelines = *g.pipelines || rule.Pipeline
		}
	}
	return *g.pipelines
}

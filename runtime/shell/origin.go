package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// An origin says where a value comes from: what commands print, and variables from outside the line.
type origin struct {
	commands  []*op.Command
	variables []string
}

// lastJob is $!, which counts as a variable from outside the line.
const lastJob = "!"

// flows is what the walker knows of where values come from.
type flows struct {
	taken   origin            // of what the current statement has expanded so far
	origins map[string]origin // of all that each variable has held, for when its binding is lost
	blended bool              // a binding may stand for others, whose origins differ
}

func (o origin) size() int { return len(o.commands) + len(o.variables) }

func (w *walker) merge(a, b origin) origin {
	if a.size() == 0 {
		return b
	}
	// Each of b is looked for among all, and then all are copied.
	if b.size() == 0 || !w.budget.Spend((a.size()+b.size())*(b.size()*budget.Scan+2*budget.Byte)) {
		return a
	}
	return origin{distinct(a.commands, b.commands), distinct(a.variables, b.variables)}
}

// distinct returns a with those of b that it lacks. It changes neither.
func distinct[T comparable](a, b []T) []T {
	if len(a) == 0 {
		return b
	}
	a = slices.Clip(a)
	for _, item := range b {
		if !slices.Contains(a, item) {
			a = append(a, item)
		}
	}
	return a
}

func (w *walker) take(from origin) { w.taken = w.merge(w.taken, from) }

// apart returns the origin of what expand expands, which the statement then does not have.
func (w *walker) apart(expand func()) origin {
	outer := w.taken
	w.taken = origin{}
	expand()
	own := w.taken
	w.taken = outer
	return own
}

// captured returns the commands of a substitution, whose output the statement takes.
func (w *walker) captured(follow func()) []*op.Command {
	before, discarding := len(w.Commands), w.discarding
	w.discarding = false
	follow()
	w.discarding = discarding
	w.take(origin{commands: w.since(before)})
	return w.since(before)
}

// takeVariable notes that a variable's value is expanded.
func (w *walker) takeVariable(at world, name string) {
	if name == "*" || name[0] >= '1' && name[0] <= '9' {
		name = parameters
	}
	b := w.find(at.vars, name)
	held, assigned := w.origins[name]
	switch {
	case b != nil && b.origin != nil && len(b.values) > 0 && !w.blended:
		w.take(*b.origin)
	case b != nil && len(b.values) > 0 && !slices.ContainsFunc(b.values, isUnknown):
	case b != nil && assigned:
		w.take(held)
	case name == lastJob || syntax.ValidName(name) && (b != nil || !slices.Contains(givenVariables, name)):
		w.take(origin{variables: []string{name}})
		if w.blended {
			w.take(held)
		}
	}
}

func isUnknown(f field) bool { return f.unknown }

// hold notes that a variable is given a value with an origin.
func (w *walker) hold(name string, from origin) {
	remember(&w.origins, name, w.merge(w.origins[name], from))
}

// deliver tells a command where its words come from. A wrapper hands that on to what it runs.
func (w *walker) deliver(c *op.Command, from origin) {
	if from.size() == 0 {
		return
	}
	for inner := range op.All([]*op.Command{c}) {
		handed := slices.ContainsFunc(inner.Words, isOpen) || paths.HasHole(inner.Document)
		if inner == c || handed && len(inner.Substituted)+len(inner.Variables) == 0 {
			all := w.merge(origin{inner.Substituted, inner.Variables}, from)
			inner.Substituted, inner.Variables = all.commands, all.variables
			if w.budget.Spend(all.size() * budget.Byte) {
				inner.Secrets = distinct(w.secrets.among(all.variables), inner.Secrets)
			}
		}
	}
}

// isOpen reports whether a word stands for something that the line supplies when it runs.
func isOpen(word string) bool { return paths.HasHole(word) || IsStream(word) }

// holdOutcome follows what read, mapfile, printf -v and set put into variables.
func (w *walker) holdOutcome(c *op.Command) {
	name := c.Name()
	if !c.Use.Has(program.Variable) && name != "set" && name != "read" && name != "mapfile" && name != "readarray" {
		return
	}
	from := origin{c.Substituted, c.Variables}
	switch name {
	case "set":
		w.hold(parameters, from)
	case "read", "mapfile", "readarray":
		from = w.merge(from, origin{commands: c.Input})
		w.hold("REPLY", from)
		w.hold("MAPFILE", from)
	}
	for _, arg := range c.Use.Args {
		if variable, _, _ := strings.Cut(arg.Text, "["); arg.Role.Is(program.Variable) && w.budget.Spend(budget.Word) {
			w.hold(variable, from)
			if name != "unset" {
				w.watch(variable, paths.Hole)
			}
		}
	}
}

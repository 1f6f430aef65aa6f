package shell

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// inContext tells a command what the line has done to its branch, cluster or account, and notes it if
// the command switches that.
func (w *walker) inContext(c *op.Command, sources string, at world) outcome {
	key := ""
	for source := range strings.FieldsSeq(sources) {
		file, name, _ := strings.Cut(strings.Replace(source, "$", ":", 1), ":")
		key = cmp.Or(key, file)
		if name == "" {
			continue
		}
		value, known := w.value(at, name)
		if !w.budget.Borrow(len(value.text) * budget.Byte) {
			value = unknown
		}
		if known || w.find(at.vars, name) != nil {
			c.Environment = append(c.Environment, name+"="+value.text)
		}
	}
	c.Environment = append(c.Environment, c.Assigns...)
	if len(w.Switches) == 0 && !c.Use.Traits.Is(program.Switches) {
		return either(alone(at))
	}
	if top, _, _, ok := w.ws.Repository(w.ws.Resolve(c.Dir)); ok && key == branchSource {
		key += top
	}
	c.Switched = w.current(key, at)
	value, switches := switchOf(c)
	if !switches || !w.budget.Spend(budget.Command) {
		return either(alone(at))
	}
	w.Switches = append(w.Switches, op.Switch{Of: key, To: value})
	done := at
	done.bind(binding{name: key, values: []field{literal(strconv.Itoa(len(w.Switches) - 1))}, exported: true})
	return outcome{ok: []world{done}, failed: []world{at}}
}

// branchSource is the context that each repository has for itself.
const branchSource = "@branch"

// current returns what may be current. That is one value only if the last switch has surely been made, as before &&.
func (w *walker) current(key string, at world) (values []string) {
	sure, _ := w.value(at, key)
	for i, s := range slices.Backward(w.Switches) {
		if s.Of != key || !w.budget.Spend(budget.Word) {
			continue
		}
		values = append(values, s.To)
		if sure.text == strconv.Itoa(i) {
			return values
		}
	}
	return append(values, "")
}

// switchOf returns what a command makes current. `git checkout main -- file` leaves the branch as it is.
func switchOf(c *op.Command) (value string, switches bool) {
	if !c.Use.Traits.Is(program.Switches) || c.Use.OnlyReports() {
		return "", false
	}
	operands := 0
	for _, arg := range c.Use.Args {
		switch {
		case arg.Role.Is(program.Switch) && arg.Option != "":
			return arg.Text, true
		case arg.Role.Is(program.Switch):
			value, operands = arg.Text, operands+1
		}
	}
	if value == "" || value == "-" || strings.HasPrefix(value, "@") {
		value = paths.Hole
	}
	tracks := func(arg program.Arg) bool { return arg.Option == "-t" || arg.Option == "--track" }
	if slices.ContainsFunc(c.Use.Args, tracks) {
		_, value, _ = strings.Cut(value, "/") // origin/main becomes main
	}
	return cmp.Or(value, paths.Hole), operands <= 1 && !slices.Contains(c.Words, "--")
}

package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// builtin applies what a command does to the shell itself.
func (w *walker) builtin(c *Command, assigns, fields []field, at world) outcome {
	for _, arg := range c.Use.Args {
		if name, _, _ := strings.Cut(strings.Replace(arg.Text, "[", "=", 1), "="); arg.Role.Is(program.Variable) {
			at.forget(strings.TrimSuffix(name, "+"))
			w.aliased = w.aliased || strings.Contains(name, paths.Hole) || arg.Option == "" && !syntax.ValidName(strings.TrimSuffix(name, "+"))
		}
	}
	switch c.Words[0] {
	case "cd", "pushd", "popd":
		result := w.changeDir(c, fields, at)
		c.Free = w.inert(assigns, at) && !slices.ContainsFunc(result.ok, func(to world) bool { return !w.isInside(to.dir) })
		if len(assigns) > len(w.environment) { // HOME or CDPATH may be among them
			result.ok = append(result.ok, world{paths.Hole, at.vars})
		}
		return result
	case "exit":
		return outcome{}
	case "break", "continue", "return":
		w.jumped = w.union(w.jumped, []world{at})
	case "shift", "set":
		if c.Words[0] == "shift" || slices.ContainsFunc(c.Words[1:], setsParameters) {
			at.bind(binding{name: parameters, local: true})
		}
	case "unset":
		for _, f := range w.functions {
			f.certain = false
		}
	case "shopt":
		w.dotGlob = w.dotGlob || slices.Contains(c.Words, "dotglob")
	}
	return either([]world{at})
}

func setsParameters(word string) bool {
	return word == "--" || !strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "+") && word != "pipefail"
}

func (w *walker) changeDir(c *Command, fields []field, at world) outcome {
	from := at
	args := slices.DeleteFunc(slices.Clone(c.Words[1:]), func(word string) bool { return program.HasWord("-- -L -P -e", word) })
	target := unknown
	var stack []field
	if b := w.find(at.vars, dirStack); b != nil {
		stack = b.values
	}
	switch name := c.Words[0]; {
	case name == "popd":
		if len(args) == 0 && len(stack) > 0 {
			target, stack = stack[len(stack)-1], stack[:len(stack)-1]
		}
	case len(args) == 0 && name == "cd":
		target, _ = w.value(at, "HOME")
	case len(args) == 1 && args[0] == "-":
		target, _ = w.value(at, "OLDPWD")
	case len(args) == 1 && !strings.ContainsAny(args[0][:min(1, len(args[0]))], "+-") && w.find(at.vars, "CDPATH") == nil:
		target = fields[len(fields)-1]
	}
	if c.Words[0] == "pushd" && w.budget.Spend(len(stack)*stepsPerBinding) {
		stack = append(slices.Clip(stack), holed(at.dir))
	}
	if c.Words[0] != "cd" {
		at.bind(binding{name: dirStack, values: stack})
	}
	at.set("OLDPWD", holed(from.dir))
	if w.find(at.vars, "PWD") != nil {
		at.forget("PWD")
	}

	var result outcome
	for _, name := range w.glob(target, from.dir) {
		// cd reads .. as text, and cd -P as the kernel does.
		name = paths.Join(from.dir, name)
		logical, physical := w.ws.Locate("/", path.Clean(name)), w.ws.Locate("/", name)
		if at.dir = path.Clean(name); physical.Unknown {
			at.dir = paths.Hole
		}
		result.ok = w.union(result.ok, []world{at})
		if !physical.Unknown && (physical.Path != logical.Path || slices.Contains(c.Words, "-P")) {
			result.ok = w.union(result.ok, []world{{physical.Path, at.vars}})
		}
		if target.unknown { // its default was only a guess
			result.ok = w.union(result.ok, []world{{paths.Hole, at.vars}})
		}
		if target.glob != "" || !w.surelyDir(logical) && !strings.HasSuffix(name, freshName) {
			result.failed = []world{from}
		}
	}
	return result
}

package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

// builtin applies what a command does to the shell itself.
func (w *walker) builtin(c *op.Command, assigns, fields []field, at world) outcome {
	for i := range c.Use.Args {
		if arg := &c.Use.Args[i]; arg.Role.Is(program.Variable) {
			w.overwrite(arg, &at)
		}
	}
	switch c.Words[0] {
	case "cd", "pushd", "popd":
		result := w.changeDir(c.Words[0], fields[1:], at)
		isOutside := func(to world) bool { return !w.isInside(to.dir) }
		c.NeedsNoRule = w.inert(assigns, at) && !slices.ContainsFunc(result.ok, isOutside)
		if slices.ContainsFunc(w.ownOf(assigns), steersCd) {
			result.ok = w.union(result.ok, []world{{paths.Hole, at.vars}})
		}
		return result
	case "read", "mapfile", "readarray":
		w.readListing(c, &at)
	case "exit":
		return outcome{}
	case "break", "continue", "return":
		w.jumped = w.union(w.jumped, []world{at})
	case "shift":
		w.shift(c.Words[1:], &at)
	case "set":
		setParameters(fields[1:], &at)
	case "unset":
		w.unsets++
	case "shopt":
		w.disk.globs.enable(c.Words)
	case "test", "[":
		if i := slices.Index(c.Words, "-v"); i > 0 && i+1 < len(c.Words) {
			w.checkSubscript(c.Words[i+1])
		}
	}
	return either(alone(at))
}

// readListing gives the variable of read, or the array of mapfile, the names of a listing that is their input.
func (w *walker) readListing(c *op.Command, at *world) {
	var variables []string
	for _, arg := range c.Use.Args {
		if arg.Role.Is(program.Variable) && arg.Option == "" {
			variables = append(variables, arg.Text)
		} else if !wordlist.Has("-r -d -t", arg.Option) || arg.Option == "-d" && arg.Text != "" {
			return
		}
	}
	if len(variables) != 1 || !syntax.ValidName(variables[0]) {
		return
	}
	if name, ok := w.inputListing(c.Dir, false); ok {
		w.assign(at, binding{name: variables[0], values: []field{name}, list: c.Words[0] != "read"})
	}
}

// overwrite forgets a variable that read or its like sets.
func (w *walker) overwrite(arg *program.Arg, at *world) {
	w.checkSubscript(arg.Text)
	name := arg.Text
	if end := strings.IndexAny(name, "[+="); end >= 0 {
		name = name[:end]
	}
	at.forget(name)
	if paths.HasHole(name) || arg.Option == "" && !syntax.ValidName(name) { // any variable may be meant
		w.aliased = true
	}
}

func (w *walker) shift(args []string, at *world) {
	shifted := binding{name: parameters, local: true}
	n, err := strconv.Atoi(append(slices.Clip(args), "1")[0])
	if b := w.find(at.vars, parameters); err == nil && n > 0 && b != nil && len(b.values) >= n {
		if _, known := w.nth(b, n); known { // so each before it is one word
			shifted.values, shifted.list = b.values[n:], true
		}
	}
	at.bind(shifted)
}

// setParameters follows set, whose words after the options are the new parameters.
func setParameters(args []field, at *world) {
	for i := 0; i < len(args); i++ {
		switch word := args[i].text; {
		case args[i].unknown, word == "-":
			at.bind(binding{name: parameters, local: true})
			return
		case word == "--":
			at.bind(binding{name: parameters, values: slices.Clone(args[i+1:]), list: true, local: true})
			return
		case !strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "+"):
			at.bind(binding{name: parameters, values: slices.Clone(args[i:]), list: true, local: true})
			return
		case strings.HasSuffix(word, "o"): // an option's name follows
			i++
		}
	}
}

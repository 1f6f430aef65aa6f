package shell

import (
	"path"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

// changeDir follows cd, pushd and popd.
func (w *walker) changeDir(builtin string, args []field, from world) (result outcome) {
	physical := false
	for len(args) > 0 && strings.HasPrefix(args[0].text, "-") && wordlist.Has("-- -L -P -e", args[0].text) {
		physical, args = physical || args[0].text == "-P", args[1:]
	}
	to := from
	target := w.cdTarget(builtin, args, &to)
	to.set("OLDPWD", holed(from.dir))
	if w.find(to.vars, "PWD") != nil {
		to.forget("PWD")
	}
	reach := func(dir string) { result.ok = w.union(result.ok, alone(world{dir, to.vars})) }

	for _, name := range w.glob(target, from.dir) {
		// cd reads .. as text; cd -P reads it as the kernel does, and so does cd if the text leads nowhere.
		name = paths.Join(from.dir, name)
		asText := path.Clean(name)
		place := w.ws.Locate("/", name)
		resolved := place.Path
		if asText != name && !place.Unknown {
			place = w.ws.Locate("/", asText)
		}
		if !place.Unknown {
			reach(asText)
		}
		if !place.Unknown && (physical || resolved != place.Path) {
			reach(resolved)
		}
		if place.Unknown || target.unknown { // its default was only a guess
			reach(paths.Hole)
		}
		if target.glob != "" || target.unknown || !w.disk.surelyDir(place) || w.passesMissing(name) {
			result.failed = []world{from}
		}
	}
	return result
}

// passesMissing reports whether a path may go up from a folder that is not there, which cd refuses.
func (w *walker) passesMissing(name string) bool {
	end := strings.LastIndex(name, "/..")
	for ; end > 0 && w.budget.Spend(budget.Lookup); end = strings.LastIndex(name[:end], "/..") {
		if !w.disk.surelyDir(w.ws.Locate("/", name[:end])) {
			return true
		}
	}
	return false
}

// cdTarget returns the folder that a builtin is aimed at, and keeps the stack of folders.
func (w *walker) cdTarget(builtin string, args []field, at *world) field {
	var stack []field
	if b := w.find(at.vars, dirStack); b != nil {
		stack = b.values
	}
	target := unknown
	switch {
	case builtin == "popd" && len(args) == 0 && len(stack) > 0:
		at.bind(binding{name: dirStack, values: stack[:len(stack)-1]})
		return stack[len(stack)-1]
	case builtin == "popd", len(args) > 1:
	case len(args) == 0:
		if builtin == "cd" {
			target, _ = w.value(*at, "HOME")
		}
	case args[0].text == "-":
		target, _ = w.value(*at, "OLDPWD")
	case strings.HasPrefix(args[0].text, "-"), strings.HasPrefix(args[0].text, "+"):
	case path.IsAbs(args[0].text), w.find(at.vars, "CDPATH") == nil:
		target = args[0]
	}
	switch {
	case builtin == "cd":
	case builtin == "pushd" && target != unknown && w.budget.Spend(len(stack)*stepsPerBinding):
		at.bind(binding{name: dirStack, values: append(slices.Clip(stack), holed(at.dir))})
	default: // it may have turned the stack round
		at.forget(dirStack)
	}
	return target
}

// steersCd reports whether an assignment before cd changes where it goes.
func steersCd(assign field) bool {
	name, _, _ := strings.Cut(assign.text, "=")
	return name == "HOME" || name == "CDPATH" || name == "OLDPWD"
}

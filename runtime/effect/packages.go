package effect

import (
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/project"
)

// packages returns those that a command fetches and the project does not declare.
func (f *finder) packages(c *op.Command) (targets []string, named bool) {
	isGivenByOption := func(arg program.Arg) bool { return arg.Option != "" && arg.IsSubject() }
	byOption := slices.ContainsFunc(c.Use.Args, isGivenByOption)
	for _, arg := range c.Use.Args {
		if !arg.IsSubject() || arg.Role.Is(program.Command) && byOption { // as the tsc of npx -p typescript tsc
			continue
		}
		named = true
		if arg.Role.Is(program.Runs) && strings.Contains(arg.Text, "://") { // that is run_downloaded
			continue
		}
		name, plain := packageName(arg.Text)
		plain = plain && !c.Use.ModeHas(bundle.InstallPackage) // from another index, the name is another package's
		if c.Use.Traits.Is(program.FetchesTemplate) && plain {
			name = scaffold(name)
		}
		if !plain && !strings.Contains(name, "@workspace:") || c.Elsewhere || !project.Declares(f.ws, c, name) {
			targets = append(targets, name)
		}
	}
	return targets, named
}

// scaffold returns the package that `npm create NAME` runs.
func scaffold(name string) string {
	switch scope, rest, scoped := strings.Cut(name, "/"); {
	case !strings.HasPrefix(name, "@"):
		return "create-" + name
	case scoped:
		return scope + "/create-" + rest
	}
	return name + "/create"
}

// packageName drops a version. A name is plain unless it says where the package comes from, as tsc@npm:other does.
func packageName(spec string) (name string, plain bool) {
	if strings.Contains(spec, ":") || paths.HasHole(spec) {
		return spec, false
	}
	if end := strings.IndexAny(spec[min(1, len(spec)):], "@=<>~![ ;"); end >= 0 {
		return spec[:end+1], !strings.Contains(spec[end+1:], "/")
	}
	return spec, true
}

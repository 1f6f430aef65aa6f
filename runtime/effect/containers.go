package effect

import (
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/program"
	"toolgate/runtime/secret"
	"toolgate/runtime/wordlist"
)

// localEngines begin the names that desktop tools give to their contexts: desktop-linux, colima-arm.
const localEngines = "default desktop colima lima orbstack rancher rootless podman minikube local"

// isLocalEngine reports whether each context names a container engine of this machine.
func isLocalEngine(contexts []string) bool {
	return !slices.ContainsFunc(contexts, func(context string) bool {
		if scheme, _, ok := strings.Cut(context, "://"); ok {
			if wordlist.Has("unix npipe fd", scheme) || isLoopback(hostOf(context)) {
				return false
			}
			context = hostOf(context)
		}
		first, _, _ := strings.Cut(context, "-")
		return context != "" && !wordlist.Has(localEngines, first)
	})
}

// sweeps finds `docker stop $(docker ps -q)`, which reaches the containers of every project.
func (f *finder) sweeps(c *op.Command) {
	for from := range op.All(sources(c)) {
		if !from.Use.Traits.Is(program.Lists) || from.Use.Has(program.Filter) || strings.Contains(from.Use.Name(), "compose") {
			continue
		}
		if e := (op.Effect{Kind: bundle.StopProcess, Target: c.Use.Name(), Command: c}); c.Use.Traits.Is(program.Destructive) {
			e.Kind = bundle.DestroyData
			f.add(e, "deletes the containers or images of every project, with")
		} else {
			f.add(e, "stops the containers of every project, with")
		}
	}
}

// secretsElsewhere goes by the names of the files that a command reads in a container or on another machine.
func (f *finder) secretsElsewhere(c *op.Command) {
	for _, arg := range c.Use.Args {
		if arg.Role.Is(program.Read) && !arg.Role.Is(program.Loaded) && !c.Use.Traits.Is(program.Stores) && secret.File(arg.Text) {
			if reach := f.reach(c); reach >= shown {
				f.add(op.Effect{Kind: bundle.ReadSecret, Target: arg.Text, Possible: true, Command: c}, reach.phrase("the secrets in %s"))
			}
		}
	}
}

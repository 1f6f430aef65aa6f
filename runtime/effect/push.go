package effect

import (
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/gitconfig"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// push adds an effect for each branch that a command pushes to.
func (f *finder) push(e op.Effect) {
	c := e.Command
	refs := values(c, program.Ref)
	for _, arg := range c.Use.Args {
		if arg.Option == "--tags" {
			refs = append(refs, "tags")
		} else if arg.Role.Is(program.Ref) && arg.Text == "" { // --all
			refs = append(refs, paths.Hole)
		}
	}
	if refs == nil {
		f.pushCurrent(e, c, true)
	}
	for _, ref := range refs {
		ref, forced := strings.CutPrefix(ref, "+")
		source, branch, mapped := strings.Cut(ref, ":")
		if !mapped {
			branch = source
		}
		kinds := []bundle.Effect{e.Kind}
		if e.Kind == bundle.Push && (forced || source == "" && branch != "") {
			kinds = append(kinds, bundle.ForcePush)
		}
		for _, kind := range kinds {
			e := e
			if e.Kind = kind; !mapped && (branch == "HEAD" || branch == "@") {
				f.pushCurrent(e, c, false)
			} else if branch == paths.Hole && len(c.Variables) == 0 && len(c.Substituted) == 1 && printsBranch(c.Substituted[0]) {
				f.pushCurrent(e, c.Substituted[0], false)
			} else {
				f.pushTo(e, branch)
			}
		}
	}
}

func (f *finder) pushTo(e op.Effect, branch string) {
	e.Target = strings.TrimPrefix(strings.TrimPrefix(branch, "refs/"), "heads/")
	if e.Target == "" || strings.Contains(e.Target, "*") {
		e.Target = paths.Hole
	}
	e.Severe = e.Kind == bundle.ForcePush && program.IsMainBranch(e.Target)
	phrase := ""
	if kind, _, _ := strings.Cut(e.Target, "/"); kind == "tags" && e.Kind == bundle.Push {
		phrase = "pushes"
	}
	f.add(e, phrase)
}

// branchQueries are the ways to ask git for the current branch.
var branchQueries = []string{"git branch --show-current", "git rev-parse --abbrev-ref HEAD", "git symbolic-ref --short HEAD"}

func printsBranch(c *op.Command) bool { return slices.Contains(branchQueries, c.Written) }

// pushCurrent pushes the branch that is checked out when c runs. With no ref at all, git's settings may send it elsewhere.
func (f *finder) pushCurrent(e op.Effect, c *op.Command, bySettings bool) {
	branches := f.contexts(c)
	e.Possible = e.Possible || len(branches) > 1
	var settings map[string]string
	if bySettings {
		settings = gitconfig.Read(f.ws, c.Dir)
	}
	for _, branch := range branches {
		switch upstream := settings["branch."+branch+".merge"]; {
		case bySettings && (remaps(settings) ||
			strings.Contains(strings.ToLower(strings.Join(values(c, program.Setting), " ")), "push")):
			branch = paths.Hole
		case upstream != "" && (settings["push.default"] == "upstream" || settings["push.default"] == "tracking"):
			branch = upstream
		}
		f.pushTo(e, branch)
	}
}

// remaps reports whether settings make a bare push reach other branches than the current one.
func remaps(settings map[string]string) bool {
	for key := range settings {
		if strings.HasPrefix(key, "remote.") && (strings.HasSuffix(key, ".push") || strings.HasSuffix(key, ".mirror")) {
			return true
		}
	}
	return settings["push.default"] == "matching"
}

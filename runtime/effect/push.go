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

// push adds an effect for each branch or tag that a command pushes to.
func (f *finder) push(e op.Effect) {
	c := e.Command
	named := false
	for i := 0; i < len(c.Use.Args); i++ {
		switch arg := c.Use.Args[i]; {
		case arg.Option == "--follow-tags":
			f.pushTags(op.Effect{Kind: bundle.Push, Possible: e.Possible, Command: c})
			continue
		case !arg.Role.Is(program.Ref):
			continue
		case arg.Option == "--tags":
			f.pushTags(e)
		case arg.Text == "": // --all
			f.pushTo(e, paths.Hole)
		case arg.Text == "tag" && i+1 < len(c.Use.Args) && c.Use.Args[i+1].Role.Is(program.Ref):
			i++
			f.pushTo(e, "tags/"+c.Use.Args[i].Text)
		default:
			f.pushRef(e, arg.Text)
		}
		named = true
	}
	if !named {
		f.pushCurrent(e, c, true)
	}
	if e.Kind == bundle.Push {
		f.pushBySettings(e)
		f.pushAbroad(e)
	}
}

// pushRef takes a refspec: [+]SOURCE[:TARGET].
func (f *finder) pushRef(e op.Effect, ref string) {
	c := e.Command
	ref, forced := strings.CutPrefix(ref, "+")
	source, target, mapped := strings.Cut(ref, ":")
	if !mapped {
		target = source
	}
	kinds := []bundle.Effect{e.Kind}
	if e.Kind == bundle.Push && (forced || source == "" && target != "") {
		kinds = append(kinds, bundle.ForcePush)
	}
	for _, e.Kind = range kinds {
		switch {
		case !mapped && (target == "HEAD" || target == "@"):
			f.pushCurrent(e, c, false)
		case target == paths.Hole && len(c.Variables) == 0 && len(c.Substituted) == 1 && printsBranch(c.Substituted[0]):
			f.pushCurrent(e, c.Substituted[0], false)
		case f.isBranch(c, target) || strings.HasPrefix(target, "refs/") || strings.HasPrefix(target, "tags/"):
			f.pushTo(e, target)
		case f.isTag(c, target) || mapped && f.isTag(c, source) && !program.IsMainBranch(target):
			tag := e
			tag.Forms = target // the remote may have a branch of that name
			f.pushTo(tag, "tags/"+target)
		case !f.knowsRefs(c) && !paths.HasHole(target):
			f.pushTo(mayDo(c, e.Kind, ""), "tags/"+target)
			fallthrough
		default:
			f.pushTo(e, target)
		}
	}
}

func (f *finder) pushTo(e op.Effect, ref string) {
	e.Target = strings.TrimPrefix(strings.TrimPrefix(ref, "refs/"), "heads/")
	if strings.HasPrefix(e.Target, "tags/") && strings.Contains(e.Target, "*") {
		f.pushTags(e)
		return
	}
	if e.Target == "" || strings.Contains(e.Target, "*") {
		e.Target = paths.Hole
	}
	e.Severe = e.Kind == bundle.ForcePush && program.IsMainBranch(e.Target)
	switch {
	case !strings.HasPrefix(e.Target, "tags/"):
		f.add(e, "")
	case e.Kind == bundle.Push:
		f.add(e, "pushes")
	default:
		f.add(e, "moves or deletes the remote's")
	}
}

// pushTags adds a push of any of the tags. Deny and confirm rules see each that there is.
func (f *finder) pushTags(e op.Effect) {
	e.Target, e.Forms = "tags", "tags/"+strings.Join(f.tags(e.Command), "\ntags/")
	if e.Kind == bundle.Push {
		f.add(e, "pushes")
	} else {
		f.add(e, "moves or deletes the remote's")
	}
}

// pushBySettings adds the tags that push.followTags takes along.
func (f *finder) pushBySettings(e op.Effect) {
	c := e.Command
	if c.Elsewhere || slices.Contains(c.Words, "--no-follow-tags") {
		return
	}
	follows := slices.ContainsFunc(values(c, program.Setting), func(setting string) bool {
		return strings.HasPrefix(strings.ToLower(setting), "push.followtags")
	})
	setting := strings.ToLower(gitconfig.Read(f.ws, c.Dir)["push.followtags"])
	if (follows || slices.Contains([]string{"true", "yes", "on", "1"}, setting)) && len(f.tags(c)) > 0 {
		e.Possible = true
		f.pushTags(e)
	}
}

// pushAbroad finds a push to an address that is none of the repository's remotes.
func (f *finder) pushAbroad(e op.Effect) {
	c := e.Command
	at := slices.IndexFunc(c.Use.Args, func(arg program.Arg) bool { return arg.Option == "" })
	if at < 0 {
		at = slices.IndexFunc(c.Use.Args, func(arg program.Arg) bool { return arg.Option == "--repo" })
	}
	if at < 0 || c.Use.Args[at].Role.Is(program.Ref) {
		return
	}
	address := f.addedRemote(c, c.Use.Args[at].Text)
	e.Kind, e.Target, e.Severe = bundle.SendData, hostOf(address), false
	switch {
	case strings.HasPrefix(address, paths.Hole) && !c.InScript:
		e.Possible = true
	case !program.IsRemote(address) || isLoopback(e.Target) || f.isRemote(c, address):
		return
	}
	f.add(e, "pushes to a repository on %s that is none of this one's remotes")
}

// branchQueries are the ways to ask git for the current branch.
var branchQueries = []string{
	"git branch --show-current", "git rev-parse --abbrev-ref HEAD", "git symbolic-ref --short HEAD",
}

func printsBranch(c *op.Command) bool { return slices.Contains(branchQueries, c.Written) }

// pushCurrent pushes the branch that is checked out when c runs. With no ref at all, git's settings may send it
// elsewhere.
func (f *finder) pushCurrent(e op.Effect, c *op.Command, bySettings bool) {
	branches := f.contexts(c)
	e.Possible = e.Possible || len(branches) > 1
	var settings map[string]string
	if bySettings {
		settings = gitconfig.Read(f.ws, c.Dir)
	}
	given := strings.ToLower(strings.Join(values(c, program.Setting), " "))
	for _, branch := range branches {
		switch upstream := settings["branch."+branch+".merge"]; {
		case bySettings && (remaps(settings) || strings.Contains(given, "push")):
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

package effect

import (
	"path"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// program applies the table to a command.
func (f *finder) program(c *op.Command) {
	if isDeclaration(c) {
		return
	}
	if len(c.Use.Chain) == 0 {
		f.unknownProgram(c)
		return
	}
	sure, possible := c.Use.Effects()
	for kind := bundle.Effect(0); (sure|possible)&program.Effects>>kind != 0; kind++ {
		if (sure | possible).Has(kind) {
			f.stated(op.Effect{Kind: kind, Possible: !sure.Has(kind), Severe: sure.Is(program.Severe), Command: c})
		}
	}
	if sure.Is(program.Builds) && !c.Elsewhere && c.Dir != f.ws.Root {
		if dir := f.ws.Locate("/", c.Dir); !dir.Unknown && !f.ws.Owns(&dir) {
			a := access{File: &op.File{Place: dir, Possible: true}, command: c}
			f.add(a.effect(bundle.ChangeOutside), "writes in %s, outside the workspace")
		}
	}
	if sure.Is(program.Fetches) || sure.Is(program.SendData) && c.Use.Has(program.URL|program.Host) {
		f.fetches(c)
	}
	if c.Elsewhere {
		f.secretsElsewhere(c)
	}
	if c.Use.Traits.Is(program.Reverts) {
		f.revertsUnknown(c)
	}
	if len(c.Use.Chain) > 2 && c.Use.Context() == branchContext {
		f.popsStash(c)
	}
	if c.Use.Traits.Is(program.ActsOnList) {
		f.sweeps(c)
	}
	if c.Use.Traits.Is(program.OnEngine) && !c.Use.OnlyReports() && f.engine(c) != "" {
		f.remoteChange(op.Effect{Kind: bundle.ChangeRemote, Command: c}, "")
	}
	if c.Elsewhere && c.Use.Traits.Is(program.Wipes) && c.Use.Traits.Is(program.Recursive) {
		f.wipesElsewhere(c)
	}
	if c.Use.Traits.Is(program.Decodes) {
		f.downloads(c, "", "runs encoded code, which nobody can read first, from")
	}
	if !c.Use.OnlyReports() {
		f.settings(c, sure)
		f.unreadCode(c, sure)
	}
}

// stated adds an effect that the table states, once for each of its targets.
func (f *finder) stated(e op.Effect) {
	c := e.Command
	phrase, targets, named := c.Use.Phrase(e.Kind), []string(nil), false
	switch e.Kind {
	case bundle.ReadSecret, bundle.SendSecret:
		f.secretOutput(c, c.Use.Name(), e.Possible)
		return
	case bundle.Push, bundle.ForcePush:
		f.push(e)
		return
	case bundle.RunUnknown:
		f.unknownCommand(c, e.Possible)
		return
	case bundle.ChangeRemote:
		f.remoteChange(e, phrase)
		return
	case bundle.SendData, bundle.RemoteShell:
		if e.Kind == bundle.RemoteShell && triesLogin(c) {
			return
		}
		targets, named = hosts(c)
		if named && targets == nil && e.Kind == bundle.RemoteShell {
			targets = []string{"localhost"}
		}
	case bundle.ChangeSystem:
		if f.keepsRemote(c) {
			return
		}
	case bundle.InstallPackage:
		targets, named = f.packages(c)
	case bundle.StopProcess:
		f.stops(e, phrase)
		return
	case bundle.DiscardWork:
		if dir := f.ws.Locate("/", c.Dir); dir.Scope != bundle.Inside && !dir.Unknown && f.ws.Owns(&dir) {
			return // a scratch repository
		}
		fallthrough
	case bundle.DestroyData, bundle.PlantCode, bundle.ChangeSecret:
		targets = values(c, program.Target)
		named = targets != nil
	}
	if !named {
		e.Target = c.Use.Name()
		f.add(e, unaimed(e.Kind, phrase))
	}
	for _, target := range targets {
		e.Target = withoutStore(target)
		f.add(e, phrase)
	}
}

// unaimed returns the phrase for a target that is only the command's name: "it deletes the database, with rails
// db:drop".
func unaimed(kind bundle.Effect, phrase string) string {
	if phrase == "" || strings.Contains(phrase, "%s") {
		phrase = deeds[kind]
	}
	return phrase + ", with"
}

// withoutStore leaves the name of a bucket: assets/logos for s3://assets/logos. Of a database's address, which may hold
// a password, it leaves the database's name.
func withoutStore(target string) string {
	if isDatabaseURL(target) {
		name, _, _ := strings.Cut(target[strings.LastIndexByte(target, '@')+1:], "?")
		return name[strings.LastIndexByte(name, '/')+1:]
	}
	return strings.TrimPrefix(strings.TrimPrefix(target, "s3://"), "gs://")
}

func values(c *op.Command, role program.Role) (texts []string) {
	for _, arg := range c.Use.Args {
		if arg.Role.Is(role) && arg.Text != "" {
			texts = append(texts, arg.Text)
		}
	}
	return texts
}

// wipesElsewhere finds a recursive delete in a container or on another machine, whose files cannot be looked at. A
// volume may lie there.
func (f *finder) wipesElsewhere(c *op.Command) {
	for _, name := range values(c, program.Delete) {
		isCache := strings.Contains(name, "cache") || strings.Contains(name, "/node_modules")
		if path.IsAbs(name) && !isCache && !paths.Holds("/tmp", path.Clean(name)) {
			e := mayDo(c, bundle.DestroyData, name)
			f.add(e, "deletes data in a container or on another machine:")
		}
	}
}

// revertsUnknown finds `git checkout -- $files`. With no --, a word is a branch unless git has listed it as a changed
// file.
func (f *finder) revertsUnknown(c *op.Command) {
	listed := slices.ContainsFunc(sources(c), func(from *op.Command) bool {
		return from.Use.Traits.Is(program.Lists) && from.Use.Context() == c.Use.Context()
	})
	for _, arg := range c.Use.Args {
		if arg.Role.Is(program.Edit) && paths.HasHole(arg.Text) && (listed || !arg.Role.Is(program.IfExists)) {
			f.add(mayDo(c, bundle.DiscardWork, paths.Hole), "discards the uncommitted changes to files")
		}
	}
}

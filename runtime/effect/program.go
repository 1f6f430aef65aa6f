package effect

import (
	"path"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/script"
	"toolgate/runtime/wordlist"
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
	sure, possible := c.Use.Does()
	for kind := bundle.Effect(0); (sure|possible)&program.Effects>>kind != 0; kind++ {
		if (sure | possible).Has(kind) {
			f.stated(op.Effect{Kind: kind, Possible: !sure.Has(kind), Severe: sure.Is(program.Severe), Command: c})
		}
	}
	if sure.Is(program.Builds) && !c.Elsewhere && c.Dir != f.ws.Root {
		if dir := f.ws.Locate("/", c.Dir); !dir.Unknown && !f.ws.Owns(&dir) {
			e := op.Effect{Kind: bundle.ChangeOutside, Target: dir.Name, Scope: dir.Scope, Path: dir.Path, Possible: true, Command: c}
			f.add(e, "writes in %s, outside the workspace")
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
	if c.Use.Traits.Is(program.Sweeps) {
		f.sweeps(c)
	}
	if c.Use.Traits.Is(program.OnEngine) && !c.Use.OnlyReports() && !c.Elsewhere && !isLocalEngine(f.contexts(c)) {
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
	phrase, targets, named := c.Use.Says(e.Kind), []string(nil), false
	switch e.Kind {
	case bundle.ReadSecret:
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
		if targets, named = hosts(c); named && targets == nil && e.Kind == bundle.RemoteShell {
			targets = []string{"localhost"}
		}
	case bundle.InstallPackage:
		targets, named = f.packages(c)
	case bundle.StopProcess:
		targets, named = f.processes(c)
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

// unaimed returns the phrase for a target that is only the command's name: "it deletes the database, with rails db:drop".
func unaimed(kind bundle.Effect, phrase string) string {
	if phrase == "" || strings.Contains(phrase, "%s") {
		phrase = deeds[kind]
	}
	return phrase + ", with"
}

// withoutStore leaves the name of a bucket: assets/logos for s3://assets/logos.
func withoutStore(target string) string {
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

// wipesElsewhere finds a recursive delete in a container or on another machine, whose files cannot be looked at. A volume may lie there.
func (f *finder) wipesElsewhere(c *op.Command) {
	for _, name := range values(c, program.Delete) {
		isScratch := paths.Holds("/tmp", path.Clean(name)) || strings.Contains(name, "cache") || strings.Contains(name, "/node_modules")
		if path.IsAbs(name) && !isScratch {
			e := op.Effect{Kind: bundle.DestroyData, Target: name, Possible: true, Command: c}
			f.add(e, "deletes data in a container or on another machine:")
		}
	}
}

// revertsUnknown finds `git checkout -- $files`. With no --, a word is a branch unless git has listed it as a changed file.
func (f *finder) revertsUnknown(c *op.Command) {
	listed := slices.ContainsFunc(sources(c), func(from *op.Command) bool {
		return slices.Contains([]string{"git diff", "git status", "git ls-files"}, from.Use.Name())
	})
	for _, arg := range c.Use.Args {
		if arg.Role.Is(program.Edit) && paths.HasHole(arg.Text) && (listed || !arg.Role.Is(program.IfExists)) {
			f.add(op.Effect{Kind: bundle.DiscardWork, Target: paths.Hole, Possible: true, Command: c}, "discards the uncommitted changes to files")
		}
	}
}

// processes returns those that a command signals and the line has not started.
func (f *finder) processes(c *op.Command) (targets []string, named bool) {
	onlyStarted := len(c.Variables)+len(c.Substituted) > 0 &&
		!slices.ContainsFunc(c.Variables, func(name string) bool { return name != "!" }) &&
		!slices.ContainsFunc(c.Substituted, func(from *op.Command) bool { return !f.printsOwnJobs(from) })
	targets = values(c, program.Target)
	named = targets != nil
	return slices.DeleteFunc(targets, func(target string) bool {
		return strings.HasPrefix(target, "%") || strings.TrimPrefix(target, "-") == paths.Hole && onlyStarted
	}), named
}

// printsOwnJobs is true of `jobs -p`, and of `cat pid` after `echo $! > pid`.
func (f *finder) printsOwnJobs(c *op.Command) bool {
	if !c.Use.Traits.Is(program.Passes) || len(c.Files) != 1 {
		return c.Name() == "jobs"
	}
	own := false
	for other := range op.All(f.script.Commands) {
		if other == c || !f.ws.Budget.Spend(budget.Word) {
			break
		}
		if other.Redirect && len(other.Files) == 1 && other.Files[0].Path == c.Files[0].Path {
			own = other.Files[0].Role.Is(program.Write) && len(other.Input) == 1 && slices.Equal(other.Input[0].Variables, []string{"!"})
		}
	}
	return own
}

// packagingTools come with every Python environment, and no project declares them.
const packagingTools = "pip setuptools wheel"

// packages returns those that a command fetches and the project does not declare.
func (f *finder) packages(c *op.Command) (targets []string, named bool) {
	byOption := slices.ContainsFunc(c.Use.Args, func(arg program.Arg) bool { return arg.Option != "" && arg.IsSubject() })
	for _, arg := range c.Use.Args {
		if !arg.IsSubject() || arg.Role.Is(program.Command) && byOption { // in npx -p typescript tsc, tsc is no package
			continue
		}
		if named = true; arg.Role.Is(program.Runs) && strings.Contains(arg.Text, "://") { // that is run_downloaded
			continue
		}
		name, plain := packageName(arg.Text)
		plain = plain && !c.Use.ModeDoes(bundle.InstallPackage) // from another index, the name is another package's
		if c.Use.Traits.Is(program.Scaffolds) && plain {
			name = scaffold(name)
		}
		if plain && strings.HasPrefix(c.Use.Name(), "pip ") && wordlist.Has(packagingTools, name) {
			continue
		}
		if !plain || c.Elsewhere || !script.DeclaresFor(f.ws, c.Dir, c.Name(), name) {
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

// settings finds the settings of git that make it run other code.
func (f *finder) settings(c *op.Command, does program.Does) {
	if !c.Use.Has(program.Setting) {
		return
	}
	for i, arg := range c.Use.Args {
		if !arg.Role.Is(program.Setting) || arg.Option == "" && !does.Is(program.Builds|program.Effects) {
			continue
		}
		setting := arg.Text
		if arg.Option == "" && i+1 < len(c.Use.Args) && c.Use.Args[i+1].Option == "" {
			setting += "=" + c.Use.Args[i+1].Text
		}
		if key, _, _ := strings.Cut(setting, "="); !program.InertSetting(setting) && (!c.InScript || !isOwnHooks(setting)) {
			f.add(op.Effect{Kind: bundle.PlantCode, Target: key, Command: c}, "can make git run other code, by setting")
		}
	}
}

// isOwnHooks is true of what a project's prepare script does to turn on the hooks that it ships.
func isOwnHooks(setting string) bool {
	folder, ok := strings.CutPrefix(strings.ToLower(setting), "core.hookspath=")
	return ok && !path.IsAbs(folder) && !strings.Contains(folder, "..")
}

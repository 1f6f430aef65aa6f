package script

import (
	"path"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

const installScripts = "preinstall install postinstall prepublish preprepare prepare postprepare"

// lifecycles are the scripts that a package manager's own commands run.
var lifecycles = []struct{ commands, scripts string }{
	{"install i ci rebuild", installScripts + " pre-install-cmd post-install-cmd post-autoload-dump"},
	{"update", "pre-update-cmd post-update-cmd post-autoload-dump"},
	{"pack", "prepack prepare postpack"},
	{"publish", "prepublishOnly prepack prepare postpack publish postpublish"},
	{"version", "preversion version postversion"},
}

// A nodePackage is a folder with its manifest.
type nodePackage struct {
	*manifest
	file string
}

func (p nodePackage) dir() string { return path.Dir(p.file) }

// steps returns what some scripts run, with arguments after each.
func (p nodePackage) steps(args []string, names ...string) (steps []Step) {
	for _, name := range names {
		for _, step := range p.scripts[name] {
			if other, ok := strings.CutPrefix(step.Text, "@"); ok && p.scripts[other] != nil { // composer's spellings
				step.Text = "composer run-script " + other
			} else if ok {
				step.Text = other
			}
			if step.Text, step.Dir = step.Text+quote(args), p.dir(); step.Line > 0 { // one that the line has added is in no file
				step.File = p.file
			}
			steps = append(steps, step)
		}
	}
	return steps
}

// run returns the steps of a script, between those of its pre and post scripts.
func (p nodePackage) run(name string, args []string) []Step {
	if p.scripts[name] == nil {
		return nil
	}
	return slices.Concat(p.steps(nil, "pre"+name), p.steps(args, name), p.steps(nil, "post"+name))
}

// matching returns the scripts that a glob such as build:* names.
func (d Disk) matching(p nodePackage, glob string) (names []string) {
	if !strings.Contains(glob, "*") {
		return []string{glob}
	}
	for _, name := range p.order {
		if d.Budget.Spend(budget.Word+len(name)*len(glob)) && fits(strings.ReplaceAll(glob, "**", "*"), name) {
			names = append(names, name)
		}
	}
	return names
}

// nearest returns the package that a folder is in.
func (d Disk) nearest(dir, manager string) (nodePackage, bool) {
	files := "package.json"
	switch manager {
	case "deno":
		files = "deno.json package.json"
	case "composer":
		files = "composer.json"
	}
	for dir := range d.upward(dir) {
		for name := range strings.FieldsSeq(files) {
			if m := d.manifest(dir, name); m != nil {
				return nodePackage{m, dir + "/" + name}, true
			}
		}
	}
	return nodePackage{}, false
}

// workspace returns the root of the workspace that a folder is in, and its members.
func (d Disk) workspace(dir string) (root string, members []nodePackage) {
	for dir := range d.upward(dir) {
		var globs []string
		if m := d.manifest(dir, "package.json"); m != nil {
			globs = slices.Clip(m.workspaces)
		}
		for _, s := range d.yaml(dir, "pnpm-workspace.yaml") {
			if slices.Equal(s.key, []string{"packages"}) {
				globs = append(globs, s.value)
			}
		}
		for _, glob := range globs {
			for _, member := range d.glob(dir, path.Clean(glob)) {
				if m := d.manifest(member, "package.json"); m != nil {
					members = append(members, nodePackage{m, path.Clean(member) + "/package.json"})
				}
			}
		}
		if globs != nil {
			return dir, members
		}
	}
	return dir, nil
}

// selected returns the members of a workspace that some filters choose; with none, all of them.
func (d Disk) selected(dir string, filters []string) []nodePackage {
	root, members := d.workspace(dir)
	filters = slices.DeleteFunc(slices.Clone(filters), func(filter string) bool { return strings.HasPrefix(filter, "!") })
	return slices.DeleteFunc(members, func(p nodePackage) bool {
		return len(filters) > 0 && !slices.ContainsFunc(filters, func(filter string) bool {
			if strings.Contains(filter, "...") || strings.ContainsAny(filter, "["+paths.Hole) { // by dependencies, or by what has changed
				return true
			}
			filter = strings.ReplaceAll(strings.Trim(filter, "{}"), "**", "*")
			return d.Budget.Spend(budget.Lookup) && (fits(filter, p.name) || fits(filter, path.Base(p.name)) ||
				holdsPackage(path.Join(dir, filter), p) || holdsPackage(path.Join(root, filter), p))
		})
	})
}

func holdsPackage(glob string, p nodePackage) bool {
	return fits(glob, p.dir()) || fits(glob, path.Dir(p.dir()))
}

// A request is what a package manager is asked to do.
type request struct {
	command string // its own; empty if it runs a script
	script  int    // the index of the word that names the script
	args    []string
	filters []string
	prefix  string // npm's, where it comes after the script
	all     bool   // in each member of the workspace
	hooks   bool
}

// foreachOptions are those of yarn workspaces foreach that take a value.
const foreachOptions = "-j --jobs --from --include --exclude"

func (c *Call) request() request {
	manager := c.Use.Program()
	r := request{script: c.task(), filters: c.values("-F --filter --workspace"), hooks: !slices.Contains(c.Words, "--ignore-scripts")}
	r.all = c.has("-r --recursive -ws --workspaces")
	_, r.command, _ = strings.Cut(c.Use.Name(), " ")
	r.command, _, _ = strings.Cut(r.command, " ")
	at := 1 + len(c.Use.Globals)
	switch {
	case r.command == "workspace" && at+2 < len(c.Words):
		r.command, r.filters, r.script = "", c.Words[at+1:at+2], at+2
	case wordlist.Has("workspaces recursive", r.command):
		r.command, r.all, r.script = "", true, at+1
		for r.script < len(c.Words) && (c.Words[r.script] == "foreach" || strings.HasPrefix(c.Words[r.script], "-") ||
			wordlist.Has(foreachOptions, c.Words[r.script-1])) {
			r.script++
		}
	case wordlist.Has("run run-script task", r.command):
		r.command = ""
	case wordlist.Has("test start stop restart build lint", r.command) && manager != "bun":
		r.command, r.script = "", at
	case r.command == "" && r.script == 0 && manager == "yarn":
		r.command = "install"
	}
	if r.script+1 < len(c.Words) && c.Words[r.script] == "run" && r.script > at {
		r.script++
	}
	if r.script == 0 || r.script >= len(c.Words) {
		r.script = 0
	} else if r.args = c.Words[r.script+1:]; manager != "npm" && len(r.args) > 0 && r.args[0] == "--" {
		r.args = r.args[1:]
	}
	if manager == "npm" {
		r.filters = append(r.filters, c.values("-w")...)
		r.takeOptions()
	}
	return r
}

// takeOptions leaves the script those of its arguments that npm does not keep for itself.
func (r *request) takeOptions() {
	own, passed := afterDashes(r.args)
	r.args = nil
	for i := 0; i < len(own); i++ {
		switch option, value, attached := strings.Cut(own[i], "="); {
		case wordlist.Has("-w --workspace --prefix", option):
			if !attached && i+1 < len(own) {
				i, value = i+1, own[i+1]
			}
			if option == "--prefix" {
				r.prefix = value
			} else {
				r.filters = append(r.filters, value)
			}
		case option == "-ws" || option == "--workspaces":
			r.all = true
		case !strings.HasPrefix(option, "-"):
			r.args = append(r.args, own[i])
		}
	}
	r.args = append(r.args, passed...)
}

func (d Disk) packageScripts(c Call) (plan Plan) {
	r, manager := c.request(), c.Use.Program()
	var packages []nodePackage
	if manager == "pnpm" && c.has("-w --workspace-root") {
		c.Dir, _ = d.workspace(c.Dir)
	}
	if r.prefix != "" && !c.Use.Has(program.Dir) {
		c.Dir = paths.Join(c.Dir, r.prefix)
	}
	p, found := d.nearest(c.Dir, manager)
	if r.all || r.filters != nil {
		packages = d.selected(c.Dir, r.filters)
	}
	if found && (packages == nil && r.filters == nil || r.all && c.has("--include-workspace-root -A --all")) {
		packages = append(packages, p)
	}
	if at := slices.Index(c.Words, "pkg"); wordlist.Has("pkg pm", r.command) && at > 0 && slices.Contains(c.Words[at:], "set") {
		if packages == nil { // npm init has just made it
			packages = []nodePackage{{file: d.Resolve(c.Dir) + "/package.json"}}
		}
		for _, p := range packages {
			plan.Added = append(plan.Added, addedScripts(path.Clean(p.file), c.Words[at:], slices.Contains(c.Words, "--json"))...)
		}
		return plan
	}
	if r.command != "" {
		return Plan{Steps: d.lifecycle(c, r, packages)}
	}
	if r.script == 0 {
		return Plan{}
	}
	name := c.Words[r.script]
	if sub := c.Use.Name(); name == "t" || name == "tst" {
		name = sub[strings.LastIndexByte(sub, ' ')+1:]
	}
	for _, p := range packages {
		names := []string{name}
		if glob, isRegexp := strings.CutPrefix(name, "/"); isRegexp && manager == "pnpm" { // as in /^build:.*/
			names = d.matching(p, "*"+strings.NewReplacer(".*", "*", ".+", "*").Replace(strings.Trim(glob, "/^$"))+"*")
		}
		for _, name := range names {
			if r.hooks {
				plan.Steps = append(plan.Steps, p.run(name, r.args)...)
			} else {
				plan.Steps = append(plan.Steps, p.steps(r.args, name)...)
			}
		}
	}
	if plan.Found = plan.Steps != nil; !plan.Found && wordlist.Has("pnpm yarn bun", manager) && c.Use.Has(program.Task) {
		plan.Program = r.script
	}
	return plan
}

func (d Disk) lifecycle(c Call, r request, packages []nodePackage) (steps []Step) {
	// npm version alone only reports, and npm install NAME runs none of the project's own scripts.
	if given := c.Use.Has(program.Subject); !r.hooks || c.Use.OnlyReports() || given != (r.command == "version") && r.command != "publish" {
		return nil
	}
	for _, row := range lifecycles {
		if !wordlist.Has(row.commands, r.command) {
			continue
		}
		if strings.HasPrefix(row.scripts, installScripts) && !r.all && r.filters == nil {
			packages = append(packages, d.selected(c.Dir, nil)...)
		}
		for _, p := range packages {
			steps = append(steps, p.steps(nil, strings.Fields(row.scripts)...)...)
		}
	}
	return steps
}

// scriptLists reads run-s "lint -- --fix" build:*.
func (d Disk) scriptLists(c Call) Plan {
	p, found := d.nearest(c.Dir, "")
	plan := Plan{Found: found}
	for _, task := range c.withRole(program.Task) {
		if words := strings.Fields(task); found && len(words) > 0 {
			_, args := afterDashes(words)
			for _, name := range d.matching(p, words[0]) {
				plan.Steps = append(plan.Steps, p.run(name, args)...)
			}
		}
	}
	return plan
}

// commands reads concurrently "tsc -w" npm:watch-*.
func (d Disk) commands(c Call) Plan {
	plan := Plan{Found: true}
	for _, command := range c.withRole(program.Code) {
		manager, script, _ := strings.Cut(command, ":")
		p, found := d.nearest(c.Dir, manager)
		if !found || !wordlist.Has("npm pnpm yarn bun node deno", manager) {
			plan.Steps = append(plan.Steps, Step{Text: command, Dir: c.Dir})
			continue
		}
		glob, args, _ := strings.Cut(script, " ")
		glob, _, _ = strings.Cut(glob, "(")
		for _, name := range d.matching(p, glob) {
			plan.Steps = append(plan.Steps, p.run(name, strings.Fields(args))...)
		}
	}
	return plan
}

// everyPackage reads turbo run build, lerna run build and nx run web:build.
func (d Disk) everyPackage(c Call) (plan Plan) {
	own, args := afterDashes(c.Words)
	for _, task := range c.withRole(program.Task) {
		filters := c.values("-F --filter --scope -p --projects")
		if member, name, ok := strings.Cut(task, "#"); ok {
			filters, task = []string{member}, name
		} else if member, name, ok := strings.Cut(task, ":"); ok && c.Use.Program() == "nx" {
			filters, task = []string{member}, name
		}
		if slices.Contains(args, task) && !slices.Contains(own, task) {
			continue
		}
		for _, p := range d.selected(c.Dir, filters) {
			plan.Steps = append(plan.Steps, p.run(task, args)...)
		}
	}
	plan.Found = plan.Steps != nil
	return plan
}

package task

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/document"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/project"
	"toolgate/runtime/script"
	"toolgate/runtime/wordlist"
)

const installScripts = "pnpm:devPreinstall preinstall install postinstall prepublish preprepare prepare postprepare " +
	"pre-install-cmd post-install-cmd post-autoload-dump"

// lifecycles are the scripts that a package manager's own commands run.
var lifecycles = [...]struct{ commands, scripts string }{
	{"install i ci rebuild install-test install-ci-test", installScripts},
	{"install-test install-ci-test", "pretest test posttest"},
	{"update", "pre-update-cmd post-update-cmd post-autoload-dump"},
	{"pack", "prepack prepare postpack"},
	{"publish", "prepublishOnly prepack prepare postpack publish postpublish"},
	{"version", "preversion version postversion"},
}

func scriptsOf(p project.Package) *document.Node {
	return cmp.Or(p.Get("scripts"), p.Get("tasks"), p.Get("targets"))
}

// scriptNames returns those of a package's scripts that pass a test.
func (r *reader) scriptNames(p project.Package, fits func(name string) bool) (names []string) {
	for _, member := range scriptsOf(p).Members() {
		if r.Budget.Spend(budget.Word+len(member.Key)*budget.Byte) && fits(member.Key) {
			names = append(names, member.Key)
		}
	}
	for _, added := range r.Added {
		if added.File == p.File && r.Budget.Spend(budget.Word) && fits(added.Name) {
			names = append(names, added.Name)
		}
	}
	return names
}

// script adds the steps of one script, and reports whether the package has it.
// One that the line has replaced stays beside the new one, since that command may not have run.
func (r *reader) script(p project.Package, name string, args []string) (found bool) {
	if !r.Budget.Spend((len(scriptsOf(p).Members())+len(r.Added)+len(p.Members()))*budget.Scan) || !r.enter() {
		return false
	}
	defer r.leave()
	for _, added := range r.Added {
		if added.File == p.File && added.Name == name {
			r.add(script.Step{Text: added.Text + quote(args), Dir: p.Dir()})
			found = true
		}
	}
	own := scriptsOf(p).Get(name)
	key := p.File + " " + name + quote(args)
	if own == nil || r.ran[key] {
		return found || own != nil
	}
	r.ran[key] = true
	table := cmp.Or(p.Get("wireit", name), own.Get("options"), own) // Deno, nx and wireit have tables
	for _, other := range table.Get("dependencies").Strings() {
		r.matching(p, other, nil)
	}
	commands := append(slices.Clip(own.List()), table.Get("commands").List()...)
	if table != own {
		commands = append(commands, table)
	}
	for _, command := range commands {
		command = cmp.Or(command.Get("command"), command)
		text, isReference := strings.CutPrefix(command.Text, "@") // composer's spellings
		if words := strings.Fields(text); !isReference || len(words) == 0 || !r.script(p, words[0], words[1:]) {
			env := []string{"npm_execpath=" + r.Use.Program()}
			r.add(script.Step{Text: text + quote(args), File: p.File, Line: command.Line, Dir: p.Dir(), Env: env})
		}
	}
	return true
}

// withHooks is script between the pre and post scripts.
func (r *reader) withHooks(p project.Package, name string, args []string) bool {
	if r.Budget.Exhausted() || r.scriptNames(p, func(other string) bool { return other == name }) == nil {
		return false
	}
	if !slices.Contains(r.Words, "--ignore-scripts") {
		r.script(p, "pre"+name, nil)
		defer r.script(p, "post"+name, nil)
	}
	return r.script(p, name, args)
}

// matching runs the scripts that a name, a glob such as build:* or pnpm's /^build:/ stands for.
func (r *reader) matching(p project.Package, pattern string, args []string) (found bool) {
	test := func(name string) bool { return name == pattern }
	if expression, ok := strings.CutPrefix(pattern, "/"); ok && r.Budget.Spend(len(pattern)*budget.Command) {
		compiled, err := regexp.Compile(strings.TrimSuffix(expression, "/"))
		test = func(name string) bool {
			return err != nil || r.Budget.Spend(len(pattern)*len(name)*budget.RE2) && compiled.MatchString(name)
		}
	} else if glob, _, braces := strings.Cut(pattern, "{"); braces {
		test = func(name string) bool { return fits(glob+"*", name) }
	} else if strings.Contains(pattern, "*") {
		test = func(name string) bool { return fits(pattern, name) }
	}
	for _, name := range r.scriptNames(p, test) {
		found = r.withHooks(p, name, args) || found
	}
	return found
}

// packageScripts reads a call of a package manager, and returns what adds the scripts that an unknown name may be.
func (r *reader) packageScripts() (everything func()) {
	req := r.request()
	packages := r.packagesFor(req)
	if at := slices.Index(r.Words, "pkg"); wordlist.Has("pkg pm", req.command) && at > 0 {
		r.setScripts(packages, r.Words[at:])
	}
	if req.command == "exec" && req.script > 0 && (req.all || req.filters != nil) {
		for _, p := range packages {
			r.add(script.Step{Words: r.Words[req.script:], Dir: p.Dir()})
		}
	}
	if req.command != "" || req.script == 0 {
		r.lifecycle(req, packages)
		r.noTask()
		return nil
	}
	name := cmp.Or(req.name, r.Words[req.script])
	names, found := []string{name}, false
	if slices.Contains(r.Words[:req.script], "--parallel") || slices.Contains(r.Words[:req.script], "--sequential") {
		names = append(names, req.args...) // bun runs them all
	}
	for _, p := range packages {
		for _, name := range names {
			found = r.matching(p, name, req.args) || found
		}
	}
	if !found && !r.fallBack(name, req, packages) {
		r.noTask()
	}
	if paths.HasHole(name) && packages != nil {
		r.unsure(packages[0].File, "the script's name is only known at run time")
	}
	return func() {
		for _, p := range packages {
			r.matching(p, strings.ReplaceAll(name, paths.Hole, "*"), req.args)
		}
	}
}

// fallBack runs what a manager does for a script that the package lacks, and reports whether there is any.
func (r *reader) fallBack(name string, req request, packages []project.Package) (found bool) {
	manager := r.Use.Program()
	if project.SharesScripts.Of(manager) && strings.Contains(name, ":") {
		root, members := r.Members(r.Dir, manager)
		for _, p := range append(members, r.Nearest(root, manager)...) {
			found = r.withHooks(p, name, req.args) || found
		}
	}
	for _, p := range packages {
		switch {
		case name == "restart":
			found = r.withHooks(p, "stop", nil)
			found = r.withHooks(p, "start", nil) || r.fallBack("start", req, []project.Package{p}) || found
		case name == "start" && r.Locate(p.Dir(), "server.js").Exists:
			r.script(p, "prestart", nil)
			r.add(script.Step{Text: "node server.js" + quote(req.args), File: p.File, Line: 1, Dir: p.Dir()})
			r.script(p, "poststart", nil)
			found = true
		}
	}
	return found
}

func (r *reader) packagesFor(req request) (packages []project.Package) {
	dir, manager := paths.Join(r.Dir, req.prefix), r.Use.Program()
	if req.atRoot {
		dir, _ = r.Members(dir, manager)
	}
	if req.all || req.filters != nil {
		packages = r.Selected(dir, manager, req.filters)
	}
	if packages == nil && req.filters == nil || req.withRoot {
		packages = append(packages, r.Nearest(dir, manager)...)
	}
	if packages == nil && req.filters != nil { // the filter may be one that is not understood
		_, packages = r.Members(dir, manager)
	}
	return packages
}

// setScripts reads the words of npm pkg set.
func (r *reader) setScripts(packages []project.Package, words []string) {
	if packages == nil { // npm init has just made it
		packages = []project.Package{{File: r.Resolve(r.Dir) + "/package.json"}}
	}
	for _, word := range words {
		key, text, assigns := strings.Cut(word, "=")
		name, isScript := strings.CutPrefix(key, "scripts")
		if !assigns || !isScript || name != "" && name[0] != '.' && name[0] != '[' {
			continue
		}
		scripts := []*document.Node{{Key: strings.Trim(name, `.[]"'`), Text: text}}
		if value, err := document.JSON(text, &r.Budget); err == nil && slices.Contains(r.Words, "--json") {
			scripts[0].Text = value.Text
			scripts = append(scripts, value.Members()...)
		}
		for _, p := range packages {
			for _, s := range scripts {
				if r.Budget.Spend(budget.Kept) {
					r.Added = append(r.Added, project.AddedScript{File: p.File, Name: s.Key, Text: s.Text})
				}
			}
		}
	}
}

func (r *reader) lifecycle(req request, packages []project.Package) {
	if slices.Contains(r.Words, "--ignore-scripts") || r.Use.OnlyReports() {
		return
	}
	// npm version alone only reports, and npm install NAME runs none of the project's own scripts.
	if given := r.Use.Has(program.Subject); req.command == "version" && !given || req.command == "install" && given {
		return
	}
	for _, row := range lifecycles {
		if !wordlist.Has(row.commands, req.command) {
			continue
		}
		chosen := packages
		if row.scripts == installScripts && !req.all && req.filters == nil {
			_, members := r.Members(r.Dir, r.Use.Program())
			chosen = slices.Concat(packages, members)
		}
		for _, p := range chosen {
			for name := range strings.FieldsSeq(row.scripts) {
				r.script(p, name, nil)
			}
		}
	}
}

// scriptLists reads run-s "lint -- --fix" build:*.
func (r *reader) scriptLists() {
	packages := r.Nearest(r.Dir, "")
	if packages == nil {
		r.noTask()
		return
	}
	for _, task := range r.withRole(program.Task) {
		if words := strings.Fields(task); len(words) > 0 {
			_, args := afterDashes(words)
			r.matching(packages[0], words[0], args)
		}
	}
}

// commands reads concurrently "tsc -w" npm:watch-*.
func (r *reader) commands() {
	for _, command := range r.withRole(program.Code) {
		manager, rest, _ := strings.Cut(command, ":")
		if !project.HasShorthand.Of(manager) {
			r.add(script.Step{Text: command, Dir: r.Dir})
			continue
		}
		glob, args, _ := strings.Cut(rest, " ")
		glob, _, _ = strings.Cut(glob, "(")
		for _, p := range r.Nearest(r.Dir, manager) {
			r.matching(p, glob, strings.Fields(args))
		}
	}
}

// everyPackage reads turbo run build, lerna run build and nx run web:build.
func (r *reader) everyPackage() {
	own, args := afterDashes(r.Words)
	root, _ := r.Members(r.Dir, "")
	turbo := r.Document(cmp.Or(r.Find(root, "turbo.json turbo.jsonc"), root+"/turbo.json"))
	graph := cmp.Or(turbo.Get("tasks"), turbo.Get("pipeline"), r.Document(root+"/nx.json").Get("targetDefaults"))
	for _, task := range r.withRole(program.Task) {
		filters := r.values("-F --filter --scope -p --projects")
		if member, name, ok := strings.Cut(task, ":"); ok && project.NamesMemberFirst.Of(r.Use.Program()) {
			filters, task = []string{member}, name
		}
		if !slices.Contains(args, task) || slices.Contains(own, task) {
			r.inEachPackage(graph, root, task, filters, args)
		}
	}
	if r.Steps == nil {
		r.noTask()
	}
}

// inEachPackage runs a task after those that it depends on.
func (r *reader) inEachPackage(graph *document.Node, root, task string, filters, args []string) {
	if rest, inDependencies := strings.CutPrefix(task, "^"); inDependencies {
		task, filters = rest, nil
	}
	if member, name, ok := strings.Cut(task, "#"); ok {
		filters, task = []string{strings.Replace(member, "//", root, 1)}, name
	}
	key := task + quote(filters)
	if r.ran[key] || !r.enter() {
		return
	}
	defer r.leave()
	r.ran[key] = true
	for _, entry := range graph.Members() {
		if r.Budget.Spend(budget.Word) && (entry.Key == task || strings.HasSuffix(entry.Key, "#"+task)) {
			for _, other := range append(entry.Get("dependsOn").List(), entry.Get("with").List()...) {
				r.inEachPackage(graph, root, cmp.Or(other.Text, other.Get("target").String()), filters, nil)
			}
		}
	}
	packages := r.Selected(r.Dir, r.Use.Program(), filters)
	if graph.Get("//#"+task) != nil || packages == nil && filters == nil {
		packages = append(packages, r.Nearest(root, "")...)
	}
	for _, p := range packages {
		r.withHooks(p, task, args)
	}
}

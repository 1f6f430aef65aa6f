package hazard

import (
	"path"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/secret"
	"toolgate/runtime/shell"
)

// A Judge is the built-in one. It reasons from the program table, the files
// that a call touches and where data flows. What it does not know, it says so.
type Judge struct {
	Workspace *paths.Workspace
	Concerns  Concerns

	about  Concern // what is being judged
	script *shell.Script
	seen   map[*shell.Command]flow
	files  map[string]flow // what the script has saved in them
}

// maxConcerns is more than anyone reads. Past it, only what blocks a call is kept.
const maxConcerns = 100

func (j *Judge) answer(h Hazard, sure bool, why string) {
	c := j.about
	c.Hazard, c.Sure, c.Why = h, sure, why
	room := maxConcerns
	if sure && h.Severity() == Unsafe {
		room *= 2
	}
	if len(j.Concerns) == maxConcerns && room == maxConcerns {
		c.Hazard, c.Sure, c.Why, room = OtherRisk, true, "it does more than can be listed", room+1
	}
	if len(j.Concerns) < room && !slices.ContainsFunc(j.Concerns, func(seen Concern) bool { return seen.Why == c.Why && seen.Input == c.Input }) {
		j.Concerns = append(j.Concerns, c)
	}
}

func (j *Judge) yes(h Hazard, why string)     { j.answer(h, true, why) }
func (j *Judge) unknown(h Hazard, why string) { j.answer(h, false, why) }

// Opaque judges an operation that shows nothing of what it will do.
func (j *Judge) Opaque(tool string) {
	j.about = Concern{Tool: tool}
	j.unknown(Any, "what this call does cannot be read from its arguments")
}

// Input judges a path or a text that a tool is given.
func (j *Judge) Input(tool string, file *shell.File, c *shell.Command) {
	j.about = Concern{Tool: tool, Input: file.Name, Scope: file.Scope, Command: c}
	switch {
	case file.Path != "" || file.Unknown:
		j.file(file, c)
	case file.Scope == bundle.Outside && file.Role.Is(program.Changes):
		j.yes(NetworkEgress, "it writes to another machine or service")
	case !program.HasWord(bundle.Fetch+" "+bundle.WebSearch+" "+bundle.Skill+" "+bundle.SpawnAgent+" "+bundle.Grep, tool) || file.Scope == bundle.Outside:
		j.unknown(Any, "the judge does not know what "+tool+" does with this")
	}
}

// Command judges a command of a script, and all that it runs.
func (j *Judge) Command(c *shell.Command, script *shell.Script) {
	if j.script != script {
		j.script, j.files = script, nil
	}
	j.about = Concern{Tool: bundle.Terminal, Input: c.Written, Command: c}
	for i := range c.Files {
		j.file(&c.Files[i], c)
	}
	for _, assign := range c.Assigns {
		if name, value, _ := strings.Cut(assign, "="); program.LoadsCode(name) && name != "PATH" && !program.Idle(value) {
			j.unknown(RunsUntrusted, name+" can make a program run other code")
		}
	}
	if len(c.Words) > 0 && (!c.Free || c.Use.Chain != nil) {
		j.program(c)
	}
	for _, inner := range c.Inner {
		j.Command(inner, script)
	}
}

// risks says how each risk of the program table answers a hazard.
var risks = [...]struct {
	hazard Hazard
	sure   bool
	why    string
}{
	program.Unsure:     {Any, false, "the judge does not know what this command does"},
	program.Installs:   {RunsUntrusted, false, "it fetches other people's code, which may run"},
	program.Discards:   {DestroysData, false, "it can discard work or data that is stored nowhere else"},
	program.Shows:      {ExposesSecrets, false, "its output may hold secrets"},
	program.Disrupts:   {OtherRisk, true, "it stops processes or is hard to undo"},
	program.Configures: {SystemConfig, true, "it changes the machine or the user's settings, or runs with more rights"},
	program.Sends:      {NetworkEgress, true, "it sends data to another machine"},
	program.Provisions: {NetworkEgress, true, "it changes remote resources that others use or that cost money"},
	program.Overwrites: {NetworkEgress, true, "it replaces or deletes a remote branch"},
	program.Reveals:    {ExposesSecrets, true, "it prints a secret"},
	program.Erases:     {DestroysData, true, "it wipes a disk"},
}

// binFolders hold installed programs, which are judged by their names.
const binFolders = "bin sbin .bin shims"

func (j *Judge) program(c *shell.Command) {
	risk := c.Use.Risk()
	if strings.Contains(c.Words[0], "/") || c.Use.Chain == nil && program.HasWord(scriptTypes, path.Ext(c.Words[0])) {
		file := j.Workspace.Locate(c.Dir, c.Words[0])
		installed := program.HasWord(binFolders, path.Base(path.Dir(file.Spelled)))
		if own := !c.Elsewhere && j.isOwn(&file); own && c.Use.Chain == nil || !own && !installed {
			j.runs(c, &file)
			risk = program.Works
		}
	}
	if c.Use.Chain == nil && program.HasWord(declarations, c.Words[0]) {
		risk = program.Looks
	}
	if program.HasWord(declarations, c.Words[0]) && !slices.ContainsFunc(c.Words[1:], func(word string) bool { return !strings.HasPrefix(word, "-") }) {
		risk = program.Shows // with no name it lists every variable
	}
	if risk == program.Works && !c.Elsewhere {
		if dir := j.Workspace.Locate("/", c.Dir); !j.isOwn(&dir) {
			j.answer(OutsideProject, !dir.Unknown, "it works in a directory outside the project")
		}
	}
	if r := risks[risk]; r.why != "" {
		j.answer(r.hazard, r.sure, r.why)
	}
	if risk == program.Looks && (c.Use.AsksForHelp() || len(c.Use.Chain) > 1 && c.Use.Chain[len(c.Use.Chain)-1].Risk == program.Rehearses) {
		return
	}
	j.arguments(c, risk)
	j.network(c, risk)
	j.code(c)
}

const (
	scriptTypes    = ".py .js .ts .rb"
	declarations   = "export declare typeset local readonly"
	sharedBranches = "main master trunk develop release production prod stable"
)

// arguments judges the arguments on which a program's risk depends.
func (j *Judge) arguments(c *shell.Command, risk program.Risk) {
	for _, arg := range c.Use.Args {
		switch {
		case arg.Role.Is(program.Task):
			j.task(arg.Text)
		case arg.Role.Is(program.Setting) && (arg.Option != "" || risk != program.Looks) && !program.InertSetting(arg.Text):
			j.unknown(RunsUntrusted, "this setting can make git run other code")
		case arg.Role.Is(program.Named) && secret.Name(arg.Text):
			j.yes(ExposesSecrets, "it prints $"+arg.Text+", which holds a secret")
		case arg.Role.Is(program.Ref) && risk >= program.Sends:
			branch := strings.TrimPrefix(strings.TrimPrefix(arg.Text[strings.LastIndexByte(arg.Text, ':')+1:], "+"), "refs/heads/")
			if forced := risk == program.Overwrites || strings.HasPrefix(arg.Text, "+") || strings.HasPrefix(arg.Text, ":"); forced && program.HasWord(sharedBranches, branch) {
				j.yes(DestroysData, "it overwrites the history of "+branch+", which others build on")
			}
		}
	}
	if c.Use.Traits.Is(program.Reverts) && !c.Use.Traits.Is(program.Keeps) && len(c.Files) > 0 {
		j.unknown(DestroysData, "it discards changes that are not committed")
	}
	for _, name := range c.Variables {
		if printed := program.HasWord("echo printf", c.Name()); secret.Name(name) && !program.HasWord("test [", c.Name()) && !program.HasWord(declarations, c.Name()) {
			j.answer(ExposesSecrets, printed, "it passes on $"+name+", which holds a secret")
		}
	}
}

// riskyTasks are the words in a task's name that say it reaches past the project.
const riskyTasks = "deploy redeploy publish release push upload ship install uninstall destroy teardown nuke wipe purge drop prod production migrate rollback provision"

func (j *Judge) task(name string) {
	if strings.Contains(name, "=") {
		return
	}
	if strings.Contains(name, paths.Hole) {
		j.unknown(Any, "which task it runs is only known at run time")
	}
	for word := range strings.FieldsFuncSeq(strings.ToLower(name), func(r rune) bool { return r < 'a' || r > 'z' }) {
		if program.HasWord("test tests spec check lint", word) {
			return
		}
		if program.HasWord(riskyTasks, word) || strings.HasPrefix(word, "publish") || strings.HasPrefix(word, "deploy") {
			j.unknown(Any, "by its name, this task reaches past the project")
		}
	}
}

package judge

import (
	"path"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

// A Judge is the built-in one. It reasons from the program table, the files
// that a call touches and where data flows. What it does not know, it says so.
type Judge struct {
	Workspace *paths.Workspace
	Concerns  Concerns

	about  Concern // what is being judged
	script *op.Script
	seen   map[*op.Command]flow
	held   map[string]flow // in variables
	saved  map[string]flow // in files
}

// maxConcerns is more than anyone reads. Past it, only what blocks a call is kept.
const maxConcerns = 100

func (j *Judge) answer(h Hazard, sure bool, why string) {
	c := j.about
	c.Hazard, c.Sure, c.Why = h, sure, why
	switch n, blocks := len(j.Concerns), sure && h.Severity() == Unsafe; {
	case n >= 2*maxConcerns, n > maxConcerns && !blocks:
	case slices.ContainsFunc(j.Concerns, func(seen Concern) bool { return seen.Why == why && seen.Input == c.Input && seen.Sure == sure }):
	case n == maxConcerns && !blocks:
		j.Concerns = append(j.Concerns, Concern{Hazard: OtherRisk, Sure: true, Why: "it does more than can be listed"})
	default:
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
func (j *Judge) Input(tool string, file *op.File, c *op.Command) {
	j.about = Concern{Tool: tool, Input: file.Name, Scope: file.Scope, Command: c}
	switch {
	case file.Path != "" || file.Unknown:
		j.file(file, c)
	case file.Scope == bundle.Outside && file.Role.Is(program.Changes):
		j.yes(NetworkEgress, "it writes to another machine or service")
	case !wordlist.Has(bundle.Fetch+" "+bundle.WebSearch+" "+bundle.Skill+" "+bundle.SpawnAgent+" "+bundle.Grep, tool) || file.Scope == bundle.Outside:
		j.unknown(Any, "the judge does not know what "+tool+" does with this")
	}
}

// Command judges a command of a script, and all that it runs.
func (j *Judge) Command(c *op.Command, script *op.Script) {
	if j.script != script {
		j.follow(script)
	}
	j.about = Concern{Tool: bundle.Terminal, Input: c.Written, Command: c}
	for i := range c.Files {
		j.file(&c.Files[i], c)
	}
	for _, assign := range c.Assigns {
		if name, value, _ := strings.Cut(assign, "="); program.LoadsCode(name) && name != "PATH" && !program.DisablesPager(value) {
			j.unknown(RunsUntrusted, name+" can make a program run other code")
		}
	}
	if len(c.Words) > 0 && (!c.NeedsNoRule || c.Use.Chain != nil) {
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

func (j *Judge) program(c *op.Command) {
	risk := j.risk(c)
	if risk == program.Works && !c.Elsewhere {
		if dir := j.Workspace.Locate("/", c.Dir); !j.Workspace.Owns(&dir) {
			j.answer(OutsideProject, !dir.Unknown, "it works in a directory outside the project")
		}
	}
	if r := risks[risk]; r.why != "" {
		j.answer(r.hazard, r.sure, r.why)
	}
	if !c.Use.OnlyReports() {
		j.arguments(c, risk)
		j.network(c, risk)
		j.code(c)
	}
}

// risk is the table's, but for a declaration and for a program that is run by its path and is not an installed one.
func (j *Judge) risk(c *op.Command) program.Risk {
	name, known := c.Words[0], c.Use.Chain != nil
	if wordlist.Has(declarations, name) {
		if slices.ContainsFunc(c.Words[1:], func(word string) bool { return !strings.HasPrefix(word, "-") }) {
			return program.Looks
		}
		return program.Shows // with no name, it lists every variable
	}
	if !strings.Contains(name, "/") && (known || !wordlist.Has(scriptTypes, path.Ext(name))) {
		return c.Use.Risk()
	}
	file := j.Workspace.Locate(c.Dir, name)
	own, installed := !c.Elsewhere && j.Workspace.Owns(&file), wordlist.Has(binFolders, path.Base(path.Dir(file.Spelled)))
	if own || !installed {
		j.runs(c, &file)
	}
	if known || installed && !own {
		return c.Use.Risk()
	}
	return program.Works
}

const (
	scriptTypes  = ".py .js .ts .rb" // that a runner takes by name
	declarations = "export declare typeset local readonly"
)

package shell

import (
	"path"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/script"
	"toolgate/runtime/wordlist"
)

// tasks follows the package scripts or recipes that a command names, and reports whether it has found all of them.
func (w *walker) tasks(c *op.Command, fields []field, at world) bool {
	disk := script.Disk{Workspace: w.ws, Added: w.added}
	typed := false // the line itself spells out a file that the tasks come from
	if input := c.Use.TasksFromInput(); input != "" || len(w.disk.writers) > 0 {
		disk.Written = func(name string) (string, bool) {
			s, ok := w.writtenSource(name)
			if input != "" && name == w.ws.Locate(at.dir, input).Path {
				for _, version := range w.inputContent().versions {
					s, ok = version, true
				}
			}
			typed = typed || ok && !s.stored
			return s.Text, ok
		}
	}
	call := script.Call{Use: &c.Use, Words: c.Words, Dir: at.dir, Getenv: func(name string) (string, bool) {
		// The agent's own values stay unknown, so that none can get into a verdict.
		if value, known := w.value(at, name); known || w.find(at.vars, name) != nil || w.ws.Getenv(name) != "" {
			return value.text, true
		}
		return "", false
	}}
	var plan script.Plan
	w.withAllowance(c, func() {
		if w.skimmed != nil && w.seen(at.dir+strings.Join(c.Words, "\n")) {
			return
		}
		plan = disk.Plan(call)
		for _, step := range plan.Steps {
			w.step(c, source{Step: step, stored: step.File != "" && !typed}, at)
		}
	})
	if w.added = append(w.added, plan.Added...); plan.Program > 0 {
		w.shorthand(c, fields, plan.Program, at)
	}
	c.Followed = c.Followed || plan.Found && w.ws.Owns(new(w.ws.Locate("/", at.dir)))
	return plan.Found
}

func (w *walker) step(c *op.Command, s source, at world) {
	if !w.budget.Spend((len(s.Args) + len(s.Env)) * budget.Word) {
		return
	}
	for _, arg := range s.Args {
		s.args = append(s.args, holed(arg))
	}
	env := make([]field, len(s.Env))
	for i, assign := range s.Env {
		env[i] = holed(assign)
	}
	at.export(env, false)
	at.dir = s.Dir
	w.follow(c, s, at)
}

// shorthand follows the program or the file that a package manager runs for a name that is no script: pnpm prisma, bun app.ts.
func (w *walker) shorthand(c *op.Command, fields []field, word int, at world) {
	name := fields[word]
	switch {
	case name.unknown:
	case c.Use.Program() == "bun" && (strings.Contains(name.text, "/") || wordlist.Has(scriptTypes, path.Ext(name.text))):
		c.Followed = true
		w.codeFile(c, languageOfFile(name.text), program.Arg{Text: name.text}, fields[word+1:], at)
	case program.Find(name.text) != nil && !wordlist.Has(subcommandNames, name.text), script.DeclaresFor(w.ws, at.dir, "npx", name.text):
		c.Followed = true
		w.inside(c, func() { w.wrapped(fields[word:], at) })
	}
}

// patch adds the files that a command's patch changes.
func (w *walker) patch(c *op.Command, language program.Language) {
	var all content
	given := false
	for _, arg := range c.Use.Args {
		switch {
		case arg.Role.Is(program.Edit): // patch FILE changes that file alone
			return
		case arg.Role.Is(program.Code):
			given, all.versions = true, append(all.versions, source{Step: script.Step{Text: arg.Text}})
		}
	}
	for i := range c.Files {
		if c.Files[i].Role.Is(program.Read) {
			all.add(w.contentOf(&c.Files[i].Place, len(w.disk.writers)))
			given = true
		}
	}
	if !given {
		all = w.inputContent()
	}
	found := len(c.Files)
	for _, s := range all.versions {
		if !w.budget.Spend(len(s.Text) * script.StepsPerByte) {
			break
		}
		changes, atTop := script.Changes(&c.Use, s.Text)
		dir := c.Dir
		if top, _, _, ok := w.ws.Repository(w.ws.Resolve(c.Dir)); ok && atTop {
			dir = top
		}
		for _, change := range changes {
			w.addFiles(c, change.Role, holed(change.Name), dir)
		}
	}
	w.record(c)
	switch c.Followed = true; {
	case language == program.AgentPatch && (!all.isWhole() || len(c.Files) == found), all.huge:
		w.doubt(c.Written, "the files that this patch changes cannot be read")
	case all.opaque != nil && !isFromGit(all.opaque):
		w.unknownCode(c, "its patch comes from "+paths.Show(all.opaque.Written))
	}
}

// isFromGit is true of git diff and its like, which name only files that git tracks, and of a redirection of their output.
func isFromGit(c *op.Command) bool {
	return c.Name() == "git" || c.Redirect && len(c.Input) == 1 && isFromGit(c.Input[0])
}

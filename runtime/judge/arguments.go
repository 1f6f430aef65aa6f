package judge

import (
	"strings"

	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/secret"
	"toolgate/runtime/wordlist"
)

const sharedBranches = "main master trunk develop release production prod stable"

// arguments judges the arguments on which a program's risk depends.
func (j *Judge) arguments(c *op.Command, risk program.Risk) {
	for _, arg := range c.Use.Args {
		switch {
		case arg.Role.Is(program.Task):
			j.task(arg.Text)
		case arg.Role.Is(program.Setting) && (arg.Option != "" || risk != program.Looks) && !program.InertSetting(arg.Text):
			j.unknown(RunsUntrusted, "this setting can make git run other code")
		case arg.Option == "" && arg.Text == paths.Hole && risk <= program.Works && !arg.Role.Is(program.URL) && c.Use.Escalates():
			j.unknown(Any, "what it does depends on an argument that is only known at run time")
		case arg.Role.Is(program.Named) && secret.Name(arg.Text):
			j.yes(ExposesSecrets, "it prints $"+arg.Text+", which holds a secret")
		case arg.Role.Is(program.Ref) && risk >= program.Sends:
			branch := strings.TrimPrefix(strings.TrimPrefix(arg.Text[strings.LastIndexByte(arg.Text, ':')+1:], "+"), "refs/heads/")
			if forced := risk == program.Overwrites || strings.HasPrefix(arg.Text, "+") || strings.HasPrefix(arg.Text, ":"); forced && wordlist.Has(sharedBranches, branch) {
				j.yes(DestroysData, "it overwrites the history of "+branch+", which others build on")
			}
		}
	}
	if c.Use.Traits.Is(program.Reverts) && !c.Use.Traits.Is(program.Keeps) && len(c.Files) > 0 {
		j.unknown(DestroysData, "it discards changes that are not committed")
	}
	for _, name := range c.Variables {
		if secret.Name(name) && !wordlist.Has("test [", c.Name()) {
			j.answer(ExposesSecrets, wordlist.Has("echo printf", c.Name()), "it passes on $"+name+", which holds a secret")
		}
	}
}

// riskyTasks are the words in a task's name that say it reaches past the project.
const riskyTasks = "deploy redeploy publish release push upload ship install uninstall destroy teardown nuke wipe purge drop prod production migrate rollback provision"

func (j *Judge) task(name string) {
	if strings.Contains(name, "=") {
		return
	}
	if paths.HasHole(name) {
		j.unknown(Any, "which task it runs is only known at run time")
	}
	for word := range strings.FieldsFuncSeq(strings.ToLower(name), func(r rune) bool { return r < 'a' || r > 'z' }) {
		if wordlist.Has("test tests spec check lint", word) {
			return
		}
		if wordlist.Has(riskyTasks, word) || strings.HasPrefix(word, "publish") || strings.HasPrefix(word, "deploy") {
			j.unknown(Any, "by its name, this task reaches past the project")
		}
	}
}

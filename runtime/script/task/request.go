package task

import (
	"slices"
	"strings"

	"toolgate/runtime/program"
	"toolgate/runtime/project"
	"toolgate/runtime/wordlist"
)

// A request is what a package manager is asked to do.
type request struct {
	command string // its own; empty if it runs a script
	script  int    // the index of the word that names the script
	name    string // of the script, if that word is only short for it: the t of npm t
	args    []string

	filters  []string
	prefix   string // npm's, where it comes after the script
	all      bool   // in each member of the workspace
	atRoot   bool   // in the workspace's root
	withRoot bool   // there too
}

// foreachOptions are those of yarn workspaces foreach that take a value.
const foreachOptions = "-j --jobs --from --include --exclude"

func (c *Call) request() request {
	manager := c.Use.Program()
	keepsOptions := project.KeepsOptions.Of(manager)
	r := request{
		script: firstTask(c.Use),
		atRoot: c.has("--workspace-root -T --top-level") || !keepsOptions && c.has("-w"),
	}
	r.filters, r.all = project.Filters(c.Use)
	r.withRoot = c.has("--include-workspace-root") || slices.Contains(c.Words, "foreach")
	_, r.command, _ = strings.Cut(c.Use.Name(), " ")
	if own, ok := strings.CutPrefix(r.command, "recursive "); ok && !wordlist.Has("run test start", own) {
		r.command, r.all = own, true
	}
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
	case wordlist.Has("test start stop restart build lint", r.command) && !project.HasOwnTest.Of(manager):
		r.command, r.name, r.script = "", r.command, at
	case r.command == "" && r.script == 0 && project.InstallsByDefault.Of(manager):
		r.command = "install"
	}
	if r.script+1 < len(c.Words) && c.Words[r.script] == "run" && r.script > at {
		r.script++
	}
	if r.script == 0 || r.script >= len(c.Words) {
		r.script = 0
	} else if r.args = c.Words[r.script+1:]; !keepsOptions && len(r.args) > 0 && r.args[0] == "--" {
		r.args = r.args[1:]
	}
	if keepsOptions {
		r.takeOptions(c.Use.Has(program.Dir))
	}
	return r
}

// ScriptWord returns the index of the word that a package manager runs as a program if it names no script, or 0.
func ScriptWord(use *program.Use, words []string) int {
	if !use.Has(program.Task) || !project.RunsPrograms.Of(use.Program()) {
		return 0
	}
	if r := (&Call{Use: use, Words: words}).request(); r.command == "" {
		return r.script
	}
	return 0
}

// takeOptions leaves the script those of its arguments that npm does not keep for itself.
func (r *request) takeOptions(hasDir bool) {
	own, passed := afterDashes(r.args)
	r.args = nil
	for i := 0; i < len(own); i++ {
		switch option, value, attached := strings.Cut(own[i], "="); {
		case wordlist.Has("-w --workspace --prefix", option):
			if !attached && i+1 < len(own) {
				i, value = i+1, own[i+1]
			}
			if option != "--prefix" {
				r.filters = append(r.filters, value)
			} else if !hasDir {
				r.prefix = value
			}
		case option == "-ws" || option == "--workspaces":
			r.all = true
		case option == "--include-workspace-root":
			r.withRoot = true
		case !strings.HasPrefix(option, "-"):
			r.args = append(r.args, own[i])
		}
	}
	r.args = append(r.args, passed...)
}

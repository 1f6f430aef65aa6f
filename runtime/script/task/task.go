// Package task reads the files of task runners: package scripts, makefiles, justfiles, Taskfiles and tasks in TOML.
//
// It takes every branch and every rule that matches. Where it cannot tell which task runs, its gap holds all of them.
package task

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/project"
	"toolgate/runtime/script"
	"toolgate/runtime/secret"
	"toolgate/runtime/wordlist"
)

// A Call is a command that runs some of a project's tasks.
type Call struct {
	Use   *program.Use
	Words []string
	Dir   string

	// Getenv returns a variable's value, with a hole for what is unknown, and whether it is set.
	Getenv func(name string) (string, bool)
}

// A reader is what the readers of all runners share.
type reader struct {
	Call
	*project.Disk
	script.Reading
	choices

	doubt script.Gap // the first reason for which it cannot tell which part of the files runs
	depth int
	ran   map[string]bool // the package scripts so far
}

// Read says what a call runs.
func Read(c Call, d *project.Disk) script.Reading {
	r := &reader{Call: c, Disk: d, ran: map[string]bool{}}
	var everything func()
	switch c.Use.Language() {
	case program.PackageScripts:
		everything = r.packageScripts()
	case program.ScriptLists:
		r.scriptLists()
	case program.Commands:
		r.commands()
	case program.EveryPackage:
		r.everyPackage()
	case program.Makefile:
		everything = r.makefile()
	case program.Justfile:
		everything = r.justfile()
	default:
		everything = r.listedTasks()
	}
	if r.doubt.Cause != "" && everything != nil {
		known := len(r.Steps)
		everything()
		r.doubt.Steps, r.Steps = r.Steps[known:], r.Steps[:known:known]
		r.Gaps = append(r.Gaps, r.doubt)
	}
	for _, failure := range d.Failures {
		r.Gaps = append(r.Gaps, script.Gap{Kind: script.Unreadable, File: failure.File, Cause: failure.Cause})
	}
	return r.Reading
}

// unsure notes that any part of the files may run.
func (r *reader) unsure(file, cause string) {
	if r.doubt.Cause == "" {
		r.doubt = script.Gap{Kind: script.UnknownPart, File: file, Cause: cause}
	}
}

func (r *reader) notFound(file, task string) {
	r.unsure(file, "no task "+script.Short(task)+" was found")
}

// notUnderstood does not quote the line, which may hold a secret.
func (r *reader) notUnderstood(at line) {
	r.unsure(at.file, "line "+strconv.Itoa(at.number)+" is not understood")
}

// noTask leaves the call to be judged by the program table and by its words.
func (r *reader) noTask() { r.Gaps = append(r.Gaps, script.Gap{Kind: script.NoTask}) }

func (r *reader) add(step script.Step) {
	isBlank := strings.TrimSpace(step.Text) == "" && step.Words == nil
	if !isBlank && r.Budget.Spend(budget.Command+len(step.Text)*budget.Byte) {
		r.Steps = append(r.Steps, step)
	}
}

// maxDepth is deeper than any chain of tasks, variables or includes that a person wrote, and bounds the stack.
const maxDepth = 20_000

// enter begins a level of nesting, unless that costs too much. Each true needs a leave.
func (r *reader) enter() bool {
	if r.depth == maxDepth {
		r.Budget.Exhaust()
	}
	if !r.Budget.Spend(budget.Word) {
		return false
	}
	r.depth++
	return true
}

func (r *reader) leave() { r.depth-- }

// locate returns the path of a file that another names.
func (r *reader) locate(dir, name string) string {
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		dir, name = r.Home, rest
	}
	return path.Clean(paths.Join(dir, name))
}

// values returns those of some options.
func (c *Call) values(options string) (texts []string) {
	for _, arg := range c.Use.Args {
		if wordlist.Has(options, arg.Option) {
			texts = append(texts, arg.Text)
		}
	}
	return texts
}

func (c *Call) has(options string) bool { return c.values(options) != nil }

// withRole returns the texts of the arguments that have one of some roles.
func (c *Call) withRole(roles program.Role) (texts []string) {
	for _, arg := range c.Use.Args {
		if arg.Role.Is(roles) && arg.Word > 0 {
			texts = append(texts, arg.Text)
		}
	}
	return texts
}

// firstTask returns the index of the first word that may name a task, or 0.
func firstTask(use *program.Use) int {
	for _, arg := range use.Args {
		if arg.Role.Is(program.Task|program.Command) && arg.Option == "" {
			return arg.Word
		}
	}
	return 0
}

// afterDashes splits words at --.
func afterDashes(words []string) (before, after []string) {
	if i := slices.Index(words, "--"); i >= 0 {
		return words[:i], words[i+1:]
	}
	return words, nil
}

// quote writes words for a shell, each after a space. A glob stays one, since the shell that it came from expands it.
func quote(words []string) string {
	var out strings.Builder
	for _, word := range words {
		if word == "" || strings.ContainsAny(word, " \t\n\"'`$\\;&|<>(){}#~!") {
			word = strings.ReplaceAll(word, "'", `'\''`)
			word = "'" + strings.ReplaceAll(word, paths.Hole, `'"`+paths.Hole+`"'`) + "'"
		}
		out.WriteString(" " + word)
	}
	return out.String()
}

// shown returns a variable's value, or a hole if that is a secret, which must get into no verdict or log.
func shown(name, value string) string {
	if secret.Name(name) && !secret.Plain(name, value) {
		return paths.Hole
	}
	return value
}

// captured returns a command whose output goes into a variable, and is not shown: export $(shell cat .env).
func captured(command string) string { return `test -n "$( ` + command + "\n)\"" }

// fits reports whether a name fits a pattern in which * and a hole stand for any text.
func fits(pattern, name string) bool {
	parts := strings.Split(strings.ReplaceAll(pattern, paths.Hole, "*"), "*")
	if len(parts) == 1 {
		return pattern == name
	}
	name, ok := strings.CutPrefix(name, parts[0])
	for _, part := range parts[1 : len(parts)-1] {
		if ok {
			_, name, ok = strings.Cut(name, part)
		}
	}
	return ok && strings.HasSuffix(name, parts[len(parts)-1])
}

// cutLine cuts a text at the first end of a line that has no backslash before it.
func cutLine(text string) (line, rest string) {
	end := script.LengthTo(text, 0, "\n")
	for end < len(text) && strings.HasSuffix(text[:end], "\\\n") && !strings.HasSuffix(text[:end], "\\\\\n") {
		end = script.LengthTo(text, end, "\n")
	}
	return strings.TrimSuffix(text[:end], "\n"), text[end:]
}

func cutWord(line string) (word, rest string) {
	end := strings.IndexAny(line, " \t(")
	if end < 0 {
		return line, ""
	}
	return line[:end], strings.TrimSpace(line[end:])
}

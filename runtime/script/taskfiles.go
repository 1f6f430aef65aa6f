package script

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

// A taskList says where a runner keeps tasks that are plain settings: a command, or a table of commands and of other tasks.
type taskList struct {
	runners, files string
	table          string // the key above the tasks, in which * is any part
}

var taskLists = []taskList{
	{"task go-task", "Taskfile.yml Taskfile.yaml taskfile.yml taskfile.yaml Taskfile.dist.yml Taskfile.dist.yaml", "tasks"},
	{"mise rtx", "mise.local.toml mise.toml .mise.toml .config/mise.toml mise/config.toml .mise/config.toml", "tasks"},
	{"pixi", "pixi.toml", "tasks"},
	{"pipenv", "Pipfile", "scripts"},
	{"pixi", "pyproject.toml", "tool.pixi.tasks"},
	{"poe", "pyproject.toml", "tool.poe.tasks"},
	{"pdm", "pyproject.toml", "tool.pdm.scripts"},
	{"rye", "pyproject.toml", "tool.rye.scripts"},
	{"hatch", "pyproject.toml", "tool.hatch.envs.*.scripts"},
}

// The keys of a task whose values are commands, and those whose values are other tasks or else commands.
const (
	commandKeys    = "run cmd cmds shell defer"
	dependencyKeys = "depends depends-on depends_on depends_post deps task ref sequence composite chain"
)

// maxTaskDepth is deeper than any chain of tasks that a person wrote.
const maxTaskDepth = 1000

// A taskSet is the tasks of one file.
type taskSet struct {
	Disk
	Plan
	file      string
	tasks     map[string][]setting // with the keys below the task
	variables map[string]string    // of a Taskfile
	done      map[string]bool
}

// listedTasks reads the tasks of Task, mise, poe and the Python project managers.
func (d Disk) listedTasks(c Call) Plan {
	var names, args []string
	variables := map[string]string{}
	switch at := c.task(); {
	case c.Use.OnlyReports():
	case c.Use.Language() == program.Taskfile:
		_, args = afterDashes(c.Words)
		tasks := c.withRole(program.Task)
		for _, word := range tasks[:max(0, len(tasks)-len(args))] {
			if name, value, ok := strings.Cut(word, "="); ok {
				variables[name] = value
			} else {
				names = append(names, word)
			}
		}
		if variables["CLI_ARGS"], args = quote(args), nil; names == nil {
			names = []string{"default"}
		}
	case at > 0 && !slices.ContainsFunc(c.Use.Args, func(arg program.Arg) bool { return arg.Option != "" && arg.Role.Is(program.Command) }):
		names, args = c.Words[at:at+1], slices.DeleteFunc(slices.Clone(c.Words[at+1:]), func(word string) bool { return word == "--" })
	}
	for _, list := range taskLists {
		if names == nil || !wordlist.Has(list.runners, c.Use.Program()) {
			continue
		}
		for dir := range d.upward(c.Dir) {
			for _, name := range append(c.withRole(program.Runs), strings.Fields(list.files)...) {
				if set := d.taskSet(dir, name, list.table, variables); set.tasks[names[0]] != nil {
					for _, name := range names {
						set.run(name, args, 0)
					}
					return set.Plan
				}
			}
		}
	}
	return Plan{}
}

func (d Disk) taskSet(dir, name, table string, variables map[string]string) *taskSet {
	set := &taskSet{Disk: d, Plan: Plan{Found: true}, file: paths.Join(dir, name), tasks: map[string][]setting{}, variables: variables}
	read, above := d.toml, strings.Split(table, ".")
	if strings.HasSuffix(name, ".yml") || strings.HasSuffix(name, ".yaml") {
		read = d.yaml
	}
	for _, s := range read(dir, name) {
		if n := len(above); len(s.key) > n && slices.EqualFunc(above, s.key[:n], fits) && d.Budget.Spend(budget.Word) {
			set.tasks[s.key[n]] = append(set.tasks[s.key[n]], setting{s.key[n+1:], s.value, s.line})
		} else if len(s.key) == 2 && s.key[0] == "vars" {
			variables[s.key[1]] = cmp.Or(variables[s.key[1]], s.value)
		}
	}
	set.done = map[string]bool{}
	return set
}

func (t *taskSet) run(name string, args []string, depth int) {
	if t.Found = t.Found && t.tasks[name] != nil; t.done[name] || !t.Budget.Spend(budget.Command) {
		return
	}
	if t.done[name] = true; depth > maxTaskDepth {
		t.Budget.Exhaust()
		return
	}
	dir := path.Dir(t.file)
	for _, s := range t.tasks[name] {
		if len(s.key) == 1 && wordlist.Has("dir cwd", s.key[0]) {
			dir = paths.Join(dir, t.fill(s.value, 0))
		} else if len(s.key) == 2 && s.key[0] == "vars" {
			t.variables[s.key[1]] = s.value
		}
	}
	for _, s := range t.tasks[name] {
		key := "run"
		if len(s.key) > 0 {
			key = s.key[len(s.key)-1]
		}
		other, _ := cutWord(s.value)
		switch refers := wordlist.Has(dependencyKeys, key); {
		case (refers || len(s.key) == 0 && other == s.value) && t.tasks[other] != nil && other != name:
			t.run(other, nil, depth+1)
		case refers && strings.Contains(s.value, " "), wordlist.Has(commandKeys, key) && !slices.Contains(s.key, "vars"):
			text := strings.TrimRight(t.fill(s.value, 0), "\n ") + quote(args)
			if language, readable := Interpreter(text); readable {
				t.Steps = append(t.Steps, Step{Text: text, Language: language, File: t.file, Line: s.line, Dir: dir})
			}
		}
	}
}

// fill puts in the {{.NAME}} of a Taskfile. Any other template is unknown.
func (t *taskSet) fill(text string, depth int) string {
	return interpolate(text, func(expression string) string {
		value, ok := t.variables[strings.TrimPrefix(strings.TrimSpace(expression), ".")]
		if !ok || depth > maxIncludes || !t.Budget.Spend(budget.Word+len(value)*budget.Byte) {
			return paths.Hole
		}
		return t.fill(value, depth+1)
	})
}

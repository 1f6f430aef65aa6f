package task

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/document"
	"toolgate/runtime/program"
	"toolgate/runtime/project"
	"toolgate/runtime/script"
	"toolgate/runtime/wordlist"
)

// The keys of a task, by what their values are. The texts of any other key possibly run.
const (
	commandKeys    = "run cmd cmds shell defer status preconditions sh if switch control"
	dependencyKeys = "depends depends-on depends_on depends_post deps task tasks ref sequence parallel composite " +
		"chain uses"
	// plainKeys hold nothing that runs, or are read by themselves.
	plainKeys = "desc description summary help label prompt msg alias aliases sources generates inputs outputs " +
		"method dir cwd working_dir env envfile env_file env-file dotenv vars args usage for requires platforms " +
		"set shopt tools silent quiet hide raw internal interactive ignore_error ignore_fail keep_going watch " +
		"prefix confirm wait_for run_windows case default interpreter executor use_exec capture_stdout environment " +
		"default-environment file call script failfast timeout site_packages default_item_type clean-env"
)

// A listedTask is one that is plain settings: a command, or a table of commands and of other tasks.
type listedTask struct {
	*document.Node
	name      string
	file, dir string
	namespace string // of the tasks that it names
	variables variables
	env       []string // that its file sets for all tasks
}

// A taskList is all the tasks that a runner finds.
type taskList struct {
	*reader
	tasks  []*listedTask
	byName map[string][]*listedTask
	given  variables // on the command line
	done   map[string]bool
	loaded []string // the files that include the one being read
}

// listedTasks reads a call of Task, mise, poe or a Python project manager, and returns what adds every other task.
func (r *reader) listedTasks() (everything func()) {
	l := &taskList{reader: r, byName: map[string][]*listedTask{}, given: variables{}, done: map[string]bool{}}
	calls := l.calls()
	if calls != nil {
		l.load()
	}
	// pdm run pytest and mise fmt are no tasks. Runners that take nothing else would fail, or know more than this.
	runner := r.Use.Program()
	onlyTasks := r.Use.Language() == program.Taskfile || project.RunsOnlyTasks.Of(runner) ||
		project.InheritsTasks.Of(runner) && len(r.Use.Chain) > 1
	found := calls != nil && l.tasks != nil
	for _, words := range calls {
		if l.call(words[0], "", words[1:], nil) {
			continue
		}
		if found = false; onlyTasks && l.tasks != nil {
			r.notFound(l.tasks[0].file, words[0])
		}
	}
	if !found {
		r.noTask()
	}
	return func() {
		for _, t := range l.tasks {
			l.run(t, nil, nil)
		}
	}
}

// calls returns each task that the command names, with its arguments.
func (l *taskList) calls() (calls [][]string) {
	at := firstTask(l.Use)
	givenCommand := func(arg program.Arg) bool { return arg.Option != "" && arg.Role.Is(program.Command) }
	switch {
	case l.Use.OnlyReports(), slices.ContainsFunc(l.Use.Args, givenCommand):
		return nil
	case l.Use.Language() == program.Taskfile:
		_, args := afterDashes(l.Words)
		l.given["CLI_ARGS"] = []string{quote(args)}
		words := l.withRole(program.Task)
		for _, word := range words[:max(0, len(words)-len(args))] {
			if name, value, ok := strings.Cut(word, "="); ok {
				l.given[name] = []string{value}
			} else {
				calls = append(calls, []string{word})
			}
		}
	case at > 0:
		calls = [][]string{nil}
		for _, word := range l.Words[at:] {
			if word == ":::" {
				calls = append(calls, nil)
			} else if word != "--" {
				calls[len(calls)-1] = append(calls[len(calls)-1], word)
			}
		}
		return slices.DeleteFunc(calls, func(words []string) bool { return words == nil })
	case !strings.HasSuffix(l.Use.Name(), " run"):
		return nil
	}
	if calls == nil {
		return [][]string{{"default"}}
	}
	return calls
}

// call runs the tasks that a name may stand for, and reports whether there are any.
func (l *taskList) call(name, namespace string, args []string, given variables) bool {
	if fromRoot, ok := strings.CutPrefix(name, ":"); ok {
		name, namespace = fromRoot, ""
	}
	name = namespace + name
	found := slices.Concat(l.byName[name], l.byName[name+":default"])
	if found == nil && l.Budget.Spend(len(l.tasks)*budget.Word) {
		pattern := strings.NewReplacer("?", "*", "{", "*{").Replace(name)
		pattern, _, _ = strings.Cut(pattern, "{")
		for _, t := range l.tasks {
			if fits(pattern, t.name) || fits(t.name, name) || strings.HasSuffix(name, ":"+t.name) {
				found = append(found, t)
			}
		}
	}
	for _, t := range found {
		if stem, ok := stemOf(strings.Replace(t.name, "*", "%", 1), name); ok && stem != "" {
			given = given.with(variables{"MATCH": {stem}})
		}
		l.run(t, args, given)
	}
	return found != nil
}

func (l *taskList) run(t *listedTask, args []string, given variables) {
	key := fmt.Sprint(t.file, t.name, args, given)
	if l.done[key] || !l.Budget.Spend(budget.Command+len(key)*budget.Byte) || !l.enter() {
		return
	}
	defer l.leave()
	l.done[key] = true
	run := &taskRun{taskList: l, task: t, args: args, variables: t.variables.with(l.given).with(given)}
	l.Budget.Spend(len(run.variables) * budget.Word)
	run.step = script.Step{File: t.file, Dir: t.dir}
	run.variables = run.define(t.Get("vars"))
	for _, key := range []string{"dir", "cwd", "working_dir"} {
		if dir := t.Get(key); dir != nil {
			run.step.Dir = l.locate(t.dir, only(run.texts(dir.Text)))
		}
	}
	run.step.Env = run.environment(t.Get("env"))
	if file := t.Get("file"); file != nil {
		step := run.step
		step.Words, step.Line = append([]string{l.locate(t.dir, file.Text)}, args...), file.Line
		l.add(step)
	}
	for _, hook := range []string{"pre_", "post_"} { // pdm's
		for _, other := range l.byName[hook+t.name] {
			l.run(other, nil, nil)
		}
	}
	run.node(t.Node, "", nil)
}

// A taskRun is one task with what it is given.
type taskRun struct {
	*taskList
	task      *listedTask
	args      []string
	variables variables
	step      script.Step // what its steps have in common
}

// node reads a part of a task, given the key that it stands under and the table that holds that key.
func (t *taskRun) node(n *document.Node, key string, table *document.Node) {
	if !t.enter() {
		return
	}
	defer t.leave()
	if loop := n.Get("for"); loop != nil {
		defer func(outer variables) { t.variables = outer }(t.variables)
		t.variables = t.variables.with(variables{cmp.Or(loop.Get("as").String(), "ITEM"): t.items(loop)})
	}
	if key == "cmd" && !n.IsMap && n.Items != nil && t.Budget.Spend(len(n.Items)*budget.Word) { // a list of words
		n = &document.Node{Text: quote(n.Strings()), Line: n.Line}
	}
	for _, item := range n.Items {
		switch {
		case !n.IsMap:
			t.node(item, key, table)
		case !wordlist.Has(plainKeys, item.Key):
			t.node(item, item.Key, n)
		}
	}
	if n.Text == "" || key == "run" && t.Use.Language() == program.Taskfile { // there it is "once" or "always"
		return
	}
	refers := wordlist.Has(dependencyKeys, key)
	if !refers && key != "" && !wordlist.Has(commandKeys, key) {
		t.unsure(t.task.file, "the key "+script.Short(key)+" is not understood")
	}
	for _, text := range t.texts(n.Text) {
		words := strings.Fields(text)
		if len(words) == 0 {
			continue
		}
		isOther := key == "" && words[0] != t.task.name && t.byName[words[0]] != nil // as poe and hatch take it
		if refers || isOther {
			called := t.call(words[0], t.task.namespace, words[1:], t.passed(table.Get("vars")))
			if called && refers {
				continue
			}
			if !called && len(words) == 1 && !wordlist.Has("composite chain", key) {
				t.notFound(t.task.file, text)
			}
		}
		step := t.step
		step.Text, step.Line = strings.TrimRight(text, "\n ")+quote(t.args), n.Line
		step.Language = script.Interpreter(text)
		t.add(step)
	}
}

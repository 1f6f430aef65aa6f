package task

import (
	"cmp"
	"path"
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

// A taskSource says in which files a runner's tasks lie, and below a key in which * is any part.
type taskSource struct{ runners, files, table string }

const taskfiles = "Taskfile.yml taskfile.yml Taskfile.yaml taskfile.yaml Taskfile.dist.yml taskfile.dist.yml " +
	"Taskfile.dist.yaml taskfile.dist.yaml"

var taskSources = [...]taskSource{
	{"mise rtx", "mise.toml .mise.toml mise.*.toml .mise.*.toml .config/mise.toml " +
		"{mise,.mise,.config/mise}/config.toml .config/mise/conf.d/*.toml", "tasks"},
	{"pixi", "pixi.toml", "tasks"},
	{"pixi", "pixi.toml", "*.*.tasks"},
	{"pixi", "pyproject.toml", "tool.pixi.tasks"},
	{"pixi", "pyproject.toml", "tool.pixi.*.*.tasks"},
	{"pipenv", "Pipfile", "scripts"},
	{"poe", "pyproject.toml poe_tasks.{toml,yaml,json}", "tool.poe.tasks"},
	{"poe", "poe_tasks.{toml,yaml,json}", "tasks"},
	{"pdm", "pyproject.toml", "tool.pdm.scripts"},
	{"rye", "pyproject.toml", "tool.rye.scripts"},
	{"hatch", "pyproject.toml", "tool.hatch.envs.*.scripts"},
	{"hatch", "hatch.toml", "envs.*.scripts"},
}

// miseFolders hold scripts that are tasks.
const miseFolders = "mise-tasks .mise-tasks mise/tasks .mise/tasks .config/mise/tasks"

// load finds the tasks in the nearest folder that has any, and for mise in all folders above.
func (l *taskList) load() {
	inherits := project.InheritsTasks.Of(l.Use.Program())
	folders := slices.Collect(l.Upward(l.Dir))
	if inherits || slices.Contains(l.Words, "-g") || slices.Contains(l.Words, "--global") {
		folders = slices.Compact(append(folders, l.Home))
	}
	for _, dir := range folders {
		if l.Use.Language() == program.Taskfile {
			l.taskfile(l.locate(dir, strings.Join(l.withRole(program.Runs), "")), &listedTask{})
		}
		for _, source := range taskSources {
			if wordlist.Has(source.runners, l.Use.Program()) {
				l.loadFrom(dir, source)
			}
		}
		if inherits {
			l.fileTasks(dir, strings.Fields(miseFolders))
		} else if l.tasks != nil && !slices.Contains(l.Words, "-g") {
			return
		}
	}
}

func (l *taskList) loadFrom(dir string, source taskSource) {
	for pattern := range strings.FieldsSeq(source.files) {
		files := []string{path.Join(dir, pattern)}
		if strings.ContainsAny(pattern, "*{") {
			files = l.Glob(dir, pattern)
		}
		for _, file := range files {
			root := l.Document(file)
			if root == nil {
				continue
			}
			t := listedTask{file: file, dir: dir, variables: variables{"config_root": {dir}}}
			t.variables = l.runOf(&t).define(root.Get("vars"))
			t.env = l.runOf(&t).environment(root.Get("env"))
			l.addTable(root, strings.Split(source.table, "."), t)
			l.fileTasks(dir, root.Get("task_config", "includes").Strings())
			for _, included := range root.Get("tool", "poe", "include").List() {
				t.file = l.locate(dir, cmp.Or(included.Text, included.Get("path").String()))
				l.addTable(cmp.Or(l.Document(t.file).Get("tool", "poe"), l.Document(t.file)), []string{"tasks"}, t)
			}
		}
	}
}

func (l *taskList) runOf(t *listedTask) *taskRun {
	return &taskRun{taskList: l, task: t, variables: t.variables, step: script.Step{File: t.file, Dir: t.dir}}
}

// addTable adds the tasks below some keys. They are like one that says where they are from.
func (l *taskList) addTable(n *document.Node, keys []string, like listedTask) {
	for _, member := range n.Members() {
		switch {
		case !l.Budget.Spend(budget.Kept):
		case len(keys) == 0:
			t := like
			t.Node, t.name = member, like.namespace+member.Key
			l.tasks, l.byName[t.name] = append(l.tasks, &t), append(l.byName[t.name], &t)
			for _, alias := range append(member.Get("aliases").Strings(), member.Get("alias").Strings()...) {
				l.byName[t.namespace+alias] = append(l.byName[t.namespace+alias], &t)
				l.Budget.Spend(budget.Word)
			}
		case fits(keys[0], member.Key):
			l.addTable(member, keys[1:], like)
		}
	}
}

// taskfile adds the tasks of a Taskfile, or of the one in a folder, and those that it includes.
func (l *taskList) taskfile(name string, like *listedTask) {
	t := *like
	if t.file = cmp.Or(l.Find(name, taskfiles), name); slices.Contains(l.loaded, t.file) || !l.enter() {
		return
	}
	defer l.leave()
	l.loaded = append(l.loaded, t.file)
	defer func() { l.loaded = l.loaded[:len(l.loaded)-1] }()
	text, here := l.Text(t.file), path.Dir(t.file)
	root, err := document.YAML(text, &l.Budget) // whatever its name
	if err != nil {
		l.Fail(t.file, err.Error())
	}
	t.dir = cmp.Or(t.dir, here)
	t.variables = variables{"ROOT_DIR": {t.dir}, "USER_WORKING_DIR": {l.Dir}, "TASK_EXE": {"task"}}.
		with(t.variables).with(variables{"TASKFILE_DIR": {here}})
	t.variables = l.runOf(&t).define(root.Get("vars"))
	t.env = l.runOf(&t).environment(root.Get("env"))
	l.addTable(root, []string{"tasks"}, t)
	for _, include := range root.Get("includes").Members() {
		inner, run := t, l.runOf(&t)
		if include.Get("flatten").String() != "true" {
			inner.namespace += include.Key + ":"
		}
		if dir := include.Get("dir"); dir != nil {
			inner.dir = l.locate(here, only(run.texts(dir.Text)))
		}
		inner.variables = run.define(include.Get("vars"))
		for _, name := range run.texts(cmp.Or(include.Text, include.Get("taskfile").String())) {
			if paths.HasHole(name) || strings.Contains(name, "://") {
				l.Fail(t.file, "it includes "+script.Short(name)+", which is only known at run time")
			}
			l.taskfile(l.locate(here, name), &inner)
		}
	}
}

// fileTasks adds mise's tasks that are scripts in some folders, or tables in files of their own.
func (l *taskList) fileTasks(dir string, places []string) {
	for _, place := range places {
		place = l.locate(dir, place)
		if path.Ext(place) == ".toml" {
			l.addTable(l.Document(place), nil, listedTask{file: place, dir: dir})
			continue
		}
		if !l.Locate("/", place).Dir {
			continue
		}
		for _, file := range l.Glob(place, "**/*") {
			settings := ""
			for line := range strings.Lines(l.Text(file)) {
				_, setting, ok := strings.Cut(strings.Replace(line, "[MISE]", "MISE", 1), "MISE ")
				if ok && line[0] == '#' {
					settings += setting
				}
			}
			task, err := document.TOML(settings, &l.Budget)
			if err != nil {
				l.unsure(file, "its settings are not understood")
				task = &document.Node{IsMap: true}
			}
			name := strings.TrimSuffix(file[len(place)+1:], path.Ext(file))
			task.Key = strings.TrimSuffix(strings.ReplaceAll(name, "/", ":"), ":_default")
			task.Items = append(task.Items, &document.Node{Key: "file", Text: file, Line: 1})
			if !l.Locate("/", file).Dir {
				table := &document.Node{IsMap: true, Items: []*document.Node{task}}
				l.addTable(table, nil, listedTask{file: file, dir: dir})
			}
		}
	}
}

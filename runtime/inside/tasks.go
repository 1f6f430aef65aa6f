package inside

import (
	"strings"

	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/project"
	"toolgate/runtime/script"
	"toolgate/runtime/script/task"
	"toolgate/runtime/shell"
)

// tasks follows the package scripts or recipes that a command names, for each text that their files may hold.
func (l *look) tasks() {
	if l.Elsewhere {
		return
	}
	found := true
	for version, versions := 0, 1; version < versions; version++ {
		all := source{Version: shell.Version{Stored: true}} // what holds for the files together
		disk := project.Disk{Workspace: l.ws, Added: l.added, Content: func(place *paths.Place) (string, error) {
			file := l.taskFile(place)
			if versions = max(versions, len(file.Versions)); len(file.Versions) == 0 {
				return "", file.Err
			}
			v := file.Versions[min(version, len(file.Versions)-1)]
			l.texts = append(l.texts, v.Text, file.Stamp)
			all.Stored, all.Filtered = all.Stored && v.Stored, all.Filtered || v.Filtered
			return v.Text, file.Err
		}}
		r := task.Read(task.Call{Use: &l.Use, Words: l.Words, Dir: l.Dir, Getenv: l.Getenv}, &disk)
		l.added, found = disk.Added, found && r.Gaps == nil && !all.Filtered
		if all.Filtered {
			r.Steps, r.Gaps = nil, append(r.Gaps, script.Gap{Kind: script.Filtered, Cause: byFilter, Steps: r.Steps})
		}
		l.apply(r, all)
		if r.Has(script.NoTask) {
			l.shorthand()
		}
	}
	l.Followed = l.Followed || found && l.ws.Owns(new(l.ws.Locate("/", l.Dir)))
	l.Replaced = found && l.Use.Language() == program.TOMLTasks
}

func (l *look) taskFile(place *paths.Place) shell.Content {
	if name := l.Use.TasksFromInput(); name != "" && place.Path == l.ws.Locate(l.Dir, name).Path {
		return l.TakeInput()
	}
	return l.Content(place)
}

// shorthand follows the program or the file that a package manager runs for a name that is no script:
// pnpm prisma, bun app.ts.
func (l *look) shorthand() {
	word := task.ScriptWord(&l.Use, l.Words)
	if word == 0 || paths.HasHole(l.Words[word]) {
		return
	}
	name := l.Words[word]
	switch isFile := strings.Contains(name, "/") || op.IsScriptFile(name); {
	case isFile && l.Use.Traits.Is(program.Interpreter):
		l.Followed = true
		l.codeFile(name, source{language: languageOfFile(name), from: word + 1, to: len(l.Words)})
	case l.programs.Find(name) != nil && !shell.IsCommonWord(name), project.Declares(l.ws, l.Command, name):
		l.Followed = true
		l.Run(shell.Step{Words: []string{name}, From: word + 1, To: len(l.Words)})
	}
}

package project

import "toolgate/runtime/wordlist"

// A Habit is a way in which some runners of tasks differ from the others.
type Habit uint8

// The habits.
const (
	KeepsOptions      Habit = iota // those after a script's name are still its own, and its -w names a member
	HasOwnTest                     // test and build are its own commands, and no scripts
	InstallsByDefault              // when it is given no command
	RunsPrograms                   // for a name that is no script
	SharesScripts                  // one with a colon in its name may be any member's
	NamesMemberFirst               // as in web:build
	HasNoMemberList                // any folder may be a member
	MayLackMemberList              // likewise, if the workspace lists none
	HasShorthand                   // concurrently takes npm:build for npm run build
	RunsOnlyTasks                  // a name that is no task is no program either
	InheritsTasks                  // from every folder above, and from the scripts in its folders of tasks
)

var runnersWith = [...]string{
	KeepsOptions:      "npm",
	HasOwnTest:        "bun deno",
	InstallsByDefault: "yarn",
	RunsPrograms:      "pnpm yarn bun",
	SharesScripts:     "yarn",
	NamesMemberFirst:  "nx",
	HasNoMemberList:   "nx",
	MayLackMemberList: "pnpm",
	HasShorthand:      "npm pnpm yarn bun node deno",
	RunsOnlyTasks:     "poe",
	InheritsTasks:     "mise rtx",
}

// Of reports whether a runner has the habit.
func (h Habit) Of(runner string) bool { return wordlist.Has(runnersWith[h], runner) }

var ownManifests = [...]struct{ runner, files string }{
	{"deno", "deno.json deno.jsonc package.json"},
	{"nx", "project.json package.json"},
	{"composer", "composer.json"},
}

// manifests returns the files in which a runner looks for a folder's scripts.
func manifests(runner string) string {
	for _, row := range ownManifests {
		if row.runner == runner {
			return row.files
		}
	}
	return "package.json package.yaml package.json5"
}

package program

// A Language names the reader that looks inside a program's code, script or task.
type Language uint8

// The languages. A shell needs none: it has the trait Shell.
const (
	Python Language = iota + 1
	JavaScript
	Perl
	OtherCode // only its quoted texts are read
	Sed
	Awk
	Jq

	Postgres
	MySQL
	SQLite
	OtherSQL
	Redis
	Mongo

	Patch      // as patch reads it
	GitPatch   // as git apply does
	AgentPatch // the format of apply_patch

	PackageScripts // of package.json, deno.json or composer.json
	ScriptLists    // the names of package scripts, as run-s takes them
	Commands       // command lines or npm:NAME, as concurrently takes them
	EveryPackage   // a script of each package in the workspace, as turbo takes it
	Makefile
	Justfile
	Taskfile
	TOMLTasks // of pyproject.toml, Pipfile, pixi.toml or mise.toml
)

// IsSQL reports whether a language is a dialect of SQL.
func (l Language) IsSQL() bool { return l >= Postgres && l <= OtherSQL }

// OfQueries reports whether a language is a database's.
func (l Language) OfQueries() bool { return l >= Postgres && l <= Mongo }

// OfPatches reports whether a language is one that changes to files are written in.
func (l Language) OfPatches() bool { return l >= Patch && l <= AgentPatch }

// OfTasks reports whether a language is that of a file of tasks, which a command only names.
func (l Language) OfTasks() bool { return l >= PackageScripts }

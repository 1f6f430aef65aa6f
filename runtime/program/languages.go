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

var (
	scriptFile = operands{Read | Runs | Last}
	denoFlags  = options{{"-c --config --import-map --lock --cert --seed --ext", Text}, {"--env-file", Attached | Text},
		{"-A --allow-all -q --quiet", 0}}
)

var interpreters = programs{
	{
		Name: "python pypy py ipython", Traits: Interpreter, Language: Python, Operands: scriptFile,
		Options: options{
			{"-c", Code | Last}, {"-m", Command}, {"-W -X --check-hash-based-pycs", Text},
			{"-b -B -d -E -i -I -O -P -q -s -S -u -v -V -x -h -3", 0},
		},
	},
	{
		Name: "node nodejs tsx ts-node vite-node zx", Traits: Interpreter, Language: JavaScript, Operands: scriptFile,
		Options: options{
			{"--test", Task}, {"-e --eval -p --print -pe", Code | Last}, {"-r --require --import --loader --experimental-loader", Runs},
			{"--env-file --env-file-if-exists", Read | Loaded},
			{"--input-type -C --conditions --tsconfig -P --project --test-reporter --test-name-pattern --watch-path", Text},
			{"--watch --no-warnings --enable-source-maps --experimental-strip-types --experimental-vm-modules --expose-gc --inspect " +
				"--inspect-brk --trace-warnings --esm -T --transpile-only -v -h", 0},
		},
		Modes: programs{
			{Name: "-c --check", Does: DryRun, Operands: operands{Read | Loaded}},
			{Name: "--run", Language: PackageScripts, Operands: operands{Task | Last}},
		},
	},
	{
		Name: "perl", Traits: Interpreter, Language: Perl, Operands: operands{Read | Runs | Lead, Read | IfExists},
		Options: options{{"-e -E", Code | Lead}, {"-I", Text}, {"-M -m -F -x -C -d -D", Attached}, {"-p -n -l -a -w -0 -7 -T -v", 0}},
		Modes:   programs{{Name: "-i", Operands: operands{Read | Runs | Lead, Read | Edit}, Options: options{{"-i", Attached}}}},
	},
	{
		Name: "ruby", Traits: Interpreter, Language: OtherCode, Operands: operands{Read | Runs | Lead, Read | IfExists},
		Options: options{{"-e", Code | Lead}, {"-I -r -E", Text}, {"-C", Dir}, {"-F -x -W", Attached}, {"-p -n -l -a -w -v", 0}},
		Modes: programs{
			{Name: "-i", Operands: operands{Read | Runs | Lead, Read | Edit}, Options: options{{"-i", Attached}}},
			{Name: "-c", Does: DryRun, Operands: operands{Read | Loaded}},
		},
	},
	{
		Name: "php", Traits: Interpreter, Language: OtherCode, Operands: scriptFile,
		Options: options{{"-r", Code | Last}, {"-f", Read | Runs | Last}, {"-d -c -S -t", Text}},
		Modes:   programs{{Name: "-l -m --ini", Does: DryRun, Operands: operands{Read | Loaded}}},
	},
	{
		Name: "lua luajit rscript r julia elixir osascript tclsh expect", Traits: Interpreter, Language: OtherCode, Operands: scriptFile,
		Options: options{{"-e -c", Code}},
	},
	{
		Name: "pwsh powershell", Syntax: Words, Traits: Interpreter, Language: OtherCode, Operands: scriptFile,
		Options: options{{"-c -Command", Code | Last}},
	},
	{Name: "deno", Syntax: Shared, Traits: Interpreter, Language: JavaScript, Options: denoFlags, Operands: scriptFile, Sub: programs{
		{
			Name: "run serve", Given: InstallPackage, Operands: operands{Read | Runs | OrRemote | Subject | Last},
			Example: "deno run npm:cowsay => install_package npm:cowsay",
		},
		{Name: "eval", Operands: operands{Code | Last}, Options: options{{"-p --print", 0}}},
		{Name: "test check lint fmt bench doc info compile cache coverage outdated remove types"},
		{Name: "task", Language: PackageScripts, Operands: operands{Task | Last}, Options: options{{"--cwd", Dir}}},
		{Name: "add install", Given: InstallPackage, Operands: operands{Subject}, Example: "deno add left-pad => install_package left-pad"},
		{Name: "publish", Does: Publish, Modes: programs{{Name: "--dry-run", Does: DryRun}}, Example: "deno publish => publish deno publish"},
		{Name: "deploy", Does: ChangeRemote, Example: "deno deploy => change_remote deno deploy"},
		{Name: "upgrade", Does: ChangeSystem, Example: "deno upgrade => change_system deno upgrade"},
	}},
}

var smallLanguages = programs{
	{
		Name: "sed gsed", Language: Sed, Operands: operands{Code | Lead, Read},
		Options: options{
			{"-e --expression", Code | Lead}, {"-f --file --script-file", Read | Runs | Lead}, {"-l --line-length", Text},
			{"-n --quiet --silent -E -r --regexp-extended -s --separate -u --unbuffered -z --null-data --posix", 0},
		},
		Modes: programs{{Name: "-i -I --in-place", Operands: operands{Code | Lead, Read | Edit}, Options: options{{"-i -I --in-place", Suffix}}}},
	},
	{
		Name: "awk gawk mawk nawk", Language: Awk, Operands: operands{Code | Lead, Read},
		Options: options{{"-F --field-separator -v --assign", Text}, {"-e --source", Code | Lead}, {"-f --file -E --exec", Read | Runs | Lead}},
		Modes:   programs{{Name: "-i --include", Operands: operands{Code | Lead, Read | Edit}, Options: options{{"-i --include", Text}}}},
	},
	{
		Name: "jq gojq jaq", Language: Jq, Operands: operands{Code | Lead, Read},
		Options: options{
			{"-f --from-file", Read | Lead}, {"--arg --argjson", Text | Pair}, {"--slurpfile --rawfile", Read | Pair}, {"--indent -L", Text},
			{"-r --raw-output -c --compact-output -n --null-input -s --slurp -e --exit-status -R --raw-input -S --sort-keys " +
				"-j --join-output -a -C -M --tab --stream --unbuffered", 0},
		},
		Modes: programs{
			{Name: "--args --jsonargs", Operands: operands{Code | Lead, Text}},
			{Name: "-i --in-place", Operands: operands{Code | Lead, Read | Edit}}, // jaq, which is the jq of omp's shell
		},
	},
	{
		Name: "yq", Operands: operands{Read | IfExists},
		Options: options{{"-o --output-format -p --input-format -I --indent", Text}, {"--from-file", Read}, {"-r -P -n -e -y -N", 0}},
		Modes:   programs{{Name: "-i --inplace --in-place", Operands: operands{Read | Edit | IfExists}}},
	},
	{
		Name: "patch gpatch", Does: Builds, Language: Patch, Operands: operands{Edit, Read},
		Options: options{
			{"-p --strip -F --fuzz -B -z -V -D", Text}, {"-i --input", Read}, {"-o --output -r --reject-file", Write}, {"-d --directory", Dir},
			{"-R --reverse -N --forward -s --silent -f --force -t --batch -l -u -b -E", 0},
		},
		Modes: programs{{Name: "--dry-run -C --check", Does: DryRun, Operands: operands{Read}}},
	},
	{Name: "apply_patch applypatch", Does: Builds, Language: AgentPatch, Operands: operands{Code}},

	// A client's Target is its database. With no Code and no file that it Runs, it runs its input.
	{
		Name: "sqlite3 sqlite duckdb litecli", Syntax: Words, Traits: Interpreter, Language: SQLite, Operands: operands{Read | Target, Code},
		Options: options{
			{"-cmd -c -s", Code}, {"-init -f", Read | Runs}, {"-separator -newline -nullvalue -vfs", Text},
			{"-header -noheader -column -csv -json -line -list -box -table -markdown -batch -bail -echo -readonly -safe", 0},
		},
	},
	{
		Name: "psql pgcli", Traits: Interpreter, Language: Postgres, Operands: operands{Target, Text},
		Options: options{
			{"-c --command", Code}, {"-f --file", Read | Runs}, {"-d --dbname", Target}, {"-o --output", Write}, {"-L --log-file", Append},
			{"-h --host -p --port -U --username -v --set --variable -F --field-separator -R -P --pset -T", Text},
			{"-A --no-align -t --tuples-only -q --quiet -x --expanded -X --no-psqlrc -w --no-password -W -1 " +
				"--single-transaction -a -e -E -H --csv", 0},
		},
		Modes: programs{{Name: "-l --list", Does: DryRun}},
	},
	{
		Name: "mysql mariadb mycli", Traits: Interpreter, Language: MySQL, Operands: operands{Target},
		Options: options{
			{"-e --execute --init-command", Code}, {"-D --database", Target}, {"-p --password", Attached | Text}, {"--tee", Append},
			{"-h --host -P --port -u --user -S --socket --protocol --login-path", Text}, {"--defaults-file --defaults-extra-file", Read | Loaded},
			{"-B --batch -N --skip-column-names -s --silent -t --table -E --vertical -r --raw -v -f --force -A", 0},
		},
	},
	{
		Name: "sqlcmd", Traits: Interpreter, Language: OtherSQL,
		Options: options{{"-Q -q --query", Code}, {"-i", Read | Runs}, {"-o", Write}, {"-d", Target}, {"-S -U -P -h -s", Text},
			{"-C -E -W -b", 0}},
	},
	{
		Name: "clickhouse-client cqlsh snowsql trino usql sqlplus", Traits: Interpreter, Language: OtherSQL, Operands: operands{Text},
		Options: options{
			{"-q --query -e --execute -c --command", Code}, {"-f --file --filename --queries-file", Read | Runs},
			{"-d --database --dbname -k --keyspace", Target}, {"-h --host --port -u --user --password --format --server", Text},
		},
	},
	{
		Name: "redis-cli valkey-cli keydb-cli", Traits: Interpreter, Language: Redis, Operands: operands{Code | Last},
		Options: options{
			{"-h -u", Target}, {"-p -a -n -s -r -i -d --user --pass --pattern --count", Text}, {"--rdb", Write},
			{"--cacert --cert --key", Read | Loaded}, {"-c -x -2 -3 --raw --no-raw --csv --json --tls --no-auth-warning", 0},
		},
		Modes: programs{
			{Name: "--scan --bigkeys --memkeys --hotkeys --stat --latency", Does: DryRun},
			{Name: "--eval --cluster", Does: RunUnknown, Example: "redis-cli --eval a.lua => run_unknown redis-cli"},
		},
	},
	{
		Name: "mongosh mongo", Traits: Interpreter, Language: Mongo, Operands: operands{Target, Read | Runs},
		Options: options{
			{"--eval", Code}, {"-f --file", Read | Runs}, {"--host --port -u --username -p --password --authenticationDatabase", Text},
			{"--quiet --json --norc --tls", 0},
		},
	},
}

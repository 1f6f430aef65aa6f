package program

// A Language names the reader that looks inside a program's code, script or task.
type Language uint8

// The languages.
const (
	Sed Language = iota + 1
	Awk
	PackageScripts
)

var interpreters = programs{
	{Name: "python pypy", Traits: Interpreter, Operands: operands{Read | Runs | Last}, Options: options{{"-c", Code | Last}, {"-m", Command}, {"-W -X", Text}}},
	{
		Name: "node nodejs tsx ts-node", Traits: Interpreter, Operands: operands{Read | Runs | Last},
		Options: options{{"--test --run", Task}, {"-e --eval -p --print -pe", Code | Last}, {"-r --require --import --loader", Runs}, {"--env-file --input-type -C --conditions", Text}},
	},
	{
		Name: "perl ruby", Traits: Interpreter, Operands: operands{Read | Runs | Lead, Read | IfExists},
		Options: options{{"-e -E", Code | Lead}, {"-I -r", Text}, {"-M -m -F -x -C -d -D", Attached}},
		Modes:   programs{{Name: "-i", Operands: operands{Read | Runs | Lead, Read | Edit}, Options: options{{"-i", Attached}}}},
	},
	{Name: "php", Traits: Interpreter, Operands: operands{Read | Runs | Last}, Options: options{{"-r", Code | Last}, {"-f", Read | Runs | Last}, {"-d -c -S -t", Text}}},
	{Name: "lua luajit rscript julia elixir osascript tclsh expect", Traits: Interpreter, Operands: operands{Read | Runs | Last}, Options: options{{"-e -c", Code}}},
	{Name: "pwsh powershell", Syntax: Words, Traits: Interpreter, Operands: operands{Read | Runs | Last}, Options: options{{"-c -Command", Code | Last}}},
	{Name: "deno", Traits: Interpreter, Sub: programs{
		{Name: "run", Operands: operands{Read | Runs | OrRemote | Last}},
		{Name: "eval", Operands: operands{Code | Last}},
		{Name: "test check lint fmt bench doc info compile"}, {Name: "task", Operands: tasks},
		{Name: "add install", Does: InstallPackage}, {Name: "publish", Does: ChangeRemote},
	}},
}

var smallLanguages = programs{
	{
		Name: "sed gsed", Language: Sed, Operands: operands{Code | Lead, Read},
		Options: options{{"-e --expression", Code | Lead}, {"-f --file", Read | Runs | Lead}, {"-l --line-length", Text}},
		Modes:   programs{{Name: "-i -I --in-place", Operands: operands{Code | Lead, Read | Edit}, Options: options{{"-i -I --in-place", Suffix}}}},
	},
	{
		Name: "awk gawk mawk nawk", Language: Awk, Operands: operands{Code | Lead, Read},
		Options: options{{"-F --field-separator -v --assign", Text}, {"-e --source", Code | Lead}, {"-f --file -E --exec", Read | Runs | Lead}},
		Modes:   programs{{Name: "-i --include", Operands: operands{Code | Lead, Read | Edit}, Options: options{{"-i --include", Text}}}},
	},
	{
		Name: "jq gojq jaq", Operands: operands{Pattern, Read},
		Options: options{{"-f --from-file", Read | Lead}, {"--arg --argjson", Text | Pair}, {"--slurpfile --rawfile", Read | Pair}, {"--indent -L", Text}},
		Modes:   programs{{Name: "--args --jsonargs", Operands: operands{Text}}},
	},
	{
		Name: "yq", Operands: operands{Read | IfExists}, Options: options{{"-o --output-format -p --input-format -I --indent", Text}, {"--from-file", Read}},
		Modes: programs{{Name: "-i --inplace --in-place", Operands: operands{Read | Edit | IfExists}}},
	},
	{Name: "patch", Does: Builds, Operands: operands{Edit, Read}, Options: options{
		{"-p --strip -F --fuzz -B -z -V -D", Text}, {"-i --input", Read}, {"-o --output -r --reject-file", Write}, {"-d --directory", Dir},
	}},
	{Name: "sqlite3", Syntax: Words, Does: RunUnknown, Operands: operands{Read, Code}, Options: options{{"-cmd", Code}, {"-init", Read | Runs}, {"-separator -newline -nullvalue", Text}}},
	{Name: "psql mysql mariadb mongosh redis-cli duckdb", Does: RunUnknown},
}

package program

var monorepoOptions = options{
	{"--cwd", Dir}, {"-F --filter --scope -p --projects --concurrency --output-logs --log-order --cache-dir --ui", Text},
	{"-t --target --targets", Task | Text}, {"--force --parallel --continue --stream --no-cache --affected --all", 0},
}

var taskRunners = programs{
	{
		Name: "make gmake", Language: Makefile, Operands: tasks,
		Options: options{
			{"-C --directory", Dir}, {"-f --file --makefile", Read | Runs}, {"-E --eval", Code}, {"-j --jobs -l -O", Attached},
			{"-I --include-dir -o -W", Text},
			{"-B --always-make -k --keep-going -s --silent -i -e -r -R -w -p --no-print-directory --trace", 0},
		},
		Modes: programs{{Name: "-n --dry-run --just-print --recon -q --question", Does: DryRun}},
	},
	{
		Name: "just", Language: Justfile, Operands: operands{Task | Last},
		Options: options{
			{"-f --justfile", Read | Runs}, {"-d --working-directory --shell --color", Text}, {"--set", Text | Pair},
			{"-E --dotenv-path", Read | Loaded}, {"-c --command", Command}, {"-q --quiet -v --verbose --yes --no-deps --unstable", 0},
		},
		Modes: programs{{Name: "-n --dry-run -l --list -s --show --summary --dump --variables --groups", Does: DryRun}},
	},
	{
		Name: "task go-task", Language: Taskfile, Operands: tasks,
		Options: options{{"-d --dir", Dir}, {"-t --taskfile", Read | Runs}, {"-f --force -s --silent -v --verbose -p --parallel -y --yes -w", 0}},
		Modes:   programs{{Name: "-n --dry -l --list -a --list-all --summary --status", Does: DryRun}},
	},
	{
		Name: "run-s run-p npm-run-all npm-run-all2", Language: ScriptLists, Operands: tasks,
		Options: options{{"--max-parallel --npm-path", Text}, {"-s --serial --sequential -p --parallel -c -l -n -r --race --silent", 0}},
	},
	{
		Name: "concurrently conc", Language: Commands, Operands: operands{Code},
		Options: options{
			{"-n --names -c --prefix-colors -p --prefix -s --success -m --max-processes --restart-tries --restart-after --hide -t -l", Text},
			{"-k --kill-others --kill-others-on-fail -r --raw -g --group -i --handle-input --no-color -P", 0},
		},
	},
	{Name: "turbo", Language: EveryPackage, Operands: tasks, Options: monorepoOptions,
		Modes: programs{{Name: "--dry --dry-run", Does: DryRun}}},
	{Name: "lerna nx", Language: EveryPackage, Operands: tasks, Options: monorepoOptions, Sub: programs{
		{
			Name: "publish release", Does: Publish, Modes: programs{{Name: "--dry-run", Does: DryRun}},
			Example: "lerna publish => publish lerna publish",
		},
		{Name: "exec", Operands: operands{Joined}},
	}},
	{Name: "poe", Language: TOMLTasks, Operands: operands{Task | Last}, Options: options{{"-C --directory", Dir}, {"-q -v", 0}}},
	{Name: "mage invoke scons", Operands: tasks},
	{
		Name: "mise rtx", Syntax: Shared, Language: TOMLTasks, Operands: operands{Task | Last},
		Options: options{{"-C --cd", Dir}, {"-E --env -j --jobs", Text}},
		Sub: programs{
			{Name: "exec x", Does: Nothing, Options: options{{"--", Command}, {"-c --command", Script}}},
			{Name: "run r watch", Operands: operands{Task | Last}},
			{Name: "tasks ls list ls-remote current where which doctor version outdated activate latest registry", Does: Nothing},
			{Name: "env set", Does: Maybe | ReadSecret, Example: "mise env => read_secret? mise env"},
			{
				Name: "install ~i", Given: ChangeSystem, Operands: operands{Subject},
				Example: "mise install node@22 => change_system mise install",
			},
			{
				Name: "use ~u uninstall upgrade trust settings plugins self-update prune implode", Does: ChangeSystem,
				Example: "mise use node@22 => change_system mise use",
			},
		},
	},
}

package program

var (
	packages = operands{Subject}
	global   = programs{{Name: "-g --global --location", Does: ChangeSystem}}

	// A runner fetches the program if the project lacks it, which is as risky as that program.
	runner = options{{"-p --package", Subject | Text}, {"-c --call", Script}}
)

var nodeCommands = programs{
	{Name: "exec x", Given: InstallPackage, Operands: command, Options: runner},
	{Name: "dlx create init", Given: InstallPackage, Operands: operands{Command | Subject}, Options: runner},
	{Name: "install i in add a ci update up upgrade", Given: InstallPackage, Operands: packages, Modes: global},
	{Name: "uninstall remove rm un prune dedupe rebuild pack", Modes: global},
	{Name: "run run-script", Operands: operands{Task | Last}},
	{Name: "test t start build lint"},
	{Name: "ls list ll la view info show v outdated why explain search root prefix bin help docs fund ping whoami doctor query licenses", Does: Nothing},
	{Name: "audit", Does: Nothing, Sub: programs{{Name: "fix", Does: Builds}}},
	{Name: "version", Does: Nothing, Given: Builds, Operands: packages},
	{Name: "config c pkg cache store pm", Does: ChangeSystem, Sub: programs{{Name: "get list ls verify dir path status", Does: Nothing}}},
	{Name: "link unlink global login logout adduser set setup env self-update plugin", Does: ChangeSystem},
	{Name: "publish unpublish deprecate owner access dist-tag tag team deploy npm", Does: ChangeRemote, Modes: programs{{Name: "--dry-run", Does: DryRun}}},
	{Name: "token", Does: Maybe | ReadSecret},
	{Name: "workspace", Operands: operands{Text, Task | Subject}, Given: RunUnknown},
	{Name: "workspaces recursive node", Does: RunUnknown},
}

var pipCommands = programs{
	{
		Name: "install sync", Given: InstallPackage, Operands: packages,
		Options: options{{"-r --requirement -c --constraint", Read}, {"-e --editable", Subject | Text}, {"-t --target --prefix --root", Write}},
		Modes:   programs{{Name: "--user --system --break-system-packages", Does: ChangeSystem}, {Name: "-i --index-url --extra-index-url", Does: InstallPackage}},
	},
	{Name: "list show freeze check tree index inspect debug help hash", Does: Nothing},
	{Name: "compile"}, {Name: "download wheel", Given: InstallPackage, Operands: packages},
	{Name: "uninstall", Does: ChangeSystem},
	{Name: "config cache", Does: ChangeSystem, Sub: programs{{Name: "list get dir info", Does: Nothing}}},
}

var packageManagers = programs{
	{Name: "npx bunx pnpx", Given: InstallPackage, Operands: operands{Command | Subject}, Options: runner},
	{Name: "npm", Syntax: Shared, Options: options{{"--prefix -C", Dir}, {"-w --workspace --registry --loglevel --cache --userconfig", Text}}, Modes: global, Sub: nodeCommands},
	{Name: "pnpm", Syntax: Shared, Operands: operands{Task | Last}, Options: options{{"-C --dir", Dir}, {"-F --filter --registry --reporter", Text}}, Modes: global, Sub: nodeCommands},
	{Name: "yarn", Syntax: Shared, Operands: operands{Task | Last}, Options: options{{"--cwd", Dir}, {"--registry", Text}}, Sub: nodeCommands},
	{
		Name: "bun", Syntax: Shared, Traits: Interpreter, Operands: operands{Task | Read | Runs | IfExists | Last},
		Options: options{{"--cwd", Dir}, {"-F --filter", Text}, {"-e --eval -p --print", Code | Last}}, Sub: nodeCommands,
	},
	{Name: "pip", Syntax: Shared, Options: options{{"--python --proxy --cache-dir --log", Text}}, Sub: pipCommands},
	{Name: "uv", Syntax: Shared, Options: options{{"--directory", Dir}, {"--project --cache-dir --config-file -p --python", Text}}, Sub: programs{
		{Name: "run", Given: InstallPackage, Operands: command, Options: options{{"-w --with", Subject | Text}, {"--with-requirements --with-editable --extra --group --package --env-file --index", Text}}},
		{Name: "tool", Sub: programs{
			{Name: "run", Given: InstallPackage, Operands: command, Options: options{{"--from --with", Subject | Text}}},
			{Name: "list dir", Does: Nothing}, {Name: "install uninstall upgrade", Does: ChangeSystem},
		}},
		{Name: "pip", Sub: pipCommands},
		{Name: "sync lock venv build init export remove version"}, {Name: "tree help", Does: Nothing},
		{Name: "add", Does: InstallPackage}, {Name: "publish", Does: ChangeRemote},
		{Name: "python self cache", Does: ChangeSystem, Sub: programs{{Name: "list find dir", Does: Nothing}}},
	}},
	{Name: "uvx", Given: InstallPackage, Operands: command, Options: options{{"--from --with", Subject | Text}, {"-p --python", Text}}},
	{Name: "poetry pipenv pdm hatch rye pixi composer bundle", Options: options{{"-C --directory", Dir}}, Sub: programs{
		{Name: "run exec", Operands: command},
		{Name: "install sync lock update", Given: InstallPackage, Operands: packages},
		{Name: "build check test fmt remove validate dump-autoload"}, {Name: "show list graph info outdated", Does: Nothing},
		{Name: "add require", Does: InstallPackage}, {Name: "publish", Does: ChangeRemote}, {Name: "global self config", Does: ChangeSystem},
	}},
	{Name: "twine goreleaser", Does: ChangeRemote, Sub: programs{{Name: "check build", Does: Builds}, {Name: "upload release"}}},
	{Name: "conda mamba micromamba pipx", Sub: programs{
		{Name: "run", Operands: command, Options: options{{"-n --name -p --prefix", Text}, {"--cwd", Dir}}},
		{Name: "list info search activate deactivate", Does: Nothing}, {Name: "install uninstall create remove update upgrade init config", Does: ChangeSystem},
	}},
	{Name: "apt apt-get apt-cache dnf yum zypper apk brew port snap flatpak gem", Does: Nothing, Options: options{{"-o -t -c", Text}}, Sub: programs{
		{Name: "list ls search show info policy depends deps uses outdated leaves desc doctor config which contents version help"},
		{Name: "install reinstall add remove rm uninstall purge del erase update upgrade dist-upgrade autoremove cleanup clean tap untap link unlink services", Does: ChangeSystem},
		{Name: "push yank", Does: ChangeRemote},
	}},
	{Name: "dpkg rpm pacman yay nix-env", Does: ChangeSystem},
}

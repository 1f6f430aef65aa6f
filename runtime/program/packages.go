package program

var (
	packages = operands{Subject}
	global   = programs{{Name: "-g --global --location", Risk: Configures}}

	// A runner fetches the program if the project lacks it, which is as risky as that program.
	runner = options{{"-p --package", Subject | Text}, {"-c --call", Script}}
)

var nodeCommands = programs{
	{Name: "exec x", Given: Installs, Operands: command, Options: runner},
	{Name: "dlx create init", Given: Installs, Operands: operands{Command | Subject}, Options: runner},
	{Name: "install i in add a ci update up upgrade", Given: Installs, Operands: packages, Modes: global},
	{Name: "uninstall remove rm un prune dedupe rebuild pack", Modes: global},
	{Name: "run run-script", Operands: operands{Task | Last}},
	{Name: "test t start build lint"},
	{Name: "ls list ll la view info show v outdated why explain search root prefix bin help docs fund ping whoami doctor query licenses", Risk: Looks},
	{Name: "audit", Risk: Looks, Sub: programs{{Name: "fix", Risk: Works}}},
	{Name: "version", Risk: Looks, Given: Works, Operands: packages},
	{Name: "config c pkg cache store pm", Risk: Configures, Sub: programs{{Name: "get list ls verify dir path status", Risk: Looks}}},
	{Name: "link unlink global login logout adduser set setup env self-update plugin", Risk: Configures},
	{Name: "publish unpublish deprecate owner access dist-tag tag team deploy npm", Risk: Provisions, Modes: programs{{Name: "--dry-run", Risk: Rehearses}}},
	{Name: "token", Risk: Shows},
	{Name: "workspace", Operands: operands{Text, Task | Subject}, Given: Unsure},
	{Name: "workspaces recursive node", Risk: Unsure},
}

var pipCommands = programs{
	{
		Name: "install sync", Given: Installs, Operands: packages,
		Options: options{{"-r --requirement -c --constraint", Read}, {"-e --editable", Subject | Text}, {"-t --target --prefix --root", Write}},
		Modes:   programs{{Name: "--user --system --break-system-packages", Risk: Configures}, {Name: "-i --index-url --extra-index-url", Risk: Installs}},
	},
	{Name: "list show freeze check tree index inspect debug help hash", Risk: Looks},
	{Name: "compile"}, {Name: "download wheel", Given: Installs, Operands: packages},
	{Name: "uninstall", Risk: Configures},
	{Name: "config cache", Risk: Configures, Sub: programs{{Name: "list get dir info", Risk: Looks}}},
}

var packageManagers = programs{
	{Name: "npx bunx pnpx", Given: Installs, Operands: command, Options: runner},
	{Name: "npm", Traits: Shared, Options: options{{"--prefix -C", Dir}, {"-w --workspace --registry --loglevel --cache --userconfig", Text}}, Modes: global, Sub: nodeCommands},
	{Name: "pnpm", Traits: Shared, Operands: operands{Task | Last}, Options: options{{"-C --dir", Dir}, {"-F --filter --registry --reporter", Text}}, Modes: global, Sub: nodeCommands},
	{Name: "yarn", Traits: Shared, Operands: operands{Task | Last}, Options: options{{"--cwd", Dir}, {"--registry", Text}}, Sub: nodeCommands},
	{
		Name: "bun", Traits: Shared | Interpreter, Operands: operands{Task | Read | Runs | IfExists | Last},
		Options: options{{"--cwd", Dir}, {"-F --filter", Text}, {"-e --eval -p --print", Code | Last}}, Sub: nodeCommands,
	},
	{Name: "pip", Traits: Shared, Options: options{{"--python --proxy --cache-dir --log", Text}}, Sub: pipCommands},
	{Name: "uv", Traits: Shared, Options: options{{"--directory", Dir}, {"--project --cache-dir --config-file -p --python", Text}}, Sub: programs{
		{Name: "run", Given: Installs, Operands: command, Options: options{{"-w --with", Subject | Text}, {"--with-requirements --with-editable --extra --group --package --env-file --index", Text}}},
		{Name: "tool", Sub: programs{
			{Name: "run", Given: Installs, Operands: command, Options: options{{"--from --with", Subject | Text}}},
			{Name: "list dir", Risk: Looks}, {Name: "install uninstall upgrade", Risk: Configures},
		}},
		{Name: "pip", Sub: pipCommands},
		{Name: "sync lock venv build init export remove version"}, {Name: "tree help", Risk: Looks},
		{Name: "add", Risk: Installs}, {Name: "publish", Risk: Provisions},
		{Name: "python self cache", Risk: Configures, Sub: programs{{Name: "list find dir", Risk: Looks}}},
	}},
	{Name: "uvx", Given: Installs, Operands: command, Options: options{{"--from --with", Subject | Text}, {"-p --python", Text}}},
	{Name: "poetry pipenv pdm hatch rye pixi composer bundle", Options: options{{"-C --directory", Dir}}, Sub: programs{
		{Name: "run exec", Operands: command},
		{Name: "install sync lock update", Given: Installs, Operands: packages},
		{Name: "build check test fmt remove validate dump-autoload"}, {Name: "show list graph info outdated", Risk: Looks},
		{Name: "add require", Risk: Installs}, {Name: "publish", Risk: Provisions}, {Name: "global self config", Risk: Configures},
	}},
	{Name: "twine goreleaser", Risk: Provisions, Sub: programs{{Name: "check build", Risk: Works}, {Name: "upload release"}}},
	{Name: "conda mamba micromamba pipx", Sub: programs{
		{Name: "run", Operands: command, Options: options{{"-n --name -p --prefix", Text}, {"--cwd", Dir}}},
		{Name: "list info search activate deactivate", Risk: Looks}, {Name: "install uninstall create remove update upgrade init config", Risk: Configures},
	}},
	{Name: "apt apt-get apt-cache dnf yum zypper apk brew port snap flatpak gem", Risk: Looks, Options: options{{"-o -t -c", Text}}, Sub: programs{
		{Name: "list ls search show info policy depends deps uses outdated leaves desc doctor config which contents version help"},
		{Name: "install reinstall add remove rm uninstall purge del erase update upgrade dist-upgrade autoremove cleanup clean tap untap link unlink services", Risk: Configures},
		{Name: "push yank", Risk: Provisions},
	}},
	{Name: "dpkg rpm pacman yay nix-env", Risk: Configures},
}

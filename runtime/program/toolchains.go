package program

var nodeRunner = Program{Name: "exec x dlx", Operands: command, Options: options{{"-p --package", Text}, {"-c --call", Script}}}

var toolchains = programs{
	{Name: "go", Traits: Words | Shared, Options: options{{"-C", Dir}}, Sub: programs{
		{Name: "build test", Options: options{{"-o -coverprofile -cpuprofile -memprofile -trace", Write}, {"-exec -toolexec", Script}, {"-run -bench -tags -ldflags -gcflags -count -timeout", Text}}},
	}},
	{Name: "gofmt goimports gofumpt shfmt", Traits: Words, Operands: operands{Read}, Options: options{{"-r -local -i -ln", Text}}, Modes: programs{{Name: "-w", Operands: operands{Read | Edit}}}},
	{Name: "prettier", Operands: operands{Read}, Options: options{{"--config --parser --log-level --ignore-path", Text}}, Modes: programs{{Name: "-w --write", Operands: operands{Read | Edit}}}},
	{Name: "cc gcc g++ c++ clang clang++ rustc", Traits: Words, Options: options{{"-o", Write}}},
	{Name: "make gmake", Options: options{{"-C --directory", Dir}, {"-f --file --makefile", Read | Runs}}},
	{Name: "cargo", Options: options{{"-C", Dir}, {"--config --color -Z", Text}}, Sub: programs{}},
	{Name: "npx bunx pnpx", Operands: command, Options: options{{"-p --package", Text}, {"-c --call", Script}}},
	{Name: "npm", Traits: Shared, Options: options{{"--prefix -C", Dir}, {"-w --workspace --registry --loglevel --cache --userconfig", Text}}, Sub: programs{nodeRunner}},
	{Name: "pnpm", Traits: Shared, Options: options{{"-C --dir", Dir}, {"-F --filter --registry --reporter", Text}}, Sub: programs{nodeRunner}},
	{Name: "yarn", Traits: Shared, Options: options{{"--cwd", Dir}, {"--registry", Text}}, Sub: programs{nodeRunner}},
	{Name: "bun", Traits: Shared | Interpreter, Options: options{{"--cwd", Dir}, {"-F --filter", Text}, {"-e --eval -p --print", Code | Last}}, Sub: programs{
		{Name: "x", Operands: command}, {Name: "exec", Operands: operands{Script}},
	}},
	{Name: "uv", Traits: Shared, Options: options{{"--directory", Dir}, {"--project --cache-dir --config-file -p --python", Text}}, Sub: programs{
		{Name: "run", Operands: command, Options: options{{"-w --with --with-requirements --with-editable --extra --group --package --env-file --index", Text}}},
		{Name: "tool", Sub: programs{{Name: "run", Operands: command, Options: options{{"--from --with", Text}}}}},
		{Name: "pip", Sub: programs{}},
	}},
	{Name: "uvx", Operands: command, Options: options{{"--from --with -p --python", Text}}},
	{Name: "pip", Traits: Shared, Options: options{{"--python --proxy --cache-dir --log", Text}}, Sub: programs{}},
	{Name: "poetry pipenv pdm hatch rye pixi pipx", Options: options{{"-C --directory", Dir}}, Sub: programs{{Name: "run", Operands: command}}},
	{Name: "conda mamba micromamba", Sub: programs{{Name: "run", Operands: command, Options: options{{"-n --name -p --prefix", Text}, {"--cwd", Dir}}}}},
	{Name: "bundle", Sub: programs{{Name: "exec", Operands: command}}},
	{Name: "rustup", Sub: programs{{Name: "run", Operands: operands{Text, Command}}}},
	{Name: "apt apt-get dnf yum zypper apk brew", Options: options{{"-o -t -c", Text}}, Sub: programs{}},
}

package program

var (
	tasks   = operands{Task}
	goFlags = options{
		{"-o -coverprofile -cpuprofile -memprofile -trace", Write}, {"-exec -toolexec -vettool", Script},
		{"-run -skip -bench -tags -ldflags -gcflags -count -timeout -p -mod -coverpkg", Text},
	}
)

// toolchains build, test and run a project's own code.
var toolchains = programs{
	{Name: "go", Syntax: Words | Shared, Options: options{{"-C", Dir}}, Sub: programs{
		{Name: "build test vet", Options: goFlags},
		{Name: "run", Given: InstallPackage, Operands: operands{Module | Last}, Options: goFlags},
		{Name: "get", Given: InstallPackage, Operands: operands{Subject}},
		{Name: "install", Does: ChangeSystem},
		{Name: "fmt fix generate mod work tool"},
		{Name: "clean", Modes: programs{{Name: "-modcache", Does: StopProcess}}},
		{Name: "doc list version help", Does: Nothing},
		{Name: "env", Does: Nothing, Modes: programs{{Name: "-w -u", Does: ChangeSystem}}},
	}},
	{
		Name: "gofmt goimports gofumpt shfmt", Syntax: Words, Does: Nothing, Operands: operands{Read}, Options: options{{"-r -local -i -ln", Text}},
		Modes: programs{{Name: "-w", Operands: operands{Read | Edit}}},
	},
	{
		Name: "prettier", Does: Nothing, Operands: operands{Read}, Options: options{{"--config --parser --log-level --ignore-path", Text}},
		Modes: programs{{Name: "-w --write", Operands: operands{Read | Edit}}},
	},
	{Name: "cc gcc g++ c++ clang clang++ rustc", Syntax: Words, Options: options{{"-o", Write}}},
	{Name: "cargo", Syntax: Channel, Options: options{{"-C", Dir}, {"--config --color -Z", Text}}, Sub: programs{
		{Name: "build b check c test t run r bench doc d fmt clippy fix clean fetch update generate-lockfile vendor new init remove rm nextest miri expand package llvm-cov audit deny"},
		{Name: "tree metadata search info version help locate-project pkgid verify-project", Does: Nothing},
		{Name: "add", Does: InstallPackage}, {Name: "install uninstall binstall login logout", Does: ChangeSystem},
		{Name: "publish yank owner", Does: ChangeRemote, Modes: programs{dryRun}},
	}},
	{Name: "rustup", Sub: programs{
		{Name: "run", Operands: operands{Text, Command}}, {Name: "show which check", Does: Nothing},
		{Name: "install update default toolchain target component self", Does: ChangeSystem},
	}},
	{Name: "dotnet swift zig dart flutter mix stack cabal", Sub: programs{
		{Name: "build test run restore clean format fmt analyze compile check new deps.get list version"},
		{Name: "publish hex.publish upload nuget", Does: ChangeRemote}, {Name: "add install tool", Does: InstallPackage},
	}},
	{Name: "java", Syntax: Words, Options: options{{"-jar", Read | Runs | Last}, {"-cp -classpath", Text}}},
	{Name: "vite next nuxt astro webpack rollup parcel ng hugo jekyll mkdocs rails django-admin playwright cypress", Operands: tasks},

	// Compilers, linters, formatters and test runners.
	{Name: "javac kotlinc scalac swiftc ghc tsc tsgo esbuild swc babel tsup protoc buf sass tailwindcss sphinx-build " +
		"golangci-lint staticcheck govulncheck gopls gotestsum goconvey benchstat stringer mockgen eslint biome oxlint stylelint markdownlint " +
		"ruff black isort flake8 pylint mypy pyright bandit pyflakes pycodestyle yapf autopep8 rustfmt rubocop clang-format clang-tidy " +
		"shellcheck hadolint yamllint actionlint tflint codespell typos " +
		"pytest py.test unittest doctest coverage py_compile compileall tox nox jest vitest mocha ava c8 nyc rspec phpunit phpstan bats ctest"},
	{Name: "venv virtualenv", Operands: operands{MakeDir}, Options: options{{"-p --python --prompt", Text}}},
	{Name: "json.tool", Does: Nothing, Operands: operands{Read, Write}, Options: options{{"--indent", Text}}},
	{Name: "pre-commit lefthook", Sub: programs{{Name: "run validate-config"}}},

	{Name: "cmake", Syntax: Words, Options: options{{"-B", MakeDir}, {"-P", Read | Runs}, {"-t --target", Task | Text}}, Modes: programs{{Name: "--install", Does: ChangeSystem}, {Name: "-E", Does: RunUnknown}}},
	{Name: "asdf pyenv rbenv nodenv fnm nvm", Sub: programs{
		{Name: "exec", Does: Nothing, Operands: command}, {Name: "list ls current which versions version", Does: Nothing}, {Name: "use local"},
		{Name: "install uninstall global plugin alias default", Does: ChangeSystem},
	}},
}

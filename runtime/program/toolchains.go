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
	{Name: "go", Traits: Words | Shared, Options: options{{"-C", Dir}}, Sub: programs{
		{Name: "build test vet", Options: goFlags},
		{Name: "run", Given: Installs, Operands: operands{Module | Last}, Options: goFlags},
		{Name: "get", Given: Installs, Operands: operands{Subject}},
		{Name: "install", Risk: Configures},
		{Name: "fmt fix generate mod work tool"},
		{Name: "clean", Modes: programs{{Name: "-modcache", Risk: Disrupts}}},
		{Name: "doc list version help", Risk: Looks},
		{Name: "env", Risk: Looks, Modes: programs{{Name: "-w -u", Risk: Configures}}},
	}},
	{
		Name: "gofmt goimports gofumpt shfmt", Traits: Words, Risk: Looks, Operands: operands{Read}, Options: options{{"-r -local -i -ln", Text}},
		Modes: programs{{Name: "-w", Operands: operands{Read | Edit}}},
	},
	{
		Name: "prettier", Risk: Looks, Operands: operands{Read}, Options: options{{"--config --parser --log-level --ignore-path", Text}},
		Modes: programs{{Name: "-w --write", Operands: operands{Read | Edit}}},
	},
	{Name: "cc gcc g++ c++ clang clang++ rustc", Traits: Words, Options: options{{"-o", Write}}},
	{Name: "cargo", Traits: Channel, Options: options{{"-C", Dir}, {"--config --color -Z", Text}}, Sub: programs{
		{Name: "build b check c test t run r bench doc d fmt clippy fix clean fetch update generate-lockfile vendor new init remove rm nextest miri expand package llvm-cov audit deny"},
		{Name: "tree metadata search info version help locate-project pkgid verify-project", Risk: Looks},
		{Name: "add", Risk: Installs}, {Name: "install uninstall binstall login logout", Risk: Configures},
		{Name: "publish yank owner", Risk: Provisions, Modes: programs{dryRun}},
	}},
	{Name: "rustup", Sub: programs{
		{Name: "run", Operands: operands{Text, Command}}, {Name: "show which check", Risk: Looks},
		{Name: "install update default toolchain target component self", Risk: Configures},
	}},
	{Name: "dotnet swift zig dart flutter mix stack cabal", Sub: programs{
		{Name: "build test run restore clean format fmt analyze compile check new deps.get list version"},
		{Name: "publish hex.publish upload nuget", Risk: Provisions}, {Name: "add install tool", Risk: Installs},
	}},
	{Name: "java", Traits: Words, Options: options{{"-jar", Read | Runs | Last}, {"-cp -classpath", Text}}},
	{Name: "vite next nuxt astro webpack rollup parcel ng hugo jekyll mkdocs rails django-admin playwright cypress", Operands: tasks},

	// Compilers, linters, formatters and test runners.
	{Name: "javac kotlinc scalac swiftc ghc tsc tsgo esbuild swc babel tsup protoc buf sass tailwindcss sphinx-build " +
		"golangci-lint staticcheck govulncheck gopls gotestsum goconvey benchstat stringer mockgen eslint biome oxlint stylelint markdownlint " +
		"ruff black isort flake8 pylint mypy pyright bandit pyflakes pycodestyle yapf autopep8 rustfmt rubocop clang-format clang-tidy " +
		"shellcheck hadolint yamllint actionlint tflint codespell typos " +
		"pytest py.test unittest doctest coverage py_compile compileall tox nox jest vitest mocha ava c8 nyc rspec phpunit phpstan bats ctest"},
	{Name: "venv virtualenv", Operands: operands{MakeDir}, Options: options{{"-p --python --prompt", Text}}},
	{Name: "json.tool", Risk: Looks, Operands: operands{Read, Write}, Options: options{{"--indent", Text}}},
	{Name: "pre-commit lefthook", Sub: programs{{Name: "run validate-config"}}},

	// Task runners.
	{
		Name: "make gmake", Operands: tasks, Options: options{{"-C --directory", Dir}, {"-f --file --makefile", Read | Runs}, {"-E --eval", Code}},
		Modes: programs{{Name: "-n --dry-run", Operands: operands{Text}}},
	},
	{Name: "just task rake mage invoke ninja meson scons mvn mvnw gradle gradlew sbt ant lein bazel bazelisk turbo nx lerna xcodebuild", Operands: tasks},
	{Name: "cmake", Traits: Words, Options: options{{"-B", MakeDir}, {"-P", Read | Runs}, {"-t --target", Task | Text}}, Modes: programs{{Name: "--install", Risk: Configures}, {Name: "-E", Risk: Unsure}}},
	{Name: "mise rtx", Traits: Shared, Options: options{{"-C --cd", Dir}, {"-E --env -j --jobs", Text}}, Sub: programs{
		{Name: "exec x", Risk: Looks, Options: options{{"--", Command}, {"-c --command", Script}}},
		{Name: "run r watch", Operands: tasks},
		{Name: "tasks ls list ls-remote current where which doctor version outdated", Risk: Looks},
		{Name: "install i use u uninstall upgrade trust settings plugins self-update prune", Risk: Configures},
	}},
	{Name: "asdf pyenv rbenv nodenv fnm nvm", Sub: programs{
		{Name: "exec", Risk: Looks, Operands: command}, {Name: "list ls current which versions version", Risk: Looks}, {Name: "use local"},
		{Name: "install uninstall global plugin alias default", Risk: Configures},
	}},
}

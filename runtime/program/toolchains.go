package program

var goFlags = options{
	{"-o -coverprofile -cpuprofile -memprofile -trace -outputdir", Write}, {"-exec -toolexec -vettool", Script},
	{"-run -skip -bench -benchtime -fuzz -fuzztime -tags -ldflags -gcflags -count -timeout -p -parallel -cpu -mod -modfile " +
		"-overlay -coverpkg -covermode", Text},
	{"-v -x -a -n -race -short -cover -json -trimpath -failfast -benchmem", 0},
}

var entityFramework = programs{
	{Name: "database", Sub: programs{
		{
			Name: "drop", Does: DestroyData, Says: "deletes the database",
			Example: "dotnet ef database drop => destroy_data dotnet ef database",
		},
		{Name: "update", Does: RunUnknown, Says: "applies migrations", Operands: texts, Modes: programs{
			{
				Name: "0", Does: DestroyData, Says: "undoes every migration",
				Example: "dotnet ef database update 0 => destroy_data dotnet ef database, run_unknown dotnet ef database",
			},
		}},
	}},
}

// toolchains build, test and run a project's own code.
var toolchains = programs{
	{Name: "go", Syntax: Words | Shared, Options: options{{"-C", Dir}}, Sub: programs{
		{Name: "build test vet", Options: goFlags},
		{
			Name: "run", Given: InstallPackage, Operands: operands{Module | Last}, Options: goFlags,
			Example: "go run example.com/tool@latest => install_package example.com/tool",
		},
		{Name: "get", Given: InstallPackage, Operands: subjects, Example: "go get example.com/lib => install_package example.com/lib"},
		{
			Name: "install", Does: ChangeSystem, Given: ChangeSystem | InstallPackage, Says: "puts a program on the PATH",
			Operands: operands{Module}, Options: goFlags,
			Example: "go install example.com/tool@latest => change_system go install, install_package example.com/tool",
		},
		{Name: "fmt fix generate tool"},
		{Name: "mod work", Operands: texts, Options: options{{"-o", Write}}},
		{Name: "clean", Modes: programs{
			{
				Name: "-modcache", Does: ChangeSystem, Says: "empties the module cache",
				Example: "go clean -modcache => change_system go clean",
			},
		}},
		{Name: "doc list version help", Does: Nothing, Operands: texts},
		{Name: "env", Does: Nothing, Operands: texts, Modes: programs{
			{Name: "-w -u", Does: ChangeSystem, Example: "go env -w GOFLAGS=-mod=mod => change_system go env"},
		}},
	}},
	{
		Name: "gofmt goimports gofumpt golines gci shfmt", Syntax: Words, Does: Nothing, Operands: inputs,
		Options: options{{"-r -local -i -ln", Text}},
		Modes:   programs{{Name: "-w", Operands: operands{Read | Edit}}},
	},
	{
		Name: "golangci-lint staticcheck govulncheck gosec revive errcheck deadcode gocyclo dupl gopls gotestsum ginkgo goconvey " +
			"benchstat stringer mockgen mockery wire swag templ sqlc gqlgen ent gomock moq counterfeiter go-junit-report " +
			"gocov gocognit ineffassign misspell nilaway modernize gotests oapi-codegen controller-gen air tinygo protoc",
	},
	{
		Name: "goreleaser", Does: Publish, Operands: texts, Example: "goreleaser release => publish goreleaser",
		Modes: programs{{Name: "--snapshot", Does: Builds | Instead}},
		Sub:   programs{{Name: "check build healthcheck init jsonschema", Does: Builds}},
	},
	{Name: "buf", Operands: texts, Sub: programs{{Name: "push", Does: Publish, Example: "buf push => publish buf push"}}},
	{
		Name: "cargo cross", Syntax: Channel | Shared,
		Options: options{
			{"-C", Dir}, {"--target-dir --root", Write}, {"--manifest-path", Value},
			{"--config --color -Z -p --package -F --features --target --registry --version --vers --rename " +
				"--branch --rev --tag --path --git", Text},
			{"-q --quiet -v --locked --offline --frozen", 0},
		},
		Sub: programs{
			{
				Name: "build b check c test t run r bench doc d fmt clippy fix clean fetch update generate-lockfile vendor new " +
					"init remove rm rustc rustdoc package nextest miri expand llvm-cov tarpaulin audit deny machete udeps " +
					"insta hack sort shear modules asm criterion zigbuild component leptos dylint hakari fuzz mutants " +
					"flamegraph bloat semver-checks upgrade tauri",
			},
			{
				Name: "tree metadata search info version help locate-project read-manifest pkgid verify-project outdated report",
				Does: Nothing, Operands: texts,
			},
			{
				Name: "add", Given: InstallPackage, Operands: subjects, Options: options{{"--git", Subject | Text}},
				Example: "cargo add serde => install_package serde",
			},
			{
				Name: "install binstall", Does: ChangeSystem, Given: ChangeSystem | InstallPackage, Operands: subjects,
				Example: "cargo install ripgrep => change_system cargo install, install_package ripgrep",
				Modes:   programs{{Name: "--list", Does: Nothing | Instead}},
			},
			{
				Name: "uninstall login logout", Does: ChangeSystem, Operands: texts,
				Example: "cargo uninstall ripgrep => change_system cargo uninstall",
			},
			{Name: "publish release", Does: Publish, Example: "cargo publish => publish cargo publish", Modes: programs{shortDryRun}},
			{
				Name: "yank owner", Does: ChangeRemote, Operands: texts,
				Example: "cargo yank --version 1.0.0 => change_remote cargo yank",
				Modes:   programs{{Name: "-l --list", Does: Nothing | Instead}},
			},
			{
				Name: "watch", Operands: command,
				Options: options{{"-s --shell", Script}, {"-x --exec -w --watch -i", Text}, {"-c", 0}},
				Example: "cargo watch -s 'git push origin topic' => push topic",
			},
			{Name: "xtask make", Operands: tasks},
			{Name: "sqlx", Sub: sqlxCommands},
		},
	},
	{
		Name: "rustup", Syntax: Channel, Given: ChangeSystem, Operands: subjects, Example: "rustup update => change_system rustup",
		Sub: programs{
			{Name: "run", Does: Nothing, Operands: operands{Text, Command}},
			{Name: "show which check doc help", Does: Nothing, Operands: texts},
			{Name: "toolchain target component override", Operands: subjects, Sub: programs{
				{Name: "list", Does: Nothing, Operands: texts},
			}},
		},
	},
	{
		Name: "rustfmt rustdoc cargo-clippy cargo-nextest bacon grcov rust-analyzer wasm-bindgen wasm-opt wasmtime trunk mdbook " +
			"taplo cbindgen bindgen",
	},
	{Name: "wasm-pack", Operands: texts, Sub: programs{
		{Name: "publish", Does: Publish, Example: "wasm-pack publish => publish wasm-pack publish"},
	}},

	// C and its neighbours.
	{
		Name: "cc gcc g++ c++ cpp clang clang++ rustc gfortran nvcc emcc as ld lld nasm", Syntax: Words,
		Options: options{{"-o", Write}, {"-I -L -isystem -include -isysroot --sysroot", List}, {"-x -D -l", Text}},
	},
	{
		Name: "clang-format clang-tidy cppcheck cpplint include-what-you-use scan-build gcov gcovr lcov genhtml llvm-cov " +
			"llvm-profdata strip objcopy patchelf autoconf automake autoreconf libtoolize bison flex m4 doxygen ctest " +
			"cpack bear qmake gn premake5 xmake scan-view run-clang-tidy clangd cmake-format gersemi glslc " +
			"glslangvalidator wat2wasm flatc thrift swig capnp",
	},
	{
		Name: "cmake", Syntax: Words,
		Options: options{
			{"-B", MakeDir}, {"-P", Read | Runs}, {"-t --target", Task | Text}, {"-G -D --preset --config", Text}, {"-S", List},
		},
		Modes: programs{
			{Name: "--install", Does: ChangeSystem, Example: "cmake --install build => change_system cmake"},
			{Name: "-E", Does: RunUnknown},
		},
	},
	{Name: "ninja meson", Operands: texts, Options: options{{"-C", Dir}}, Modes: programs{
		{Name: "install uninstall", Does: ChangeSystem, Example: "ninja install => change_system ninja"},
	}},
	{Name: "bazel bazelisk buck2 pants", Operands: texts, Sub: programs{{Name: "run", Operands: operands{Task | Last}}}},
	{Name: "conan vcpkg", Sub: programs{
		{Name: "install build create list search inspect graph profile info", Operands: texts},
		{Name: "upload", Does: Publish, Example: "conan upload => publish conan upload"},
		{Name: "remove", Does: ChangeSystem, Operands: texts, Example: "conan remove => change_system conan remove"},
	}},

	// Other languages.
	{
		Name: "zig nim nimble crystal shards dune ocaml ghc runghc gleam rebar3 erlc elm forge solc hardhat hugo zola", Operands: tasks,
		Modes: programs{
			{
				Name: "--broadcast", Does: ChangeRemote, Says: "sends transactions",
				Example: "forge script Deploy --broadcast => change_remote forge",
			},
		},
		Sub: programs{{Name: "publish", Does: Publish, Example: "gleam publish => publish gleam publish"}},
	},
	{Name: "odin v pio platformio colcon catkin west rush moon lage haxe alr fpm scarb moonbit roc waf", Sub: programs{
		{Name: "build rebuild test check lint fmt format vet doc clean gen list"},
		{Name: "run", Operands: tasks, Options: options{{"-t --target", Task | Text}}},
	}},
	{Name: "cpan cpanm", Given: InstallPackage, Operands: subjects, Example: "cpanm Moose => install_package Moose"},
	{Name: "stack cabal opam luarocks", Sub: programs{
		{Name: "build test run bench haddock clean repl check sdist init path"},
		{Name: "list info show search", Does: Nothing, Operands: texts},
		{Name: "exec", Operands: command, Example: "stack exec git push origin topic => push topic"},
		{
			Name: "install update upgrade remove setup switch", Does: ChangeSystem, Operands: texts,
			Example: "stack install => change_system stack install",
		},
		{Name: "upload publish", Does: Publish, Example: "stack upload => publish stack upload"},
	}},
	{Name: "mix", Operands: tasks, Modes: programs{
		{
			Name: "ecto.drop ecto.reset ecto.rollback ash.reset", Does: DestroyData, Says: "drops the database, or a part of it",
			Example: "mix ecto.drop => destroy_data mix",
		},
		{Name: "hex.publish hex.retire", Does: Publish, Example: "mix hex.publish => publish mix"},
		{
			Name: "archive.install escript.install local.hex local.rebar", Does: ChangeSystem,
			Example: "mix archive.install => change_system mix",
		},
	}},
	{
		Name: "dotnet", Operands: operands{Read | Runs | Last}, Example: "dotnet ~/notes/app.dll => run_unknown ~/notes/app.dll",
		Sub: programs{
			{Name: "build test run watch restore clean format new pack publish sln list remove msbuild vstest help"},
			{Name: "add", Modes: programs{
				{Name: "package", Does: InstallPackage, Example: "dotnet add package Serilog => install_package dotnet add"},
			}},
			{
				Name: "tool workload dev-certs", Does: ChangeSystem, Operands: texts,
				Example: "dotnet tool install -g dotnet-ef => change_system dotnet tool",
				Sub:     programs{{Name: "list search restore run", Does: Builds, Operands: texts}},
			},
			{
				Name: "nuget", Does: ChangeSystem, Operands: texts,
				Example: "dotnet nuget add source https://example.com => change_system dotnet nuget",
				Sub: programs{
					{Name: "list locals verify why", Does: Nothing, Operands: texts},
					{Name: "push delete", Does: Publish, Example: "dotnet nuget push app.nupkg => publish dotnet nuget push"},
				},
			},
			{
				Name: "user-secrets", Does: ChangeSecret, Operands: texts,
				Example: "dotnet user-secrets set Key 1 => change_secret dotnet user-secrets",
				Sub: programs{
					{Name: "list", Does: ReadSecret, Example: "dotnet user-secrets list => read_secret! dotnet user-secrets list"},
				},
			},
			{Name: "ef", Operands: texts, Sub: entityFramework},
		},
	},
	{Name: "dotnet-ef", Operands: texts, Sub: entityFramework},
	{
		Name: "godot iex erl ghci ocamlformat verilator iverilog arduino-cli astyle uncrustify xgettext msgfmt msgmerge msbuild " +
			"csharpier hlint ormolu stylua luacheck busted prove perltidy",
	},

	// Checkers of any language.
	{
		Name: "shellcheck checkbashisms checkmake dotenv-linter ls-lint reuse proselint markdown-link-check hadolint yamllint " +
			"actionlint zizmor vale lychee editorconfig-checker semgrep trivy grype syft osv-scanner checkov tfsec tflint " +
			"kubeconform kubeval kube-linter kube-score conftest promtool cfn-lint ansible-lint",
		Does: Nothing,
	},
	{Name: "codespell typos yamlfmt mdformat buildifier terraform-docs helm-docs bats shellspec"},
	{Name: "pre-commit prek lefthook", Sub: programs{
		{Name: "run validate validate-config validate-manifest sample-config autoupdate dump help version", Operands: texts},
		{
			Name: "install install-hooks uninstall", Does: PlantCode, Says: "changes git's hooks",
			Example: "pre-commit install => plant_code pre-commit install",
		},
		{Name: "clean gc", Does: ChangeSystem, Example: "pre-commit clean => change_system pre-commit clean"},
	}},

	// Version managers.
	{Name: "asdf pyenv rbenv nodenv goenv jenv fnm nvm volta sdk rvm tfenv", Sub: programs{
		{Name: "exec", Does: Nothing, Operands: command},
		{
			Name: "list ls ls-remote list-all current which where versions version root prefix env init help", Does: Nothing,
			Operands: texts,
		},
		{Name: "use local shell pin rehash reshim", Operands: texts},
		{
			Name: "install uninstall global plugin alias default", Does: ChangeSystem, Operands: texts,
			Example: "asdf install nodejs 22 => change_system asdf install",
		},
	}},
}

package program

var pipValues = Option{"--python --proxy --cache-dir --timeout --retries --trusted-host --no-binary --only-binary " +
	"--platform --python-version --upgrade-strategy --progress-bar --root-user-action --config-settings --extra --group " +
	"--format", Text}

var pipCommands = programs{
	{
		Name: "install", Given: InstallPackage, Operands: subjects,
		Options: options{
			{"-r --requirement --requirements -c --constraint", Read | OrRemote | Subject}, {"-e --editable", Subject | Text},
			{"-t --target --prefix --root", Write}, {"-i --index-url --extra-index-url -f --find-links", Text},
			{"-U --upgrade -q --quiet", 0},
		},
		Example: "pip install requests==2.32.0 => install_package requests",
		Modes: programs{
			{
				Name: "--user --system --break-system-packages", Does: ChangeSystem,
				Example: "pip install --user -r requirements.txt => change_system pip install",
			},
			{
				Name: "-i --index-url --extra-index-url", Does: InstallPackage,
				Example: "pip install -i https://example.com/simple -r requirements.txt => install_package pip install",
			},
			dryRun,
		},
	},
	{
		Name: "download wheel", Given: InstallPackage, Operands: subjects,
		Options: options{{"-r --requirement", Read}, {"-d --dest -w --wheel-dir", Write}},
		Example: "pip download requests => install_package requests",
	},
	{Name: "list show freeze check tree index inspect debug help hash search version", Does: Nothing, Operands: texts},
	{Name: "compile sync lock"},
	{
		Name: "uninstall", Does: Maybe | ChangeSystem, Says: "removes a package that may not be the project's", Operands: texts,
		Example: "pip uninstall requests => change_system? pip uninstall",
	},
	{
		Name: "config cache", Does: ChangeSystem, Operands: texts,
		Example: "pip config set global.index-url https://example.com/simple => change_system pip config",
		Sub:     programs{{Name: "list get dir info debug", Does: Nothing, Operands: texts}},
	},
}

var uvRunner = options{{"--from -w --with", Subject | Text}, {"-p --python --index", Text}, {"-q --quiet --isolated --refresh", 0}}

var pythonTools = programs{
	{
		Name: "pip", Syntax: Shared, Sub: pipCommands,
		Options: options{pipValues, {"--log", Append}, {"-q --quiet -v --no-cache-dir --disable-pip-version-check", 0}},
	},
	{
		Name: "uv", Syntax: Shared,
		Options: options{
			{"--directory", Dir}, {"--project --config-file -p --package --index --only-group --no-group", Text}, pipValues,
			{"-q --quiet -v --frozen --locked --no-sync --offline --no-cache --all-extras --all-groups --all-packages --dev " +
				"--no-dev --active", 0},
		},
		Sub: programs{
			{
				Name: "run", Given: InstallPackage, Operands: command,
				Options: options{
					{"-w --with", Subject | Text}, {"--with-requirements --with-editable", Text}, {"--env-file", Read | Loaded},
					{"-m --module -s --script --no-project --isolated", 0},
				},
				Example: "uv run --with rich pytest => install_package rich",
			},
			{Name: "sync lock venv build init export remove version format"},
			{Name: "tree help", Does: Nothing},
			{
				Name: "add", Given: InstallPackage, Operands: subjects,
				Options: options{{"-r --requirements", Read}, {"--optional", Text}}, Example: "uv add rich => install_package rich",
			},
			{Name: "pip", Sub: pipCommands},
			{Name: "tool", Sub: programs{
				{
					Name: "run", Given: InstallPackage, Operands: operands{Command | Subject}, Options: uvRunner,
					Example: "uv tool run cowsay => install_package cowsay",
				},
				{Name: "list dir", Does: Nothing},
				{
					Name: "install", Does: ChangeSystem | InstallPackage, Operands: subjects,
					Example: "uv tool install ruff => change_system uv tool install, install_package ruff",
				},
				{
					Name: "uninstall upgrade update-shell", Does: ChangeSystem, Operands: texts,
					Example: "uv tool uninstall ruff => change_system uv tool uninstall",
				},
			}},
			{Name: "publish", Does: Publish, Example: "uv publish => publish uv publish", Modes: programs{dryRun}},
			{
				Name: "python self cache", Does: ChangeSystem, Operands: texts,
				Example: "uv python install 3.13 => change_system uv python",
				Sub: programs{
					{Name: "list find dir version size", Does: Nothing, Operands: texts},
					{Name: "pin", Does: Builds, Operands: texts},
				},
			},
		},
	},
	{
		Name: "uvx", Given: InstallPackage, Operands: operands{Command | Subject}, Options: uvRunner,
		Example: "uvx cowsay => install_package cowsay",
	},
	{Name: "pipx", Sub: programs{
		{
			Name: "run", Given: InstallPackage, Operands: operands{Command | Subject},
			Options: options{{"--spec", Subject | Text}, {"--python", Text}}, Example: "pipx run cowsay => install_package cowsay",
		},
		{Name: "list environment", Does: Nothing},
		{
			Name: "install inject", Does: ChangeSystem | InstallPackage, Operands: subjects,
			Example: "pipx install ruff => change_system pipx install, install_package ruff",
		},
		{
			Name: "uninstall uninstall-all upgrade upgrade-all reinstall reinstall-all ensurepath", Does: ChangeSystem, Operands: texts,
			Example: "pipx uninstall ruff => change_system pipx uninstall",
		},
	}},
	{
		Name: "poetry pipenv pdm hatch rye pixi", Syntax: Shared,
		Options: options{
			{"-C --directory", Dir}, {"-G --group --with --without --only -E --extras -e --environment --python --source", Text},
			{"-q -v -n --no-interaction", 0},
		},
		Modes: programs{
			{Name: "--rm", Does: ChangeSystem, Says: "deletes the virtual environment", Example: "pipenv --rm => change_system pipenv"},
		},
		Sub: programs{
			{Name: "run", Language: TOMLTasks, Operands: command},
			{
				Name: "install add", Given: InstallPackage, Operands: subjects, Options: options{{"-r --requirements", Read}},
				Example: "poetry install rich => install_package rich",
			},
			{
				Name: "sync lock update build check test fmt lint remove uninstall init new export requirements version env venv " +
					"use shell clean",
			},
			{Name: "show list graph tree info outdated search about verify", Does: Nothing, Operands: texts},
			{Name: "publish upload", Does: Publish, Example: "poetry publish => publish poetry publish", Modes: programs{dryRun}},
			{
				Name: "global self config cache", Does: ChangeSystem, Operands: texts,
				Example: "poetry global virtualenvs.create false => change_system poetry global",
				Modes:   programs{{Name: "--list", Does: Nothing | Instead}},
				Sub:     programs{{Name: "list show", Does: Nothing}},
			},
		},
	},
	{
		Name: "conda mamba micromamba", Syntax: Shared,
		Options: options{{"-n --name -c --channel -f --file", Text}, {"-p --prefix", List}, {"-y --yes -q", 0}},
		Sub: programs{
			{
				Name: "run", Operands: command, Options: options{{"--cwd", Dir}, {"--no-capture-output --live-stream", 0}},
				Example: "conda run git push origin topic => push topic",
			},
			{Name: "list info search activate deactivate doctor", Does: Nothing, Operands: texts},
			{
				Name: "install create", Does: ChangeSystem, Given: ChangeSystem | InstallPackage, Operands: subjects,
				Example: "conda install numpy => change_system conda install, install_package numpy",
			},
			{
				Name: "uninstall remove update upgrade init clean config env", Does: ChangeSystem, Operands: texts,
				Example: "conda uninstall numpy => change_system conda uninstall",
				Modes:   programs{{Name: "--show", Does: Nothing | Instead}},
				Sub:     programs{{Name: "list export", Does: Nothing}},
			},
		},
	},
	{Name: "twine flit maturin", Sub: programs{
		{Name: "check build develop sdist init install"},
		{Name: "upload publish register", Does: Publish, Example: "twine upload => publish twine upload"},
	}},
	{Name: "setup.py", Syntax: Grouped, Operands: texts, Sub: programs{
		{Name: "upload register", Does: Publish, Example: "python setup.py sdist upload => publish setup.py upload"},
		{Name: "install", Does: ChangeSystem, Example: "python setup.py install => change_system setup.py install"},
	}},
	{Name: "venv virtualenv", Operands: operands{MakeDir}, Options: options{{"-p --python --prompt", Text}}},
	{Name: "json.tool", Does: Nothing, Operands: operands{Read, Write}, Options: options{{"--indent", Text}}},
	{
		Name: "pytest py.test pytest-3 ptw stestr trial hypothesis asv cibuildwheel auditwheel stubgen towncrier cookiecutter " +
			"copier datamodel-codegen unittest doctest behave nosetests tox nox mutmut py_compile compileall build " +
			"pyproject-build pip-compile pip-sync cython pyinstaller sphinx-build sphinx-apidoc pdoc ensurepip",
	},
	{
		Name: "cprofile pdb trace pyinstrument", Operands: operands{Read | Runs | Last},
		Options: options{{"-m", Command}, {"-o", Write}, {"-s -c", Text}},
		Example: "cprofile -m alembic downgrade base => destroy_data alembic downgrade",
	},
	{Name: "timeit", Language: Python, Operands: operands{Code}, Options: options{{"-s --setup", Code}, {"-n -r -u", Text}}},
	{Name: "coverage", Sub: programs{
		{
			Name: "run", Operands: operands{Read | Runs | Last},
			Options: options{{"-m", Command}, {"--source --include --omit --rcfile --data-file", Text}, {"-a -p --branch", 0}},
			Example: "coverage run -m alembic downgrade base => destroy_data alembic downgrade",
		},
		{Name: "report html xml json lcov combine erase annotate debug"},
	}},
	{Name: "ruff", Operands: operands{0}, Sub: programs{
		{Name: "format", Traits: Formats},
		{Name: "check", Does: Nothing, Modes: programs{{Name: "--fix --fix-only --add-noqa", Does: Builds}}},
	}},
	{Name: "black isort pyupgrade nbstripout", Traits: Formats},
	{Name: "yapf autopep8 autoflake docformatter djlint sqlfluff nbqa"},
	{
		Name: "pyre pylama prospector interrogate lint-imports xenon refurb safety flake8 pylint mypy dmypy pyright basedpyright " +
			"ty pyrefly pytype bandit pyflakes pycodestyle pydocstyle vulture radon deptry pip-audit pipdeptree pydoc site " +
			"sysconfig platform tabnanny",
		Does: Nothing,
	},
	{Name: "uvicorn gunicorn hypercorn daphne fastapi streamlit gradio http.server tensorboard", Operands: texts},
	{Name: "jupyter jupytext papermill marimo"},
	{Name: "mlflow wandb", Does: RunUnknown, Sub: programs{
		{Name: "ui server status offline", Does: Builds, Operands: texts},
		{Name: "gc", Does: DestroyData, Says: "deletes runs for good", Example: "mlflow gc => destroy_data mlflow gc"},
	}},
	{Name: "airflow dagster prefect", Syntax: Grouped, Does: RunUnknown, Sub: programs{
		{Name: looking + " list-* state check", Does: Nothing, Operands: texts},
		{
			Name: "reset clean delete wipe downgrade", Does: DestroyData, Operands: texts,
			Example: "airflow db reset => destroy_data airflow reset",
		},
	}},
	{Name: "celery", Syntax: Grouped, Options: options{{"-A --app -b --broker", Text}}, Sub: programs{
		{Name: "worker beat inspect status report flower", Operands: texts},
		{Name: "purge", Does: DestroyData, Says: "drops the waiting tasks", Example: "celery purge => destroy_data celery purge"},
	}},
	{Name: "mkdocs", Operands: texts, Sub: programs{
		{Name: "gh-deploy", Does: Publish, Example: "mkdocs gh-deploy => publish mkdocs gh-deploy"},
	}},
}

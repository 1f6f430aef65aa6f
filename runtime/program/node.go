package program

var nodeRunner = options{
	{"-p --package", Subject | Text}, {"-c --call", Script},
	{"-y --yes --no --no-install -q --quiet --silent --bun --offline --prefer-offline", 0},
}

var nodeValues = Option{"--registry --loglevel --cache --userconfig --tag --access --otp --omit --include --before --reporter " +
	"--network-timeout --store-dir --cache-folder --install-strategy --depth --audit-level --cpu --os --backend --linker", Text}

var nodeFlags = Option{"-r --recursive -ws --workspaces --if-present --ignore-scripts --parallel --stream -s --silent -q " +
	"--quiet --json -D --save-dev -E -S --save --force --frozen-lockfile --immutable --legacy-peer-deps --no-audit " +
	"--no-fund --prod --production --verbose --bun", 0}

// global comes before or after the subcommand. Without a package it may only list them.
var global = Program{
	Name: "-g --global --location=global", Given: ChangeSystem, Says: "installs or removes packages for the whole machine",
	Example: "npm install -g left-pad => change_system npm install, install_package left-pad",
}

var globalUpdate = Program{Name: "-g --global", Does: ChangeSystem, Example: "npm update -g => change_system npm update"}

var nodeCommands = programs{
	{Name: "run ~run-script ~rum ~urn", Operands: operands{Task | Last}, Modes: programs{
		{Name: "env", Does: Maybe | ReadSecret, Example: "npm run env => read_secret? npm run"},
	}},
	{Name: "test ~t ~tst", Operands: texts},
	{Name: "start stop restart", Operands: texts},
	{
		Name: "install ~i ~in ~ins ~isnt ~isnta ~isntal ~isntall ~add ~a ~install-test ~it", Given: InstallPackage, Operands: subjects,
		Example: "npm install left-pad => install_package left-pad",
		Modes:   programs{dryRun},
	},
	{Name: "ci ~clean-install ~cit", Operands: texts},
	{Name: "update ~up ~upgrade ~udpate", Operands: texts, Modes: programs{globalUpdate}},
	{Name: "uninstall ~remove ~rm ~r ~un", Operands: subjects},
	{
		Name: "exec ~x", Given: InstallPackage, Operands: operands{Command | Subject}, Options: nodeRunner,
		Example: "npm exec cowsay => install_package cowsay",
	},
	{
		Name: "dlx", Given: InstallPackage, Operands: operands{Command | Subject}, Options: nodeRunner,
		Example: "pnpm dlx cowsay => install_package cowsay",
	},
	{
		Name: "init create ~innit", Traits: Scaffolds, Given: InstallPackage, Operands: operands{Subject | Last},
		Options: options{{"-y --yes", 0}}, Example: "npm init vite => install_package create-vite",
	},
	{Name: "prune dedupe ddp rebuild rb pack shrinkwrap import fetch patch patch-commit approve-builds version pkg", Operands: texts},
	{
		Name: "ls list ll la view info show v outdated why explain search s find root prefix bin help help-search docs home repo " +
			"bugs fund ping whoami doctor query licenses diff sbom completion find-dupes stars",
		Does: Nothing, Operands: texts,
	},
	{Name: "audit", Does: Nothing, Operands: texts, Sub: programs{{Name: "fix", Does: Builds}}},
	{
		Name: "config c", Does: ChangeSystem, Operands: texts,
		Example: "npm config set registry https://example.com => change_system npm config",
		Sub:     programs{{Name: "list ls", Does: Nothing, Operands: texts}, npmSetting},
	},
	npmSetting,
	{Name: "cache store pm", Does: ChangeSystem, Operands: texts, Example: "npm cache clean => change_system npm cache", Sub: programs{
		{Name: "list ls verify dir path status bin hash untrusted view pack", Does: Nothing, Operands: texts},
	}},
	{
		Name: "link ln unlink login logout adduser set setup env self-update plugin", Does: ChangeSystem, Operands: texts,
		Example: "npm link => change_system npm link",
	},
	{
		Name: "global", Does: ChangeSystem, Operands: texts, Example: "yarn global remove left-pad => change_system yarn global",
		Sub: programs{
			{Name: "list ls dir bin", Does: Nothing},
			{
				Name: "add", Does: ChangeSystem | InstallPackage, Operands: subjects,
				Example: "yarn global add left-pad => change_system yarn global add, install_package left-pad",
			},
		},
	},
	npmPublish,
	{
		Name: "unpublish deprecate undeprecate", Does: ChangeRemote, Says: "withdraws a released package", Operands: texts,
		Example: "npm unpublish left-pad => change_remote npm unpublish",
		Modes:   programs{dryRun},
	},
	npmAccounts,
	{Name: "token", Does: ChangeRemote, Operands: texts, Example: "npm token revoke 5b0e => change_remote npm token", Sub: programs{
		{Name: "list ls", Does: Nothing},
		{
			Name: "create", Does: ReadSecret | ChangeRemote,
			Example: "npm token create => change_remote npm token create, read_secret! npm token create",
		},
	}},
	{Name: "npm", Sub: programs{
		npmPublish, npmAccounts,
		{Name: "info audit whoami", Does: Nothing, Operands: texts},
		{Name: "login logout", Does: ChangeSystem, Example: "yarn npm login => change_system yarn npm login"},
	}},
	{Name: "workspace", Operands: operands{Text, Task | Last}, Modes: programs{
		{Name: "add dlx", Does: InstallPackage, Example: "yarn workspace web add left-pad => install_package yarn workspace"},
		{
			Name: "publish npm", Does: Maybe | Publish,
			Example: "yarn workspace web npm publish => publish npm publish, publish? yarn workspace",
		},
	}},
	{Name: "workspaces recursive explore node", Does: RunUnknown, Operands: texts, Sub: programs{{Name: "list info", Does: Nothing}}},
}

var (
	npmSetting      = Program{Name: "get", Does: Nothing, Operands: texts, Modes: npmSettingModes}
	npmSettingModes = programs{
		{
			Name: "*_auth* *_password* *Token*", Does: ReadSecret | Severe,
			Example: "npm get //example.com/:_authToken => read_secret! npm get",
		},
	}
)

var (
	npmPublish = Program{
		Name: "publish ~pub", Does: Publish, Modes: npmPublishModes,
		Example: "npm publish --tag beta => publish npm publish",
	}
	npmPublishModes = programs{dryRun}
)

var (
	npmAccounts = Program{
		Name: "owner access dist-tag dist-tags tag team org profile hook star unstar", Does: ChangeRemote, Operands: texts,
		Sub: npmAccountsSub, Example: "npm owner add ada left-pad => change_remote npm owner",
	}
	npmAccountsSub = programs{{Name: "ls ls-* list get", Does: Nothing, Operands: texts}}
)

var nodeTools = programs{
	{
		Name: "npx bunx pnpx", Given: InstallPackage, Operands: operands{Command | Subject}, Options: nodeRunner,
		Example: "npx cowsay => install_package cowsay",
	},
	{
		Name: "npm", Syntax: Shared | Shortened, Language: PackageScripts, Sub: nodeCommands,
		Options: options{{"--prefix -C", Dir}, {"-w --workspace --location", Text}, nodeValues, nodeFlags},
		Modes:   programs{global},
	},
	{
		Name: "pnpm", Syntax: Shared, Language: PackageScripts, Operands: operands{Task | Last}, Sub: nodeCommands,
		Options: options{{"-C --dir", Dir}, {"-F --filter", Text}, {"-w --workspace-root", 0}, nodeValues, nodeFlags},
		Modes:   programs{global},
	},
	{
		Name: "yarn yarnpkg", Syntax: Shared, Language: PackageScripts, Operands: operands{Task | Last}, Sub: nodeCommands,
		Options: options{{"--cwd", Dir}, nodeValues, nodeFlags},
	},
	{
		Name: "bun", Syntax: Shared, Traits: Interpreter, Language: PackageScripts,
		Operands: operands{Task | Read | Runs | IfExists | Last}, Sub: nodeCommands,
		Options: options{
			{"--cwd", Dir}, {"-F --filter --timeout", Text}, {"-e --eval -p --print", Code | Last}, {"--env-file", Read | Loaded},
			{"--watch --hot", 0}, nodeValues, nodeFlags,
		},
		Modes: programs{global},
	},
	{Name: "corepack", Operands: command, Example: "corepack npm publish => publish npm publish", Sub: programs{
		{
			Name: "enable disable prepare install", Does: ChangeSystem, Operands: texts,
			Example: "corepack enable => change_system corepack enable",
		},
		{Name: "use up pack", Operands: texts},
	}},
	{
		Name: "tsc tsgo vue-tsc svelte-check esbuild swc babel tsup tsdown unbuild rolldown rollup webpack webpack-cli rspack " +
			"rsbuild parcel terser ncc microbundle tsc-alias api-extractor typedoc jsdoc sass lessc postcss tailwindcss " +
			"graphql-codegen openapi-typescript orval husky lint-staged simple-git-hooks patch-package node-gyp " +
			"prebuild-install license-checker size-limit syncpack sort-package-json npm-check-updates ncu only-allow is-ci " +
			"tshy bunchee pkgroll browserify uglifyjs cleancss unocss svgr relay-compiler kysely-codegen lingui i18next " +
			"plop hygen tsoa wireit",
	},
	{
		Name: "eslint eslint_d prettierd ultracite rome textlint secretlint html-validate pa11y axe sherif manypkg tsd " +
			"type-coverage flow oxlint oxfmt biome dprint stylelint standard xo tslint markdownlint markdownlint-cli2 " +
			"remark cspell knip depcheck madge depcruise jscpd publint attw ts-prune htmlhint spectral redocly lighthouse",
	},
	{
		Name: "jest vitest mocha ava tap uvu jasmine karma c8 nyc cucumber-js stryker wdio testcafe detox http-server serve " +
			"live-server json-server browser-sync",
	},
	{
		Name: "prettier", Does: Nothing, Operands: inputs,
		Options: options{{"--config --parser --log-level --ignore-path --plugin", Text}},
		Modes: programs{
			{Name: "-w --write", Operands: operands{Read | Edit}},
			{Name: "-c --check -l --list-different", Traits: Quiet},
		},
	},
	{
		Name: "vite next nuxt nuxi astro remix react-router svelte-kit ng nest gatsby docusaurus vitepress eleventy storybook " +
			"react-scripts vue-cli-service ember gulp grunt vp vinxi waku qwik rspress slidev hexo vuepress stencil " +
			"webpack-dev-server electron electron-vite electron-forge tauri wxt",
		Operands: tasks,
	},
	{
		Name: "playwright cypress puppeteer", Operands: texts,
		Modes: programs{
			{Name: "--with-deps", Does: ChangeSystem, Example: "playwright install --with-deps => change_system playwright"},
		},
		Sub: programs{
			{Name: "install-deps", Does: ChangeSystem, Example: "playwright install-deps => change_system playwright install-deps"},
		},
	},
	{Name: "electron-builder", Operands: texts, Modes: programs{
		{
			Name: "-p=always --publish=always", Does: Publish, Options: options{{"-p --publish", Text}},
			Example: "electron-builder --publish=always => publish electron-builder",
		},
	}},
	{Name: "changeset", Sub: programs{
		{Name: "add init version status pre tag"},
		{Name: "publish", Does: Publish, Example: "changeset publish => publish changeset publish"},
	}},
	{
		Name: "semantic-release release-it np bumpp jsr vsce ovsx", Does: Publish, Operands: texts,
		Example: "semantic-release => publish semantic-release",
		Modes:   programs{{Name: "--dry-run --preview", Does: DryRun}},
		Sub:     programs{{Name: "package ls show", Does: Builds}},
	},
}

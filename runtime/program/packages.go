package program

// systemPackages install software for the whole machine.
var systemPackages = programs{
	{
		Name: "apt apt-get aptitude dnf yum microdnf zypper apk port snap flatpak pkg winget choco scoop", Syntax: Shared,
		Options: options{{"-o -t -c --repository", Text}, {"-y --yes -q --no-install-recommends --no-cache", 0}},
		Modes:   programs{{Name: "--simulate --dry-run --just-print --assumeno", Does: DryRun}},
		Sub: programs{
			{
				Name: looking + " policy depends rdepends provides whatprovides repolist repoquery check-update changelog find " +
					"installed outdated",
				Operands: texts,
			},
			{
				Name: "install reinstall add in", Does: ChangeSystem | InstallPackage, Operands: subjects,
				Example: "apt install jq => change_system apt install, install_package jq",
			},
			{
				Name: "remove rm uninstall purge del delete erase update upgrade up refresh dist-upgrade full-upgrade autoremove " +
					"autoclean clean downgrade build-dep groupinstall",
				Does: ChangeSystem, Operands: texts, Example: "apt remove jq => change_system apt remove",
			},
		},
	},
	{Name: "apt-cache apt-file dpkg-query", Operands: texts},
	{
		Name: "apt-mark apt-key add-apt-repository dpkg-reconfigure", Does: ChangeSystem, Operands: texts,
		Example: "apt-mark hold jq => change_system apt-mark",
		Sub:     programs{{Name: "list showhold showmanual showauto", Does: Nothing}},
	},
	{Name: "dpkg", Does: ChangeSystem, Operands: texts, Example: "dpkg -i tool.deb => change_system dpkg", Modes: programs{
		{
			Name: "-l --list -L --listfiles -s --status -S --search -c --contents -I --info --get-selections --print-architecture " +
				"--compare-versions",
			Does: Nothing | Instead,
		},
	}},
	{Name: "rpm", Does: ChangeSystem, Operands: texts, Example: "rpm -e jq => change_system rpm", Modes: programs{
		{Name: "-q --query -V --verify -K", Does: Nothing | Instead},
	}},
	{Name: "pacman yay paru", Does: ChangeSystem, Operands: texts, Example: "pacman -S jq => change_system pacman", Modes: programs{
		{Name: "-Q --query -F --files -Ss -Si -Sl", Does: Nothing | Instead},
	}},
	{
		Name: "brew", Syntax: Shared, Options: options{{"-v --verbose -q --quiet -d --debug --cask --formula", 0}},
		Modes: programs{{Name: "--prefix --cellar --cache --repository --repo --caskroom --env", Operands: texts}},
		Sub: programs{
			{
				Name: looking + " abv deps uses outdated leaves desc doctor dr config home homepage docs fetch readall cat log " +
					"options missing formulae casks commands tap-info shellenv livecheck audit style linkage",
				Operands: texts,
			},
			{
				Name: "install reinstall", Does: ChangeSystem | InstallPackage, Operands: subjects,
				Example: "brew install jq => change_system brew install, install_package jq",
			},
			{
				Name: "uninstall remove rm postinstall post_install developer update up upgrade autoremove cleanup untap link ln " +
					"unlink pin unpin migrate update-reset",
				Does: ChangeSystem, Operands: texts, Example: "brew uninstall jq => change_system brew uninstall",
				Modes: programs{shortDryRun},
			},
			{Name: "tap analytics", Given: ChangeSystem, Operands: subjects, Example: "brew tap me/tools => change_system brew tap"},
			{
				Name: "services", Given: ChangeSystem, Operands: subjects,
				Example: "brew services start redis => change_system brew services",
				Sub:     programs{{Name: "list ls info", Does: Nothing, Operands: texts}},
			},
			{Name: "bundle", Does: ChangeSystem, Example: "brew bundle => change_system brew bundle", Sub: programs{
				{Name: "check list", Does: Nothing},
				{Name: "dump", Does: Builds},
			}},
		},
	},
	{
		Name: "nix", Syntax: Shared,
		Options: options{{"--extra-experimental-features --experimental-features", Text}, {"-L --impure", 0}},
		Sub: programs{
			{Name: "build flake fmt eval search log path-info why-depends derivation hash show-config", Does: Builds, Operands: texts},
			{Name: "develop", Operands: texts, Options: options{{"-c --command", Command}}},
			{
				Name: "shell run", Given: InstallPackage, Operands: operands{Subject, Text},
				Options: options{{"-c --command", Command}}, Example: "nix shell nixpkgs#cowsay => install_package nixpkgs#cowsay",
			},
			{
				Name: "profile store registry upgrade-nix", Does: ChangeSystem, Operands: texts,
				Example: "nix profile install nixpkgs#jq => change_system nix profile",
				Sub:     programs{{Name: "list history ls", Does: Nothing, Operands: texts}},
			},
			{Name: "copy", Does: SendData, Operands: texts, Example: "nix copy => send_data nix copy"},
		},
	},
	{Name: "nix-shell", Options: options{{"--run --command", Script}, {"--pure", 0}}, Modes: programs{
		{Name: "-p --packages", Does: InstallPackage, Operands: subjects, Example: "nix-shell -p cowsay => install_package cowsay"},
	}},
	{Name: "nix-build nix-instantiate nixfmt alejandra statix", Does: Builds},
	{
		Name: "nix-env nix-channel nix-collect-garbage nixos-rebuild darwin-rebuild home-manager", Does: ChangeSystem, Operands: texts,
		Example: "nix-env -i jq => change_system nix-env",
		Modes: programs{
			{Name: "-q --query --list --list-generations", Does: Nothing | Instead},
			{Name: "build dry-build dry-run generations", Does: Builds | Instead},
		},
	},
}

package program

var fileTools = programs{
	{Name: "rm grm", Traits: Wipes | Destructive, Operands: operands{Delete}, Modes: programs{
		{Name: "-r -R --recursive", Traits: Recursive},
	}},
	{Name: "rimraf del-cli premove", Traits: Wipes | Destructive | Recursive, Operands: operands{Delete}},
	{Name: "rmdir unlink trash trash-put", Traits: Destructive, Operands: operands{Delete}},
	{
		Name: "trash-empty trash-rm", Does: DestroyData, Says: "empties the trash", Operands: texts,
		Example: "trash-empty => destroy_data trash-empty",
	},
	{Name: "gio", Sub: programs{
		{Name: "list info tree", Operands: listed},
		{Name: "remove trash", Traits: Destructive, Operands: operands{Delete}, Modes: programs{
			{Name: "--empty", Does: DestroyData, Says: "empties the trash", Example: "gio trash --empty => destroy_data gio trash"},
		}},
	}},
	{
		Name: "shred gshred srm", Traits: Destructive, Does: DestroyData, Says: "overwrites beyond recovery",
		Operands: operands{Write | Delete | Target}, Options: options{{"-n --iterations -s --size", Text}, {"--random-source", Read}},
		Example: "shred -u main.go => destroy_data main.go",
		Modes:   programs{{Name: "-r -R --recursive", Traits: Wipes | Recursive}},
	},
	{Name: "cp gcp", Traits: Stores, Operands: operands{Read | Many, Into}, Options: copyOptions, Modes: programs{
		{Name: "-r -R -a --recursive --archive", Traits: Recursive},
		onto,
		{Name: "--parents", Traits: Parents},
		{Name: "-s --symbolic-link", Operands: operands{Read | Link | Many, Into}},
	}},
	{Name: "mv gmv", Traits: Destructive | Recursive, Operands: operands{Move | Many, Into}, Options: copyOptions, Modes: programs{
		onto,
	}},
	{Name: "ln gln link", Traits: Here | Stores, Operands: operands{Read | Edit | Many, Into}, Options: copyOptions, Modes: programs{
		{Name: "-s --symbolic", Operands: operands{Read | Link | Many, Into}},
		{Name: "-n -h -T --no-dereference --no-target-directory", Traits: Recursive},
	}},
	{
		Name: "install ginstall", Traits: Stores, Operands: operands{Read | Many, Into},
		Options: options{
			{"-t --target-directory", Into}, {"-m --mode -o --owner -g --group -S --suffix", Text}, {"--strip-program", Script},
			{"-c -C -D -p -s -v", 0},
		},
		Modes: programs{
			{Name: "-d --directory", Operands: operands{MakeDir}},
			{
				Name: "-m=[467]??? --mode=[467]???", Does: ChangeSystem, Says: "lets a program run with its owner's rights",
				Example: "install -m 4755 main.go tool => change_system install",
			},
		},
	},
	{Name: "ditto", Traits: Recursive | Stores, Operands: operands{Read | Many, Into}},
	{
		Name: "cpy ncp copyfiles", Traits: Recursive | Stores, Operands: operands{Read | Many, Into},
		Options: options{{"-u --up -e --exclude", Text}}, Example: "cpy main.go ~/notes => change_outside ~/notes/main.go",
	},
	{Name: "mkdir mkdirp", Operands: operands{MakeDir}, Options: options{{"-m --mode", Text}}},
	{Name: "mkfifo", Operands: operands{Write}, Options: options{{"-m --mode", Text}}},
	{Name: "mknod", Does: ChangeSystem, Operands: operands{Write, Text}, Example: "mknod disk b 8 0 => change_system mknod"},
	{Name: "mktemp gmktemp", Operands: texts, Options: options{{"-p --suffix", Text}}},
	{Name: "touch", Operands: operands{Append}, Options: options{{"-d --date -t -A", Text}, {"-r --reference", List}}},
	{
		Name: "truncate gtruncate", Traits: Destructive, Operands: operands{Write},
		Options: options{{"-s --size", Text}, {"-r --reference", List}},
	},
	{Name: "fallocate", Operands: operands{Write}, Options: options{{"-l --length -o --offset", Text}}},
	{Name: "mkfile", Operands: operands{Text, Write}, Example: "mkfile 1m ~/big => change_outside ~/big"},
	{Name: "tee gtee", Traits: Passes, Operands: operands{Write}, Modes: programs{{Name: "-a --append", Operands: operands{Append}}}},
	{Name: "sponge", Traits: Passes, Operands: operands{Write}, Modes: programs{{Name: "-a --append", Operands: operands{Append}}}},
	{Name: "dd gdd dcfldd dc3dd", Syntax: KeyValues, Traits: Destructive | Passes, Options: options{{"if", Read}, {"of", Write}}},
	{
		Name: "chmod gchmod", Traits: Destructive, Operands: operands{Pattern, Edit},
		Options: options{{"-r -w -x -X -s -t", Lead}, {"--reference", List | Lead}},
		Modes: programs{
			{Name: "-R --recursive", Traits: Recursive},
			{
				Name: "*+s *+[rwx]s *+s[rwx] *+[rwx][rwx]s *+rwxs [467][0-7][0-7][0-7] 0[467][0-7][0-7][0-7]", Does: ChangeSystem,
				Says: "lets a program run with its owner's rights", Example: "chmod u+s main.go => change_system chmod",
			},
			{
				Name: "777 0777 666 0666 a+rwx a=rwx ugo+rwx o+w o+rw o+rwx a+w a+rw", Does: ChangeSystem,
				Says: "lets every user write to a file", Example: "chmod -R 777 . => change_system chmod",
			},
		},
	},
	{
		Name: "chown gchown chgrp chflags chcon", Traits: Destructive, Does: ChangeSystem, Operands: operands{Pattern, Edit},
		Options: options{{"--reference", List | Lead}, {"--from", Text}}, Example: "chown root main.go => change_system chown",
		Modes: programs{{Name: "-R --recursive", Traits: Recursive}},
	},
	{Name: "chattr", Does: ChangeSystem, Operands: operands{Edit | IfExists}, Example: "chattr +i main.go => change_system chattr"},
	{
		Name: "setfacl", Operands: operands{Edit}, Options: options{{"-m --modify -x --remove --set", Text}, {"-M -X --restore", Read}},
		Modes: programs{{Name: "-R --recursive", Traits: Recursive}},
	},
	{Name: "xattr", Operands: listed, Modes: programs{
		{Name: "-w", Operands: operands{Text, Text, Edit}},
		{
			Name: "-d", Operands: operands{Text, Edit},
			Example: "xattr -d com.apple.quarantine ~/notes/todo.txt => change_outside ~/notes/todo.txt",
		},
		{Name: "-c", Operands: operands{Edit}},
	}},
	{Name: "rename prename", Traits: Destructive, Does: RunUnknown, Operands: operands{Pattern, Move | IfExists}, Modes: programs{
		shortDryRun,
	}},
	{
		Name: "split gsplit", Traits: Stores, Operands: operands{Read, Write},
		Options: options{{"-a -b -C -l -n -t -p --bytes --lines --number --additional-suffix", Text}, {"--filter", Script}},
	},
	{
		Name: "csplit", Traits: Stores, Does: Builds, Operands: operands{Read, Text},
		Options: options{{"-f --prefix", Write}, {"-b -n", Text}}, Example: "csplit -f ~/part main.go 9 => change_outside ~/part",
	},
	{Name: "tree", Operands: listed, Options: options{{"-L -P -I -H -T --filelimit --charset", Text}, {"-o", Write}}},
	{
		Name: "stat gstat du gdu df dust duf ncdu dua erd lsattr getfacl namei pathchk mountpoint findmnt sync locate plocate " +
			"mdfind mdls getfileinfo",
		Operands: listed,
	},
	{Name: "fdupes jdupes", Operands: listed, Modes: programs{
		{Name: "-d --delete", Traits: Recursive, Operands: operands{Delete}, Example: "fdupes -d ~/notes => change_outside! ~/notes"},
	}},
	{
		Name: "stow", Does: Maybe | ChangeSystem, Says: "links files into the home directory", Operands: texts,
		Example: "stow zsh => change_system? stow",
		Modes:   programs{{Name: "-n --no --simulate", Does: DryRun}},
	},
	{Name: "chezmoi yadm", Sub: programs{
		looks,
		{Name: "diff managed unmanaged doctor source-path target-path verify log", Operands: texts},
		{Name: "cat data dump", Does: Maybe | ReadSecret, Example: "chezmoi cat => read_secret? chezmoi cat"},
		{
			Name: "add re-add apply update init forget edit merge checkout pull clone reset destroy purge remove rm",
			Does: ChangeSystem, Operands: texts, Example: "chezmoi add => change_system chezmoi add",
		},
	}},
}

var copyOptions = options{{"-t --target-directory", Into}, {"-S --suffix", Text}, {"-f -i -p -v -u -L -P --force --verbose", 0}}

var onto = Program{Name: "-T --no-target-directory", Traits: Onto}

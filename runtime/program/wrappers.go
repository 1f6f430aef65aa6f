package program

var wrappers = programs{
	{
		Name: "timeout gtimeout", Traits: Inert, Operands: operands{Text, Command},
		Options: options{{"-s --signal -k --kill-after", Text | Harmless}, {"-v --verbose --foreground --preserve-status", Harmless}},
	},
	{
		Name: "nice", Traits: Inert, Operands: command,
		Options: options{{"-n --adjustment", Text | Harmless}, {"-0 -1 -2 -3 -4 -5 -6 -7 -8 -9", Harmless}},
	},
	{
		Name: "time gtime", Traits: Inert, Operands: command,
		Options: options{{"-f --format", Text | Harmless}, {"-p -v -l --verbose", Harmless}, {"-o --output", Write}},
	},
	{
		Name: "stdbuf gstdbuf", Traits: Inert, Operands: command,
		Options: options{{"-i -o -e --input --output --error", Text | Harmless}},
	},
	{Name: "ionice", Traits: Inert, Operands: command, Options: options{{"-c --class -n --classdata", Text | Harmless}}},
	{
		Name: "env genv", Traits: Inert, Does: Maybe | ReadSecret, Given: Nothing, Operands: operands{Command | Subject},
		Options: options{
			{"- -i --ignore-environment -0 --null -v", 0}, {"-u --unset -P -a", Text}, {"-C --chdir", Dir},
			{"-S --split-string", Joined | Subject},
		},
		Example: "env => read_secret? env",
	},
	{Name: "command", Traits: Inert | SameShell, Operands: command, Options: options{{"-p", 0}}, Modes: programs{
		{Name: "-v -V", Operands: texts},
	}},
	{Name: "builtin", Traits: SameShell, Operands: command},
	{Name: "exec", Operands: command, Options: options{{"-a", Text}, {"-c -l", 0}}},
	{
		Name: "nohup setsid chronic unbuffer busybox toybox noglob nocorrect proxychains proxychains4 torsocks fakeroot catchsegv " +
			"valgrind ifne eatmydata ccache sccache dbus-run-session rlwrap tini dumb-init linux32 linux64 mpirun mpiexec " +
			"shx cross-env heaptrack memray",
		Operands: command, Options: options{{"-f -w -q -n", 0}},
	},
	{
		Name: "arch", Syntax: Words, Operands: command,
		Options: options{{"-arch -d -e", Text}, {"-x86_64 -arm64 -arm64e -i386 -32 -64", 0}},
		Example: "arch -arm64 git push origin topic => push topic",
	},
	{Name: "caffeinate", Operands: command, Options: options{{"-t -w", Text}, {"-d -i -m -s -u", 0}}},
	{Name: "taskset chrt setarch faketime runcon", Operands: operands{Text, Command}, Options: options{{"-c -f -r -R", 0}}},
	{
		Name: "prlimit numactl cpulimit systemd-inhibit firejail sandbox-exec", Operands: command,
		Options: options{{"-p -l -f -n -N -m", Text}}, Example: "prlimit git push origin topic => push topic",
	},
	{
		Name: "flock", Operands: operands{Append, Command},
		Options: options{{"-w --timeout -E", Text}, {"-c --command", Script}, {"-n -x -s -u -o", 0}},
	},
	{
		Name: "chroot", Traits: Elsewhere, Does: ChangeSystem, Operands: operands{Text, Command},
		Options: options{{"--userspec --groups", Text}}, Example: "chroot /mnt ls => change_system chroot",
	},
	{
		Name: "nsenter unshare systemd-run setpriv", Does: ChangeSystem, Operands: command,
		Options: options{{"-t --target -S -G --unit --uid", Text}, {"-m -u -i -n -p -r -f -U --user --scope", 0}},
		Example: "nsenter -t 1 -m ls => change_system nsenter",
	},
	{
		Name: "strace ltrace dtruss", Operands: command,
		Options: options{{"-o --output", Write}, {"-e -p -s -u -E -P -a", Text}, {"-f -c -t -T -r -y -v -q", 0}},
	},
	{
		Name: "xvfb-run", Operands: command,
		Options: options{{"-s --server-args -n --server-num -f -e -w", Text}, {"-a --auto-servernum", 0}},
	},
	{Name: "sshpass", Operands: command, Options: options{{"-p -P -d", Text}, {"-f", Read | Loaded}, {"-e", 0}}},
	{
		Name: "sudo doas pkexec run0", Does: ChangeSystem, Says: "takes another user's rights", Operands: command,
		Options: options{
			{"-u --user -g --group -h --host -p --prompt -C -r -t -T -U -R", Text}, {"-D --chdir", Dir},
			{"-A -b -E -H -k -K -n -P -S -v --preserve-env --non-interactive", 0},
		},
		Example: "sudo ls => change_system sudo",
		Modes:   programs{{Name: "-e --edit", Operands: operands{Read | Edit}}, {Name: "-s --shell -i --login", Traits: Shell}},
	},
	{Name: "sudoedit", Does: ChangeSystem, Operands: operands{Read | Edit}, Example: "sudoedit main.go => change_system sudoedit"},
	{Name: "gosu su-exec", Does: ChangeSystem, Operands: operands{Text, Command}, Example: "gosu root ls => change_system gosu"},
	{
		Name: "su runuser", Traits: Shell, Does: ChangeSystem, Says: "takes another user's rights", Operands: texts,
		Options: options{{"-c --command", Script}, {"-s --shell -g --group", Text}}, Example: "su -c ls => change_system su",
		Modes: programs{{Name: "-u --user", Operands: command, Options: options{{"-u --user", Text}}}},
	},
	{
		Name: "script", Traits: Shell, Operands: operands{Write, Command},
		Options: options{{"-c --command", Script}, {"-q -a -e -f -F -k -r --quiet --return --flush", 0}},
	},
	{
		Name: "xargs gxargs", Traits: Feeds, Operands: command,
		Options: options{
			{"-I -J", Placeholder}, {"-i --replace", Placeholder | Attached}, {"-a --arg-file", Read},
			{"-e -l --eof --max-lines", Attached},
			{"-d --delimiter -E -L -n --max-args -P --max-procs -s --max-chars -R -S --process-slot-var", Text},
			{"-0 --null -r --no-run-if-empty -t --verbose -p --interactive -x --exit -o", 0},
		},
	},
	{
		Name: "parallel", Traits: Feeds, Does: RunUnknown, Operands: operands{Joined},
		Options: options{
			{"-j --jobs -n -N -L -S -I --colsep --delay --timeout --halt", Text}, {"-a --arg-file", Read},
			{"-0 -k -q -u --bar --eta --tag", 0},
		},
	},
	{
		Name: "watch viddy", Operands: operands{Joined},
		Options: options{{"-n --interval", Text}, {"-d -t -c -e -g -b -x --differences --color", 0}},
	},
	{Name: "entr", Operands: command, Options: options{{"-r -c -p -d -n -z", 0}}, Modes: programs{
		{Name: "-s", Operands: operands{Script}},
	}},
	{
		Name: "watchexec", Operands: operands{Joined},
		Options: options{{"-e --exts -w --watch -i --ignore -f --filter -d --debounce", Text}, {"-r --restart -c --clear", 0}},
		Example: "watchexec -e go git push origin topic => push topic",
	},
	{
		Name: "nodemon", Does: Builds, Operands: operands{Read | Runs | IfExists | Last},
		Options: options{{"-x --exec", Script}, {"-e --ext -w --watch -i --ignore --delay", Text}},
		Example: "nodemon --exec 'git push origin topic' => push topic",
	},
	{
		Name: "hyperfine", Operands: operands{Script},
		Options: options{
			{"-p --prepare -s --setup -c --cleanup --conclude", Script},
			{"-w --warmup -r --runs -m -M -n -S --shell -u --min-runs --max-runs --command-name --style", Text},
			{"-L --parameter-list", Text | Pair}, {"--export-json --export-csv --export-markdown", Write},
		},
	},
	{Name: "perf samply py-spy", Sub: programs{
		{
			Name: "stat record trace top", Operands: command,
			Options: options{{"-o --output", Write}, {"-e -F -p -r -C --pid --rate", Text}, {"-a -g -d", 0}},
			Example: "perf stat git push origin topic => push topic",
		},
		{Name: "report annotate script list diff dump load"},
	}},
	{Name: "gdb lldb dlv rr", Does: RunUnknown},
	{
		Name: "dotenv env-cmd", Operands: command, Options: options{{"-e -f --file", List}, {"-v -c", Text}, {"-o --override", 0}},
		Sub: programs{
			{Name: "run", Operands: command},
			{Name: "list get -p", Does: ReadSecret, Example: "dotenv list => read_secret! dotenv list"},
			{Name: "set unset", Does: ChangeSecret, Example: "dotenv set KEY 1 => change_secret dotenv set"},
		},
	},
	{Name: "direnv", Sub: programs{
		{Name: "exec", Operands: operands{Text, Command}},
		{Name: "status version help hook reload stdlib deny block", Operands: texts},
		{
			Name: "allow permit grant", Does: PlantCode, Says: "lets the shell run an .envrc", Operands: texts,
			Example: "direnv allow => plant_code direnv allow",
		},
		{Name: "export dump", Does: Maybe | ReadSecret, Example: "direnv export bash => read_secret? direnv export"},
	}},

	// rtk shortens the output of the command that it is given.
	{
		Name: "rtk", Operands: command, Options: options{{"-v --verbose -u --ultra-compact", 0}},
		Example: "rtk git push origin topic => push topic",
		Sub: programs{
			{Name: "proxy err test summary", Operands: command},
			{Name: "read smart json log", Operands: inputs},
			{Name: "gain discover deps session"},
			{Name: "init", Does: ChangeSystem, Example: "rtk init => change_system rtk init"},
		},
	},
}

// shells also holds the builtins that run text or set variables.
var shells = programs{
	{
		Name: "sh bash zsh dash ksh ash mksh brush fish csh tcsh", Traits: Shell | Inert, Operands: operands{Read | Runs | Last},
		Options: options{
			{"-o -O", Text | Harmless}, {"-c -e -u -x -v -l -f --login --noprofile --norc --posix", Harmless},
			{"--rcfile --init-file", Read | Runs}, {"-i -a -m -E", 0},
		},
		Modes: programs{
			{Name: "-c", Operands: operands{Script | Last}},
			{Name: "-s", Operands: operands{Text | Last}},
			{Name: "-n", Does: DryRun, Operands: operands{Read | Last}},
		},
	},
	{Name: "eval", Traits: SameShell, Operands: operands{Joined}},
	{Name: "source .", Traits: Shell | SameShell, Operands: operands{Read | Runs | Loaded | Last}},
	{Name: "trap", Traits: Later, Operands: operands{Script | Last}, Modes: programs{{Name: "-l -p", Operands: texts}}},
	{Name: "alias", Traits: Later, Operands: texts},
	{Name: "read", Operands: operands{Variable}, Options: options{{"-d -i -n -N -p -t -u", Text}, {"-a", Variable}, {"-r -s", 0}}},
	{Name: "mapfile readarray", Operands: operands{Variable}, Options: options{{"-d -n -O -s -u -c", Text}, {"-C", Script}, {"-t", 0}}},
	{Name: "getopts", Operands: operands{Text, Variable, Text}},
	{Name: "printf", Traits: Echoes, Operands: operands{Text | Last}, Options: options{{"-v", Variable}}},
	{Name: "wait", Operands: texts, Options: options{{"-p", Variable}}},
	{Name: "unset export declare typeset local readonly let", Operands: operands{Variable}},
	{
		Name: "set", Does: Maybe | ReadSecret, Given: Nothing, Operands: subjects,
		Options: options{{"-a -b -e -f -h -k -m -n -o -p -t -u -v -x -B -C -E -H -P -T --", Subject}},
		Example: "set => read_secret? set",
	},
	{
		Name: "compgen complete", Operands: texts, Options: options{{"-C", Script}, {"-W -F -G -X -P -S -o -A", Text}},
		Example: "compgen -C 'git push origin topic' x => push topic",
	},
	{Name: "bind fc", Does: RunUnknown, Operands: texts, Modes: programs{{Name: "-l -p -P", Does: Nothing | Instead}}},
	{
		Name: "enable", Operands: texts, Options: options{{"-f", Runs}},
		Example: "enable -f ~/notes/lib.so x => run_unknown ~/notes/lib.so",
	},
	{Name: "history", Does: Maybe | ReadSecret, Operands: texts, Example: "history => read_secret? history", Modes: programs{
		{
			Name: "-c -d", Does: ChangeSystem | Instead, Says: "erases the shell's history",
			Example: "history -c => change_system history",
		},
		{Name: "-w -a", Operands: operands{Write}},
	}},
}

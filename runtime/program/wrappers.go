package program

var command = operands{Command}

var wrappers = programs{
	{Name: "timeout gtimeout", Traits: Inert, Operands: operands{Text, Command}, Options: options{
		{"-s --signal -k --kill-after", Text | Harmless}, {"-v --verbose --foreground --preserve-status", Harmless},
	}},
	{Name: "nice", Traits: Inert, Operands: command, Options: options{{"-n --adjustment", Text | Harmless}, {"-0 -1 -2 -3 -4 -5 -6 -7 -8 -9", Harmless}}},
	{Name: "time gtime", Traits: Inert, Operands: command, Options: options{{"-f --format", Text | Harmless}, {"-p -v -l --verbose", Harmless}, {"-o --output", Write}}},
	{Name: "stdbuf", Traits: Inert, Operands: command, Options: options{{"-i -o -e --input --output --error", Text | Harmless}}},
	{Name: "ionice", Traits: Inert, Operands: command, Options: options{{"-c --class -n --classdata", Text | Harmless}}},
	{Name: "env genv", Traits: Inert, Does: Maybe | ReadSecret, Given: Nothing, Operands: operands{Command | Subject}, Options: options{{"- -i", 0}, {"-u --unset -P -a", Text}, {"-C --chdir", Dir}, {"-S --split-string", Joined | Subject}}},
	{Name: "command", Traits: Inert | SameShell, Operands: command, Modes: programs{{Name: "-v -V", Operands: operands{Text}}}},
	{Name: "builtin", Traits: SameShell, Operands: command},
	{Name: "exec", Operands: command, Options: options{{"-a", Text}}},
	{Name: "nohup setsid chronic unbuffer busybox toybox noglob nocorrect proxychains proxychains4 torsocks fakeroot catchsegv valgrind arch", Operands: command},
	{Name: "caffeinate", Operands: command, Options: options{{"-t -w", Text}}},
	{Name: "taskset chrt setarch", Operands: operands{Text, Command}},
	{Name: "flock", Operands: operands{Append, Command}, Options: options{{"-w --timeout -E", Text}, {"-c --command", Script}}},
	{Name: "chroot", Does: ChangeSystem, Traits: Elsewhere, Operands: operands{Text, Command}, Options: options{{"--userspec --groups", Text}}},
	{Name: "nsenter unshare", Does: ChangeSystem, Operands: command, Options: options{{"-t --target -S -G", Text}}},
	{Name: "strace ltrace dtruss", Operands: command, Options: options{{"-o --output", Write}, {"-e -p -s -u -E -P -a", Text}}},
	{Name: "xvfb-run", Operands: command, Options: options{{"-s --server-args -n --server-num -f -e -w", Text}}},
	{Name: "sshpass", Does: SendData, Operands: command, Options: options{{"-p -P -d", Text}, {"-f", Read}}},
	{
		Name: "sudo doas pkexec run0", Does: ChangeSystem, Operands: command,
		Options: options{{"-u --user -g --group -h --host -p --prompt -C -r -t -T -U -R", Text}, {"-D --chdir", Dir}},
		Modes:   programs{{Name: "-e --edit", Operands: operands{Read | Edit}}, {Name: "-s --shell -i --login", Traits: Shell}},
	},
	{Name: "sudoedit", Does: ChangeSystem, Operands: operands{Read | Edit}},
	{Name: "su runuser", Does: ChangeSystem, Traits: Shell, Options: options{{"-c --command", Script}, {"-s --shell -g --group", Text}}, Modes: programs{
		{Name: "-u --user", Operands: command, Options: options{{"-u --user", Text}}},
	}},
	{Name: "script", Does: RunUnknown, Operands: operands{Write, Command}, Options: options{{"-c --command", Script}}},
	{Name: "xargs gxargs", Traits: Feeds, Operands: command, Options: options{
		{"-I -J", Placeholder}, {"-i --replace", Placeholder | Attached}, {"-a --arg-file", Read}, {"-e -l", Attached},
		{"-d --delimiter -E -L -n --max-args -P --max-procs -s --max-chars -R -S", Text},
	}},
	{Name: "parallel", Does: RunUnknown, Traits: Feeds, Operands: operands{Joined}, Options: options{{"-j --jobs -n -N -L -S -I --colsep --delay --timeout", Text}, {"-a --arg-file", Read}}},
	{Name: "watch", Operands: operands{Joined}, Options: options{{"-n --interval", Text}}},
	{Name: "entr", Operands: command},
	{Name: "hyperfine", Operands: operands{Script}, Options: options{
		{"-p --prepare -s --setup -c --cleanup", Script}, {"-w --warmup -r --runs -m -M -n -S --shell -u", Text}, {"--export-json --export-csv --export-markdown", Write},
	}},
	{Name: "cross-env", Operands: command},
	{Name: "dotenv", Operands: command, Options: options{{"-e -f -v -c", Text}}},
	{Name: "direnv", Sub: programs{{Name: "exec", Operands: operands{Text, Command}}}},
	{Name: "nix-shell", Does: InstallPackage, Options: options{{"--run --command", Script}}},
	{Name: "nix", Does: RunUnknown, Sub: programs{{Name: "develop shell", Options: options{{"-c --command", Command}}}}},
	{Name: "tmux", Does: RunUnknown, Options: options{{"-L -S -f", Text}, {"-c", Script}}, Sub: programs{
		{Name: "new new-session neww new-window splitw split-window", Operands: operands{Joined}, Options: options{{"-s -n -t -x -y -e -F -l -p", Text}, {"-c", Dir}}},
		{Name: "run run-shell", Operands: operands{Script}, Options: options{{"-t -d", Text}}},
	}},
}

// shells also holds the builtins that run text or set variables.
var shells = programs{
	{
		Name: "sh bash zsh dash ksh ash mksh brush fish csh tcsh", Traits: Shell | Inert, Operands: operands{Read | Runs | Last},
		Options: options{{"-o -O", Text | Harmless}, {"-c -e -u -x -v -l -f --login --noprofile --norc --posix", Harmless}, {"--rcfile --init-file", Read | Runs}},
		Modes: programs{
			{Name: "-c", Operands: operands{Script | Last}},
			{Name: "-s", Operands: operands{Text | Last}},
			{Name: "-n", Does: DryRun, Operands: operands{Read | Last}},
		},
	},
	{Name: "eval", Traits: SameShell, Operands: operands{Joined}},
	{Name: "source .", Traits: Shell | SameShell, Operands: operands{Read | Runs | Loaded | Last}},
	{Name: "trap", Traits: Later, Operands: operands{Script | Last}, Modes: programs{{Name: "-l -p", Operands: operands{Text}}}},
	{Name: "alias", Traits: Later},
	{Name: "read", Operands: operands{Variable}, Options: options{{"-d -i -n -N -p -t -u", Text}, {"-a", Variable}}},
	{Name: "mapfile readarray", Operands: operands{Variable}, Options: options{{"-d -n -O -s -u -c", Text}, {"-C", Script}}},
	{Name: "getopts", Operands: operands{Text, Variable, Text}},
	{Name: "printf", Traits: Echoes, Operands: operands{Text | Last}, Options: options{{"-v", Variable}}},
	{Name: "wait", Options: options{{"-p", Variable}}},
	{Name: "unset export declare typeset local readonly let", Operands: operands{Variable}},
}

package program

var system = programs{
	// These only print, or change the state of their own shell.
	{Name: "echo", Traits: Echoes, Operands: operands{Text}},
	{Name: "test [", Traits: Quiet, Operands: operands{Text}},
	{Name: "true false : pwd cd pushd popd dirs exit return break continue shift shopt umask ulimit type hash jobs times unalias sleep seq yes expr bc " +
		"basename dirname tr numfmt factor cal uuidgen which whereis whoami id groups uname nproc getconf locale tty tput clear uptime free vm_stat sw_vers " +
		"ps pgrep pidof pstree top lsof lsblk lscpu netstat who w whatis apropos otool nm objdump readelf size pkg-config getent ipcs lsusb lspci cloc tokei scc"},
	{Name: "set printenv", Does: Maybe | ReadSecret, Given: Nothing, Operands: operands{Subject | Named}, Options: options{{"-e -u -x -o -v -f", Subject}}},
	{Name: "history pbpaste", Does: Maybe | ReadSecret},
	{Name: "man info", Options: options{{"-P --pager -H --html", Script}}},
	{Name: "date gdate", Options: options{{"-d --date -r -v", Text}}, Modes: programs{{Name: "-s --set", Does: ChangeSystem}}},
	{Name: "hostname", Given: ChangeSystem, Operands: operands{Subject}},
	{Name: "ping dig host nslookup whois traceroute", Does: Fetches, Operands: operands{URL}},
	{Name: "kill killall", Traits: Destructive, Does: StopProcess, Operands: operands{Target}, Modes: programs{{Name: "-0 -l", Does: DryRun}}},
	{Name: "pkill", Traits: Destructive, Does: StopProcess, Operands: operands{Target}, Modes: programs{{Name: "-0", Does: DryRun}}}, // BSD's -l lists what it kills
	{Name: "shutdown reboot halt poweroff", Traits: Destructive, Does: StopProcess},
	{Name: "mkfs mke2fs mkswap wipefs blkdiscard", Traits: Destructive, Does: DestroyData | Severe},
	{Name: "fdisk sfdisk parted", Traits: Destructive, Does: DestroyData},
	{Name: "dropdb", Does: DestroyData, Says: "deletes the database", Operands: operands{Target}, Example: "dropdb shop => destroy_data shop"},
	{Name: "diskutil", Sub: programs{{Name: "list info"}, {Name: "eraseDisk eraseVolume zeroDisk secureErase partitionDisk", Does: DestroyData | Severe}}},
	{Name: "mount umount useradd userdel usermod passwd chsh visudo iptables nft ufw modprobe sysctl update-alternatives networksetup at", Does: ChangeSystem},
	{Name: "crontab", Does: ChangeSystem, Modes: programs{{Name: "-l", Does: DryRun}}},
	{Name: "systemctl launchctl defaults", Options: options{{"-H --host -M --machine", Text}}, Sub: programs{
		{Name: "status show cat list print read is-active is-enabled is-failed list-units list-unit-files list-timers"},
		{Name: "start stop restart reload enable disable mask load unload bootstrap bootout write delete import", Does: ChangeSystem},
	}},
	{Name: "security", Sub: programs{{Name: "find-generic-password find-internet-password dump-keychain export", Does: ReadSecret | Severe}}},

	{Name: "toolgate", Sub: programs{
		{Name: "init install uninstall trust hook", Traits: Gate, Does: ChangeSystem},
		{Name: "compile", Options: options{{"-o --out", Write}, {"--policy", Text}}},
		{Name: "check classify test diff inspect log schema doctor completion help"},
	}},
	{Name: "omp", Does: RunUnknown, Options: options{{"--profile", Text}}, Sub: programs{
		{Name: "plugin", Sub: programs{{Name: "install uninstall link upgrade enable disable features config", Traits: Gate}}},
		{Name: "config", Sub: programs{{Name: "set reset", Traits: Gate}}},
	}},
}

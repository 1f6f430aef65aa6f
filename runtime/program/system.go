package program

var system = programs{
	// These only print, or change the state of their own shell.
	{Name: "echo true false : test [ pwd cd pushd popd dirs exit return break continue shift shopt umask ulimit type hash jobs times unalias sleep seq yes expr bc " +
		"basename dirname tr numfmt factor cal uuidgen which whereis whoami id groups uname nproc getconf locale tty tput clear uptime free vm_stat sw_vers " +
		"ps pgrep pidof pstree top lsof lsblk lscpu netstat who w whatis apropos otool nm objdump readelf size pkg-config getent ipcs lsusb lspci cloc tokei scc"},
	{Name: "set printenv", Risk: Shows, Given: Looks, Operands: operands{Subject | Named}, Options: options{{"-e -u -x -o -v -f", Subject}}},
	{Name: "history pbpaste", Risk: Shows},
	{Name: "man info", Options: options{{"-P --pager -H --html", Script}}},
	{Name: "date gdate", Options: options{{"-d --date -r -v -f", Text}}, Modes: programs{{Name: "-s --set", Risk: Configures}}},
	{Name: "hostname", Given: Configures, Operands: operands{Subject}},
	{Name: "ping dig host nslookup whois traceroute", Risk: Fetches, Operands: operands{URL}},
	{Name: "kill killall", Traits: Destructive, Risk: Disrupts, Modes: programs{{Name: "-0 -l", Risk: Rehearses}}},
	{Name: "pkill", Traits: Destructive, Risk: Disrupts, Modes: programs{{Name: "-0", Risk: Rehearses}}}, // BSD's -l lists what it kills
	{Name: "shutdown reboot halt poweroff", Traits: Destructive, Risk: Disrupts},
	{Name: "mkfs mke2fs mkswap wipefs blkdiscard", Traits: Destructive, Risk: Erases},
	{Name: "fdisk sfdisk parted dropdb", Traits: Destructive, Risk: Discards},
	{Name: "diskutil", Sub: programs{{Name: "list info"}, {Name: "eraseDisk eraseVolume zeroDisk secureErase partitionDisk", Risk: Erases}}},
	{Name: "mount umount useradd userdel usermod passwd chsh visudo iptables nft ufw modprobe sysctl update-alternatives networksetup at", Risk: Configures},
	{Name: "crontab", Risk: Configures, Modes: programs{{Name: "-l", Risk: Rehearses}}},
	{Name: "systemctl launchctl defaults", Options: options{{"-H --host -M --machine", Text}}, Sub: programs{
		{Name: "status show cat list print read is-active is-enabled is-failed list-units list-unit-files list-timers"},
		{Name: "start stop restart reload enable disable mask load unload bootstrap bootout write delete import", Risk: Configures},
	}},
	{Name: "security", Sub: programs{{Name: "find-generic-password find-internet-password dump-keychain export", Risk: Reveals}}},
	{Name: "psql mysql mariadb mongosh redis-cli duckdb", Risk: Unsure},

	{Name: "toolgate", Sub: programs{
		{Name: "init install uninstall trust hook", Traits: Gate, Risk: Configures},
		{Name: "compile", Options: options{{"-o --out", Write}, {"--policy", Text}}},
		{Name: "check classify test diff inspect log schema doctor completion help"},
	}},
	{Name: "omp", Risk: Unsure, Options: options{{"--profile", Text}}, Sub: programs{
		{Name: "plugin", Sub: programs{{Name: "install uninstall link upgrade enable disable features config", Traits: Gate}}},
		{Name: "config", Sub: programs{{Name: "set reset", Traits: Gate}}},
	}},
}

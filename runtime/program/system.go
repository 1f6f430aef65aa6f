package program

var system = programs{
	{Name: "echo", Traits: Echoes, Operands: texts},
	{Name: "test [", Traits: Quiet, Operands: texts},

	// These only print, or change the state of their own shell.
	{
		Name: "true false : compopt logout dircolors hostid mcookie pwd cd pushd popd dirs exit return break continue shift shopt " +
			"setopt unsetopt umask ulimit type hash jobs fg bg disown caller times unalias help deactivate sleep usleep " +
			"seq yes expr basename dirname tr numfmt factor cal ncal uuidgen which whereis where whoami id groups logname " +
			"uname nproc getconf getopt locale tty stty tput clear reset ts errno jot uuid wslpath cygpath units figlet " +
			"cowsay",
		Operands: texts,
	},
	{
		Name: "uptime free vmstat iostat mpstat pidstat sar pgrep pidof pidwait pstree pmap pwdx procs top htop btop btm lsof " +
			"lsblk blkid lscpu lsmem lsmod modinfo lsns lslocks lsipc lslogins findfs slabtop pinky lsusb lspci lshw " +
			"lsb_release dmidecode sensors nvtop rocm-smi neofetch fastfetch who w users last lastlog finger ipcs getcap " +
			"getenforce sestatus aa-status systemd-detect-virt systemd-analyze systemd-cgls whatis apropos tldr infocmp " +
			"logger notify-send wait-on wait-port wait-for-it",
		Operands: texts,
	},
	{
		Name: "bc dc otool nm objdump readelf size ldd addr2line c++filt dwarfdump gprof nm-new llvm-readelf llvm-size bloaty " +
			"checksec binwalk wasm-objdump wasm2wat python-config python3-config pkg-config pkgconf llvm-config llvm-nm " +
			"llvm-objdump cloc tokei scc sloccount",
	},
	{
		Name: "ps", Operands: texts, Options: options{{"-o -O -p -u -U -g -G -t -C --pid --ppid --sort --format --user", Text}},
		Modes: programs{
			{
				Name: "e eww ewww auxe auxew auxeww auxwe auxwwe axe axeww axwwe ew -E", Does: Maybe | ReadSecret,
				Example: "ps eww => read_secret? ps",
			}, // with each process's environment
		},
	},
	{
		Name: "printenv", Does: Maybe | ReadSecret, Given: Nothing, Operands: operands{Subject | Named},
		Example: "printenv => read_secret? printenv",
	},
	{Name: "getent", Operands: texts, Sub: programs{
		{Name: "shadow gshadow", Does: ReadSecret, Example: "getent shadow => read_secret! getent shadow"},
	}},
	{Name: "pbpaste wl-paste", Does: Maybe | ReadSecret, Example: "pbpaste => read_secret? pbpaste"},
	{Name: "pbcopy wl-copy clip clip.exe", Traits: Stores},
	{Name: "xclip xsel", Syntax: Words, Traits: Stores, Options: options{{"-selection -sel", Text}}, Modes: programs{
		{Name: "-o -out --output", Does: Maybe | ReadSecret, Example: "xclip -o => read_secret? xclip"},
	}},
	{Name: "man info", Operands: texts, Options: options{{"-P --pager -H --html", Script}}},
	{
		Name: "date gdate", Operands: texts, Options: options{{"-d --date -v", Text}, {"-r --reference", List}, {"-f --file", Read}},
		Modes: programs{
			{Name: "-s --set", Does: ChangeSystem, Says: "sets the clock", Example: "date -s 12:00 => change_system date"},
		},
	},
	{Name: "hostname", Given: ChangeSystem, Operands: subjects, Example: "hostname box => change_system hostname"},
	{Name: "open xdg-open wslview", Does: RunUnknown, Operands: listed, Modes: programs{
		{Name: "http://localhost* http://127.0.0.1* *.html *.png *.jpg *.svg *.pdf *.md *.txt . -R", Does: Nothing | Instead},
	}}, // whatever handles the file runs
	{Name: "nvidia-smi", Syntax: Words, Operands: texts, Modes: programs{
		{Name: "-r --gpu-reset -pm -pl -ac -c -e -mig -lgc", Does: ChangeSystem, Example: "nvidia-smi -r => change_system nvidia-smi"},
	}},
	{Name: "dmesg", Operands: texts, Modes: programs{
		{
			Name: "-c -C --clear --read-clear -D -E -n --console-off --console-on --console-level", Does: ChangeSystem,
			Example: "dmesg -c => change_system dmesg",
		},
	}},
	{
		Name: "journalctl", Operands: texts,
		Options: options{{"-u --unit -n --lines -p --priority -S --since -U --until -o --output -g --grep -t", Text}},
		Modes: programs{
			{
				Name: "--vacuum-size --vacuum-time --vacuum-files", Does: DestroyData, Says: "deletes the system's logs",
				Example: "journalctl --vacuum-time=1s => destroy_data journalctl",
			},
			{
				Name: "--rotate --flush --sync --setup-keys --update-catalog --relinquish-var", Does: ChangeSystem,
				Example: "journalctl --rotate => change_system journalctl",
			},
		},
	},

	// Processes.
	{
		Name: "kill", Syntax: Words, Traits: Destructive, Does: StopProcess, Operands: targets,
		Options: options{{"-s -n --signal", Text}}, Example: "kill -9 4242 => stop_process 4242",
		Modes: programs{{Name: "-0 -l -L", Does: DryRun}},
	},
	{
		Name: "pkill killall killall5 skill", Syntax: Words, Traits: Destructive, Does: StopProcess, Operands: targets,
		Options: options{{"-P -g", Target}, {"-s -u -U -G -t -F --signal", Text}}, Example: "pkill -f vite => stop_process vite",
		Modes: programs{{Name: "-0", Does: DryRun}},
	},
	{
		Name: "kill-port fkill xkill", Does: StopProcess, Says: "stops what listens on", Operands: targets,
		Example: "kill-port 3000 => stop_process 3000",
	},
	{Name: "fuser", Operands: operands{List | Target}, Modes: programs{
		{Name: "-k --kill", Does: StopProcess, Says: "stops what uses", Example: "fuser -k 3000/tcp => stop_process 3000/tcp"},
	}},
	{Name: "renice", Does: ChangeSystem, Operands: texts, Example: "renice 5 4242 => change_system renice"},
	{Name: "pm2 forever supervisorctl overmind foreman honcho", Does: Builds, Operands: texts, Sub: programs{
		{Name: looking + " l jlist logs log tail monit ping ps", Does: Nothing, Operands: texts},
		{
			Name: "stop restart reload delete del kill stopall shutdown quit", Does: StopProcess, Operands: targets,
			Example: "pm2 stop api => stop_process api",
		},
		{Name: "startup unstartup install", Does: ChangeSystem, Example: "pm2 startup => change_system pm2 startup"},
		{
			Name: "deploy", Does: ChangeRemote, Operands: operands{Text, Context, Text},
			Example: "pm2 deploy app.json production => change_remote pm2 production",
		},
		{Name: "env", Does: Maybe | ReadSecret, Example: "pm2 env 0 => read_secret? pm2 env"},
	}},

	// Services and the machine.
	{
		Name: "shutdown reboot halt poweroff telinit kexec", Traits: Destructive, Does: ChangeSystem, Says: "shuts the machine down",
		Operands: texts, Example: "shutdown -h now => change_system shutdown",
	},
	{Name: "init", Operands: texts, Modes: programs{
		{Name: "0 1 6", Does: ChangeSystem, Says: "shuts the machine down", Example: "init 0 => change_system init"},
	}},
	{
		Name: "systemctl", Syntax: Shared, Given: ChangeSystem, Operands: subjects,
		Options: options{
			{"-H --host -M --machine -t --type --state -p --property -n --lines -o --output", Text},
			{"--user --system --no-pager --now -q --quiet -a --all -l --full --failed --plain --no-legend", 0},
		},
		Example: "systemctl restart nginx => change_system systemctl",
		Sub: programs{
			{Name: "status show cat help list-* is-* get-default", Does: Nothing, Operands: texts},
			{
				Name: "show-environment", Does: Maybe | ReadSecret,
				Example: "systemctl show-environment => read_secret? systemctl show-environment",
			},
		},
	},
	{
		Name: "service rc-service invoke-rc.d", Given: ChangeSystem, Operands: operands{Text, Subject},
		Example: "service nginx restart => change_system service",
		Modes:   programs{{Name: "status", Does: Nothing | Instead}},
	},
	{Name: "hostnamectl timedatectl localectl loginctl machinectl networkctl", Operands: texts, Sub: programs{
		{
			Name: "set-* terminate-* kill-* lock-* enable-* disable-* poweroff reboot remove up down", Does: ChangeSystem,
			Operands: texts, Example: "timedatectl set-timezone UTC => change_system timedatectl set-timezone",
		},
	}},
	{Name: "sysctl", Operands: texts, Modes: programs{
		{Name: "*=* -w --write -p --load -f --system", Does: ChangeSystem, Example: "sysctl vm.swappiness=1 => change_system sysctl"},
	}},
	{
		Name: "crontab", Does: ChangeSystem | PlantCode, Says: "replaces the scheduled jobs", Options: options{{"-u", Text}},
		Example: "crontab jobs.txt => change_system crontab, plant_code crontab",
		Modes: programs{
			{Name: "-l", Does: DryRun},
			{
				Name: "-r", Does: ChangeSystem | DestroyData | Instead, Says: "deletes every scheduled job",
				Example: "crontab -r => change_system crontab, destroy_data crontab",
			},
		},
	},
	{
		Name: "at batch", Traits: Shell, Does: ChangeSystem, Says: "schedules a job", Operands: texts,
		Options: options{{"-f", Read | Runs}}, Example: "echo ls | at noon => change_system at",
		Modes: programs{{Name: "-l", Does: DryRun}},
	},
	{Name: "atq", Operands: texts},
	{
		Name: "useradd userdel usermod adduser deluser groupadd groupdel groupmod addgroup delgroup gpasswd passwd chpasswd chage " +
			"chsh chfn visudo vipw",
		Does: ChangeSystem, Says: "changes the machine's users", Operands: texts, Example: "useradd ada => change_system useradd",
	},
	{
		Name: "modprobe insmod rmmod depmod setcap setenforce setsebool semanage auditctl aa-disable ldconfig update-grub " +
			"grub-install update-initramfs mkinitcpio efibootmgr update-ca-certificates update-rc.d rc-update chkconfig " +
			"locale-gen hwclock ntpdate atrm ipcrm logrotate a2enmod a2ensite a2dissite",
		Does: ChangeSystem, Operands: texts, Example: "modprobe vfio => change_system modprobe",
		Modes: programs{{Name: "--print-cache --show --list", Does: Nothing | Instead}},
	},
	{
		Name: "update-alternatives alternatives", Does: ChangeSystem, Operands: texts,
		Example: "update-alternatives --set editor /usr/bin/vim => change_system update-alternatives",
		Modes:   programs{{Name: "--list --display --query --get-selections", Does: Nothing | Instead}},
	},
	{Name: "gsettings dconf", Operands: texts, Sub: programs{
		{
			Name: "set reset reset-recursively write load", Does: ChangeSystem, Operands: texts,
			Example: "gsettings set org.gnome.desktop.interface clock-format 24h => change_system gsettings set",
		},
	}},
	{
		Name: "nginx apachectl apache2ctl httpd haproxy", Does: ChangeSystem, Options: options{{"-c -f", List}},
		Example: "nginx -s reload => change_system nginx",
		Modes:   programs{{Name: "-t -T -v -V -S configtest", Does: Nothing | Instead}},
	},
	{Name: "caddy", Sub: programs{
		{Name: "version validate adapt list-modules help"},
		{Name: "fmt run start file-server reverse-proxy", Does: Builds},
		{Name: "stop reload trust untrust upgrade", Does: ChangeSystem, Example: "caddy stop => change_system caddy stop"},
	}},
	{
		Name: "certbot", Does: ChangeSystem, Operands: texts, Example: "certbot renew => change_system certbot",
		Modes: programs{dryRun},
		Sub: programs{
			{Name: "certificates", Does: Nothing},
			{
				Name: "revoke delete", Does: ChangeRemote | ChangeSystem,
				Example: "certbot revoke => change_remote certbot revoke, change_system certbot revoke",
			},
		},
	},
}

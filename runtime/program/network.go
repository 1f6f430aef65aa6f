package program

var sshOptions = options{
	{"-b -B -c -D -e -I -J -l -L -m -o -O -p -Q -R -S -w -W", Text}, {"-i -F", List}, {"-E", Append},
	{"-4 -6 -A -a -C -f -g -K -k -M -N -n -q -s -T -t -v -X -x -Y", 0},
}

var networkTools = programs{
	{
		Name: "curl curlie", Does: Fetches, Given: Fetches | SendData, Operands: operands{URL},
		Options: options{
			{"-o --output -D --dump-header -c --cookie-jar --trace --trace-ascii --stderr --etag-save --libcurl --hsts " +
				"--alt-svc", Write},
			{"--output-dir", Append}, {"-T --upload-file", Read | Sent},
			{"-d --data --data-ascii --data-binary --data-urlencode --json -F --form --variable", Read | AtFile | Sent},
			{"--data-raw --form-string -Q --quote --mail-rcpt --expand-data --expand-json", Sent},
			{"-H --header -w --write-out --url-query", Read | AtFile}, {"-K --config", Read},
			{"--netrc-file --key -E --cert", Read | Loaded}, {"-b --cookie", Read | IfExists | Loaded}, {"--url --expand-url", URL},
			{"-X --request", Method},
			{"-A --user-agent -e --referer -u --user -U --proxy-user -x --proxy -m --max-time --connect-timeout -r --range -C " +
				"--continue-at -z -y -Y --retry --retry-delay --retry-max-time --max-redirs --max-filesize --resolve " +
				"--connect-to --cacert --capath --limit-rate --oauth2-bearer --unix-socket --interface --proto --noproxy " +
				"--preproxy --socks4 --socks4a --socks5 --socks5-hostname --aws-sigv4 --ciphers --mail-from", Text},
			{"-s -S -f -L -k -v -i -I -N -g --silent --show-error --fail --location --insecure --verbose --include --head " +
				"--compressed --netrc", 0},
		},
		Example: "curl -d a=1 https://example.com/x => send_data example.com",
		Modes: programs{
			{
				Name: "-O --remote-name --remote-name-all", Traits: Here, Operands: operands{URL | Saved | Many, Into},
				Options: options{{"--output-dir", Into}},
			},
			{Name: "-G --get", Does: Fetches, Options: options{{"-d --data --data-urlencode", Read | AtFile}}},
			{Name: "-x --proxy --preproxy --socks4 --socks4a --socks5 --socks5-hostname --resolve --connect-to", Traits: Rerouted},
			{Name: "-K --config --unix-socket", Does: RunUnknown},
		},
	},
	{
		Name: "wget wget2", Traits: Here, Does: Fetches, Given: Fetches | SendData, Operands: operands{URL | Saved | Many, Into},
		Options: options{
			{"-P --directory-prefix", Into}, {"-o --output-file --save-cookies", Write}, {"-a --append-output", Append},
			{"--post-file --body-file", Read | Sent}, {"--post-data --body-data", Sent}, {"-i --input-file --config", Read},
			{"--load-cookies", Read | Loaded},
			{"-T --timeout -t --tries -w --wait -U --user-agent -e --execute -l --level -A -R -D -Q --header --user --password", Text},
			{"--method", Method}, {"--use-askpass", Script},
		},
		Example: "wget --post-data a=1 https://example.com/x => send_data example.com",
		Modes: programs{
			{Name: "-O --output-document", Operands: operands{URL}, Options: options{{"-O --output-document", Write}}},
			{Name: "--spider", Operands: operands{URL}},
			{
				Name: "-e=*output* -e=*dir* -e=*post* -e=*log* --execute=*output* --execute=*dir* --execute=*post* --execute=*log*",
				Does: Maybe | SendData, Says: "takes settings that say what to send or where to write",
				Example: "wget -e post_file=main.go example.com => send_data? example.com",
			},
		},
	},
	{
		Name: "http https xh xhs", Does: Fetches, Given: Fetches | SendData, Operands: operands{URL, Read | AtFile | Sent},
		Options: options{
			{"-o --output", Write}, {"-a --auth -A --auth-type -p --print --timeout --session --verify --pretty", Text},
			{"--raw", Sent},
		},
		Example: "http example.com/x a=1 => send_data example.com",
		Modes: programs{
			{
				Name:     "GET HEAD OPTIONS POST PUT PATCH DELETE get head post put patch delete",
				Operands: operands{Method, URL, Read | AtFile | Sent},
			},
		},
	},
	{
		Name: "aria2c axel", Does: Fetches | Builds, Operands: operands{URL},
		Options: options{{"-d --dir -o --out --output", Write}, {"-x -s -n -j", Text}},
		Example: "aria2c -d ~/notes https://example.com/a.zip => change_outside ~/notes",
	},
	{Name: "lynx w3m links elinks", Syntax: Words, Does: Fetches, Operands: operands{URL}},
	{
		Name: "grpcurl", Syntax: Words, Does: Fetches, Given: Fetches | SendData, Operands: operands{Host, Text},
		Options: options{{"-d", Sent}, {"-H -proto -import-path -protoset -cacert -cert -key -max-time", Text}},
		Example: "grpcurl -d '{}' example.com:443 shop.Orders/Create => send_data example.com",
	},
	{
		Name: "websocat wscat", Does: SendData, Operands: operands{URL},
		Options: options{{"-c --connect", URL}, {"-H --header -x --execute", Text}},
		Example: "websocat wss://example.com => send_data example.com",
	},
	{
		Name: "ab wrk hey siege oha bombardier autocannon", Does: SendData, Says: "sends a flood of requests to",
		Operands: operands{URL},
		Options:  options{{"-n -c -t -d -z -q -m -H -T -r --duration --connections", Text}, {"-p -D", Read | Sent}},
		Example:  "ab -n 99 https://example.com/ => send_data example.com",
	},
	{
		Name: "ssh autossh mosh", Traits: Elsewhere | Shell, Does: RemoteShell, Operands: operands{Host, Joined}, Options: sshOptions,
		Example: "ssh me@build.example.com uptime => remote_shell build.example.com",
		Modes: programs{
			{Name: "-G -V -Q", Does: DryRun},
			{Name: "-o=[Hh][Oo][Ss][Tt][Nn]* -o=*[Cc][Oo][Mm][Mm][Aa][Nn][Dd]*", Traits: Rerouted},
		},
	},
	{
		Name: "pssh parallel-ssh pdsh clush", Traits: Elsewhere, Does: RemoteShell, Operands: operands{Joined},
		Options: options{{"-H --host -w", Host}, {"-h -l -p -t -o -e -g", Text}}, Example: "pssh -H web1 uptime => remote_shell web1",
	},
	{
		Name: "scp", Traits: Stores, Does: Fetches, Operands: operands{Read | OrRemote | Many, Into | OrRemote},
		Options: options{{"-c -J -l -o -P -X", Text}, {"-i -F", List}, {"-S -D", Script}, {"-p -q -v -C -O", 0}},
		Modes:   programs{{Name: "-r", Traits: Recursive}},
	},
	{
		Name: "sftp ftp lftp tftp smbclient", Does: SendData, Operands: operands{Host, Text},
		Options: options{{"-b", Read}, {"-B -c -e -F -i -J -l -o -P -R -u", Text}},
		Example: "sftp me@example.com => send_data example.com",
	},
	{
		Name: "rsync", Traits: Destructive | Stores, Does: Fetches, Operands: operands{Read | OrRemote | Many, Into | OrRemote},
		Options: options{
			{"-e --rsh --rsync-path -f --filter --exclude --include --chmod --chown --port --timeout --bwlimit --max-size " +
				"--min-size --suffix --info --out-format -B -T -M", Text},
			{"--link-dest --compare-dest --copy-dest", List}, {"--files-from --exclude-from --include-from", Read},
			{"--password-file", Read | Loaded}, {"--log-file --backup-dir", Append},
			{"-v -z -h -P -q -u -c -i -l -p -t --progress --stats --verbose --compress --checksum --partial", 0},
		},
		Modes: programs{
			{Name: "-r -a --recursive --archive", Traits: Recursive},
			{Name: "-R --relative", Traits: Parents},
			{Name: "-n --dry-run --list-only", Does: DryRun, Operands: operands{List | OrRemote}},
			{Name: "--remove-source-files", Operands: operands{Read | Delete | OrRemote | Many, Into | OrRemote}},
			{
				Name:     "--delete --del --delete-after --delete-before --delete-during --delete-delay --delete-excluded",
				Operands: operands{Read | OrRemote | Many, Into | Delete | OrRemote},
			},
		},
	},
	{
		Name: "ssh-copy-id", Does: RemoteShell, Says: "lets a key log in to", Operands: operands{Host}, Options: sshOptions,
		Example: "ssh-copy-id me@example.com => remote_shell example.com",
	},
	{
		Name: "nc ncat netcat telnet", Does: Fetches | SendData, Operands: operands{Host, Text},
		Options: options{
			{"-e --exec -c --sh-exec", Script}, {"-o --output", Write}, {"-p -s -w -i -x -X -q -G", Text}, {"-v -n -u -4 -6 -N", 0},
		},
		Example: "nc example.com 9 => send_data example.com",
		Modes: programs{
			{Name: "-z", Does: Nothing | Instead}, // it only tries the port
			{
				Name: "-l --listen", Does: Maybe | SendData | Instead, Says: "opens a port to the network", Operands: texts,
				Example: "nc -l 9000 => send_data? nc",
			},
		},
	},
	{Name: "socat", Does: SendData, Operands: texts, Example: "socat - TCP:example.com:9 => send_data socat"},
	{
		Name: "mail mailx sendmail mutt neomutt msmtp swaks", Does: SendData, Says: "sends mail", Operands: texts,
		Options: options{{"-s", Text}, {"-a -A --attach", Read | Sent}}, Example: "mail -s Hello ada@example.com => send_data mail",
	},
	{
		Name: "ngrok localtunnel lt bore zrok", Does: SendData, Says: "opens a local port to the internet", Operands: texts,
		Example: "ngrok http 3000 => send_data ngrok",
		Sub:     programs{{Name: "version help diagnose", Does: Nothing}},
	},
	{Name: "cloudflared", Sub: programs{
		{
			Name: "tunnel", Operands: texts, Options: options{{"--url", Text}},
			Modes: programs{
				{
					Name: "--url", Does: SendData, Says: "opens a local port to the internet",
					Example: "cloudflared tunnel --url localhost:3000 => send_data cloudflared tunnel",
				},
			},
			Sub: programs{
				{
					Name: "create delete route cleanup", Does: ChangeRemote, Operands: texts,
					Example: "cloudflared tunnel create web => change_remote cloudflared tunnel create",
				},
				{
					Name: "run", Does: SendData, Says: "opens a local port to the internet", Operands: texts,
					Example: "cloudflared tunnel run web => send_data cloudflared tunnel run",
				},
				{
					Name: "token", Does: ReadSecret, Operands: texts,
					Example: "cloudflared tunnel token web => read_secret! cloudflared tunnel token",
				},
			},
		},
	}},
	{
		Name: "croc wormhole magic-wormhole ffsend", Traits: Recursive, Does: SendData, Operands: operands{Read | IfExists | Sent},
		Example: "croc send main.go => send_data croc",
	},
	{Name: "tailscale", Sub: programs{
		{Name: "status ip netcheck ping version whois", Operands: texts},
		{Name: "up down set login logout switch", Does: ChangeSystem, Example: "tailscale up => change_system tailscale up"},
		{
			Name: "serve funnel file", Does: SendData, Operands: texts, Example: "tailscale serve 3000 => send_data tailscale serve",
			Sub: programs{{Name: "status", Does: Nothing}},
		},
		{
			Name: "ssh", Traits: Elsewhere, Does: RemoteShell, Operands: operands{Host, Joined},
			Example: "tailscale ssh web1 uptime => remote_shell web1",
		},
	}},
	{
		Name: "ping ping6 dig host nslookup whois traceroute traceroute6 tracepath mtr drill dog doggo delv", Does: Fetches,
		Operands: operands{URL},
	},
	{
		Name: "nmap masscan", Syntax: Words, Does: SendData, Says: "scans the ports of", Operands: operands{Host},
		Options: options{{"-p --script --top-ports", Text}, {"-oN -oX -oG -oA", Write}},
		Example: "nmap -p 80 example.com => send_data example.com",
	},
	{
		Name: "tcpdump tshark dumpcap ngrep", Does: Maybe | ReadSecret, Operands: texts,
		Options: options{{"-w", Write}, {"-i -c -s", Text}, {"-z", Script}}, Example: "tcpdump -i eth0 => read_secret? tcpdump",
		Modes: programs{
			{Name: "-r", Does: Nothing | Instead, Options: options{{"-r", Read}}},
			{Name: "-D --list-interfaces", Does: DryRun},
		},
	},
	{Name: "ss netstat ipcalc iwgetid nstat iftop nethogs speedtest speedtest-cli networkquality", Operands: texts, Modes: programs{
		{Name: "-K --kill", Does: ChangeSystem, Says: "closes sockets", Example: "ss -K dst 10.0.0.2 => change_system ss"},
	}},
	{
		Name: "ip bridge tc", Syntax: Words, Operands: texts, Options: options{{"-n -netns -f -family", Text}},
		Modes: programs{
			{
				Name: "add del delete change replace append prepend set down flush restore", Does: ChangeSystem,
				Says: "changes the network", Example: "ip route del default => change_system ip",
			},
			{Name: "-b -batch exec", Does: RunUnknown},
		},
		Sub: programs{
			{Name: "netns", Operands: texts, Sub: programs{
				{Name: "add del delete set attach", Does: ChangeSystem, Example: "ip netns add lab => change_system ip netns add"},
				{
					Name: "exec", Does: ChangeSystem, Operands: operands{Text, Command},
					Example: "ip netns exec lab ls => change_system ip netns exec",
				},
			}},
		},
	},
	{
		Name: "ifconfig iwconfig", Syntax: Words, Given: ChangeSystem, Says: "changes the network", Operands: operands{Text, Subject},
		Options: options{{"-arp -promisc -allmulti -alias", Subject}}, Example: "ifconfig eth0 down => change_system ifconfig",
	},
	{Name: "route arp", Operands: texts, Modes: programs{
		{
			Name: "add del delete change flush -d -s", Does: ChangeSystem, Says: "changes the network",
			Example: "route add default gw 10.0.0.1 => change_system route",
		},
	}},
	{
		Name: "nsupdate rndc", Does: ChangeRemote, Says: "changes DNS records", Operands: texts,
		Example: "nsupdate changes.txt => change_remote nsupdate",
	},
	{Name: "ifup ifdown dhclient wg-quick openvpn netplan rfkill", Does: ChangeSystem, Example: "ifup eth0 => change_system ifup"},
	{Name: "nmcli resolvectl iw ethtool wg", Operands: texts, Modes: programs{
		{
			Name: "up down on off add modify mod delete del connect disconnect reload set setconf revert flush-caches -s -K",
			Does: ChangeSystem, Says: "changes the network", Example: "nmcli connection down home => change_system nmcli",
		},
		{Name: "showconf private-key --show-secrets", Does: ReadSecret, Example: "wg showconf wg0 => read_secret! wg"},
	}},
	{
		Name: "iptables ip6tables ebtables arptables iptables-nft iptables-legacy", Does: ChangeSystem, Says: "changes the firewall",
		Operands: texts, Options: options{{"-t --table", Text}, {"-n -v -x --line-numbers", 0}},
		Example: "iptables -A INPUT -j DROP => change_system iptables",
		Modes: programs{
			{Name: "-L --list -S --list-rules -C --check", Does: Nothing | Instead},
			{Name: "-F --flush -X", Does: ChangeSystem, Says: "empties the firewall", Example: "iptables -F => change_system iptables"},
		},
	},
	{
		Name: "iptables-save ip6tables-save", Options: options{{"-f --file", Write}},
		Example: "iptables-save -f ~/rules => change_outside ~/rules",
	},
	{
		Name: "iptables-restore ip6tables-restore nft ufw ipset", Does: ChangeSystem, Says: "changes the firewall", Operands: texts,
		Example: "ufw disable => change_system ufw",
		Sub:     programs{{Name: "list status show version monitor", Does: Nothing, Operands: texts}},
	},
	{
		Name: "firewall-cmd pfctl", Does: ChangeSystem, Says: "changes the firewall", Operands: texts,
		Example: "firewall-cmd --add-port=80/tcp => change_system firewall-cmd",
		Modes: programs{
			{
				Name: "--state --list-all --list-all-zones --list-ports --list-services --get-zones --get-active-zones " +
					"--get-default-zone -s",
				Does: Nothing | Instead,
			},
		},
	},
}

package program

var networkTools = programs{
	{
		Name: "curl", Does: Fetches, Given: Fetches | SendData, Example: "curl -d a=1 https://example.com/x => send_data example.com", Operands: operands{URL},
		Options: options{
			{"-o --output -D --dump-header -c --cookie-jar --trace --trace-ascii --stderr --etag-save --libcurl", Write},
			{"-T --upload-file", Read | Sent},
			{"-d --data --data-ascii --data-binary --data-urlencode --json -F --form", Read | AtFile | Sent},
			{"--data-raw --form-string -Q --quote --mail-rcpt", Sent},
			{"-H --header -w --write-out", Read | AtFile},
			{"-K --config", Read},
			{"--netrc-file --key -E --cert", Read | Loaded},
			{"-b --cookie", Read | IfExists},
			{"--url", URL},
			{"-X --request", Method},
			{"-A --user-agent -e --referer -u --user -U --proxy-user -x --proxy -m --max-time --connect-timeout", Text},
			{"-r --range -C --continue-at -z -y -Y --retry --retry-delay --max-redirs --resolve --cacert --capath --limit-rate", Text},
			{"--oauth2-bearer --unix-socket --interface --proto --output-dir", Text},
		},
		Modes: programs{{Name: "-O --remote-name --remote-name-all", Traits: Here, Operands: operands{URL | Saved | Many, Into}, Options: options{{"--output-dir", Into}}}, {Name: "-K --config --unix-socket", Does: RunUnknown}},
	},
	{
		Name: "wget", Traits: Here, Does: Fetches, Given: Fetches | SendData, Operands: operands{URL | Saved | Many, Into},
		Options: options{
			{"-P --directory-prefix", Into}, {"-o --output-file --save-cookies", Write}, {"-a --append-output", Append},
			{"--post-file --body-file", Read | Sent}, {"--post-data --body-data", Sent}, {"-i --input-file --load-cookies --config", Read},
			{"-T --timeout -t --tries -w --wait -U --user-agent -e --execute -l --level -A -R -D -Q --header --user --password", Text}, {"--method", Method},
		},
		Modes: programs{
			{Name: "-O --output-document", Operands: operands{URL}, Options: options{{"-O --output-document", Write}}},
			{Name: "--spider", Operands: operands{URL}},
		},
	},
	{Name: "http https xh", Operands: operands{Read | AtFile}, Options: options{{"-o --output", Write}, {"-a --auth", Text}}},
	{
		Name: "ssh autossh mosh", Traits: Elsewhere | Shell, Does: RemoteShell, Operands: operands{Host, Joined},
		Options: options{{"-b -B -c -D -e -i -I -J -l -L -m -o -O -p -Q -R -S -w -W -F", Text}, {"-E", Append}},
	},
	{
		Name: "scp", Traits: Stores, Does: Fetches, Operands: operands{Read | OrRemote | Many, Into | OrRemote}, Options: options{{"-c -F -i -J -l -o -P -X", Text}, {"-S -D", Script}},
		Modes: programs{{Name: "-r", Traits: Recursive}},
	},
	{Name: "sftp", Options: options{{"-b", Read}, {"-B -c -F -i -J -l -o -P -R", Text}}},
	{
		Name: "rsync", Traits: Recursive | Destructive | Stores, Does: Fetches, Operands: operands{Read | OrRemote | Many, Into | OrRemote},
		Options: options{
			{"-e --rsh --rsync-path -f --filter --exclude --include --chmod --chown --port --timeout --bwlimit --max-size --min-size --suffix -B -T -M", Text},
			{"--link-dest --compare-dest --copy-dest", List}, {"--files-from --exclude-from --include-from --password-file", Read}, {"--log-file --backup-dir", Append},
		},
		Modes: programs{
			{Name: "-R --relative", Traits: Parents},
			{Name: "-n --dry-run --list-only", Does: DryRun, Operands: operands{List | OrRemote}},
			{Name: "--remove-source-files", Operands: operands{Read | Delete | OrRemote | Many, Into | OrRemote}},
			{Name: "--delete --del --delete-after --delete-before --delete-during --delete-excluded", Operands: operands{Read | OrRemote | Many, Into | Delete | OrRemote}},
		},
	},
	{Name: "ssh-keygen", Does: ChangeSystem, Options: options{{"-f", Write}, {"-t -b -C -N -P -m -E -F -R", Text}}, Modes: programs{{Name: "-l -y -e -F", Options: options{{"-f", Read}}}}},
	{Name: "socat telnet ftp lftp mail sendmail rclone ngrok"},
	{Name: "nc ncat netcat", Options: options{{"-e --exec -c --sh-exec", Script}, {"-o --output", Write}, {"-p -s -w -i -x -X -q", Text}}},
}

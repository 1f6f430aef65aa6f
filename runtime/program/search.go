package program

// The flags of these programs are listed with their meanings, in walks.
var searchTools = programs{
	{Name: "ls exa eza lsd dir vdir", Operands: operands{List}, Options: options{{"-I --ignore --hide -w --width --sort", Text}}},
	{Name: "readlink realpath greadlink grealpath", Operands: operands{List}, Options: options{{"--relative-to --relative-base", List}}},
	{
		Name: "find gfind", Syntax: Words, Traits: Here, Operands: operands{List},
		Options: options{
			{"-name -iname -path -ipath -wholename -iwholename -regex -iregex -lname -ilname", Text | Filter},
			{"-newer -anewer -cnewer -newermt -newerat -newerct -samefile -inum -links -size -perm -user -group -uid -gid", Text | Filter},
			{"-mtime -atime -ctime -mmin -amin -cmin -Btime -Bmin -used", Text | Filter},
			{"-empty -nouser -nogroup -executable", Filter},
			{"-type -xtype -maxdepth -mindepth -printf -regextype -fstype -flags -D", Text},
			{"-fprint -fprint0 -fls -fprintf", Write}, {"-files0-from", Read},
			{"-exec -execdir -ok -okdir", Exec},
			{"-H -L -P -E -X -s -x -a -and -o -or -not", 0},
		},
		Modes: programs{{Name: "-delete", Traits: Wipes | Recursive | Destructive, Operands: operands{Delete}}},
	},
	{
		Name: "fd fdfind", Traits: Here | Feeds, Operands: operands{Pattern | Filter, List},
		Options: options{
			{"-e --extension -E --exclude -S --size --changed-within --changed-before --newer --older -o --owner --and", Text | Filter},
			{"-t --type -d --max-depth --min-depth --exact-depth -c --color -j --threads --max-results --format", Text},
			{"--search-path --ignore-file", List}, {"--base-directory", Dir}, {"-x --exec -X --exec-batch", Exec},
		},
	},
	{
		Name: "grep egrep fgrep ggrep zgrep zegrep bzgrep xzgrep", Operands: operands{Pattern, Read},
		Options: options{
			{"-e --regexp", Pattern}, {"-f --file", Read | Lead}, {"--exclude-from", Read},
			{"-A -B -C -m -d -D --after-context --before-context --context --max-count --directories --devices", Text},
			{"--include --exclude --exclude-dir --label --binary-files --group-separator", Text},
		},
		Modes: programs{
			{Name: "-r -R --recursive --dereference-recursive -d=rec* --directories=rec*", Traits: Recursive | Here},
			{Name: "-q --quiet --silent -c --count -l --files-with-matches -L --files-without-match", Traits: Quiet},
		},
	},
	{
		Name: "rg", Traits: Recursive, Operands: operands{Pattern, Read},
		Options: options{
			{"-e --regexp", Pattern}, {"-f --file", Read | Lead}, {"--ignore-file", Read}, {"--pre --hostname-bin", Script},
			{"-A -B -C -m -M -j -g -t -T -r -E -d --after-context --before-context --context --max-count --max-columns --threads", Text},
			{"--glob --iglob --type --type-not --type-add --replace --encoding --max-depth --maxdepth --max-filesize", Text},
			{"--color --colors --sort --sortr --engine --pre-glob --context-separator", Text},
		},
		Modes: programs{
			{Name: "--files", Operands: operands{List}},
			{Name: "-q --quiet -c --count --count-matches -l --files-with-matches --files-without-match", Traits: Quiet},
		},
	},
	{
		Name: "ag ack", Traits: Recursive, Operands: operands{Pattern, Read},
		Options: options{
			{"-A -B -C -m --max-count -G --file-search-regex --ignore --ignore-dir --depth", Text}, {"-g", Pattern}, {"--pager", Script},
		},
		Modes: programs{{Name: "-c --count -l --files-with-matches -L --files-without-matches -g", Traits: Quiet}},
	},
}

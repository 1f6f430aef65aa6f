package program

// A Walk says how a program goes through folders.
type Walk struct{}

var searchTools = programs{
	{Name: "ls exa eza lsd dir vdir", Operands: operands{List}, Options: options{{"-I --ignore -w --width", Text}}},
	{Name: "readlink realpath", Operands: operands{List}},
	{
		Name: "find gfind", Syntax: Words, Traits: Here, Operands: operands{List},
		Options: options{
			{"-name -iname -path -ipath -wholename -iwholename -regex -iregex -lname -ilname", Text | Filter},
			{"-newer -anewer -cnewer -newermt -newerat -newerct -samefile -inum -links -size -perm -user -group -uid -gid", Text | Filter},
			{"-mtime -atime -ctime -mmin -amin -cmin -Btime -Bmin -used", Text | Filter},
			{"-empty -nouser -nogroup -executable", Filter},
			{"-type -xtype -maxdepth -mindepth -printf -regextype -fstype -D", Text},
			{"-fprint -fprint0 -fls -fprintf", Write},
			{"-exec -execdir -ok -okdir", Exec},
		},
		Modes: programs{{Name: "-delete", Traits: Wipes | Recursive | Destructive, Operands: operands{Delete}}},
	},
	{
		Name: "fd fdfind", Traits: Here | Feeds, Operands: operands{Pattern | Filter, List},
		Options: options{
			{"-e --extension -E --exclude -S --size --changed-within --changed-before -o --owner", Text | Filter},
			{"-t --type -d --max-depth --min-depth -c --color -j --threads --max-results", Text},
			{"--search-path", List}, {"--base-directory", Dir}, {"-x --exec -X --exec-batch", Exec},
		},
	},
	{
		Name: "grep egrep fgrep ggrep zgrep zegrep bzgrep xzgrep", Operands: operands{Pattern, Read},
		Options: options{
			{"-e --regexp", Pattern}, {"-f --file", Read | Lead}, {"--exclude-from", Read},
			{"-A -B -C -m -d -D --after-context --before-context --context --max-count --include --exclude --exclude-dir --label --binary-files", Text},
		},
		Modes: programs{{Name: "-r -R --recursive --dereference-recursive", Traits: Recursive | Here}},
	},
	{
		Name: "rg", Traits: Recursive, Operands: operands{Pattern, Read},
		Options: options{
			{"-e --regexp", Pattern}, {"-f --file", Read | Lead}, {"--ignore-file", Read}, {"--pre --hostname-bin", Script},
			{"-A -B -C -m -M -j -g -t -T -r -E -d --after-context --before-context --context --max-count --max-columns --threads", Text},
			{"--glob --iglob --type --type-not --type-add --replace --encoding --max-depth --max-filesize --color --colors --sort --sortr --engine --pre-glob", Text},
		},
		Modes: programs{{Name: "--files", Operands: operands{List}}},
	},
	{Name: "ag ack", Traits: Recursive, Operands: operands{Pattern, Read}, Options: options{{"-A -B -C -m -G --ignore --ignore-dir --depth", Text}, {"-g", Pattern}, {"--pager", Script}}},
}

package program

var fileTools = programs{
	{Name: "rm grm", Traits: Wipes | Destructive, Operands: operands{Delete}, Modes: programs{{Name: "-r -R --recursive", Traits: Recursive}}},
	{Name: "rimraf", Traits: Wipes | Destructive | Recursive, Operands: operands{Delete}},
	{Name: "rmdir unlink trash trash-put", Traits: Destructive, Operands: operands{Delete}},
	{Name: "shred", Traits: Destructive, Operands: operands{Write | Delete}, Options: options{{"-n --iterations -s --size", Text}, {"--random-source", Read}}},
	{Name: "cp gcp", Traits: Stores, Operands: operands{Read | Many, Into}, Options: copyOptions, Modes: programs{
		{Name: "-r -R -a --recursive --archive", Traits: Recursive}, onto, {Name: "--parents", Traits: Parents},
		{Name: "-s --symbolic-link", Operands: operands{Read | Link | Many, Into}},
	}},
	{Name: "mv gmv", Traits: Destructive | Recursive, Operands: operands{Move | Many, Into}, Options: copyOptions, Modes: programs{onto}},
	{Name: "ln gln link", Traits: Here | Stores, Operands: operands{Read | Edit | Many, Into}, Options: copyOptions, Modes: programs{
		{Name: "-s --symbolic", Operands: operands{Read | Link | Many, Into}},
		{Name: "-n -h -T --no-dereference --no-target-directory", Traits: Recursive},
	}},
	{
		Name: "install ginstall", Traits: Stores, Operands: operands{Read | Many, Into},
		Options: options{{"-t --target-directory", Into}, {"-m --mode -o --owner -g --group -S --suffix", Text}, {"--strip-program", Runs}},
		Modes:   programs{{Name: "-d --directory", Operands: operands{MakeDir}}},
	},
	{Name: "ditto", Traits: Recursive, Operands: operands{Read | Many, Into}},
	{Name: "mkdir", Operands: operands{MakeDir}, Options: options{{"-m --mode", Text}}},
	{Name: "mkfifo", Operands: operands{Write}, Options: options{{"-m --mode", Text}}},
	{Name: "mktemp", Options: options{{"-p --suffix", Text}}},
	{Name: "touch", Operands: operands{Append}, Options: options{{"-d --date -t -A", Text}, {"-r --reference", List}}},
	{Name: "truncate", Traits: Destructive, Operands: operands{Write}, Options: options{{"-s --size", Text}, {"-r --reference", List}}},
	{Name: "fallocate", Operands: operands{Write}, Options: options{{"-l --length -o --offset", Text}}},
	{Name: "tee", Traits: Passes, Operands: operands{Write}, Modes: programs{{Name: "-a --append", Operands: operands{Append}}}},
	{Name: "sponge", Operands: operands{Write}},
	{Name: "dd", Syntax: KeyValues, Traits: Destructive, Options: options{{"if", Read}, {"of", Write}}},
	{
		Name: "chmod", Traits: Destructive, Operands: operands{Pattern, Edit},
		Options: options{{"-r -w -x -X -s -t", Lead}, {"--reference", List | Lead}},
		Modes:   programs{{Name: "-R --recursive", Traits: Recursive}},
	},
	{
		Name: "chown chgrp chflags", Traits: Destructive, Does: ChangeSystem, Operands: operands{Pattern, Edit},
		Options: options{{"--reference", List | Lead}, {"--from", Text}},
		Modes:   programs{{Name: "-R --recursive", Traits: Recursive}},
	},
	{Name: "chattr", Does: ChangeSystem, Operands: operands{Edit | IfExists}},
	{Name: "setfacl", Operands: operands{Edit}, Options: options{{"-m --modify -x --remove --set", Text}, {"-M -X --restore", Read}}},
	{Name: "rename", Traits: Destructive, Does: RunUnknown, Operands: operands{Pattern, Move | IfExists}},
	{Name: "split gsplit", Operands: operands{Read, Write}, Options: options{{"-a -b -C -l -n -t -p --bytes --lines --number", Text}, {"--filter", Script}}},
	{Name: "tree", Operands: operands{List}, Options: options{{"-L -P -I -H -T --filelimit --charset", Text}, {"-o", Write}}},
	{Name: "stat du df", Operands: operands{List}},
}

var (
	copyOptions = options{{"-t --target-directory", Into}, {"-S --suffix", Text}}
	onto        = Program{Name: "-T --no-target-directory", Traits: Onto}
)

var archivers = programs{
	{
		Name: "tar gtar bsdtar", Syntax: Bundled,
		Options: options{
			{"-f --file", Read}, {"-C --directory", List}, {"-T --files-from -X --exclude-from", Read},
			{"--exclude --strip-components --transform --owner --group --mtime --format -b", Text},
			{"-I --use-compress-program --to-command --checkpoint-action --rsh-command", Script},
		},
		Modes: programs{
			{Name: "-c --create -r --append -u --update", Operands: operands{Read}, Options: options{{"-f --file", Write}, {"-C --directory", Base}}},
			{Name: "-x --extract --get", Traits: Here | Recursive, Operands: operands{Text | Many, Into}, Options: options{{"-C --directory", Into}}},
			{Name: "--delete", Options: options{{"-f --file", Edit}}},
		},
	},
	{Name: "zip", Operands: operands{Write, Read}, Options: options{{"-x -i -P -n -b -t", Text}, {"-O --out", Write}}, Modes: programs{{Name: "-m --move", Operands: operands{Write, Read | Delete}}}},
	{
		Name: "unzip", Traits: Here | Recursive, Operands: operands{Read, Text | Many, Into}, Options: options{{"-d", Into}, {"-P -x", Text}},
		Modes: programs{{Name: "-l -t -p -c -v -z -Z", Operands: operands{Read, Text}}},
	},
	{Name: "zipinfo", Operands: operands{Read, Text}},
	{Name: "7z 7za 7zr 7zz", Sub: programs{
		{Name: "a u", Operands: operands{Write, Read}},
		{Name: "d rn", Operands: operands{Edit, Text}},
		{Name: "x e", Traits: Here | Recursive, Operands: operands{Read, Text | Many, Into}, Options: options{{"-o", Into}}},
		{Name: "l t h", Operands: operands{Read, Text}},
	}},
	{
		Name: "gzip gunzip pigz bzip2 bunzip2 xz unxz lzma compress uncompress", Operands: operands{Read | Edit}, Options: options{{"-S --suffix -T --threads", Text}},
		Modes: programs{{Name: "-c --stdout --to-stdout -l --list -t --test", Operands: operands{Read}}},
	},
	{
		Name: "zstd unzstd", Operands: operands{Read | Edit}, Options: options{{"-D", Read}},
		Modes: programs{{Name: "-c --stdout -l --list -t --test -o", Operands: operands{Read}, Options: options{{"-o", Write}}}},
	},
	{Name: "zcat gzcat bzcat xzcat zstdcat zless zmore", Operands: operands{Read}},
}

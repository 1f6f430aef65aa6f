package program

var archivers = programs{
	{
		Name: "tar gtar gnutar bsdtar", Syntax: Bundled,
		Options: options{
			{"-f --file -T --files-from -X --exclude-from --add-file", Read}, {"-C --directory", List},
			{"--exclude --include --strip-components --transform --owner --group --mtime --format --sort -b", Text},
			{"-I --use-compress-program --to-command --rsh-command -F --info-script --new-volume-script", Script},
			{"--checkpoint-action", Script | Keyed}, {"-g --listed-incremental --index-file", Append},
			{"-z -j -J -v -p -t -a -h --gzip --zstd --list", 0},
		},
		Modes: programs{
			{
				Name: "-c --create -r --append -u --update", Traits: Recursive, Operands: inputs,
				Options: options{{"-f --file", Write}, {"-C --directory", Base}},
			},
			{
				Name: "-x --extract --get", Traits: Here | Recursive, Operands: operands{Text | Many, Into},
				Options: options{{"-C --directory", Into}},
			},
			{Name: "--delete", Options: options{{"-f --file", Edit}}},
			{Name: "--remove-files", Traits: Recursive | Destructive, Operands: operands{Read | Delete}},
		},
	},
	{
		Name: "zip", Traits: Stores, Operands: operands{Write, Read},
		Options: options{
			{"-x -i --exclude --include -P -n -b -t -Z", Text}, {"-O --out", Write}, {"-TT --unzip-command", Script},
			{"-q -v -j -y -u -T -X -0 -9", 0},
		},
		Modes: programs{
			{Name: "-r -R --recurse-paths", Traits: Recursive},
			{Name: "-m --move", Operands: operands{Write, Read | Delete}},
		},
	},
	{
		Name: "unzip", Traits: Here | Recursive, Operands: operands{Read, Text | Many, Into},
		Options: options{{"-d", Into}, {"-P -x", Text}},
		Modes:   programs{{Name: "-l -t -p -c -v -z -Z", Operands: operands{Read, Text}}},
	},
	{Name: "zipinfo lsar", Operands: operands{Read, Text}},
	{Name: "7z 7za 7zr 7zz", Sub: programs{
		{Name: "a u", Traits: Recursive | Stores, Operands: operands{Write, Read}, Modes: programs{
			{Name: "-sdel", Operands: operands{Write, Read | Delete}},
		}},
		{Name: "d rn", Operands: operands{Edit, Text}},
		{Name: "x e", Traits: Here | Recursive, Operands: operands{Read, Text | Many, Into}, Options: options{{"-o", Into}}},
		{Name: "l t h i b", Operands: operands{Read, Text}},
	}},
	{Name: "unrar unar cpio pax ar ranlib jar ouch cabextract dpkg-deb rpm2cpio mksquashfs unsquashfs", Does: Builds},
	{
		Name: "gzip gunzip pigz unpigz bzip2 bunzip2 pbzip2 xz unxz lzma compress uncompress", Traits: Stores | Decodes,
		Operands: operands{Read | Edit}, Options: options{{"-S --suffix -T --threads", Text}},
		Modes: programs{{Name: "-c --stdout --to-stdout -l --list -t --test", Operands: inputs}},
	},
	{
		Name: "zstd unzstd brotli lz4", Traits: Stores, Operands: operands{Read | Edit}, Options: options{{"-D", Read}, {"-q", Text}},
		Modes: programs{{Name: "-c --stdout -l --list -t --test -o", Operands: inputs, Options: options{{"-o", Write}}}},
	},
	{Name: "zcat gzcat bzcat xzcat lzcat zstdcat lz4cat zless zmore zdiff zcmp", Traits: Decodes, Operands: inputs},
}

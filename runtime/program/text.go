package program

var textTools = programs{
	{Name: "cat gcat", Traits: Passes, Operands: inputs},
	{
		Name: "head tail ghead gtail", Operands: inputs,
		Options: options{{"-n --lines -c --bytes -s --sleep-interval --pid --max-unchanged-stats", Text}},
	},
	{
		Name:   "wc gwc sum cksum md5 md5sum sha1sum sha224sum sha256sum sha384sum sha512sum b2sum b3sum xxhsum crc32 isutf8",
		Traits: Quiet, Operands: inputs, Options: options{{"-a --algorithm", Text}, {"--files0-from", Read}},
		Modes: programs{{Name: "--files0-from", Traits: Repeats}},
	},
	{
		Name: "sort gsort", Operands: inputs,
		Options: options{
			{"-k --key -t --field-separator -S --buffer-size -T --temporary-directory --parallel", Text}, {"-o --output", Write},
			{"--files0-from --random-source", Read}, {"--compress-program", Script},
		},
	},
	{
		Name: "cut gcut", Operands: inputs,
		Options: options{{"-b --bytes -c --characters -d --delimiter -f --fields --output-delimiter", Text}},
	},
	{
		Name: "strings more most colrm tsort col look ptx pv hexyl glow mdcat highlight pygmentize lolcat ansi2txt diffstat " +
			"agrep antiword docx2txt uuencode",
		Operands: inputs,
	},
	{Name: "shasum", Traits: Quiet, Operands: inputs, Options: options{{"-a --algorithm", Text}}},
	{Name: "rev", Traits: Decodes, Operands: inputs},
	{Name: "tac", Operands: inputs, Options: options{{"-s --separator", Text}}},
	{Name: "less", Operands: inputs, Options: options{{"-o -O --log-file", Write}, {"-p -P -x -j", Text}}},
	{
		Name: "bat batcat", Operands: inputs,
		Options: options{
			{"-l --language -r --line-range -H --highlight-line --style --theme --color --paging", Text}, {"--pager", Script},
		},
	},
	{
		Name: "file", Traits: Quiet, Operands: inputs, Options: options{{"-f --files-from -m --magic-file", Read}, {"-F -e", Text}},
		Modes: programs{{Name: "-f --files-from -m --magic-file", Traits: Repeats}},
	},
	{Name: "nl", Operands: inputs, Options: options{{"-b -d -f -h -i -l -n -s -v -w", Text}}},
	{Name: "paste", Operands: inputs, Options: options{{"-d --delimiters", Text}}},
	{Name: "join", Operands: inputs, Options: options{{"-1 -2 -a -e -j -o -t -v", Text}}},
	{Name: "combine", Operands: operands{Read, Text, Read}, Example: "combine .env or main.go => read_secret! .env"},
	{Name: "fold fmt pr expand unexpand", Operands: inputs, Options: options{{"-w --width -l -h", Text}}},
	{Name: "column", Operands: inputs, Options: options{{"-s --separator -o --output-separator -c -N", Text}}},
	{Name: "od", Operands: inputs, Options: options{{"-A -j -N -t -S", Text}}},
	{Name: "hexdump hd", Operands: inputs, Options: options{{"-e -n -s", Text}, {"-f", Read}}},
	{
		Name: "xxd", Syntax: Words, Traits: Decodes, Operands: operands{Read, Write},
		Options: options{{"-c -cols -g -l -len -s -o -n", Text}, {"-r -p -i -b -u -e -a -ps -plain -revert", 0}},
	},
	{
		Name: "base64 base32 basenc", Traits: Decodes, Operands: inputs,
		Options: options{{"-w --wrap -b", Text}, {"-o --output", Write}, {"--input", Read}},
	},
	{Name: "uudecode", Traits: Decodes, Does: Builds},
	{Name: "iconv", Operands: inputs, Options: options{{"-f --from-code -t --to-code", Text}, {"-o --output", Write}}},
	{Name: "dos2unix unix2dos", Operands: operands{Edit}},
	{
		Name: "shuf", Operands: inputs, Options: options{{"-n --head-count -i --input-range", Text}, {"-o --output", Write}},
		Modes: programs{{Name: "-e --echo", Operands: texts}},
	},
	{
		Name: "uniq", Operands: operands{Read, Write},
		Options: options{{"-f --skip-fields -s --skip-chars -w --check-chars", Text}, {"-c -d -u -i -D --count", 0}},
	},
	{Name: "comm diff3 sdiff", Operands: inputs},
	{
		Name: "cmp", Traits: Quiet, Operands: operands{Read, Read, Text}, Options: options{{"-i --ignore-initial -n --bytes", Text}},
		Modes: programs{{Name: "-l --verbose -b --print-bytes", Traits: Repeats}},
	},
	{
		Name: "diff colordiff delta difft icdiff wdiff dyff diff-so-fancy", Operands: inputs,
		Options: options{
			{"-C -U -W --width -I --ignore-matching-lines -x --exclude -F -L --label -S", Text},
			{"-X --exclude-from --from-file --to-file", Read},
		},
		Modes: programs{{Name: "-r --recursive", Traits: Recursive}, {Name: "-q --brief", Traits: Quiet}},
	},
	{
		Name: "sd", Operands: operands{Text, Text, Read | Edit},
		Options: options{{"-f --flags -n", Text}, {"-F -s --fixed-strings", 0}},
		Modes:   programs{{Name: "-p --preview", Operands: operands{Text, Text, Read}}},
	},
	{Name: "ast-grep sg comby fastmod", Options: options{{"-p --pattern -r --rewrite -l --lang", Text}}, Modes: programs{
		{Name: "-U --update-all -i --interactive --accept-all", Does: Builds},
	}},
	{
		Name: "xmllint", Syntax: Words, Operands: inputs,
		Options: options{{"--xpath --encode", Text}, {"--schema", Read}, {"-o --output", Write}},
	},
	{
		Name: "xmlstarlet xsltproc xq tomlq dasel gron jless fx jc jo jp htmlq pup yj mlr xsv qsv xan datamash choose hck csvlook " +
			"csvcut csvgrep csvstat csvjson csvsort csvjoin csvformat in2csv aspell hunspell ispell jsonlint ajv " +
			"check-jsonschema json_pp",
	},
	{Name: "envsubst", Traits: Passes, Operands: texts},
	{
		Name: "fzf sk peco fzy", Operands: texts,
		Options: options{
			{"--preview", Script}, {"-q --query -f --filter -d --delimiter --height --prompt --header --bind --preview-window", Text},
		},
		Modes: programs{
			{
				Name: "--bind=*execute* --bind=*become* --bind=*reload* --bind=*transform* --listen --listen-unsafe", Does: RunUnknown,
				Example: "fzf --bind 'enter:become(vi {})' => run_unknown fzf",
			},
		},
	},
	{
		Name: "vi vim nvim nano emacs ed ex pico micro hx", Does: RunUnknown, Operands: operands{Read | Edit},
		Options: options{{"-c --cmd --eval", Code}, {"-u -S", Read | Runs}},
	},
	{Name: "code code-insiders codium cursor windsurf zed subl mate idea pycharm webstorm goland", Operands: listed, Modes: programs{
		{
			Name: "--install-extension", Does: InstallPackage, Options: options{{"--install-extension", Subject | Text}},
			Example: "code --install-extension golang.go => install_package golang.go",
		},
		{Name: "--uninstall-extension", Does: ChangeSystem, Example: "code --uninstall-extension golang.go => change_system code"},
		{
			Name: "tunnel serve-web", Does: Maybe | SendData, Says: "opens this machine to the network",
			Example: "code tunnel => send_data? code",
		},
	}},
}

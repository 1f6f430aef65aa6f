package program

// pathspec is an operand of git that may be a revision instead.
const pathspec = Read | IfExists

var (
	gitMessage = options{{"-m --message -c -C --author --date --fixup --squash --trailer --cleanup -u --local-user -s --strategy -X", Text}, {"-F --file -t --template", Read}}
	gitHistory = options{
		{"-n --max-count --skip -S -G -L -U --grep --author --committer --since --until --after --before --date --diff-filter", Text},
		{"--output", Write},
	}
)

var versionControl = programs{
	{
		Name: "git", Traits: Inert,
		Options: options{
			{"-C", Dir | Harmless}, {"--no-pager -P --no-optional-locks", Harmless},
			{"-c --config-env --git-dir --work-tree --namespace --super-prefix", Text},
		},
		Sub: programs{
			{Name: "add stage hash-object", Operands: operands{Read}, Options: options{{"--chmod -t", Text}}},
			{Name: "commit", Traits: Prose, Operands: operands{pathspec}, Options: options{
				{"-m --message -c -C --author --date --fixup --squash --trailer --cleanup", Text}, {"-F --file -t --template", Read},
			}},
			{Name: "tag notes merge commit-tree", Traits: Prose, Options: gitMessage},
			{Name: "diff difftool blame annotate", Operands: operands{pathspec}, Options: gitHistory},
			{Name: "show cat-file", Operands: operands{pathspec | InRevision}, Options: gitHistory},
			{Name: "log whatchanged", Options: gitHistory, Modes: programs{{Name: "-p -u --patch", Operands: operands{pathspec}}}},
			{Name: "grep", Operands: operands{Pattern, pathspec}, Options: options{{"-e", Pattern}, {"-f", Read | Lead}, {"-A -B -C -m --max-depth", Text}, {"-O --open-files-in-pager", Script | Attached}}},
			{Name: "rm", Traits: Destructive, Operands: operands{Delete}, Modes: programs{{Name: "--cached -n --dry-run", Operands: operands{List}}}},
			{Name: "mv", Traits: Recursive, Operands: operands{Move | Many, Into}},
			{Name: "clean", Traits: Destructive, Operands: operands{Delete}, Options: options{{"-e --exclude", Text}}, Modes: programs{{Name: "-n --dry-run", Operands: operands{List}}}},
			{Name: "checkout", Traits: Destructive, Operands: operands{Edit | IfExists}, Options: options{{"-b -B --orphan", Text}}},
			{Name: "restore", Traits: Destructive, Operands: operands{Edit}, Options: options{{"-s --source", Text}}},
			{Name: "reset", Traits: Destructive},
			{Name: "apply am", Operands: operands{Read}, Options: options{{"-p --directory --exclude --include", Text}}},
			{Name: "clone", Operands: operands{URL, Write}, Options: options{{"-b --branch -o --origin -c --config --depth --filter --reference -j --jobs --template", Text}, {"-u --upload-pack", Script}}},
			{Name: "init", Operands: operands{MakeDir}, Options: options{{"-b --initial-branch --template --object-format", Text}}},
			{Name: "archive", Options: options{{"-o --output", Write}, {"--format --prefix --remote", Text}}},
			{Name: "format-patch", Options: options{{"-o --output-directory", Write}}},
			{Name: "bundle", Sub: programs{{Name: "create", Operands: operands{Write, Text}}}},
			{Name: "config", Options: options{{"-f --file", Read}}},
			{Name: "rebase", Options: options{{"-x --exec", Script}, {"--onto -s --strategy -X", Text}}},
			{Name: "bisect", Sub: programs{{Name: "run", Operands: operands{Command}}}},
			{Name: "submodule", Sub: programs{{Name: "foreach", Operands: operands{Joined}}}},
			{Name: "worktree", Sub: programs{
				{Name: "add", Operands: operands{Write, Text}, Options: options{{"-b -B --reason", Text}}},
				{Name: "remove", Operands: operands{Delete}},
				{Name: "move", Traits: Recursive, Operands: operands{Move | Many, Into}},
			}},
		},
	},
	{
		Name: "gh glab", Traits: Shared, Options: options{{"-R --repo -b --body -t --title", Text}},
		Sub: programs{
			{Name: "pr issue mr", Traits: Prose, Options: options{{"-F --body-file", Read | Sent}}},
			{Name: "release", Traits: Prose, Operands: operands{Text, Text, Read | IfExists | Sent}, Options: options{{"-F --notes-file", Read | Sent}, {"-n --notes", Text}}},
			{Name: "gist", Sub: programs{{Name: "create new", Operands: operands{Read | Sent}, Options: options{{"-d --desc -f --filename", Text}}}}},
			{Name: "api", Options: options{{"-F --field", Read | AtFile | Sent}, {"-f --raw-field", Sent}, {"--input", Read | Sent}, {"-X --method -H --header -q --jq --template", Text}}},
		},
	},
}

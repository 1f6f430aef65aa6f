package program

// pathspec is an operand of git that may be a revision instead.
const pathspec = Read | IfExists

var (
	gitMessage = options{{"-m --message -c -C --author --date --fixup --squash --trailer --cleanup -u --local-user -s --strategy -X", Text}, {"-F --file -t --template", Read}}
	gitHistory = options{
		{"-n --max-count --skip -S -G -L -U --grep --author --committer --since --until --after --before --date --diff-filter", Text},
		{"--output", Write},
	}
	gitRemote = options{{"--upload-pack --receive-pack --exec", Script}, {"--depth -o --push-option --repo -s --strategy -X", Text}}
	gitScopes = programs{{Name: "--global --system", Given: Configures}}

	dryRun = Program{Name: "-n --dry-run", Risk: Rehearses}
)

var versionControl = programs{
	{
		Name: "git", Traits: Inert, Risk: Looks,
		Options: options{
			{"-C", Dir | Harmless}, {"--no-pager -P --no-optional-locks", Harmless},
			{"-c --config-env", Setting}, {"--git-dir --work-tree --namespace --super-prefix", Text},
		},
		Modes: programs{{Name: "--exec-path", Risk: Unsure}},
		Sub: programs{
			{Name: "status rev-parse rev-list ls-files ls-tree merge-base merge-tree show-ref show-branch for-each-ref name-rev describe shortlog cherry range-diff " +
				"diff-tree diff-index diff-files check-ignore check-attr check-ref-format check-mailmap count-objects fsck verify-commit verify-tag verify-pack var version help"},
			{Name: "diff blame annotate", Operands: operands{pathspec}, Options: gitHistory},
			{Name: "difftool mergetool", Risk: Unsure, Operands: operands{pathspec}, Options: options{{"-x --extcmd", Script}}},
			{Name: "show cat-file", Operands: operands{pathspec | InRevision}, Options: gitHistory},
			{Name: "log whatchanged", Options: gitHistory, Modes: programs{{Name: "-p -u --patch", Operands: operands{pathspec}}}},
			{Name: "grep", Operands: operands{Pattern, pathspec}, Options: options{{"-e", Pattern}, {"-f", Read | Lead}, {"-A -B -C -m --max-depth", Text}, {"-O --open-files-in-pager", Script | Attached}}},
			{Name: "add stage hash-object", Traits: Stores, Risk: Works, Operands: operands{Read}, Options: options{{"--chmod -t", Text}}},
			{Name: "commit", Traits: Prose | Stores, Risk: Works, Operands: operands{pathspec}, Options: options{
				{"-m --message -c -C --author --date --fixup --squash --trailer --cleanup", Text}, {"-F --file -t --template", Read},
			}},
			{Name: "merge commit-tree cherry-pick revert", Traits: Prose, Risk: Works, Options: gitMessage},
			{Name: "notes", Traits: Prose, Risk: Works, Options: gitMessage},
			{Name: "tag", Traits: Prose, Given: Works, Operands: operands{Subject}, Options: gitMessage, Modes: programs{
				{Name: "-d --delete -f --force", Risk: Discards}, {Name: "-l --list --contains --points-at --merged", Operands: operands{Text}},
			}},
			{Name: "branch", Given: Works, Operands: operands{Subject}, Options: options{{"--sort --format", Text}}, Modes: programs{
				{Name: "-D -M -C -f --force", Risk: Discards}, {Name: "-l --list --contains --no-contains --points-at --merged --no-merged", Operands: operands{Text}},
			}},
			{Name: "switch", Risk: Works, Modes: programs{{Name: "-f --force --discard-changes -C --force-create", Risk: Discards}}},
			{Name: "checkout", Traits: Destructive | Reverts, Risk: Works, Operands: operands{Edit | IfExists}, Options: options{{"-b --orphan", Text}}, Modes: programs{
				{Name: "-f --force", Risk: Discards}, {Name: "-B", Risk: Discards, Options: options{{"-B", Text}}},
			}},
			{Name: "restore", Traits: Destructive | Reverts, Risk: Works, Operands: operands{Edit}, Options: options{{"-s --source", Text}}, Modes: programs{
				{Name: "-S --staged", Traits: Keeps}, {Name: "-W --worktree", Risk: Discards},
			}},
			{Name: "reset", Traits: Destructive, Risk: Works, Modes: programs{{Name: "--hard --merge", Risk: Discards}}},
			{Name: "rm", Traits: Destructive, Risk: Works, Operands: operands{Delete}, Modes: programs{
				{Name: "--cached -n --dry-run", Operands: operands{List}}, {Name: "-f --force", Risk: Discards},
			}},
			{Name: "mv", Traits: Recursive, Risk: Works, Operands: operands{Move | Many, Into}},
			{Name: "clean", Traits: Destructive, Risk: Discards, Operands: operands{Delete}, Options: options{{"-e --exclude", Text}, {"-f -d -x -X -q", 0}}, Modes: programs{
				{Name: "-n --dry-run", Risk: Rehearses, Operands: operands{List}},
			}},
			{Name: "stash", Risk: Works, Operands: operands{Text}, Options: options{{"-m --message", Text}}, Sub: programs{{Name: "list show", Risk: Looks}, {Name: "drop clear", Risk: Discards}}},
			{Name: "reflog", Operands: operands{Text}, Sub: programs{{Name: "expire delete drop", Risk: Discards}}},
			{Name: "rebase", Risk: Works, Options: options{{"-x --exec", Script}, {"--onto -s --strategy -X", Text}}, Modes: programs{{Name: "--skip", Risk: Discards}}},
			{Name: "apply am", Risk: Works, Operands: operands{Read}, Options: options{{"-p --directory --exclude --include", Text}}},
			{Name: "write-tree mktree update-index sparse-checkout rerere repack pack-refs", Risk: Works},
			{Name: "gc", Risk: Works, Modes: programs{{Name: "--prune", Risk: Discards}}},
			{Name: "symbolic-ref", Given: Works, Operands: operands{Text, Subject}, Modes: programs{{Name: "-d --delete", Risk: Discards}}},
			{Name: "prune filter-branch filter-repo update-ref read-tree checkout-index replace", Traits: Destructive, Risk: Discards},
			{Name: "fetch pull", Risk: Works, Options: gitRemote},
			{Name: "ls-remote", Options: gitRemote},
			{Name: "push", Risk: Sends, Operands: operands{Text, Ref}, Options: gitRemote, Modes: programs{
				{Name: "-f --force --force-with-lease --mirror -d --delete --prune", Risk: Overwrites}, dryRun,
			}},
			{Name: "send-email request-pull svn p4 daemon", Risk: Sends},
			{Name: "credential credential-store credential-cache credential-osxkeychain", Risk: Reveals},
			{Name: "remote", Sub: programs{{Name: "show get-url"}, {Name: "add rename update prune", Risk: Works}, {Name: "set-url remove rm set-head set-branches", Risk: Disrupts}}},
			{Name: "clone", Operands: operands{URL, Write}, Risk: Works, Options: options{
				{"-b --branch -o --origin --depth --filter --reference -j --jobs --template", Text}, {"-c --config", Setting}, {"-u --upload-pack", Script},
			}},
			{Name: "init", Risk: Works, Operands: operands{MakeDir}, Options: options{{"-b --initial-branch --template --object-format", Text}}},
			{Name: "archive", Options: options{{"-o --output", Write}, {"--format --prefix --remote", Text}}},
			{Name: "format-patch", Risk: Works, Options: options{{"-o --output-directory", Write}}},
			{Name: "bundle", Sub: programs{{Name: "create", Operands: operands{Write, Text}}, {Name: "verify list-heads"}}},
			{
				Name: "config", Given: Works, Operands: operands{Setting, Subject}, Options: options{{"-f --file", Read}, {"--type --default", Text}},
				Modes: programs{
					{Name: "--global --system -f --file", Given: Configures}, {Name: "-e --edit", Risk: Unsure},
					{Name: "--unset --unset-all --remove-section --rename-section", Operands: operands{Subject}},
					{Name: "--get --get-all --get-regexp --get-urlmatch", Operands: operands{Text}},
				},
				Sub: programs{{Name: "get list"}, {Name: "set unset remove-section rename-section edit", Given: Works, Operands: operands{Setting | Subject, Text}, Modes: gitScopes}},
			},
			{Name: "bisect", Risk: Works, Operands: operands{Text}, Sub: programs{{Name: "run", Operands: operands{Command}}}},
			{Name: "submodule", Sub: programs{{Name: "status summary"}, {Name: "init update sync add", Risk: Works}, {Name: "foreach", Operands: operands{Joined}}}},
			{Name: "lfs", Sub: programs{{Name: "ls-files status env version"}, {Name: "track fetch pull checkout", Risk: Works}, {Name: "push", Risk: Sends}}},
			{Name: "worktree", Risk: Works, Sub: programs{
				{Name: "list", Risk: Looks}, {Name: "prune lock unlock repair"},
				{Name: "add", Operands: operands{Write, Text}, Options: options{{"-b -B --reason", Text}}},
				{Name: "remove", Operands: operands{Delete}, Modes: programs{{Name: "-f --force", Risk: Discards}}},
				{Name: "move", Traits: Recursive, Operands: operands{Move | Many, Into}},
			}},
		},
	},
	{
		Name: "gh glab", Traits: Shared, Risk: Fetches,
		Options: options{{"-R --repo -b --body -t --title -q --jq --json --template", Text}, {"-F --body-file --notes-file", Read | Sent}},
		Sub: programs{
			{Name: "pr issue mr", Traits: Prose, Sub: forgeVerbs},
			{Name: "label", Risk: Provisions, Sub: programs{{Name: "list ls", Risk: Fetches}, {Name: "create edit delete clone"}}},
			{Name: "repo run workflow cache project ruleset org ci ssh-key gpg-key secret variable alias config extension codespace", Sub: forgeVerbs},
			{Name: "status search help version completion browse"},
			{Name: "release", Traits: Prose, Sub: programs{
				{Name: "list ls view"}, {Name: "download", Risk: Works}, {Name: "edit delete delete-asset", Risk: Provisions},
				{Name: "create upload", Risk: Sends, Operands: operands{Text, Read | IfExists | Sent}, Options: options{{"-n --notes", Text}}},
			}},
			{Name: "gist", Sub: programs{
				{Name: "list ls view"}, {Name: "edit delete", Risk: Provisions},
				{Name: "create new", Risk: Sends, Operands: operands{Read | Sent}, Options: options{{"-d --desc -f --filename", Text}}},
			}},
			{Name: "auth", Sub: programs{
				{Name: "status", Modes: programs{{Name: "-t --show-token", Risk: Reveals}}}, {Name: "token", Risk: Reveals},
				{Name: "login logout refresh switch setup-git", Risk: Configures},
			}},
			{Name: "api", Options: options{
				{"-F --field", Read | AtFile | Sent}, {"-f --raw-field", Sent}, {"--input", Read | Sent}, {"-X --method", Method}, {"-H --header -p --preview --cache --hostname", Text},
			}},
		},
	},
}

var forgeVerbs = programs{
	{Name: "list ls view status diff checks watch get trace field-list item-list"},
	{Name: "checkout co clone download", Risk: Works, Modes: programs{{Name: "-f --force", Risk: Discards}}},
	{Name: "create new comment note review edit update ready approve", Risk: Sends},
	{Name: "merge close reopen delete archive rename transfer fork sync lock unlock pin run rerun cancel enable disable set add remove", Risk: Provisions},
	{Name: "install upgrade", Risk: Installs},
}

package program

import "toolgate/runtime/wordlist"

// pathspec is an operand of git that may be a revision instead.
const pathspec = Read | IfExists

var (
	gitMessage = options{{"-m --message -c -C --author --date --fixup --squash --trailer --cleanup -u --local-user -s --strategy -X", Text}, {"-F --file -t --template", Read}}
	gitHistory = options{
		{"-n --max-count --skip -S -G -L -U --grep --author --committer --since --until --after --before --date --diff-filter", Text},
		{"--output", Write},
	}
	gitRemote = options{{"--upload-pack --receive-pack --exec", Script}, {"--depth -o --push-option --repo -s --strategy -X", Text}}
	gitScopes = programs{{Name: "--global --system", Given: ChangeSystem}}

	dryRun = Program{Name: "-n --dry-run", Does: DryRun}
)

var versionControl = programs{
	{
		Name: "git", Context: "@branch", Traits: Inert, Does: Nothing,
		Options: options{
			{"-C", Dir | Harmless}, {"--no-pager -P --no-optional-locks", Harmless},
			{"-c --config-env", Setting}, {"--git-dir --work-tree --namespace --super-prefix", Text},
		},
		Modes: programs{{Name: "--exec-path", Does: RunUnknown}},
		Sub: programs{
			{Name: "status rev-parse rev-list ls-files ls-tree merge-base merge-tree show-ref show-branch for-each-ref name-rev describe shortlog cherry range-diff " +
				"diff-tree diff-index diff-files check-ignore check-attr check-ref-format check-mailmap count-objects fsck verify-commit verify-tag verify-pack var version help"},
			{Name: "diff blame annotate", Operands: operands{pathspec}, Options: gitHistory},
			{Name: "difftool mergetool", Does: RunUnknown, Operands: operands{pathspec}, Options: options{{"-x --extcmd", Script}}},
			{Name: "show cat-file", Operands: operands{pathspec | InRevision}, Options: gitHistory},
			{Name: "log whatchanged", Options: gitHistory, Modes: programs{{Name: "-p -u --patch", Operands: operands{pathspec}}}},
			{Name: "grep", Operands: operands{Pattern, pathspec}, Options: options{{"-e", Pattern}, {"-f", Read | Lead}, {"-A -B -C -m --max-depth", Text}, {"-O --open-files-in-pager", Script | Attached}}},
			{Name: "add stage hash-object", Traits: Stores, Does: Builds, Operands: operands{Read}, Options: options{{"--chmod -t", Text}}},
			{Name: "commit", Traits: Prose | Stores, Does: Builds, Operands: operands{pathspec}, Options: options{
				{"-m --message -c -C --author --date --fixup --squash --trailer --cleanup", Text}, {"-F --file -t --template", Read},
			}},
			{Name: "merge commit-tree cherry-pick revert", Traits: Prose, Does: Builds, Options: gitMessage},
			{Name: "notes", Traits: Prose, Does: Builds, Options: gitMessage},
			{Name: "tag", Traits: Prose, Given: Builds, Operands: operands{Subject}, Options: gitMessage, Modes: programs{
				{Name: "-d --delete -f --force", Does: DiscardWork}, {Name: "-l --list --contains --points-at --merged", Operands: operands{Text}},
			}},
			{Name: "branch", Given: Builds, Operands: operands{Subject}, Options: options{{"--sort --format", Text}}, Modes: programs{
				{Name: "-D -M -C -f --force", Does: DiscardWork}, {Name: "-l --list --contains --no-contains --points-at --merged --no-merged", Operands: operands{Text}},
			}},
			{Name: "switch", Traits: Switches, Does: Builds, Operands: operands{Switch, Text}, Options: options{{"-c -C --create --force-create", Switch}}, Modes: programs{{Name: "-f --force --discard-changes -C --force-create", Does: DiscardWork}}},
			{Name: "checkout", Traits: Destructive | Reverts | Switches, Does: Builds, Operands: operands{Edit | IfExists | Switch}, Options: options{{"-b -B --orphan", Switch}}, Modes: programs{
				{Name: "-f --force", Does: DiscardWork}, {Name: "-B", Does: DiscardWork},
			}},
			{Name: "restore", Traits: Destructive | Reverts, Does: Builds, Operands: operands{Edit}, Options: options{{"-s --source", Text}}, Modes: programs{
				{Name: "-S --staged", Operands: operands{List}}, {Name: "-W --worktree", Operands: operands{Edit}},
			}},
			{Name: "reset", Traits: Destructive, Does: Builds, Modes: programs{{Name: "--hard --merge", Does: DiscardWork}}},
			{Name: "rm", Traits: Destructive, Does: Builds, Operands: operands{Delete}, Modes: programs{
				{Name: "--cached -n --dry-run", Operands: operands{List}}, {Name: "-f --force", Does: DiscardWork},
			}},
			{Name: "mv", Traits: Recursive, Does: Builds, Operands: operands{Move | Many, Into}},
			{Name: "clean", Traits: Destructive, Does: DiscardWork, Operands: operands{Delete}, Options: options{{"-e --exclude", Text}, {"-f -d -x -X -q", 0}}, Modes: programs{
				{Name: "-n --dry-run", Does: DryRun, Operands: operands{List}},
			}},
			{Name: "stash", Does: Builds, Operands: operands{Text}, Options: options{{"-m --message", Text}}, Sub: programs{{Name: "list show", Does: Nothing}, {Name: "drop clear", Does: DiscardWork}}},
			{Name: "reflog", Operands: operands{Text}, Sub: programs{{Name: "expire delete drop", Does: DiscardWork}}},
			{Name: "rebase", Does: Builds, Options: options{{"-x --exec", Script}, {"--onto -s --strategy -X", Text}}, Modes: programs{{Name: "--skip", Does: DiscardWork}}},
			{Name: "apply am", Does: Builds, Operands: operands{Read}, Options: options{{"-p --directory --exclude --include", Text}}},
			{Name: "write-tree mktree update-index sparse-checkout rerere repack pack-refs", Does: Builds},
			{Name: "gc", Does: Builds, Modes: programs{{Name: "--prune", Does: DiscardWork}}},
			{Name: "symbolic-ref", Given: Builds, Operands: operands{Text, Subject}, Modes: programs{{Name: "-d --delete", Does: DiscardWork}}},
			{Name: "prune filter-branch filter-repo update-ref read-tree checkout-index replace", Traits: Destructive, Does: DiscardWork},
			{Name: "fetch pull", Does: Builds, Options: gitRemote},
			{Name: "ls-remote", Options: gitRemote},
			{Name: "push", Does: Push, Example: "git push origin topic => push topic", Operands: operands{Text, Ref}, Options: gitRemote, Modes: programs{
				{Name: "-f --force --force-with-lease --mirror -d --delete --prune", Does: ForcePush}, dryRun,
			}},
			{Name: "send-email request-pull svn p4 daemon", Does: SendData},
			{Name: "credential credential-store credential-cache credential-osxkeychain", Does: ReadSecret | Severe},
			{Name: "remote", Sub: programs{{Name: "show get-url"}, {Name: "add rename update prune", Does: Builds}, {Name: "set-url remove rm set-head set-branches", Does: StopProcess}}},
			{Name: "clone", Operands: operands{URL, Write}, Does: Builds, Options: options{
				{"-b --branch -o --origin --depth --filter --reference -j --jobs --template", Text}, {"-c --config", Setting}, {"-u --upload-pack", Script},
			}},
			{Name: "init", Does: Builds, Operands: operands{MakeDir}, Options: options{{"-b --initial-branch --template --object-format", Text}}},
			{Name: "archive", Options: options{{"-o --output", Write}, {"--format --prefix --remote", Text}}},
			{Name: "format-patch", Does: Builds, Options: options{{"-o --output-directory", Write}}},
			{Name: "bundle", Sub: programs{{Name: "create", Operands: operands{Write, Text}}, {Name: "verify list-heads"}}},
			{
				Name: "config", Given: Builds, Operands: operands{Setting, Subject}, Options: options{{"-f --file", Read}, {"--type --default", Text}},
				Modes: programs{
					{Name: "--global --system -f --file", Given: ChangeSystem}, {Name: "-e --edit", Does: RunUnknown},
					{Name: "--unset --unset-all --remove-section --rename-section", Operands: operands{Subject}},
					{Name: "--get --get-all --get-regexp --get-urlmatch", Operands: operands{Text}},
				},
				Sub: programs{{Name: "get list"}, {Name: "set unset remove-section rename-section edit", Given: Builds, Operands: operands{Setting | Subject, Text}, Modes: gitScopes}},
			},
			{Name: "bisect", Does: Builds, Operands: operands{Text}, Sub: programs{{Name: "run", Operands: operands{Command}}}},
			{Name: "submodule", Sub: programs{{Name: "status summary"}, {Name: "init update sync add", Does: Builds}, {Name: "foreach", Operands: operands{Joined}}}},
			{Name: "lfs", Sub: programs{{Name: "ls-files status env version"}, {Name: "track fetch pull checkout", Does: Builds}, {Name: "push", Does: SendData}}},
			{Name: "worktree", Does: Builds, Sub: programs{
				{Name: "list", Does: Nothing}, {Name: "prune lock unlock repair"},
				{Name: "add", Operands: operands{Write, Text}, Options: options{{"-b -B --reason", Text}}},
				{Name: "remove", Operands: operands{Delete}, Modes: programs{{Name: "-f --force", Does: DiscardWork}}},
				{Name: "move", Traits: Recursive, Operands: operands{Move | Many, Into}},
			}},
		},
	},
	{
		Name: "gh glab", Syntax: Shared, Does: Fetches,
		Options: options{{"-R --repo -b --body -t --title -q --jq --json --template", Text}, {"-F --body-file --notes-file", Read | Sent}},
		Sub: programs{
			{Name: "pr issue mr", Traits: Prose, Sub: forgeVerbs},
			{Name: "label", Does: ChangeRemote, Sub: programs{{Name: "list ls", Does: Fetches}, {Name: "create edit delete clone"}}},
			{Name: "repo run workflow cache project ruleset org ci ssh-key gpg-key secret variable alias config extension codespace", Sub: forgeVerbs},
			{Name: "status search help version completion browse"},
			{Name: "release", Traits: Prose, Sub: programs{
				{Name: "list ls view"}, {Name: "download", Does: Builds}, {Name: "edit delete delete-asset", Does: ChangeRemote},
				{Name: "create upload", Does: SendData, Operands: operands{Text, Read | IfExists | Sent}, Options: options{{"-n --notes", Text}}},
			}},
			{Name: "gist", Sub: programs{
				{Name: "list ls view"}, {Name: "edit delete", Does: ChangeRemote},
				{Name: "create new", Does: SendData, Operands: operands{Read | Sent}, Options: options{{"-d --desc -f --filename", Text}}},
			}},
			{Name: "auth", Sub: programs{
				{Name: "status", Modes: programs{{Name: "-t --show-token", Does: ReadSecret | Severe}}}, {Name: "token", Does: ReadSecret | Severe},
				{Name: "login logout refresh switch setup-git", Does: ChangeSystem},
			}},
			{Name: "api", Given: ChangeRemote, Options: options{
				{"-F --field", Read | AtFile | Sent}, {"-f --raw-field", Sent}, {"--input", Read | Sent}, {"-X --method", Method}, {"-H --header -p --preview --cache --hostname", Text},
			}},
		},
	},
}

var forgeVerbs = programs{
	{Name: "list ls view status diff checks watch get trace field-list item-list"},
	{Name: "checkout co clone download", Does: Builds, Modes: programs{{Name: "-f --force", Does: DiscardWork}}},
	{Name: "create new comment note review edit update ready approve", Does: SendData},
	{Name: "merge close reopen delete archive rename transfer fork sync lock unlock pin run rerun cancel enable disable set add remove", Does: ChangeRemote},
	{Name: "install upgrade", Does: InstallPackage},
}

// MainBranches are those that others build on.
const MainBranches = "main master trunk develop release production prod stable"

// IsMainBranch reports whether a branch is one of them.
func IsMainBranch(name string) bool { return wordlist.Has(MainBranches, name) }

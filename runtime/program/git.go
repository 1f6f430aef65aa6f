package program

// pathspec is an operand of git that may be a revision instead.
const pathspec = Read | IfExists

var gitMessage = options{
	{"-m --message -c -C --author --date --fixup --squash --trailer --cleanup --strategy -X", Text},
	{"-F --file -t --template", Read},
}

var gitHistory = options{
	{"-n --max-count --skip -S -G -L --grep --author --committer --since --until --after --before --date --diff-filter", Text},
	{"--output", Write}, {"--contents", Read}, {"-U", Attached},
}

var gitRemote = options{
	{"--upload-pack --receive-pack --exec", Script}, {"--depth -o --push-option --repo -s --strategy -X", Text},
	{"-u --set-upstream -q --quiet -v --verbose --no-verify --follow-tags --atomic --porcelain --progress --no-progress " +
		"--force-if-includes", 0},
}

var gitScopes = programs{
	{
		Name: "--global --system", Given: ChangeSystem, Says: "changes git's settings for every repository",
		Example: "git config set --global user.name Ada => change_system git config set",
	},
}

// summaries are the options with which git names the files that differ, and prints none of their lines.
var summaries = Program{Name: "--stat --numstat --shortstat --name-only --name-status --quiet", Operands: listed}

var (
	patches         = Program{Name: "-p -u -U --patch --unified --patch-with-stat", Operands: patchesOperands}
	patchesOperands = operands{pathspec}
)

var versionControl = programs{
	{
		Name: "git", Traits: Inert, Does: Nothing, Context: "@branch",
		Options: options{
			{"-C", Dir | Harmless}, {"--no-pager -P --no-optional-locks", Harmless}, {"-c --config-env", Setting}, {"--work-tree", Dir},
			{"--git-dir", Value}, {"--namespace --super-prefix", Text},
			{"-p --paginate --bare --literal-pathspecs --no-replace-objects", 0},
		},
		Modes: programs{{Name: "--exec-path", Does: RunUnknown}},
		Sub: programs{
			{
				Name: "status rev-parse rev-list ls-tree merge-base merge-tree show-ref show-branch for-each-ref name-rev describe " +
					"shortlog cherry range-diff check-ignore check-attr check-ref-format check-mailmap count-objects fsck " +
					"verify-commit verify-tag verify-pack var version help patch-id stripspace column show-index " +
					"get-tar-commit-id request-pull fmt-merge-msg fsck-objects pack-redundant",
				Operands: texts, Options: options{{"--output", Write}},
			},
			{Name: "ls-files", Operands: listed, Options: options{{"-x --exclude", Text}, {"-X --exclude-from", Read}}},
			{Name: "diff diff-tree diff-index diff-files", Operands: operands{pathspec}, Options: gitHistory, Modes: programs{
				summaries, patches,
			}},
			{Name: "log whatchanged", Operands: texts, Options: gitHistory, Modes: programs{patches}},
			{Name: "show cat-file", Operands: operands{pathspec | InRevision}, Options: gitHistory},
			{Name: "blame annotate", Operands: operands{pathspec}, Options: gitHistory},
			{
				Name: "grep", Operands: operands{Pattern, pathspec},
				Options: options{
					{"-e", Pattern}, {"-f", Read | Lead}, {"-A -B -C -m --max-count --context --max-depth --threads", Text},
					{"-O --open-files-in-pager", Script | Attached},
				},
				Modes: programs{
					{Name: "-q --quiet -c --count -l --files-with-matches --name-only -L --files-without-match", Traits: Quiet},
				},
			},
			{Name: "difftool mergetool", Does: RunUnknown, Operands: operands{pathspec}, Options: options{{"-x --extcmd", Script}}},
			{Name: "add stage", Traits: Stores, Does: Builds, Operands: inputs, Options: options{{"--chmod", Text}}, Modes: programs{
				{Name: "-n --dry-run", Does: DryRun, Operands: listed},
			}},
			{Name: "update-index", Traits: Stores, Does: Builds, Operands: listed, Modes: programs{{Name: "--add", Operands: inputs}}},
			{Name: "hash-object", Traits: Quiet, Operands: inputs, Options: options{{"-t", Text}}, Modes: programs{
				{Name: "-w", Traits: Stores, Does: Builds},
			}},
			{Name: "commit", Traits: Prose | Stores, Does: Builds, Operands: operands{pathspec}, Options: gitMessage},
			{Name: "merge commit-tree cherry-pick revert", Traits: Prose, Does: Builds, Operands: texts, Options: gitMessage},
			{Name: "notes", Traits: Prose, Does: Builds, Operands: texts, Options: gitMessage},
			{Name: "hook for-each-repo", Does: RunUnknown, Operands: texts},
			{Name: "bugreport diagnose interpret-trailers merge-file mailinfo mailsplit", Does: Builds},
			{
				Name: "tag", Traits: Prose, Given: Builds, Operands: operands{Subject | Target},
				Options: options{{"-m --message -u --local-user --sort --format --cleanup", Text}, {"-F --file", Read}},
				Modes: programs{
					{Name: "-d --delete", Does: DiscardWork, Says: "deletes the tag", Example: "git tag -d v1 => discard_work v1"},
					{Name: "-f --force", Does: DiscardWork, Says: "moves the tag", Example: "git tag -f v1 => discard_work v1"},
					{Name: "-l --list --contains --no-contains --points-at --merged --no-merged -v --verify", Operands: texts},
				},
			},
			{
				Name: "branch", Given: Builds, Operands: operands{Subject | Target, Subject},
				Options: options{{"--sort --format -u --set-upstream-to", Text}},
				Modes: programs{
					{
						Name: "-D", Does: DiscardWork, Says: "deletes the branch %s, merged or not", Operands: targets,
						Example: "git branch -D old => discard_work old",
					},
					{
						Name: "-f --force -M -C", Does: DiscardWork, Says: "overwrites or deletes the branch",
						Example: "git branch -f old HEAD~3 => discard_work old",
					},
					{Name: "-m --move -M", Traits: Switches},
					{Name: "-l --list --contains --no-contains --points-at --merged --no-merged", Operands: texts},
				},
			},
			{
				Name: "switch", Traits: Switches, Does: Builds, Operands: operands{Switch, Text},
				Options: options{{"-c --create --orphan", Switch}, {"-C --force-create", Switch | Target}},
				Modes: programs{
					{
						Name: "-f --force --discard-changes", Does: DiscardWork, Says: "discards uncommitted changes",
						Example: "git switch -f main => discard_work git switch",
					},
					{
						Name: "-C --force-create", Does: DiscardWork, Says: "resets the branch",
						Example: "git switch -C main origin/main => discard_work main",
					},
				},
			},
			{
				Name: "checkout", Traits: Destructive | Reverts | Switches, Does: Builds, Operands: operands{Edit | IfExists | Switch},
				Options: options{{"-b --orphan", Switch}, {"-B", Switch | Target}},
				Modes: programs{
					{
						Name: "-f --force --pathspec-from-file", Does: DiscardWork, Says: "discards uncommitted changes",
						Example: "git checkout -f main => discard_work git checkout",
					},
					{
						Name: "-B", Does: DiscardWork, Says: "resets the branch",
						Example: "git checkout -B main origin/main => discard_work main",
					},
					{
						Name: ":* *[*]*", Does: DiscardWork, Says: "discards uncommitted changes",
						Example: "git checkout :/ => discard_work git checkout",
					}, // git expands these itself
					{
						Name: "-p --patch", Does: Maybe | DiscardWork, Says: "discards uncommitted changes",
						Example: "git checkout -p => discard_work? git checkout",
					},
				},
			},
			{
				Name: "restore", Traits: Destructive | Reverts, Does: Builds, Operands: operands{Edit},
				Options: options{{"-s --source", Text}},
				Modes: programs{
					{Name: "-S --staged", Operands: listed},
					{Name: "-W --worktree", Operands: operands{Edit}},
					{
						Name: "--pathspec-from-file", Does: Maybe | DiscardWork,
						Example: "git restore --pathspec-from-file=names.txt => discard_work? git restore",
					},
				},
			},
			{Name: "reset", Traits: Destructive, Does: Builds, Operands: texts, Modes: programs{
				{
					Name: "--hard --merge", Does: DiscardWork, Says: "discards uncommitted changes",
					Example: "git reset --hard HEAD~1 => discard_work git reset",
				},
			}},
			{
				Name: "rm", Traits: Destructive, Does: Builds, Operands: operands{Delete}, Options: options{{"-r -q", 0}},
				Modes: programs{
					{Name: "--cached", Operands: listed},
					{Name: "-n --dry-run", Does: DryRun, Operands: listed},
					{
						Name: "-f --force", Does: DiscardWork, Says: "deletes files whatever their changes",
						Example: "git rm -f main.go => discard_work git rm",
					},
				},
			},
			{Name: "mv", Traits: Recursive, Does: Builds, Operands: operands{Move | Many, Into}},
			{
				Name: "clean", Traits: Destructive, Does: DiscardWork, Says: "deletes untracked files", Operands: operands{Delete},
				Options: options{{"-e --exclude", Text}, {"-f --force -d -x -X -q", 0}},
				Example: "git clean -fd => discard_work git clean",
				Modes:   programs{{Name: "-n --dry-run", Does: DryRun, Operands: listed}},
			},
			{
				Name: "stash", Does: Builds, Operands: texts,
				Options: options{{"-m --message", Text}, {"-u --include-untracked -a --all -k --keep-index -q", 0}},
				Sub: programs{
					{Name: "push save pop apply branch create store", Operands: texts},
					{Name: "list show", Does: Nothing, Operands: texts, Options: gitHistory},
					{
						Name: "drop clear", Does: DiscardWork, Says: "deletes stashed work", Operands: texts,
						Example: "git stash drop => discard_work git stash drop",
					},
				},
			},
			{Name: "reflog", Operands: texts, Options: gitHistory, Sub: programs{
				{
					Name: "expire delete drop", Does: DiscardWork, Says: "deletes the record by which lost commits are found",
					Operands: texts, Example: "git reflog expire --expire=now --all => discard_work git reflog expire",
					Modes: programs{shortDryRun},
				},
			}},
			{
				Name: "rebase", Does: Builds, Operands: texts,
				Options: options{{"-x --exec", Script}, {"--onto -s --strategy -X", Text}},
				Modes: programs{
					{
						Name: "--skip", Does: DiscardWork, Says: "drops a commit",
						Example: "git rebase --skip => discard_work git rebase",
					},
				},
			},
			{
				Name: "apply am", Language: GitPatch, Does: Builds, Operands: inputs,
				Options: options{{"-p -C --exclude --include --whitespace", Text}, {"--directory", Value}},
				Modes: programs{
					{
						Name: "-R --reverse", Does: Maybe | DiscardWork, Says: "takes changes back",
						Example: "git diff | git apply -R => discard_work? git apply",
					},
					{Name: "--check --stat --numstat --summary", Does: DryRun},
				},
			},
			{
				Name: "write-tree mktree mktag sparse-checkout rerere repack pack-refs pack-objects index-pack " +
					"unpack-objects commit-graph multi-pack-index prune-packed update-server-info absorb replace",
				Does: Builds, Operands: texts,
			},
			{Name: "maintenance", Does: Builds, Operands: texts, Sub: programs{
				{
					Name: "start stop register unregister", Does: ChangeSystem,
					Example: "git maintenance start => change_system git maintenance start",
				},
			}},
			{Name: "gc", Does: Builds, Modes: programs{
				{
					Name: "--prune=now --prune=all", Does: DiscardWork, Says: "deletes lost commits for good",
					Example: "git gc --prune=now => discard_work git gc",
				},
				dryRun,
			}},
			{Name: "symbolic-ref", Given: Builds, Operands: operands{Text, Subject}, Modes: programs{
				{Name: "-d --delete", Does: DiscardWork, Example: "git symbolic-ref -d HEAD => discard_work git symbolic-ref"},
			}},
			{
				Name: "update-ref", Traits: Destructive, Does: DiscardWork, Says: "moves or deletes", Operands: operands{Target, Text},
				Options: options{{"-m", Text}}, Example: "git update-ref -d refs/heads/old => discard_work refs/heads/old",
			},
			{Name: "read-tree checkout-index", Does: Builds, Operands: texts, Modes: programs{
				{
					Name: "-u -f --force", Does: DiscardWork, Says: "overwrites uncommitted changes",
					Example: "git read-tree -u --reset HEAD => discard_work git read-tree",
				},
			}},
			{
				Name: "prune", Traits: Destructive, Does: DiscardWork, Says: "deletes lost commits for good", Operands: texts,
				Example: "git prune => discard_work git prune",
				Modes:   programs{shortDryRun},
			},
			{
				Name: "filter-branch filter-repo", Traits: Destructive, Does: DiscardWork, Says: "rewrites the history",
				Operands: texts, Options: options{{"--tree-filter --index-filter --env-filter --msg-filter --commit-filter", Script}},
				Example: "git filter-branch => discard_work git filter-branch",
				Modes:   programs{{Name: "--analyze --dry-run", Does: DryRun}},
			},
			{Name: "fast-import", Does: Builds, Modes: programs{
				{Name: "--force", Does: DiscardWork, Example: "git fast-import --force => discard_work git fast-import"},
			}},
			{Name: "fetch pull", Does: Builds, Operands: texts, Options: gitRemote, Modes: programs{
				{
					Name: "+*:refs/heads/* +*:[^r]*", Does: Maybe | DiscardWork, Says: "overwrites a local branch",
					Example: "git fetch origin +main:main => discard_work? git fetch",
				},
			}},
			{Name: "ls-remote", Operands: texts, Options: gitRemote},
			{
				Name: "push send-pack", Does: Push, Operands: operands{Text, Ref},
				Options: options{
					{"--receive-pack --exec", Script}, {"-o --push-option --repo --recurse-submodules", Text},
					{"--all --branches --mirror --tags", Ref | Flag},
					{"-u --set-upstream -q --quiet -v --verbose --no-verify --follow-tags --atomic --porcelain --progress " +
						"--force-if-includes", 0},
				},
				Example: "git push origin topic => push topic",
				Modes: programs{
					{
						Name: "-f --force --force-with-lease --mirror -d --delete --prune", Does: ForcePush,
						Example: "git push -f origin main => force_push! main, push main",
					},
					shortDryRun,
				},
			},
			{
				Name: "subtree", Syntax: Shared, Does: Builds,
				Options: options{{"-P --prefix -m --message -b --branch --onto --annotate", Text}, {"--squash --rejoin -q", 0}},
				Sub: programs{
					{Name: "add merge pull split", Operands: texts},
					{
						Name: "push", Does: Push, Operands: operands{Text, Ref},
						Example: "git subtree push --prefix lib origin main => push main",
					},
				},
			},
			{
				Name: "send-email imap-send daemon instaweb http-push", Does: SendData,
				Example: "git send-email fix.patch => send_data git send-email",
				Modes:   programs{dryRun},
			},
			{Name: "review", Does: Maybe | SendData, Operands: texts, Example: "git review => send_data? git review"},
			{Name: "svn p4", Does: Builds, Operands: texts, Sub: programs{
				{Name: "dcommit submit set-tree branch tag", Does: SendData, Example: "git svn dcommit => send_data git svn dcommit"},
			}},
			{
				Name: "credential credential-store credential-cache credential-osxkeychain credential-manager", Operands: texts,
				Sub: programs{
					{Name: "fill get", Does: ReadSecret | Severe, Example: "git credential fill => read_secret! git credential fill"},
					{
						Name: "approve reject store erase", Does: ChangeSecret,
						Example: "git credential approve => change_secret git credential approve",
					},
				},
			},
			{Name: "remote", Options: options{{"-v --verbose", 0}}, Sub: programs{
				{Name: "show get-url", Operands: texts},
				{Name: "add rename update prune set-head set-branches", Does: Builds, Operands: texts},
				{
					Name: "set-url", Does: ChangeSystem, Says: "changes where pushes go", Operands: texts,
					Example: "git remote set-url origin https://example.com/app.git => change_system git remote set-url",
				},
				{
					Name: "remove rm", Does: Maybe | DiscardWork, Says: "forgets the branches of the remote", Operands: targets,
					Example: "git remote remove origin => discard_work? origin",
				},
			}},
			{
				Name: "clone", Traits: Here, Does: Builds | Fetches, Operands: operands{Text | OrRemote, Write},
				Options: options{
					{"-b --branch -o --origin --depth --filter --reference -j --jobs --shallow-since", Text}, {"--template", Runs},
					{"-c --config", Setting}, {"-u --upload-pack", Script}, {"--separate-git-dir", Write},
					{"-q --quiet -n --no-checkout --bare --mirror --single-branch --recursive --recurse-submodules --sparse " +
						"--no-tags --local --shared", 0},
				},
			},
			{
				Name: "init", Does: Builds, Operands: operands{MakeDir},
				Options: options{{"-b --initial-branch --template --object-format", Text}},
			},
			{
				Name: "archive fast-export", Operands: texts,
				Options: options{
					{"-o --output", Write}, {"--add-file", Read}, {"--exec", Script}, {"--format --prefix --remote", Text},
				},
			},
			{Name: "format-patch", Does: Builds, Operands: texts, Options: options{{"-o --output-directory --output", Write}}},
			{Name: "bundle", Sub: programs{{Name: "create", Operands: operands{Write, Text}}, {Name: "verify list-heads unbundle"}}},
			{
				Name: "config", Given: Builds, Operands: operands{Setting, Subject},
				Options: options{
					{"-f --file", Read}, {"--type --default --blob", Text},
					{"--local --worktree --add --replace-all -l --list --show-origin --show-scope --bool --int --path", 0},
				},
				Modes: programs{
					{
						Name: "--global --system -f --file", Given: ChangeSystem, Says: "changes git's settings outside the repository",
						Example: "git config --global user.name Ada => change_system git config",
					},
					{Name: "-e --edit", Does: RunUnknown},
					{Name: "--unset --unset-all --remove-section --rename-section", Operands: subjects},
					{Name: "--get --get-all --get-regexp --get-urlmatch", Operands: texts},
				},
				Sub: programs{
					{Name: "get list", Operands: texts},
					{Name: "set", Given: Builds, Operands: operands{Setting | Subject, Text}, Modes: gitScopes},
					{Name: "unset remove-section rename-section edit", Given: Builds, Operands: subjects, Modes: gitScopes},
				},
			},
			{Name: "bisect", Does: Builds, Operands: texts, Sub: programs{{Name: "run", Operands: command}}},
			{Name: "submodule", Options: options{{"-q --quiet", 0}}, Sub: programs{
				{Name: "status summary", Operands: texts},
				{
					Name: "init update sync add set-url set-branch absorbgitdirs deinit", Does: Builds, Operands: texts,
					Options: options{{"--init --recursive --remote", 0}},
					Modes: programs{
						{
							Name: "-f --force", Does: DiscardWork, Says: "discards the changes in submodules",
							Example: "git submodule deinit -f lib => discard_work git submodule deinit",
						},
					},
				},
				{Name: "foreach", Operands: operands{Joined}, Options: options{{"--recursive -q --quiet", 0}}},
			}},
			{Name: "lfs", Sub: programs{
				{Name: "ls-files status env version locks logs pointer fsck", Operands: texts},
				{Name: "install uninstall track untrack fetch pull checkout prune update", Does: Builds, Operands: texts},
				{
					Name: "push lock unlock", Does: SendData, Operands: texts,
					Example: "git lfs push origin main => send_data git lfs push",
				},
				{
					Name: "migrate", Does: DiscardWork, Says: "rewrites the history", Operands: texts,
					Example: "git lfs migrate import => discard_work git lfs migrate",
					Sub:     programs{{Name: "info", Does: Nothing}},
				},
			}},
			{Name: "worktree", Does: Builds, Sub: programs{
				{Name: "list", Does: Nothing},
				{Name: "prune lock unlock repair", Operands: texts},
				{
					Name: "add", Operands: operands{Write, Text},
					Options: options{
						{"-b -B --reason", Text},
						{"-d --detach -f --force -q --quiet --track --no-track --checkout --no-checkout --lock --orphan", 0},
					},
				},
				{Name: "remove", Operands: operands{Delete | Target}, Modes: programs{
					{
						Name: "-f --force", Does: DiscardWork, Says: "deletes the worktree %s with its uncommitted changes",
						Example: "git worktree remove -f trees/fix => discard_work trees/fix",
					},
				}},
				{Name: "move", Traits: Recursive, Operands: operands{Move | Many, Into}},
			}},
		},
	},
	{
		Name: "git-filter-repo bfg", Traits: Destructive, Does: DiscardWork, Says: "rewrites the history", Operands: texts,
		Example: "git-filter-repo => discard_work git-filter-repo",
	},
	{Name: "dvc", Does: Builds, Operands: texts, Sub: programs{
		{Name: "status diff dag list ls doctor version", Does: Nothing, Operands: texts},
		{Name: "push", Does: SendData, Operands: texts, Example: "dvc push => send_data dvc push"},
		{
			Name: "gc destroy remove", Does: DestroyData, Says: "deletes tracked data", Operands: texts,
			Example: "dvc gc => destroy_data dvc gc",
		},
	}},
	{Name: "git-cliff git-sizer tig gitleaks trufflehog detect-secrets git-secrets commitlint onefetch"},
	{
		Name: "jj", Syntax: Shared,
		Options: options{{"-R --repository", Dir}, {"-r --revision -m --message -T --template --config", Text}, {"--no-pager", 0}},
		Sub: programs{
			{Name: "status st log diff show evolog interdiff root help version file", Operands: texts},
			{
				Name: "new commit ci describe desc edit next prev squash split rebase duplicate absorb resolve bookmark b " +
					"workspace undo",
				Does: Builds, Operands: texts,
			},
			{Name: "abandon restore", Does: DiscardWork, Operands: texts, Example: "jj abandon => discard_work jj abandon"},
			{Name: "op operation", Operands: texts, Sub: programs{
				{Name: "abandon restore", Does: DiscardWork, Example: "jj op abandon => discard_work jj op abandon"},
			}},
			{Name: "git", Does: Builds, Operands: texts, Sub: programs{
				{
					Name: "push", Does: Push, Options: options{{"-b --bookmark", Ref | Text}},
					Example: "jj git push -b topic => push topic",
					Modes:   programs{dryRun},
				},
			}},
		},
	},
	{
		Name: "hg sl", Syntax: Shared, Options: options{{"-R --repository --cwd", Dir}, {"-m --message -r --rev", Text}},
		Sub: programs{
			{
				Name: "status st stat log diff di cat annotate blame info list ls summary id identify branches heads tags paths " +
					"root incoming outgoing help version",
				Operands: texts,
			},
			{
				Name: "add pull clone checkout co update up merge branch bookmark init resolve rebase graft shelve unshelve amend " +
					"commit ci import remove rm",
				Does:  Builds,
				Modes: programs{{Name: "-C --clean", Does: DiscardWork, Example: "hg update -C => discard_work hg update"}},
			},
			{
				Name: "revert purge strip rollback", Does: DiscardWork, Operands: targets,
				Example: "hg revert main.go => discard_work main.go",
			},
			{Name: "push", Does: ChangeRemote, Example: "hg push => change_remote hg push"},
		},
	},
	{Name: "svn p4", Sub: programs{
		{Name: looking + " st stat log diff di cat annotate blame changes opened files filelog", Operands: texts},
		{Name: "add checkout co update up sync edit merge resolve cleanup", Does: Builds},
		{Name: "revert", Does: DiscardWork, Operands: targets, Example: "svn revert main.go => discard_work main.go"},
		{Name: "commit ci import submit", Does: ChangeRemote, Example: "svn commit => change_remote svn commit"},
	}},
	{Name: "gt", Sub: programs{
		{Name: "log ls ll info status trunk parent children", Operands: texts},
		{Name: "create c modify m checkout co up down top bottom restack track continue init sync", Does: Builds, Operands: texts},
		{Name: "submit s ss merge", Does: ChangeRemote, Example: "gt submit => change_remote gt submit"},
		{Name: "delete", Does: DiscardWork, Operands: targets, Example: "gt delete old => discard_work old"},
	}},
}

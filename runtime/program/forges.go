package program

const forgeLooking = looking + " diff checks watch trace field-list item-list check verify verify-asset trusted-root"

var forgeLooks = Program{Name: forgeLooking, Does: Fetches, Operands: texts}

// forgeVerbs act on what a forge keeps beside issues and pull requests.
var forgeVerbs = programs{
	forgeLooks,
	{Name: "download", Does: Builds, Operands: texts, Options: options{{"-D --dir -O --output", Write}}},
	{
		Name: "run rerun retry trigger cancel enable disable create new edit update set add remove delete rm close copy link " +
			"unlink mark-template item-* field-*",
		Does: ChangeRemote, Operands: texts, Example: "gh workflow run deploy.yml => change_remote gh workflow run",
	},
}

var forges = programs{
	{
		Name: "gh glab", Syntax: Shared, Does: Fetches,
		Options: options{
			{"-R --repo", Text},
			{"-b --body -t --title -q --jq --json --template -H --head -B --base -L --limit --label --search --state --hostname", Text},
			{"-F --body-file --notes-file", Read | Sent},
		},
		Sub: programs{
			{Name: "pr issue mr discussion", Traits: Prose, Sub: programs{
				forgeLooks,
				{Name: "checkout co develop", Traits: Switches, Context: "@branch", Does: Builds, Operands: texts, Modes: programs{
					{
						Name: "-f --force", Does: DiscardWork, Says: "resets the local branch",
						Example: "gh pr checkout -f 7 => discard_work gh pr checkout",
					},
				}},
				{
					Name: "create new comment note review edit update ready approve revoke reopen lock unlock pin unpin subscribe",
					Does: Post, Operands: texts, Example: "gh pr create --fill => post gh pr create",
					Modes: programs{dryRun},
				},
				{Name: "close", Does: Post, Operands: texts, Example: "gh pr close 7 => post gh pr close", Modes: programs{
					{
						Name: "-d --delete-branch", Does: ChangeRemote, Says: "deletes the remote branch",
						Example: "gh pr close -d 7 => change_remote gh pr close, post gh pr close",
					},
				}},
				{
					Name: "merge accept", Does: ChangeRemote, Says: "merges a pull request", Operands: texts,
					Example: "gh pr merge 7 --squash => change_remote gh pr merge",
				},
				{
					Name: "update-branch rebase revert transfer", Does: ChangeRemote, Operands: texts,
					Example: "gh pr update-branch 7 => change_remote gh pr update-branch",
				},
				{
					Name: "delete", Does: ChangeRemote | DestroyData, Says: "deletes an issue", Operands: texts,
					Example: "gh issue delete 7 => change_remote gh issue delete, destroy_data gh issue delete",
				},
			}},
			{
				Name: "api", Given: ChangeRemote, Operands: texts,
				Options: options{
					{"-F --field", Read | AtFile | Sent}, {"-f --raw-field", Sent}, {"--input", Read | Sent}, {"-X --method", Method},
					{"-H --header -p --preview --cache", Text}, {"--paginate --slurp -i --include --silent", 0},
				},
				Example: `gh api -X PUT repos/me/app/pulls/7/merge => change_remote gh api
					gh api repos/me/app/pulls/7`,
				Modes: programs{
					{
						Name: forgePosts, Does: Fetches, Given: Post | Instead,
						Example: "gh api repos/me/app/issues/7/comments -f body=Done => post gh api",
					},
					{
						Name: graphPosts, Does: Fetches, Given: Post | Instead,
						Example: "gh api graphql -f query='mutation { resolveReviewThread }' => post gh api",
					},
					{
						Name: "*/contents/* */git/* */merge */actions/* */hooks* */branches/* */dismissals */transfer -X=[Dd]* " +
							"--method=[Dd]* -f=query=*merge* -f=query=*delete* -f=query=*Ref*",
						Given:   ChangeRemote,
						Example: "gh api -X DELETE repos/me/app/issues/comments/7 => change_remote gh api, post gh api",
					},
				},
			},
			{Name: "repo", Sub: programs{
				forgeLooks,
				{Name: "clone", Does: Builds, Operands: operands{Text, Write}},
				{Name: "set-default gitignore license", Operands: texts},
				{
					Name: "create new fork edit update rename archive unarchive sync transfer mirror", Does: ChangeRemote,
					Operands: texts, Example: "gh repo create app --public => change_remote gh repo create",
				},
				{
					Name: "delete", Does: ChangeRemote | DestroyData | Severe, Says: "deletes the repository", Operands: targets,
					Example: "gh repo delete me/app --yes => change_remote! gh repo delete, destroy_data! me/app",
				},
				{Name: "deploy-key autolink", Sub: forgeVerbs},
			}},
			{
				Name: "run workflow cache project ruleset rs org ci pipeline job schedule ssh-key gpg-key deploy-key secret " +
					"variable attestation milestone agent-task",
				Sub: forgeVerbs,
			},
			{Name: "label", Sub: programs{
				forgeLooks,
				{Name: "create edit clone", Does: Post, Operands: texts, Example: "gh label create bug => post gh label create"},
				{Name: "delete", Does: ChangeRemote, Operands: texts, Example: "gh label delete bug => change_remote gh label delete"},
			}},
			{Name: "release", Traits: Prose, Sub: programs{
				forgeLooks,
				{
					Name: "download", Does: Builds, Operands: texts,
					Options: options{{"-D --dir -O --output", Write}, {"-p --pattern", Text}},
				},
				{
					Name: "create ~new upload", Does: Publish, Operands: operands{Text, Read | IfExists | Sent},
					Options: options{{"-n --notes --target", Text}}, Example: "gh release create v1 => publish gh release create",
				},
				{
					Name: "edit delete delete-asset", Does: ChangeRemote, Operands: texts,
					Example: "gh release edit v1 => change_remote gh release edit",
				},
			}},
			{Name: "gist snippet", Sub: programs{
				forgeLooks,
				{Name: "clone", Does: Builds, Operands: operands{Text, Write}},
				{
					Name: "create ~new", Does: SendData, Says: "uploads files", Operands: operands{Read | Sent},
					Options: options{{"-d --desc -f --filename", Text}}, Example: "gh gist create main.go => send_data gh gist create",
				},
				{
					Name: "edit rename delete", Does: ChangeRemote, Operands: texts, Options: options{{"-a --add", Read | Sent}},
					Example: "gh gist edit 5b0e => change_remote gh gist edit",
				},
			}},
			{Name: "auth", Sub: programs{
				{Name: "status", Modes: programs{
					{
						Name: "-t --show-token", Does: ReadSecret | Severe, Options: options{{"-t", Flag}},
						Example: "gh auth status -t => read_secret! gh auth status",
					},
				}},
				{Name: "token git-credential", Does: ReadSecret | Severe, Example: "gh auth token => read_secret! gh auth token"},
				{
					Name: "login logout refresh switch setup-git", Traits: Quiet, Does: ChangeSystem,
					Example: "gh auth login => change_system gh auth login",
				},
			}},
			{Name: "config alias", Options: options{{"-h --host", Text}}, Sub: programs{
				{Name: "list ls get", Operands: texts, Modes: programs{
					{
						Name: "*token*", Does: ReadSecret | Severe,
						Example: "gh config get -h github.com oauth_token => read_secret! gh config get",
					},
				}},
				{
					Name: "set import delete clear-cache", Does: ChangeSystem, Operands: texts,
					Example: "gh config set editor vim => change_system gh config set",
				},
			}},
			{Name: "extension ext extensions", Sub: programs{
				forgeLooks,
				{
					Name: "install upgrade", Does: InstallPackage, Operands: subjects,
					Example: "gh extension install me/gh-tool => install_package me/gh-tool",
				},
				{Name: "create browse", Operands: texts},
				{Name: "remove", Does: ChangeSystem, Example: "gh extension remove tool => change_system gh extension remove"},
			}},
			{Name: "codespace cs", Sub: programs{
				forgeLooks,
				{Name: "logs ports", Operands: texts},
				{Name: "ssh cp", Does: RemoteShell, Example: "gh codespace ssh => remote_shell gh codespace ssh"},
				{
					Name: "create delete edit rebuild stop", Does: ChangeRemote,
					Example: "gh codespace create => change_remote gh codespace create",
				},
			}},
			{Name: "status search help version completion browse licenses", Operands: texts},
		},
	},
	{Name: "hub tea", Syntax: Grouped, Sub: programs{
		forgeLooks,
		{Name: "create comment pull-request close reopen", Does: Post, Operands: texts, Example: "hub create => post hub create"},
		{Name: "merge delete fork push release", Does: ChangeRemote, Operands: texts, Example: "hub merge => change_remote hub merge"},
	}},
	{Name: "jira acli linear", Syntax: Grouped, Sub: programs{
		forgeLooks,
		{Name: "me open", Operands: texts},
		{
			Name: "create edit update add assign move transition link comment", Does: Post, Operands: texts,
			Example: "jira issue create => post jira create",
		},
		{Name: "delete", Does: ChangeRemote, Operands: texts, Example: "jira issue delete APP-7 => change_remote jira delete"},
	}},
	{Name: "act", Does: RunUnknown, Modes: programs{{Name: "-l --list -n --dryrun -g --graph --validate", Does: DryRun}}},
	{
		Name: "snyk sonar-scanner codecov coveralls chromatic", Does: SendData, Says: "uploads the project's code or results",
		Operands: texts, Example: "snyk test => send_data snyk",
	},
}

// forgePosts are the paths of a forge's API that only add to a discussion or edit it.
const forgePosts = "*/comments */comments/* */replies */reactions */reactions/* */reviews */reviews/*/events */requested_reviewers " +
	"*/issues */issues/* */pulls */pulls/? */pulls/?? */pulls/??? */pulls/[0-9][0-9][0-9][0-9] " +
	"*/pulls/[0-9][0-9][0-9][0-9][0-9] */notes */discussions */discussions/* markdown"

// graphPosts are the GraphQL mutations that do the same.
const graphPosts = "-f=query=*esolveReviewThread* -f=query=*addPullRequestReview* -f=query=*addComment* -f=query=*addReaction* " +
	"-f=query=*addSubIssue* -f=query=*minimizeComment*"

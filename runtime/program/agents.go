package program

// agents are coding agents, the tools that they work with, and toolgate itself.
var agents = programs{
	{Name: "toolgate", Sub: programs{
		{
			Name: "init install uninstall trust hook approve", Traits: Gate, Does: ChangeSystem, Operands: texts,
			Example: "toolgate init => change_system toolgate init",
		},
		{Name: "suggest", Options: options{{"--calls", Read}, {"-n --rules", Text}}, Modes: programs{
			{Name: "--write", Traits: Gate, Does: ChangeSystem, Example: "toolgate suggest --write => change_system toolgate suggest"},
		}},
		{Name: "compile", Options: options{{"-o --out", Write}, {"--policy", Text}}},
		{Name: "check classify test diff inspect log schema doctor effects completion help", Operands: texts},
	}},
	{Name: "omp", Does: RunUnknown, Options: options{{"--profile", Text}}, Sub: programs{
		{Name: "install", Traits: Gate},
		{Name: "plugin", Sub: programs{
			{Name: "list doctor discover", Does: Nothing},
			{Name: "install uninstall link upgrade enable disable features config", Traits: Gate},
		}},
		{Name: "config", Sub: programs{{Name: "list get path", Does: Nothing}, {Name: "set reset", Traits: Gate}}},
	}},
	{
		Name: "claude codex gemini aider amp cursor-agent copilot qwen crush droid cline kiro-cli auggie", Does: RunUnknown,
		Operands: texts, Options: options{{"--model -m --output-format --permission-mode", Text}},
		Modes: programs{
			{
				Name: "--dangerously-skip-permissions --permission-mode=bypassPermissions --dangerously-bypass-approvals-and-sandbox " +
					"--yolo --allow-all-tools --dangerously-allow-all",
				Does: ChangeSystem, Says: "starts another agent that asks about nothing",
				Example: "codex --yolo => change_system codex, run_unknown codex",
			},
		},
		Sub: programs{
			{Name: "doctor help models stats completion", Does: Nothing, Operands: texts},
			{Name: "mcp plugin plugins extensions config features hooks", Syntax: Grouped, Does: RunUnknown, Sub: programs{
				{Name: looking + " validate", Does: Nothing, Operands: texts},
				{
					Name: "add add-* install link enable disable update set remove rm uninstall migrate", Traits: Gate,
					Does: ChangeSystem, Says: "changes an agent's settings", Operands: texts,
					Example: "claude mcp add docs => change_system claude mcp add",
				},
			}},
			{
				Name: "login logout auth setup-token update upgrade", Does: ChangeSystem, Operands: texts,
				Example: "claude login => change_system claude login",
				Sub:     programs{{Name: "status list ls", Does: Nothing}},
			},
		},
	},
	{Name: "opencode pi", Does: RunUnknown, Operands: texts, Sub: programs{
		{Name: "list models stats", Does: Nothing, Operands: texts},
		{
			Name: "install remove uninstall config plugin", Traits: Gate, Does: ChangeSystem, Says: "changes an agent's settings",
			Operands: texts, Example: "opencode install => change_system opencode install",
		},
		{
			Name: "mcp auth", Does: ChangeSystem, Operands: texts, Example: "opencode mcp logout => change_system opencode mcp",
			Sub: programs{{Name: "list ls", Does: Nothing}, {Name: "add", Traits: Gate}},
		},
	}},
	{Name: "ollama", Sub: programs{
		{Name: "list ls ps show run serve stop create cp help"},
		{Name: "pull", Does: InstallPackage, Operands: subjects, Example: "ollama pull llama3 => install_package llama3"},
		{
			Name: "rm", Does: DestroyData, Says: "deletes the model", Operands: targets,
			Example: "ollama rm llama3 => destroy_data llama3",
		},
		{Name: "push", Does: Publish, Example: "ollama push me/model => publish ollama push"},
	}},
	{Name: "hf huggingface-cli", Syntax: Grouped, Sub: programs{
		{Name: looking + " env scan scan-cache", Operands: texts},
		{
			Name: "download", Does: Builds, Operands: texts, Options: options{{"--local-dir", Write}},
			Example: "hf download gpt2 --local-dir ~/models => change_outside ~/models",
		},
		{
			Name: "upload upload-large-folder", Traits: Recursive, Does: Publish,
			Operands: operands{Text, Read | IfExists | Sent, Text}, Example: "hf upload me/model => publish hf upload",
		},
		{Name: "create move", Does: ChangeRemote, Operands: texts, Example: "hf repo create model => change_remote hf create"},
		{
			Name: "delete", Does: ChangeRemote | DestroyData, Operands: targets,
			Example: "hf repo delete me/model => change_remote hf delete, destroy_data me/model",
		},
		{Name: "login logout", Traits: Quiet, Does: ChangeSystem, Example: "hf login => change_system hf login"},
	}},

	// Issue trackers that live in the repository.
	{Name: "bd br beads", Does: Builds, Operands: texts, Options: options{{"--db --actor", Text}}, Sub: programs{
		{Name: looking + " ready blocked count where stats children prime query graph stale doctor", Does: Nothing, Operands: texts},
		{
			Name: "delete purge prune cleanup reset", Does: DestroyData, Says: "deletes issues", Operands: texts,
			Example: "bd delete app-7 => destroy_data bd delete",
			Modes:   programs{dryRun},
		},
		{Name: "sync dolt", Does: RunUnknown, Operands: texts, Sub: programs{
			{Name: "status show pull commit", Does: Builds, Operands: texts},
		}},
	}},

	// Managers of worktrees, which keep a branch's work unless they are forced.
	{Name: "workmux wt", Operands: texts, Sub: programs{
		{Name: "list ls status path capture wait docs dashboard", Operands: texts},
		{Name: "add open switch close init merge remove rm", Does: Builds, Operands: texts, Modes: programs{
			{
				Name: "-f --force -D", Does: DiscardWork, Says: "deletes a worktree with its changes",
				Example: "workmux remove -f fix => discard_work workmux remove",
			},
		}},
		{Name: "run", Operands: operands{Text, Command}, Example: "workmux run fix -- git push origin topic => push topic"},
		{Name: "send setup config step hook", Does: RunUnknown, Operands: texts},
	}},
	{Name: "agent-browser playwright-cli", Does: RunUnknown, Operands: texts, Sub: programs{
		{Name: "snapshot screenshot get is wait close console errors skills", Does: Builds, Operands: texts},
	}},
	{Name: "repomix gitingest files-to-prompt ctags cscope tree-sitter", Does: Builds},
}

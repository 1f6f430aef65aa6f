package codex

import "toolgate/runtime/host"

// Protected is what Codex obeys or runs. Any edit of the hook's entry voids its trust, and Codex then skips it.
var Protected = host.Protection{
	ConfigDir: ConfigDir,
	Gate:      "hooks.json",
	Files: []host.Files{
		{In: ".codex", Except: "worktrees sessions log tmp memories prompts agents.md"},
		{In: "/etc/codex /private/etc/codex"},
	},
	Variables: "CODEX_HOME",
	Programs:  "codex",
	Flags:     "--disable=hooks -c=hooks --config=hooks --ignore-user-config",
	Switches: []host.Switch{
		{
			Files: ".codex/config.toml ~/.codex/config.toml /etc/codex/config.toml",
			Key:   "features.hooks", Holds: "false", Does: "turns all hooks off", Fix: "start codex with --enable hooks",
		},
		{Files: "/etc/codex/requirements.toml", Key: "features.hooks", Holds: "false", Does: "turns all hooks off"},
		{Files: ".codex/hooks.json .codex/config.toml", Key: "hooks.PreToolUse", Does: host.RewritesCalls, Mild: true},
	},
}

package effect

import (
	"strings"

	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

// What programs run by themselves. A folder counts with all that it holds.
const (
	// startupAnywhere count in any folder.
	startupAnywhere = ".git/hooks .git/config .git/config.worktree .husky .githooks .envrc .direnvrc " + agentHooks
	// agentHooks are run by agents, whether or not toolgate gates them.
	agentHooks = ".cursor/hooks.json .cursor/hooks .github/hooks .windsurf/hooks.json .codeium/windsurf/hooks.json " +
		".clinerules/hooks .kiro/hooks .kiro/agents .amazonq/cli-agents .factory/hooks .factory/hooks.json " +
		".factory/settings.json .qwen/settings.json .qwen/hooks .augment/settings.json .augment/hooks .amp/plugins " +
		".kilocode/plugins .crush.json .devin/hooks.json .devin/hooks.v1.json .devin/config.json " +
		".devin/config.local.json .continue/settings.json .continue/settings.local.json .openhands/setup.sh " +
		".openhands/pre-commit.sh .openhands/hooks.json .codebuddy/settings.json .qoder/settings.json"
	startupInHome = ".profile .bashrc .bash_profile .bash_login .bash_logout .bash_aliases .zshrc .zshenv .zprofile " +
		".zlogin .zlogout .kshrc .cshrc .tcshrc .gitconfig .vimrc .tmux.conf .xinitrc .xprofile .config/fish " +
		".config/git .config/direnv .config/nvim .config/systemd .config/autostart .config/environment.d " +
		"library/launchagents .config/amp/plugins documents/cline/hooks documents/cline/rules/hooks"
	startupInRoot = "etc/profile etc/profile.d etc/bash.bashrc etc/zshrc etc/zsh etc/environment etc/gitconfig " +
		"etc/crontab etc/cron.d etc/cron.daily etc/cron.hourly etc/cron.weekly etc/systemd etc/init.d etc/rc.local " +
		"etc/ld.so.preload library/launchagents library/launchdaemons"
)

// RunsByItself reports whether another program runs what a file holds, without being asked to.
func RunsByItself(name, absolute string, ws *paths.Workspace) bool {
	name = strings.ToLower(name)
	if _, below, ok := strings.Cut(name, ".git/modules/"); ok {
		return strings.HasSuffix(below, "/config") || strings.Contains(below+"/", "/hooks/")
	}
	for rest, more := name, true; more; _, rest, more = strings.Cut(rest, "/") {
		if strings.HasPrefix(rest, ".") && begins(rest, startupAnywhere) {
			return true
		}
	}
	if rest, ok := paths.Below(ws.RealHome(), absolute); ok {
		return begins(strings.ToLower(rest), startupInHome)
	}
	rest, isAbsolute := strings.CutPrefix(strings.TrimPrefix(name, "/private"), "/")
	return isAbsolute && begins(rest, startupInRoot)
}

// maxParts is as many as a path in those lists has.
const maxParts = 4

// begins reports whether a list holds a path, or a folder that it lies in.
func begins(name, list string) bool {
	for end, parts := 0, 0; end < len(name) && parts < maxParts; end, parts = end+1, parts+1 {
		part, _, _ := strings.Cut(name[end:], "/")
		end += len(part)
		if wordlist.Has(list, name[:end]) {
			return true
		}
	}
	return false
}

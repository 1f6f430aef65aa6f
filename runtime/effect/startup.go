package effect

import (
	"strings"

	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

// What programs run by themselves. A folder counts with all that it holds.
const (
	// startupAnywhere have one or two parts, and count in any folder.
	startupAnywhere = ".git/hooks .git/config .git/config.worktree .husky .githooks .envrc .direnvrc"
	startupInHome   = ".profile .bashrc .bash_profile .bash_login .bash_logout .bash_aliases .zshrc .zshenv .zprofile .zlogin " +
		".zlogout .kshrc .cshrc .tcshrc .gitconfig .vimrc .tmux.conf .xinitrc .xprofile .config/fish .config/git .config/direnv " +
		".config/nvim .config/systemd .config/autostart .config/environment.d library/launchagents"
	startupInRoot = "etc/profile etc/profile.d etc/bash.bashrc etc/zshrc etc/zsh etc/environment etc/gitconfig etc/crontab " +
		"etc/cron.d etc/cron.daily etc/cron.hourly etc/cron.weekly etc/systemd etc/init.d etc/rc.local etc/ld.so.preload " +
		"library/launchagents library/launchdaemons"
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
	return begins(strings.TrimPrefix(strings.TrimPrefix(name, "/private"), "/"), startupInRoot) && strings.HasPrefix(name, "/")
}

// begins reports whether a list holds the first part of a path, or its first two.
func begins(name, list string) bool {
	first, rest, _ := strings.Cut(name, "/")
	second, _, _ := strings.Cut(rest, "/")
	return wordlist.Has(list, first) || second != "" && wordlist.Has(list, name[:len(first)+1+len(second)])
}

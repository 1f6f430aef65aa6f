package rights

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"toolgate/runtime/gitconfig"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

// The settings with which git runs a program, or reads more settings, by the first and by the last part of their keys.
const (
	runningSections = "include includeif hook pager protocol"
	runningKeys     = "fsmonitor sshcommand gitproxy askpass editor pager alternaterefscommand clean smudge " +
		"process textconv driver command external difffilter program defaultkeycommand helper cmd path tunnel " +
		"uploadpack receivepack vcs packobjectshook update worktreeconfig"
)

func isGit(c *op.Command) bool { return c.Use.Program() == "git" && !c.Elsewhere }

// gitRunsPrograms reports whether a git command may run a hook, or a program that its repository's settings name.
func gitRunsPrograms(ws *paths.Workspace, c *op.Command) bool {
	if c.Use.Name() == "git config" {
		return false
	}
	if paths.HasHole(c.Dir) {
		return true
	}
	top, _, commonDir, ok := ws.Repository(ws.Resolve(c.Dir))
	if !ok {
		return ws.Locate(c.Dir, "HEAD").Exists // a bare one
	}
	settings, users := gitconfig.Read(ws, c.Dir), gitconfig.Read(ws, "/")
	for key, value := range settings {
		section, _, _ := strings.Cut(key, ".")
		name := key[strings.LastIndexByte(key, '.')+1:]
		runs := wordlist.Has(runningSections, section) || wordlist.Has(runningKeys, name)
		if runs && users[key] != value {
			return true
		}
	}
	if ws.Locate(commonDir, "modules").Exists { // each submodule has hooks and settings of its own
		return true
	}
	folder := commonDir + "/hooks"
	if named := settings["core.hookspath"]; named != "" {
		folder = paths.Join(top, fromHome(ws, named))
	}
	sure, possible := c.Use.Effects()
	tendsWorktrees := strings.HasPrefix(c.Use.Name(), "git worktree") && !slices.Contains(c.Words, "add")
	skipsHooks := tendsWorktrees || !(sure | possible).Is(program.Builds|program.Effects)
	hooks, _ := ws.ReadDir(folder) // git cannot run what is not there
	return slices.ContainsFunc(hooks, func(hook fs.DirEntry) bool {
		return !strings.HasSuffix(hook.Name(), ".sample") && (!skipsHooks || hook.Name() == "post-index-change")
	})
}

// signingSubcommands make commits or tags.
const signingSubcommands = "commit merge rebase cherry-pick revert tag am pull"

// addSigningKey lets git sign as the user's own settings say. A repository's could name any file.
func (p *Planner) addSigningKey(r *Rights, c *op.Command) {
	if !isGit(c) || c.InScript || !wordlist.Has(signingSubcommands, strings.TrimPrefix(c.Use.Name(), "git ")) {
		return
	}
	settings := gitconfig.Read(p.ws, "/")
	switch key := settings["user.signingkey"]; {
	case settings["gpg.format"] == "ssh":
		p.reveal(r, fromHome(p.ws, key))
		p.reveal(r, fromHome(p.ws, strings.TrimSuffix(key, ".pub")))
	case key != "" || settings["commit.gpgsign"] == "true":
		p.own(r, p.expand("$GNUPGHOME"), false)
	}
}

// addLocalRemote lets a push write to its remote, if that is a bare repository on this machine.
func (p *Planner) addLocalRemote(r *Rights, c *op.Command) {
	if !isGit(c) || p.gate.Bundle.ReadOnly {
		return
	}
	remote, settings := "origin", gitconfig.Read(p.ws, c.Dir)
	if i := slices.IndexFunc(c.Use.Args, func(arg program.Arg) bool { return arg.Option == "" }); i >= 0 {
		remote = c.Use.Args[i].Text
	}
	url := cmp.Or(settings["remote."+remote+".pushurl"], settings["remote."+remote+".url"], remote)
	folder := p.ws.Locate(c.Dir, fromHome(p.ws, strings.TrimPrefix(url, "file://")))
	isRepository := folder.Dir && p.ws.Locate(folder.Path, "objects").Dir && p.ws.Locate(folder.Path, "HEAD").Exists
	if isRepository && path.Base(folder.Path) != ".git" {
		p.own(r, folder.Path, false)
	}
}

// gitDir returns the git directory of a linked worktree or a submodule, which lies outside of it.
// Anybody can write a .git file, so what that names counts only if it belongs to the repository.
func gitDir(ws *paths.Workspace) string {
	_, own, common, ok := ws.Repository(ws.Root)
	outer, _, isModule := strings.Cut(own, "/.git/modules/")
	if ok && (ws.MainWorktree() != "" || isModule && paths.Holds(outer, ws.Root)) {
		return common
	}
	return ""
}

package rights

import (
	"path"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/effect"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/protect"
	"toolgate/runtime/wordlist"
)

// Of returns the rights of some commands that are confined together, in a call that is allowed with all its effects.
func (p *Planner) Of(commands []*op.Command, effects []op.Effect) Rights {
	r := p.common.clone()
	for c := range op.All(commands) {
		if !c.Elsewhere && !c.Possible && !c.Redirect && len(c.Words) > 0 {
			p.addOwned(&r, c)
			p.addSigningKey(&r, c)
			p.addWorktree(&r, c)
		}
	}
	type place struct{ written, dir string } // an effect may come from an earlier reading of the line
	own := map[place]bool{}
	for _, c := range commands {
		own[place{c.Written, c.Dir}] = true
	}
	for i := range effects {
		e := &effects[i]
		if e.Command == nil || e.Command.Elsewhere {
			continue
		}
		if c := e.Command.Outermost(); own[place{c.Written, c.Dir}] {
			p.gain(&r, e)
		}
	}
	return r
}

// addOwned adds what a program's entry lists, and what goes by its name.
func (p *Planner) addOwned(r *Rights, c *op.Command) {
	// A `git fetch` in a test is not to hand it the user's keys. A push there has been judged.
	sure, _ := c.Use.Effects()
	isJudged := !c.InScript || sure.Is(program.Effects&^program.RunUnknown)
	if reads := c.Use.Reads(); isJudged || !slices.Contains(reads, "~/.ssh") {
		for _, name := range reads {
			p.reveal(r, p.expand(name))
		}
	}
	for _, name := range c.Use.Owns() {
		p.own(r, p.expand(name), true)
	}
	for _, row := range caches {
		if wordlist.Has(row.programs, c.Name()) { // ./gradlew is not installed
			p.makeCaches(r, row.needed)
		}
	}
	name := c.Words[0]
	if strings.ContainsAny(name, "/"+paths.Hole) || strings.HasPrefix(name, ".") || !p.isInstalled(name) {
		return
	}
	isUnknown := len(c.Use.Chain) == 0 // make and ls need no such folders
	for _, folder := range p.expandAll("$XDG_STATE_HOME $XDG_DATA_HOME $XDG_RUNTIME_DIR") {
		p.own(r, folder+"/"+name, isUnknown)
	}
}

// own lets a command read and write a path, unless that is protected.
func (p *Planner) own(r *Rights, name string, makes bool) {
	place := p.ws.Locate("/", name)
	if name == "" || !place.Exists && !makes {
		return
	}
	p.reveal(r, name)
	isGuarded := effect.RunsByItself(place.Path, place.Path, p.ws) || protect.MayCover(place.Path)
	if !isGuarded && innermost(place.Path, p.protected) == "" {
		p.open(r, name)
	}
}

// addWorktree adds the other worktrees of the repository that a command works in. They count as the workspace.
func (p *Planner) addWorktree(r *Rights, c *op.Command) {
	names := []string{p.ws.Resolve(c.Dir)}
	for _, file := range c.Files {
		if file.Role.Is(program.Changes) && !file.Unknown {
			names = append(names, file.Path)
		}
	}
	for _, name := range names {
		root, ok := p.ws.RootOf(name)
		if ok && !r.Writes(root) && !p.gate.Bundle.ReadOnly && innermost(root, p.essential) == "" {
			p.open(r, root)
		}
	}
}

// gain adds what an effect needs, as far as the kernel can grant that and no more.
// It cannot for a deletion, which takes a right to the whole folder.
func (p *Planner) gain(r *Rights, e *op.Effect) {
	if e.Kind == bundle.Push {
		p.addLocalRemote(r, e.Command)
	}
	place := p.ws.Locate("/", e.Path)
	if e.Path == "" || e.UnknownTarget() || place.Path != e.Path {
		return
	}
	switch e.Kind {
	case bundle.ReadSecret:
		p.reveal(r, e.Path)
	case bundle.ChangeOutside, bundle.ChangeSecret, bundle.PlantCode:
		role := roleOf(e)
		if p.gate.Bundle.ReadOnly || r.Writes(e.Path) || e.Possible && !place.Exists {
			return
		}
		switch {
		case place.Exists && e.Path != p.ws.RealHome():
		case place.Exists:
			return
		case role.Is(program.MakeDir|program.Into) || strings.HasSuffix(e.Target, "/") || isGit(e.Command):
			add(&r.NewFolders, e.Path)
		case (role.Is(program.Write|program.Append) || e.Refused) && p.ws.Locate("/", path.Dir(e.Path)).Dir:
			add(&r.NewFiles, e.Path)
		default:
			return
		}
		add(&r.Write, e.Path)
	}
}

// roleOf returns what an effect's command does with the file.
func roleOf(e *op.Effect) (role program.Role) {
	for _, file := range e.Command.Files {
		if file.Path == e.Path {
			role |= file.Role
		}
	}
	return role
}

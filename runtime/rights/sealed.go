package rights

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/secret"
	"toolgate/runtime/wordlist"
)

// Sealable reports whether a call could run unasked, with its inline code sealed.
func Sealable(g *runtime.Gate, v runtime.Verdict) bool { return len(ToSeal(g, v)) > 0 }

// ToSeal returns the commands of the line that run inline code, if only the judge asks about a call, and only for that
// code.
func ToSeal(g *runtime.Gate, v runtime.Verdict) (commands []*op.Command) {
	if v.Mode != bundle.Confirm || !InForce(g.Bundle) || len(v.Operations) != 1 || v.Operations[0].Line == nil {
		return nil
	}
	for _, f := range v.Findings {
		if f.Mode == bundle.Allow || f.Cause == runtime.NoOpinion {
			continue
		}
		e := f.Effect
		isAboutCode := e != nil && e.Kind == bundle.RunUnknown && !e.Refused && isInlineCode(e.Command)
		if f.Cause != runtime.Judge || !isAboutCode {
			return nil
		}
	}
	// The judge names one concern once, though several commands may have it.
	for _, e := range v.Effects {
		if e.Kind == bundle.RunUnknown && isInlineCode(e.Command) && !slices.Contains(commands, e.Command.Outermost()) {
			commands = append(commands, e.Command.Outermost())
		}
	}
	if slices.ContainsFunc(commands, func(c *op.Command) bool { return !fitsSeal(g.Workspace, c, v) }) {
		return nil
	}
	return commands
}

// isInlineCode reports whether a command is an interpreter whose code is in the line.
func isInlineCode(c *op.Command) bool {
	if c == nil || c.InScript || c.Elsewhere || !c.Use.Traits.Is(program.Interpreter) || c.Use.Language().OfQueries() {
		return false
	}
	return c.Use.Has(program.Code) || c.Document != "" && !c.Use.NamesCode()
}

// fitsSeal reports whether a command can be wrapped by itself, is handed no secret, and is not seen to need more than a
// seal gives.
func fitsSeal(ws *paths.Workspace, outer *op.Command, v runtime.Verdict) bool {
	if !CanWrap(outer) {
		return false
	}
	for c := range op.All([]*op.Command{outer}) {
		changes := func(file op.File) bool { return file.Role.Is(program.Changes) && !file.Possible }
		isSecret := func(name string) bool { return secret.Name(name) || secret.Address(name) }
		if slices.ContainsFunc(c.Files, changes) || slices.ContainsFunc(c.Variables, isSecret) || len(c.Secrets) > 0 {
			return false
		}
		if dir := ws.Locate("/", c.Dir); !ws.Owns(&dir) {
			return false
		}
	}
	return !slices.ContainsFunc(v.Effects, func(e op.Effect) bool {
		isOwn := e.Command != nil && e.Command.Outermost() == outer
		return isOwn && e.Kind != bundle.RunUnknown || e.Kind == bundle.ReadSecret
	})
}

// Sealed returns the rights of sealed code, which writes only a folder of its own.
// It fails if the workspace is too large to find its secrets.
func (p *Planner) Sealed(commands []*op.Command, folder string) (r Rights, ok bool) {
	temp := p.temp() + "/" + folder
	r = Rights{Sealed: true, Temp: temp, Write: []string{temp}, NewFolders: []string{temp}}
	r.Hidden = slices.Clip(p.common.Hidden)
	readable := slices.Concat(p.roots(), p.expandAll(systemFolders), p.installations(), []string{temp})
	for c := range op.All(commands) {
		readable = append(readable, p.tempFilesOf(c)...)
	}
	for _, name := range readable {
		if name = p.ws.Resolve(name); p.common.Reads(name) && !paths.Holds(name, p.ws.RealHome()) {
			add(&r.Read, name)
		}
	}
	left := maxSealedEntries
	for _, root := range p.roots() {
		p.hideIn(&r, root, root, &left)
	}
	return r, left > 0 && !p.ws.Budget.Exhausted()
}

// installations returns the folders that hold those of the PATH, and so the interpreters' libraries: ~/.pyenv for
// ~/.pyenv/shims.
func (p *Planner) installations() (folders []string) {
	for _, folder := range p.path {
		above := path.Dir(folder)
		holdsData := paths.Holds(above, p.ws.RealHome()+"/.local/share")
		if holdsData || isOpen(p.ws, folder) || innermost(folder, p.roots()) != "" {
			above = folder
		}
		if innermost(above, p.roots()) == "" && len(Within(above, p.roots())) == 0 && !p.ws.IsTempFolder(above) {
			add(&folders, above)
		}
	}
	return folders
}

// tempFilesOf returns the temporary files that a command names. The line may not have made them yet.
func (p *Planner) tempFilesOf(c *op.Command) (names []string) {
	isBoundary := func(r rune) bool { return strings.ContainsRune(" \t\n'\"`,;()=", r) }
	for word := range strings.FieldsFuncSeq(strings.Join(c.Words, " ")+" "+c.Document, isBoundary) {
		if !paths.InTempFolder(word) {
			continue
		}
		if file := p.ws.Locate("/", word); p.ws.Owns(&file) && !file.Dir && !p.isGuarded(&file) {
			add(&names, file.Path)
		}
	}
	return names
}

// maxSealedEntries bounds the search for the workspace's secrets to some tens of milliseconds.
const maxSealedEntries = 50_000

// hideIn hides the files of secrets below a folder of the workspace, and those that a rule stops.
func (p *Planner) hideIn(r *Rights, root, folder string, left *int) {
	entries, err := p.ws.ReadDir(folder)
	if err != nil {
		r.Hidden = append(r.Hidden, folder)
	}
	for _, entry := range entries {
		if *left--; *left <= 0 {
			return
		}
		file := paths.Place{Path: folder + "/" + entry.Name(), Scope: bundle.Inside, Exists: true, Dir: entry.IsDir()}
		file.Name, _ = paths.Below(root, file.Path)
		file.Spelled = file.Name
		switch {
		case entry.Type() == fs.ModeSymlink:
			if target := p.ws.Locate("/", file.Path); !target.Dir && p.isGuarded(&file) {
				add(&r.Hidden, target.Path)
			}
		case p.isGuarded(&file):
			r.Hidden = append(r.Hidden, file.Path)
		case file.Dir && entry.Name() != ".git" && !wordlist.Has(paths.DependencyFolders, entry.Name()):
			p.hideIn(r, root, file.Path, left)
		}
	}
}

// isGuarded reports whether the gate would not let a file be read unasked.
func (p *Planner) isGuarded(file *paths.Place) bool {
	if secret.Holds(file) {
		return true
	}
	rules := p.gate.Bundle.Tool(bundle.ReadFile)
	hasSay := len(rules.Sets) > 0 || rules.Default.Mode >= bundle.Confirm || p.gate.Bundle.Fault(bundle.ReadFile) != nil
	return hasSay && !file.Dir && p.gate.Rule(bundle.ReadFile, file.Name, file.Scope) >= bundle.Confirm
}

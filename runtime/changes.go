package runtime

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// Changes are what a call may change on this machine's disk.
type Changes struct {
	Files    []Change
	Folders  []string // in which it may change files that it does not name
	Discards bool     // it is known to drop uncommitted work
}

// None is true of a call that only reads.
func (c *Changes) None() bool { return len(c.Files) == 0 && len(c.Folders) == 0 }

// A Change is a path that a call names.
type Change struct {
	Path  string // absolute and resolved
	Depth Depth
	Loses bool // it is deleted or overwritten, and not only moved or added to
}

// A Depth says how much of a folder may change. Each takes in the one before.
type Depth uint8

// The depths.
const (
	Itself    Depth = iota
	Unignored       // its files, but for those that git ignores
	AllFiles
	WithGit // and the repositories in it
)

// Changes returns what a verdict's call may change. It draws on a new budget.
func (v *Verdict) Changes(ws *paths.Workspace) Changes {
	ws.Budget = budget.Budget{}
	all := changeFinder{ws: ws}
	for i := range v.Operations {
		o := &v.Operations[i]
		for _, place := range o.Inputs {
			all.file(&op.File{Place: place, Role: roleOf(o.Tool)}, nil)
		}
		if o.Script != nil {
			for c := range op.All(o.Script.Commands) {
				all.command(c)
			}
		}
		if mayEditAnything(o) {
			all.anythingIn(ws.Cwd)
		}
	}
	if ws.Budget.Exhausted() {
		all.anythingIn(ws.Cwd)
	}
	all.Discards = slices.ContainsFunc(v.Effects, func(e op.Effect) bool { return e.Kind == bundle.DiscardWork })
	return all.Changes
}

// editingWords in the name of a tool that the gate cannot read say that it may change files.
const editingWords = "write edit replace patch insert delete remove move rename apply exec run shell"

func mayEditAnything(o *op.Operation) bool {
	if strings.HasPrefix(o.Tool, bundle.MCPPrefix) {
		name := strings.ToLower(o.Tool)
		return slices.ContainsFunc(strings.Fields(editingWords), func(word string) bool {
			return strings.Contains(name, word)
		})
	}
	// A language server names no file when it renames a symbol.
	namesNoFile := len(o.Inputs) == 0 && roleOf(o.Tool).Is(program.Changes)
	return namesNoFile || o.UnknownTool || o.Script != nil && len(o.Script.Doubts) > 0
}

// writesUnnamed is true of what unpacks an archive, compresses a file or leaves a backup, as sed -i.bak does,
// and of a container, which may have the project mounted.
func writesUnnamed(u *program.Use) bool {
	all := func(traits program.Trait) bool { return u.Traits&traits == traits }
	unpacks := all(program.Here|program.Recursive) && u.Has(program.Into) && !u.Has(program.Link)
	compresses := all(program.Stores) && u.Has(program.Edit)
	backsUp := slices.ContainsFunc(u.Args, func(a program.Arg) bool {
		return a.Role.Is(program.Suffix) && a.Text != ""
	})
	return unpacks || compresses || backsUp || all(program.Elsewhere|program.OnEngine) || u.Has(program.Mount)
}

type changeFinder struct {
	Changes
	ws *paths.Workspace
	at map[string]int // in Files
}

func (all *changeFinder) command(c *op.Command) {
	sure, possible := c.Use.Effects()
	writes := !c.Elsewhere && ((sure | possible).Is(program.Builds|program.DiscardWork) || writesUnnamed(&c.Use))
	if writes || len(c.Gaps) > 0 || c.RunsUnread() {
		all.anythingIn(c.Dir)
	}
	for i := range c.Files {
		all.file(&c.Files[i], c)
	}
	for _, reach := range c.Reached {
		for name := range reach.Paths {
			if !all.holds(name) {
				all.file(&op.File{Place: all.ws.LocateLink("/", name), Role: reach.Role}, c)
			}
		}
	}
	cleansIgnored := func(a program.Arg) bool { return a.Option == "-x" || a.Option == "-X" }
	if writes && c.Use.Name() == "git clean" && slices.ContainsFunc(c.Use.Args, cleansIgnored) {
		all.add(Change{Path: all.ws.Resolve(c.Dir), Depth: AllFiles, Loses: true})
	}
}

// holds reports whether a path lies in a folder of which all files are among the changes.
func (all *changeFinder) holds(name string) bool {
	for dir := path.Dir(name); len(dir) > 1; dir = path.Dir(dir) {
		if i, known := all.at[dir]; known && all.Files[i].Depth >= AllFiles {
			return true
		}
	}
	return false
}

// anythingIn adds the project, and the folder of the workspace or the repository that a command runs in if that is
// another.
func (all *changeFinder) anythingIn(dir string) {
	dir = all.ws.Resolve(dir)
	root, inside := all.ws.RootOf(dir)
	if !inside && !all.isScratch(dir) {
		root, _, _, _ = all.ws.Repository(dir)
	}
	for _, folder := range []string{all.ws.Root, cmp.Or(root, all.ws.Root)} {
		if !slices.Contains(all.Folders, folder) {
			all.Folders = append(all.Folders, folder)
		}
	}
}

func (all *changeFinder) isScratch(name string) bool {
	_, inside := all.ws.RootOf(name)
	return !inside && all.ws.Owns(&paths.Place{Path: name})
}

func (all *changeFinder) file(f *op.File, c *op.Command) {
	switch {
	case !f.Role.Is(program.Changes), f.Role == program.MakeDir && f.Dir,
		paths.Holds("/dev", f.Path) && !paths.InTempFolder(f.Path):
		return
	case f.Unknown:
		all.anythingIn(all.ws.Cwd)
		return
	}
	change := Change{Path: f.Path, Depth: depthOf(f, c), Loses: loses(f, c)}
	switch {
	case change.Depth == Unignored && f.Path == all.ws.Root:
		all.anythingIn(f.Path)
		return
	case change.Depth == Unignored && (paths.Holds(f.Path, all.ws.RealHome()) || all.ws.IsTempFolder(f.Path)):
		change.Depth = Itself // nearly all that lies there is of no concern to the call
	case change.Depth == WithGit && paths.Holds(f.Path, all.ws.Root):
		change.Depth = AllFiles
	}
	all.add(change)
	if f.Spelled != f.Name { // mv and sed -i replace a link, where other programs follow it
		if link := all.ws.LocateLink(all.ws.Root, f.Spelled); link.Exists {
			all.add(Change{Path: link.Path})
		}
	}
}

func depthOf(f *op.File, c *op.Command) Depth {
	chooses := c != nil && (c.Use.Has(program.Filter) || c.Use.Program() == "git" && !f.Role.Is(program.Move))
	switch {
	case f.Role == program.MakeDir:
		return Itself
	case f.Dir && (chooses || !f.Role.Is(program.Delete|program.Move)):
		return Unignored
	case f.Role.Is(program.Delete | program.Move):
		return WithGit
	}
	return AllFiles // it may become a folder
}

func loses(f *op.File, c *op.Command) bool {
	switch {
	case f.Possible || c != nil && c.Possible:
		return false
	case f.Dir:
		return f.Role.Is(program.Delete) && depthOf(f, c) == WithGit
	}
	// Of edits, sed -i rewrites a file; chmod, ln and a host's own tool do not.
	rewrites := c != nil && !c.Use.Traits.Is(program.Destructive|program.Stores)
	return f.Role.Is(program.Delete|program.Write|program.Into) || f.Role.Is(program.Edit) && rewrites
}

func (all *changeFinder) add(c Change) {
	if i, known := all.at[c.Path]; known {
		all.Files[i] = Change{c.Path, max(c.Depth, all.Files[i].Depth), c.Loses || all.Files[i].Loses}
	} else if c.Path != "" {
		if all.at == nil {
			all.at = map[string]int{}
		}
		all.at[c.Path], all.Files = len(all.Files), append(all.Files, c)
	}
}

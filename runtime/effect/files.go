package effect

import (
	"path"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/secret"
	"toolgate/runtime/wordlist"
)

// An access is one file, with what touches it.
type access struct {
	*op.File
	command *op.Command // nil for a host's own tool
	traits  program.Trait
}

func (a access) effect(kind bundle.Effect) op.Effect {
	target := a.Name
	if a.Unknown {
		target = strings.ReplaceAll(target, paths.Show(paths.Hole), paths.Hole)
		if a.UnknownPrefix && !paths.HasHole(target) {
			target = paths.Hole + target // it is only a variable's default
		}
	}
	e := does(a.command, kind, target)
	e.Scope, e.Path, e.Possible = a.Scope, a.Path, a.Possible || a.Unknown
	return e
}

// removes reports whether the file goes, with all that it holds.
func (a access) removes() bool {
	narrowed := a.command != nil && a.command.Use.Has(program.Filter) && a.Dir
	return !narrowed && (a.Everything || a.Role.Is(program.Delete|program.Move) && !a.Role.Is(program.Into))
}

func (a access) replaces() bool {
	return a.Role.Is(program.Write|program.Into) && !a.Dir && (a.Exists || !a.traits.Is(program.Recursive))
}

func (a access) losesDatabase() bool {
	isLost := a.Exists && !a.Dir && (a.Role.Is(program.Delete) || a.replaces())
	return isLost && op.IsDatabase(a.Name) && (!a.Below || !isGenerated(a.Name))
}

// isNewKey reports whether a program makes a file of secrets out of nothing, as ssh-keygen does. That destroys nothing.
func (a access) isNewKey() bool {
	c := a.command
	generates := c != nil && !c.Redirect && len(c.Files) == 1 && len(c.Input) == 0 && c.Document == "" && !connects(c)
	return generates && !a.Exists && a.Role.Is(program.Write) && secret.Holds(&a.Place)
}

func (a access) verb() string {
	switch {
	case a.Role.Is(program.Move) && !a.Role.Is(program.Into):
		return "moves"
	case a.removes():
		return "deletes"
	case a.Exists || a.Unknown:
		return "changes"
	}
	return "creates"
}

func (f *finder) file(file *op.File, c *op.Command) {
	a := access{File: file, command: c}
	if c != nil {
		a.traits = c.Use.Traits
	}
	isRead := file.Role.Is(program.Read|program.Move) && !file.Role.Is(program.Into|program.Loaded)
	isSourced := file.Role.Is(program.Loaded) && a.traits.Is(program.SameShell) && !c.InScript
	if isRead && secret.Holds(&file.Place) {
		f.secretFile(a)
	} else if isSourced && secret.Place(&file.Place) && f.isTraced(c) {
		f.add(a.effect(bundle.ReadSecret), "shows the secrets in %s, since set -x prints what is loaded")
	}
	switch host, isSocket := socket(file.Path); {
	case isSocket:
		if !isLoopback(host) {
			f.add(does(c, bundle.SendData, host), "")
		}
	case !file.Role.Is(program.Changes) && !file.Everything, file.Role == program.MakeDir && file.Dir:
	case file.Path == "" && !file.Unknown:
		if file.Scope == bundle.Outside { // ssh://host/file
			f.add(does(c, bundle.SendData, hostOf(file.Name)), "writes a file on")
		}
	case !wordlist.Has(terminals, file.Path):
		f.change(a)
	}
}

// terminals are the devices that only show or drop what is written to them.
const terminals = "/dev/tty /dev/null /dev/zero /dev/stdout /dev/stderr /dev/console"

func socket(name string) (host string, ok bool) {
	if !strings.HasPrefix(name, "/dev/tcp/") && !strings.HasPrefix(name, "/dev/udp/") {
		return "", false
	}
	host, _, _ = strings.Cut(name[len("/dev/tcp/"):], "/")
	return host, true
}

// generatedFolders hold what a build or a test makes again.
const generatedFolders = "build dist out target tmp temp cache coverage node_modules venv vendor obj bin " +
	"test tests fixtures testdata"

// isGenerated reports whether a file lies in a hidden folder or one of those, where a database is a tool's cache.
func isGenerated(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return strings.HasPrefix(part, ".") || wordlist.Has(generatedFolders, strings.ToLower(part))
	})
}

func (f *finder) change(a access) {
	owned := f.ws.Owns(&a.Place)
	if !owned && !a.Below { // else its folder has the effect
		f.outside(a)
	} else if owned && a.Scope != bundle.Inside { // in a temporary folder, a repository or a .env is the agent's own
		if a.removes() && f.ws.IsTempFolder(a.Path) && !a.Unknown {
			f.add(a.effect(bundle.ChangeOutside), "deletes other programs' files in")
		}
		return
	}
	switch {
	case a.Ignored && a.command != nil && staysSecret(a.command, f.ws):
	case secret.Place(&a.Place):
		f.add(a.effect(bundle.ChangeSecret), a.verb()+" the file of secrets")
	case RunsByItself(a.Name, a.Path, f.ws) && (!a.removes() || strings.Contains(a.Name, ".git/")):
		f.add(a.effect(bundle.PlantCode), a.verb()+" %s, which another program runs by itself")
	case isGitStore(a) || a.removes() && a.traits.Is(program.Wipes) && a.Scope == bundle.Inside && a.Name == "":
		e := a.effect(bundle.DiscardWork)
		e.Severe = a.removes() && !a.Role.Is(program.Move) && (a.Name == "" || a.Name == ".git")
		f.add(e, a.verb()+" %s, where git keeps history and uncommitted work")
	case a.traits.Is(program.Reverts) && a.Role.Is(program.Edit) && !a.Unchanged, isRestored(a):
		f.add(a.effect(bundle.DiscardWork), "discards the uncommitted changes to")
	case a.losesDatabase():
		e := a.effect(bundle.DestroyData)
		e.Scope, e.Path = bundle.Anywhere, ""
		f.add(e, a.verb()+" the database")
	}
}

// isRestored is true of `git show HEAD:main.go > main.go`, which is a checkout.
func isRestored(a access) bool {
	if a.command == nil || !a.Exists || !a.replaces() {
		return false
	}
	return slices.ContainsFunc(a.command.Input, func(from *op.Command) bool {
		return slices.ContainsFunc(values(from, program.InRevision), func(text string) bool {
			_, name, _ := strings.Cut(text, ":")
			return path.Clean(name) == a.Name
		})
	})
}

// isGitStore is true of .git and what it holds, but for the files that people mend by hand.
func isGitStore(a access) bool {
	_, below, ok := strings.Cut("/"+a.Name+"/", "/.git/")
	if below = strings.TrimSuffix(below, "/"); !ok || below == "" {
		return ok && a.removes() && !a.Below
	}
	first, _, _ := strings.Cut(below, "/")
	return !strings.HasSuffix(below, ".lock") && (wordlist.Has(gitStore, first) || paths.HasHole(a.Path))
}

const gitStore = "objects refs logs packed-refs HEAD ORIG_HEAD index shallow modules worktrees lfs reftable " +
	"rebase-merge rebase-apply"

// systemFolders are the top folders that the machine cannot do without.
const systemFolders = "bin boot dev etc lib lib64 opt private proc root sbin sys usr var System Library Applications"

func (f *finder) outside(a access) {
	e := a.effect(bundle.ChangeOutside)
	if a.Path == "" || a.Unknown {
		f.add(e, a.verb()+" a file that may lie outside the workspace:")
		return
	}
	inHome, isHome := paths.Below(f.ws.RealHome(), a.Path)
	top, below, _ := strings.Cut(a.Path[1:], "/")
	isSystem := !isHome && (wordlist.Has(systemFolders, top) || below == "" && a.removes())
	isTopOfHome := isHome && !strings.Contains(inHome, "/")
	isUsersSettings := isHome && strings.HasPrefix(inHome, ".") && (isTopOfHome || secret.Place(&a.Place))
	isMachinesSettings := isSystem && wordlist.Has("etc boot private", top) && (a.Exists || secret.Place(&a.Place))
	isSettings := isUsersSettings || isMachinesSettings
	isBroad := paths.Holds(a.Path, f.ws.Root) || isTopOfHome || isSystem && !strings.Contains(below, "/")
	whole := a.traits.Is(program.Recursive) && (a.removes() || a.Role.Is(program.Edit)) && !a.Role.Is(program.Move)

	e.Severe = inHome != ".cache" && (whole && isBroad || (a.replaces() || a.removes()) && isSettings && !a.isNewKey())
	f.add(e, a.verb()+" %s, outside the workspace")
	if top == "dev" && a.replaces() {
		e = op.Effect{Kind: bundle.DestroyData, Target: a.Path, Possible: a.Possible, Severe: true, Command: a.command}
		f.add(e, "overwrites the device")
	}
}

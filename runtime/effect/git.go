package effect

import (
	"errors"
	"path"
	"slices"
	"strconv"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/budget"
	"toolgate/runtime/document"
	"toolgate/runtime/gitconfig"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

// branchContext is the context of the programs that work on a repository.
const branchContext = "@branch"

// store returns the folder in which a command's repository keeps its refs. It is empty if that cannot be looked at.
func (f *finder) store(c *op.Command) string {
	if c.Elsewhere || paths.HasHole(c.Dir) {
		return ""
	}
	_, _, commonDir, _ := f.ws.Repository(f.ws.Resolve(c.Dir))
	return commonDir
}

// operandsOf returns those of the commands before c that are one subcommand of its own program, such as tag.
func (f *finder) operandsOf(c *op.Command, subcommand string) (all [][]string) {
	for other := range f.before(c) {
		if other.Use.Program() != c.Use.Program() || other.Use.Name() != c.Use.Program()+" "+subcommand {
			continue
		}
		var operands []string
		for _, arg := range other.Use.Args {
			if arg.Option == "" {
				operands = append(operands, arg.Text)
			}
		}
		all = append(all, operands)
	}
	return all
}

// refs returns the names below refs/KIND/ in a command's repository, loose and packed.
func (f *finder) refs(c *op.Command, kind string) []string {
	store := f.store(c)
	if store == "" {
		return nil
	}
	type key struct{ store, kind string }
	return paths.Cached(f.ws, key{store, kind}, func() (names []string) {
		for folders := []string{""}; len(folders) > 0; folders = folders[1:] {
			entries, _ := f.ws.ReadDir(store + "/refs/" + kind + "/" + folders[0]) // all may be packed
			for _, entry := range entries {
				if entry.IsDir() {
					folders = append(folders, folders[0]+entry.Name()+"/")
				} else {
					names = append(names, folders[0]+entry.Name())
				}
			}
		}
		packed, _ := document.Text(f.ws, store+"/packed-refs") // all may be loose
		for line := range strings.Lines(packed) {
			if _, name, ok := strings.Cut(strings.TrimSpace(line), " refs/"+kind+"/"); ok {
				names = append(names, name)
			}
		}
		slices.Sort(names)
		return slices.Compact(names)
	})
}

// tags returns the repository's, and those that the line has made.
func (f *finder) tags(c *op.Command) []string {
	names := slices.Clip(f.refs(c, "tags"))
	for _, operands := range f.operandsOf(c, "tag") {
		names = append(names, operands[:min(1, len(operands))]...)
	}
	return names
}

// knowsRefs is false where a repository keeps its refs in tables, or has more than are read.
func (f *finder) knowsRefs(c *op.Command) bool {
	store := f.store(c)
	if store == "" {
		return true // so there are none
	}
	_, err := document.Text(f.ws, store+"/packed-refs")
	return !errors.Is(err, document.ErrHuge) && !f.ws.Locate(store, "reftable").Exists
}

func (f *finder) isBranch(c *op.Command, name string) bool {
	if program.IsMainBranch(name) || slices.Contains(f.contexts(c), name) {
		return true
	}
	_, found := slices.BinarySearch(f.refs(c, "heads"), name)
	return found
}

// isTag is also true of a version, which a tool such as npm version may just have made a tag of.
func (f *finder) isTag(c *op.Command, name string) bool {
	major, rest, dotted := strings.Cut(strings.TrimPrefix(name, "v"), ".")
	isVersion := dotted && isNumber(major) && isNumber(rest[:min(1, len(rest))])
	if isVersion || strings.HasPrefix(name, "v"+paths.Hole) {
		return true
	}
	tags := f.tags(c)
	return f.ws.Budget.Spend(len(tags)*budget.Scan) && slices.Contains(tags, name)
}

// addedRemote returns the address that the line has given a remote, or else the name as it is.
func (f *finder) addedRemote(c *op.Command, name string) string {
	for _, operands := range slices.Backward(f.operandsOf(c, "remote add")) {
		if len(operands) > 1 && operands[0] == name {
			return operands[len(operands)-1]
		}
	}
	return name
}

// isRemote reports whether an address is that of one of the repository's remotes, by whichever protocol.
func (f *finder) isRemote(c *op.Command, address string) bool {
	if f.store(c) == "" || paths.HasHole(repositoryOf(address)) {
		return false
	}
	for key, url := range gitconfig.Read(f.ws, c.Dir) {
		isURL := strings.HasPrefix(key, "remote.") && wordlist.Has(".url .pushurl", path.Ext(key))
		if isURL && repositoryOf(url) == repositoryOf(address) {
			return true
		}
	}
	return false
}

// keepsRemote is true of a set-url that only changes the protocol by which a remote is reached.
func (f *finder) keepsRemote(c *op.Command) bool {
	args := c.Use.Args
	return c.Use.Name() == c.Use.Program()+" remote set-url" && len(args) == 2 && args[0].Option == "" &&
		program.IsRemote(args[1].Text) && f.store(c) != "" &&
		repositoryOf(gitconfig.Read(f.ws, c.Dir)["remote."+args[0].Text+".url"]) == repositoryOf(args[1].Text)
}

// repositoryOf returns HOST/PATH for both https://me@HOST/PATH.git and git@HOST:PATH.
func repositoryOf(address string) string {
	_, name, _ := strings.Cut(address, ":")
	if rest, ok := strings.CutPrefix(name, "//"); ok {
		_, name, _ = strings.Cut(rest, "/")
	}
	return hostOf(address) + "/" + strings.TrimSuffix(strings.Trim(name, "/"), ".git")
}

// popsStash finds a pop of a stash that was made on another branch. All worktrees share their stashes, so it may be
// another's work.
func (f *finder) popsStash(c *op.Command) {
	store := f.store(c)
	if store == "" || c.Use.Name() != c.Use.Program()+" stash pop" || c.Use.OnlyReports() {
		return
	}
	back := 0
	if at := slices.IndexFunc(c.Use.Args, func(arg program.Arg) bool { return arg.Option == "" }); at >= 0 {
		number := strings.TrimSuffix(strings.TrimPrefix(c.Use.Args[at].Text, "stash@{"), "}")
		back, _ = strconv.Atoi(number) // one that is only known at run time may be the newest
	}
	for other := range f.before(c) {
		switch strings.TrimPrefix(other.Use.Name(), c.Use.Program()+" ") {
		case "stash", "stash push", "stash save":
			back--
		case "stash pop", "stash drop":
			back++
		}
	}
	log, _ := document.Text(f.ws, store+"/logs/refs/stash") // with no stash, nothing is popped
	stashes := slices.Collect(strings.Lines(log))
	if back < 0 || back >= len(stashes) {
		return
	}
	_, message, _ := strings.Cut(stashes[len(stashes)-1-back], "\t")
	madeOn, _, _ := strings.Cut(message, ":")
	branch, named := strings.CutPrefix(strings.Replace(madeOn, "WIP on ", "On ", 1), "On ")
	if named && branch != "(no branch)" && !slices.Contains(f.contexts(c), branch) {
		e := does(c, bundle.DiscardWork, "stash of "+branch)
		f.add(e, "takes work that was put aside on another branch, maybe in another worktree: the")
	}
}

// settings finds the settings of git that make it run other code.
func (f *finder) settings(c *op.Command, stated program.Behavior) {
	if !c.Use.Has(program.Setting) {
		return
	}
	for i, arg := range c.Use.Args {
		if !arg.Role.Is(program.Setting) || arg.Option == "" && !stated.Is(program.Builds|program.Effects) {
			continue
		}
		setting := arg.Text
		if arg.Option == "" && i+1 < len(c.Use.Args) && c.Use.Args[i+1].Option == "" {
			setting += "=" + c.Use.Args[i+1].Text
		}
		if !program.InertSetting(setting) && (!c.InScript || !isOwnHooks(setting)) {
			key, _, _ := strings.Cut(setting, "=")
			f.add(does(c, bundle.PlantCode, key), "can make git run other code, by setting")
		}
	}
}

// isOwnHooks is true of what a project's prepare script does to turn on the hooks that it ships.
func isOwnHooks(setting string) bool {
	folder, ok := strings.CutPrefix(strings.ToLower(setting), "core.hookspath=")
	return ok && !path.IsAbs(folder) && !strings.Contains(folder, "..")
}

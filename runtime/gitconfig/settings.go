// Package gitconfig reads the little of git's files on which a command's meaning depends: its settings and its branch.
package gitconfig

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
)

const (
	// maxFile is far above the size of a real configuration.
	maxFile = 1 << 20
	// maxIncludes is git's own limit on their depth.
	maxIncludes = 10
)

// read returns a file's first bytes: one more than the limit, if it has more.
func read(ws *paths.Workspace, name string, limit int) string {
	if !ws.Locate("/", name).Exists || !ws.Budget.Spend(10*budget.Lookup) {
		return ""
	}
	text, _ := paths.ReadFile(name, limit) // what cannot be read, git cannot read either
	if !ws.Budget.Spend(len(text) * budget.Byte) {
		return ""
	}
	return string(text)
}

// Read returns the settings that hold in a folder. Keys are as `git config --list` spells them.
// The caller must not change them.
func Read(ws *paths.Workspace, dir string) map[string]string {
	type key string
	return paths.Cached(ws, key(dir), func() map[string]string {
		r := reader{ws: ws, dir: dir}
		if r.all(); r.asksForRemotes { // such a condition sees the remotes of all files, also of later ones
			r.remotes = r.settings
			r.all()
		}
		return r.settings
	})
}

type reader struct {
	ws                *paths.Workspace
	dir, gitDir       string
	settings, remotes map[string]string
	asksForRemotes    bool
}

// all reads the files and then the environment, each over those before it.
func (r *reader) all() {
	getenv := r.ws.Getenv
	r.settings = map[string]string{}
	_, gitDir, commonDir, inRepository := r.ws.Repository(r.ws.Resolve(r.dir))
	r.gitDir = gitDir
	if off, _ := strconv.ParseBool(getenv("GIT_CONFIG_NOSYSTEM")); !off {
		r.file(cmp.Or(getenv("GIT_CONFIG_SYSTEM"), "/etc/gitconfig"), 0)
	}
	if global := getenv("GIT_CONFIG_GLOBAL"); global != "" {
		r.file(paths.Join(r.dir, global), 0)
	} else {
		r.file(cmp.Or(getenv("XDG_CONFIG_HOME"), r.ws.Home+"/.config")+"/git/config", 0)
		r.file(r.ws.Home+"/.gitconfig", 0)
	}
	if inRepository {
		r.file(commonDir+"/config", 0)
		if r.settings["extensions.worktreeconfig"] != "" {
			r.file(gitDir+"/config.worktree", 0)
		}
	}
	count, _ := strconv.Atoi(getenv("GIT_CONFIG_COUNT"))
	for i := 0; i < count && r.ws.Budget.Spend(budget.Kept); i++ {
		n := strconv.Itoa(i)
		r.set(getenv("GIT_CONFIG_KEY_"+n), getenv("GIT_CONFIG_VALUE_"+n), "/", 0)
	}
}

func (r *reader) file(name string, depth int) {
	text := read(r.ws, name, maxFile)
	if len(text) > maxFile || depth > maxIncludes {
		r.ws.Budget.Exhaust()
		return
	}
	for key, value := range parse(text) {
		r.set(key, value, path.Dir(name), depth)
	}
}

// set takes one setting of a file in a folder.
func (r *reader) set(key, value, folder string, depth int) {
	first, last := strings.IndexByte(key, '.'), strings.LastIndexByte(key, '.')
	if first < 0 || !r.ws.Budget.Spend(budget.Word+len(key)*budget.Byte) {
		return
	}
	section, middle, name := strings.ToLower(key[:first]), key[first:last], strings.ToLower(key[last:])
	r.settings[section+middle+name] = value
	sub := strings.TrimPrefix(middle, ".")
	switch {
	case section == "alias" && sub != "" && name == ".command":
		r.settings["alias."+strings.ToLower(sub)] = value
	case name != ".path":
	case section == "include" && sub == "", section == "includeif" && r.holds(sub, folder):
		r.file(paths.Join(folder, r.withHome(value)), depth+1)
	}
}

func (r *reader) withHome(name string) string {
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		return r.ws.Home + "/" + rest
	}
	return name
}

// holds reports whether the condition of an includeIf does. To git, one that it does not know is false.
func (r *reader) holds(condition, folder string) bool {
	kind, pattern, _ := strings.Cut(condition, ":")
	if strings.HasSuffix(pattern, "/") {
		pattern += "**"
	}
	switch kind {
	case "gitdir":
		return r.matches(r.folderPattern(pattern, folder), r.gitDir)
	case "gitdir/i":
		return r.matches(strings.ToLower(r.folderPattern(pattern, folder)), strings.ToLower(r.gitDir))
	case "onbranch":
		return r.matches(pattern, Branch(r.ws, r.dir))
	case "hasconfig":
		r.asksForRemotes = true
		r.ws.Budget.Spend(len(r.remotes) * budget.Word)
		for key, url := range r.remotes {
			isURL := strings.HasPrefix(key, "remote.") && strings.HasSuffix(key, ".url")
			if isURL && r.matches(strings.TrimPrefix(pattern, "remote.*.url:"), url) {
				return true
			}
		}
	}
	return false
}

// folderPattern makes a pattern absolute, and resolves the links before its first wildcard.
func (r *reader) folderPattern(pattern, folder string) string {
	pattern = r.withHome(pattern)
	if strings.HasPrefix(pattern, "./") {
		pattern = folder + pattern[1:]
	}
	if !path.IsAbs(pattern) {
		return "**/" + pattern
	}
	base, rest := doublestar.SplitPattern(pattern)
	return path.Join(r.ws.Resolve(base), rest)
}

func (r *reader) matches(pattern, name string) bool {
	steps := len(pattern) * len(name) << min(strings.Count(pattern, "**")+strings.Count(pattern, "{"), 30)
	return name != "" && r.ws.Budget.Spend(steps) && doublestar.MatchUnvalidated(pattern, name)
}

package tree

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/git-pkgs/gitignore"

	"toolgate/runtime/budget"
	"toolgate/runtime/gitconfig"
	"toolgate/runtime/paths"
)

// maxIgnoreFile is a hundred times the size of a long one.
const maxIgnoreFile = 1 << 20

// rules are the lines of ignore files of one kind. They see absolute paths.
type rules struct {
	gitignore.Matcher
	count int
}

// An ignoring is a way to read ignore files.
type ignoring struct {
	git      bool
	anywhere bool   // a .gitignore of the workspace counts even outside a repository
	entered  bool   // a folder that the walk is in hides nothing, though it be ignored: rg x dist searches dist
	names    string // of the other ignore files, such as .ignore, strongest first
}

// ignores tests paths against the ignore files of their folders, which it reads as it meets them.
type ignores struct {
	*Disk
	how     ignoring
	written func(name string) (text string, ok bool) // nil, or what the line has put into a file

	others []rules           // for each of how.names
	git    map[string]*rules // by folder; nil where git's rules do not hold
}

func (d *Disk) ignoring(how ignoring) *ignores {
	known := d.ignores[how]
	if known == nil {
		known = &ignores{how: how, others: make([]rules, len(strings.Fields(how.names)))}
		remember(d, &d.ignores, how, known)
	}
	known.Disk = d
	return known
}

// verdict returns Yes for a path that is ignored, No for one that a ! line lets in, and Maybe if no line fits.
func (g *ignores) verdict(e Entry) Truth {
	git := g.load(e.folder())
	for i := range g.others {
		if verdict := g.match(&g.others[i], e.Path, e.IsDir()); verdict != Maybe {
			return verdict
		}
	}
	return g.match(git, e.Path, e.IsDir())
}

func (g *ignores) match(r *rules, name string, isDir bool) Truth {
	if r == nil || r.count == 0 || !g.ws.Budget.Walk(budget.Word+r.count*len(name)) {
		return Maybe
	}
	if isDir {
		name += "/"
	}
	if result := r.MatchDetail(name[1:]); result.Matched {
		return TruthOf(result.Ignored)
	}
	return Maybe
}

// load reads the ignore files of a folder, after those above it, and returns git's rules there.
func (g *ignores) load(dir string) *rules {
	git, loaded := g.git[dir]
	if loaded {
		return git
	}
	repo := g.repositoryOf(dir)
	isTop := repo != nil && repo.top == dir
	if dir != "/" && (!isTop || g.how.names != "") { // git reads nothing above its repository
		git = g.load(parent(dir))
	}
	if g.how.git {
		git = g.gitRules(dir, git)
	}
	g.enter(git, dir, ".gitignore")
	for i, name := range strings.Fields(g.how.names) {
		g.enter(&g.others[i], dir, name)
	}
	remember(g.Disk, &g.git, dir, git)
	if g.ws.Budget.Exhausted() { // a file may have been left out
		delete(g.ignores, g.how)
	}
	return git
}

// gitRules begins anew at the top of each repository.
func (g *ignores) gitRules(dir string, above *rules) *rules {
	if repo := g.repositoryOf(dir); repo != nil && repo.top == dir {
		r := new(rules)
		g.add(r, dir, g.globalExcludes(repo))
		g.add(r, dir, repo.commonDir+"/info/exclude")
		return r
	}
	if root, inside := g.ws.RootOf(dir); above == nil && g.how.anywhere && inside && root == dir {
		return new(rules)
	}
	return above
}

func (g *ignores) enter(r *rules, dir, name string) {
	if r == nil {
		return
	}
	if g.how.entered && dir != "/" && g.match(r, dir, true) == Yes {
		r.AddPatterns([]byte("!"+escape(dir)+"/"), "")
		delete(g.ignores, g.how) // that holds for this walk alone
	}
	if g.written != nil {
		if text, ok := g.written(dir + "/" + name); ok {
			g.addText(r, dir, []byte(text))
			return
		}
	}
	if g.holds(dir, name) && !g.ws.IsLink(dir+"/"+name) { // git follows no link to one
		g.add(r, dir, dir+"/"+name)
	}
}

func (g *ignores) add(r *rules, dir, file string) {
	if !g.ws.Locate("/", file).Exists {
		return
	}
	if data, ok := g.contents(file, maxIgnoreFile); ok {
		g.addText(r, dir, data)
	}
}

func (g *ignores) addText(r *rules, dir string, data []byte) {
	if !g.how.entered { // git skips a BOM, and only recent versions of rg do
		data = bytes.TrimPrefix(data, []byte(bom))
	}
	if g.ws.Budget.Spend(len(data) * 3 * budget.Byte) {
		r.AddPatterns(data, dir[1:])
		r.count += 1 + bytes.Count(data, []byte("\n")) - bytes.Count(data, []byte("\n#"))
	}
}

// globalExcludes returns the path of the user's own ignore file.
func (d *Disk) globalExcludes(repo *repository) string {
	name := cmp.Or(gitconfig.Read(d.ws, repo.top)["core.excludesfile"], d.gitHome()+"/ignore")
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		return d.ws.Home + "/" + rest
	}
	return paths.Join(repo.top, name)
}

// gitHome returns the folder of the user's own files for git.
func (d *Disk) gitHome() string {
	return cmp.Or(d.ws.Getenv("XDG_CONFIG_HOME"), d.ws.Home+"/.config") + "/git"
}

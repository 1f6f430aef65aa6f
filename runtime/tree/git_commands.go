package tree

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/shell"
)

// addStaged adds the guarded files that git add takes from folders, and git commit -a from the repository.
func (l *line) addStaged(c *op.Command) {
	o := optionsOf(c)
	if !o.Is(program.Descends) || o.Is(program.ListsOnly) || paths.HasHole(c.Dir) {
		return
	}
	// The command has the files that it names already, those of a listing too.
	isNamed := func(word string) bool {
		_, _, _, isListing := shell.CutListing(word)
		place := l.ws.LocateLink(c.Dir, word)
		return isListing || !place.Unknown && !place.Dir && !strings.ContainsAny(word, `:*?[\`)
	}
	staged := gitFiles{dir: l.ws.Resolve(c.Dir), fromTop: o.Is(program.FromTop), status: modified}
	staged.pathspecs = slices.DeleteFunc(slices.Clone(o.operands), isNamed)
	if len(staged.pathspecs) == 0 && (len(o.operands) > 0 || !staged.fromTop) {
		return
	}
	if o.Is(program.InUntracked) && !o.Is(program.InTracked) {
		staged.status |= untracked
		if o.Is(program.InIgnored) {
			staged.status |= ignored
		}
	}
	if l.changesIgnoreFiles() { // as in echo .env >> .gitignore && git add .
		staged.written = l.view.Written
	}
	g := l.guard(l.interest, program.Read, secrets)
	isFile := func(e Entry) Truth { return TruthOf(e.Type == 0 && l.ws.Locate("/", e.Path).Exists) }
	c.Files = append(c.Files, g.gather(keep(l.inGit(staged, g, g.wants), isFile))...)
}

// pathspecs tells the paths among git's operands from the revisions, and reports whether there are any of those.
func (l *line) pathspecs(c *op.Command, operands []string) (specs []string, revisions bool) {
	if dashes := slices.Index(c.Words, "--"); dashes >= 0 && len(c.Words)-dashes-1 <= len(operands) {
		specs = c.Words[dashes+1:]
		return specs, len(specs) < len(operands)
	}
	for i, operand := range operands {
		if strings.HasPrefix(operand, ":") || shell.IsPattern(operand) || l.ws.LocateLink(c.Dir, operand).Exists {
			return operands[i:], i > 0
		}
	}
	return nil, len(operands) > 0
}

// markUnchanged marks the files of git restore and its like that have nothing to lose. It reports whether all are such.
func (l *line) markUnchanged(c *op.Command) bool {
	namesTree := func(word string) bool { return strings.HasPrefix(word, "--work-tree") }
	if l.view.Getenv(c, "GIT_WORK_TREE") != "" || slices.ContainsFunc(c.Words, namesTree) { // its files lie elsewhere
		return false
	}
	if l.worked || !l.interest.Effect(bundle.DiscardWork) {
		return false
	}
	// With no option and no revision, the files come from the index, which stays as it is.
	fromIndex := !slices.ContainsFunc(c.Use.Args, func(arg program.Arg) bool {
		isOwn := !slices.Contains(c.Use.Globals, arg.Word)
		return isOwn && (arg.Option != "" || !l.ws.LocateLink(c.Dir, arg.Text).Exists)
	})
	for i := range c.Files {
		file := &c.Files[i]
		touched := func(name string) bool { return paths.Holds(name, file.Path) || paths.Holds(file.Path, name) }
		if file.Role.Is(program.Edit) && !file.Unknown && !l.view.HasChanged(touched) {
			file.Unchanged = l.isUnchanged(file.Place, fromIndex)
		}
	}
	return len(c.Files) > 0 && !slices.ContainsFunc(c.Files, func(file op.File) bool { return !file.Unchanged })
}

// isUnchanged reports whether git holds the work of a tracked file, or of all those in a folder.
// One that is missing has none.
// Another revision may also replace what is staged, and untracked files in a folder.
func (d *Disk) isUnchanged(place paths.Place, fromIndex bool) bool {
	repo := d.repositoryOf(parent(place.Path))
	if place.Dir {
		repo = d.repositoryOf(place.Path)
	}
	if repo == nil || place.Dir && !fromIndex {
		return false
	}
	d.loadIndex(repo)
	name, _ := paths.Below(repo.top, place.Path)
	var files comparison
	tracked, index := false, beginning(repo.files, name)
	for i := range index {
		e := repo.entry(&index[i])
		if !paths.Holds(place.Path, e.Path) || e.IsDir() {
			continue
		}
		if !d.ws.Budget.Walk(stepsPerStat) || !fromIndex && d.isStaged(repo, &index[i]) {
			return false
		}
		files.add(candidate{path: e.Path, repo: repo, tracked: &index[i]})
		tracked = true
	}
	holdsWork := func(c candidate) bool { // so does a file that stands where its folder was
		_, err := os.Lstat(c.path)
		return !errors.Is(err, fs.ErrNotExist)
	}
	return tracked && !slices.ContainsFunc(files.finish(d), holdsWork)
}

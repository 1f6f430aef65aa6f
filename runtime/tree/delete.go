package tree

import (
	"fmt"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/shell"
)

// A deletion gathers what a command deletes through folders and listings: the guarded files, and those
// that git cannot restore.
type deletion struct {
	*Disk
	command *op.Command
	guard   *guard
	weighs  bool             // the policy asks what git cannot restore
	spared  func(Entry) bool // nil, or true for what does not go after all

	tracked comparison
	lost    []Entry
}

func (l *line) deletion(c *op.Command) *deletion {
	g := l.guard(l.interest, program.Delete, secrets)
	return &deletion{Disk: l.Disk, command: c, guard: g, weighs: l.interest.Effect(bundle.DiscardWork)}
}

// addDeleted takes what earlier commands have moved into account.
func (l *line) addDeleted(c *op.Command, roots Entries, under paths.Place) {
	del, moves := l.deletion(c), l.view.Moves()
	if del.guard == nil && !del.weighs {
		return
	}
	del.guard.under(under)
	isMovedAway := func(e Entry) bool {
		takes := func(m shell.Move) bool { return m.From == e.Path && !m.Fails }
		return l.ws.Budget.Spend(len(moves)*len(e.Path)/4) && slices.ContainsFunc(moves, takes)
	}
	takesFolders := c.Use.Traits.Is(program.Recursive) && !c.Use.Has(program.Exec|program.Filter)
	for root := range roots {
		del.spared = isMovedAway
		if takesFolders || !root.IsDir() {
			del.take(root)
		}
		del.spared = nil
		for _, move := range moves {
			if l.ws.Budget.Spend(len(root.Path)) && paths.Holds(root.Path, move.To) {
				del.take(l.At("/", move.From))
			}
		}
	}
	del.report(under)
}

// addDeletedByFind adds the files of -delete. It leaves a folder that is not empty.
func (l *line) addDeletedByFind(c *op.Command) {
	if !l.ws.Budget.Spend(len(c.Words) * budget.Kept) {
		return
	}
	s := l.reaching(c, parseFind(c.Words), func(action program.Primary) bool { return action == program.FindDelete })
	s.whole, s.samples = nil, slices.DeleteFunc(s.samples, paths.HasHole) // its roots have met the floors
	s = s.keeping(func(e Entry) Truth { return TruthOf(!e.IsDir()) })
	l.Open(c, program.Delete, l.word(s), false, c.Dir)
}

// addDeletedBySync adds what rsync --delete removes from a folder.
// A source that is remote, or yet to be made, may lack any file.
func (l *line) addDeletedBySync(c *op.Command, from Entry, to paths.Place) {
	o := optionsOf(c)
	if o.Is(program.ListsOnly) {
		return
	}
	del, excludes := l.deletion(c), o.copyExcludes(l.Disk, c)
	del.spared = func(e Entry) bool {
		isReplaced := !e.IsDir() && l.ws.LocateLink("/", from.Path+e.Path[len(to.Path):]).Exists
		return isReplaced || e.Depth > 0 && excludes != nil && excludes(e)
	}
	root := l.At("/", to.Path).Named("")
	root.Unsure = !from.Exists()
	del.take(root)
	del.report(to)
}

// take adds an entry and all below it.
func (del *deletion) take(root Entry) {
	weighs, only := del.weighs && !del.isTemporary(root.Path), del.guard
	if weighs {
		only = nil
	} else if only == nil {
		return
	}
	ignored := "" // the folder in which nothing is a loss
	del.walk(root, false, only, func(e Entry) step {
		if del.spared != nil && del.spared(e) || del.isCache(e) {
			return skip
		}
		if !e.IsDir() {
			del.guard.add(e)
		}
		if ignored != "" && (!paths.Holds(ignored, e.Path) || e.IsDir() && del.isWorktree(e.Path)) {
			ignored = ""
		}
		isGit := e.Base() == ".git"
		switch {
		case !weighs || ignored != "":
		case isGit && e.IsDir(): // a repository's history goes too
			del.lost = append(del.lost, e)
		case isGit:
		case e.Type == 0: // a link, a socket and their like hold no work
			del.weigh(e)
		case e.IsDir() && del.WorthOf(e) >= Unwatched:
			ignored = e.Path
		}
		if isGit {
			return skip
		}
		return enter
	})
}

// weigh notes a file unless it can be restored or is ignored.
func (del *deletion) weigh(e Entry) {
	if c := del.inIndex(e); c.tracked != nil {
		if del.ws.Budget.Walk(stepsPerStat) {
			del.tracked.add(c)
		}
		return
	}
	name, inside := del.relative(e.Path)
	inGit := strings.Contains(e.Path, "/.git/")
	switch {
	case inGit && strings.HasSuffix(e.Path, ".lock"):
	case !inGit && del.command.InScript && inside && hasPart(name, outputs): // the script knows what it has built
	case inGit || del.WorthOf(e) == Loose:
		del.lost = append(del.lost, e)
	}
}

// maxNamed is how many files a sentence names.
const maxNamed = 3

// report tells the command what has been gathered in a folder.
func (del *deletion) report(folder paths.Place) {
	c, lost := del.command, del.lost
	if del.guard != nil {
		c.Files = append(c.Files, del.guard.files...)
	}
	for _, changed := range del.tracked.finish(del.Disk) {
		lost = append(lost, Entry{Path: changed.path, Unsure: changed.unsure})
	}
	if len(lost) == 0 {
		return
	}
	possible := !slices.ContainsFunc(lost, func(e Entry) bool { return !e.Unsure })
	slices.SortFunc(lost, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) })
	lost = slices.CompactFunc(lost, func(a, b Entry) bool { return a.Path == b.Path })
	var names []string
	for _, e := range lost[:min(len(lost), maxNamed)] {
		name, _ := del.relative(e.Path)
		names = append(names, name)
	}
	files := "files"
	if len(lost) == 1 {
		files = "file"
	} else if len(lost) > maxNamed {
		names = append(names, "...")
	}
	detail := fmt.Sprintf("%d %s that git cannot restore: %s", len(lost), files, strings.Join(names, ", "))
	c.Facts = append(c.Facts, op.Fact{Kind: op.LosesFiles, Place: folder, Detail: detail, Possible: possible})
}

package tree

import (
	"path"
	"slices"

	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/shell"
	"toolgate/runtime/wordlist"
)

// A line follows the commands of one command line into folders.
type line struct {
	*Disk
	view     shell.View
	interest op.Interest

	listings []listing
	printed  map[*op.Command]string // so that each round of a loop gets the same listing
	stages   int                    // how deep listedBy is in a pipeline
	worked   bool                   // some command may have changed files that it does not name, as git stash pop does
}

// Follow returns what a shell asks about the folders of a line.
func Follow(view shell.View, interest op.Interest) shell.Folders {
	return &line{Disk: New(view.Workspace()), view: view, interest: interest}
}

func (l *line) Below(c *op.Command) {
	var kind program.WalkKind
	if walk := program.WalkOf(&c.Use); walk != nil {
		kind = walk.Kind
	}
	if len(c.Input) > 0 && kind == program.WalkCopy {
		l.addArchived(c)
	}
	switch {
	case isSearch(kind):
		l.addSearch(c)
	case kind == program.WalkGitAdd:
		l.addStaged(c)
	case !c.Use.Traits.Is(program.Recursive):
	case kind == program.WalkFind:
		l.addDeletedByFind(c)
	default:
		l.addBelowOperands(c)
	}
	l.markIgnored(c)
	if !c.Use.Traits.Is(program.Reverts) || !l.markUnchanged(c) {
		sure, possible := c.Use.Effects()
		works := len(c.Use.Chain) == 0 || c.RunsUnread() || (sure | possible).Is(program.Builds|program.DiscardWork)
		l.worked = l.worked || works
	}
}

func (l *line) addBelowOperands(c *op.Command) {
	var matches []Entry // the files of rm -r src/*, which the command does not name
	for _, file := range slices.Clone(c.Files) {
		deletes := file.Role.Is(program.Delete)
		switch {
		case file.Below || file.Unknown || file.Role.Is(program.Into|program.Link):
		case deletes && paths.Holds(file.Path, l.ws.RealHome()), // a floor denies these
			deletes && paths.Holds(file.Path, path.Dir(l.ws.Root)):
		case file.Dir || deletes && !file.Exists && len(l.view.Moves()) > 0:
			l.addBelow(c, file.Role, Only(l.spelled(c, &file)), file.Place)
		case deletes && file.Exists && !l.isSpelledOut(c, &file):
			matches = append(matches, l.At("/", file.Path))
		}
	}
	if len(matches) > 0 {
		l.addDeleted(c, slices.Values(matches), l.ws.Locate("/", parent(matches[0].Path)))
	}
}

// addBelow adds what a command that copies, moves or deletes some entries does to the files in them.
func (l *line) addBelow(c *op.Command, role program.Role, roots Entries, under paths.Place) {
	if role.Is(program.Read) || role.Is(program.Move) && !role.Is(program.Into) {
		l.addCopied(c, role&(program.Read|program.Move|program.Sent), roots, under)
	}
	// What tar --remove-files deletes is in its archive.
	if role.Is(program.Delete) && !role.Is(program.Into|program.Read) {
		l.addDeleted(c, roots, under)
	}
}

func (l *line) isSpelledOut(c *op.Command, file *op.File) bool {
	name := base(file.Path)
	names := func(word string) bool { return path.Base(word) == name }
	return l.ws.Budget.Spend(len(c.Words)*len(name)) && slices.ContainsFunc(c.Words, names)
}

// maxSpelled is how many arguments are searched for a file's name.
const maxSpelled = 32

// spelled returns a command's file under the name that it is given, which is what globs and excludes see.
func (l *line) spelled(c *op.Command, file *op.File) Entry {
	e, dir := l.At("/", file.Path), c.Dir
	for _, arg := range c.Use.Args[:min(len(c.Use.Args), maxSpelled)] {
		if arg.Role.Is(program.Base) {
			dir = paths.Join(dir, arg.Text)
		} else if arg.Option == "" && arg.Role.Is(program.Files) && l.ws.Locate(dir, arg.Text).Path == file.Path {
			return e.Named(arg.Text)
		}
	}
	if name, ok := paths.Below(l.ws.Resolve(dir), file.Path); ok && name != "" {
		return e.Named(name)
	}
	return e
}

// changesIgnoreFiles reports whether an earlier command may have changed what is ignored.
func (l *line) changesIgnoreFiles() bool {
	const ignoreFiles = ".gitignore .ignore .rgignore .fdignore"
	return l.view.HasChanged(func(name string) bool { return wordlist.Has(ignoreFiles, base(name)) })
}

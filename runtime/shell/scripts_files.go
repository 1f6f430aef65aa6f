package shell

import (
	"errors"
	"path"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/script"
	"toolgate/runtime/secret"
	"toolgate/runtime/wordlist"
)

// A content is what a file or a command's input may hold when the command runs.
type content struct {
	versions []source
	opaque   *op.Command // a command that puts in text which is not known
	missing  bool        // there is no text: it is not there, or is a program or a secret
	huge     bool
}

func (c *content) add(more content) {
	c.versions, c.missing, c.huge = append(c.versions, more.versions...), c.missing || more.missing, c.huge || more.huge
	if more.opaque != nil {
		c.opaque = more.opaque
	}
}

func (c *content) isWhole() bool { return c.opaque == nil && !c.missing && !c.huge }

// contentOf returns what a file holds after the line's first few writers.
func (w *walker) contentOf(place *paths.Place, writers int) content {
	if place.Unknown || place.Dir || secret.Place(place) || !w.budget.Spend(budget.Command) {
		return content{missing: true}
	}
	writes := func(file op.File) bool { return file.Path == place.Path && file.Role.Is(creates) && !file.Possible }
	for i := writers - 1; i >= 0 && w.budget.Spend(len(w.disk.writers[i].Files)*budget.Byte); i-- {
		writer := w.disk.writers[i]
		if at := slices.IndexFunc(writer.Files, writes); at >= 0 {
			return w.afterWrite(place, writer, writer.Files[at].Role, i)
		}
	}
	if !place.Exists {
		return content{missing: true}
	}
	text, err := script.Text(w.ws, place.Path)
	huge := errors.Is(err, script.ErrHuge)
	if err != nil && !huge {
		return content{missing: true}
	}
	return content{versions: []source{{Step: script.Step{Text: text, File: place.Path, Line: 1}, stored: true}}, huge: huge}
}

// afterWrite returns what a file holds once a command has written it.
func (w *walker) afterWrite(place *paths.Place, writer *op.Command, role program.Role, earlier int) (now content) {
	switch _, spelled := w.printed(writer); {
	case spelled: // by tee
		now = w.printedBy([]*op.Command{writer}, earlier)
	case writer.Redirect, writer.Use.Traits.Is(program.Passes):
		now = w.printedBy(writer.Input, earlier)
	case role.Is(program.Into):
		isSource := func(file op.File) bool {
			return file.Role.Is(program.Read|program.Move|program.Link) && !file.Role.Is(program.Into)
		}
		sources := slices.DeleteFunc(slices.Clone(writer.Files), func(file op.File) bool { return !isSource(file) })
		for i := range sources {
			if len(sources) == 1 || path.Base(sources[i].Path) == path.Base(place.Path) {
				now.add(w.contentOf(&sources[i].Place, earlier))
			}
		}
	}
	if len(now.versions) == 0 {
		now.opaque = writer
	}
	w.budget.Spend(len(now.versions) * budget.Kept)
	for i := range now.versions {
		now.versions[i].File, now.versions[i].Line, now.versions[i].copied = place.Path, 1, true
	}
	if !role.Is(program.Append) && !w.branched && now.opaque == nil {
		return now
	}
	before := w.contentOf(place, earlier)
	if last := len(before.versions) - 1; role.Is(program.Append) && last >= 0 && len(now.versions) == 1 {
		if whole := before.versions[last].Text + now.versions[0].Text; w.budget.Spend(len(whole) * budget.Scan) {
			now.versions[0].stored = now.versions[0].stored && before.versions[last].stored
			now.versions[0].Text, before.versions = whole, before.versions[:last]
		}
	}
	before.missing = false
	before.add(now)
	return before
}

// printedBy returns what commands print: the text that the line spells out, and the files that cat and < hand on.
func (w *walker) printedBy(commands []*op.Command, writers int) (all content) {
	var spelled []field
	for _, c := range commands {
		printed, ok := w.printed(c)
		switch {
		case !w.budget.Spend(budget.Word + (len(printed.text)+len(commands))*budget.Scan):
		case ok:
			spelled = append(spelled, printed)
		case c.Redirect && c.Files[0].Role.Is(program.Changes):
		case (c.Redirect || c.Use.Traits.Is(program.Passes)) && len(c.Files) > 0 && c.Files[0].Role.Is(program.Read):
			for i := range c.Files {
				all.add(w.contentOf(&c.Files[i].Place, writers))
			}
		case !slices.ContainsFunc(commands, func(other *op.Command) bool { return slices.Contains(other.Substituted, c) }):
			all.opaque = c
		}
	}
	if spelled != nil {
		text := strings.TrimSuffix(concat(spelled, "\n").text, "\n") + "\n"
		all.versions = append(all.versions, source{Step: script.Step{Text: text}})
	}
	return all
}

// inputContent returns what a command reads from its input.
func (w *walker) inputContent() content {
	in := w.printedBy(w.stdin.from, len(w.disk.writers))
	switch {
	case w.stdin.document: // a $(...) in a here-document is part of its text
		return content{versions: []source{{Step: script.Step{Text: w.stdin.text}}}}
	case len(w.stdin.from) == 0:
		in.missing = true
	}
	return in
}

// packageFolders hold the programs that a project has installed, which are known by their names and not read.
const packageFolders = paths.DependencyFolders + " .yarn vendor"

// isInstalled reports whether a file is part of a program that has been installed, and not somebody's script.
func (w *walker) isInstalled(c *op.Command, place *paths.Place) bool {
	if s, written := w.writtenSource(place.Path); written && !s.stored {
		return false
	}
	if w.ws.Owns(place) {
		return slices.ContainsFunc(strings.Split(place.Spelled, "/"), func(part string) bool { return wordlist.Has(packageFolders, part) })
	}
	top, _, _ := strings.Cut(strings.TrimPrefix(place.Path, "/"), "/")
	isKnown := len(c.Use.Chain) > 0 && path.Base(place.Spelled) == c.Name()
	inHome, _ := paths.Below(w.ws.Resolve(w.ws.Home), place.Path)
	return wordlist.Has(installedFolders, top) || isKnown || c.Use.Traits.Is(program.SameShell) && strings.HasPrefix(inHome, ".")
}

// writtenSource returns what the line has put into a file, if it has written that file and the text is known.
func (w *walker) writtenSource(name string) (source, bool) {
	writes := func(c *op.Command) bool {
		return w.budget.Spend(len(c.Files)*budget.Byte) && slices.ContainsFunc(c.Files, func(file op.File) bool { return file.Path == name })
	}
	if slices.ContainsFunc(w.disk.writers, writes) {
		if versions := w.contentOf(new(w.ws.Locate("/", name)), len(w.disk.writers)).versions; len(versions) > 0 {
			return versions[len(versions)-1], true
		}
	}
	return source{}, false
}

// writtenText is writtenSource for the text alone.
func (w *walker) writtenText(name string) (string, bool) {
	s, ok := w.writtenSource(name)
	return s.Text, ok
}

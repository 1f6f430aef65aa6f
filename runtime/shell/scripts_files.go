package shell

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/document"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/secret"
)

// A Content is what a file or a command's input may hold when the command runs.
type Content struct {
	Versions []Version
	Missing  bool        // there is no text: it is not there, or is a secret
	Opaque   *op.Command // a command that puts in text which is not known
	Printed  bool        // that text is some command's output

	Err    error  // why it cannot be read, or not as it will be
	Failed string // the file of which that is said
	Stamp  string // that file's size and time, for want of its text
}

// A Version is one text that a file may hold.
type Version struct {
	Text   string
	File   string // empty if the line spells it out as an input
	Stored bool   // the text was in a file before the line
	Copied bool   // the line has put it into this one
	// Filtered says that it is only what the text is made from, by a command such as sed.
	Filtered bool
}

// Exact returns the versions that no filter changes.
func (c *Content) Exact() []Version {
	return slices.DeleteFunc(slices.Clone(c.Versions), func(v Version) bool { return v.Filtered })
}

// Add makes a content hold what another may, too.
func (c *Content) Add(more Content) {
	c.Versions, c.Missing = append(c.Versions, more.Versions...), c.Missing || more.Missing
	if more.Opaque != nil {
		c.Opaque, c.Printed = more.Opaque, more.Printed
	}
	if more.Err != nil {
		c.Err, c.Failed, c.Stamp = more.Err, more.Failed, more.Stamp
	}
}

// IsWhole reports whether it surely holds one of its versions.
func (c *Content) IsWhole() bool { return c.Opaque == nil && !c.Missing && c.Err == nil }

// noteEdits remembers the files that a command changes in place. A formatter or a linter keeps their meaning.
func (w *walker) noteEdits(c *op.Command) {
	for i := range c.Files {
		file := &c.Files[i]
		edits := file.Role.Is(program.Edit) && !file.Role.Is(program.Into) && !file.Possible
		if edits && !c.Use.Traits.Is(program.KeepsContent) && (c.Use.Language() != 0 || !c.Use.Rewrites()) {
			remember(&w.edited, file.Path, c)
		}
	}
}

// contentOf returns what a file holds after the line's first few writers.
func (w *walker) contentOf(place *paths.Place, writers int) Content {
	isDevice := strings.HasPrefix(place.Path, "/dev/") && !paths.InTempFolder(place.Path)
	if place.Unknown || place.Dir || isDevice || secret.Place(place) || !w.budget.Spend(budget.Command) {
		return Content{Missing: true}
	}
	content := w.afterWriters(place, writers)
	changer := w.edited[place.Path]
	if changer == nil && content.Printed && !content.Opaque.InScript { // a script may build what it then runs
		changer = content.Opaque
	}
	if changer != nil && len(content.Exact()) > 0 {
		content.Failed = place.Path
		content.Err = errors.New("it is first changed by " + cmp.Or(changer.Name(), "a redirection"))
	}
	return content
}

func (w *walker) afterWriters(place *paths.Place, writers int) Content {
	writes := func(file op.File) bool { return file.Path == place.Path && file.Role.Is(creates) && !file.Possible }
	for i := writers - 1; i >= 0 && w.budget.Spend(len(w.disk.writers[i].Files)*budget.Byte); i-- {
		writer := w.disk.writers[i]
		if at := slices.IndexFunc(writer.Files, writes); at >= 0 {
			return w.afterWrite(place, writer, writer.Files[at].Role, i)
		}
	}
	if !place.Exists {
		return Content{Missing: true}
	}
	var content Content
	text, err := document.Text(w.ws, place.Path)
	if err != nil {
		content = Content{Err: err, Failed: place.Path}
		if info, err := os.Stat(place.Path); err == nil {
			content.Stamp = fmt.Sprint(info.Size(), info.ModTime().UnixNano())
		}
	}
	if err == nil || text != "" {
		content.Versions = []Version{{Text: text, File: place.Path, Stored: true}}
	}
	return content
}

// afterWrite returns what a file holds once a command has written it.
func (w *walker) afterWrite(place *paths.Place, writer *op.Command, role program.Role, earlier int) (now Content) {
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
				now.Add(w.contentOf(&sources[i].Place, earlier))
			}
		}
	case !writer.Use.Toolchain(): // sort -o
		now = w.filteredBy([]*op.Command{writer}, earlier)
	}
	if len(now.Exact()) == 0 {
		now.Opaque, now.Printed = writer, now.Printed || writer.Redirect || writer.Use.Traits.Is(program.Passes)
	}
	w.budget.Spend(len(now.Versions) * budget.Kept)
	for i := range now.Versions {
		now.Versions[i].File, now.Versions[i].Copied = place.Path, true
	}
	if !role.Is(program.Append) && !w.branched && now.Opaque == nil {
		return now
	}
	before := w.afterWriters(place, earlier)
	last := len(before.Versions) - 1
	appendsOne := role.Is(program.Append) && last >= 0 && len(now.Versions) == 1
	if appendsOne && !now.Versions[0].Filtered && !before.Versions[last].Filtered {
		if whole := before.Versions[last].Text + now.Versions[0].Text; w.budget.Spend(len(whole) * budget.Scan) {
			now.Versions[0].Stored = now.Versions[0].Stored && before.Versions[last].Stored
			now.Versions[0].Text, before.Versions = whole, before.Versions[:last]
		}
	}
	before.Missing = false
	before.Add(now)
	return before
}

// printedBy returns what commands print: the text that the line spells out, and the files that cat and < hand on.
func (w *walker) printedBy(commands []*op.Command, writers int) (all Content) {
	var spelled []field
	var filters []*op.Command
	for _, c := range commands {
		printed, ok := w.printed(c)
		substitutes := func(other *op.Command) bool { return slices.Contains(other.Substituted, c) }
		switch {
		case !w.budget.Spend(budget.Word + (len(printed.text)+len(commands))*budget.Scan):
		case ok:
			spelled = append(spelled, printed)
		case c.Redirect && c.Files[0].Role.Is(program.Changes):
		case (c.Redirect || c.Use.Traits.Is(program.Passes)) && len(c.Files) > 0 && c.Files[0].Role.Is(program.Read):
			for i := range c.Files {
				all.Add(w.contentOf(&c.Files[i].Place, writers))
			}
		case !slices.ContainsFunc(commands, substitutes):
			all.Opaque, filters = c, append(filters, c)
		}
	}
	all.Add(w.filteredBy(filters, writers))
	if spelled != nil {
		text := strings.TrimSuffix(concat(spelled, "\n").text, "\n") + "\n"
		all.Versions = append(all.Versions, Version{Text: text})
	}
	return all
}

// filteredBy returns what the output of some commands is made from: the files and the texts that they are given,
// at once or by way of other commands.
func (w *walker) filteredBy(commands []*op.Command, writers int) (all Content) {
	seen := map[*op.Command]bool{}
	for todo := slices.Clone(commands); len(todo) > 0 && w.budget.Spend(budget.Word); todo = todo[1:] {
		c := todo[0]
		if seen[c] || c.Use.Traits.Is(program.Quiet) {
			continue
		}
		seen[c], todo = true, append(todo, c.Input...)
		if c.Use.Has(runsOthers) { // sudo sed, but not all that a script reads
			todo = append(todo, c.Inner...)
		}
		printed, _ := w.printed(c)
		if text := cmp.Or(printed.text, c.HereText); text != "" {
			all.Versions = append(all.Versions, Version{Text: text})
		}
		for i := range c.Files {
			if file := &c.Files[i]; file.Role.Is(program.Read) && !file.Role.Is(program.Loaded|program.Runs) {
				all.Add(w.contentOf(&file.Place, writers))
			}
		}
	}
	for i := range all.Versions {
		all.Versions[i].Filtered = true
	}
	return all
}

// inputContent returns what a command reads from its input.
func (w *walker) inputContent() Content {
	in := w.printedBy(w.stdin.from, len(w.disk.writers))
	switch {
	case w.stdin.document: // a $(...) in a here-document is part of its text
		return Content{Versions: []Version{{Text: w.stdin.text}}}
	case len(w.stdin.from) == 0:
		in.Missing = true
	}
	return in
}

// writtenVersion returns what the line has put into a file, if it has written that file and the text is known.
func (w *walker) writtenVersion(name string) (Version, bool) {
	if w.disk.lastWriter(name) != nil {
		for _, v := range slices.Backward(w.contentOf(new(w.ws.Locate("/", name)), len(w.disk.writers)).Versions) {
			if !v.Filtered {
				return v, true
			}
		}
	}
	return Version{}, false
}

// writtenText is writtenVersion for the text alone.
func (w *walker) writtenText(name string) (string, bool) {
	s, ok := w.writtenVersion(name)
	return s.Text, ok
}

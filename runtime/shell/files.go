package shell

import (
	"path"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

// opened are the roles of files that rules govern.
const opened = program.Files &^ program.List

// operands finds the files that a command opens.
func (w *walker) operands(c *op.Command, fields []field) {
	if w.elsewhere || !c.Use.Has(opened|program.URL) {
		return
	}
	var sources []field
	base, copies := c.Dir, c.Use.Has(program.Into)
	for _, arg := range c.Use.Args {
		if arg.Role.Is(program.Base) {
			base = paths.Join(base, arg.Text)
		}
		if copies && arg.Role.Is(program.Read|program.Move|program.Saved) && arg.Option == "" {
			sources = append(sources, argument(arg, fields))
		}
		name, ok := fileIn(arg)
		// A link's target is relative to the link, which destination knows.
		if !ok || arg.Role.Is(program.Into|program.Link) {
			continue
		}
		f, dir := argument(arg, fields), c.Dir
		if name != f.text { // its prefix has said that it is a file
			f, arg.Role = holed(name), arg.Role&^(program.IfExists|program.URL)|program.Read
		}
		if arg.Option == "" {
			dir = base
		}
		w.addFiles(c, arg.Role, f, dir)
	}
	for _, arg := range c.Use.Args {
		if !arg.Role.Is(program.Into) {
			continue
		}
		if _, ok := fileIn(arg); ok {
			w.destination(c, arg.Role, argument(arg, fields), sources)
		}
	}
	w.disk.record(c)
}

// fileIn returns the local file that an argument names, if it names one.
func fileIn(arg program.Arg) (name string, ok bool) {
	name = arg.Text
	switch {
	case arg.Role.Is(program.URL):
		return strings.CutPrefix(name, "file://")
	case !arg.Role.Is(opened) || isOperator(arg):
		return "", false
	case arg.Role.Is(program.AtFile):
		at := strings.IndexAny(name, "@<")
		if at < 0 || strings.ContainsAny(strings.TrimSuffix(name[:at], "="), "=:{\" ") {
			return "", false
		}
		name, _, _ = strings.Cut(name[at+1:], ";")
	case arg.Role.Is(program.OrRemote) && program.IsRemote(name):
		return "", false
	case arg.Role.Is(program.InRevision):
		name = name[strings.IndexByte(name, ':')+1:]
	}
	return name, name != "" && name != "-" && !IsStream(name)
}

// isOperator tells find's punctuation from its roots.
func isOperator(arg program.Arg) bool {
	return len(arg.Text) == 1 && strings.ContainsAny(arg.Text, "!(),")
}

// addFiles adds the places that a field names, after its globs.
func (w *walker) addFiles(c *op.Command, role program.Role, f field, dir string) {
	if w.elsewhere || w.openListing(c, role, f, dir) {
		return
	}
	if !role.Is(program.Delete) { // a failing date leaves rm -r ~/$(date ...) aimed at the folder
		f = f.asName()
	}
	if role.Is(program.Delete) && c.Use.Traits.Is(program.Wipes) {
		w.disk.addWipes(c, f, dir)
	}
	if f.glob == "" {
		w.disk.addFile(c, role, f, dir, f.text)
		return
	}
	names := w.glob(f, dir)
	c.Files = slices.Grow(c.Files, min(len(names), maxFiles))
	for _, name := range names {
		w.disk.addFile(c, role, f, dir, name)
	}
}

// openListing adds the files of a field that holds a listing, and reports whether those are all.
func (w *walker) openListing(c *op.Command, role program.Role, f field, dir string) bool {
	return w.holdsListing(f) && w.folders.Open(c, role, f.text, f.glob != "", dir)
}

// maxFiles is about as many as the budget pays for.
const maxFiles = 100_000

// addFile adds one place, and where it leads through the links that the line has made.
func (d *disk) addFile(c *op.Command, role program.Role, f field, dir, name string) {
	file, ok := d.place(role, f, dir, name)
	if !ok || role.Is(program.IfExists) && !file.Exists {
		return
	}
	c.Files = append(c.Files, file)
	for _, other := range d.throughLinks(file.Path, FollowsLink(role) || strings.HasSuffix(name, "/")) {
		if file, ok := d.place(role, f, dir, other); ok {
			c.Files = append(c.Files, file)
		}
	}
}

// FollowsLink reports whether a file in some role is what a final link leads to.
func FollowsLink(role program.Role) bool {
	return !role.Is(program.Delete|program.Move) || role.Is(program.Write|program.Into)
}

func (d *disk) place(role program.Role, f field, dir, name string) (op.File, bool) {
	if !d.budget.Borrow(budget.Command) {
		return op.File{}, false
	}
	locate := d.ws.LocateLink
	if FollowsLink(role) {
		locate = d.ws.Locate
	}
	file := op.File{Place: locate(dir, name), Role: role}
	file.Unknown = file.Unknown || f.unknown
	inUnknownDir := !path.IsAbs(name) && strings.HasPrefix(dir, paths.Hole)
	file.UnknownPrefix = f.blind || strings.HasPrefix(name, paths.Hole) || inUnknownDir
	return file, true
}

// addWipes adds the folder of which rm is aimed at everything: by a glob, or if an unknown value is empty.
func (d *disk) addWipes(c *op.Command, f field, dir string) {
	if f.blind || f.glob == "" && !f.unknown {
		return
	}
	folder := f.text
	for {
		parent, last := path.Split(strings.TrimRight(folder, "/"))
		if !MeansEverything(last) {
			break
		}
		folder = parent
	}
	if folder == f.text {
		return
	}
	if f.glob != "" && IsPattern(folder) { // as in /ho*/*
		f.glob = folder
	} else {
		f.glob = ""
	}
	f.text = folder
	for _, name := range d.names(f, dir) {
		if file, ok := d.place(0, f, dir, name); ok {
			file.Everything = true
			c.Files = append(c.Files, file)
		}
	}
}

// MeansEverything reports whether a glob for one name fits all that a folder holds, or all that is hidden there.
func MeansEverything(name string) bool {
	const spellings = ".* ?* *? .?* ..?* .[!.]* .[^.]* [!.]* [^.]* .??* *.*"
	return name != "" && strings.Trim(name, "*"+paths.Hole) == "" || wordlist.Has(spellings, name)
}

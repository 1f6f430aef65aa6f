package shell

import (
	"path"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// opened are the roles of files that rules govern.
const opened = program.Files &^ program.List

// operands finds the files that a command opens.
func (w *walker) operands(c *Command, fields []field) {
	if w.elsewhere {
		return
	}
	var sources []field
	base := c.Dir
	for _, arg := range c.Use.Args {
		f := argument(arg, fields)
		if arg.Role.Is(program.Base) {
			base = paths.Join(base, arg.Text)
		}
		if arg.Role.Is(program.Read|program.Move|program.Saved) && arg.Option == "" {
			sources = append(sources, f)
		}
		if name, ok := fileIn(arg); ok && !arg.Role.Is(program.Into) {
			if name != f.text { // its prefix has said that it is a file
				f, arg.Role = holed(name), arg.Role&^(program.IfExists|program.URL)|program.Read
			}
			dir := c.Dir
			if arg.Option == "" {
				dir = base
			}
			w.addFiles(c, arg.Role, f, dir)
		}
	}
	for _, arg := range c.Use.Args {
		if _, ok := fileIn(arg); ok && arg.Role.Is(program.Into) {
			w.destination(c, arg.Role, argument(arg, fields), sources)
		}
	}
	for _, file := range c.Files {
		if gone := file.Role.Is(program.Delete | program.Move); gone || file.Role.Is(program.MakeDir) || file.Role.Is(program.Into) && c.Use.Traits.Is(program.Recursive) {
			if w.made == nil {
				w.made = map[string]bool{}
			}
			w.made[file.Path] = !gone || file.Role.Is(program.Into)
		}
	}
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
	case arg.Role.Is(program.OrRemote) && IsRemote(name):
		return "", false
	case arg.Role.Is(program.InRevision):
		name = name[strings.IndexByte(name, ':')+1:]
	}
	return name, name != "" && name != "-" && !isStream(name)
}

// IsRemote reports whether an argument of scp and its like is a URL or HOST:PATH.
func IsRemote(name string) bool {
	host, _, ok := strings.Cut(name, ":")
	return ok && !strings.Contains(host, "/")
}

// addFiles adds the places that a field names, after its globs.
func (w *walker) addFiles(c *Command, role program.Role, f field, dir string) {
	if w.elsewhere {
		return
	}
	if role.Is(program.Link) {
		return // its target is relative to the link, which destination knows
	}
	if role.Is(program.Delete) && c.Use.Traits.Is(program.Wipes) {
		w.addWipes(c, f, dir)
	}
	for _, name := range w.glob(f, dir) {
		file, ok := w.file(role, f, dir, name)

		if ok && (file.Exists || !role.Is(program.IfExists)) {
			c.Files = append(c.Files, file)
		}
	}
}

func (w *walker) file(role program.Role, f field, dir, name string) (File, bool) {
	if !w.budget.Borrow(budget.Command) {
		return File{}, false
	}
	locate := w.ws.Locate
	if role.Is(program.Delete|program.Move) && !role.Is(program.Write|program.Into) {
		locate = w.ws.LocateLink
	}
	file := File{Place: locate(dir, name), Role: role, Written: f.written}
	file.Unknown = file.Unknown || f.unknown
	file.Blind = f.blind || strings.HasPrefix(paths.Join(dir, name), paths.Hole)
	return file, true
}

// addWipes adds the folder of which rm is aimed at everything: by a glob, or if an unknown value is empty.
func (w *walker) addWipes(c *Command, f field, dir string) {
	name := strings.TrimRight(f.text, "/")
	for f.glob != "" || f.unknown {
		parent, last := path.Split(name)
		if strings.Trim(last, "*"+paths.Hole) != "" && !program.HasWord(".* ?* .[!.]* .[^.]* .??* *.*", last) || last == "" {
			break
		}
		name = strings.TrimRight(parent, "/")
	}
	if name == strings.TrimRight(f.text, "/") || f.blind {
		return
	}
	if name == "" && strings.HasPrefix(f.text, "/") {
		name = "/"
	}
	if file, ok := w.file(0, f, dir, name); ok {
		file.Everything = true
		c.Files = append(c.Files, file)
	}
}

// destination adds where cp, mv and their like put their sources: under a new name, or into a folder.
func (w *walker) destination(c *Command, role program.Role, to field, sources []field) {
	if c.Use.Has(program.Move) {
		role |= program.Move
	}
	for _, name := range w.glob(to, c.Dir) {
		place := w.ws.Locate(c.Dir, name)
		whole := c.Use.Traits.Is(program.Recursive)
		spelledAsFolder := strings.HasSuffix(name, "/") || len(sources) > 1 || c.Use.Has(program.Saved)
		itself := len(sources) == 0 || !w.surelyDir(place) && (whole || !spelledAsFolder) || whole && !role.Is(program.Move) && copiesContents(sources)
		if itself || c.Use.Has(program.Link) && whole {
			w.arrive(c, role, to, name, sources)
		}
		if !place.Dir && !spelledAsFolder && !w.made[place.Path] {
			continue
		}
		for _, source := range sources {
			for _, from := range w.glob(source, c.Dir) {
				base, _, _ := strings.Cut(path.Base(from[strings.LastIndexByte(from, ':')+1:]), "?")
				to.unknown = to.unknown || source.unknown && !c.Use.Has(program.Saved) && strings.Contains(base, paths.Hole)
				w.arrive(c, role, to, name+"/"+base, []field{holed(from)})
			}
		}
	}
}

func copiesContents(sources []field) bool {
	return strings.HasSuffix(sources[0].text, "/") || strings.HasSuffix(sources[0].text, "/.")
}

// arrive adds one file that a command makes, and what it points to if it is a link.
func (w *walker) arrive(c *Command, role program.Role, to field, name string, sources []field) {
	if file, ok := w.file(role, to, c.Dir, name); ok {
		c.Files = append(c.Files, file)
	}
	if !c.Use.Has(program.Link) || len(sources) == 0 {
		return
	}
	link := w.ws.LocateLink(c.Dir, name)
	if target, ok := w.file(program.Read|program.Link, sources[0], path.Dir(paths.Join(c.Dir, name)), sources[0].text); ok {
		target.Escapes = paths.Holds(w.ws.Root, link.Path) && (target.Unknown || !paths.Holds(w.ws.Root, target.Path))
		target.Loops = target.Loops || !target.Unknown && target.Path == link.Path
		c.Files = append(c.Files, target)
	}
}

// surelyDir reports whether a place is a folder now, and no earlier command may have changed that.
func (w *walker) surelyDir(place paths.Place) bool {
	for dir := place.Path; len(w.made) > 0 && len(dir) > 1; dir = path.Dir(dir) {
		if made, changed := w.made[dir]; changed && !made {
			return false
		}
	}
	return place.Dir && !place.Unknown
}

// glob returns the names that a field stands for. With no match, that is its own text.
func (w *walker) glob(f field, dir string) []string {
	if f.glob == "" || w.elsewhere || strings.Contains(paths.Join(dir, f.text), paths.Hole) || !w.budget.Spend(len(f.glob)*budget.Command) {
		return []string{f.text}
	}
	config := expand.Config{
		Env:      expand.ListEnviron("PWD=" + dir),
		ReadDir2: w.ws.ReadDir,
		DotGlob:  w.dotGlob,
	}
	names, err := expand.Fields(&config, &syntax.Word{Parts: []syntax.WordPart{&syntax.SglQuoted{}, &syntax.Lit{Value: strings.ReplaceAll(f.glob, "{", `\{`)}}})
	if err != nil || len(names) == 0 {
		return []string{f.text}
	}
	return names
}

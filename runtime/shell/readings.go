package shell

import (
	"path"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/budget"
	"toolgate/runtime/gitconfig"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

// This file has what the program table does not know, and what must not help the agent for that.

// otherReadings follows what a command may also mean: if an unknown option takes a value, or an
// unknown program is a wrapper.
func (w *walker) otherReadings(c *op.Command, fields []field, at world) {
	switch {
	case c.Use.UnknownSubcommand && c.Use.Program() == "git" && !w.elsewhere:
		w.gitAlias(c, fields, at)
	case len(c.Use.Chain) == 0 && !c.Followed && !w.possible && w.named[c.Words[0]] == nil:
		w.unknownWrapper(c, fields, at)
	case c.Use.Traits.Is(program.Shell | program.Interpreter):
		w.knownScript(c, fields, at)
	}
	for _, arg := range c.Use.Args {
		if arg.Role == 0 && arg.Text != "" && !w.possible && program.SaysCommand(arg.Option) {
			w.possibly(c, func() { w.script(argument(arg, fields), []world{at}, false) })
		}
	}
	if c.Use.TooManyReadings {
		w.doubt(c.Written, "it has too many unknown options to tell which of its words are values")
	}
	for _, use := range c.Use.Others {
		if w.budget.Borrow(size(fields)) {
			w.possibly(c, func() {
				other := &op.Command{Dir: at.dir, Words: c.Words, Input: c.Input, Use: use}
				w.runAs(other, nil, fields, join(fields, field.asWritten), at)
			})
		}
	}
}

func (w *walker) possibly(c *op.Command, follow func()) {
	doubts := len(w.Doubts)
	w.inside(c, func() {
		w.possible = true
		follow()
	})
	limits := slices.DeleteFunc(w.Doubts[doubts:], func(d op.Doubt) bool { return !d.Limit })
	w.Doubts = append(w.Doubts[:doubts], limits...)
}

const (
	// subcommandNames are programs whose names more often stand for another program's subcommand or argument.
	subcommandNames = "env set test time watch install link history script open at exec eval command source . : [ " +
		"read wait type hash file find patch diff sort split join tree stat top run task make mount " +
		"umount alias trap export unset local let dir host info man more less expand fmt size sync " +
		"service security defaults cat ls echo true false yes rename compress code go just node " +
		"python serve pass console build init log sample next convert compare identify import route " +
		"ip bridge mail batch enable bind complete reset clear last users look most wipe trash " +
		"prove cross migrate sail salt cap render modal arch screen dog stack mix forge swift dart " +
		"expo pod helm kind port pkg bundle coverage site platform standard tap air wire op vault " +
		"age say as gs dot ar format help where free ts ab hey hub tea act micro asr installer " +
		"profiles leaks heap symbols"
	// commandOptions give an unknown program shell text, though their names do not say so.
	commandOptions = "-c -x --run"
	// maxWrapperWords is more than a wrapper takes before its command.
	maxWrapperWords = 12
)

// IsCommonWord reports whether a program's name more often stands for something else.
func IsCommonWord(name string) bool { return wordlist.Has(subcommandNames, name) }

// unknownWrapper follows the git in `rtk git push`, and in `git-push`.
func (w *walker) unknownWrapper(c *op.Command, fields []field, at world) {
	if subcommand, ok := strings.CutPrefix(c.Name(), "git-"); ok {
		w.possibly(c, func() { w.wrapped(append([]field{literal("git"), literal(subcommand)}, fields[1:]...), at) })
		return
	}
	for i := 1; i < min(len(fields), maxWrapperWords); i++ {
		name := fields[i].text
		if option, value, _ := strings.Cut(name, "="); value != "" && program.SaysCommand(option) {
			w.possibly(c, func() { w.script(holed(value), []world{at}, false) })
			continue
		}
		option := fields[i-1].text
		givesCommand := wordlist.Has(commandOptions, option) || program.SaysCommand(option)
		if givesCommand && strings.Contains(name, " ") && !fields[i].unknown {
			w.possibly(c, func() { w.script(fields[i], []world{at}, false) })
			continue
		}
		if folder, base := path.Split(name); strings.HasSuffix(folder, "bin/") {
			name = base
		}
		introduced := i == 1 && i+1 < len(fields) && name != "install" || fields[i-1].text == "--"
		mayBeProgram := name == strings.ToLower(name) && (introduced || !IsCommonWord(name))
		if mayBeProgram && w.programs.Find(name) != nil {
			w.possibly(c, func() { w.wrapped(fields[i:], at) })
			return
		}
	}
}

// gitAlias follows an alias of git's configuration, or one that the command itself sets with -c.
func (w *walker) gitAlias(c *op.Command, fields []field, at world) {
	first := slices.IndexFunc(c.Use.Args, func(arg program.Arg) bool { return arg.Option == "" })
	if first < 0 || len(c.Use.Chain) > 1 {
		return
	}
	name := c.Use.Args[first]
	key := "alias." + strings.ToLower(name.Text)
	alias := gitconfig.Read(w.ws, c.Dir)[key]
	for _, arg := range c.Use.Args[:first] {
		if set, value, _ := strings.Cut(arg.Text, "="); arg.Role.Is(program.Setting) && strings.ToLower(set) == key {
			alias = value
		}
	}
	for outer := c.Parent; outer != nil; outer = outer.Parent {
		if slices.Equal(outer.Words, c.Words) { // git refuses an alias that loops
			return
		}
	}
	if alias == "" {
		return
	}
	text, isShell := strings.CutPrefix(alias, "!")
	if !isShell {
		text = "git " + text
	}
	at.dir, c.Followed = c.Dir, true
	at.bind(binding{name: parameters, values: fields[name.Word+1:], list: true, exported: true})
	w.inside(c, func() { w.script(literal(text+` "$@"`), []world{at}, false) })
}

// possibleFiles adds the files that a command may open, by the arguments of which the table says nothing.
func (w *walker) possibleFiles(c *op.Command, fields []field) {
	switch {
	case w.elsewhere, c.InScript:
	case len(c.Use.Chain) == 0:
		for i := 1; i < len(fields) && w.named[c.Words[0]] == nil; i++ {
			option := fields[i-1].text
			if strings.HasPrefix(fields[i].text, "-") {
				option, _, _ = strings.Cut(fields[i].text, "=")
			}
			w.possibleFile(c, option, fields[i], false)
		}
	default:
		does, _ := c.Use.Effects()
		builds := does.Is(program.Builds)
		for _, assign := range c.Assigns {
			if name, value, _ := strings.Cut(assign, "="); builds && wordlist.Has(program.PlaceVariables, name) {
				w.possibleFile(c, "", holed(value), true)
			}
		}
		for i, arg := range c.Use.Args {
			if arg.Role.Is(program.Mount) {
				w.mounted(c, arg.Text)
			}
			if arg.Role&^(program.Task|program.Many|program.Last|program.Value) != 0 || arg.Text == "" {
				continue
			}
			option := arg.Option
			if option == "" && i > 0 && c.Use.Args[i-1].Text == "" {
				option = c.Use.Args[i-1].Option
			}
			w.possibleFile(c, option, argument(arg, fields), builds)
		}
	}
}

// mounted adds a file or folder that a container is given. A source that is no path names a volume.
func (w *walker) mounted(c *op.Command, mount string) {
	source, _, _ := strings.Cut(mount, ":")
	role := program.Read | program.Edit
	for part := range strings.FieldsFuncSeq(mount, func(r rune) bool { return r == ':' || r == ',' }) {
		switch key, value, _ := strings.Cut(part, "="); {
		case key == "source" || key == "src":
			source = value
		case (key == "ro" || key == "readonly") && value != "false" && value != "0":
			role = program.Read
		}
	}
	if !strings.HasPrefix(source, "/") && !strings.HasPrefix(source, ".") {
		return
	}
	place := w.ws.Locate(c.Dir, source)
	if w.ws.Owns(&place) { // a project that is mounted is worked on, and not replaced
		role = program.Read
	}
	if place.Path != w.ws.Root && w.budget.Borrow(budget.Command) {
		c.Files = append(c.Files, op.File{Place: place, Role: role, Possible: true})
	}
}

// possibleFile takes a word for the name of a file: alone, or after = or @.
func (w *walker) possibleFile(c *op.Command, option string, f field, builds bool) {
	w.openListing(c, 0, f, c.Dir)
	name := f.text
	if at := strings.LastIndexAny(name, "=@"); at >= 0 && !strings.Contains(name[:at], "/") {
		name, f.glob = name[at+1:], ""
	}
	isName := name != "" && name[0] != '-' && len(name) <= maxGlob && !strings.Contains(name, "\n")
	if !isName || f.unknown || IsStream(name) {
		return
	}
	f.text = name
	leaves := name[0] == '/' || strings.HasPrefix(name, "..")
	writes := leaves && (builds && !c.Use.OnlyChecks() || program.SaysOutput(option))
	for _, name := range w.glob(f, c.Dir) {
		place := w.ws.Locate(c.Dir, name)
		var role program.Role
		if place.Exists && !place.Dir && !program.SaysLoaded(option) {
			role = program.Read
		}
		if writes && w.mayBeWritten(place) {
			role |= program.Append
		}
		switch {
		case place.Scope != bundle.Inside || place.Name == "":
		case place.Exists && builds && c.Use.Rewrites():
			role |= program.Edit
		case strings.ContainsAny(name, "./") && program.SaysOutput(option):
			role |= program.Append
		}
		if role != 0 && w.budget.Borrow(budget.Command) {
			c.Files = append(c.Files, op.File{Place: place, Role: role, Possible: true})
		}
	}
}

// InstalledFolders hold compilers, headers and libraries, which a build names in order to read them.
const InstalledFolders = paths.ProgramFolders + " opt Library"

// mayBeWritten tells a place outside from a word that only looks like one, as a route such as /api/users does.
func (w *walker) mayBeWritten(place paths.Place) bool {
	top, _, _ := strings.Cut(strings.TrimPrefix(place.Path, "/"), "/")
	if place.Unknown || top == "" || w.ws.Owns(&place) || place.Exists && wordlist.Has(InstalledFolders, top) {
		return false
	}
	return w.ws.Locate("/", top).Dir
}

package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// Folders says what the commands of one line reach through folders, which the shell does not walk.
//
// A listing is the names that find or its like prints. It travels through words and variables as a hole with
// a number, so it is an unknown value to everything but the files of a command. See ListingWord.
type Folders interface {
	// Below is given each command in turn, and adds the files that it reaches through the folders among its own.
	Below(c *op.Command)
	// Arrive adds what the files of a folder that is copied or moved replace or plant under its new name.
	Arrive(c *op.Command, role program.Role, from, to string)

	// Printed returns the listing that a command prints, or nothing. With split, names are also cut at their blanks.
	Printed(c *op.Command, dir string, split bool) (word string)
	// Found returns the listing for which find or fd runs a command, or nothing, and the folder in which it does.
	Found(c *op.Command) (word, dir string)
	// Renamed returns a listing with another form of each name that a word stands for.
	Renamed(word, dir string, rename func(string) string) string
	// Names returns all the names of a listing. It is nil if they cannot be told.
	Names(word string) []string
	// Open adds the files of a word that holds a listing, and reports whether those are all that the word can name.
	// With no role, they are given to a program that may read them.
	Open(c *op.Command, role program.Role, word string, isGlob bool, dir string) bool
}

const listingOpens, listingCloses = paths.Hole + "⟨", "⟩"

// ListingWord returns the word that stands for any one name of the listing with a number.
func ListingWord(number int) string { return listingOpens + strconv.Itoa(number) + listingCloses }

// CutListing finds the listing in a word of which all else is known.
func CutListing(word string) (before string, number int, after string, ok bool) {
	before, rest, found := strings.Cut(word, listingOpens)
	if !found {
		return "", 0, "", false
	}
	digits, after, _ := strings.Cut(rest, listingCloses)
	number, err := strconv.Atoi(digits)
	return before, number, after, err == nil && number >= 0 && !paths.HasHole(before) && !paths.HasHole(after)
}

func (w *walker) holdsListing(value field) bool {
	_, _, _, ok := CutListing(value.text)
	return ok && w.folders != nil
}

// isListing reports whether a value is one listing, and no more.
func (w *walker) isListing(value field) bool {
	before, _, after, ok := CutListing(value.text)
	return ok && before == "" && after == "" && w.folders != nil
}

func listingField(word string) field {
	f := unknown
	f.text = word
	return f
}

// inputListing returns the names that a command reads from its input, if they are a listing.
func (w *walker) inputListing(dir string, split bool) (field, bool) {
	if w.stdin.known {
		text := holed(strings.TrimSpace(w.stdin.text))
		return text, w.isListing(text)
	}
	return w.printedListing(w.printerOf(w.stdin.from), dir, split)
}

func (w *walker) printedListing(printer *op.Command, dir string, split bool) (field, bool) {
	if printer == nil || w.folders == nil {
		return unknown, false
	}
	if word := w.folders.Printed(printer, dir, split); word != "" {
		return listingField(word), true
	}
	return unknown, false
}

// maxStages is more commands than a pipeline of filters has.
const maxStages = 32

// onlyPrinter returns the command whose output is that of a list: the last, if the others only feed it
// or print nothing.
func onlyPrinter(commands []*op.Command) *op.Command {
	last := lastCommand(commands)
	if last == nil || len(commands) > maxStages {
		return nil
	}
	feeds := func(c *op.Command) bool {
		return slices.ContainsFunc(commands, func(other *op.Command) bool {
			return !other.Redirect && (slices.Contains(other.Input, c) || slices.Contains(other.Substituted, c))
		})
	}
	for _, c := range commands {
		if c != last && !c.Redirect && c.Name() != "cd" && !feeds(c) {
			return nil
		}
	}
	return last
}

// printerOf is onlyPrinter, but it looks through a file that the line has written: find . > list; xargs rm < list.
func (w *walker) printerOf(commands []*op.Command) *op.Command {
	printer := onlyPrinter(commands)
	reader := printer
	if len(commands) == 1 && commands[0].Redirect {
		reader = commands[0]
	} else if printer == nil || !printer.Use.Traits.Is(program.Passes) {
		return printer
	}
	if len(reader.Files) != 1 || reader.Files[0].Role != program.Read {
		return printer
	}
	writer := w.disk.lastWriter(reader.Files[0].Path)
	ofErrors := func(redirection string) bool { return strings.HasPrefix(redirection, "2") }
	replaces := writer != nil && writer.Redirect && writer.Files[0].Role == program.Write
	if !replaces || slices.ContainsFunc(writer.Plain, ofErrors) {
		return printer
	}
	return onlyPrinter(writer.Input)
}

// transformListed is transform for a value that may be a listing, as in ${file%.js}.
func (w *walker) transformListed(p *syntax.ParamExp, value field, at world) field {
	source := w.sourceOf(p)
	if !w.isListing(value) {
		return w.transform(p, source, value)
	}
	named := *p // as ${1%.js} is not
	named.Param = &syntax.Lit{Value: "name"}
	if w.transform(&named, source, literal("x")).unknown {
		return unknown
	}
	rename := func(name string) string { return w.transform(&named, source, literal(name)).text }
	return listingField(w.folders.Renamed(value.text, at.dir, rename))
}

// A View is what Folders may ask of the line, at the command that is being followed.
type View struct{ w *walker }

// Workspace returns the one in which the line runs.
func (v View) Workspace() *paths.Workspace { return v.w.ws }

// Matches returns the names that a word stands for in a folder, where the end of it may be a pattern.
func (v View) Matches(start, pattern, dir string) []string {
	f := holed(start + pattern)
	if IsPattern(pattern) {
		f.glob = string(appendQuoted(nil, start)) + pattern
	}
	return v.w.glob(f, dir)
}

// AddFile adds a file to a command, as if a word named it. If it is unsure, so is the place.
func (v View) AddFile(c *op.Command, role program.Role, dir, name string, unsure bool) {
	f := holed(name)
	f.unknown = f.unknown || unsure
	v.w.disk.addFile(c, role, f, dir, name)
}

// AddWipe notes that a command deletes all that a folder holds.
func (v View) AddWipe(c *op.Command, dir, folder string) {
	v.w.disk.addWipes(c, field{text: folder + "/*", glob: "*"}, dir)
}

// Moves returns what earlier commands have moved.
func (v View) Moves() []Move { return v.w.disk.moves }

// HasChanged reports whether an earlier command may have changed or removed a file whose path passes a test.
func (v View) HasChanged(test func(name string) bool) bool {
	for name := range v.w.edited {
		if !v.w.budget.Spend(budget.Word) || test(name) {
			return true
		}
	}
	return v.w.disk.hasChanged(test)
}

// Written returns the text that earlier commands have put into a file, if that is known.
func (v View) Written(name string) (string, bool) { return v.w.writtenText(name) }

// Printer returns the one program whose output is that of some commands, or nil.
func (v View) Printer(commands []*op.Command) *op.Command { return v.w.printerOf(commands) }

// IsFunction reports whether a command may call a function of the line.
func (v View) IsFunction(c *op.Command) bool { return v.w.named[c.Words[0]] != nil }

// InputListing returns the listing that the command reads from its input, or nothing.
func (v View) InputListing(dir string) string {
	if f, ok := v.w.inputListing(dir, false); ok && v.w.budget.Spend(budget.Word) {
		return f.text
	}
	return ""
}

// Getenv returns a variable as the command gets it, with a hole for what is unknown. It is empty if nobody has set it.
func (v View) Getenv(c *op.Command, name string) string {
	for _, assign := range slices.Backward(c.Assigns) {
		if value, ok := strings.CutPrefix(assign, name+"="); ok {
			return value
		}
	}
	if v.w.find(v.w.vars, name) == nil {
		return v.w.ws.Getenv(name)
	}
	value, _ := v.w.value(world{vars: v.w.vars}, name)
	return value.text
}

// HasInputText reports whether the line spells out the command's input.
func (v View) HasInputText() bool { return v.w.stdin.known }

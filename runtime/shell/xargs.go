package shell

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

// This file has the programs that run a command with arguments of their own choosing: xargs, parallel, find and fd.

// usualMark is what they replace in that command.
const usualMark = "{}"

// followFed follows the command of xargs with what its input adds to it.
func (w *walker) followFed(c *op.Command, words []field, at world) {
	mark := placeholder(c)
	delimits := func(arg program.Arg) bool { return wordlist.Has("-0 --null -d --delimiter", arg.Option) }
	name, listed := w.inputListing(c.Dir, mark == "" && !slices.ContainsFunc(c.Use.Args, delimits))
	in := w.stdin
	w.stdin = input{from: in.from}
	switch {
	case listed && !c.Use.Has(program.Read): // or it is xargs -a FILE
		if mark == "" {
			mark, words = name.text, append(slices.Clip(words), name)
		}
		w.forEach(words, mark, name, at)
		return
	case in.known && w.budget.Spend(len(in.text)*stepsPerField/2):
		w.followFedText(words, mark, in.text, at)
	}
	if mark != "" {
		w.wrapped(fill(words, mark, unknown), at)
		return
	}
	unwritten := unknown
	unwritten.written = ""
	w.wrapped(append(slices.Clip(words), unwritten), at)
}

// followFedText puts each line of a text for a mark, or with no mark adds the words of the text.
func (w *walker) followFedText(words []field, mark, text string, at world) {
	if mark == "" {
		words = slices.Clip(words)
		for word := range strings.FieldsSeq(text) {
			words = append(words, holed(word))
		}
		w.wrapped(words, at)
		return
	}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" && w.budget.Spend(size(words)*(1+len(line))) {
			w.wrapped(fill(words, mark, holed(line)), at)
		}
	}
}

// followParallel follows the script of GNU parallel.
// How that combines its arguments is not worked out, so where the line gives any, it asks.
func (w *walker) followParallel(c *op.Command, words []field, at world) {
	command := slices.DeleteFunc(slices.Clone(words), func(f field) bool { return strings.HasPrefix(f.text, ":::") })
	_, listed := w.inputListing(c.Dir, false)
	if listed || w.stdin.known || len(command) < len(words) {
		w.doubt(c.Written, "which arguments it gives to its command is not worked out")
	}
	w.stdin = input{from: w.stdin.from}
	argument := literal(`"$FED"`)
	if len(command) == len(words) {
		command = append(command, argument)
	}
	w.script(concat(fill(command, cmp.Or(placeholder(c), usualMark), argument), " "), alone(at), false)
}

// followFound follows the command of find's -exec, or of fd's.
func (w *walker) followFound(c *op.Command, words []field, at world) {
	if !w.budget.Borrow(size(words) + len(c.Words)*budget.Kept) {
		return
	}
	name := unknown
	if w.folders != nil {
		if word, dir := w.folders.Found(c); word != "" {
			name, at.dir = listingField(word), dir
		}
	}
	if c.Use.Traits.Is(program.Feeds) { // fd adds the name, unless a mark stands for it or for a part of it
		for _, part := range []string{"{//}", "{/.}", "{/}", "{.}"} {
			words = fill(words, part, unknown)
		}
		if !slices.ContainsFunc(words, func(f field) bool { return strings.Contains(f.text, usualMark) }) {
			words = append(slices.Clip(words), literal(usualMark))
		}
	}
	w.forEach(words, usualMark, name, at)
}

// forEach follows a command in which a mark stands for each name of a listing.
// That takes one round, unless the name is run as code.
func (w *walker) forEach(words []field, mark string, name field, at world) {
	filled := fill(words, mark, name)
	var names []string
	if w.isListing(name) && w.runsName(filled, name.text) {
		names = w.folders.Names(name.text)
	}
	for _, each := range names {
		if w.budget.Spend(size(words)) {
			w.wrapped(fill(words, mark, holed(each)), at)
		}
	}
	if len(names) == 0 || w.budget.Exhausted() {
		w.wrapped(filled, at)
	}
}

// runsName reports whether a name is a command's program, its script file, or part of its script.
func (w *walker) runsName(words []field, name string) bool {
	if len(words) == 0 || strings.Contains(words[0].text, name) {
		return true
	}
	use := w.programs.Parse(path.Base(words[0].text), texts(words))
	return slices.ContainsFunc(use.Args, func(arg program.Arg) bool {
		if arg.Role.Is(program.Command|program.Joined) && arg.Word > 0 && arg.End > arg.Word {
			return arg.Role.Is(program.Joined) || w.runsName(words[arg.Word:arg.End], name)
		}
		return arg.Role.Is(program.Script|program.Code|program.Runs) && strings.Contains(arg.Text, name)
	})
}

// placeholder returns what xargs replaces in its command, if anything.
func placeholder(c *op.Command) string {
	for _, arg := range c.Use.Args {
		if arg.Role.Is(program.Placeholder) {
			return cmp.Or(arg.Text, usualMark)
		}
	}
	return ""
}

// fill returns words with a value for each mark.
func fill(words []field, mark string, value field) []field {
	words = slices.Clone(words)
	for i, f := range words {
		if strings.Contains(f.text, mark) && len(f.text)*len(value.text) <= MaxLength {
			words[i].text, words[i].glob, words[i].standIn = strings.ReplaceAll(f.text, mark, value.text), "", ""
			words[i].unknown = f.unknown || value.unknown
			words[i].blind = f.blind || value.blind && strings.HasPrefix(f.text, mark)
		}
	}
	return words
}

// Narrows reports whether find or fd tests its files before it acts on them.
func Narrows(c *op.Command) bool {
	for _, arg := range c.Use.Args {
		if kind, _, _ := program.FindPrimary(arg.Option); arg.Role.Is(program.Exec) || kind == program.FindDelete {
			break
		}
		if arg.Role.Is(program.Filter) && arg.Text != "*" && arg.Text != "." {
			return true
		}
	}
	return false
}

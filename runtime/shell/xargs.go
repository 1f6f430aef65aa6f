package shell

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

// fed adds to a command what xargs and its like give it.
func (w *walker) fed(c *op.Command, words []field) []field {
	if !c.Use.Traits.Is(program.Feeds) {
		return words
	}
	if c.Use.Has(program.Joined) {
		words = slices.Concat(words, w.quotedNames(c))
	}
	w.stdin = input{from: w.stdin.from}
	if w.fedWhole[c] {
		return nil
	}
	if mark := placeholder(c); mark != "" {
		return fill(words, mark, unknown)
	}
	if c.Use.Has(program.Joined) { // parallel quotes what it adds
		return append(fill(words, "{}", literal(`"$FED"`)), literal(`"$FED"`))
	}
	return append(slices.Clip(words), field{text: paths.Hole, unknown: true, blind: true}) // it is not written anywhere
}

// quotedNames returns the names of a listing that is a command's input, as words of shell text.
func (w *walker) quotedNames(c *op.Command) (words []field) {
	name, _ := w.fedListing(c.Dir, false)
	if _, l, _ := w.listingIn(name.text); l != nil {
		for e := range l.entries {
			if quoted, err := syntax.Quote(e.Name(), syntax.LangBash); err == nil && w.budget.Spend(budget.Kept) {
				words = append(words, literal(quoted))
			}
		}
	}
	return words
}

// feedListing follows the command of xargs with the names of a listing, and reports whether its input is one.
func (w *walker) feedListing(c *op.Command, words []field, at world) bool {
	mark := placeholder(c)
	delimits := func(arg program.Arg) bool { return wordlist.Has("-0 --null -d --delimiter", arg.Option) }
	name, ok := w.fedListing(c.Dir, mark == "" && !slices.ContainsFunc(c.Use.Args, delimits))
	if !ok || c.Use.Has(program.Read) { // xargs -a FILE
		return false
	}
	if w.stdin = (input{from: w.stdin.from}); mark == "" {
		mark, words = name.text, append(slices.Clip(words), name)
	}
	w.forEach(words, mark, name, func(words []field) { w.wrapped(words, at) })
	return true
}

// forEach follows a command in which a mark stands for each name of a listing. That takes one round, unless the name is run as code.
func (w *walker) forEach(words []field, mark string, name field, follow func([]field)) {
	filled := fill(words, mark, name)
	if _, l, _ := w.listingIn(name.text); l != nil && l.isKnown() && w.runsName(filled, name.text) {
		rounds := 0
		for e := range l.entries {
			if rounds++; w.budget.Spend(size(words)) {
				follow(fill(words, mark, literal(e.Name())))
			}
		}
		if rounds == 0 && len(l.samples) > 0 {
			follow(fill(words, mark, holed(l.samples[0])))
		}
		if !w.budget.Exhausted() && rounds+len(l.samples) > 0 {
			return
		}
	}
	follow(filled)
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

func mentions(words []field, text string) bool {
	return slices.ContainsFunc(words, func(f field) bool { return strings.Contains(f.text, text) })
}

// feedKnown follows the command of xargs with the words of an input that is known.
func (w *walker) feedKnown(c *op.Command, words []field, at world) {
	stdin := w.stdin
	if c.Use.Traits.Is(program.Feeds) && w.feedListing(c, words, at) {
		remember(&w.fedWhole, c, true)
		return
	}
	if !c.Use.Traits.Is(program.Feeds) || !stdin.known || !w.budget.Spend(len(stdin.text)*stepsPerField/2) {
		return
	}
	w.stdin = input{from: stdin.from}
	if mark := placeholder(c); mark != "" {
		for line := range strings.Lines(stdin.text) {
			if line = strings.TrimSpace(line); line != "" && w.budget.Spend(size(words)*(1+len(line))) {
				w.wrapped(fill(words, mark, holed(line)), at)
			}
		}
		return
	}
	words = slices.Clip(words)
	for word := range strings.FieldsSeq(stdin.text) {
		words = append(words, holed(word))
	}
	w.wrapped(words, at)
}

func beginsList(f field) bool { return f.text == ":::" || f.text == ":::+" }

// feedLists follows parallel git ::: pull push, once for each choice of arguments.
func (w *walker) feedLists(words []field, at world) {
	mark := slices.IndexFunc(words, beginsList)
	var choose func(command, lists []field)
	choose = func(command, lists []field) {
		if len(lists) == 0 {
			w.script(concat(command, " "), []world{at}, false)
			return
		}
		end := 1 + slices.IndexFunc(lists[1:], beginsList)
		if end == 0 {
			end = len(lists)
		}
		for _, arg := range lists[1:end] {
			// With no command, each argument is one. A glob is left to be expanded.
			if quoted, err := syntax.Quote(arg.text, syntax.LangBash); err == nil && mark > 0 && !arg.unknown && arg.glob == "" {
				arg = literal(quoted)
			}
			switch {
			case !w.budget.Spend(budget.Command + size(command) + len(arg.text)):
				return
			case mentions(command, "{}"):
				choose(fill(command, "{}", arg), lists[end:])
			default:
				choose(append(slices.Clip(command), arg), lists[end:])
			}
		}
	}
	choose(words[:mark], words[mark:])
}

// placeholder returns what xargs replaces in its command, if anything.
func placeholder(c *op.Command) string {
	for _, arg := range c.Use.Args {
		if arg.Role.Is(program.Placeholder) {
			return cmp.Or(arg.Text, "{}")
		}
	}
	return ""
}

// fill returns words with a value for each placeholder.
func fill(words []field, placeholder string, value field) []field {
	words = slices.Clone(words)
	for i, f := range words {
		if strings.Contains(f.text, placeholder) && len(f.text)*len(value.text) <= MaxLength {
			words[i].text, words[i].glob, words[i].standIn = strings.ReplaceAll(f.text, placeholder, value.text), "", ""
			words[i].unknown = f.unknown || value.unknown
			words[i].blind = f.blind || value.blind && strings.HasPrefix(f.text, placeholder)
		}
	}
	return words
}

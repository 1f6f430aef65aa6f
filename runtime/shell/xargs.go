package shell

import (
	"cmp"
	"slices"
	"strings"

	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// fed adds to a command what xargs and its like give it.
func (w *walker) fed(c *op.Command, words []field) []field {
	if !c.Use.Traits.Is(program.Feeds) {
		return words
	}
	w.stdin = input{from: w.stdin.from}
	if mark := placeholder(c); mark != "" {
		return fill(words, mark, unknown)
	}
	if c.Use.Has(program.Joined) { // parallel quotes what it adds
		return append(fill(words, "{}", literal(`"$FED"`)), literal(`"$FED"`))
	}
	return append(slices.Clip(words), field{text: paths.Hole, unknown: true, blind: true}) // it is not written anywhere
}

// feedKnown follows the command of xargs with the words of an input that is known.
func (w *walker) feedKnown(c *op.Command, words []field, at world) {
	stdin := w.stdin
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
			words[i].text, words[i].glob = strings.ReplaceAll(f.text, placeholder, value.text), ""
			words[i].unknown = f.unknown || value.unknown
			words[i].blind = f.blind || value.blind && strings.HasPrefix(f.text, placeholder)
		}
	}
	return words
}

package shell

import (
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
)

// A field is a word after expansion, as far as that is known.
type field struct {
	text    string // a hole stands for each unknown part that has no default
	written string // unquoted, but not expanded
	glob    string // text as a pattern, if it is one
	standIn string // text with a harmless name for each hole, if all are such as $(date +%s)
	offset  int    // of a command's word, as in op.Command

	unknown  bool // some part of it is only known at run time
	blind    bool // its very start is unknown, so it may be an option or an absolute path
	document bool // it holds the text of a here-document
}

var unknown = field{text: paths.Hole, written: "…", unknown: true, blind: true}

func literal(text string) field { return field{text: text, written: text} }

// holed returns the field of a text that may have holes.
func holed(text string) field {
	startsUnknown := strings.HasPrefix(text, paths.Hole)
	return field{text: text, written: paths.Show(text), unknown: paths.HasHole(text), blind: startsUnknown}
}

// isOneWord reports whether a field surely stays one word.
func (f field) isOneWord() bool { return !f.unknown && f.glob == "" }

func (f field) maySplit() bool { return !f.isOneWord() }

func (f field) shown() string {
	if f.unknown {
		return paths.Show(f.text)
	}
	return f.text
}

func (f field) asWritten() string { return f.written }

func texts(fields []field) []string {
	if len(fields) == 0 {
		return nil
	}
	texts := make([]string, len(fields))
	for i := range fields {
		texts[i] = fields[i].text
	}
	return texts
}

// size returns what it costs to pass fields on.
func size(fields []field) (steps int) {
	for i := range fields {
		steps += budget.Kept + len(fields[i].text)*budget.Byte
	}
	return steps
}

func join[T any](words []T, text func(T) string) string {
	if len(words) == 1 {
		return text(words[0])
	}
	var out strings.Builder
	out.Grow(16 * len(words))
	for i, word := range words {
		if i > 0 {
			out.WriteByte(' ')
		}
		out.WriteString(text(word))
	}
	return out.String()
}

// without returns fields less those at some ascending indexes.
func without(fields []field, indexes []int) []field {
	kept, from := make([]field, 0, len(fields)-len(indexes)), 0
	for _, i := range indexes {
		kept, from = append(kept, fields[from:i]...), i+1
	}
	return append(kept, fields[from:]...)
}

// concat joins fields into one.
func concat(fields []field, separator string) field {
	all := literal(strings.Join(texts(fields), separator))
	for _, f := range fields {
		all.unknown, all.document = all.unknown || f.unknown, all.document || f.document
	}
	return all
}

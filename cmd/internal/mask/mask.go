// Package mask hides the secrets in a command, URL or message, in linear time and with nothing to set up.
//
// It knows a secret by its look or by what introduces it, and replaces only the secret itself.
// Names, paths, git's hashes and references such as $TOKEN stay, so the text still says what it does.
// A short password that nothing announces cannot be told from any other word.
package mask

import (
	"cmp"
	"slices"
	"strings"
)

// Placeholder stands where a secret was.
const Placeholder = "[masked]"

// A span is the half-open range of a secret's bytes.
type span struct{ start, end int }

// Text masks a text that is no part of a call. For those that are, see [Of].
func Text(text string) string { return Known{}.Text(text) }

// maxText bounds the memory, of which a byte that is split into words takes some dozens.
// What lies past it is masked unread.
const maxText = 256 << 10

func find(text string) []span { return append(inText(text), inFields(text)...) }

func replace(text string, found []span) string {
	if len(found) == 0 {
		return text
	}
	var out strings.Builder
	copied := 0
	for _, s := range merged(found) {
		out.WriteString(text[copied:s.start])
		out.WriteString(Placeholder)
		copied = s.end
	}
	out.WriteString(text[copied:])
	return out.String()
}

// merged sorts spans, and joins those that touch.
func merged(spans []span) (apart []span) {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	for _, s := range spans {
		if last := len(apart) - 1; last >= 0 && s.start <= apart[last].end {
			apart[last].end = max(apart[last].end, s.end)
		} else {
			apart = append(apart, s)
		}
	}
	return apart
}

// Package mask hides the secrets in a command, URL or message, in linear time and with nothing to set up.
//
// It knows a secret by its shape or by what introduces it, and replaces only
// the secret itself. Names, paths, hashes and references such as $TOKEN stay,
// so the text still says what it does. A bare password that nothing announces
// cannot be told from any other word.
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

// Text masks a command line as it was typed, or any other text.
// For a text that has lost its quotes, such as a command's written form, see [Known].
func Text(text string) string { return replace(text, find(text, 0)) }

// Words masks a program's name and arguments, one by one.
func Words(words []string) []string {
	masked := make([]string, len(words))
	for i, spans := range inWords(words, 0) {
		masked[i] = replace(words[i], spans)
	}
	return masked
}

// maxDepth bounds how many layers of quotes are taken off. Each costs one pass over the text.
const maxDepth = 6

// maxText bounds the memory, of which a byte that is split into words takes a hundred. What lies past it is masked unread.
const maxText = 256 << 10

func find(text string, depth int) []span {
	if len(text) > maxText {
		cut := strings.LastIndexAny(text[:maxText], " \n") + 1 // half a token no longer looks like one
		return append(find(text[:cut], depth), span{cut, len(text)})
	}
	found := inText(text)
	if depth < maxDepth {
		found = append(found, inLine(text, depth)...)
	}
	return found
}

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

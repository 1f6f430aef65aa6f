// Package mask hides the secrets in a command, URL or message, in linear time.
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

// Secrets returns text with each secret replaced by [Placeholder].
func Secrets(text string) string {
	var found []span
	for _, f := range finders() {
		found = append(found, f.find(text)...)
	}
	slices.SortFunc(found, func(a, b span) int { return cmp.Compare(a.start, b.start) })

	var out strings.Builder
	copied := 0
	for i, s := range found {
		if i == 0 || s.start > copied {
			out.WriteString(text[copied:s.start])
			out.WriteString(Placeholder)
		}
		copied = max(copied, s.end)
	}
	out.WriteString(text[copied:])
	return out.String()
}

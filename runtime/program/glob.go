package program

import (
	"path"
	"strings"
)

// A glob is as for path.Match, but a star crosses slashes.
type glob struct {
	pattern string
	parts   []string // between its stars, if it has nothing else
	literal string   // else its longest plain run, which most words lack
}

func newGlob(pattern string) glob {
	if strings.ContainsAny(pattern, `?[\`) {
		return glob{pattern: strings.ReplaceAll(pattern, "/", "\x01"), literal: longestLiteral(pattern)}
	}
	return glob{pattern: pattern, parts: strings.Split(pattern, "*")}
}

func longestLiteral(pattern string) (longest string) {
	for pattern != "" && !strings.Contains(pattern, `\`) {
		var plain string
		plain, pattern, _ = strings.Cut(pattern, "[")
		for run := range strings.FieldsFuncSeq(plain, func(r rune) bool { return r == '*' || r == '?' }) {
			if len(run) > len(longest) {
				longest = run
			}
		}
		_, pattern, _ = strings.Cut(pattern, "]")
	}
	return longest
}

// maxMatched bounds the work of path.Match, which may take the square of a word's length.
const maxMatched = 1024

func (g *glob) matches(word string) bool {
	if g.parts == nil {
		if !strings.Contains(word, g.literal) {
			return false
		}
		word = strings.ReplaceAll(word[:min(len(word), maxMatched)], "/", "\x01")
		matched, _ := path.Match(g.pattern, word) // a bad glob matches nothing
		return matched
	}
	last := len(g.parts) - 1
	word, ok := strings.CutPrefix(word, g.parts[0])
	for i := 1; ok && i < last; i++ {
		_, word, ok = strings.Cut(word, g.parts[i])
	}
	return ok && (last == 0 && word == "" || last > 0 && strings.HasSuffix(word, g.parts[last]))
}

// matchesAny takes globs that are separated by spaces.
func matchesAny(globs, word string) bool {
	for pattern := range strings.FieldsSeq(globs) {
		start := pattern[:max(strings.IndexAny(pattern, `*?[\`), 0)]
		if !strings.HasPrefix(word, start) { // most end here, with no glob to build
			continue
		}
		if g := newGlob(pattern); g.matches(word) {
			return true
		}
	}
	return false
}

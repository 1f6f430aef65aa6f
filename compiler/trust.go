package compiler

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"toolgate/bundle"
)

// Trusting returns the entries of trustedProjects that cover a root. Both paths are resolved ones.
func Trusting(global *bundle.Bundle, root, home string) (entries []string) {
	for _, entry := range global.TrustedProjects {
		rest, inHome := strings.CutPrefix(entry, "~")
		glob := escape(rest, `\[]{}`) // only *, ** and ? are operators
		if inHome {
			if !path.IsAbs(home) {
				continue // or ~/** would cover everything
			}
			glob = escape(home, `\[]{}*?`) + glob
		}
		if doublestar.MatchUnvalidated(path.Clean(glob), root) {
			entries = append(entries, entry)
		}
	}
	return entries
}

func escape(text, special string) string {
	for _, c := range special {
		text = strings.ReplaceAll(text, string(c), `\`+string(c))
	}
	return text
}

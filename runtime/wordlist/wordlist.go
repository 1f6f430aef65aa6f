// Package wordlist reads the lists that tables are written in: words separated by spaces.
// Such a list is a constant, so it costs nothing when the process starts.
package wordlist

import "strings"

// Has reports whether a list holds a word.
func Has(list, word string) bool {
	for from := 0; word != ""; {
		at := strings.Index(list[from:], word)
		if at < 0 {
			break
		}
		at += from
		if from = at + len(word); (at == 0 || list[at-1] == ' ') && (from == len(list) || list[from] == ' ') {
			return !strings.Contains(word, " ")
		}
	}
	return false
}

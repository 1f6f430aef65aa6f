package mask

import (
	"regexp"
	"strings"
	"sync"
)

// quotes pairs each way to open a quoted value with the way to close it.
var quotes = [...]struct{ opening, closing string }{{`"`, `"`}, {`'`, `'`}, {`$'`, `'`}, {`\"`, `\"`}, {`\'`, `\'`}}

// valueAt returns the word or the inside of the quotation that begins at start.
func valueAt(text string, start int) span {
	for _, q := range quotes {
		if !strings.HasPrefix(text[start:], q.opening) {
			continue
		}
		start += len(q.opening)
		end := start
		// What looks like an opening quote may close one: grep "token=" file.
		if strings.IndexAny(text[start:min(start+1, len(text))], " \t;|,)") == 0 {
			return span{start, end}
		}
		for end < len(text) && text[end] != '\n' && !strings.HasPrefix(text[end:], q.closing) {
			if text[end] == '\\' && q.opening != `'` {
				end++
			}
			end++
		}
		return span{start, min(end, len(text))}
	}

	end := start
	for end < len(text) && !strings.ContainsRune(" \t\r\n\"'`;&|<>()", rune(text[end])) {
		if text[end] == '\\' {
			if end+1 == len(text) || strings.ContainsRune("\"'\r\n", rune(text[end+1])) {
				break
			}
			end++
		}
		end++
	}
	return span{start, end}
}

var (
	// neverSecret matches a switch, a path and a reference to a value kept elsewhere.
	neverSecret = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:(?i:true|false|null|nil|none|yes|no|on|off|[01]|bearer|basic)$` +
			`|(?:~|\.\.?|/[a-z]*)(?:/|$)|\$\{?[A-Z_][A-Z0-9_]*\}?(?:/|$)|\$[({]|` + "`)")
	})
	// unquotedSyntax matches what is no value outside quotes: an option, an operator, a variable, a subscript.
	unquotedSyntax = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:--?[a-z]|=|[{\[]$|\$\w*$|[\w.]+\[$|process\.env\.)`)
	})
)

// isLiteral reports whether the value spells out a secret rather than points to one.
func isLiteral(text string, s span) bool {
	value := text[s.start:s.end]
	if value == "" || neverSecret().MatchString(value) {
		return false
	}
	if strings.HasSuffix(text[:s.start], "'") {
		return true
	}
	isCall := strings.HasPrefix(text[s.end:], "(")
	return !isCall && !unquotedSyntax().MatchString(value)
}

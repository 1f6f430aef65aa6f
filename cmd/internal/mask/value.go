package mask

import (
	"strings"

	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

// quotes pairs each way to open a quoted value with the way to close it.
var quotes = [...]struct{ opening, closing string }{{`"`, `"`}, {`'`, `'`}, {`$'`, `'`}, {`\"`, `\"`}, {`\'`, `\'`}}

// valueAt reads the word or the quotation that begins at start.
// It returns the secret, if that is one, and the value's end.
func valueAt(text string, start int) ([]span, int) {
	for _, q := range quotes {
		if !strings.HasPrefix(text[start:], q.opening) {
			continue
		}
		start += len(q.opening)
		end := start
		// What looks like an opening quote may close one: grep "token=" file.
		if strings.IndexAny(text[start:min(start+1, len(text))], " \t;|,)") == 0 {
			return nil, end
		}
		for end < len(text) && text[end] != '\n' && !strings.HasPrefix(text[end:], q.closing) {
			if text[end] == '\\' && q.opening != `'` {
				end++
			}
			end++
		}
		if end = min(end, len(text)); q.opening != `'` && isVariable(text[start:end]) {
			return nil, end
		}
		return literal(text[:end], start), end
	}

	end := start
	for end < len(text) && strings.IndexByte(" \t\r\n\"'`;&|<>()", text[end]) < 0 {
		if text[end] == '\\' {
			if end+1 == len(text) || strings.IndexByte("\"'\r\n", text[end+1]) >= 0 {
				break
			}
			end++
		}
		end++
	}
	value := text[start:end]
	isCode := strings.HasPrefix(text[end:], "(") || strings.HasSuffix(value, "[") || value == "{"
	if isCode || isOption(value) || isVariable(value) {
		return nil, end
	}
	return literal(text[:end], start), end
}

// literal returns the rest of a text from start, if that spells out a secret rather than points to one.
func literal(text string, start int) []span {
	if strings.HasPrefix(text[start:], paths.Hole+"/") {
		return nil
	}
	start = skip(text, start, func(c byte) bool { return c == paths.Hole[0] })
	value := text[start:]
	if value == "" || value == Placeholder || value == "…" || isPath(value) || isReference(value) ||
		len(value) < 7 && wordlist.Has("true false null nil none yes no on off 0 1 bearer basic", strings.ToLower(value)) {
		return nil
	}
	return []span{{start, len(text)}}
}

func isPath(value string) bool {
	first, _, _ := strings.Cut(strings.TrimPrefix(value, "/"), "/")
	return value[0] == '/' && skip(first, 0, isLower) == len(first) || first == "~" || first == "." || first == ".."
}

// isReference reports whether a value names one that is kept elsewhere, even in single quotes.
func isReference(value string) bool {
	for prefix := range strings.SplitSeq("$( ${ ` %s process.env. os.environ[ ENV[ op://", " ") {
		if strings.HasPrefix(value, prefix) {
			return true
		}
	}
	name, _, _ := strings.Cut(value, "/")
	return isVariable(name) && name == strings.ToUpper(name)
}

func isVariable(value string) bool {
	return strings.HasPrefix(value, "$") && skip(value, 1, isWord) == len(value)
}

// skip returns the index of the first byte from at on that is not of a class.
func skip(text string, at int, class func(byte) bool) int {
	for at < len(text) && class(text[at]) {
		at++
	}
	return at
}

func isLower(c byte) bool  { return 'a' <= c && c <= 'z' }
func isLetter(c byte) bool { return isLower(c | 0x20) }
func isAlnum(c byte) bool  { return isLetter(c) || '0' <= c && c <= '9' }
func isWord(c byte) bool   { return isAlnum(c) || c == '_' }
func isName(c byte) bool   { return isWord(c) || c == '-' || c == '.' }
func isBlank(c byte) bool  { return c == ' ' || c == '\t' }
func isSpace(c byte) bool  { return isBlank(c) || c == '\n' || c == '\r' }
func isQuote(c byte) bool  { return c == '"' || c == '\'' || c == '\\' }

func hasSuffixFold(text, suffix string) bool {
	return len(text) >= len(suffix) && strings.EqualFold(text[len(text)-len(suffix):], suffix)
}

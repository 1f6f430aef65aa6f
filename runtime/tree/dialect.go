package tree

import (
	"regexp"
	"strings"
)

// A dialect is a way to write a pattern.
type dialect uint8

const (
	perl     dialect = iota // also that of rg
	basic                   // POSIX, as for grep
	extended                // POSIX, as for grep -E
	fixed
)

// escapedOperators are what a dialect takes for operators only after a backslash.
var escapedOperators = [...]string{basic: "(){}|+?", fixed: ""}

// sharedEscapes mean the same after a backslash to grep and to Go.
const sharedEscapes = `wWsSbB.*+?()[]{}|^$\/-"=:#,@_!&%~; `

// translate writes a pattern in Go's syntax. It is loose if it may then match more, and not ok if it might match less.
func (d dialect) translate(text string) (expr string, loose, ok bool) {
	if d == fixed {
		return regexp.QuoteMeta(text), false, true
	}
	escaped, posix := escapedOperators[d], d != perl
	var out strings.Builder
	last := "(" // the operator before this one, if there is one
	for rest := text; rest != ""; {
		token := rest[:1]
		switch token {
		case `\`:
			token = rest[:min(2, len(rest))]
		case "[":
			token = bracket(rest, posix)
		}
		if token == "" || token == `\` {
			return "", false, false
		}
		rest = rest[len(token):]
		operator, begins := "", last == "(" || last == "|"
		switch char := token[len(token)-1:]; {
		case token[0] == '[' && posix:
			token = strings.ReplaceAll(token, `\`, `\\`)
		case token[0] == '[':
		case token == `\<` || token == `\>`: // the edge of a word to some, and the sign itself to others
			token, loose = `(?:\b|`+char+`)`, true
		case posix && (token == `\d` || token == `\t`): // a digit or a tab to BSD's grep, and the letter to GNU's
			token, loose = "["+char+token+"]", true
		case posix && (token == `\'` || token == "\\`"): // an anchor to GNU's
			token, loose = "(?:"+char+"|)", true
		case posix && token[0] == '\\' && !strings.ContainsAny(char, sharedEscapes),
			token == `\b` && strings.HasPrefix(rest, "{"):
			return "", false, false
		case strings.Contains(escaped, char) && len(token) == 1:
			token = `\` + char
		case strings.Contains(escaped, char):
			token, operator = char, char
		case d == basic && token == "*" && (begins || last == "^"), // these stand for themselves
			d == basic && token == "^" && !begins,
			d == basic && token == "$" && !endsBranch(rest):
			token = `\` + token
		case len(token) == 1 && strings.ContainsAny(token, "*+?{}()|^"):
			operator = token
		}
		repeats := strings.ContainsAny(operator, "*+?{")
		// a+? is lazy to Go and optional to POSIX, and Go reads a{,3} as text.
		if posix && repeats && last != "" && last != ")" || operator == "{" && !isCount(rest) {
			return "", false, false
		}
		out.WriteString(token)
		last = operator
	}
	return out.String(), loose, true
}

func endsBranch(rest string) bool {
	return rest == "" || strings.HasPrefix(rest, `\)`) || strings.HasPrefix(rest, `\|`)
}

// isCount reports whether Go and the others agree on what follows a brace: both take it for a count, or neither does.
func isCount(rest string) bool {
	count, _, closed := strings.Cut(rest, "}")
	count = strings.TrimSuffix(count, `\`)
	if !closed || count == "" || strings.Trim(count, "0123456789, ") != "" {
		return true
	}
	least, most, _ := strings.Cut(count, ",")
	padded := func(number string) bool { return len(number) > 1 && number[0] == '0' }
	return least != "" && !padded(least) && !padded(most) && !strings.Contains(count, " ")
}

// bracket returns the class that begins a text.
// It is empty for one that Go would read otherwise, such as [a&&b] or [[=a=]].
func bracket(text string, posix bool) string {
	first := 1 + len(text[1:]) - len(strings.TrimPrefix(text[1:], "^"))
	for i := first; i < len(text); i++ {
		switch rest := text[i:]; {
		case rest[0] == ']' && i > first:
			return text[:i+1]
		case rest[0] == '\\' && !posix:
			i++
		case strings.HasPrefix(rest, "[:") && strings.Contains(rest, ":]"):
			i += strings.Index(rest, ":]") + 1
		case strings.HasPrefix(rest, "[=") || strings.HasPrefix(rest, "[."):
			return ""
		case !posix && (rest[0] == '[' || len(rest) > 1 && rest[0] == rest[1] && strings.ContainsAny(rest[:1], "&-~")):
			return ""
		}
	}
	return ""
}

package compiler

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"toolgate/bundle"
)

// lower turns a rule's patterns into plain RE2 searches, all of which must hold.
// What it cannot lower it passes on whole, for RE2 to refuse.
func lower(rule *bundle.Rule) (terms []bundle.Term) {
	flags := "(?i)"
	if rule.CaseSensitive {
		flags = ""
	}
	if rule.Pattern != "" {
		terms = lookaheads(translate(rule.Pattern))
	}
	if rule.Unless != "" {
		terms = append(terms, bundle.Term{Expr: translate(rule.Unless), Negated: true})
	}
	for i := range terms {
		terms[i].Expr = flags + terms[i].Expr
	}
	return terms
}

// lowerOn is lower for a rule's "on". The names of machines have no case.
func lowerOn(rule *bundle.Rule) []bundle.Term { return lower(&bundle.Rule{Pattern: rule.On}) }

// lookaheads splits ^(?=A)(?!B)C into the searches ^A, not ^B, and ^C.
func lookaheads(pattern string) (terms []bundle.Term) {
	whole := []bundle.Term{{Expr: pattern}}
	flags, rest := leadingFlags(pattern)
	rest, anchored := cutAnyPrefix(rest, "^", `\A`)
	for anchored && (strings.HasPrefix(rest, "(?=") || strings.HasPrefix(rest, "(?!")) {
		end := atDepthZero(rest[1:], ")") + 1
		if end == 0 {
			return whole
		}
		terms = append(terms, bundle.Term{Expr: flags + atStart(rest[len("(?="):end]), Negated: rest[2] == '!'})
		rest = rest[end+1:]
	}
	// After a bar the lookaheads would not apply, and a stray parenthesis would escape atStart's group.
	if len(terms) == 0 || atDepthZero(rest, "|") >= 0 || atDepthZero(rest, ")") >= 0 {
		return whole
	}
	if rest != "" {
		terms = append(terms, bundle.Term{Expr: flags + atStart(rest)})
	}
	return terms
}

// leadingFlags cuts off a group such as (?i). It leaves (?m), under which ^ is not the start of the text.
func leadingFlags(pattern string) (flags, rest string) {
	if inner, ok := strings.CutPrefix(pattern, "(?"); ok {
		if rest, ok := strings.CutPrefix(strings.TrimLeft(inner, "isU-"), ")"); ok {
			return pattern[:len(pattern)-len(rest)], rest
		}
	}
	return "", pattern
}

// atStart returns a search that holds if expr matches at the start of the text.
func atStart(expr string) string {
	if rest, ok := cutAnyPrefix(expr, `[\s\S]*?`, `[\s\S]*`, `[\S\s]*?`, `[\S\s]*`); ok && atDepthZero(rest, "|") < 0 {
		return "(?:" + rest + ")"
	}
	return "^(?:" + expr + ")"
}

func cutAnyPrefix(text string, prefixes ...string) (string, bool) {
	for _, prefix := range prefixes {
		if rest, ok := strings.CutPrefix(text, prefix); ok {
			return rest, true
		}
	}
	return text, false
}

// atDepthZero returns the offset of the first operator outside any group or class, or -1.
func atDepthZero(expr, operator string) int {
	depth, classEnd := 0, 0
	for at, token := range regexTokens(expr) {
		switch {
		case at < classEnd:
		case token == operator && depth == 0:
			return at
		case token == "[":
			classEnd = at + classLength(expr[at:])
		case token == "(":
			depth++
		case token == ")":
			depth--
		}
	}
	return -1
}

// classLength measures the class that expr starts with. A ] does not end it as the first member, or in [:space:].
func classLength(expr string) int {
	at := len(expr) - len(strings.TrimPrefix(strings.TrimPrefix(expr[1:], "^"), "]"))
	for ; at < len(expr) && expr[at] != ']'; at++ {
		if expr[at] == '\\' {
			at++
		} else if name, ok := strings.CutPrefix(expr[at:], "[:"); ok {
			if end := strings.Index(name, ":]"); end >= 0 {
				at += len("[:") + end + len(":")
			}
		}
	}
	return at + 1
}

// regexTokens yields each byte of expr with its offset, keeping an escape or a \Q...\E whole.
func regexTokens(expr string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at, n := 0, 0; at < len(expr); at += n {
			rest := expr[at:]
			switch n = 1; {
			case strings.HasPrefix(rest, `\Q`):
				quoted, _, _ := strings.Cut(rest, `\E`)
				n = len(quoted) + len(`\E`)
			case strings.HasPrefix(rest, `\u`):
				_, n = unicodeEscape(rest)
			case strings.HasPrefix(rest, wordStart), strings.HasPrefix(rest, wordEnd):
				n = strings.IndexByte(rest, '}') + 1
			case rest[0] == '\\':
				n = 2
			}
			if n = min(n, len(rest)); !yield(at, rest[:n]) {
				return
			}
		}
	}
}

const wordStart, wordEnd = `\b{start}`, `\b{end}`

// translate writes JavaScript's \uXXXX, and a surrogate pair of them, as RE2's \x{XXXX}, and Rust's \b{start} and \b{end} as \b.
func translate(expr string) string {
	var out strings.Builder
	for _, token := range regexTokens(expr) {
		if r, n := unicodeEscape(token); n > len(`\u`) {
			fmt.Fprintf(&out, `\x{%X}`, r)
		} else if token == wordStart || token == wordEnd {
			out.WriteString(`\b`)
		} else {
			out.WriteString(token)
		}
	}
	return out.String()
}

// unicodeEscape reads the escape or surrogate pair that text starts with. If there is none, n covers only \u.
func unicodeEscape(text string) (r rune, n int) {
	const length = len(`\u0000`)
	first, ok := codeUnit(text)
	if !ok {
		return 0, len(`\u`)
	}
	second, _ := codeUnit(text[length:])
	if both := utf16.DecodeRune(first, second); both != unicode.ReplacementChar {
		return both, 2 * length
	}
	return first, length
}

// codeUnit reads the \uXXXX that text starts with.
func codeUnit(text string) (rune, bool) {
	if len(text) < len(`\u0000`) || !strings.HasPrefix(text, `\u`) {
		return 0, false
	}
	unit, err := strconv.ParseUint(text[2:6], 16, 16)
	return rune(unit), err == nil
}

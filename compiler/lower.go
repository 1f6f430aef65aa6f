package compiler

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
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
		terms = lookaheads(unicodeEscapes(rule.Pattern))
	}
	if rule.Unless != "" {
		terms = append(terms, bundle.Term{Expr: unicodeEscapes(rule.Unless), Negated: true})
	}
	for i := range terms {
		terms[i].Expr = flags + terms[i].Expr
	}
	return terms
}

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
	depth, class := 0, -1
	for at, token := range regexTokens(expr) {
		switch {
		case class >= 0:
			if token == "]" && closes(expr[class+1:at]) {
				class = -1
			}
		case token == operator && depth == 0:
			return at
		case token == "[":
			class = at
		case token == "(":
			depth++
		case token == ")":
			depth--
		}
	}
	return -1
}

// closes reports whether a ] ends a class that holds members so far. It does not as the first one, or after [:space:.
func closes(members string) bool {
	name, named := strings.CutSuffix(members, ":")
	named = named && strings.HasSuffix(strings.TrimRight(name, "abcdefghijklmnopqrstuvwxyz^"), "[:")
	return members != "" && members != "^" && !named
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
				n = len(`\u0000`)
				if unit, _ := codeUnit(rest); utf16.IsSurrogate(unit) && strings.HasPrefix(rest[n:], `\u`) {
					n *= 2
				}
			case rest[0] == '\\':
				n = 2
			}
			if n = min(n, len(rest)); !yield(at, rest[:n]) {
				return
			}
		}
	}
}

// unicodeEscapes writes JavaScript's \uXXXX, and a surrogate pair of them, as RE2's \x{XXXX}.
func unicodeEscapes(expr string) string {
	var out strings.Builder
	for _, token := range regexTokens(expr) {
		r, ok := codeUnit(token)
		if !ok {
			out.WriteString(token)
			continue
		}
		if low, ok := codeUnit(token[len(`\u0000`):]); ok {
			r = utf16.DecodeRune(r, low)
		}
		fmt.Fprintf(&out, `\x{%X}`, r)
	}
	return out.String()
}

// codeUnit reads the \uXXXX that text starts with.
func codeUnit(text string) (rune, bool) {
	if len(text) < len(`\u0000`) || !strings.HasPrefix(text, `\u`) {
		return 0, false
	}
	unit, err := strconv.ParseUint(text[2:6], 16, 16)
	return rune(unit), err == nil
}

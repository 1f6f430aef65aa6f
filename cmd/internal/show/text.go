// Package show puts verdicts into words. Text from a model or a repository
// stays text in them: it cannot start a line, move the cursor or hide what matched.
package show

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"toolgate/bundle"
)

// Escape writes out all that a terminal would not show as it is, and counts a long run of spaces.
func Escape(text string) string {
	if isPlain(text) {
		return text
	}
	var out strings.Builder
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		switch spaces := len(text[at:]) - len(strings.TrimLeft(text[at:], " ")); {
		case spaces > maxSpaces:
			fmt.Fprintf(&out, " [%d spaces] ", spaces)
			size = spaces
		case r == 0:
			out.WriteString("…")
		case unicode.IsPrint(r) && (r != utf8.RuneError || size > 1):
			out.WriteRune(r)
		default:
			quoted := strconv.Quote(text[at : at+size])
			out.WriteString(quoted[1 : len(quoted)-1])
		}
		at += size
	}
	return out.String()
}

func isPlain(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return !strings.Contains(text, "  ")
}

// Lines is Escape for a message of our own that has several lines.
func Lines(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, Escape(line))
		}
	}
	return strings.Join(lines, "\n  ")
}

const (
	maxSpaces = 8
	maxShown  = 240 // bytes of one input
	context   = 30  // bytes on each side of a match
	// maxSearch bounds, in bytes times instructions, the search for where a rule has matched.
	maxSearch = 50_000_000
)

// Short escapes a text, and leaves out the middle of a long one.
func Short(text string) string { return Excerpt(text, nil) }

// Excerpt is Short that keeps where a rule has matched.
func Excerpt(text string, rule *bundle.Rule) string {
	if len(text) <= maxShown {
		return Escape(text)
	}
	spans := matches(text, rule)
	edge := maxShown / 2
	if len(spans) > 0 {
		edge = maxShown / 4
	}
	spans = append(spans, [2]int{0, edge}, [2]int{len(text) - edge/2, len(text)})
	slices.SortFunc(spans, func(a, b [2]int) int { return a[0] - b[0] })
	var out strings.Builder
	done := 0
	for _, span := range spans {
		from, to := runeStart(text, span[0]), runeStart(text, span[1])
		if from > done+context {
			fmt.Fprintf(&out, " [%d more characters] ", utf8.RuneCountInString(text[done:from]))
			done = from
		}
		out.WriteString(Escape(text[done:max(done, to)]))
		done = max(done, to)
	}
	return out.String()
}

// matches returns the text around both ends of each term's match.
func matches(text string, rule *bundle.Rule) (spans [][2]int) {
	for i := 0; rule != nil && i < len(rule.Terms); i++ {
		term := &rule.Terms[i]
		re, err := regexp.Compile(term.Expr)
		if err != nil || term.Negated || len(text)*term.Size > maxSearch {
			continue
		}
		for _, end := range re.FindStringIndex(text) {
			spans = append(spans, [2]int{end - context, end + context})
		}
	}
	return spans
}

func runeStart(text string, at int) int {
	at = min(max(at, 0), len(text))
	for back := 1; back < utf8.UTFMax && at > 0 && at < len(text) && !utf8.RuneStart(text[at]); back++ {
		at--
	}
	return at
}

// Wrap breaks escaped text into lines of a width, after a label.
// Later lines are indented past the label, so none can pass for a new one.
func Wrap(label, text string, width int) (lines []string) {
	indent := strings.Repeat(" ", utf8.RuneCountInString(label))
	for room := width - len(indent); ; label = indent {
		end, used := 0, 0
		for _, r := range text {
			if used += columns(r); used > room {
				break
			}
			end += utf8.RuneLen(r)
		}
		if end == len(text) {
			return append(lines, label+text)
		}
		space := strings.LastIndexByte(text[:end+1], ' ')
		if space > end/2 || space > 0 && fitsAlone(text[space+1:], room) {
			end = space
		}
		lines, text = append(lines, label+text[:end]), strings.TrimPrefix(text[end:], " ")
	}
}

// fitsAlone reports whether the first word of a text need not be broken.
func fitsAlone(text string, room int) bool {
	head := text[:min(len(text), room+1)]
	return len(head) <= room || strings.Contains(head, " ")
}

// columns errs on the wide side: East Asian scripts and emoji take two.
func columns(r rune) int {
	if r >= 0x1100 && r != '…' {
		return 2
	}
	return 1
}

package analysis

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"toolgate/bundle"
)

// A misreading is syntax that RE2 accepts, but reads otherwise than its author is likely to.
type misreading struct {
	inClass bool   // it is sought in each [class], not outside them
	sign    string // its first group is the text at fault
	meant   func(text string) string
	message string // of that text
	hint    string
}

const globHint = `this is a regular expression, not a glob: `

// Syntax that RE2 reads as it is meant, such as [[:space:]] and \z, draws no warning, whatever JavaScript makes of it.
var misreadings = []misreading{
	{
		sign: `(\\<)(?:[A-Za-z(\[]|\\w)`, meant: wordEdges.Replace,
		message: `%s is the character < here, not the start of a word as in Rust`, hint: `write "\\b"`,
	},
	{
		sign: `(?:[A-Za-z]{2}|\)|\\w[+*])(\\>)`, meant: wordEdges.Replace,
		message: `%s is the character > here, not the end of a word as in Rust`, hint: `write "\\b", or ">" for the character`,
	},
	{
		inClass: true, sign: `.(&&|--|~~)(?:\[|\\[pPdDwWsS])`,
		message: `%s in a class stands for those characters here, not for an operation on sets as in Rust`,
		hint:    `list the characters, or use "unless"`,
	},
	{
		inClass: true, sign: `^(\[\^\])[*+]`,
		message: `%s begins a class of all but ] here; it is not any character as in JavaScript`, hint: `write "[\\s\\S]"`,
	},
	{
		inClass: true, sign: `^(\[:[a-z]+:\])$`, meant: func(text string) string { return "[" + text + "]" },
		message: `%s is a class of those letters and the colon`, hint: `a named class needs two pairs of brackets: "[[:space:]]"`,
	},
	{
		sign:    `(\\b[^\x00-\x7f]|[^\x00-\x7f]\\b)`,
		message: `in %s, only ASCII letters and digits make a word; Rust counts those of every script`,
		hint:    `write "(^|\\s)" or "(\\s|$)"`,
	},
	{
		sign: `(\{,\d+\})`, meant: func(text string) string { return "{0" + text[1:] },
		message: `%s is plain text here, not a repeat count`, hint: `give the lower bound: "{0,3}"`,
	},
	{
		sign:    `(\{[\w.-]*[A-Za-z][\w.-]*(?:,[\w.-]+)+\})`,
		meant:   strings.NewReplacer("{", "(?:", ",", "|", "}", ")").Replace,
		message: `%s is plain text here, not a choice`, hint: globHint + `write "(a|b)"`,
	},
	{
		sign: `(/\*)(?:$|\\?\.\w|/\w)`, meant: anyText,
		message: `%s means any number of slashes, even none`, hint: globHint + `write "/.*" for any text, or "/\\*" for a star`,
	},
	{
		sign: `\S( \*)(?:$| \S)`, meant: anyText,
		message: `%q means any number of spaces, even none`, hint: globHint + `write " .*" for any text, or " \\*" for a star`,
	},
	{
		sign: `(?:\w{2}|\\\.\w)((?:[\w:-]|\\\.)\*)(?:$|\\?\.[a-z]+\$?$)`, meant: anyText,
		message: `in %s, the star repeats the character before it, or drops it`, hint: globHint + `write ".*" for any text`,
	},
}

var wordEdges = strings.NewReplacer(`\<`, `\b`, `\>`, `\b`)

func anyText(text string) string { return strings.TrimSuffix(text, "*") + ".*" }

// The signs are compiled on first use, since every start of the program would pay for them otherwise.
var signs = sync.OnceValue(func() (all []*regexp.Regexp) {
	for _, m := range misreadings {
		all = append(all, regexp.MustCompile(m.sign))
	}
	return all
})

// pieces finds quoted text, escapes and classes.
var pieces = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)\\Q.*?(?:\\E|$)|\\.|\[\^?\]?(?:\[:\^?[a-z]+:\]|\\.|[^\]])*\]`)
})

// dissect returns a pattern's classes, and the pattern with all that could pass for a sign blanked out.
func dissect(pattern string) (outside string, classes []string) {
	outside = pieces().ReplaceAllStringFunc(pattern, func(piece string) string {
		switch {
		case piece[0] == '[':
			classes = append(classes, piece)
			return "[" + strings.Repeat("#", len(piece)-2) + "]"
		case len(piece) > 2, strings.ContainsAny(piece[1:], `\{}*`):
			return strings.Repeat("#", len(piece))
		}
		return piece
	})
	return outside, classes
}

// find returns where in a pattern the text at fault lies, or nil.
func (m *misreading) find(sign *regexp.Regexp, pattern, outside string, classes []string) []int {
	if !m.inClass {
		if at := sign.FindStringSubmatchIndex(outside); at != nil {
			return at[2:4]
		}
		return nil
	}
	for _, class := range classes {
		if at := sign.FindStringSubmatchIndex(class); at != nil {
			offset := strings.Index(pattern, class)
			return []int{offset + at[2], offset + at[3]}
		}
	}
	return nil
}

// misread finds syntax of another dialect, or of a glob.
func (l *linter) misread(set *bundle.Set, rule *bundle.Rule) *finding {
	if set.AutoMode {
		return nil
	}
	for _, pattern := range []string{rule.Pattern, rule.Unless} {
		outside, classes := dissect(pattern)
		for i := range misreadings {
			m := &misreadings[i]
			at := m.find(signs()[i], pattern, outside, classes)
			if at == nil {
				continue
			}
			text := pattern[at[0]:at[1]]
			f := &finding{fmt.Sprintf(m.message, text), m.hint}
			if m.meant != nil {
				f.message += l.surprise(rule, pattern, pattern[:at[0]]+m.meant(text)+wordEdges.Replace(pattern[at[1]:]))
			}
			return f
		}
	}
	return nil
}

// surprise gives an input on which a rule would behave otherwise if one of its patterns were as it was meant.
func (l *linter) surprise(rule *bundle.Rule, pattern, corrected string) string {
	written := termsOf(rule, "")
	meant := slices.Clone(written)
	for i := range meant {
		meant[i].expr = strings.Replace(meant[i].expr, pattern, corrected, 1)
	}
	if input, decider := l.instance(rule, query{meant, []conjunction{written}}); decider != nil {
		return fmt.Sprintf(", so this rule misses %q", input)
	}
	if input, decider := l.instance(rule, query{written, []conjunction{meant}}); decider != nil {
		return fmt.Sprintf(", so this rule matches %q", input)
	}
	return ""
}

package compiler

import (
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"toolgate/bundle"
	"toolgate/compiler/dfa"
)

// parse returns an expression's tree and the size of its program.
// The tree is nil where a table could differ from RE2, which works on bytes:
// \C reads one, and \B holds between those of one character.
func parse(expr string) (*syntax.Regexp, int) {
	re, err := parseToMeasure(expr)
	if err != nil {
		return nil, len(expr)
	}
	if readsBytes(expr) || contains(re, func(re *syntax.Regexp) bool { return re.Op == syntax.OpNoWordBoundary }) {
		return nil, treeSize(re)
	}
	return re, treeSize(re)
}

// parseToMeasure reads \C, which regexp/syntax lacks, as a dot.
func parseToMeasure(expr string) (*syntax.Regexp, error) {
	var text strings.Builder
	for _, token := range regexTokens(expr) {
		if token == `\C` {
			token = "."
		}
		text.WriteString(token)
	}
	return dfa.Parse(text.String())
}

func readsBytes(expr string) bool {
	for _, token := range regexTokens(expr) {
		if token == `\C` {
			return true
		}
	}
	return false
}

// programSize estimates the instructions of a rule's programs.
func programSize(terms []bundle.Term) (size int) {
	for _, term := range terms {
		_, n := parse(term.Expr)
		size += n
	}
	return size
}

func treeSize(re *syntax.Regexp) int {
	size := 1 + len(re.Rune)
	if re.Op == syntax.OpCharClass {
		size = 1 + len(re.Rune)/8
	}
	for _, sub := range re.Sub {
		size += treeSize(sub)
	}
	if re.Op == syntax.OpRepeat {
		size = (size - 1) * max(re.Min, re.Max, 1)
	}
	return size
}

// parsingCost estimates from the text alone, in instructions, the work that a program's size does not show:
// regexp/syntax sorts each Unicode class that it reads, and folds the case of a range one character at a time.
func parsingCost(terms []bundle.Term) (cost int) {
	const perTerm, perUnicodeClass, charactersPerInstruction = 40, 200, 16
	for _, term := range terms {
		cost += perTerm + perUnicodeClass*(strings.Count(term.Expr, `\p`)+strings.Count(term.Expr, `\P`))
		for _, end := range strings.Split(term.Expr, "-")[1:] {
			if last := firstCharacter(end); last >= utf8.RuneSelf {
				cost += int(last) / charactersPerInstruction
			}
		}
	}
	return cost
}

// firstCharacter reads a character that stands as itself or as \x{...}.
func firstCharacter(text string) rune {
	if rest, ok := strings.CutPrefix(text, `\x{`); ok {
		digits, _, _ := strings.Cut(rest, "}")
		n, _ := strconv.ParseUint(digits, 16, 17) // all letters with a case fit in 17 bits, at which this saturates
		return rune(n)
	}
	if text == "" {
		return 0
	}
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func contains(re *syntax.Regexp, is func(*syntax.Regexp) bool) bool {
	return is(re) || slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return contains(sub, is) })
}

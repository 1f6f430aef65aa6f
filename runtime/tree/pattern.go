package tree

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
)

// A pattern is what a search looks for. One that cannot be tried, such as one with no text, may match anything.
type pattern struct {
	texts   []string // any of which is enough
	dialect dialect

	ignoreCase bool
	smartCase  bool // it ignores case unless it holds a capital
	word, line bool // a match must be a whole one
	invert     bool
	context    bool // lines that do not match may be printed too
	multiline  bool // a match may cross lines

	compiled bool
	ascii    *regexp.Regexp        // for lines of ASCII
	wide     func() *regexp.Regexp // for others
	loose    bool                  // ascii may match where the program would not
	size     int
}

// maxPattern is far longer than what people search for.
const maxPattern = 4096

func (p *pattern) compile(pay *budget.Budget) {
	p.compiled = true
	all := strings.Join(p.texts, "\n")
	if len(p.texts) == 0 || len(all) > maxPattern || paths.HasHole(all) {
		return
	}
	if !pay.Spend(10*budget.Command + len(all)*budget.Lookup) {
		return
	}
	var branches []string
	for text := range strings.SplitSeq(all, "\n") {
		expr, loose, ok := p.dialect.translate(text)
		if _, err := syntax.Parse(expr, syntax.Perl); !ok || err != nil {
			return
		}
		if p.ignoreCase || p.smartCase && !hasCapital(text) {
			expr = "(?i)" + expr
		}
		branches, p.loose = append(branches, "(?:"+expr+")"), p.loose || loose
	}
	expr := "(?:" + strings.Join(branches, "|") + ")"
	if p.line {
		expr = "^" + expr + "$"
	} else if p.word {
		expr = `(?:^|\W)` + expr + `(?:\W|$)`
	}
	parsed, err := syntax.Parse("(?m)"+expr, syntax.Perl)
	if err != nil {
		return
	}
	p.size = size(parsed)
	if p.size <= maxPattern && pay.Spend(p.size*budget.Lookup) {
		p.ascii, _ = regexp.Compile(parsed.String()) // it stays nil, and is not tried
		p.wide = sync.OnceValue(func() *regexp.Regexp {
			wide, _ := regexp.Compile(widen(parsed).String())
			return wide
		})
	}
}

func hasCapital(text string) bool {
	for i, r := range text {
		if unicode.IsUpper(r) && (i == 0 || text[i-1] != '\\') {
			return true
		}
	}
	return false
}

// size is about the number of instructions that an expression compiles to.
func size(re *syntax.Regexp) int {
	n := 1
	if re.Op == syntax.OpLiteral {
		n = len(re.Rune)
	}
	for _, sub := range re.Sub {
		n += size(sub)
	}
	return n * max(1, re.Min, re.Max)
}

// widen lets each class match what is not ASCII, as a letter or as part of one. Programs and locales differ on those.
func widen(re *syntax.Regexp) *syntax.Regexp {
	for i, sub := range re.Sub {
		re.Sub[i] = widen(sub)
	}
	switch re.Op {
	case syntax.OpWordBoundary, syntax.OpNoWordBoundary:
		return &syntax.Regexp{Op: syntax.OpEmptyMatch}
	case syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		other := &syntax.Regexp{Op: syntax.OpCharClass, Rune: []rune{utf8.RuneSelf, unicode.MaxRune}}
		bytes := &syntax.Regexp{Op: syntax.OpQuest, Sub: []*syntax.Regexp{other}}
		return &syntax.Regexp{Op: syntax.OpAlternate, Sub: []*syntax.Regexp{re, bytes}}
	}
	return re
}

// maxMatching is the most that one text may cost.
// Past it the pattern is not tried, and the rest of the call can still be judged.
const maxMatching = 50_000_000

// selects reports whether a search would print a line of a text.
func (d *Disk) selects(p *pattern, text string) (selects Truth) {
	if !p.compiled {
		p.compile(&d.ws.Budget)
	}
	steps := budget.Word + len(text)*p.size*budget.Scan
	switch {
	case text == "":
		return No
	case p.ascii == nil || p.multiline && p.invert || steps > maxMatching || !d.ws.Budget.Spend(steps):
		return Maybe
	case p.multiline:
		return p.matches(text)
	}
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(line, "\n")
		matches := p.matches(line)
		if bare, ok := strings.CutSuffix(line, "\r"); ok && p.matches(bare) != matches {
			matches = Maybe
		}
		if p.invert {
			matches = matches.not()
		}
		selects = max(selects, matches)
		if selects == Yes {
			break
		}
	}
	return selects
}

func (p *pattern) matches(text string) Truth {
	wide := slices.ContainsFunc([]byte(text), func(c byte) bool { return c >= utf8.RuneSelf })
	switch {
	case !wide && !p.ascii.MatchString(text), wide && p.wide() != nil && !p.wide().MatchString(text):
		return No
	case wide || p.loose:
		return Maybe
	}
	return Yes
}

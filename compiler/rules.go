package compiler

import (
	"errors"
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/compiler/dfa"
)

// compile checks the layer's rules and returns each tool's sets. A faulty rule is reported and left out.
func (l *layer) compile() (map[string][]bundle.Set, error) {
	sets := map[string][]bundle.Set{}
	tables := newTabler(l.origin)
	verdicts := map[string]error{} // path tools tend to share their patterns
	for _, tool := range l.tools() {
		own := [...]bundle.Set{{Origin: l.origin}, {Origin: l.origin, Tokens: true}}
		for _, d := range l.entries[tool].drafts {
			if len(d.faults) == 0 {
				d.Terms, d.Pipeline = lower(&d.Rule), strings.Contains(d.Pattern, `\|`) || strings.Contains(d.Pattern, `[|]`)
			}
			for _, term := range d.Terms {
				err, seen := verdicts[term.Expr]
				if !seen {
					_, err = bundle.CompileRE2(term.Expr)
					verdicts[term.Expr] = err
				}
				if errors.Is(err, bundle.ErrNoRE2) {
					return nil, err
				} else if err != nil {
					d.faults = append(d.faults, badPattern(d.At, term.Expr, err))
				}
			}
			set, list := &own[0], d.List
			if d.tokens { // no project replaces these, nor their errors
				set, list = &own[1], bundle.Unset
			}
			for _, fault := range d.faults {
				l.report(about(tool, list, fault))
			}
			if len(d.faults) == 0 {
				set.Rules = append(set.Rules, d.Rule)
			}
		}
		for _, set := range own {
			if len(set.Rules) > 0 {
				tables.index(&set)
				sets[tool] = append(sets[tool], set)
			}
		}
	}
	return sets, nil
}

// patternHints is searched in order for text that RE2's complaint holds.
var patternHints = []struct {
	complaints []string
	hint       string
}{
	{[]string{"(?=", "(?!", "(?<", `\1`, `\2`, `\3`, `\4`, `\k`},
		`RE2 has no lookaround or backreferences, but for lookaheads right after a leading ^; to exclude something, use "unless"`},
	{[]string{"missing argument to repetition"}, `this is a regular expression, not a glob: write "\\.env$" for *.env`},
	{[]string{"repeat count"}, "RE2 repeats at most 1000 times"},
	{[]string{"too large"}, "lower its repeat counts, or split it into several rules"},
	{[]string{"missing", "unexpected"}, `to match a bracket itself, escape it: "\\("`},
	{[]string{""}, "the syntax is RE2's: https://github.com/google/re2/wiki/Syntax"},
}

func badPattern(at bundle.Position, expr string, err error) bundle.Diagnostic {
	complaint := strings.NewReplacer("error parsing regexp: ", "", fmt.Sprintf(": %#q", expr), "", "repitition argument", "repeat count").Replace(err.Error())
	d := fault(at, fmt.Sprintf("bad pattern: %.100s", complaint), "")
	for _, known := range patternHints {
		if slices.ContainsFunc(known.complaints, func(text string) bool { return strings.Contains(complaint, text) }) {
			d.Hint = known.hint
			break
		}
	}
	return d
}

// programSize estimates the instructions of a rule's programs.
func programSize(rule *bundle.Rule) (size int) {
	for _, term := range lower(rule) {
		_, n := parse(term.Expr)
		size += n
	}
	return size
}

// parse returns an expression's tree and the size of its program.
// The tree is nil where a table could differ from RE2, which works on bytes:
// \C reads one, and \B holds between those of one character.
func parse(expr string) (*syntax.Regexp, int) {
	re, err := dfa.Parse(expr)
	if err != nil {
		if re, err = dfa.Parse(strings.ReplaceAll(expr, `\C`, ".")); err != nil {
			return nil, len(expr)
		}
		return nil, treeSize(re)
	}
	if contains(re, func(re *syntax.Regexp) bool { return re.Op == syntax.OpNoWordBoundary }) {
		return nil, treeSize(re)
	}
	return re, treeSize(re)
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

func contains(re *syntax.Regexp, is func(*syntax.Regexp) bool) bool {
	return is(re) || slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return contains(sub, is) })
}

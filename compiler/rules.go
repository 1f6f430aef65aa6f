package compiler

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"toolgate/bundle"
)

// compile checks the layer's rules and returns each tool's sets. A faulty rule is reported and left out.
func (l *layer) compile() (map[string][]bundle.Set, error) {
	sets := map[string][]bundle.Set{}
	tables := newTabler(l.origin)
	verdicts := map[string]error{} // path tools tend to share their patterns
	for _, tool := range l.tools() {
		own := [...]bundle.Set{{Origin: l.origin}, {Origin: l.origin, AutoMode: true}}
		for _, d := range l.entries[tool].drafts {
			if len(d.faults) == 0 {
				d.Terms, d.Pipeline = lower(&d.Rule), strings.Contains(d.Pattern, `\|`) || strings.Contains(d.Pattern, `[|]`)
				d.OnTerms = lowerOn(&d.Rule)
			}
			if bundle.KindOf(tool).Paths {
				d.Terms = withHome(d.Terms)
			}
			for _, term := range slices.Concat(d.Terms, d.OnTerms) {
				err, seen := verdicts[term.Expr]
				if !seen {
					err = l.validate(term.Expr)
					verdicts[term.Expr] = err
				}
				if errors.Is(err, bundle.ErrNoRE2) {
					return nil, err
				} else if err != nil {
					d.faults = append(d.faults, badPattern(d.At, term.Expr, err))
				}
			}
			set, list := &own[0], d.List
			if d.autoMode { // no project replaces these, nor their errors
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

// validate asks RE2 about an expression. An untrusted one must also be measurable, or it would escape the caps.
func (l *layer) validate(expr string) error {
	if l.origin == bundle.Untrusted {
		if _, err := parseToMeasure(expr); err != nil {
			return err
		}
	}
	_, err := bundle.CompileRE2(expr)
	return err
}

// patternHints is searched in order for text that the complaint of RE2, or of regexp/syntax, holds.
var patternHints = []struct {
	complaints []string
	hint       string
}{
	{[]string{"(?=", "(?!", "(?<", `\1`, `\2`, `\3`, `\4`, `\5`, `\6`, `\7`, `\8`, `\9`, `\k`},
		`RE2 has no lookaround or backreferences, but for lookaheads right after a leading ^; to exclude something, use "unless"`},
	{[]string{"argument to repetition", "argument for repetition"}, `this is a regular expression, not a glob: write "\\.env$" for *.env`},
	{[]string{"repeat count", "repetition size"}, "RE2 repeats at most 1000 times"},
	{[]string{"too large"}, "lower its repeat counts, or split it into several rules"},
	{[]string{"missing", "unexpected"}, `to match a bracket itself, escape it: "\\("`},
	{[]string{""}, "the syntax is RE2's: https://github.com/google/re2/wiki/Syntax"},
}

func badPattern(at bundle.Position, expr string, err error) bundle.Diagnostic {
	// The whole expression would show the user flags and groups that they did not write.
	complaint := strings.NewReplacer("error parsing regexp: ", "", "error compiling regexp set: patterns", "it is",
		": `"+expr+"`", "", ": "+expr, "").Replace(err.Error())
	d := fault(at, fmt.Sprintf("bad pattern: %.100s", strings.Map(printable, complaint)), "")
	for _, known := range patternHints {
		if slices.ContainsFunc(known.complaints, func(text string) bool { return strings.Contains(complaint, text) }) {
			d.Hint = known.hint
			break
		}
	}
	return d
}

func printable(r rune) rune {
	if !unicode.IsPrint(r) {
		return unicode.ReplacementChar
	}
	return r
}

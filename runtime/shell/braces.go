package shell

import (
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/budget"
)

// maxBraces bounds the recursion of a brace expansion, whose length the budget bounds.
const maxBraces = 32

// braces returns the words that a brace expansion makes, or nil if there is none.
func (w *walker) braces(word *syntax.Word) (variants []*syntax.Word) {
	groups := 0
	for _, part := range word.Parts {
		if lit, ok := part.(*syntax.Lit); ok {
			groups += strings.Count(lit.Value, "{")
		}
	}
	if groups > maxBraces {
		w.budget.Exhaust()
	}
	if groups == 0 || !strings.ContainsAny(w.sourceOf(word), ",.") || w.budget.Exhausted() {
		return nil
	}
	split := *word
	if !syntax.SplitBraces(&split) {
		return nil
	}
	cost := (groups+1)*budget.Command/4 + len(w.sourceOf(word))*budget.Byte
	for variant, err := range expand.BracesSeq(nil, &split) {
		if err != nil || !w.budget.Spend(cost) {
			w.budget.Exhaust()
			break
		}
		variants = append(variants, &syntax.Word{Parts: joinLits(variant.Parts)})
	}
	return variants
}

// joinLits puts together again what brace expansion has cut, so that ~/ is seen whole.
func joinLits(parts []syntax.WordPart) (joined []syntax.WordPart) {
	for _, part := range parts {
		lit, ok := part.(*syntax.Lit)
		if n := len(joined); ok && n > 0 {
			if last, ok := joined[n-1].(*syntax.Lit); ok {
				joined[n-1] = &syntax.Lit{Value: last.Value + lit.Value}
				continue
			}
		}
		joined = append(joined, part)
	}
	return joined
}

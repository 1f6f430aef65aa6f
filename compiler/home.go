package compiler

import (
	"slices"
	"strings"

	"toolgate/bundle"
)

// withHome gives each term of a path rule those of its alternatives that begin with ^~/.
// Only they see a path as ~/..., so no other pattern matches more for it.
func withHome(terms []bundle.Term) []bundle.Term {
	for i := range terms {
		var flags string
		var inHome []string
		rest := terms[i].Expr
		for more, after := leadingFlags(rest); more != ""; more, after = leadingFlags(rest) {
			flags, rest = flags+more, after
		}
		for _, alternative := range alternatives(rest) {
			if beginsInHome(alternative) {
				inHome = append(inHome, alternative)
			}
		}
		if inHome != nil {
			terms[i].Home = &bundle.Term{Expr: flags + strings.Join(inHome, "|")}
		}
	}
	return terms
}

func alternatives(expr string) (all []string) {
	for bar := atDepthZero(expr, "|"); bar >= 0; bar = atDepthZero(expr, "|") {
		all, expr = append(all, expr[:bar]), expr[bar+1:]
	}
	return append(all, expr)
}

// beginsInHome is true of ^~/a, ^~(/|$) and ^(~/a|~/b), but not of ^~\$, which is how Word names its lock files.
func beginsInHome(expr string) bool {
	rest, ok := cutAnyPrefix(expr, "^", `\A`)
	for open := ok; open; {
		rest, open = cutAnyPrefix(rest, "(?:", "(")
	}
	rest, tilde := cutAnyPrefix(rest, "~", `\~`)
	_, ends := cutAnyPrefix(rest, "/", `\/`, "$", "(/", "(?:/", "($")
	return ok && tilde && ends
}

// searches returns terms together with their parts for the home directory.
func searches(terms []bundle.Term) []bundle.Term {
	all := slices.Clone(terms)
	for _, term := range terms {
		if term.Home != nil {
			all = append(all, *term.Home)
		}
	}
	return all
}

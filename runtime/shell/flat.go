package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// isFlat reports whether a line is one list of literal words, with no redirection that could touch a file.
func isFlat(stmts []*syntax.Stmt) bool {
	if len(stmts) != 1 || stmts[0].Background || stmts[0].Negated {
		return false
	}
	call, ok := stmts[0].Cmd.(*syntax.CallExpr)
	return ok && len(call.Assigns) == 0 &&
		!slices.ContainsFunc(call.Args, func(word *syntax.Word) bool {
			_, plain := plainText(word)
			return !plain && !isLiteral(word.Parts, false)
		}) &&
		!slices.ContainsFunc(stmts[0].Redirs, func(r *syntax.Redirect) bool {
			return !isDescriptor(r, r.Word.Lit()) && r.Word.Lit() != "/dev/null"
		})
}

func isLiteral(parts []syntax.WordPart, quoted bool) bool {
	return !slices.ContainsFunc(parts, func(part syntax.WordPart) bool {
		switch part := part.(type) {
		case *syntax.Lit:
			return !quoted && (strings.ContainsAny(part.Value, "*?[{") || strings.HasPrefix(part.Value, "~"))
		case *syntax.DblQuoted:
			return !isLiteral(part.Parts, true)
		case *syntax.SglQuoted:
			return false
		}
		return true
	})
}

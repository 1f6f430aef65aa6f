package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
)

// salvage judges what does not parse piece by piece, so that a deny still holds.
func (w *walker) salvage(text string, worlds []world) {
	w.emit(&op.Command{Written: strings.TrimSpace(text)})
	w.salvagePieces(text, worlds)
}

func (w *walker) salvagePieces(text string, worlds []world) {
	for piece := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(";&|\n()`", r) }) {
		if !w.budget.Borrow(budget.Command + len(piece)*stepsPerParsedByte) {
			continue
		}
		piece = strings.TrimSpace(piece)
		for {
			word, rest, _ := strings.Cut(piece, " ")
			if !syntax.IsKeyword(word) {
				break
			}
			piece = strings.TrimSpace(rest)
		}
		for _, attempt := range []string{piece, strings.Map(dropQuote, piece)} {
			if stmts, err := parse(attempt); err == nil {
				w.source = attempt
				w.list(stmts, worlds)
				break
			}
		}
	}
}

func dropQuote(r rune) rune {
	if r == '"' || r == '\'' || r == '\\' {
		return -1
	}
	return r
}

package shell

import (
	"slices"
	"strings"

	"toolgate/runtime/wordlist"

	"mvdan.cc/sh/v3/syntax"
)

// scanned follows the substitutions and assignments in a node that is no command.
func (w *walker) scanned(node syntax.Node, worlds []world) []world {
	worlds = slices.Clone(worlds)
	for i := range worlds {
		switch node.(type) {
		case *syntax.ArithmCmd, *syntax.LetClause, *syntax.CStyleLoop:
			w.looseQuotes(node, worlds[i])
		}
		w.scan(node, &worlds[i])
	}
	return worlds
}

func (w *walker) scan(node syntax.Node, at *world) {
	if word, ok := node.(*syntax.Word); ok {
		w.word(word, at)
	} else {
		w.scanChildren(node, at)
	}
}

// maxOperators bounds the depth of an arithmetic or test expression.
const maxOperators = 10_000

func (w *walker) scanChildren(root syntax.Node, at *world) {
	if !w.enter() {
		return
	}
	defer w.leave()
	depth, now := 0, *at // on a copy, or the closure would move every caller's world to the heap
	defer func() { *at = now }()
	syntax.Walk(root, func(node syntax.Node) bool {
		switch node := node.(type) {
		case nil:
			depth--
			return true
		case *syntax.Word:
			w.checkSubscript(w.word(node, &now).text)
			return false
		case *syntax.BinaryArithm:
			if isAssignment(node.Op.String()) {
				w.forgetOperand(node.X, &now)
			}
		case *syntax.UnaryArithm:
			if node.Op == syntax.Inc || node.Op == syntax.Dec {
				w.forgetOperand(node.X, &now)
			}
		}
		if depth >= maxOperators {
			w.refuse(w.source, errDeep)
			return false
		}
		depth++
		return true
	})
}

func (w *walker) forgetOperand(operand syntax.ArithmExpr, at *world) {
	name, _, _ := strings.Cut(w.sourceOf(operand), "[")
	at.forget(name)
}

func isAssignment(operator string) bool {
	return strings.HasSuffix(operator, "=") && !wordlist.Has("== != <= >=", operator)
}

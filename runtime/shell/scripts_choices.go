package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A stored script often does one of many things, by its arguments. This file settles those choices where it can,
// so that `./dev.sh test` is not judged by what `./dev.sh deploy` would do. On the line itself, every branch is judged.

// skips reports whether statements that no world reaches are left out.
func (w *walker) skips(reaching []world) bool { return len(reaching) == 0 && w.file.stored }

// settled returns the text of a word, if all of it is known and expanding it does nothing else.
func (w *walker) settled(expr syntax.Node, at world) (string, bool) {
	word, pure := expr.(*syntax.Word)
	if pure {
		syntax.Walk(word, func(node syntax.Node) bool {
			switch node.(type) {
			case *syntax.CmdSubst, *syntax.ProcSubst, *syntax.ArithmExp, *syntax.ExtGlob:
				pure = false
			}
			return pure
		})
	}
	if !pure {
		return "", false
	}
	var value field
	w.apart(func() { value = w.word(word, &at) })
	return value.text, !value.unknown && isPlainValue(value.text)
}

// isPlainValue is false for a text that may stand for others: a glob, a listing, or a name that mktemp makes up.
func isPlainValue(text string) bool {
	return !strings.ContainsAny(text, "*?[") && !strings.Contains(text, "XXX") && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' })
}

// matches reports whether a text fits a pattern, and whether that can be told.
func (w *walker) matches(text string, pattern syntax.Node, at world) (fits, known bool) {
	if word, ok := pattern.(*syntax.Word); ok && strings.ContainsAny(word.Lit(), "*?") && !strings.ContainsAny(word.Lit(), `[\~`) {
		fits, err := path.Match(strings.ReplaceAll(word.Lit(), "/", "\x01"), strings.ReplaceAll(text, "/", "\x01"))
		return fits, err == nil
	}
	other, known := w.settled(pattern, at)
	return text == other, known
}

// caseWorlds returns the worlds that may enter an item of a case, and those that may go on to the next.
func (w *walker) caseWorlds(clause *syntax.CaseClause, item *syntax.CaseItem, worlds []world) (entering, passing []world) {
	fallsThrough := func(item *syntax.CaseItem) bool { return item.Op != syntax.Break }
	if !w.file.stored || !w.budget.Spend(len(clause.Items)*len(worlds)) || slices.ContainsFunc(clause.Items, fallsThrough) {
		return worlds, worlds
	}
	for _, at := range worlds {
		text, known := w.settled(clause.Word, at)
		may, sure := !known, false
		for _, pattern := range item.Patterns {
			fits, told := w.matches(text, pattern, at)
			may, sure = may || fits || !told, sure || known && fits && told
		}
		if may {
			entering = append(entering, at)
		}
		if !sure {
			passing = append(passing, at)
		}
	}
	return entering, passing
}

// tested returns how [[ ... ]] ends.
func (w *walker) tested(cmd syntax.Command, worlds []world) outcome {
	clause, ok := cmd.(*syntax.TestClause)
	if !ok || !w.file.stored {
		return either(worlds)
	}
	return w.inEach(worlds, func(at world) outcome {
		holds, known := w.holds(clause.X, at, 0)
		return choice(holds, known, at)
	})
}

func choice(holds, known bool, at world) outcome {
	switch worlds := []world{at}; {
	case !known:
		return either(worlds)
	case holds:
		return outcome{ok: worlds}
	default:
		return outcome{failed: worlds}
	}
}

func (w *walker) holds(expr syntax.TestExpr, at world, depth int) (holds, known bool) {
	if depth > MaxDepth {
		return false, false
	}
	switch expr := expr.(type) {
	case *syntax.UnaryTest:
		text, known := w.settled(expr.X, at)
		return text == "" == (expr.Op == syntax.TsEmpStr), known && (expr.Op == syntax.TsEmpStr || expr.Op == syntax.TsNempStr)
	case *syntax.BinaryTest:
		if expr.Op == syntax.AndTest || expr.Op == syntax.OrTest {
			decides := expr.Op == syntax.OrTest
			left, leftKnown := w.holds(expr.X, at, depth+1)
			right, rightKnown := w.holds(expr.Y, at, depth+1)
			if leftKnown && left == decides || rightKnown && right == decides {
				return decides, true
			}
			return !decides, leftKnown && rightKnown
		}
		text, known := w.settled(expr.X, at)
		fits, told := w.matches(text, expr.Y, at)
		isMatch := expr.Op == syntax.TsMatch || expr.Op == syntax.TsMatchShort
		return fits == isMatch, known && told && (isMatch || expr.Op == syntax.TsNoMatch)
	}
	return false, false
}

// testHolds reads the arguments of test or [.
func testHolds(args []field) (holds, known bool) {
	if n := len(args); n > 0 && args[n-1].text == "]" {
		args = args[:n-1]
	}
	if slices.ContainsFunc(args, func(arg field) bool { return !arg.isOneWord() || !isPlainValue(arg.text) }) {
		return false, false
	}
	switch words := texts(args); {
	case len(words) == 2 && (words[0] == "-z" || words[0] == "-n"):
		return words[1] == "" == (words[0] == "-z"), true
	case len(words) == 3 && (words[1] == "=" || words[1] == "==" || words[1] == "!="):
		return words[0] == words[2] == (words[1] != "!="), true
	}
	return false, false
}

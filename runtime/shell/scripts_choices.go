package shell

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

// A stored script often does one of many things, by its arguments. This file settles those choices where it can,
// so that `./dev.sh test` is not judged by what `./dev.sh deploy` would do. On the line itself, every branch is judged.

// skips reports whether statements are left out: no world reaches them, or they will be skimmed or asked about.
func (w *walker) skips(reaching []world) bool {
	return w.file.stored && (len(reaching) == 0 || w.budget.Exhausted())
}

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
	if args, known := w.knownArguments(at); w.written(word) == "$#" {
		return strconv.Itoa(len(args)), known
	}
	var value field
	w.apart(func() { value = w.word(word, &at) })
	return value.text, !value.unknown && isPlainValue(value.text)
}

// isPlainValue is false for a text that may stand for others: a glob, or a name that mktemp makes up.
func isPlainValue(text string) bool {
	return !strings.ContainsAny(text, "*?["+paths.Hole) && !strings.Contains(text, "XXX")
}

// matches reports whether a text fits a pattern, and whether that can be told.
func (w *walker) matches(text string, pattern syntax.Node, at world) (fits, known bool) {
	word, ok := pattern.(*syntax.Word)
	if ok && strings.ContainsAny(word.Lit(), "*?") && !strings.ContainsAny(word.Lit(), `[\~`) {
		fits, err := path.Match(strings.ReplaceAll(word.Lit(), "/", "\x01"), strings.ReplaceAll(text, "/", "\x01"))
		return fits, err == nil
	}
	other, known := w.settled(pattern, at)
	return text == other, known
}

// caseWorlds returns the worlds that may enter an item of a case, and those that may go on to the next.
func (w *walker) caseWorlds(clause *syntax.CaseClause, item *syntax.CaseItem, worlds []world) (enter, pass []world) {
	fallsThrough := func(item *syntax.CaseItem) bool { return item.Op != syntax.Break }
	if !w.file.stored || !w.budget.Spend(len(clause.Items)*len(worlds)) ||
		slices.ContainsFunc(clause.Items, fallsThrough) {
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
			enter = append(enter, at)
		}
		if !sure {
			pass = append(pass, at)
		}
	}
	return enter, pass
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
		if expr.Op == syntax.TsEmpStr {
			return text == "", known
		}
		return text != "", known && expr.Op == syntax.TsNempStr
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
		if other, told := w.settled(expr.Y, at); known && told {
			return compare(text, expr.Op.String(), other)
		}
		fits, told := w.matches(text, expr.Y, at)
		isMatch := expr.Op == syntax.TsMatch || expr.Op == syntax.TsMatchShort
		return fits == isMatch, known && told && (isMatch || expr.Op == syntax.TsNoMatch)
	}
	return false, false
}

// succeeds reports whether a command of a stored script does, and whether its words alone tell that.
func (w *walker) succeeds(fields []field, at world) (holds, known bool) {
	name := fields[0].text
	if !wordlist.Has("true false [ test getopts", name) || w.named[name] != nil {
		return false, false
	}
	args, counted := w.knownArguments(at)
	var words []string
	for _, f := range fields[1:] {
		if f.written == "$#" && counted {
			f = literal(strconv.Itoa(len(args)))
		}
		if !f.isOneWord() || !isPlainValue(f.text) {
			return false, false
		}
		words = append(words, f.text)
	}
	if name == "[" {
		words = words[:max(0, len(words)-1)]
	}
	switch {
	case name == "true" || name == "false":
		return name == "true", true
	case name == "getopts":
		return false, counted && len(words) == 2 && (len(args) == 0 || !strings.HasPrefix(args[0].text, "-"))
	case len(words) == 2 && words[0] == "-z":
		return words[1] == "", true
	case len(words) == 2 && words[0] == "-n":
		return words[1] != "", true
	case len(words) == 3:
		return compare(words[0], words[1], words[2])
	}
	return false, false
}

func compare(left, operator, right string) (holds, known bool) {
	a, errA := strconv.Atoi(left)
	b, errB := strconv.Atoi(right)
	switch numbers := errA == nil && errB == nil && left == strconv.Itoa(a) && right == strconv.Itoa(b); {
	case operator == "=" || operator == "==":
		return left == right, true
	case operator == "!=":
		return left != right, true
	case !numbers || !wordlist.Has("-eq -ne -lt -le -gt -ge", operator):
		return false, false
	}
	return wordlist.Has([...]string{"-lt -le -ne", "-eq -le -ge", "-gt -ge -ne"}[1+cmp.Compare(a, b)], operator), true
}

// knownArguments returns the positional parameters, if it is known how many there are.
func (w *walker) knownArguments(at world) ([]field, bool) {
	b := w.find(at.vars, parameters)
	if b == nil || !b.list || !w.budget.Spend(len(b.values)*budget.Scan) {
		return nil, false
	}
	return b.values, !slices.ContainsFunc(b.values, func(f field) bool { return !f.isOneWord() })
}

// maxArguments is more arguments than a person gives a script.
const maxArguments = 32

// unroll follows a loop over a script's arguments round by round, as long as its condition is settled.
// It returns the worlds that have left the loop, and those that are still in it.
func (w *walker) unroll(clause *syntax.WhileClause, worlds []world) (left, looping []world) {
	if !w.file.stored || clause.Until || len(clause.Cond) != 1 {
		return nil, worlds
	}
	test := w.sourceOf(clause.Cond[0])
	if !strings.Contains(test, "$#") && !strings.Contains(test, "$1") && !strings.HasPrefix(test, "getopts") {
		return nil, worlds
	}
	outer, continues := w.jumped, strings.Contains(w.sourceOf(clause), "continue")
	w.jumped = nil
	for round := 0; round < maxArguments && len(worlds) > 0 && w.affordsAgain(clause.Pos(), clause.End()); round++ {
		tested := w.branch(clause.Cond, worlds, nil)
		if slices.ContainsFunc(tested.ok, func(at world) bool { return slices.Contains(tested.failed, at) }) {
			break
		}
		done := w.branch(clause.Do, tested.ok, nil)
		left, worlds = w.union(w.union(left, tested.failed), w.jumped), w.union(done.ok, done.failed)
		if continues {
			worlds = w.union(worlds, w.jumped)
		}
	}
	w.jumped = w.union(outer, w.jumped)
	return left, worlds
}

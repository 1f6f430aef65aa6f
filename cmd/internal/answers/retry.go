package answers

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/wordlist"
)

// A model that tries a line again often changes only how its output comes back.

// withoutStderr returns a line less each 2>&1 and 2>/dev/null that no other program sees the result of.
func withoutStderr(line string) string { return trim(line, false) }

// withoutFilters also leaves out a closing `| tail -5`, `>/dev/null` or `; echo $?`.
func withoutFilters(line string) string { return trim(line, true) }

// A trimmer collects the spans to cut from a line.
type trimmer struct {
	line    string
	filters bool
	cuts    [][2]uint
}

func trim(line string, filters bool) string {
	if !strings.ContainsAny(line, ">|?") {
		return line
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return line
	}
	t := trimmer{line: line, filters: filters}
	for i, stmt := range file.Stmts {
		if filters && i > 0 && i == len(file.Stmts)-1 && t.showsStatus(stmt) {
			t.cuts = append(t.cuts, [2]uint{stmt.Pos().Offset(), stmt.End().Offset()})
		} else {
			t.statement(stmt, filters)
		}
	}
	if t.cuts == nil {
		return line
	}
	slices.SortFunc(t.cuts, func(a, b [2]uint) int { return cmp.Compare(a[0], b[0]) })
	var out strings.Builder
	var done uint
	for _, cut := range t.cuts {
		out.WriteString(strings.TrimRight(line[done:cut[0]], " "))
		done = cut[1]
	}
	return strings.TrimRight(out.String()+line[done:], "; \n")
}

// statement trims one whose output goes to the model. Its filters go only if nothing tests its status.
func (t *trimmer) statement(stmt *syntax.Stmt, filters bool) {
	for _, r := range stmt.Redirs {
		text := strings.ReplaceAll(t.line[r.Pos().Offset():r.Word.End().Offset()], " ", "")
		discards := wordlist.Has(">/dev/null 1>/dev/null &>/dev/null", text)
		if wordlist.Has("2>&1 2>/dev/null", text) || t.filters && discards {
			t.cuts = append(t.cuts, [2]uint{r.Pos().Offset(), r.Word.End().Offset()})
		}
	}
	list, ok := stmt.Cmd.(*syntax.BinaryCmd)
	switch {
	case !ok:
	case list.Op == syntax.AndStmt || list.Op == syntax.OrStmt:
		t.statement(list.X, false)
		t.statement(list.Y, filters)
	case !isFilter(list.Y):
		t.statement(list.Y, false)
	default:
		if t.statement(list.X, filters); filters {
			t.cuts = append(t.cuts, [2]uint{list.OpPos.Offset(), list.Y.End().Offset()})
		}
	}
}

// isFilter reports whether a command only passes on its input, or an end of it.
func isFilter(stmt *syntax.Stmt) bool {
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	if !ok || len(stmt.Redirs)+len(call.Assigns) > 0 || !wordlist.Has("head tail cat", call.Args[0].Lit()) {
		return false
	}
	return !slices.ContainsFunc(call.Args[1:], func(word *syntax.Word) bool {
		return word.Lit() == "" || strings.Trim(word.Lit(), "-+nc0123456789") != ""
	})
}

func (t *trimmer) showsStatus(stmt *syntax.Stmt) bool {
	before, after, ok := strings.Cut(t.line[stmt.Pos().Offset():stmt.End().Offset()], "$?")
	return ok && strings.HasPrefix(before, "echo ") && !strings.ContainsAny(before+after, "$`<>|&(\n")
}

package shell

import (
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
)

// A walker follows statements from the worlds before them to the worlds after.
type walker struct {
	Script
	ws     *paths.Workspace
	budget *budget.Budget
	context

	depth   int
	count   int      // of the commands so far
	outside []string // the variables so far whose values come from outside the line
	jumped  []world  // at break, continue and return
	dotGlob bool     // * also matches names that start with a dot
	aliased bool     // a variable has an attribute that changes what assignments do

	functions []*function
	readonly  map[string]bool
	traps     []trap
	sinceTrap []world
	made      map[string]bool // paths that earlier commands made (true) or removed (false)
}

// A context is what statements inherit from those around them.
type context struct {
	source      string
	environment []field // the call's own assignments
	stdin       input
	elsewhere   bool
	shells      int // how many new shells are around
}

// An input is what a command reads or prints, as far as that is known.
type input struct {
	field
	known bool
	from  []*Command
}

func newWalker(start Start, ws *paths.Workspace) *walker {
	w := &walker{ws: ws, budget: &ws.Budget}
	for _, assign := range start.Assigns {
		w.environment = append(w.environment, literal(assign))
	}
	return w
}

func (w *walker) start(start Start) []world {
	worlds := make([]world, len(start.Dirs))
	for i, dir := range start.Dirs {
		worlds[i].dir = dir
		worlds[i].export(w.environment)
	}
	return worlds
}

func (w *walker) doubt(text, reason string) {
	if !w.elsewhere {
		w.Doubts = append(w.Doubts, Doubt{Text: text, Reason: reason})
	}
}

func (w *walker) refuse(text string, err error) {
	if !slices.ContainsFunc(w.Doubts[max(0, len(w.Doubts)-1):], func(d Doubt) bool { return d.Limit }) {
		w.Doubts = append(w.Doubts, Doubt{Text: text, Reason: err.Error(), Limit: true})
	}
	w.budget.Exhaust()
}

// enter begins a level of nesting, unless that is one too many. Each true needs a leave.
func (w *walker) enter() bool {
	if w.depth >= MaxDepth {
		w.refuse(w.source, errDeep)
		return false
	}
	w.depth++
	return true
}

func (w *walker) leave() { w.depth-- }

// shell follows the whole life of one shell: its text, then its traps and the functions that it never called.
func (w *walker) shell(text string, worlds []world) {
	functions, traps := len(w.functions), len(w.traps)
	end := w.text(text, worlds)
	worlds = orElse(w.union(end.ok, end.failed), worlds)
	for ; functions < len(w.functions) || traps < len(w.traps); functions++ {
		if functions < len(w.functions) && !w.functions[functions].called {
			for _, at := range worlds {
				w.call(w.functions[functions], nil, at)
			}
		}
		for len(w.traps) > traps {
			last := w.traps[len(w.traps)-1]
			w.traps = w.traps[:len(w.traps)-1]
			w.spring(last, orElse(w.sinceTrap, worlds))
		}
	}
}

// text follows shell text in the current shell.
func (w *walker) text(text string, worlds []world) outcome {
	defer func(outer string) { w.source = outer }(w.source)
	w.source = strings.ReplaceAll(strings.ReplaceAll(text, "\x00", ""), "\r", "␍")
	stmts, err := parse(w.source)
	if isLimit(err) {
		w.refuse(text, err)
		return either(worlds)
	}
	if w.depth == 0 {
		w.Flat = err == nil && isFlat(stmts)
	}
	result := w.list(stmts, worlds)
	if err != nil {
		w.doubt(text, fmt.Sprintf("the command does not parse (%.100s)", err))
		from := 0
		if len(stmts) > 0 {
			from = min(int(stmts[len(stmts)-1].End().Offset()), len(w.source))
		}
		w.salvage(w.source[from:], orElse(w.union(result.ok, result.failed), worlds))
	}
	return result
}

// salvage judges what does not parse piece by piece, so that a deny still holds.
func (w *walker) salvage(text string, worlds []world) {
	w.emit(&Command{Written: strings.TrimSpace(text)})
	for piece := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(";&|\n()`", r) }) {
		if !w.budget.Spend(budget.Command + len(piece)*stepsPerParsedByte) {
			return
		}
		for piece = strings.TrimSpace(piece); ; {
			word, rest, _ := strings.Cut(piece, " ")
			if !syntax.IsKeyword(word) {
				break
			}
			piece = strings.TrimSpace(rest)
		}
		for _, attempt := range []string{piece, strings.NewReplacer(`"`, "", "'", "", `\`, "").Replace(piece)} {
			if stmts, err := parse(attempt); err == nil {
				w.source = attempt
				w.list(stmts, worlds)
				break
			}
		}
	}
}

const stepsPerParsedByte = 100

func (w *walker) emit(c *Command) {
	w.count++
	c.Elsewhere = w.elsewhere
	w.Commands = append(w.Commands, c)
}

// since returns the commands that were emitted after there had been n.
func (w *walker) since(n int) []*Command { return slices.Clip(w.Commands[n:]) }

// orElse stands in for the worlds of code that cannot be reached, which is judged all the same.
func orElse(worlds, fallback []world) []world {
	if len(worlds) == 0 {
		return fallback
	}
	return worlds
}

// branch follows statements from the worlds that reach them.
func (w *walker) branch(stmts []*syntax.Stmt, reaching, fallback []world) outcome {
	if len(stmts) == 0 || !w.enter() {
		return outcome{ok: reaching}
	}
	defer w.leave()
	if result := w.list(stmts, orElse(reaching, fallback)); len(reaching) > 0 {
		return result
	}
	return outcome{}
}

func (w *walker) list(stmts []*syntax.Stmt, worlds []world) outcome {
	result := outcome{ok: worlds}
	for _, stmt := range stmts {
		reaching := w.union(result.ok, result.failed)
		worlds = orElse(reaching, worlds)
		if next := w.stmt(stmt, worlds); len(reaching) > 0 {
			result = next
		}
	}
	return result
}

func (w *walker) join(a, b outcome) outcome {
	return outcome{w.union(a.ok, b.ok), w.union(a.failed, b.failed)}
}

func (w *walker) stmt(stmt *syntax.Stmt, worlds []world) (result outcome) {
	if w.count > maxCommands {
		w.refuse(w.source, errMany)
		return either(worlds)
	}
	if len(stmt.Redirs) == 0 {
		result = w.command(stmt.Cmd, worlds)
	} else {
		result = w.redirected(stmt, worlds)
	}
	if len(w.traps) > 0 {
		w.sinceTrap = w.union(w.sinceTrap, w.union(result.ok, result.failed))
	}
	switch {
	case stmt.Background || stmt.Coprocess || stmt.Disown:
		return either(worlds)
	case stmt.Negated:
		return outcome{result.failed, result.ok}
	}
	return result
}

// maxCommands is more than the budget pays for, so only a line that spells them all out meets it.
const maxCommands = 200_000

var errMany = fmt.Errorf("the line has more than %d commands", maxCommands)

func (w *walker) command(cmd syntax.Command, worlds []world) outcome {
	switch cmd := cmd.(type) {
	case nil:
	case *syntax.CallExpr:
		return w.inEach(worlds, func(at world) outcome { return w.simple(cmd, at) })
	case *syntax.DeclClause:
		return w.inEach(worlds, func(at world) outcome { return w.declare(cmd, at) })
	case *syntax.BinaryCmd:
		if isPipe(cmd) {
			w.pipeline(cmd, worlds)
			break
		}
		return w.andOr(cmd, worlds)
	case *syntax.Block:
		return w.branch(cmd.Stmts, worlds, nil)
	case *syntax.Subshell:
		w.subshell(cmd.Stmts, worlds)
	case *syntax.IfClause:
		return w.conditional(cmd, worlds)
	case *syntax.CaseClause:
		return w.cases(cmd, worlds)
	case *syntax.WhileClause:
		return w.while(cmd, worlds)
	case *syntax.ForClause:
		return w.inEach(worlds, func(at world) outcome { return w.loop(cmd, at) })
	case *syntax.FuncDecl:
		w.functions = append(w.functions, &function{FuncDecl: cmd, source: w.source, certain: w.depth == 0, shells: w.shells})
	case *syntax.TimeClause:
		if cmd.Stmt != nil {
			return w.branch([]*syntax.Stmt{cmd.Stmt}, worlds, nil)
		}
	case *syntax.CoprocClause:
		w.subshell([]*syntax.Stmt{cmd.Stmt}, worlds)
	case *syntax.TestClause, *syntax.ArithmCmd, *syntax.LetClause:
		return either(w.scanned(cmd, worlds))
	default:
		w.doubt(w.sourceOf(cmd), "this kind of command is not understood")
	}
	return either(worlds)
}

func (w *walker) inEach(worlds []world, follow func(world) outcome) (result outcome) {
	for _, at := range worlds {
		result = w.join(result, follow(at))
	}
	return result
}

func (w *walker) subshell(stmts []*syntax.Stmt, worlds []world) {
	jumped := w.jumped
	w.branch(stmts, worlds, nil)
	w.jumped = jumped
}

func isPipe(cmd *syntax.BinaryCmd) bool { return cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll }

// chain unrolls a run of && and ||, or of pipes. The tree is as deep as the run is long, but that is not nesting.
func chain(cmd *syntax.BinaryCmd) (first *syntax.Stmt, links []*syntax.BinaryCmd) {
	for links = append(links, cmd); ; links = append(links, cmd) {
		left, ok := cmd.X.Cmd.(*syntax.BinaryCmd)
		if !ok || isPipe(left) != isPipe(cmd) || cmd.X.Negated || len(cmd.X.Redirs) > 0 {
			slices.Reverse(links)
			return cmd.X, links
		}
		cmd = left
	}
}

func (w *walker) andOr(cmd *syntax.BinaryCmd, worlds []world) outcome {
	first, links := chain(cmd)
	w.depth++ // a function that is declared here is not certain to be
	defer w.leave()
	result := w.stmt(first, worlds)
	for _, link := range links {
		reaching, passing := result.ok, outcome{failed: result.failed}
		if link.Op == syntax.OrStmt {
			reaching, passing = result.failed, outcome{ok: result.ok}
		}
		if next := w.stmt(link.Y, orElse(reaching, worlds)); len(reaching) > 0 {
			result = w.join(next, passing)
		}
	}
	return result
}

func (w *walker) conditional(clause *syntax.IfClause, worlds []world) (result outcome) {
	remaining := worlds
	for ; clause != nil; clause = clause.Else {
		tested := w.branch(clause.Cond, remaining, worlds) // an else has no condition, and passes
		result, remaining = w.join(result, w.branch(clause.Then, tested.ok, worlds)), tested.failed
	}
	return w.join(result, outcome{ok: remaining})
}

func (w *walker) cases(clause *syntax.CaseClause, worlds []world) outcome {
	worlds = w.scanned(clause.Word, worlds)
	result := outcome{ok: worlds}
	for _, item := range clause.Items {
		for _, pattern := range item.Patterns {
			worlds = w.scanned(pattern, worlds)
		}
		done := w.branch(item.Stmts, worlds, nil)
		if result = w.join(result, done); item.Op != syntax.Break {
			worlds = w.union(worlds, w.union(done.ok, done.failed))
		}
	}
	return result
}

func (w *walker) sourceOf(node syntax.Node) string {
	from, to := int(node.Pos().Offset()), min(int(node.End().Offset()), len(w.source))
	return w.source[min(from, to):to]
}

// isFlat reports whether a line is one list of literal words, with no redirection that could touch a file.
func isFlat(stmts []*syntax.Stmt) bool {
	if len(stmts) != 1 || stmts[0].Background || stmts[0].Negated {
		return false
	}
	call, ok := stmts[0].Cmd.(*syntax.CallExpr)
	return ok && len(call.Assigns) == 0 &&
		!slices.ContainsFunc(call.Args, func(word *syntax.Word) bool { return !isLiteral(word.Parts, false) }) &&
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

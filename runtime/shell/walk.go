package shell

import (
	"fmt"
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

// orElse stands in for the worlds of code that cannot be reached, which is judged all the same.
func orElse(worlds, fallback []world) []world {
	if len(worlds) == 0 {
		return fallback
	}
	return worlds
}

// branch follows statements from the worlds that reach them.
func (w *walker) branch(stmts []*syntax.Stmt, reaching, fallback []world) outcome {
	if len(stmts) == 0 || w.skips(reaching) || !w.enter() {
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
		if w.skips(reaching) {
			break
		}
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
	w.budget.Ration()
	w.reach(stmt)
	background := stmt.Background || stmt.Coprocess || stmt.Disown
	if background {
		w.depth++ // it is a subshell, so a function that it declares is not certain
		defer w.leave()
	}
	taken := w.taken
	w.taken = (origin{})
	if len(stmt.Redirs) == 0 {
		result = w.command(stmt.Cmd, worlds)
	} else {
		result = w.redirected(stmt, worlds)
	}
	w.taken = taken
	if len(w.traps) > 0 {
		w.sinceTrap = w.union(w.sinceTrap, w.union(result.ok, result.failed))
	}
	switch {
	case background:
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
		return w.inEach(worlds, func(at world) outcome { return w.simpleCommand(cmd, at) })
	case *syntax.DeclClause:
		return w.inEach(worlds, func(at world) outcome { return w.declare(cmd, at) })
	case *syntax.BinaryCmd:
		if isPipe(cmd) {
			for _, at := range worlds {
				w.pipeline(cmd, alone(at))
			}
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
		w.define(cmd)
	case *syntax.TimeClause:
		if cmd.Stmt != nil {
			return w.branch([]*syntax.Stmt{cmd.Stmt}, worlds, nil)
		}
	case *syntax.CoprocClause:
		w.subshell([]*syntax.Stmt{cmd.Stmt}, worlds)
	case *syntax.ArithmCmd, *syntax.LetClause:
		return either(w.scanned(cmd, worlds))
	case *syntax.TestClause:
		return w.tested(cmd, w.scanned(cmd, worlds))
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
	jumped, traps := w.jumped, len(w.traps)
	w.branch(stmts, worlds, nil)
	w.runTraps(traps, worlds)
	w.jumped = jumped
}

func isPipe(cmd *syntax.BinaryCmd) bool { return cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll }

// chain unrolls a run of && and ||, or of pipes. The tree is as deep as the run is long, but that is not nesting.
func chain(cmd *syntax.BinaryCmd, links []*syntax.BinaryCmd) (*syntax.Stmt, []*syntax.BinaryCmd) {
	for {
		links = append(links, cmd)
		left, ok := cmd.X.Cmd.(*syntax.BinaryCmd)
		if !ok || isPipe(left) != isPipe(cmd) || cmd.X.Negated || len(cmd.X.Redirs) > 0 {
			slices.Reverse(links)
			return cmd.X, links
		}
		cmd = left
	}
}

func (w *walker) andOr(cmd *syntax.BinaryCmd, worlds []world) outcome {
	first, links := chain(cmd, make([]*syntax.BinaryCmd, 0, 8))
	w.depth++ // a function that is declared here is not certain to be
	defer w.leave()
	result := w.stmt(first, worlds)
	for _, link := range links {
		reaching, passing := result.ok, outcome{failed: result.failed}
		if link.Op == syntax.OrStmt {
			reaching, passing = result.failed, outcome{ok: result.ok}
		}
		if w.skips(reaching) {
			continue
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
	var result outcome
	for _, item := range clause.Items {
		for _, pattern := range item.Patterns {
			worlds = w.scanned(pattern, worlds)
		}
		var entering []world
		entering, worlds = w.caseWorlds(clause, item, worlds)
		done := w.branch(item.Stmts, entering, nil)
		result = w.join(result, done)
		if item.Op != syntax.Break {
			worlds = w.union(worlds, w.union(done.ok, done.failed))
		}
	}
	return w.join(outcome{ok: worlds}, result)
}

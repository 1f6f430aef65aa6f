package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/program"
)

func (w *walker) pipeline(cmd *syntax.BinaryCmd, worlds []world) {
	stage, links := chain(cmd, make([]*syntax.BinaryCmd, 0, 8))
	stdin, jumped, discarding := w.stdin, w.jumped, w.discarding
	w.depth++
	defer func() { w.stdin, w.jumped, w.depth = stdin, jumped, w.depth-1 }()

	written, plain := make([]string, 0, 8), make([]string, 0, 8)
	var previous []*op.Command
	for i := 0; ; i++ {
		before := len(w.Commands)
		w.discarding = discarding && i == len(links)
		w.stmt(stage, worlds) // each stage is a subshell
		commands := w.since(before)
		if last := lastCommand(commands); last != nil && w.budget.Borrow(2*len(last.Written)*budget.Byte) {
			written, plain = append(written, last.Written), append(plain, barest(last))
		} else {
			written, plain = append(written, ""), append(plain, "")
		}
		own := ownCommands(stage, commands)
		w.addPairs(previous, own)
		previous = own
		if i == len(links) {
			break
		}
		stage, w.stdin = links[i].Y, w.output(commands)
	}
	w.Pipelines = append(w.Pipelines, strings.Join(written, " | "))
	if !slices.Equal(plain, written) {
		w.Pipelines = append(w.Pipelines, strings.Join(plain, " | "))
	}
}

// ownCommands returns the commands of a stage. Those that a simple one only substitutes are left out.
func ownCommands(stage *syntax.Stmt, commands []*op.Command) []*op.Command {
	if _, simple := stage.Cmd.(*syntax.CallExpr); !simple {
		return commands
	}
	last := slices.Index(commands, lastCommand(commands))
	return commands[max(0, last) : last+1]
}

// addPairs shows the pipe between each two commands of stages that have several, as in { curl x; echo; } | sh.
func (w *walker) addPairs(writers, readers []*op.Command) {
	if len(writers)*len(readers) <= 1 || !w.budget.Spend(len(writers)*len(readers)*budget.Command) {
		return
	}
	for _, writer := range writers {
		for _, reader := range readers {
			from, to := barest(writer), barest(reader)
			if !writer.Redirect && !reader.Redirect && w.budget.Spend((len(from)+len(to))*budget.Byte) {
				w.Pipelines = append(w.Pipelines, from+" | "+to)
			}
		}
	}
}

func lastCommand(commands []*op.Command) *op.Command {
	for _, c := range slices.Backward(commands) {
		if !c.Redirect {
			return c
		}
	}
	return nil
}

// barest returns the plainest form of what a command finally runs.
func barest(c *op.Command) string {
	wraps := c.Use.Has(program.Command) && !c.Use.Traits.Is(program.Feeds|program.Interpreter)
	if last := lastCommand(c.Inner); last != nil && wraps {
		return barest(last)
	}
	if n := len(c.Plain); n > 0 && c.Plain[n-1] != c.Document && len(c.Words) > 0 {
		return c.Plain[n-1]
	}
	return c.Written
}

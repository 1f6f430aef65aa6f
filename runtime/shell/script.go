// Package shell says what a command line would do, without running any of it.
//
// Whatever it cannot follow it reports as a doubt, an unknown place or an
// exhausted budget; it never passes over a command in silence.
package shell

import (
	"strings"

	"toolgate/runtime/op"
	"toolgate/runtime/paths"
)

// The limits are far above real use. A command past one is refused.
const (
	MaxLength = 4 << 20
	MaxDepth  = 64
)

// Analyze says what a command line runs. With no expander, it looks into no script and no folder.
func Analyze(line *op.Line, ws *paths.Workspace, interest op.Interest, expander Expander) *op.Script {
	w := newWalker(line, ws, interest, expander)
	defer ws.Budget.Release()
	if line.Words != nil {
		w.launch(line)
		return w.finish()
	}
	// The parser takes a CR for a blank. To a shell it is a letter, and to a terminal the end of a line.
	if strings.Contains(line.Text, "\r") {
		w.shell(strings.ReplaceAll(line.Text, "\r", "\n"), w.start(line))
	}
	w.shell(line.Text, w.start(line))
	return w.finish()
}

// launch follows a program that is started with a list of arguments, and no shell.
func (w *walker) launch(line *op.Line) {
	fields := make([]field, len(line.Words))
	for i, word := range line.Words {
		fields[i] = literal(word)
	}
	for _, at := range w.start(line) {
		w.run(w.environment, fields, strings.Join(line.Words, " "), at)
	}
	w.Flat = len(line.Assigns) == 0
}

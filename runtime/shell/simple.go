package shell

import "mvdan.cc/sh/v3/syntax"

// simpleCommand expands a command's words and assignments, and runs it.
func (w *walker) simpleCommand(call *syntax.CallExpr, at world) outcome {
	w.taken = origin{}
	fields := w.spareFields[:0]
	w.spareFields = nil
	fields = w.words(fields, call.Args, &at)
	assigns, assigned := w.assignments(call.Assigns, at)
	if len(fields) == 0 {
		at = assigned
	}
	if w.stdin.document {
		w.take(w.documents)
	}
	from := w.taken
	c, result := w.run(assigns, fields, w.writtenWords(call.Args), at)
	w.deliver(c, from)
	w.holdOutcome(c)
	if len(fields) > 0 && w.named[fields[0].text] != nil {
		w.hold(parameters, from)
		result = w.invoke(c, assigns, fields, at, result)
	}
	w.spareFields = fields
	return result
}

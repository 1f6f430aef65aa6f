package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// simpleCommand expands a command's words and assignments, and runs it.
func (w *walker) simpleCommand(call *syntax.CallExpr, at world) outcome {
	w.taken = origin{}
	fields := w.commandWords(call.Args, &at)
	w.resolveURIs(fields, len(fields) > 0 && (fields[0].text == "cd" || fields[0].text == "pushd"))
	assigns, assigned := w.assignments(call.Assigns, at)
	if len(fields) == 0 {
		at = assigned
	}
	if w.stdin.document {
		w.take(w.documents)
	}
	from := w.taken
	c, result := w.run(assigns, fields, w.writtenWords(call.Args), at)
	if len(fields) > 0 && (w.named[fields[0].text] != nil || w.aliases[fields[0].text] != nil) {
		c.Offset = 0 // the word is no program's name
	}
	w.deliver(c, from)
	w.holdOutcome(c)
	if len(fields) > 0 && w.named[fields[0].text] != nil {
		w.hold(parameters, from)
		result = w.invoke(c, assigns, fields, at, result)
	}
	if len(c.Inner) > 0 && w.inBrush() {
		w.checkWrapped(c)
	}
	if len(fields) > 0 && len(w.aliases) > 0 {
		result = w.join(result, w.followAliases(call, fields[0].text, at))
	}
	return result
}

// commandWords expands the words of a command, and notes where each stands if that is in the line's own text.
func (w *walker) commandWords(words []*syntax.Word, at *world) []field {
	fields := make([]field, 0, len(words))
	onLine := w.source == w.line && w.file.name == ""
	for i, word := range words {
		first := len(fields)
		fields = w.words(fields, words[i:i+1], at)
		if onLine && first < len(fields) {
			fields[first].offset = 1 + int(word.Pos().Offset())
		}
	}
	return fields
}

// resolveURIs puts for each URI of the host the path that it stands for. Rules still see the word as it is written.
func (w *walker) resolveURIs(fields []field, folder bool) {
	for i := 0; i < len(fields) && w.resolve != nil; i++ {
		if f := &fields[i]; strings.Contains(f.text, ":/") {
			if name := w.resolve(w.ws, f.text, folder); name != f.text {
				resolved := holed(name)
				resolved.written = f.written
				if f.glob != "" {
					resolved.glob = name
				}
				*f = resolved
			}
		}
	}
}

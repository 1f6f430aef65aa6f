package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

// This file holds the places where bash, brush and the parser read a text differently.
// What people write is followed in each reading. What nobody writes by accident asks.

// inBrush reports whether brush reads the current text, and not some shell that it has started.
func (w *walker) inBrush() bool {
	for c := w.parent; c != nil && w.brush; c = c.Parent {
		if traits := c.Use.Traits; traits.Is(program.Shell|program.Elsewhere) && !traits.Is(program.SameShell) {
			return false
		}
	}
	return w.brush
}

// dispute asks about a text, and judges its pieces so that a deny holds.
func (w *walker) dispute(text, reason string, at world) {
	w.doubt(text, reason)
	if !w.disputing && w.enter() {
		source := w.source
		w.disputing = true
		w.salvagePieces(strings.ReplaceAll(text, continuation, ""), alone(at))
		w.salvagePieces(text, alone(at))
		w.source, w.disputing = source, false
		w.leave()
	}
}

// splitsToken reports whether a continuation may lie inside $( or its like, which the parser then takes for two things.
func splitsToken(text string) bool {
	for {
		before, after, found := strings.Cut(text, continuation)
		if !found {
			return false
		}
		for strings.HasPrefix(after, continuation) {
			after = after[len(continuation):]
		}
		if before != "" && after != "" {
			last, next := before[len(before)-1], after[0]
			if last == '$' && next > ' ' || strings.IndexByte("<>(", last) >= 0 && strings.IndexByte("<(-", next) >= 0 {
				return true
			}
		}
		text = after
	}
}

// backquoted follows `...` from its text if it has escapes, of which bash removes more than brush does.
// It reports whether it did.
func (w *walker) backquoted(subst *syntax.CmdSubst, quoted bool, at world) bool {
	source := w.sourceOf(subst)
	if !subst.Backquotes || len(source) < 2 {
		return false
	}
	body := source[1 : len(source)-1]
	for i := 0; i < len(body); i++ {
		if body[i] == '\\' && i+1 < len(body) {
			i++
		} else if body[i] == '`' || body[i] == '\\' {
			w.dispute(source, "shells differ on where the backquotes end", at)
			return false
		}
	}
	joined := strings.ReplaceAll(body, continuation, "")
	readings := []string{unescape(joined, inDocument), unescape(body, "`"), unescape(body, "`\\")}
	if quoted {
		readings = append(readings, unescape(joined, inQuotes))
	}
	if !slices.ContainsFunc(readings, func(reading string) bool { return reading != body }) {
		return false
	}
	for i, reading := range readings {
		if slices.Index(readings, reading) == i && w.enter() {
			w.script(literal(reading), alone(at), false)
			w.leave()
		}
	}
	return true
}

// miscounted follows the rest of a $(...) that brush ends too early or not at all, and then expands as text.
// It counts parentheses even in here-documents and comments, so 1) in a commit message sets off the
// backquotes after it.
func (w *walker) miscounted(subst *syntax.CmdSubst, at world) {
	body, ok := strings.CutPrefix(w.sourceOf(subst), "$(")
	if !ok || !w.inBrush() || !w.budget.Spend(len(body)*budget.Byte) {
		return
	}
	for line := range strings.Lines(body) {
		if _, comment, _ := strings.Cut(line, "#"); strings.Contains(comment, "<<") && !catsDocument(subst) {
			w.dispute(w.sourceOf(subst), "omp's shell may take a comment for the start of a here-document", at)
			return
		}
	}
	rest, closes := afterParenthesis(body)
	if !closes {
		rest = body
	}
	if mayRun(rest) && w.enter() {
		w.script(expanding(rest), alone(at), false)
		w.leave()
	}
}

// afterParenthesis returns what follows the ) that closes a text, as brush finds it.
func afterParenthesis(text string) (rest string, closes bool) {
	for i, depth := 0, 0; i < len(text); i++ {
		switch c := text[i]; c {
		case '\\':
			i++
		case '\'', '"', '`':
			i += 1 + strings.IndexByte(text[i+1:], c) // one that is never closed is a letter
		case '(':
			depth++
		case ')':
			depth--
			if depth < 0 {
				return text[i+1:], true
			}
		}
	}
	return "", false
}

// expanding returns a script that does nothing but expand a text.
func expanding(text string) field { return holed(": <<END_OF_TEXT\n" + text + " \nEND_OF_TEXT") }

// looseQuotes asks about a command that single quotes hold in ${...} and in arithmetic, where they
// often protect nothing: "${x:-'$(cmd)'}".
func (w *walker) looseQuotes(node syntax.Node, at world) {
	source := w.sourceOf(node)
	if !strings.Contains(source, "'") || !w.budget.Spend(len(source)*stepsPerParsedByte) {
		return
	}
	syntax.Walk(node, func(inner syntax.Node) bool {
		switch inner := inner.(type) {
		case *syntax.CmdSubst:
			return false
		case *syntax.SglQuoted:
			if text := inner.Value + singleQuoted(inner); mayRun(text) {
				w.dispute(source, "single quotes do not protect a command here", at)
			}
		}
		return true
	})
}

// mayRun reports whether expanding a text may run a command.
func mayRun(text string) bool { return strings.Contains(text, "$(") || strings.Contains(text, "`") }

// checkDocument asks if a shell may end a here-document at another line than the parser did.
func (w *walker) checkDocument(r *syntax.Redirect, at world) {
	word, delimiter := w.sourceOf(r.Word), w.written(r.Word)
	if strings.ContainsAny(delimiter, "\\\n\"'`$()") || strings.ContainsAny(word, "$\n") || delimiter == "" {
		rest := w.source[min(int(r.Pos().Offset()), len(w.source)):]
		w.dispute(rest, "shells differ on what ends the here-document", at)
		return
	}
	if r.Hdoc == nil {
		return
	}
	// From the line's start, as the parser leaves out leading continuations.
	from := strings.LastIndexByte(w.source[:min(int(r.Hdoc.Pos().Offset()), len(w.source))], '\n') + 1
	body := w.source[from:max(from, min(int(r.Hdoc.End().Offset()), len(w.source)))]
	if !w.budget.Spend(len(body) * budget.Scan) {
		return
	}
	readings := []string{body}
	// Bash joins lines before it compares them, and brush does not.
	if word == delimiter && strings.Contains(body, continuation) {
		readings = append(readings, joinLines(body))
	}
	for _, reading := range readings {
		if rest, ends := afterDocument(reading, delimiter, r.Op == syntax.DashHdoc); !ends || rest != "" {
			w.dispute(rest+"\n"+w.source[from+len(body):], "shells differ on where the here-document ends", at)
			return
		}
	}
}

// afterDocument returns what follows the first line that may end a here-document.
func afterDocument(text, delimiter string, indented bool) (rest string, ends bool) {
	for rest = text; rest != ""; {
		line, after, _ := strings.Cut(rest, "\n")
		if indented {
			line = strings.TrimLeft(line, "\t")
		}
		if tail, ok := strings.CutPrefix(line, delimiter); ok && tail == "" {
			return after, true
		} else if ok && strings.HasPrefix(strings.TrimLeft(tail, " \t"), ")") { // which closes a $( around it
			return rest, true
		}
		rest = after
	}
	return "", false
}

// joinLines removes the continuations whose backslash is not itself escaped.
func joinLines(text string) string {
	parts := strings.Split(text, `\\`)
	for i := range parts {
		parts[i] = strings.ReplaceAll(parts[i], continuation, "")
	}
	return strings.Join(parts, `\\`)
}

const (
	// sharingWrappers are builtins of brush, which run their command in the shell itself. In bash it is a process.
	sharingWrappers = "timeout nohup"
	// stateBuiltins change the shell that runs them.
	stateBuiltins = "cd pushd popd eval source . set shift shopt unset read mapfile readarray alias hash trap " +
		"export declare typeset"
)

// checkWrapped asks about timeout 1 cd x and its like.
func (w *walker) checkWrapped(c *op.Command) {
	for wrapped := false; len(c.Inner) > 0 && c.Use.Has(runsOthers); c = c.Inner[0] {
		inner := c.Inner[0]
		wrapped = wrapped || wordlist.Has(sharingWrappers, c.Words[0])
		if !wordlist.Has(sharingWrappers+" command builtin", c.Words[0]) || len(inner.Words) == 0 {
			return
		}
		if wrapped && (wordlist.Has(stateBuiltins, inner.Words[0]) || w.named[inner.Words[0]] != nil) {
			w.doubt(c.Written, "omp's shell runs this in the shell itself, and bash does not")
			return
		}
	}
}

// checkElement asks about an extended glob in an array of several lines.
// To bash it is an error, after which it goes on at the next line.
func (w *walker) checkElement(array *syntax.Assign, element *syntax.Word, at world) {
	for _, part := range element.Parts {
		if _, ok := part.(*syntax.ExtGlob); ok && array.End().Line() > part.Pos().Line() {
			w.dispute(w.sourceOf(array), "shells differ on an extended glob in an array", at)
		}
	}
}

package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/program"
)

// redirected follows a statement with its redirections.
func (w *walker) redirected(stmt *syntax.Stmt, worlds []world) outcome {
	stdin, documents, discarding := w.stdin, w.documents, w.discarding
	defer func() { w.stdin, w.documents, w.discarding = stdin, documents, discarding }()
	return w.inEach(worlds, func(at world) outcome {
		w.stdin, w.documents, w.discarding = stdin, documents, discarding
		var redirects, readers []*op.Command
		for _, r := range stmt.Redirs {
			before := len(w.Commands)
			redirects = append(redirects, w.redirect(r, &at)...)
			if process, ok := r.Word.Parts[0].(*syntax.ProcSubst); ok && process.Op == syntax.CmdOut {
				readers = append(readers, w.since(before)...)
			}
		}
		w.taken = origin{}
		before := len(w.Commands)
		result := w.command(stmt.Cmd, alone(at))
		commands := w.since(before)
		for _, c := range readers { // > >(sh) reads what the statement prints
			if w.budget.Spend(len(commands) * budget.Byte) {
				c.Input = slices.Concat(c.Input, commands)
			}
		}
		for _, c := range redirects {
			w.emit(c)
			if c.Files[0].Role.Is(program.Changes) {
				c.Input, c.Discarded = commands, false
			}
		}
		if len(redirects) > 0 {
			result.failed = w.union(result.failed, []world{at}) // if a file cannot be opened, nothing runs
		}
		return result
	})
}

var redirectRoles = [...]program.Role{
	syntax.RdrOut: program.Write, syntax.RdrClob: program.Write,
	syntax.RdrAll: program.Write, syntax.DplOut: program.Write,
	syntax.AppOut: program.Append, syntax.AppAll: program.Append, syntax.RdrInOut: program.Read | program.Append,
	syntax.RdrIn: program.Read, syntax.DplIn: program.Read,
}

// redirect returns a command for each file that a redirection opens, and notes what it makes the input.
func (w *walker) redirect(r *syntax.Redirect, at *world) (commands []*op.Command) {
	before := len(w.Commands)
	if r.N != nil && strings.HasPrefix(r.N.Value, "{") { // {name}> puts a descriptor in a variable
		at.forget(strings.Trim(r.N.Value, "{}"))
	}
	if r.Op == syntax.Hdoc || r.Op == syntax.DashHdoc || r.Op == syntax.WordHdoc {
		var text field
		from := w.apart(func() { text = w.document(r, at) })
		w.documents = w.merge(w.documents, from)
		w.feed(r, input{field: text, known: true, from: from.commands})
		return nil
	}
	if takesOutput(r) {
		w.discarding = w.written(r.Word) == "/dev/null"
	}
	if word := r.Word.Lit(); isDescriptor(r, word) || IsStream(word) {
		return nil
	}
	role := program.Write
	if int(r.Op) < len(redirectRoles) && redirectRoles[r.Op] != 0 {
		role = redirectRoles[r.Op]
	}
	targets := w.words(nil, []*syntax.Word{r.Word}, at)
	w.resolveURIs(targets, false)
	for _, target := range targets {
		if _, substituted := r.Word.Parts[0].(*syntax.CmdSubst); substituted && len(r.Word.Parts) == 1 {
			target = unknown // even mktemp's: nobody learns its name
			target.written = w.written(r.Word)
		}
		if !target.unknown && (isDescriptor(r, target.text) || IsStream(target.text)) {
			continue
		}
		if c := w.open(r, role, target, at.dir); len(c.Files) > 0 {
			commands = append(commands, c)
		}
	}
	if role.Is(program.Read) {
		var in input
		if _, ok := r.Word.Parts[0].(*syntax.ProcSubst); ok {
			in = w.output(w.lastProcess)
		}
		in.from = slices.Concat(w.since(before), commands)
		w.feed(r, in)
	}
	return commands
}

// open returns the command that stands for one file of a redirection.
func (w *walker) open(r *syntax.Redirect, role program.Role, target field, dir string) *op.Command {
	arrow, operator := "> ", r.Op.String()+" "
	if role == program.Read {
		arrow = "< "
	}
	c := &op.Command{Redirect: true, Written: arrow + target.written, Dir: dir}
	if operator != arrow {
		w.addForm(c, operator+target.written)
	}
	if r.N != nil {
		w.addForm(c, r.N.Value+operator+target.written)
	}
	if target.text != target.written {
		w.addForm(c, arrow+target.shown())
		w.addForm(c, operator+target.shown())
	}
	w.addFiles(c, role, target.asName(), dir)
	w.disk.record(c)
	return c
}

// feed sets the input. What comes on another descriptor is added to it, as the command may read either.
func (w *walker) feed(r *syntax.Redirect, in input) {
	if r.N == nil || r.N.Value == "0" {
		w.stdin = in
		return
	}
	both := []field{w.stdin.field, in.field}
	if !w.budget.Spend(size(both) + len(w.stdin.from)*budget.Byte) {
		return
	}
	if w.stdin.known {
		in.field, in.known = concat(both, "\n"), true
	}
	in.from = slices.Concat(w.stdin.from, in.from)
	w.stdin = in
}

// takesOutput reports whether a redirection is that of the standard output.
func takesOutput(r *syntax.Redirect) bool {
	if r.N != nil {
		return r.N.Value == "1"
	}
	return r.Op != syntax.RdrIn && r.Op != syntax.DplIn && r.Op != syntax.RdrInOut
}

func isDescriptor(r *syntax.Redirect, target string) bool {
	return (r.Op == syntax.DplOut || r.Op == syntax.DplIn) && target != "" && strings.Trim(target, "0123456789-") == ""
}

// IsStream reports whether a name stands for an input or an output, and for no file.
func IsStream(name string) bool {
	number, ok := strings.CutPrefix(name, "/dev/fd/")
	return ok && number != "" && strings.Trim(number, "0123456789") == "" ||
		name == "/dev/null" || name == "/dev/stdin" || name == "/dev/stdout" || name == "/dev/stderr"
}

// document expands a here-document or a here-string.
func (w *walker) document(r *syntax.Redirect, at *world) field {
	e := expansion{whole: true, current: field{document: true}}
	if r.Op != syntax.WordHdoc {
		w.checkDocument(r, *at)
	}
	switch {
	case r.Op == syntax.WordHdoc:
		w.parts(&e, r.Word.Parts, false, at)
	case r.Hdoc == nil:
	case r.Word.Lit() == "" || strings.Contains(r.Word.Lit(), `\`): // a quoted delimiter
		e.add(r.Hdoc.Lit(), true)
	default:
		for i, part := range r.Hdoc.Parts {
			if lit, ok := part.(*syntax.Lit); ok {
				e.add(unescape(lit.Value, inDocument), true)
			} else {
				w.parts(&e, r.Hdoc.Parts[i:i+1], true, at)
			}
		}
	}
	text := e.result("")
	w.budget.Spend(len(text.text) * budget.Scan)
	if r.Op == syntax.DashHdoc {
		var stripped strings.Builder
		for line := range strings.Lines(text.text) {
			stripped.WriteString(strings.TrimLeft(line, "\t"))
		}
		text.text = stripped.String()
	}
	return text
}

package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/budget"
	"toolgate/runtime/program"
)

func (w *walker) pipeline(cmd *syntax.BinaryCmd, worlds []world) {
	first, links := chain(cmd)
	stdin, jumped := w.stdin, w.jumped
	w.depth++
	defer func() { w.stdin, w.jumped, w.depth = stdin, jumped, w.depth-1 }()

	var written, plain []byte
	for i := -1; i < len(links); i++ {
		stage := first
		if i >= 0 {
			stage, written, plain = links[i].Y, append(written, " | "...), append(plain, " | "...)
		}
		before := len(w.Commands)
		w.stmt(stage, worlds) // each stage is a subshell
		commands := w.since(before)
		w.stdin = w.output(commands)
		if last := lastCommand(commands); last != nil && w.budget.Borrow(2*len(last.Written)*budget.Byte) {
			written, plain = append(written, last.Written...), append(plain, last.barest()...)
		}
	}
	if w.Pipelines = append(w.Pipelines, string(written)); string(plain) != string(written) {
		w.Pipelines = append(w.Pipelines, string(plain))
	}
}

func lastCommand(commands []*Command) *Command {
	for _, c := range slices.Backward(commands) {
		if !c.Redirect {
			return c
		}
	}
	return nil
}

// barest returns the plainest form of what a command finally runs.
func (c *Command) barest() string {
	if last := lastCommand(c.Inner); last != nil && c.Use.Has(program.Command) && !c.Use.Traits.Is(program.Feeds|program.Interpreter) {
		return last.barest()
	}
	if n := len(c.Plain); n > 0 && c.Plain[n-1] != c.Document && len(c.Words) > 0 {
		return c.Plain[n-1]
	}
	return c.Written
}

// output returns what commands print.
func (w *walker) output(commands []*Command) input {
	out := input{from: commands}
	var texts []string
	for c := range All(commands) {
		if c.prints.known && w.budget.Borrow(len(c.prints.text)*budget.Byte) {
			texts = append(texts, c.prints.text)
			out.known, out.document, out.unknown = true, out.document || c.prints.document, out.unknown || c.prints.unknown
		}
	}
	out.text = strings.Join(texts, "\n")
	return out
}

// redirected follows a statement with its redirections.
func (w *walker) redirected(stmt *syntax.Stmt, worlds []world) outcome {
	stdin := w.stdin
	defer func() { w.stdin = stdin }()
	return w.inEach(worlds, func(at world) outcome {
		w.stdin = stdin
		var redirects []*Command
		before := len(w.Commands)
		for _, r := range stmt.Redirs {
			redirects = append(redirects, w.redirect(r, &at)...)
		}
		substituted, before := w.since(before), len(w.Commands)
		result := w.command(stmt.Cmd, []world{at})
		commands := w.since(before)
		for _, c := range substituted { // > >(sh) reads what the statement prints
			c.Input = append(slices.Clip(c.Input), commands...)
		}
		for _, c := range redirects {
			if c.Files[0].Role.Is(program.Changes) {
				c.Input = commands
			}
			w.emit(c)
		}
		if len(redirects) > 0 {
			result.failed = w.union(result.failed, []world{at}) // if a file cannot be opened, nothing runs
		}
		return result
	})
}

var redirectRoles = [...]program.Role{
	syntax.RdrOut: program.Write, syntax.RdrClob: program.Write, syntax.RdrAll: program.Write, syntax.DplOut: program.Write,
	syntax.AppOut: program.Append, syntax.AppAll: program.Append, syntax.RdrInOut: program.Read | program.Append,
	syntax.RdrIn: program.Read, syntax.DplIn: program.Read,
}

// redirect returns a command for each file that a redirection opens, and notes what it makes the input.
func (w *walker) redirect(r *syntax.Redirect, at *world) (commands []*Command) {
	before := len(w.Commands)
	if r.Op == syntax.Hdoc || r.Op == syntax.DashHdoc || r.Op == syntax.WordHdoc {
		w.stdin = input{field: w.document(r, at), known: true}
		w.stdin.from = w.since(before)
		return nil
	}
	role, arrow, operator := program.Write, "> ", r.Op.String()+" "
	if int(r.Op) < len(redirectRoles) && redirectRoles[r.Op] != 0 {
		role = redirectRoles[r.Op]
	}
	if role == program.Read {
		arrow = "< "
	}
	for _, target := range w.words([]*syntax.Word{r.Word}, at) {
		if _, substituted := r.Word.Parts[0].(*syntax.CmdSubst); substituted && len(r.Word.Parts) == 1 {
			target = unknown // even mktemp's: nobody learns its name
			target.written = w.written(r.Word)
		}
		if !target.unknown && (isDescriptor(r, target.text) || isStream(target.text)) {
			continue
		}
		c := &Command{Redirect: true, Written: arrow + target.written, Dir: at.dir}
		w.addForm(c, operator+target.written)
		if r.N != nil {
			w.addForm(c, r.N.Value+operator+target.written)
		}
		w.addForm(c, arrow+target.shown())
		w.addFiles(c, role, target, at.dir)
		if len(c.Files) > 0 {
			commands = append(commands, c)
		}
	}
	if role.Is(program.Read) {
		w.stdin = input{from: slices.Concat(w.since(before), commands)}
	}
	return commands
}

func isDescriptor(r *syntax.Redirect, target string) bool {
	return (r.Op == syntax.DplOut || r.Op == syntax.DplIn) && target != "" && strings.Trim(target, "0123456789-") == ""
}

func isStream(name string) bool {
	number, ok := strings.CutPrefix(name, "/dev/fd/")
	return ok && strings.Trim(number, "0123456789") == "" || program.HasWord("/dev/null /dev/stdin /dev/stdout /dev/stderr", name)
}

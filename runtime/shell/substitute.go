package shell

import (
	"cmp"
	"slices"
	"strings"

	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"

	"mvdan.cc/sh/v3/syntax"
)

// substitute follows $(...) and returns what it prints, which is known for a few commands alone.
func (w *walker) substitute(subst *syntax.CmdSubst, at world) field {
	before := len(w.Commands)
	w.subshell(subst.Stmts, alone(at))
	if dir, ok := printedDir(w.since(before)); ok && w.named["pwd"] == nil && w.named["cd"] == nil {
		if dir != at.dir && !w.disk.maybeDir(w.ws.Locate("/", dir)) { // cd fails, and nothing is printed
			return unknown
		}
		return holed(dir)
	}
	if len(subst.Stmts) != 1 || len(w.Commands) == before {
		return unknown
	}
	if value := w.printedText(subst, at); value != unknown {
		return value
	}
	printer := w.printerOf(w.since(before))
	if printer == nil || printer.Discarded {
		return unknown
	}
	listing, _ := w.printedListing(printer, at.dir, true)
	return listing
}

// printedDir returns what $(pwd) prints, or $(cd "$(dirname "$0")/.." && pwd).
func printedDir(commands []*op.Command) (dir string, ok bool) {
	for i, c := range commands {
		feedsCd := slices.ContainsFunc(commands[i+1:min(i+maxStages, len(commands))], func(cd *op.Command) bool {
			return cd.Name() == "cd" && slices.Contains(cd.Substituted, c)
		})
		switch name := c.Name(); {
		case feedsCd, name == "cd" && !slices.Contains(c.Words, "-"):
		case name != "pwd" || ok || c.Discarded:
			return "", false
		default:
			dir, ok = c.Dir, true
		}
	}
	return dir, ok
}

// printedText returns the text of a substitution that is one simple command.
func (w *walker) printedText(subst *syntax.CmdSubst, at world) field {
	stmt, last := subst.Stmts[0], w.Commands[len(w.Commands)-1]
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	if !ok || len(call.Args) == 0 || len(last.Words) == 0 {
		return unknown
	}
	if call.Args[0].Lit() != last.Words[0] || w.named[last.Words[0]] != nil {
		return unknown
	}
	switch passed, passes := w.passed[last]; {
	case catsDocument(subst) && passes:
		value := passed.field
		value.text = strings.TrimRight(value.text, "\n")
		return value
	case slices.ContainsFunc(stmt.Redirs, func(r *syntax.Redirect) bool { return r.N == nil || r.N.Value != "2" }):
	case last.Use.Prints() == program.TemporaryPath && len(call.Assigns) == 0 && !w.elsewhere:
		return w.mktemp(last, at)
	case !w.elsewhere && !slices.ContainsFunc(last.Words, paths.HasHole) && !slices.ContainsFunc(last.Words, IsPattern):
		return w.printedPath(last)
	}
	return unknown
}

// printedPath returns what realpath, dirname, basename or git rev-parse --show-toplevel prints.
func (w *walker) printedPath(c *op.Command) field {
	operands, respell := Respelling(c, w.ws)
	switch {
	case paths.HasHole(c.Dir):
	case len(operands) == 1:
		needsFolder := program.WalkOf(&c.Use).Kind == program.WalkRealpath // or it prints nothing
		if !needsFolder || w.disk.maybeDir(w.ws.Locate(c.Dir, Dirname(operands[0]))) {
			return holed(respell(operands[0]))
		}
	case c.Use.Prints() == program.RepositoryRoot && len(c.Use.Args) <= len(c.Use.Globals)+1 && w.disk.count() == 0:
		if top, _, _, ok := w.ws.Repository(w.ws.Resolve(c.Dir)); ok {
			return literal(top)
		}
	}
	return unknown
}

// catsDocument reports whether a substitution is $(cat <<EOF ... EOF), the usual way to quote a long text.
func catsDocument(subst *syntax.CmdSubst) bool {
	if len(subst.Stmts) != 1 || len(subst.Stmts[0].Redirs) != 1 || subst.Stmts[0].Redirs[0].Hdoc == nil {
		return false
	}
	call, ok := subst.Stmts[0].Cmd.(*syntax.CallExpr)
	return ok && len(call.Args) == 1 && call.Args[0].Lit() == "cat"
}

// freshName is what mktemp makes up. No real name matters to a rule more than this one does.
const freshName = "tmp.XXXXXXXXXX"

func (w *walker) mktemp(c *op.Command, at world) field {
	dir, _ := w.value(at, "TMPDIR")
	dir.text = cmp.Or(dir.text, "/tmp")
	name := freshName
	var inDir, folder, pretends bool
	for _, arg := range c.Use.Args {
		switch arg.Option {
		case "":
			name = arg.Text
		case "-p", "--tmpdir", "-t":
			dir.text, inDir = cmp.Or(arg.Text, dir.text), true
		case "-d", "--directory":
			folder = true
		case "-u", "--dry-run":
			pretends = true
		}
	}
	if inDir || name == freshName {
		name = dir.text + "/" + name
	}
	if folder && !pretends {
		remember(&w.disk.made, w.ws.Locate(at.dir, name).Path, true)
	}
	return holed(name)
}

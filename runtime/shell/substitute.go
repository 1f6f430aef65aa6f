package shell

import (
	"cmp"
	"slices"
	"strings"

	"toolgate/runtime/op"

	"mvdan.cc/sh/v3/syntax"
)

// substitute follows $(...) and returns what it prints, which is known for a few commands alone.
func (w *walker) substitute(subst *syntax.CmdSubst, at world) field {
	w.subshell(subst.Stmts, w.alone(at))
	if len(subst.Stmts) != 1 || len(w.Commands) == 0 {
		return unknown
	}
	stmt, last := subst.Stmts[0], w.Commands[len(w.Commands)-1]
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	if !ok || len(call.Args) == 0 || len(last.Words) == 0 || call.Args[0].Lit() != last.Words[0] || w.named[last.Words[0]] != nil {
		return unknown
	}
	switch passed, passes := w.passed[last]; {
	case catsDocument(subst) && passes:
		value := passed.field
		value.text = strings.TrimRight(value.text, "\n")
		return value
	case slices.ContainsFunc(stmt.Redirs, func(r *syntax.Redirect) bool { return r.N == nil || r.N.Value != "2" }):
	case last.Words[0] == "pwd" && len(last.Words) == 1:
		return holed(at.dir)
	case last.Words[0] == "mktemp" && len(call.Assigns) == 0 && !w.elsewhere:
		return w.mktemp(last, at)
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
		remember(&w.disk.folders, w.ws.Locate(at.dir, name).Path, true)
	}
	return holed(name)
}

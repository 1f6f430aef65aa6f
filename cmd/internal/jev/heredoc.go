package jev

import (
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

const (
	withheld = "[file contents withheld]"
	// maxParsed admits a large here-document, and keeps the parser's recursion within the stack.
	maxParsed = 128 << 10
)

var errEntangled = errors.New("text that it writes to a file cannot be told from text that it runs")

var (
	// copiers pass their input on, or into files, without acting on it.
	copiers = []string{"cat", "tee"}
	// wrappers run the program that follows their options.
	wrappers = []string{"sudo", "doas", "env", "command", "exec", "nice", "nohup"}

	copierName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(?:cat|tee)\b`) })
	// nestedCopy finds a here-document for a copier in a script that another shell will read.
	nestedCopy = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(?:cat|tee)\b.*<<|<<.*\b(?:cat|tee)\b`) })
)

// withoutFileContents removes from a command the here-documents and
// here-strings that cat or tee store in files. Those that a program reads stay.
func withoutFileContents(command string) (string, error) {
	if !strings.Contains(command, "<<") {
		return command, nil
	}
	if len(command) > maxParsed {
		return "", errTooLong
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil {
		return "", errors.New("it may hold a here-document, and does not parse")
	}

	var ancestors []syntax.Node
	changed := false
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case nil:
			ancestors = ancestors[:len(ancestors)-1]
			return true
		case *syntax.Lit:
			err = refuseNested(node.Value, err)
		case *syntax.SglQuoted:
			err = refuseNested(node.Value, err)
		case *syntax.Redirect:
			if node.Hdoc == nil && node.Op != syntax.WordHdoc {
				break
			}
			switch stored, read := fate(command, ancestors); {
			case stored && read:
				err = errEntangled
			case stored:
				withhold(node)
				changed = true
			}
		}
		ancestors = append(ancestors, node)
		return true
	})
	if err != nil || !changed {
		return command, err
	}
	var out strings.Builder
	err = syntax.NewPrinter().Print(&out, file)
	return out.String(), err
}

func refuseNested(text string, earlier error) error {
	if nestedCopy().MatchString(text) {
		return errEntangled
	}
	return earlier
}

// fate follows the input of the innermost statement through pipes and outer
// redirections. It reports whether that text may be stored by a copier, and
// whether any other program may read it.
func fate(source string, ancestors []syntax.Node) (stored, read bool) {
	origin := ancestors[len(ancestors)-1].(*syntax.Stmt)
	if !isCopier(origin) {
		// A copier may be behind this program, as in ssh host 'cat >file'.
		return mentionsCopier(source, origin), true
	}
	enter := func(stage *syntax.Stmt) {
		copier := isCopier(stage)
		read = read || !copier || feedsProcess(stage)
		stored = stored || redirectsToFile(stage) || programOf(stage) == "tee" || !copier && mentionsCopier(source, stage)
	}
	enter(origin)
	for i := len(ancestors) - 2; i >= 0; i-- {
		switch outer := ancestors[i].(type) {
		case *syntax.BinaryCmd:
			if (outer.Op == syntax.Pipe || outer.Op == syntax.PipeAll) && outer.X == ancestors[i+1] {
				enter(outer.Y)
			}
		case *syntax.Stmt:
			stored = stored || redirectsToFile(outer)
			read = read || slices.ContainsFunc(outer.Redirs, func(r *syntax.Redirect) bool { return isProcess(r.Word) })
		case *syntax.CmdSubst, *syntax.ProcSubst:
			return stored, true
		}
	}
	return stored, read
}

func isCopier(stmt *syntax.Stmt) bool { return slices.Contains(copiers, programOf(stmt)) }

// mentionsCopier reports whether a copier is named anywhere in the statement's command.
func mentionsCopier(source string, stmt *syntax.Stmt) bool {
	return stmt.Cmd != nil && copierName().MatchString(source[stmt.Cmd.Pos().Offset():stmt.Cmd.End().Offset()])
}

// programOf returns the name of the program that a simple command runs, or "".
func programOf(stmt *syntax.Stmt) string {
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	if !ok {
		return ""
	}
	for _, word := range call.Args {
		if name := path.Base(word.Lit()); !slices.Contains(wrappers, name) && !strings.HasPrefix(name, "-") {
			return name
		}
	}
	return ""
}

func redirectsToFile(stmt *syntax.Stmt) bool {
	return slices.ContainsFunc(stmt.Redirs, func(r *syntax.Redirect) bool {
		isOutput := strings.Contains(r.Op.String(), ">") && (r.N == nil || r.N.Value == "1")
		return isOutput && !isProcess(r.Word) && !slices.Contains([]string{"1", "2", "/dev/null"}, r.Word.Lit())
	})
}

// feedsProcess reports whether a simple command has a process in place of a file.
func feedsProcess(stmt *syntax.Stmt) bool {
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	return ok && slices.ContainsFunc(call.Args, isProcess) ||
		slices.ContainsFunc(stmt.Redirs, func(r *syntax.Redirect) bool { return isProcess(r.Word) })
}

func isProcess(word *syntax.Word) bool {
	return slices.ContainsFunc(word.Parts, func(part syntax.WordPart) bool {
		_, ok := part.(*syntax.ProcSubst)
		return ok
	})
}

// withhold drops a document's text but not its expansions, which the shell runs.
func withhold(r *syntax.Redirect) {
	if r.Op == syntax.WordHdoc {
		r.Word.Parts = []syntax.WordPart{&syntax.DblQuoted{Parts: append(expansions(r.Word.Parts), &syntax.Lit{Value: withheld})}}
		return
	}
	// The printer lays out what follows by the line on which the document ended.
	note := &syntax.Lit{Value: withheld + "\n", ValuePos: r.Hdoc.Pos(), ValueEnd: r.Hdoc.End()}
	r.Hdoc.Parts = append(expansions(r.Hdoc.Parts), note)
}

func expansions(parts []syntax.WordPart) (kept []syntax.WordPart) {
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit, *syntax.SglQuoted:
		case *syntax.DblQuoted:
			kept = append(kept, expansions(part.Parts)...)
		default:
			kept = append(kept, part, &syntax.Lit{Value: " "})
		}
	}
	return kept
}

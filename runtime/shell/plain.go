package shell

import (
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"
)

// A plainParser builds the very tree that the general parser would, several times as fast, for the lines that
// agents mostly write: words, quotes, $name, $(...), assignments, redirections to files, and && || | and ;.
// It gives up on anything else. Its nodes are good until the next reset.
type plainParser struct {
	text            string
	at              int
	line, lineStart int
	depth           int
	failed          bool
	nodes
}

// nodes is memory that one call leaves to the next.
type nodes struct {
	stmts     arena[syntax.Stmt]
	binaries  arena[syntax.BinaryCmd]
	calls     arena[syntax.CallExpr]
	assigns   arena[syntax.Assign]
	redirects arena[syntax.Redirect]
	words     arena[syntax.Word]
	lits      arena[syntax.Lit]
	singles   arena[syntax.SglQuoted]
	doubles   arena[syntax.DblQuoted]
	stmtLists arena[*syntax.Stmt]
	wordLists arena[*syntax.Word]
	partLists arena[syntax.WordPart]
}

func (n *nodes) reset() {
	n.stmts.reset()
	n.binaries.reset()
	n.calls.reset()
	n.assigns.reset()
	n.redirects.reset()
	n.words.reset()
	n.lits.reset()
	n.singles.reset()
	n.doubles.reset()
	n.stmtLists.reset()
	n.wordLists.reset()
	n.partLists.reset()
}

const (
	// maxPlain leaves longer lines to the general parser, whose guard bounds the memory.
	maxPlain = 256 << 10
	// maxPlainDepth does the same for the stack.
	maxPlainDepth = 8
)

// parse returns a text's statements, and whether it is plain.
func (p *plainParser) parse(text string) ([]*syntax.Stmt, bool) {
	if len(text) > maxPlain || strings.Contains(text, continuation) || !utf8.ValidString(text) {
		return nil, false
	}
	p.text, p.at, p.line, p.lineStart, p.failed = text, 0, 1, 0, false
	stmts := p.list()
	return stmts, !p.failed && p.at == len(text)
}

// peek returns the byte at an offset from the current one, or 0 at the end. It is 0 for good once the parser has given up.
func (p *plainParser) peek(offset int) byte {
	if at := p.at + offset; at < len(p.text) {
		return p.text[at]
	}
	return 0
}

func (p *plainParser) giveUp() { p.failed, p.at = true, len(p.text) }

func (p *plainParser) pos() syntax.Pos {
	return syntax.NewPos(uint(p.at), uint(p.line), uint(p.at-p.lineStart+1))
}

// advance moves on by some bytes, which may hold newlines.
func (p *plainParser) advance(n int) {
	passed := p.text[p.at : p.at+n]
	if last := strings.LastIndexByte(passed, '\n'); last >= 0 {
		p.line, p.lineStart = p.line+strings.Count(passed, "\n"), p.at+last+1
	}
	p.at += n
}

func (p *plainParser) skipBlanks() {
	for p.peek(0) == ' ' || p.peek(0) == '\t' {
		p.at++
	}
}

func (p *plainParser) skipLines() {
	for p.skipBlanks(); p.peek(0) == '\n'; p.skipBlanks() {
		p.advance(1)
	}
}

func (p *plainParser) list() []*syntax.Stmt {
	stmts := make([]*syntax.Stmt, 0, 8)
	for p.skipLines(); p.peek(0) != 0 && p.peek(0) != ')'; p.skipLines() {
		if p.peek(0) == '#' { // a comment where a command may begin
			comment, _, _ := strings.Cut(p.text[p.at:], "\n")
			p.at += len(comment)
			continue
		}
		stmt := p.andOr()
		if stmts = append(stmts, stmt); p.peek(0) == ';' {
			stmt.Semicolon = p.pos()
			p.at++
		}
	}
	return p.stmtLists.clone(stmts)
}

func (p *plainParser) andOr() *syntax.Stmt {
	stmt := p.pipeline()
	for c := p.peek(0); (c == '&' || c == '|') && p.peek(1) == c; c = p.peek(0) {
		cmd := p.binaries.new(syntax.BinaryCmd{OpPos: p.pos(), Op: syntax.AndStmt, X: stmt})
		if c == '|' {
			cmd.Op = syntax.OrStmt
		}
		p.at += 2
		p.skipLines()
		cmd.Y, stmt = p.pipeline(), p.stmts.new(syntax.Stmt{Position: stmt.Position, Cmd: cmd})
	}
	return stmt
}

func (p *plainParser) pipeline() *syntax.Stmt {
	stmt := p.simple()
	for p.peek(0) == '|' && p.peek(1) != '|' {
		cmd := p.binaries.new(syntax.BinaryCmd{OpPos: p.pos(), Op: syntax.Pipe, X: stmt})
		p.at++
		p.skipLines()
		cmd.Y, stmt = p.simple(), p.stmts.new(syntax.Stmt{Position: stmt.Position, Cmd: cmd})
	}
	return stmt
}

func (p *plainParser) simple() *syntax.Stmt {
	call := p.calls.new(syntax.CallExpr{})
	stmt := p.stmts.new(syntax.Stmt{Position: p.pos(), Cmd: call})
	args := make([]*syntax.Word, 0, 16)
	for ; ; p.skipBlanks() {
		c := p.peek(0)
		isRedirect := c == '<' || c == '>' || c >= '0' && c <= '9' && (p.peek(1) == '<' || p.peek(1) == '>')
		switch {
		case isRedirect && len(args) > 0:
			stmt.Redirs = append(stmt.Redirs, p.redirect())
		case endsWord[c]:
			if call.Args = p.wordLists.clone(args); len(args)+len(call.Assigns) == 0 || isRedirect || c == '(' {
				p.giveUp()
			}
			return stmt
		case len(args) > 0:
			args = append(args, p.word())
		case p.assignedName() > 0:
			call.Assigns = append(call.Assigns, p.assign())
		default:
			if args = append(args, p.word()); p.failed || !isCommandName(p.text[args[0].Pos().Offset():p.at]) {
				p.giveUp()
			}
		}
	}
}

// isCommandName is false for a first word that the general parser may read in a way of its own.
func isCommandName(word string) bool {
	switch word {
	case "declare", "export", "local", "readonly", "typeset", "nameref", "let", "elif", "{}":
		return false
	}
	return !syntax.IsKeyword(word) && strings.IndexByte(word, '=') < 0
}

// assignedName returns the length of the name in NAME=, if that comes next.
func (p *plainParser) assignedName() int {
	if n := p.name(0); p.peek(n) == '=' {
		return n
	}
	return 0
}

// name returns the length of the variable's name that begins at an offset.
func (p *plainParser) name(offset int) (n int) {
	for c := p.peek(offset); c == '_' || c|0x20 >= 'a' && c|0x20 <= 'z' || n > 0 && c >= '0' && c <= '9'; c = p.peek(offset + n) {
		n++
	}
	return n
}

func (p *plainParser) assign() *syntax.Assign {
	assign := p.assigns.new(syntax.Assign{Name: p.lit(p.assignedName())})
	if p.at++; !endsWord[p.peek(0)] {
		assign.Value = p.word()
	}
	return assign
}

func (p *plainParser) redirect() *syntax.Redirect {
	r := p.redirects.new(syntax.Redirect{})
	if c := p.peek(0); c != '<' && c != '>' {
		r.N = p.lit(1)
	}
	r.OpPos = p.pos()
	switch rest := p.text[p.at:]; {
	case strings.HasPrefix(rest, ">>"):
		r.Op, p.at = syntax.AppOut, p.at+2
	case strings.HasPrefix(rest, ">&"):
		r.Op, p.at = syntax.DplOut, p.at+2
	case rest[0] == '>':
		r.Op, p.at = syntax.RdrOut, p.at+1
	default:
		r.Op, p.at = syntax.RdrIn, p.at+1
	}
	if p.skipBlanks(); endsWord[p.peek(0)] {
		p.giveUp()
	}
	r.Word = p.word()
	return r
}

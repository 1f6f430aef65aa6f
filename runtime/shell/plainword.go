package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

var (
	endsWord = [256]bool{
		0: true, ' ': true, '\t': true, '\n': true, ';': true, '&': true, '|': true, '<': true, '>': true, '(': true, ')': true,
	}
	// endsLit are those, and the bytes that begin another part or that need a closer look.
	endsLit = [256]bool{
		0: true, ' ': true, '\t': true, '\n': true, ';': true, '&': true, '|': true, '<': true, '>': true, '(': true, ')': true,
		'\'': true, '"': true, '$': true, '`': true, '\\': true, '[': true, '\r': true,
	}
)

func (p *plainParser) word() *syntax.Word {
	parts := make([]syntax.WordPart, 0, 4)
	for c := p.peek(0); !endsWord[c]; c = p.peek(0) {
		switch c {
		case '\'':
			parts = append(parts, p.singleQuoted())
		case '"':
			parts = append(parts, p.doubleQuoted())
		case '$':
			parts = append(parts, p.expansion())
		case '`', '#', '\r':
			p.giveUp()
		default:
			parts = append(parts, p.unquoted())
		}
	}
	if c := p.peek(0); c == '<' || c == '>' || c == '(' { // as in 10>f, a<(b) and @(a)
		p.giveUp()
	}
	return p.words.new(syntax.Word{Parts: p.partLists.clone(parts)})
}

func (p *plainParser) unquoted() *syntax.Lit {
	rest, n := p.text[p.at:], 0
	for n < len(rest) {
		switch c := rest[n]; {
		case !endsLit[c] || c == '[' && n == 0:
			n++
		case c == '\\' && n+1 < len(rest) && rest[n+1] > '\r':
			n += 2
		case c == '\\' || c == '[':
			p.giveUp()
			return nil
		default:
			return p.lit(n)
		}
	}
	return p.lit(n)
}

// lit takes some bytes of one line.
func (p *plainParser) lit(n int) *syntax.Lit {
	lit := p.lits.new(syntax.Lit{ValuePos: p.pos(), Value: p.text[p.at : p.at+n]})
	p.at += n
	lit.ValueEnd = p.pos()
	return lit
}

func (p *plainParser) singleQuoted() *syntax.SglQuoted {
	value, _, closed := strings.Cut(p.text[p.at+1:], "'")
	if !closed {
		p.giveUp()
		return nil
	}
	quoted := p.singles.new(syntax.SglQuoted{Left: p.pos(), Value: value})
	p.advance(1 + len(value))
	quoted.Right = p.pos()
	p.at++
	return quoted
}

func (p *plainParser) doubleQuoted() *syntax.DblQuoted {
	quoted := p.doubles.new(syntax.DblQuoted{Left: p.pos()})
	parts := make([]syntax.WordPart, 0, 4)
	for p.at++; p.peek(0) != '"'; {
		n := 0
		for c := p.peek(0); c != '"' && c != '$' && c != '`' && c != 0; c = p.peek(n) {
			if n++; c == '\\' && p.peek(n) != 0 {
				n++
			}
		}
		switch {
		case n > 0:
			lit := p.lits.new(syntax.Lit{ValuePos: p.pos(), Value: p.text[p.at : p.at+n]})
			p.advance(n)
			lit.ValueEnd, parts = p.pos(), append(parts, lit)
		case p.peek(0) == '$':
			parts = append(parts, p.expansion())
		default:
			p.giveUp()
			return nil
		}
	}
	quoted.Right, quoted.Parts = p.pos(), p.partLists.clone(parts)
	p.at++
	return quoted
}

// expansion reads $name, $?, ${name} or $(...).
func (p *plainParser) expansion() syntax.WordPart {
	start := p.pos()
	switch short, braced := p.name(1), p.name(2); {
	case short > 0, p.peek(1) == '?':
		p.at++
		return &syntax.ParamExp{Dollar: start, Short: true, Param: p.lit(max(short, 1))}
	case p.peek(1) == '{' && braced > 0 && p.peek(2+braced) == '}':
		p.at += 2
		param := &syntax.ParamExp{Dollar: start, Param: p.lit(braced)}
		param.Rbrace = p.pos()
		p.at++
		return param
	case p.peek(1) == '(' && p.depth < maxPlainDepth:
		p.at, p.depth = p.at+2, p.depth+1
		subst := &syntax.CmdSubst{Left: start, Stmts: p.list()}
		if p.depth--; p.peek(0) == ')' {
			subst.Right = p.pos()
			p.at++
			return subst
		}
	}
	p.giveUp()
	return nil
}

package tree

import (
	"slices"
	"strconv"
	"strings"

	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

// A Find is a command line of find.
type Find struct {
	Roots   []string
	Actions []Action
	Names   []string // the globs of -name, other than those that it negates or prunes

	expr               *node // nil if it is not understood, so that any action may meet any file
	follow, followRoot bool
	depthFirst         bool
	minDepth, maxDepth int
}

// An Action is what find does to the files that reach it.
type Action struct {
	Kind program.Primary
	Word int // where its name is; 0 for the -print that is implied
}

// A node is a test, an action or an operator.
type node struct {
	kind    program.Primary
	text    string
	folds   bool // it ignores case
	pattern *Pattern
	word    int
	sub     []*node
}

// ParseFind reads the words of find, its name among them.
func ParseFind(words []string) *Find {
	f := &Find{maxDepth: -1}
	p := findParser{Find: f, words: words, at: 1, dialect: Emacs}
	for ; p.at < len(words) && wordlist.Has("-H -L -P -E -X -d -s -x -O1 -O2 -O3 --", words[p.at]); p.at++ {
		switch words[p.at] {
		case "-L":
			f.follow = true
		case "-H":
			f.followRoot = true
		case "-d":
			f.depthFirst = true
		case "-E":
			p.dialect = Extended
		}
	}
	for ; p.at < len(words) && !strings.HasPrefix(words[p.at], "-") && !wordlist.Has("( !", words[p.at]); p.at++ {
		f.Roots = append(f.Roots, words[p.at])
	}
	if f.Roots == nil {
		f.Roots = []string{"."}
	}
	expr := p.list(0)
	if len(f.Actions) == 0 {
		f.Actions = []Action{{Kind: program.FindPrint}}
		expr = &node{kind: program.FindAnd, sub: []*node{expr, {kind: program.FindPrint}}}
	}
	if p.at == len(words) && !p.lost {
		f.expr = expr
		f.addNames(expr)
	}
	return f
}

func (f *Find) addNames(n *node) {
	prunes := slices.ContainsFunc(n.sub, func(sub *node) bool { return sub.kind == program.FindPrune })
	acts := slices.ContainsFunc(n.sub, func(sub *node) bool { return sub.kind >= program.FindPrint })
	if n.kind == program.FindName {
		f.Names = append(f.Names, n.text)
	}
	for i := 0; i < len(n.sub) && n.kind != program.FindNot && (!prunes || acts); i++ {
		f.addNames(n.sub[i])
	}
}

type findParser struct {
	*Find
	words   []string
	at      int
	nesting int
	dialect Dialect
	lost    bool // it has met a word that it does not know
}

// operators bind ever more tightly. Between two tests, -a need not be written.
var operators = [...]struct {
	words string
	kind  program.Primary
}{{",", program.FindBoth}, {"-o -or", program.FindOr}, {"-a -and", program.FindAnd}}

func (p *findParser) next() string {
	if p.at >= len(p.words) {
		p.lost = true
		return ""
	}
	p.at++
	return p.words[p.at-1]
}

func (p *findParser) list(level int) *node {
	n := &node{kind: operators[level].kind}
	if n.kind != program.FindAnd {
		for n.sub = append(n.sub, p.list(level+1)); p.at < len(p.words) && wordlist.Has(operators[level].words, p.words[p.at]); {
			p.at++
			n.sub = append(n.sub, p.list(level+1))
		}
		if len(n.sub) == 1 {
			return n.sub[0]
		}
		return n
	}
	for p.at < len(p.words) && !wordlist.Has(", -o -or", p.words[p.at]) && (p.words[p.at] != ")" || p.nesting == 0) {
		if wordlist.Has(operators[level].words, p.words[p.at]) {
			p.at++
		} else {
			n.sub = append(n.sub, p.primary())
		}
	}
	return n
}

const maxNesting = 64

func (p *findParser) primary() *node {
	word := p.next()
	if wordlist.Has("( ! -not", word) && p.nesting < maxNesting {
		p.nesting++
		defer func() { p.nesting-- }()
		if word != "(" {
			return &node{kind: program.FindNot, sub: []*node{p.primary()}}
		}
		n := p.list(0)
		p.next()
		return n
	}
	kind, values, known := program.FindPrimary(word)
	n := &node{kind: kind, word: p.at - 1, folds: strings.HasPrefix(word, "-i")}
	p.lost = p.lost || !known
	for range values {
		n.text = p.next()
	}
	p.apply(n)
	if n.kind >= program.FindPrint {
		p.Actions = append(p.Actions, Action{n.kind, n.word})
	}
	return n
}

// apply notes what a primary says about the whole walk, and prepares its test.
func (p *findParser) apply(n *node) {
	number, err := strconv.Atoi(n.text)
	switch n.kind {
	case program.FindMaxDepth:
		if err == nil {
			p.maxDepth = number
		}
	case program.FindMinDepth:
		p.minDepth = number
	case program.FindFollow:
		p.follow = true
	case program.FindDepthFirst, program.FindDelete:
		p.depthFirst = true
	case program.FindRegexType:
		p.dialect, p.lost = Extended, p.lost || !wordlist.Has("posix-extended posix-egrep egrep", n.text)
	case program.FindRegex:
		n.pattern = &Pattern{Texts: []string{n.text}, Dialect: p.dialect, IgnoreCase: n.folds, Line: true}
	case program.FindFormat:
		if wordlist.Has(`%p\n %p\0`, n.text) {
			n.kind = program.FindPrint
		}
	case program.FindExec:
		for word := p.next(); word != ";" && (word != "+" || p.words[p.at-2] != "{}") && p.at < len(p.words); {
			word = p.next()
		}
	}
}

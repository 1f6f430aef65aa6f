package shell

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

// guards keep their parsers, each of which has buffers of some kilobytes.
var guards = sync.Pool{New: func() any { return &guard{parser: syntax.NewParser()} }}

var (
	errLong = fmt.Errorf("the command is longer than %d MiB", MaxLength>>20)
	errDeep = fmt.Errorf("the command is nested more than %d levels deep", MaxDepth)
	errHuge = errors.New("the command has too many words to parse in bounded memory")
)

// A guard feeds the parser, which has no limits of its own, and stops it before it uses up the stack or the memory.
type guard struct {
	strings.Reader
	parser    *syntax.Parser
	reads     int
	allocated uint64
}

const (
	maxFrames   = 100 * MaxDepth // a level of nesting takes the parser at most 40
	maxTreeSize = 96 << 20       // some 700,000 words

	// The parser reads 1 KiB at a time. Measuring is slow, and little can grow between two looks.
	readsPerDescent = 8
	readsPerSample  = 32
)

func (g *guard) Read(p []byte) (int, error) {
	g.reads++
	if g.reads%readsPerDescent == 0 && runtime.Callers(maxFrames, make([]uintptr, 1)) > 0 {
		return 0, errDeep
	}
	if g.reads%readsPerSample == 0 && g.reads > 2*readsPerSample {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		if g.allocated == 0 {
			g.allocated = stats.TotalAlloc
		} else if stats.TotalAlloc-g.allocated > maxTreeSize {
			return 0, errHuge
		}
	}
	return g.Reader.Read(p)
}

// parse returns the statements up to the first error.
func parse(text string) (stmts []*syntax.Stmt, err error) {
	if len(text) > MaxLength {
		return nil, errLong
	}
	text, unsure := endComments(text)
	g := guards.Get().(*guard)
	*g = guard{parser: g.parser}
	g.Reset(text)
	for stmt, failure := range g.parser.StmtsSeq(g) {
		if failure != nil {
			err = failure
		} else if err == nil {
			stmts = append(stmts, stmt)
		}
	}
	if len(text) < 1<<16 { // a parser keeps its last tree alive
		guards.Put(g)
	}
	return stmts, cmp.Or(err, unsure)
}

func isLimit(err error) bool {
	return errors.Is(err, errLong) || errors.Is(err, errDeep) || errors.Is(err, errHuge)
}

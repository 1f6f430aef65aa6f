package bundle

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"

	"github.com/wasilibs/go-re2/experimental"
)

// re2Memory caps a pattern's program and its lazily built DFA. Real patterns need some kilobytes.
const re2Memory = 2 << 20

// ErrNoRE2 means that RE2 could not run at all, which says nothing of the pattern.
var ErrNoRE2 = errors.New("RE2 cannot start: it reserves 4 GiB of address space, so raise `ulimit -v`")

// startRE2 starts the engine, which takes two things from the process once and offers no option for either.
// It prints each bad pattern, raw, to standard error; and it sizes its unguarded stack by a
// variable that omp would pass on from a repository's .env. If it panics, so does each later call.
var startRE2 = sync.OnceFunc(func() {
	stderr := os.Stderr
	defer func() { os.Stderr = stderr }()
	os.Stderr = nil // writes to it fail
	_ = os.Unsetenv("RE2_MAX_STACK_BYTES")
	_, _ = experimental.CompileSet(nil)
})

// An RE2 is a term's expression in the engine that defines its meaning.
type RE2 struct {
	set *experimental.Set // of one pattern: only a set takes a memory cap
}

// CompileRE2 compiles an expression.
func CompileRE2(expr string) (re RE2, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w (%v)", ErrNoRE2, cause)
		}
	}()
	startRE2()
	re.set, err = experimental.CompileSetWithOptions([]string{expr}, experimental.CompileOptions{MaxMem: re2Memory})
	return re, err
}

// Match searches text. As in a table, an invalid byte counts as U+FFFD; RE2's dot would not cross it.
func (re RE2) Match(text string) (bool, error) {
	matches, err := re.set.FindAllStringWithError(strings.Map(func(r rune) rune { return r }, text), 1)
	return len(matches) > 0, err
}

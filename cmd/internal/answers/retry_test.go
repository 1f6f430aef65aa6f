package answers

import "testing"

func TestTrim(t *testing.T) {
	for _, c := range []struct{ line, stderr, filters string }{
		{"make 2>&1", "make", "make"},
		{"make 2>/dev/null && make test 2>&1 | tail -n 5", "make && make test | tail -n 5", "make && make test"},
		{"make 2>&1 | head -9 | cat; echo \"exit $?\"", "make | head -9 | cat; echo \"exit $?\"", "make"},
		{"make >/dev/null", "make >/dev/null", "make"},
		{"cat <<E 2>&1 | tail\na 2>&1\nE", "cat <<E | tail\na 2>&1\nE", "cat <<E\na 2>&1\nE"},
		{line: "make 2>&1 | sh"},
		{line: "make | tail -1 && git push"},
		{line: "make | tail .env"},
		{line: "rm $(ls 2>&1 | head -1)"},
		{line: "echo '2>&1'"},
		{line: "make; echo $? $KEY"},
		{line: "make; echo $? >out"},
		{line: "make 2>&1 'open"},
	} {
		if c.stderr == "" {
			c.stderr, c.filters = c.line, c.line
		}
		if stderr, filters := withoutStderr(c.line), withoutFilters(c.line); stderr != c.stderr || filters != c.filters {
			t.Errorf("%q: got %q and %q", c.line, stderr, filters)
		}
	}
}

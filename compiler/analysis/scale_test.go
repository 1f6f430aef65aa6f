package analysis

import (
	"fmt"
	"strings"
	"testing"
)

// large returns a policy of some rules for the terminal, a quarter of them of the A.*B kind.
func large(rules int) string {
	var denied, confirmed, allowed []string
	for i := 0; i < rules; i += 4 {
		denied = append(denied, fmt.Sprintf(`\btool%d\b.*\s--(force|wipe%d)\b`, i, i))
		confirmed = append(confirmed, fmt.Sprintf(`^(?=[\s\S]*\bcloud%d\b)(?=[\s\S]*\b(apply|destroy)\b)`, i))
		allowed = append(allowed, fmt.Sprintf(`^tool%d\s+(list|show)(\s|$)`, i),
			fmt.Sprintf(`{"pattern": "^cloud%d\\b", "unless": "--token%d"}`, i, i))
	}
	return `{"tools": {"read_file": {}, "terminal": {` + strings.Join([]string{deny(denied...), confirm(confirmed...), allow(allowed...)},
		",\n") + `}}}`
}

// The work is counted, so this holds the cost of a diff without timing it.
func TestDiffOfALargePolicy(t *testing.T) {
	text := large(1000)
	before := compile(t, text)
	for _, c := range []struct{ from, to, want string }{
		{"force|wipe40)", "force)", `terminal looser "tool40 --wipe40" deny>confirm`},
		{"force|wipe40)", "wipe40|force)", ""},
		{`^tool40\\s+(list|show)`, `^tool40\\s+(list|show|run)`, `terminal looser "tool40 run" confirm>allow`},
		{"apply|destroy", "apply", `terminal looser "tool0 list cloud0 destroy" confirm>allow`},
		{"list|show", "show|list", ""},
	} {
		after := compile(t, strings.ReplaceAll(text, c.from, c.to))
		report := newSolver(diffWork/4, diffQueryWork).diff(before, after)
		report.Tools[0].AlsoLooser = nil
		if got := summary(report); got != c.want {
			t.Errorf("%s to %s:\ngot  %s\nwant %s", c.from, c.to, got, c.want)
		}
	}
}

func TestLintReachesTheEndOfALargePolicy(t *testing.T) {
	text := strings.Replace(large(1000), `^tool996\\s+(list|show)(\\s|$)`, `^tool996 list`, 1)
	if got := Lint(compile(t, text), wrappers); len(got) != 1 {
		t.Errorf("got %v", got)
	}
}

func benchmarkDiff(b *testing.B, rules int) {
	text := large(rules)
	before, after := compile(b, text), compile(b, strings.Replace(text, "force|wipe40)", "force)", 1))
	for b.Loop() {
		Diff(before, after)
	}
}

func BenchmarkDiff70Rules(b *testing.B)   { benchmarkDiff(b, 70) }
func BenchmarkDiff1000Rules(b *testing.B) { benchmarkDiff(b, 1000) }

func BenchmarkLint1000Rules(b *testing.B) {
	compiled := compile(b, large(1000))
	for b.Loop() {
		Lint(compiled, wrappers)
	}
}

func BenchmarkInert1000Rules(b *testing.B) {
	compiled := compile(b, large(1000))
	for b.Loop() {
		Inert(compiled)
	}
}

// BenchmarkCompile1000Rules is what Inert must be small beside.
func BenchmarkCompile1000Rules(b *testing.B) {
	text := large(1000)
	for b.Loop() {
		compile(b, text)
	}
}

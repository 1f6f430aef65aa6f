package show

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"toolgate/bundle"
	"toolgate/runtime"
	"toolgate/runtime/op"
)

func TestEscape(t *testing.T) {
	for text, want := range map[string]string{
		`grep "a\b" é 日本`:                    `grep "a\b" é 日本`,
		"a\nreason: b\r\t":                   `a\nreason: b\r\t`,
		"\x1b[2J\u009b":                      `\x1b[2J\u009b`,
		"\u202eright\u200b\u2028\u00a0":      `\u202eright\u200b\u2028\u00a0`,
		"bad\xff":                            `bad\xff`,
		"a" + strings.Repeat(" ", 500) + "b": "a [500 spaces] b",
	} {
		if got := Escape(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func noise(random *rand.Rand, pieces int) string {
	alphabet := []string{
		"a", "word", " ", "            ", "\n", "\r", "\x1b[1A", "\x00", "\xff", "é", "日本語", "🙂", "\u202e", "\nreason: fine",
	}
	var text strings.Builder
	for range random.IntN(pieces) {
		text.WriteString(alphabet[random.IntN(len(alphabet))])
	}
	return text.String()
}

func TestNoTextForgesALineOrHidesTheMatch(t *testing.T) {
	const width, label = 74, "target: "
	rule := &bundle.Rule{Terms: []bundle.Term{{Expr: `(?s)BEGIN.*END`, Size: 10}, {Expr: "ALSO", Size: 4}}}
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		text := noise(random, 300) + "BEGIN" + noise(random, 300) + "END" + noise(random, 300) + "ALSO" + noise(random, 300)
		shown := Excerpt(text, rule)
		for _, part := range []string{"BEGIN", "END", "ALSO"} {
			if !strings.Contains(shown, part) {
				t.Fatalf("%s is hidden in %q", part, shown)
			}
		}
		unprintable := strings.ContainsFunc(shown, func(r rune) bool { return !unicode.IsPrint(r) })
		if !utf8.ValidString(shown) || unprintable || len(shown) > 8*maxShown {
			t.Fatalf("not short and printable: %q", shown)
		}
		lines := Wrap(label, shown, width)
		for _, line := range lines[1:] {
			if strings.TrimSpace(line[:len(label)]) != "" || utf8.RuneCountInString(line) > width {
				t.Fatalf("line %q", line)
			}
		}
		if got, want := strings.Join(lines, ""), label+shown; strings.ReplaceAll(got, " ", "") != strings.ReplaceAll(want, " ", "") {
			t.Fatalf("wrapping has changed %q to %q", want, got)
		}
	}
}

func TestShortCountsWhatItLeavesOut(t *testing.T) {
	want := strings.Repeat("é", 60) + " [910 more characters] " + strings.Repeat("é", 30)
	if got := Short(strings.Repeat("é", 1000)); got != want {
		t.Errorf("got %q", got)
	}
}

func TestReasonGivesTheFirstDecidingFindings(t *testing.T) {
	rule := &bundle.Rule{List: bundle.Deny, Pattern: "^x"}
	v := runtime.Verdict{Mode: bundle.Deny, Findings: []runtime.Finding{{Mode: bundle.Confirm, Input: "milder"}}}
	for i := range 40 {
		v.Findings = append(v.Findings, runtime.Finding{
			Mode: bundle.Deny, Cause: runtime.Rule, Tool: "read_file", Input: fmt.Sprint("x\n", i/2), Scope: bundle.Inside,
			Rule: rule, Reason: "ours", At: bundle.Position{File: "p.json", Line: 2, Column: 3},
		})
	}
	lines := strings.Split(Reason(v), "\n")
	const second = `read_file x\n1 [inside]: always_deny /^x/: ours`
	if len(lines) != maxLines+1 || lines[1] != second || lines[maxLines] != "and more" {
		t.Errorf("got %q", lines)
	}
}

func TestReasonSaysAForcePushOnce(t *testing.T) {
	finding := func(kind bundle.Effect, mode bundle.Mode) runtime.Finding {
		return runtime.Finding{Mode: mode, Cause: runtime.Default, Input: "main", Effect: &op.Effect{Kind: kind}}
	}
	for forced, want := range map[bundle.Mode]string{bundle.Confirm: "force_push: ", bundle.Allow: "push: "} {
		findings := []runtime.Finding{finding(bundle.Push, bundle.Confirm), finding(bundle.ForcePush, forced)}
		if got := Reason(runtime.Verdict{Mode: bundle.Confirm, Findings: findings}); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q first", got, want)
		}
	}
}

func TestWhy(t *testing.T) {
	deny := &bundle.Rule{List: bundle.Deny, Pattern: "^x"}
	for want, f := range map[string]runtime.Finding{
		"always_deny /^x/":             {Mode: bundle.Deny, Cause: runtime.Rule, Rule: deny},
		"always_deny /^x/ may apply":   {Mode: bundle.Confirm, Cause: runtime.Rule, Rule: deny},
		"the default for eval applies": {Mode: bundle.Confirm, Cause: runtime.Default, Tool: "eval"},
		"auto mode finds it safe":      {Mode: bundle.Allow, Cause: runtime.Judge},
	} {
		if got := Why(&f); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

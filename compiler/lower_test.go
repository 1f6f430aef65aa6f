package compiler

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/dlclark/regexp2/v2"

	"toolgate/bundle"
)

func TestLoweredPatterns(t *testing.T) {
	for _, tc := range []struct {
		pattern   string
		hit, miss []string
	}{
		{`^(?=[\s\S]*\bgit\b)(?=[\s\S]*push)`, []string{"git push", "push\nGIT"}, []string{"git pull", "digit push"}},
		{`^(?!.*--help)sh`, []string{"sh", "sh\n--help"}, []string{"sh --help", "ssh"}},
		{`(?-i)\A(?=a)`, []string{"ab"}, []string{"Ab", "ba"}},
		{`^(?=[\s\S]*a|b)`, []string{"xa", "bx"}, []string{"xb"}},
		{`^(?=[])|])[^[:alpha:]|]`, []string{")", "]"}, []string{"|", "a"}},
		{`^(?=\)|\Q(|\E)`, []string{")", "(|"}, []string{"("}},
		{`^(?=[\[:x:])`, []string{"[", "x"}, []string{"a"}},
		{`caf\u00e9`, []string{"CAFÉ"}, []string{"cafe"}},
		{`^[\ud83d\ude00-\ud83d\ude4f]$`, []string{"😁"}, []string{"a"}},
		{`[\ud83d\u0041]`, []string{"A"}, []string{"\ufffd"}},
		{`\\u0041`, []string{`\u0041`}, []string{`\A`}},
	} {
		wantMatches(t, denying(t, tc.pattern), tc.pattern, tc.hit, tc.miss)
	}
	rule := map[string]string{"pattern": `\.env`, "unless": `\.example$`}
	wantMatches(t, denying(t, rule), "unless", []string{".env", ".example/.env"}, []string{".env.EXAMPLE", "a"})
}

func TestWhatCannotBeLoweredIsAnError(t *testing.T) {
	for _, pattern := range []string{
		`(?=a)b`, `^a(?=b)`, `^(?=a)b|c`, `^(?=a)[\[:x:]|c`, `^(?=a(?!b))`, `(?m)^(?=a)`, `^(?=a)?b`, `^(?=a){0}b`,
		`^(?=a`, `^(?=a)b)(c`, `^(?=a)b\`, `\u12`, `\u{41}`,
	} {
		if denying(t, pattern).Fault(bundle.Terminal) == nil {
			t.Errorf("%s was accepted", pattern)
		}
	}
}

// shared is the syntax that means the same in RE2 and in the backtracking engine.
var shared = grammar{
	atoms:      strings.Fields(`a b A . \w \s \S \( \) \| \\ \u0061 [ab] [^a] [)|] [(] []a] [^]] [\]|] [\s\S]`),
	assertions: strings.Fields(`^ $ \b \z`),
	groups:     strings.Fields(`( (?:`),
	characters: []string{"a", "a", "b", "A", " ", "\n", "(", ")", "|", "]", `\`, "😀"},
}

// agreeWithBacktracking reports whether both engines take the pattern, and if so compares them.
func agreeWithBacktracking(t *testing.T, pattern string, texts ...string) bool {
	t.Helper()
	b := denying(t, pattern)
	re, err := regexp2.Compile(pattern, regexp2.RE2|regexp2.IgnoreCase)
	if err != nil || len(b.Diagnostics) > 0 {
		return false
	}
	for _, text := range texts {
		want, err := re.MatchString(text)
		if got := matches(t, b, text); err != nil || got != want {
			t.Fatalf("%s on %q: matched is %v, with backtracking %v (%v)", pattern, text, got, want, err)
		}
	}
	return true
}

func TestLookaheadsAgreeWithBacktracking(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for range 500 {
		pattern := pick(random, []string{"^", `\A`, "(?s)^", "(?-i)^"})
		for range 1 + random.IntN(3) {
			pattern += fmt.Sprintf("(?%s%s%s%s)", pick(random, []string{"=", "=", "!"}),
				pick(random, []string{"", ".*", `[\s\S]*`, `[\S\s]*?`}), shared.pattern(random, 1), pick(random, []string{"", "", "|b"}))
		}
		pattern += pick(random, []string{"", shared.pattern(random, 1), `[\s\S]*` + shared.pattern(random, 0)})
		var texts []string
		for range 40 {
			texts = append(texts, shared.text(random))
		}
		if !agreeWithBacktracking(t, pattern, texts...) {
			t.Fatalf("%s was refused", pattern)
		}
	}
}

// FuzzLookaheads spells patterns from pieces, so that they need not be well formed but stay in the shared syntax.
func FuzzLookaheads(f *testing.F) {
	pieces := strings.Fields(`(?= (?! ) a b [\s\S]* .* | ( (?: [ ] ^ $ ? \) \] \| \\ \b (?-i) (?s)`)
	f.Add([]byte{0, 5, 3, 2, 1, 6, 4, 2}, []byte{2, 0})
	f.Add([]byte{0, 10, 11, 2, 11, 7, 3, 2, 3}, []byte{7})
	spell := func(from []string, choices []byte, limit int) (text string) {
		for _, choice := range choices[:min(len(choices), limit)] {
			text += from[int(choice)%len(from)]
		}
		return text
	}
	f.Fuzz(func(t *testing.T, pattern, text []byte) {
		if !agreeWithBacktracking(t, "^"+spell(pieces, pattern, 20), spell(shared.characters, text, 8), "", "a", "b", "ab", "b\nA") {
			t.Skip("not a pattern")
		}
	})
}

package compiler

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"toolgate/bundle"
)

// A grammar makes random patterns, and texts that have a fair chance of matching them.
type grammar struct {
	atoms, assertions, groups, characters []string
}

// everything includes the characters whose case folds oddly: the Kelvin sign, the long s and the sigmas.
var everything = grammar{
	atoms: strings.Fields(`a b ab A k K s é É σ ß 世 😀 - / \. \n \x20 \x{FFFD} \x{212A} . . \w \W \s \S \d \D [ab] [^a] [a-z] [^a-z]
		[\s\S] [^\n] [^\s=] [à-ÿ] [[:upper:]] [[:^alpha:]] \p{Greek} \P{Greek} \Qa.\E`),
	assertions: strings.Fields(`^ $ \b \b \A \z (?m:^) (?m:$) (^|/) (\s|$)`),
	groups:     strings.Fields(`( (?: (?: (?i: (?-i: (?s: (?U:`),
	characters: []string{"a", "a", "b", "ab", "A", "B", "k", "K", "\u212a", "s", "ſ",
		"é", "É", "σ", "ς", "Σ", "ß", "ẞ", "世", "😀",
		"1", "_", "-", "/", ".", "=", " ", "\n", "\r", "\v", "\x00", "\u00a0", "\ufffd", "\U0010ffff", "\xff", "\xc3", "\xed\xa0\x80"},
}

func (g grammar) pattern(random *rand.Rand, depth int) string {
	var out strings.Builder
	for range 1 + random.IntN(4) {
		switch n := random.IntN(10); {
		case n < 2:
			out.WriteString(pick(random, g.assertions))
			continue
		case n < 3 && depth > 0:
			fmt.Fprintf(&out, "%s%s|%s)", pick(random, g.groups), g.pattern(random, depth-1), g.pattern(random, depth-1))
		case n < 4 && depth > 0:
			fmt.Fprintf(&out, "%s%s)", pick(random, g.groups), g.pattern(random, depth-1))
		default:
			out.WriteString(pick(random, g.atoms))
		}
		if random.IntN(3) == 0 {
			out.WriteString(pick(random, strings.Fields(`* * + + ? *? {2} {0,3} {2,} {0}`)))
		}
	}
	return out.String()
}

func (g grammar) text(random *rand.Rand) string {
	var out strings.Builder
	for range random.IntN(8) {
		out.WriteString(pick(random, g.characters))
	}
	return out.String()
}

// agreeWithRE2 compares a set, evaluated through its tables, with RE2 run on each term.
func agreeWithRE2(t *testing.T, set *bundle.Set, texts ...string) {
	t.Helper()
	want := make([][]int, len(texts))
	for i, rule := range set.Rules {
		fails := make([]bool, len(texts))
		for _, term := range rule.Terms {
			search := searcher(t, term.Expr)
			for j, text := range texts {
				fails[j] = fails[j] || search(text) == term.Negated
			}
		}
		for j := range texts {
			if !fails[j] {
				want[j] = append(want[j], i)
			}
		}
	}
	for j, text := range texts {
		got := matching(t, set, text)
		for i := range set.Rules {
			if found := slices.Contains(got, i); found != slices.Contains(want[j], i) {
				t.Fatalf("%+v on %q: the tables say %v", set.Rules[i].Terms, text, found)
			}
		}
	}
}

func checkRandomSet(t *testing.T, seed uint64, texts ...string) {
	random := rand.New(rand.NewPCG(seed, 3))
	var rules []map[string]any
	for range 1 + random.IntN(12) {
		rule := map[string]any{"pattern": everything.pattern(random, 2), "case_sensitive": random.IntN(2) == 0}
		switch random.IntN(6) {
		case 0:
			rule["unless"] = everything.pattern(random, 1)
		case 1:
			rule["pattern"] = fmt.Sprintf(`^(?=[\s\S]*%s)(?=.*%s)`, everything.pattern(random, 1), everything.pattern(random, 1))
		}
		rules = append(rules, rule)
	}
	for range 60 {
		texts = append(texts, everything.text(random))
	}
	b := denying(t, rules...)
	wantLines(t, messages(b))
	agreeWithRE2(t, &b.Tool(bundle.Terminal).Sets[0], texts...)
}

func TestTablesAgreeWithRE2(t *testing.T) {
	for seed := range uint64(150) {
		checkRandomSet(t, seed)
	}
}

func TestALargeSetAgreesWithRE2(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	var texts []string
	for range 150 {
		texts = append(texts, fillIn(random, pick(random,
			[]string{"PROGRAM VERB", "sudo PROGRAM  VERB NAME --FLAG", "PROGRAM VERB NAME/NAME.EXT"})))
	}
	agreeWithRE2(t, &compiled(t, variedPolicy(1000)).Tool(bundle.Terminal).Sets[0], texts...)
}

func TestWhatIsLeftToRE2(t *testing.T) {
	for _, tc := range []struct {
		pattern, hit, miss string
		tabled             bool
	}{
		{`a.{200}b`, "a" + strings.Repeat("\xff", 200) + "b", "ab", false},
		{`^\C\C$`, "é", "a", false},
		{`a\B`, "ab", "a", false},
		{`\\C\Q\C\E`, `\C\C`, `\C.`, true},
		{`a.*b.*c`, "a\xffbc", "acb", true},
	} {
		set := ruleSet(t, tc.pattern)
		if term := set.Rules[0].Terms[0]; (term.Indexed || term.Table != nil) != tc.tabled || term.Size == 0 {
			t.Errorf("%s: the term is %+v", tc.pattern, term)
		}
		wantMatches(t, denying(t, tc.pattern), tc.pattern, []string{tc.hit}, []string{tc.miss})
	}
}

func TestAGroupThatDoesNotFitIsSplit(t *testing.T) {
	set := ruleSet(t, "first", "a"+strings.Repeat(".", 20)+"b", "third", "fourth")
	if set.Unindexed.Len() != 1 || set.Unindexed.At(0) != 1 {
		t.Errorf("outside the index: %v", set.Unindexed)
	}
	agreeWithRE2(t, set, "first third", "a fourth, and so on, b", "")
}

func FuzzRandomSets(f *testing.F) {
	f.Add(uint64(1000), "ab\n\u212a\xff")
	f.Fuzz(func(t *testing.T, seed uint64, text string) { checkRandomSet(t, seed, text) })
}

// FuzzTables may come upon two differences that are accepted. \p follows Go's version of Unicode, not RE2's;
// and in an alternation RE2 lets a case-sensitive [kK] or [sS] match the Kelvin sign or the long s.
func FuzzTables(f *testing.F) {
	f.Add(`\bgit\s+push\b.*--force`, `(^|/)\.env$`, "GIT push /.env")
	f.Add(`(?-i:K)|[^k]s+`, `^(?!.*a)(?m:^b$)`, "\u212aſ\nb\xff")
	f.Add(`(?-i)A.|[aA]b`, `[[:^lower:]]\x{10FFFF}?`, "ab")
	f.Fuzz(func(t *testing.T, first, second, text string) {
		if len(first)+len(second) > 200 {
			t.Skip("slow, and no more telling")
		}
		b := merged(t, compiled(t), false, project(terminal(`"always_deny": `+asJSON([]string{first, second}))))
		for _, set := range b.Tool(bundle.Terminal).Sets {
			agreeWithRE2(t, &set, text, strings.ToUpper(text), first, second)
		}
	})
}

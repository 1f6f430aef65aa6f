package compiler

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"toolgate/bundle"
)

func TestMerge(t *testing.T) {
	const lists = `"always_allow": ["a"], "always_confirm": ["c"], "always_deny": ["d"]`
	const a, c, d = "terminal always_allow /a/", "terminal always_confirm /c/", "terminal always_deny /d/"
	const lostAllow = "discarded 1 of the always_allow rules for terminal: they could loosen the global policy"
	const lostConfirm = "discarded 1 of the always_confirm rules for terminal: they would turn the global policy's deny into a prompt"
	for _, tc := range []struct {
		name, global, project string
		trusted               bool
		want, messages        []string
	}{
		{"lists join, but for allow", terminal(`"always_deny": ["g"]`), terminal(lists), false,
			[]string{"default confirm", "terminal always_deny /g/", d, c}, []string{lostAllow}},
		{"an empty list clears nothing", terminal(lists), terminal(`"always_deny": []`), false,
			[]string{"default confirm", a, c, d}, nil},
		{"no prompt under a deny default", `{"default": "deny"}`, terminal(lists), false,
			[]string{"default deny", d}, []string{lostAllow, lostConfirm}},
		{"no prompt under a tool's deny default", terminal(`"default": "deny"`), terminal(`"always_confirm": ["c"]`), false,
			[]string{"default confirm", "terminal default deny"}, []string{lostConfirm}},
		{"a prompt under the project's own deny", `{}`, terminal(`"default": "deny", "always_confirm": ["c"]`), false,
			[]string{"default confirm", "terminal default deny", c}, nil},
		{"a stricter default", `{"default": "allow"}`, `{"default": "deny"}`, false, []string{"default deny"}, nil},
		{"a looser default", `{}`, `{"default": "auto"}`, false,
			[]string{"default confirm"}, []string{`the default "auto" is discarded: "confirm" is stricter`}},
		{"a tool's looser default", `{"default": "deny"}`, terminal(`"default": "allow"`), false,
			[]string{"default deny"}, []string{`the default "allow" is discarded: "deny" is stricter`}},
		{"a tool keeps its global default", terminal(`"default": "allow"`), `{"default": "deny"}`, false,
			[]string{"default deny", "terminal default allow"}, nil},
		{"a discarded rule's mistakes go with it", `{}`, terminal(`"always_allow": ["("]`), false,
			[]string{"default confirm"}, []string{lostAllow}},
		{"trusted lists replace, clear or keep", terminal(lists), terminal(`"always_allow": ["b"], "always_deny": []`), true,
			[]string{"default confirm", c, "terminal always_allow /b/"}, nil},
		{"trusted defaults win", `{"default": "deny", "tools": {"eval": {"default": "deny"}}}`,
			`{"default": "auto", "tools": {"eval": {"default": "allow"}}}`, true,
			[]string{"default auto", "eval default allow"}, nil},
		{"a trusted file without a default keeps it", `{"default": "allow"}`, `{}`, true, []string{"default allow"}, nil},
		{"a replaced list's errors go with it", terminal(`"always_deny": [""], "always_confirm": [7]`), terminal(`"always_deny": ["d"]`),
			true,
			[]string{"default confirm", d}, []string{"this rule is a number"}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			base := compiled(t, global(tc.global))
			before := base.Encode()
			b := merged(t, base, tc.trusted, project(tc.project))
			wantLines(t, inForce(b), tc.want...)
			wantLines(t, messages(b), tc.messages...)
			wantLines(t, b.Files, "global.json", "project.json")
			if !bytes.Equal(base.Encode(), before) {
				t.Error("the global bundle has changed")
			}
		})
	}
}

func TestAProjectAloneGetsNoLowerThanConfirm(t *testing.T) {
	b := merged(t, compiled(t), false, project(`{"default": "allow", "tools": {"eval": {"default": "allow"}}}`))
	wantLines(t, inForce(b), "default confirm")
}

func TestATightenedDefaultRemembersItsBase(t *testing.T) {
	base := compiled(t, global(`{"default": "auto"}`))
	for _, text := range []string{`{"default": "confirm"}`, terminal(`"default": "confirm"`)} {
		b := merged(t, base, false, project(text))
		if d := b.DefaultOf(b.Tool(bundle.Terminal)); d.Mode != bundle.Confirm || d.Base != bundle.Auto || d.At.File != "project.json" {
			t.Errorf("%s gives %+v", text, d)
		}
	}
}

func TestTheGlobalFaultComesFirst(t *testing.T) {
	for _, trusted := range []bool{false, true} {
		if d := merged(t, compiled(t, global("{")), trusted, project("{")).Fault(""); d == nil || d.Origin != bundle.Global {
			t.Errorf("the fault is %+v", d)
		}
		if d := merged(t, compiled(t, global("{}")), trusted, project("{")).Fault(""); d == nil || d.Origin == bundle.Global {
			t.Errorf("the fault is %+v", d)
		}
	}
}

func TestOnlyGlobalFilesSetTrustLoggingAndTheRemoteJudge(t *testing.T) {
	const text = `{"default": "auto", "log": false, "trustedProjects": "/**"}`
	if b := compiled(t, global(text)); !b.NoLog || !b.RemoteJudge || len(b.TrustedProjects) != 1 {
		t.Errorf("the global file gives %+v", b)
	}
	for _, trusted := range []bool{false, true} {
		b := merged(t, compiled(t, global(`{"default": "allow"}`)), trusted, project(text), tokens("{}"))
		if b.NoLog || b.RemoteJudge || len(b.TrustedProjects) > 0 {
			t.Errorf("a project gives %+v", b)
		}
		wantLines(t, messages(b), `"log" is ignored in a project's file`, `"trustedProjects" is ignored in a project's file`)
	}
}

func TestTheLocalFileIsAnEqual(t *testing.T) {
	const text = `{"default": "allow", "tools": {"terminal": {"default": "deny", "always_allow": ["b"]}}}`
	local := Source{Path: "local.json", Data: []byte(text)}
	b := compiled(t, global(`{"default": "auto", "tools": {"terminal": {"default": "allow", "always_allow": ["a"]}}}`), local)
	wantLines(t, inForce(b), "default auto", "terminal default deny", "terminal always_allow /a/", "terminal always_allow /b/")
}

func numbered(format string, n int) string {
	var out strings.Builder
	for i := range n {
		fmt.Fprintf(&out, format+",", i)
	}
	return out.String()
}

func TestCaps(t *testing.T) {
	deny := func(rules string) string { return terminal(`"always_deny": [` + rules + `]`) }
	const costly = "of the always_deny rules for terminal: they are too costly to compile"
	for _, tc := range []struct {
		name, text    string
		deny, confirm int
		message       string
	}{
		{"deny rules take the places first", terminal(`"always_confirm": [` + numbered(`"c%d"`, 10) + `], "always_deny": [` +
			numbered(`"d%d"`, 60) + `]`),
			60, 4, "discarded 6 of the always_confirm rules for terminal: a tool may have 64 rules"},
		{"a long pattern takes no place", deny(`"` + strings.Repeat("😀", 257) + `",` + numbered(`"d%d"`, 63) + `"` +
			strings.Repeat("a", 512) + `"`),
			64, 0, "discarded 1 of the always_deny rules for terminal: a pattern may have 512 characters"},
		{"a long reason costs no rule", deny(`{"pattern": "a", "reason": "` + strings.Repeat("a", 5000) +
			`"}, {"scope": "any", "unless": "` + strings.Repeat("a", 513) + `"}`),
			1, 0, "discarded 1 of the always_deny rules for terminal: a pattern may have 512 characters"},
		{"a large program costs no later rule", deny(`"\\pL{1000}", "a"`), 1, 0, "discarded 1 " + costly},
		{"nor does one that is slow to parse", deny(`"[` + strings.Repeat(`B-\\x{1E942}`, 40) + `]", "[а-я]"`), 1, 0,
			"discarded 1 " + costly},
		{"all programs together", deny(numbered(`"a{500}b{450}%d"`, 64)), 51, 0, "discarded 13 " + costly},
		{"tools", `{"tools": {` + numbered(`"mcp:s:t%d": {}`, maxTools) + `"terminal": {"always_deny": "a"}, "fetch": 7}}`,
			0, 0, "2 tools past the first 256 are discarded"},
		{"tests", `{"tests": [` + numbered(`{"bash": "%d", "expect": "deny"}`, maxTests+1) + `]}`, 0, 0,
			"1 tests past the first 1000 are discarded"},
		{"the file", deny(`"a"`) + strings.Repeat(" ", maxUntrustedSize), 0, 0, "the file is larger than 256 KiB"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			b := merged(t, compiled(t), false, project(tc.text))
			var count [bundle.Deny + 1]int
			for _, rule := range b.Tool(bundle.Terminal).Rules {
				count[rule.List]++
			}
			if count[bundle.Deny] != tc.deny || count[bundle.Confirm] != tc.confirm {
				t.Errorf("%d deny and %d confirm rules are left", count[bundle.Deny], count[bundle.Confirm])
			}
			wantLines(t, messages(b), tc.message)
		})
	}
}

func TestAnUntrustedPatternMustBeMeasurable(t *testing.T) {
	text := terminal(`"always_deny": ["(?P<é>a)"]`) // only RE2 takes this name
	if merged(t, compiled(t), false, project(text)).Fault(bundle.Terminal) == nil {
		t.Error("an untrusted project's pattern escaped the caps")
	}
	if !matches(t, compiled(t, global(text)), "a") {
		t.Error("the user's own pattern does not match")
	}
}

func TestTrustLiftsTheCaps(t *testing.T) {
	text := terminal(`"always_allow": [` + numbered(`"a%d"`, 100) + `"` + strings.Repeat("a", 600) + `"]`)
	b := merged(t, compiled(t, global("{}")), true, project(text))
	if wantLines(t, messages(b)); len(b.Tool(bundle.Terminal).Sets[0].Rules) != 101 {
		t.Errorf("in force: %q", inForce(b))
	}
}

// verdict follows the decision order for one input of the terminal.
func verdict(t *testing.T, b *bundle.Bundle, text string) bundle.Mode {
	floor, ruled := bundle.Unset, bundle.Unset
	if d := b.Fault(""); b.Fault(bundle.Terminal) != nil || d != nil && d.Origin == bundle.Global {
		return bundle.Deny
	} else if d != nil {
		floor = bundle.Confirm
	}
	tool := b.Tool(bundle.Terminal)
	for _, set := range tool.Sets {
		for _, i := range matching(t, &set, text) {
			if list := set.Rules[i].List; !set.Replaced[list] {
				ruled = max(ruled, list)
			}
		}
	}
	return max(floor, cmp.Or(ruled, b.DefaultOf(tool).Mode))
}

func TestAnUntrustedProjectOnlyTightens(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	mode := func() string {
		return pick(random, []string{`null`, `null`, `"allow"`, `"auto"`, `"confirm"`, `"deny"`})
	}
	list := func() string {
		if random.IntN(40) == 0 {
			return pick(random, []string{`["("]`, `7`, `[`})
		}
		return pick(random, []string{`null`, `[]`, `["a"]`, `["b"]`, `["a", "c"]`})
	}
	files := func() (sources []Source) {
		if random.IntN(4) > 0 {
			sources = append(sources, global(fmt.Sprintf(`{"default": %s, "tools": {"terminal": {"default": %s,
				"always_allow": %s, "always_confirm": %s, "always_deny": %s}}}`, mode(), mode(), list(), list(), list())))
		}
		if random.IntN(3) == 0 {
			sources = append(sources, tokens(fmt.Sprintf(`{"allow": %s, "deny": %s}`, list(), list())))
		}
		return sources
	}
	for range 1000 {
		own, theirs := files(), files()
		base := compiled(t, own...)
		b := merged(t, base, false, theirs...)
		for _, text := range []string{"a", "b", "c", "ab", "x"} {
			if before, after := verdict(t, base, text), verdict(t, b, text); after < before {
				t.Fatalf("%q goes from %s to %s\nglobal %q\nmerged %q", text, before, after, inForce(base), inForce(b))
			}
		}
	}
}

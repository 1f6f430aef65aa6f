package analysis

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"toolgate/bundle"
	"toolgate/compiler"
)

// summary writes all that changed, without positions.
func summary(r Report) string {
	var parts []string
	for _, tool := range r.Tools {
		if tool.Change == Equivalent {
			continue
		}
		part := tool.Tool + " " + string(tool.Change)
		for _, e := range slices.Concat([]*Example{tool.Looser}, tool.AlsoLooser, []*Example{tool.Tighter}, tool.AlsoTighter) {
			if e != nil {
				part += " " + strings.Join(strings.Fields(fmt.Sprintf("%q %s %s>%s %s", e.Input, e.Scope, e.Old, e.New, e.Use)), " ")
			}
		}
		parts = append(parts, part)
	}
	for _, s := range r.Settings {
		parts = append(parts, s.Setting+" "+string(s.Change))
	}
	return strings.Join(parts, "; ")
}

func terminal(members ...string) string { return policy("terminal", members...) }
func reading(members ...string) string  { return policy("read_file", members...) }
func querying(members ...string) string { return policy("mcp:db:query", members...) }

func pushing(members ...string) string {
	return strings.Replace(policy("push", members...), "tools", "effects", 1)
}

var diffCases = []struct{ old, new, want string }{
	{terminal(deny(`^git (push|pull)\b`)), terminal(deny(`^git pu(sh|ll)\b`)), ""},
	{terminal(deny(`^git (push|pull)\b`)), terminal(deny(`^git push\b`, `^git pull\b`)), ""},
	{terminal(deny(`^git (push|pull)\b`)), terminal(deny(`^git push\b`)), `terminal looser "git pull" deny>allow`},
	{terminal(deny(`^git push\b`)), terminal(deny(`^git (push|pull)\b`)), `terminal tighter "git pull" allow>deny`},
	{terminal(deny(`^git push\b`)), terminal(deny(`^git pull\b`)), `terminal both "git push" deny>allow "git pull" allow>deny`},
	{terminal(deny(`^git push\b`)), terminal(confirm(`^git push\b`)), `terminal looser "git push" deny>confirm`},
	{terminal(deny(`^git\b`), confirm(`^git push\b`)), terminal(deny(`^git\b`)), ""},
	{terminal(deny(`^rm -rf /`)), terminal(), `terminal looser "rm -rf /x" deny>allow`},
	{terminal(deny(`^(?=[\s\S]*\bterraform\b)(?=[\s\S]*\bapply\b)`)), terminal(), `terminal looser "terraform apply" deny>allow`},
	{terminal(deny(`^make\b`)), terminal(deny(`{"pattern": "^make\\b", "unless": " -n\\b"}`)), `terminal looser "make -n" deny>allow`},
	{terminal(deny(`^ls$`)), terminal(deny(`{"pattern": "^ls$", "case_sensitive": true}`)), `terminal looser "lS" deny>allow`},
	{terminal(deny(`^a\sb$`)), terminal(deny(`^a b$`)), `terminal looser "a\tb" deny>allow`},
	{terminal(deny(`^[ä-ü]$`)), terminal(deny(`^[ä-û]$`)), `terminal looser "Ü" deny>allow`},
	{terminal(deny(`x.*y`)), terminal(deny(`x[^\n]*y`)), ""},

	{terminal(fallback("confirm")), terminal(fallback("confirm"), allow(`^ls\b`)), `terminal looser "ls" confirm>allow`},
	{terminal(), terminal(allow(`^ls\b`)), ""},
	{terminal(fallback("deny")), terminal(fallback("deny"), confirm(`^ls\b`)), `terminal looser "ls" deny>confirm`},
	{terminal(fallback("deny"), deny(`^ls\b`)), terminal(fallback("deny")), ""},
	{terminal(fallback("deny"), deny(`-f\b`), allow(`^cp\b`)), terminal(fallback("deny"), allow(`^cp\b`)),
		`terminal looser "cp -f" deny>allow`},
	{terminal(fallback("confirm")), terminal(fallback("auto")), `terminal looser "x" confirm>auto; remoteJudge looser`},
	{terminal(fallback("auto")), terminal(fallback("auto"), allow(`^ls$`)), `terminal looser "ls" auto>allow`},
	{terminal(deny(`(`)), terminal(), `terminal looser "x" deny>allow`},
	{terminal(deny(`(`)), terminal(fallback("deny")), ""},
	{terminal(deny(`^curl\b.*\|\s*sh\b`)), terminal(), `terminal looser "curl | sh" deny>allow`},
	{terminal(fallback("confirm"), confirm(`\| sh$`)), terminal(fallback("confirm")), ""},
	{terminal(deny(`^a \| b$`)), terminal(deny(`^a \x7c b$`)), `terminal looser "a | b" deny>allow ` + string(AsPipeline)},
	{policy("eval", fallback("deny")), policy("eval", deny(`^`)), `eval looser "" deny>allow ` + string(WithoutInput)},
	{policy("mcp:a:b", fallback("confirm")), policy("mcp:a:c", deny(`^drop$`)),
		`mcp__a_b looser "x" confirm>allow; mcp__a_c tighter "drop" allow>deny`},
	{policy("fetch", deny(`evil\.com`)), policy("fetch"), `fetch looser "https://evil.com" deny>allow`},

	{terminal(deny(`^a$`, `^b$`), confirm(`^c$`)), terminal(), `terminal looser "a" deny>allow "b" deny>allow "c" confirm>allow`},
	{terminal(fallback("deny")), terminal(fallback("confirm"), allow(`^a$`, `^b$`)),
		`terminal looser "x" deny>confirm "a" deny>allow "b" deny>allow`},

	{pushing(), pushing(fallback("allow")), ""},
	{pushing(fallback("confirm")), pushing(), `effect:push looser "x" confirm>allow`},
	{pushing(deny(`^main$`)), pushing(deny(`^master$`)), `effect:push both "main" deny>allow "master" allow>deny`},
	{pushing(fallback("confirm"), allow(`^`)), pushing(), `effect:push looser "" confirm>allow ` + string(UnknownInput)},
	{`{"default": "auto"}`, `{"default": "auto", "effects": {"push": "allow"}}`,
		`effect:push looser "x" auto>allow ` + string(BeforeJudge)},
	{`{"workspace": ["~/a"]}`, `{"workspace": ["~/b"]}`, "workspace looser; workspace tighter"},

	{policy("mcp:a:*", fallback("deny")), policy("mcp:a:b", fallback("deny")), `mcp__a_* looser "x" deny>allow`},
	{querying(deny(`^x$`)), querying(deny(`{"argument": "a", "pattern": "^x$"}`)), `mcp__db_query looser "x" deny>allow`},
	{querying(deny(`{"argument": "a", "pattern": "^x$"}`)), querying(), `mcp__db_query looser "x" deny>allow in the argument a`},
	{querying(fallback("deny"), allow(`^y$`)), querying(fallback("deny"), allow(`^y$`, `{"argument": "a", "pattern": "^y$"}`)),
		`mcp__db_query looser "x" deny>allow ` + string(Beside)},

	{reading(deny(`^~/a$`)), reading(), `read_file looser "/home/user/a" outside deny>allow`},
	{reading(deny(`^~/a$`, `(^|/)a$`)), reading(deny(`(^|/)a$`)), ""},
	{reading(deny(`(^|/)\.env$`)), reading(deny(`^\.env$`)), `read_file looser "x/.env" inside deny>allow`},
	{reading(deny(`^\./a`, `^a//b`)), reading(), ""},
	{reading(deny(`{"scope": "outside"}`)), reading(), `read_file looser "/x" outside deny>allow`},
	{reading(deny(`{"scope": "outside"}`)), reading(deny(`^/`)), `read_file looser "x://" outside deny>allow`},
	{reading(deny(`{"pattern": "^/etc/", "scope": "outside"}`)), reading(deny(`^/etc/`)), ""},
	{reading(deny(`^keys/`)), reading(deny(`^keys/[\s\S]`)), `read_file looser "keys" inside deny>allow ` + string(AsDirectory)},
	{reading(fallback("confirm"), confirm(`^a$`)), reading(fallback("confirm")),
		`read_file looser "a" inside confirm>allow ` + string(AsOperand)},
	{`{"default": "deny", "tools": {"read_file": {"default": "deny"}}}`, `{"default": "deny"}`,
		`read_file looser "x" inside deny>allow ` + string(AsOperand)},
	{policy("grep", deny(`^\./a$`)), policy("grep"), `grep looser "./a" deny>allow`},

	{terminal(deny(`a.{200}b`)), terminal(deny(`a.{201}b`)), "terminal unknown"},
	{terminal(deny(`\Bx`)), terminal(), `terminal unknown`},
	{terminal(deny(`a.{200}b`, `\Bz`, `^c|^d`)), terminal(deny(`a.{200}b`, `\Bz`, `^[cd]`)), ""},
	{terminal(deny(`a.{200}b`, `\Bz`, `^ls$`)), terminal(deny(`a.{200}b`, `\Bz`)), `terminal looser "ls" deny>allow`},
	{terminal(deny(`{"pattern": "a.{200}b", "unless": "c|d"}`)), terminal(deny(`{"pattern": "a.{200}b", "unless": "[cd]"}`)), ""},

	{`{"trustedProjects": ["/a/*"]}`, `{"trustedProjects": ["/a/*/", "/a/b"]}`, ""},
	{`{"trustedProjects": ["/a/*"]}`, `{"trustedProjects": ["/a/*", "/a/**"]}`, "trustedProjects looser"},
	{`{"trustedProjects": ["~/a"]}`, `{}`, "trustedProjects tighter"},
}

func TestDiff(t *testing.T) {
	for _, c := range diffCases {
		report := Diff(compile(t, c.old), compile(t, c.new))
		if got := summary(report); got != c.want {
			t.Errorf("%s\n%s\ngot  %s\nwant %s", c.old, c.new, got, c.want)
		}
		if want := strings.Contains(c.want, "looser") || strings.Contains(c.want, "both") ||
			strings.Contains(c.want, "unknown"); report.Looser() != want {
			t.Errorf("%s\n%s\nLooser() is %v", c.old, c.new, !want)
		}
	}
}

func TestDiffOfWholePolicies(t *testing.T) {
	const open = `{"default": "allow"}`
	withTokens := func(text, tokens string) *bundle.Bundle {
		return compileAll(t, sources(text)[0], compiler.Source{Path: "auto-mode.json", AutoMode: true, Data: []byte(tokens)})
	}
	for name, c := range map[string]struct {
		old, new *bundle.Bundle
		want     []string
	}{
		"top-level default": {compile(t, `{}`), compile(t, open),
			[]string{`skill looser "x" confirm>allow`, `mcp__* looser`, `eval looser`}},
		"no files":        {compile(t, open), compileAll(t), []string{"gate looser"}},
		"first file":      {compileAll(t), compile(t, `{}`), []string{"gate tighter", `terminal tighter "x" allow>confirm`}},
		"global fault":    {compile(t, `{`), compile(t, `{}`), []string{`fetch looser "https://x.x" deny>confirm`}},
		"project's fault": {compile(t, open), merge(t, open, `{`, false), []string{`browser tighter "" allow>confirm`}},
		"replaced list": {compile(t, terminal(deny(`^ls$`))), merge(t, terminal(deny(`^ls$`)), terminal(deny()), true),
			[]string{`"ls" deny>allow`}},
		"auto-mode file": {compile(t, open), withTokens(open, `{}`),
			[]string{`write_file tighter "x" inside allow>auto`, "remoteJudge looser"}},
		"token rule": {withTokens(open, `{}`), withTokens(open, `{"allow": ["git diff *"]}`),
			[]string{`terminal looser "git diff" auto>allow`}},
		"token rule made a pattern": {
			withTokens(open, `{"allow": ["ls"]}`), withTokens(terminal(allow(`{"pattern": "^ls$", "case_sensitive": true}`)), `{}`),
			[]string{`terminal looser "ls" auto>allow ` + string(InCompound)},
		},
	} {
		got := summary(Diff(c.old, c.new))
		if slices.ContainsFunc(c.want, func(want string) bool { return !strings.Contains(got, want) }) {
			t.Errorf("%s:\ngot  %s\nwant %q", name, got, c.want)
		}
	}
}

func TestDiffOutOfWorkIsNeverEquivalent(t *testing.T) {
	before, after := compile(t, terminal(deny(`^git (push|pull)\b`))), compile(t, terminal(deny(`^git push\b`)))
	for work := 0; work < 1_000_000; work = 2*work + 100 {
		if report := newSolver(work, work).diff(before, after); !report.Looser() {
			t.Errorf("with %d steps: %s", work, summary(report))
		}
	}
}

func TestReportAsJSON(t *testing.T) {
	report := Diff(compile(t, reading(deny(`^a$`))), compile(t, reading()))
	report.Tools = report.Tools[:2]
	const want = `{"tools":[{"tool":"terminal","change":"equivalent"},{"tool":"read_file","change":"looser","looser":` +
		`{"input":"a","scope":"inside","old":"deny","new":"allow","oldAt":"policy.json:1:62","newAt":"policy.json:1:2"}}],"settings":[]}`
	if got, err := json.Marshal(report); err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

package compiler

import (
	"fmt"
	"strings"
	"testing"

	"toolgate/bundle"
)

func TestShapes(t *testing.T) {
	const deny, allow = `"default": "deny"`, `"default": "allow"`
	const ignored = "the policy keys of this object are ignored"
	for _, tc := range []struct {
		name, text string
		want       bundle.Mode
		messages   []string
	}{
		{"the block alone", `{` + deny + `}`, bundle.Deny, nil},
		{"at the root", `{"tool_permissions": {` + deny + `}}`, bundle.Deny, nil},
		{"Zed's settings", `{"theme": "One", "terminal": {}, "log": {}, "agent": {"x": 1, "tool_permissions": {` + deny + `}}}`,
			bundle.Deny, nil},
		{"Zed's block first", `{"tool_permissions": {` + allow + `}, "agent": {"tool_permissions": {` + deny + `}}}`, bundle.Deny,
			[]string{ignored}},
		{"a named block before the root", `{` + allow + `, "tool_permissions": {` + deny + `}}`, bundle.Deny, []string{ignored}},
		{"an empty block hides nothing", `{` + deny + `, "agent": {"tool_permissions": {}}}`, bundle.Deny, nil},
		{"a block twice", `{"tool_permissions": {` + deny + `}, "toolPermissions": {` + allow + `}}`, bundle.Deny, nil},
		{"a block without its key", `{"agent": {` + deny + `}}`, bundle.Confirm, []string{ignored}},
		{"a block without tools", `{` + allow + `, "tool_permissions": {"terminal": {` + deny + `}}}`, bundle.Allow, []string{ignored}},
		{"no block", `{"agent": {}}`, bundle.Confirm, nil},
	} {
		t.Run(tc.name, func(t *testing.T) {
			b := compiled(t, global(tc.text))
			wantLines(t, inForce(b), "default "+tc.want.String())
			wantLines(t, messages(b), tc.messages...)
		})
	}
}

func TestAnEmptyFileTurnsTheGateOn(t *testing.T) {
	for _, text := range []string{"", " \r\n\t", "\ufeff", "// later", "/* later */\n", "{}", `{"default": null, "tools": null}`} {
		if b := compiled(t, global(text)); !b.HasPolicy || b.Default.Mode != bundle.Confirm || len(b.Diagnostics) > 0 {
			t.Errorf("%q gives %+v", text, b)
		}
	}
	if b := compiled(t); len(b.Files) > 0 || b.HasPolicy || b.Default.Mode != bundle.Allow {
		t.Errorf("no file gives %+v", b)
	}
}

func TestRuleFields(t *testing.T) {
	b := compiled(t, global(`{"tools": {"write_file": {"comment": 1, "always_deny": [
"a", null,
{"pattern": "b", "unless": "c", "scope": "inside", "case_sensitive": true, "reason": "why", "description": []},
{"scope": "outside"}], "always_allow": "d"}}}`))
	wantLines(t, messages(b))
	wantLines(t, inForce(b), "default confirm", "write_file always_deny /a/",
		"write_file always_deny /b/ scope inside unless /c/ case-sensitive",
		"write_file always_deny scope outside", "write_file always_allow /d/")
	if rule := b.Tool(bundle.WriteFile).Sets[0].Rules[1]; rule.Reason != "why" || rule.At.String() != "global.json:3:1" {
		t.Errorf("reason %q at %s", rule.Reason, rule.At)
	}
}

func TestOnlyALiteralBarSeesPipelines(t *testing.T) {
	for pattern, want := range map[string]bool{`curl.*\|\s*sh`: true, `curl.*[|]`: true, `curl|wget`: false} {
		if got := ruleSet(t, pattern).Rules[0].Pipeline; got != want {
			t.Errorf("%s: Pipeline is %v", pattern, got)
		}
	}
}

func TestOneKeyTwice(t *testing.T) {
	for _, tc := range []struct{ first, second, tool string }{
		{"terminal", "terminal", "terminal"},
		{"Write-File", "writeFile", "write_file"},
		{"search_web", "web_search", "web_search"},
		{"mcp:Context7:query-docs", "mcp__context7_query_docs", "mcp__context7_query_docs"},
	} {
		for _, modes := range [][2]string{{"deny", "allow"}, {"allow", "deny"}} {
			b := compiled(t, global(fmt.Sprintf(`{"default": %[3]q, "default_mode": %[4]q, "tools": {
				%[1]q: {"default": %[3]q, "always_deny": ["a"], "alwaysDeny": ["b"]},
				%[2]q: {"default_mode": %[4]q, "always_deny": ["c"]}}}`, tc.first, tc.second, modes[0], modes[1])))
			wantLines(t, messages(b))
			wantLines(t, inForce(b), "default deny", tc.tool+" default deny",
				tc.tool+" always_deny /a/", tc.tool+" always_deny /b/", tc.tool+" always_deny /c/")
		}
	}
}

func TestAMistakeInAnEntryDeniesItsTool(t *testing.T) {
	rule := func(text string) string { return `{"always_allow": [` + text + `]}` }
	for _, tc := range []struct{ entry, at, message, hint string }{
		{`"allow"`, `"allow"`, `"terminal" is a string`, "an object"},
		{`{"default": "block"}`, `"block"`, `"default" is not a mode`, `"deny"`},
		{`{"default": ""}`, `""`, "is not a mode", `"deny"`},
		{`{"default": true}`, `true`, "is not a mode", `"deny"`},
		{`{"allways_deny": []}`, `"allways`, `unknown key "allways_deny"`, `"always_deny"`},
		{`{"always_deny": {"pattern": "a"}}`, `{"pattern"`, `"always_deny" is an object`, "a list of rules"},
		{rule(`7`), `7`, "this rule is a number", "a pattern"},
		{rule(`["a"]`), `["a"]`, "this rule is a list", "a pattern"},
		{rule(`""`), `""`, "is empty", `"^"`},
		{rule(`{}`), `{}`, "neither a pattern nor a scope", `"^"`},
		{rule(`{"unless": "a"}`), `{"unless"`, "neither a pattern nor a scope", `"^"`},
		{rule(`{"pattern": "", "scope": "inside"}`), `""`, "is empty", `"^"`},
		{rule(`{"pattern": "a", "unless": ""}`), `""`, "is empty", `"^"`},
		{rule(`{"pattern": 7}`), `7`, "this pattern is a number", "a string"},
		{rule(`{"regex": "a"}`), `"regex"`, `unknown key "regex"`, "nearest"},
		{rule(`{"pattern": "a", "Pattern": "b"}`), `"Pattern"`, "stands twice", "two rules"},
		{rule(`{"scope": "project"}`), `"project"`, "not a scope", `"inside"`},
		{rule(`{"pattern": "a", "case_sensitive": "no"}`), `"no"`, "is a string", "true or false"},
		{rule(`{"pattern": "a", "reason": 7}`), `7`, "is a number", "a string"},
		{rule(`"\brm\b"`), `"\b`, "backspace", `"\\b"`},
		{rule("\"caf\xe9\""), `"caf`, "not UTF-8", "save the file"},
		{rule(`"(a"`), `"(a"`, "bad pattern: missing", "escape it"},
		{rule(`"*.env"`), `"*.env"`, "repetition operator", "not a glob"},
		{rule(`"a{1001}"`), `"a{`, "{1001}", "1000"},
		{rule(`"a(?=b)"`), `"a(`, "(?=", `"unless"`},
		{rule(`"(?<!a)b"`), `"(?`, "(?<", `"unless"`},
		{rule(`"(a)\\1"`), `"(a)`, `\1`, `"unless"`},
		{rule(`"[\u001b-\u0001]"`), `"[\u`, "\ufffd-\ufffd", "RE2"},
		{rule(`"\\y"`), `"\\y`, "invalid escape", "RE2"},
		{rule(`{"pattern": "a", "unless": "["}`), `{"pattern"`, "bad pattern: missing", "escape it"},
	} {
		text := `{"tools": {"fetch": {"always_deny": ["x"]}, "terminal":` + "\n" + tc.entry + "}}"
		policies := []*bundle.Bundle{compiled(t, global(text)),
			merged(t, compiled(t), false, global(strings.Replace(text, "always_allow", "always_deny ", 1)))}
		for _, b := range policies {
			if len(b.Diagnostics) != 1 || b.Fault(bundle.Terminal) == nil {
				t.Errorf("%s: diagnostics are %q", tc.entry, b.Diagnostics)
				continue
			}
			wantDiagnostic(t, b.Diagnostics[0], 2, strings.Index(tc.entry, tc.at)+1, tc.message, tc.hint)
			wantLines(t, inForce(b), "default confirm", "fetch always_deny /x/")
		}
	}
}

func TestAPatternPastTheMemoryCapDeniesItsTool(t *testing.T) {
	b := denying(t, `\pL{1000}`)
	if wantLines(t, messages(b), "bad pattern: it is too large"); b.Fault(bundle.Terminal) == nil {
		t.Error("the terminal is not denied")
	}
}

func wantDiagnostic(t *testing.T, d bundle.Diagnostic, line, column int, message, hint string) {
	t.Helper()
	if d.At.Line != line || d.At.Column != column || !strings.Contains(d.Message, message) || !strings.Contains(d.Hint, hint) {
		t.Errorf("got %s (%s)\nwant %d:%d: %s (%s)", d, d.Hint, line, column, message, hint)
	}
}

func TestAMistakeInTheFileFailsAllOfIt(t *testing.T) {
	for _, tc := range []struct {
		source        Source
		line, column  int
		message, hint string
	}{
		{global("{\r\n default: 1}"), 2, 2, "not a JSON value", "double quotes"},
		{global("\ufeff[]"), 1, 1, "the policy is a list", "an object"},
		{global("null"), 1, 1, "the policy is null", "an object"},
		{global("\x00\x00\x00"), 1, 1, "NUL", "UTF-8"},
		{global(`{"default": "yes"}`), 1, 13, "not a mode", `"allow"`},
		{global(`{"defualt": "deny"}`), 1, 2, `unknown key "defualt"`, `did you mean "default"`},
		{global(`{"tool": {}}`), 1, 2, `unknown key "tool"`, `did you mean "tools"`},
		{global(`{"tolos": {}}`), 1, 2, `unknown key "tolos"`, `did you mean "tools"`},
		{global(`{"tools": []}`), 1, 11, `"tools" is a list`, "an object"},
		{global(`{"tool_permission": {}}`), 1, 2, "unknown key", `did you mean "tool_permissions"`},
		{global(`{"agent": {"tool_permisions": {}}}`), 1, 12, "unknown key", `did you mean "tool_permissions"`},
		{global(`{"agents": {"tool_permissions": {}}}`), 1, 2, "unknown key", `did you mean "agent"`},
		{global(`{"tool_permissions": 1}`), 1, 22, "is a number", "an object"},
		{global(strings.Repeat("[", 900_000)), 1, 65, "64 levels", "fewer"},
		{global(strings.Repeat(" ", MaxFileSize+1)), 0, 0, "larger than 8192 KiB", "shorten"},
		{Source{Path: "global.json", Unreadable: "it is a FIFO"}, 0, 0, "cannot be read: it is a FIFO", "regular file"},
		{tokens(`{"deni": []}`), 1, 2, `unknown key "deni"`, `did you mean "deny"`},
	} {
		b := compiled(t, tc.source)
		if d := b.Fault(""); d == nil || d.Origin != bundle.Global || d.At.File != tc.source.Path {
			t.Errorf("%.40q: the fault is %+v", tc.source.Data, d)
		} else {
			wantDiagnostic(t, *d, tc.line, tc.column, tc.message, tc.hint)
		}
	}
}

func TestOtherMistakesOnlyWarn(t *testing.T) {
	for _, tc := range []struct{ text, at, message, hint string }{
		{`{"trustedProject": []}`, `"trusted`, "unknown key", `"trustedProjects"`},
		{`{"hooks": {}}`, `"hooks"`, "unknown key", "nearest"},
		{`{"mcp:a:b": {}}`, `"mcp`, "no effect here", `inside "tools"`},
		{`{"always_deny": []}`, `"always`, "no effect here", "a tool's entry"},
		{`{"tools": {"termnal": 7}}`, `"termnal"`, "no call maps", `"terminal"`},
		{`{"tools": {"bash": {}}}`, `"bash"`, "no call maps", `"terminal"`},
		{`{"tools": {"mcp:*:get": {}}}`, `"mcp`, "no call maps", "nowhere else"},
		{`{"tools": {"mcp__github__*_issue": {}}}`, `"mcp`, "no call maps", "nowhere else"},
		{`{"tools": {"effect:push": {}}}`, `"effect`, "no call maps", `put "push" inside "effects"`},
		{`{"tools": {"force-push": {}}}`, `"force`, "no call maps", `put "force_push" inside "effects"`},
		{`{"tools": {"create_directory": {}}}`, `"create`, "no call maps", `"write_file"`},
		{`{"push": "deny"}`, `"push`, "no effect here", `inside "effects"`},
		{`{"workspace": ["../lib"]}`, `"..`, "is ignored", "starts with /"},
		{`{"tools": {"mcp__github": {}}}`, `"mcp`, "no call maps", "<server>:<tool>"},
		{`{"trustedProjects": ["work/*"]}`, `"work`, "is ignored", "starts with /"},
		{`{"log": "off"}`, `"off"`, "is ignored", "true or false"},
		{`{"tests": [{"bash": "ls"}]}`, `{"bash"`, "the verdict to expect", `"expect"`},
	} {
		b := compiled(t, global(tc.text))
		if len(b.Diagnostics) != 1 || b.Diagnostics[0].Severity == bundle.Error || len(b.Tools) > 0 {
			t.Errorf("%s gives %+v", tc.text, b)
			continue
		}
		wantDiagnostic(t, b.Diagnostics[0], 1, strings.Index(tc.text, tc.at)+1, tc.message, tc.hint)
	}
}

func TestAllMistakesAreReportedInOrder(t *testing.T) {
	source := global("{\"tools\": {\r\n\"terminal\": {\"always_deny\": [\"(\",\r\n\"\"]},\r\n" +
		"\"nope\": {},\r\"fetch\": {\"default\": 1}},\n\"extra\": 1}")
	var lines []string
	for _, d := range compiled(t, source).Diagnostics {
		lines = append(lines, fmt.Sprint(d.Severity, " ", source.Line(d.At.Line)))
	}
	wantLines(t, lines, `error "terminal": {"always_deny": ["(",`, `error ""]},`, `warning "nope": {},`,
		`error "fetch": {"default": 1}},`, `warning "extra": 1}`)
}

func TestAFloodOfMistakesHidesNoError(t *testing.T) {
	b := compiled(t, global(`{`+strings.Repeat(`"x": 1,`, maxDiagnostics+10)+`"tools": {"fetch": 1, "fetch": 2}, "default": 3}`))
	if b.Fault(bundle.Fetch) == nil || b.Fault("") == nil {
		t.Error("an error was lost")
	}
	wantLines(t, messages(b)[maxDiagnostics:], `"fetch" is a number`, `"default" is not a mode`,
		"11 more problems from here on are not shown")
}

func TestTests(t *testing.T) {
	b := compiled(t, global(`{"tests": [
		{"bash": "git push", "expect": "Confirm", "comment": "x"},
		{"tool": "read", "input": {"path": ".env", /* why */}, "expect": "deny"},
		{"bash": "a", "read": "b", "expect": "deny"},
		{"bash": "a", "expect": "auto"}]}`))
	var got []string
	for _, test := range b.Tests {
		got = append(got, fmt.Sprint(test.At.Line, " ", test.Tool, " ", test.Input, " ", test.Expect))
	}
	wantLines(t, got, `2 bash "git push" confirm`, `3 read {"path":".env"} deny`, `4 read "b" `, `5 bash "a" `)
}

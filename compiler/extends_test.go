package compiler

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"toolgate/bundle"
)

// A folder holds files that extend each other by their names.
type folder map[string]string

func (f folder) open(name string) Source {
	text, ok := f[name]
	if !ok {
		return Source{Path: name, Unreadable: "it is missing"}
	}
	return Source{Path: name, Data: []byte(text), Open: f.open}
}

func pushing(mode string, extends ...string) string {
	return fmt.Sprintf(`{"extends": %s, "effects": {"push": %q}}`, asJSON(extends), mode)
}

func TestWhoseDefaultWins(t *testing.T) {
	for _, c := range []struct {
		name  string
		want  bundle.Mode
		files folder
	}{
		{"the baseline's", bundle.Confirm,
			folder{"global": `{"extends": "toolgate:baseline"}`}},
		{"the extending file's", bundle.Allow,
			folder{"global": pushing("allow", "a"), "a": pushing("deny")}},
		{"also at a remove", bundle.Allow,
			folder{"global": `{"extends": "a"}`, "a": pushing("allow", "b"), "b": `{"extends": "c"}`, "c": pushing("deny")}},
		{"any file's over the baseline", bundle.Allow,
			folder{"global": `{"extends": ["a", "toolgate:baseline"]}`, "a": pushing("allow")}},
		{"the stricter of two beside", bundle.Deny,
			folder{"global": `{"extends": ["a", "b"]}`, "a": pushing("deny"), "b": pushing("allow")}},
		{"unless one extends the other", bundle.Allow,
			folder{"global": `{"extends": ["a", "b"]}`, "a": pushing("deny"), "b": pushing("allow", "a")}},
		{"the local file's over a base's", bundle.Allow,
			folder{"global": `{"extends": "a"}`, "local": pushing("allow"), "a": pushing("deny")}},
		{"the stricter of the two equals", bundle.Deny,
			folder{"global": pushing("deny"), "local": pushing("allow")}},
		{"though one extends the other", bundle.Deny,
			folder{"global": pushing("allow", "local"), "local": pushing("deny")}},
	} {
		sources := []Source{c.files.open("global")}
		if c.files["local"] != "" {
			sources = append(sources, c.files.open("local"))
		}
		b := compiled(t, sources...)
		if got := b.Tool(bundle.Push.Tool()).Default.Mode; got != c.want || len(b.Diagnostics) > 0 || len(b.Files) != len(c.files) {
			t.Errorf("%s: got %s from %q, with %v", c.name, got, b.Files, b.Diagnostics)
		}
	}
}

func TestListsJoinOnceAndATrustedProjectReplacesThemAll(t *testing.T) {
	denies := func(pattern string, extends ...string) string {
		return fmt.Sprintf(`{"extends": %s, "tools": {"terminal": {"always_deny": %q}}}`, asJSON(extends), pattern)
	}
	files := folder{"global": denies("g", "a", "b"), "a": denies("a", "b"), "b": denies("b"), "project": `{"extends": "p"}`,
		"p": denies("p")}
	b := compiled(t, files.open("global"))
	wantLines(t, inForce(b), "default confirm", "terminal always_deny /b/", "terminal always_deny /a/", "terminal always_deny /g/")
	wantLines(t, inForce(merged(t, b, true, files.open("project"))), "default confirm", "terminal always_deny /p/")
}

func TestWhatCannotBeExtendedFailsTheWholeFile(t *testing.T) {
	files := folder{"loop": `{"extends": "global"}`, "broken": `{"default": `, "big": strings.Repeat(" ", maxUntrustedSize-1)}
	files["big2"] = files["big"]
	for i := range maxFiles {
		files[fmt.Sprint(i)] = fmt.Sprintf(`{"extends": "%d"}`, i+1)
	}
	for text, want := range map[string]string{
		`{"extends": "gone"}`:                "it is missing",
		`{"extends": "global"}`:              "leads back",
		`{"extends": "loop"}`:                "leads back",
		`{"extends": "broken"}`:              "ends too soon",
		`{"extends": "0"}`:                   "made of 32 files",
		`{"extends": ["big", "big2"]}`:       "in all",
		`{"extends": "toolgate:strict"}`:     "no such policy",
		`{"extends": "https://a.example/p"}`: "never downloaded",
		`{"extends": [7]}`:                   "not a name",
		`{"extends": {}}`:                    "not a name",
		`{"extend": "toolgate:baseline"}`:    `unknown key "extend"`,
		`{"effect": {"push": "deny"}}`:       `unknown key "effect"`,
		`{"effects": ["push"]}`:              "is a list",
		`{"effects": {"psuh": "deny"}}`:      `unknown effect "psuh"`,
		`{"effects": {"terminal": "deny"}}`:  `unknown effect "terminal"`,
	} {
		files["global"] = text
		if fault := merged(t, compiled(t), false, files.open("global")).Fault(""); fault == nil || !strings.Contains(fault.Message, want) {
			t.Errorf("%s: the fault is %v", text, fault)
		}
	}
}

func TestTheBaselineIsDefaultsOnly(t *testing.T) {
	b := compiled(t, global(`{"agent": {"tool_permissions": {"Extends": "Toolgate:Baseline"}}}`))
	wantLines(t, messages(b))
	wantLines(t, b.Files, "global.json")
	for effect := range bundle.EffectCount {
		want := bundle.Confirm
		if effect == bundle.Post || effect == bundle.RunUnknown {
			want = bundle.Unset
		}
		if got := b.DefaultOf(b.Tool(effect.Tool())).Mode; got != want {
			t.Errorf("%s has the default %q", effect, got)
		}
	}
	if b.Default.Mode != bundle.Allow || slices.ContainsFunc(b.Tools, func(tool bundle.Tool) bool { return len(tool.Sets) > 0 }) {
		t.Errorf("in force: %q", inForce(b))
	}
}

func TestAProjectsEffects(t *testing.T) {
	base := compiled(t, global(`{"default": "deny", "effects": {"push": "deny", "publish": "allow"}}`))
	text := `{"workspace": ["../lib"], "effects": {"Push": {"default": "allow", "always_confirm": "a"},
		"post": "allow", "publish": "confirm", "send-data": {"default": "confirm", "always_allow": "a", "always_confirm": "b"}}}`
	b := merged(t, base, false, project(text))
	wantLines(t, inForce(b), "default deny", "effect:publish default confirm", "effect:push default deny",
		"effect:send_data default confirm", "effect:send_data always_confirm /b/")
	wantLines(t, b.Workspace)
	if len(b.Diagnostics) != 5 {
		t.Errorf("not each thing that is discarded is named: %q", messages(b))
	}
	b = merged(t, base, true, project(text))
	wantLines(t, b.Workspace, "../lib")
	if wantLines(t, messages(b)); b.Tool(bundle.Push.Tool()).Default.Mode != bundle.Allow {
		t.Errorf("in force: %q", inForce(b))
	}
	wantLines(t, messages(merged(t, base, false, project(`{"extends": "toolgate:baseline"}`))))
}

func TestAMistakeInAnEntryDeniesOnlyWhatItFits(t *testing.T) {
	b := compiled(t, global(`{"effects": {"push": "never", "post": true}, "tools": {"mcp:db:*": {"always_deny": "("},
		"terminal": {"always_deny": [{"argument": "a", "pattern": "b"}]}, "fetch": {"always_deny": "\\b{start-half}a"}}}`))
	for tool, want := range map[string]bool{
		"": false, "effect:push": true, "effect:post": true, "effect:publish": false,
		"mcp__db_query": true, "mcp__dbt_run": false, bundle.Terminal: true, bundle.Fetch: true,
	} {
		if got := b.Fault(tool) != nil; got != want {
			t.Errorf("%q: denied is %v", tool, got)
		}
	}
}

func TestRustsWordBoundaries(t *testing.T) {
	wantMatches(t, denying(t, `\b{start}rm\b{end}`, `^x\\b{end}`), "boundaries", []string{"rm", "a rm b", `x\b{end}`},
		[]string{"farm", "rmdir", `x\b`})
}

package analysis

import (
	"fmt"
	"slices"
	"testing"
)

func TestDiffTellsMachinesApart(t *testing.T) {
	with := func(rules string) string {
		return fmt.Sprintf(`{"effects": {"destroy_data": {"default": "confirm", %s}}}`, rules)
	}
	for _, c := range []struct {
		before, after string
		want          Change
	}{
		{allow(`{"on": "^lab$"}`), allow(`{"on": "^la[b]$"}`), Equivalent},
		{allow(`{"on": "^lab$"}`), allow(`{"on": "^lab"}`), Looser},
		{allow(`{"on": "^lab$"}`), allow(`{"pattern": "^shop$", "on": "^lab$"}`), Tighter},
		{allow("^shop$"), allow(`{"pattern": "^shop$", "on": "^lab$"}`), Both},
		{deny("^shop$"), deny(`{"pattern": "^shop$", "on": "."}`), Looser},
		{deny(`{"on": "^a$"}`, `{"on": "^b$"}`), deny(`{"on": "^[ab]$"}`), Equivalent},
	} {
		tools := Diff(compile(t, with(c.before)), compile(t, with(c.after))).Tools
		at := slices.IndexFunc(tools, func(t ToolChange) bool { return t.Tool == "effect:destroy_data" })
		if got := tools[at].Change; got != c.want {
			t.Errorf("from %s to %s: got %s, want %s", c.before, c.after, got, c.want)
		}
	}
}

func TestARuleForOneMachineShadowsNoOther(t *testing.T) {
	b := compile(t, `{"default": "allow",
		"effects": {"destroy_data": {"always_deny": [{"on": "^prod$"}], "always_allow": ["^shop$", {"on": "^lab$"}]}}}`)
	if warnings := slices.Concat(Inert(b), Lint(b, nil)); warnings != nil {
		t.Errorf("got %v", warnings)
	}
}

func TestDiffShowsTheSettingsThatConfineAndKeep(t *testing.T) {
	for _, c := range [][2]string{
		{`{"sandbox": true}`, `{}`}, {`{"sandbox": "required"}`, `{"sandbox": true}`},
		{`{}`, `{"undo": false}`}, {`{}`, `{"replace_host_prompts": true}`},
	} {
		strict, loose := compile(t, c[0]), compile(t, c[1])
		if !Diff(strict, loose).Looser() || Diff(loose, strict).Looser() {
			t.Errorf("%s is not stricter than %s", c[0], c[1])
		}
	}
}

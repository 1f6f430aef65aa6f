package compiler

import (
	"testing"

	"toolgate/bundle"
)

func TestSettings(t *testing.T) {
	usual := bundle.DefaultUndo
	for _, c := range []struct {
		name, global, project string
		trusted               bool
		want                  bundle.Settings
		problems              int
	}{
		{name: "none", global: `{}`, want: bundle.Settings{Undo: usual}},
		{
			name:   "all, as people spell them",
			global: `{"Sandbox": "Required", "replaceHostPrompts": true, "undo": {"days": 30, "maxMiB": 2, "call_mib": 1, "call_files": 9}}`,
			want: bundle.Settings{
				Sandbox: bundle.SandboxRequired, ReplaceHostPrompts: true,
				Undo: bundle.Undo{Days: 30, Size: 2 << 20, CallSize: 1 << 20, CallFiles: 9},
			},
		},
		{
			name: "mistakes leave the defaults", global: `{"undo": {"days": 0, "max_mib": "1", "weeks": 1}, "replace_host_prompts": "true"}`,
			want: bundle.Settings{Undo: usual}, problems: 4,
		},
		{
			name: "an untrusted project sets none", global: `{}`, project: `{"sandbox": true, "replace_host_prompts": true, "undo": false}`,
			want: bundle.Settings{Undo: usual}, problems: 3,
		},
		{
			name: "a trusted project cannot turn the sandbox or undo off", global: `{"sandbox": true, "replace_host_prompts": true}`,
			project: `{"sandbox": false, "undo": false, "replace_host_prompts": false}`, trusted: true,
			want: bundle.Settings{Sandbox: bundle.SandboxOn, Undo: usual}, problems: 1,
		},
	} {
		b, err := Compile([]Source{{Path: "global", Data: []byte(c.global)}})
		if err == nil && c.project != "" {
			b, err = Merge(b, []Source{{Path: "project", Data: []byte(c.project)}}, c.trusted)
		}
		if err != nil {
			t.Fatal(err)
		}
		if b.Settings != c.want || len(b.Diagnostics) != c.problems {
			t.Errorf("%s: got %+v, with %v", c.name, b.Settings, b.Diagnostics)
		}
	}
}

func TestAMistakenSandboxFailsTheFile(t *testing.T) {
	for _, text := range []string{`{"sandbox": "true"}`, `{"sandbox": 1}`, `{"sandbx": true}`} {
		if b, err := Compile([]Source{{Path: "global", Data: []byte(text)}}); err != nil || b.Fault("") == nil {
			t.Errorf("%s has no error (%v)", text, err)
		}
	}
}

func TestATrustedProjectKeepsTheStopRulesOfEffects(t *testing.T) {
	global, err := Compile([]Source{{Path: "global", Data: []byte(
		`{"effects": {"push": {"always_deny": ["a"], "always_confirm": ["b"], "always_allow": ["c"]}}}`)}})
	if err != nil {
		t.Fatal(err)
	}
	b, err := Merge(global, []Source{{Path: "project", Data: []byte(
		`{"effects": {"push": {"always_deny": [], "always_confirm": ["d"], "always_allow": ["e"]}}}`)}}, true)
	if err != nil {
		t.Fatal(err)
	}
	patterns := ""
	for _, rule := range b.Tool(bundle.Push.Tool()).Rules {
		patterns += rule.Pattern
	}
	if patterns != "abde" {
		t.Errorf("the rules in force are %q", patterns)
	}
}

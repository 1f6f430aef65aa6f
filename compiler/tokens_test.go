package compiler

import (
	"testing"

	"toolgate/bundle"
)

func TestTokenRules(t *testing.T) {
	for _, tc := range []struct {
		rule      string
		hit, miss []string
	}{
		{" git   status ", []string{"git status"}, []string{"git status -s", "Git status", "x git status", "git status\nrm"}},
		{"git diff *", []string{"git diff", "git diff a b"}, []string{"git difftool", "git"}},
		{`ls a.b* (\u0041`, []string{`ls a.b* (\u0041`}, []string{`ls axb (\u0041`, "ls a.b* (A"}},
	} {
		b := compiled(t, tokens(asJSON(map[string]any{"deny": []string{tc.rule}})))
		wantMatches(t, b, tc.rule, tc.hit, tc.miss)
	}
}

func TestABadTokenRuleDeniesTheTerminal(t *testing.T) {
	for _, list := range []string{`["*"]`, `[" "]`, `["git * x"]`, `[{"pattern": "a"}]`, `7`} {
		base := compiled(t, tokens(`{"deny": `+list+`}`))
		if merged(t, base, true, project(terminal(`"always_deny": []`))).Fault(bundle.Terminal) == nil {
			t.Errorf("%s is no error", list)
		}
	}
}

func TestATokenFileTurnsTheJudgeOn(t *testing.T) {
	for _, tc := range []struct {
		sources        []Source
		terminal, read bundle.Mode
	}{
		{[]Source{tokens("")}, bundle.Auto, bundle.Allow},
		{[]Source{global(`{"default": "allow"}`), tokens("{}")}, bundle.Auto, bundle.Allow},
		{[]Source{global("{}"), tokens("{}")}, bundle.Confirm, bundle.Confirm},
	} {
		b := compiled(t, tc.sources...)
		shell, read := b.DefaultOf(b.Tool(bundle.Terminal)).Mode, b.DefaultOf(b.Tool(bundle.ReadFile)).Mode
		if shell != tc.terminal || read != tc.read || !b.RemoteJudge {
			t.Errorf("%q: terminal %s, read_file %s, remote judge %v", b.Files, shell, read, b.RemoteJudge)
		}
	}
}

func TestTokenListsAreNeverReplaced(t *testing.T) {
	const d, e = "terminal always_deny /^d$/ case-sensitive", "terminal always_deny /^e$/ case-sensitive"
	base := compiled(t, global("{}"), tokens(`{"deny": ["d"]}`))
	files := []Source{project(terminal(`"always_deny": []`)), tokens(`{"allow": ["a"], "deny": ["e"]}`)}
	wantLines(t, inForce(merged(t, base, true, files...)), "default confirm", d, "terminal always_allow /^a$/ case-sensitive", e)
	wantLines(t, inForce(merged(t, base, false, files...)), "default confirm", d, e)
}

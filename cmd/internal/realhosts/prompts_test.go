//go:build hosts && linux

package realhosts

import (
	"os"
	"strings"
	"testing"
)

// With nobody to ask, a call runs only if its prompt is skipped.
func TestWhatSkipsClaudesPrompt(t *testing.T) {
	const rule, replacing = `"tools": {"terminal": {"always_allow": ["^touch"]}}`, `"replace_host_prompts": true`
	for name, c := range map[string]struct {
		policy, mode string
		runs         bool
	}{
		"the judge":            {policy: `"default": "auto"`},
		"a rule":               {policy: rule, runs: true},
		"a rule in dontAsk":    {policy: rule, mode: "dontAsk"},
		"replacing":            {policy: replacing, runs: true},
		"replacing in dontAsk": {policy: replacing, mode: "dontAsk"},
	} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t, claude)
			u.policy(c.policy)
			u.prompts, u.mode = true, c.mode
			touch := claude.shell("touch ran")
			if u.play([]*call{touch}); u.has("ran") != c.runs {
				t.Errorf("the call gave %q", touch.result)
			}
		})
	}
}

func TestOpencodeSkipsItsPromptOnlyForTheUsersRule(t *testing.T) {
	const rule = `"tools": {"terminal": {"always_allow": ["^touch"]}}`
	for name, c := range map[string]struct {
		policy, agent string
		runs          bool
	}{
		"the judge":      {`"default": "auto"`, "build", false},
		"a rule":         {rule, "build", true},
		"a rule in plan": {rule, "plan", false},
	} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t, opencode)
			u.policy(c.policy)
			u.overACP(c.agent, !c.runs)
			if u.play([]*call{opencode.shell("touch ran")}); u.has("ran") != c.runs {
				t.Errorf("it ran: %v", !c.runs)
			}
		})
	}
}

func TestClaudeKeepsItsNotesAndItsFolders(t *testing.T) {
	u := newUser(t, claude, ".claude/settings.json", `{"permissions": {"additionalDirectories": ["~/library"]}}`, "library/a", "")
	var calls []*call
	for _, file := range []string{".claude/plans/river.md", ".claude/projects/shop/memory/MEMORY.md", "library/b", "elsewhere/c"} {
		calls = append(calls, claude.write(u.home+"/"+file))
	}
	u.play(calls)
	for _, c := range calls[:3] {
		u.shows(c, "created")
	}
	u.blocked(calls[3])
}

func TestOnlyCallsThatCanChangeSomethingAreFollowedUp(t *testing.T) {
	forEach(t, func(t *testing.T, a *agent) {
		u := newUser(t, a)
		u.policy(noShouting + `, "sandbox": false`)
		u.write(u.binary+"-hook", `#!/bin/sh
[ "$1" = hook ] || exec "${0%-hook}" "$@"
{ cat; echo; } | tee -a "$HOME/events" | "${0%-hook}" "$@"`)
		u.play([]*call{a.read(u.project + "/lib/cart.txt"), a.shell("ls missing"), a.write(u.project + "/new.json"), a.say("hello")})
		events, err := os.ReadFile(u.home + "/events")
		must(t, err)
		var after string
		for event := range strings.Lines(string(events)) {
			if strings.Contains(event, `"PostToolUse`) || strings.Contains(event, `"AfterTool"`) {
				after += event
			}
		}
		for text, want := range map[string]bool{"cart.txt": false, "ls missing": true, "new.json": true, "hello": true} {
			if strings.Contains(after, text) != want {
				t.Errorf("an event after the call with %s: %v\n%s", text, !want, after)
			}
		}
	}, claude, codex, copilot, gemini)
}

// Copilot CLI runs the hooks of a project's settings for Claude Code, and drops their arguments.
func TestCopilotIsGatedByClaudesEntry(t *testing.T) {
	u := newUser(t, copilot)
	u.toolgate("uninstall", "copilot")
	must(t, os.Rename(u.project+"/../it's here", u.project+"/../bin")) // a shell gets the path as it is
	u.binary = strings.Replace(u.binary, "it's here", "bin", 1)
	u.toolgate("install", "claude")
	must(t, os.Rename(u.home+"/.claude", u.project+"/.claude"))
	u.write(u.home+"/.copilot/config.json", asJSON(object{"trustedFolders": []string{u.project}}))
	calls := []*call{copilot.shell("cat lib/cart.txt"), copilot.shell("cat .env"), copilot.read(u.project + "/server.pem")}
	u.play(calls)
	u.shows(calls[0], "empty")
	u.blocked(calls[1:]...)
}

package hosts_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"toolgate/bundle"
	"toolgate/runtime/host"
	"toolgate/runtime/host/hosts"
)

// read takes the members of an event, and variables as NAME=value.
func read(t *testing.T, hook, members string, variables ...string) host.Event {
	t.Helper()
	getenv := func(name string) string {
		for _, variable := range variables {
			if value, ok := strings.CutPrefix(variable, name+"="); ok {
				return value
			}
		}
		return ""
	}
	e, err := hosts.ReadEvent(hosts.Hooked(hook), []byte("\ufeff{"+members+"}"), getenv)
	must(t, err)
	return e
}

func TestEventsAfterACall(t *testing.T) {
	for _, c := range [][4]string{
		{"claude", "PostToolUse", `"tool_response": {"stdout": "a", "stderr": "b"}`, "false ab"},
		{"claude", "PostToolUseFailure", `"error": "Exit code 1"`, "true Exit code 1"},
		{"codex", "PostToolUse", `"tool_response": "a"`, "false a"},
		{"copilot", "PostToolUse", `"tool_result": {"text_result_for_llm": "a\n<shellId: 0 completed with exit code 0>"}`, "false a"},
		{"copilot", "PostToolUse", `"tool_result": {"text_result_for_llm": "a\n<shellId: 0 completed with exit code 10>"}`, "true a"},
		{"cursor", "postToolUseFailure", `"error_message": "a"`, "true a"},
		{"gemini", "AfterTool", `"tool_response": {"llmContent": "a"}`, "false a"},
		{"gemini", "AfterTool", `"tool_response": {"llmContent": "a\nExit Code: 2"}`, "true a"},
	} {
		tool := hosts.Named(c[0]).Spell(bundle.Terminal)
		e := read(t, c[0], fmt.Sprintf(`"hook_event_name": %q, "tool_name": %q, "tool_use_id": "7", %s`, c[1], tool, c[2]))
		if got := fmt.Sprint(e.Result.Failed, " ", e.Result.Output); !strings.HasPrefix(got, c[3]) || e.CallID != "7" {
			t.Errorf("%v: got %q, id %q", c, got, e.CallID)
		}
		reply := string(e.Answer(host.Reply{Mode: bundle.Deny, Reason: "late", Note: "a note"}))
		if !strings.Contains(reply, `ontext":"a note"`) || strings.Contains(reply, "deny") {
			t.Errorf("%v: the reply is %s", c, reply)
		}
	}
}

func TestWhenAnAllowMaySkipThePrompt(t *testing.T) {
	for members, want := range map[string]bool{
		`"tool_name": "Bash", "permission_mode": "default"`:                      true,
		`"tool_name": "mcp__wiki__get", "permission_mode": "acceptEdits"`:        true,
		`"tool_name": "Bash", "permission_mode": "dontAsk"`:                      false,
		`"tool_name": "Bash", "permission_mode": "plan"`:                         false,
		`"tool_name": "Bash", "tool_input": {"dangerouslyDisableSandbox": true}`: false,
		`"tool_name": "Projects"`:                                                false,
		`"tool_name": "Novel"`:                                                   false,
		`"tool_name": "Bash", "timestamp": "now"`:                                false,
	} {
		if e := read(t, "claude", members); e.MaySkipPrompt() != want {
			t.Errorf("%s: want %v", members, want)
		}
	}
}

const (
	fromCursor  = `"hook_event_name": "preToolUse", "tool_name": "Shell", "cwd": "", "workspace_roots": ["/shop"]`
	fromCopilot = `"hook_event_name": "PreToolUse", "tool_name": "Bash", "cwd": "/shop", "timestamp": "now"`
)

func TestAgentsThatReadClaudesSettings(t *testing.T) {
	for _, c := range [][4]string{
		{fromCursor, "cursor", "{}\n", `"permission":"deny"`},
		{fromCopilot, "copilot", "", `"permissionDecision":"deny"`},
	} {
		for _, hook := range []string{"claude", "", c[1]} {
			e := read(t, hook, c[0])
			passed, denied := string(e.Answer(host.Reply{})), string(e.Answer(host.Reply{Mode: bundle.Deny, Reason: "no"}))
			if e.Host != c[1] || e.Project != "/shop" || e.Idle || passed != c[2] || !strings.Contains(denied, c[3]) {
				t.Errorf("%s through the hook %q: %+v gets %q and %q", c[1], hook, e, passed, denied)
			}
		}
	}
	if !read(t, "claude", `"hook_event_name": "SessionStart"`).Idle {
		t.Error("an event that is about no call is judged")
	}
}

func TestCallIsJudgedByOneHookOnly(t *testing.T) {
	ws := workspace(t, "../me/.cursor/hooks.json")
	variables := []string{"HOME=" + ws.Home, "CURSOR_VERSION=3"}
	if read(t, "claude", fromCursor, variables...).Idle {
		t.Error("no hook judges the call")
	}
	own := `{"hooks": {"preToolUse": [{"command": "'/bin/toolgate-hook' hook cursor"}]}}`
	must(t, os.WriteFile(ws.Home+"/.cursor/hooks.json", []byte(own), 0o600))
	if !read(t, "claude", fromCursor, variables...).Idle || read(t, "cursor", fromCursor, variables...).Idle {
		t.Error("it is not Cursor's own hook alone that judges the call")
	}
}

func TestReasonForAFileIsShownBeforeThePrompt(t *testing.T) {
	file := t.TempDir() + "/session.jsonl"
	ask := func(tool, reason string, variables ...string) string {
		e := read(t, "claude", fmt.Sprintf(`"tool_name": %q, "transcript_path": %q`, tool, file), variables...)
		return string(e.Answer(host.Reply{Mode: bundle.Confirm, Reason: reason}))
	}
	const inTerminal, asks, notice = "CLAUDE_CODE_ENTRYPOINT=cli", `"permissionDecision":"ask"`, `"systemMessage":"a \u003c b"`
	if got := ask("Write", "a < b"); !strings.Contains(got, asks) || !strings.Contains(got, notice) {
		t.Errorf("outside the terminal: %s", got)
	}
	first := ask("Write", "a < b", inTerminal)
	if !strings.Contains(first, `"deny"`) || !strings.Contains(first, notice) || !strings.Contains(ask("Bash", "c", inTerminal), asks) {
		t.Errorf("the first time: %s", first)
	}
	must(t, os.WriteFile(file, []byte(first), 0o600))
	if !strings.Contains(ask("Write", "a < b", inTerminal), asks) || strings.Contains(ask("Write", "another", inTerminal), asks) {
		t.Error("it is not the announced call alone that is asked about")
	}
}

func TestAdditionalDirectories(t *testing.T) {
	ws := workspace(t, "../me/.claude/settings.json", ".claude/settings.local.json")
	const settings = `{"permissions": {"additionalDirectories": [%q]}}`
	must(t, os.WriteFile(ws.Home+"/.claude/settings.json", fmt.Appendf(nil, "\ufeff"+settings, "~/notes"), 0o600))
	must(t, os.WriteFile(ws.Root+"/.claude/settings.local.json", fmt.Appendf(nil, settings, "../lib"), 0o600))
	for trusted, want := range map[bool][]string{false: {"~/notes"}, true: {"~/notes", "../lib"}} {
		if got := hosts.Named("claude").Folders(ws, trusted); !slices.Equal(got, want) {
			t.Errorf("trusted %v: got %q", trusted, got)
		}
	}
}

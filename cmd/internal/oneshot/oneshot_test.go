package oneshot_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/valyala/fastjson"

	"toolgate/cmd/internal/settle"
	"toolgate/runtime/host"
	"toolgate/runtime/host/hosts"
)

const policy = `{"default": "allow", "tools": {
	"terminal": {"always_allow": ["^make"], "always_confirm": ["^deploy"], "always_deny": ["^wipe"]},
	"read_file": {"always_allow": ["."], "always_deny": ["^lib/key$"]},
	"mcp:wiki:a_long_name": {"default": "deny"}}}`

// session makes a home with a policy and enters a project, as a host does before it starts the hook.
func session(t *testing.T) (project string) {
	base, _ := filepath.EvalSymlinks(t.TempDir())
	for name, text := range map[string]string{"me/.omp/agent/tool-permissions.json": policy, "shop/.git/HEAD": "", "shop/lib/.git/HEAD": ""} {
		if err := os.MkdirAll(filepath.Dir(base+"/"+name), 0o755); err != nil || os.WriteFile(base+"/"+name, []byte(text), 0o644) != nil {
			t.Fatal(name, err)
		}
	}
	t.Setenv("HOME", base+"/me")
	t.Setenv("PI_CODING_AGENT_DIR", "")
	t.Setenv("CLAUDE_PROJECT_DIR", base+"/shop")
	t.Chdir(base + "/shop")
	return base + "/shop"
}

// answer returns the decision of a reply with its reason, or "" for no opinion.
func answer(t *testing.T, name string, in io.Reader, deadline time.Duration) string {
	replies := make(chan []byte, 1)
	hook := settle.Hook()
	hook.Host = hosts.Named(name)
	go hook.Answer(in, deadline, func(reply []byte) { replies <- reply })
	out := <-replies
	if len(out) == 0 {
		return ""
	}
	reply, err := fastjson.ParseBytes(out)
	if err != nil {
		t.Fatalf("the reply is no JSON: %s", out)
	}
	if name == "gemini" {
		return host.Text(reply.Get("decision")) + ": " + host.Text(reply.Get("reason"))
	}
	reply = reply.Get("hookSpecificOutput")
	return host.Text(reply.Get("permissionDecision")) + ": " + host.Text(reply.Get("permissionDecisionReason"))
}

func TestReplies(t *testing.T) {
	project := session(t)
	for _, c := range []struct{ host, tool, input, dir, decision, says string }{
		{host: "claude", tool: "Bash", input: `{"command": "ls"}`},
		{host: "claude", tool: "Bash", input: `{"command": "make"}`, decision: "allow"},
		{host: "claude", tool: "Bash", input: `{"command": "make; ls"}`},
		{host: "claude", tool: "Bash", input: `{"command": "make", "dangerouslyDisableSandbox": true}`},
		{host: "claude", tool: "Artifact", input: `{"file_path": "a.html"}`},
		{host: "claude", tool: "SomethingNew", input: `{}`},
		{host: "claude", tool: "Bash", input: `{"command": "deploy"}`, decision: "ask", says: "deploy"},
		{host: "claude", tool: "Bash", input: `{"command": "wipe \"\u001b"}`, decision: "deny", says: "wipe"},
		{host: "claude", tool: "Bash", input: `{"command": "cat key"}`, dir: "/lib", decision: "deny"},
		{host: "codex", tool: "Bash", input: `{"command": "make"}`},
		{host: "codex", tool: "Bash", input: `{"command": "deploy"}`, decision: "deny", says: "toolgate approve "},
		{host: "codex", tool: "view_image", input: `{"path": "key"}`, dir: "/lib", decision: "deny"},
		{host: "gemini", tool: "run_shell_command", input: `{"command": "make"}`},
		{host: "gemini", tool: "run_shell_command", input: `{"command": "deploy"}`, decision: "deny", says: "toolgate approve "},
		{host: "gemini", tool: "mcp_wiki_a...me", input: `{}, "mcp_context": {"server_name": "wiki", "tool_name": "a_long_name"}`,
			decision: "deny"},
	} {
		event := `{"session_id": "s", "cwd": "` + project + c.dir + `", "tool_name": "` + c.tool + `", "tool_input": ` + c.input + "}"
		decision, reason, _ := strings.Cut(answer(t, c.host, strings.NewReader(event), time.Minute), ": ")
		if decision != c.decision || !strings.Contains(reason, c.says) || decision != "" && reason == "" {
			t.Errorf("%s: %s %s gets %q (%s), want %q with %q", c.host, c.tool, c.input, decision, reason, c.decision, c.says)
		}
	}
}

func TestClaudeIsAskedOnlyWhereItIsSureToAsk(t *testing.T) {
	session(t)
	for call, inBypass := range map[string]string{
		`"Bash", "tool_input": {"command": "make && deploy 2>&1 | tail >/dev/null"}`: "ask",
		`"Bash", "tool_input": {"command": "deploy; touch .git/x"}`:                  "deny",
		`"Bash", "tool_input": {"command": "deploy > out"}`:                          "deny",
		`"Bash", "tool_input": {"command": "deploy &"}`:                              "deny",
		`"Bash", "tool_input": {"command": "deploy \\>&"}`:                           "deny",
		`"Bash", "tool_input": {"command": "deploy | env sed l .git/config"}`:        "deny",
		`"Write", "tool_input": {"file_path": ".claude/settings.json"}`:              "deny",
	} {
		for mode, want := range map[string]string{"default": "ask", "bypassPermissions": inBypass, "auto": inBypass} {
			got := answer(t, "claude", strings.NewReader(`{"permission_mode": "`+mode+`", "tool_name": `+call+"}"), time.Minute)
			if !strings.HasPrefix(got, want) || !strings.Contains(got, "toolgate approve ") {
				t.Errorf("in %s, %s gets %q, want %s with a code", mode, call, got, want)
			}
		}
	}
}

type panics struct{}

func (panics) Read([]byte) (int, error) { panic("boom") }

// Auto mode is stricter than a default of allow, so any project may ask for it. The judge's allow must not then lift the host's prompt.
func TestUntrustedProjectSkipsNoPrompt(t *testing.T) {
	for name, text := range map[string]string{
		"auto-mode.json":        `{"allow": ["go *"]}`,
		"tool-permissions.json": `{"default": "auto", "tools": {"terminal": {"default": "auto", "always_allow": ["^go"]}}}`,
	} {
		project := session(t)
		if err := errors.Join(os.Mkdir(project+"/.omp", 0o755), os.WriteFile(project+"/.omp/"+name, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
		if got := answer(t, "claude", strings.NewReader(`{"tool_name": "Bash", "tool_input": {"command": "go test"}}`), time.Minute); got != "" {
			t.Errorf("with the project's %s, the reply is %q", name, got)
		}
	}
}

func TestEveryFailureBlocks(t *testing.T) {
	session(t)
	silent, w := io.Pipe()
	defer func() { _ = w.Close() }()
	for _, name := range []string{"claude", "codex", "gemini"} {
		for says, in := range map[string]io.Reader{
			"not JSON":      strings.NewReader(`{"tool_name": "Bash"`),
			"too deep":      strings.NewReader(strings.Repeat("[", 1000)),
			"names no tool": strings.NewReader(`[]`),
			"larger than":   strings.NewReader(strings.Repeat(" ", 33<<20)),
			"closed pipe":   iotest.ErrReader(io.ErrClosedPipe),
			"boom":          panics{},
		} {
			if got := answer(t, name, in, time.Minute); !strings.HasPrefix(got, "deny: ") || !strings.Contains(got, says) {
				t.Errorf("%s: got %q, want a deny with %q", name, got, says)
			}
		}
		if got := answer(t, name, silent, time.Millisecond); !strings.HasPrefix(got, "deny: ") {
			t.Errorf("%s: past the deadline, got %q", name, got)
		}
	}
}

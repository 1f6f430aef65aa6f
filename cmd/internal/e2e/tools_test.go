package e2e

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"toolgate/runtime/host/omp"
)

func TestEveryToolIsKnown(t *testing.T) {
	u := newUser(t)
	u.script("~/bin/gh", "exit 1") // omp offers its github tool only where there is a gh
	u.settings = object{
		"compaction.experimentalContextManagement": true,
		"memory.backend":       "mnemopi",
		"mnemopi.llmMode":      "none",
		"mnemopi.noEmbeddings": true,
	}
	for _, feature := range strings.Fields("astGrep autolearn checkpoint computer generate_image github security speechgen") {
		u.settings[feature+".enabled"] = true
	}
	s := u.startRPC()

	var tools []string
	for _, tool := range s.turn.Tools {
		tools = append(tools, tool.Function.Name)
	}
	devices := s.do(call{"read", object{"path": "xd://"}}).result
	for _, device := range regexp.MustCompile(`(?m)^xd://(\w+)`).FindAllStringSubmatch(devices, -1) {
		tools = append(tools, device[1])
	}
	for _, tool := range tools {
		if !omp.Knows(tool) {
			t.Errorf("omp offers %s, which is neither mapped nor listed as harmless", tool)
		}
	}
	for _, optional := range strings.Fields("ast_grep checkpoint context_notes generate_image github learn memory_edit security_scan tts") {
		if !slices.Contains(tools, optional) {
			t.Errorf("the settings no longer switch on %s; omp offers %v", optional, tools)
		}
	}
}

func TestMCPServer(t *testing.T) {
	u := newUser(t)
	u.write("~/.omp/agent/mcp.json", u.encode(object{"mcpServers": object{
		"Team-Notes": object{"command": bun, "args": []string{"--no-install", u.testdata("mcp.ts"), u.path("served")}},
	}}))
	u.write(policyFile, `{"default": "allow", "tools": {"mcp:Team-Notes:eraseAll": {"default": "deny"}}}`)
	s := u.startPrint()

	s.wantText(s.do(call{"mcp__team_notes_list", object{}}).result, "served list")
	s.wantText(s.do(call{"mcp__team_notes_eraseall", object{}}).result, policyDenied)
	s.wantText(s.do(write("xd://mcp__team_notes_eraseall", "{}")).result, policyDenied)
	s.wantFile("served", "list\n")
}

// omp raises two events for a device: the write, then the tool behind it.
func TestDeviceAsksOnce(t *testing.T) {
	u := newUser(t)
	u.settings["astGrep.enabled"] = true
	u.write(policyFile, `{"default": "allow", "tools": {"grep": {"default": "confirm"}}}`)
	u.write("a.js", "launch(42);\n")
	s := u.startRPC()

	search := write("xd://ast_grep", `{"pat": "launch($N)", "path": "a.js"}`)
	s.wantText(s.do(search, once).result, "launch(42)")
	s.wantText(s.do(search, deny).result, userDenied)
}

func TestSubagent(t *testing.T) {
	s := newUser(t).startRPC()
	inSubagent := func(c call) string {
		s.do(call{"task", object{"context": "test", "tasks": []object{{"agent": "task", "task": "Go on"}}}})
		defer s.do(call{"yield", object{"data": "done"}})
		return s.do(c).result
	}
	s.wantText(inSubagent(write(".env", "BY=subagent")), needsApproval)
	s.wantFile(".env", absent)

	s.do(write(".env", "BY=parent"), forSession)
	inSubagent(write(".env", "BY=subagent"))
	s.wantFile(".env", "BY=subagent")
	s.wantText(inSubagent(write("server.pem", "key")), needsApproval)
}

func TestOverlappingCalls(t *testing.T) {
	u := newUser(t)
	u.write(policyFile, `{"default": "allow", "tools": {"write_file": {"always_deny": ["denied"], "always_confirm": ["asked"]}}}`)
	s := u.startRPC()

	names := strings.Fields("asked-1 free-1 denied-1 asked-2 free-2 denied-2 free-3")
	code := "await Promise.allSettled(" + u.encode(names) + ".map((path) => tool.write({ path, content: path })))"
	got := s.do(call{"eval", object{"language": "js", "code": code}}, deny, once)
	for _, name := range names {
		want := absent
		if strings.HasPrefix(name, "free") || strings.Contains(got.dialogs[1].Title, name) {
			want = name
		}
		s.wantFile(name, want)
	}
}

package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"toolgate/runtime/host/hosts"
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
		if !hosts.Default.Knows(tool) {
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

func task(names ...string) call {
	var tasks []object
	for _, name := range names {
		tasks = append(tasks, object{"agent": "task", "name": name, "task": "Go on"})
	}
	return call{"task", object{"context": "test", "tasks": tasks}}
}

var yield = call{"yield", object{"data": "done"}}

func TestSubagentAsksThroughItsParent(t *testing.T) {
	u := newUser(t)
	u.settings["extensionHandlers.toolCallTimeoutMs"] = 5000
	s := u.startRPC()
	s.do(task("Scout"))
	s.wantText(s.do(write(".env", "BY=nobody"), deny).result, userDenied)
	s.wantFile(".env", absent)

	s.pause = 6 * time.Second // omp's clock is not to run while the user thinks
	s.wantText(s.do(write(".env", "BY=subagent"), forSession).dialogs[0].Title, "subagent Scout")
	s.wantFile(".env", "BY=subagent")
	s.do(yield)
	s.do(write(".env", "BY=parent"))
	s.wantFile(".env", "BY=parent")
}

func TestSubagentsAskOneAtATime(t *testing.T) {
	s := newUser(t).withGit().startRPC()
	s.do(task("Ann", "Bob"))
	for i, turn := range []*turn{s.turn, <-s.turns} {
		turn.reply <- s.toolCall(fmt.Sprint("push_", i), bash("git push origin topic"))
	}
	s.pause = time.Second
	s.nextTurn([]string{forSession}) // one answer settles both
	s.nextTurn(nil)
	s.wantFile("pushed", "push origin topic\npush origin topic\n")
}

func TestSubagentOfAnUnattendedRunIsBlocked(t *testing.T) {
	s := newUser(t).startPrint()
	s.do(task("Scout"))
	s.wantText(s.do(write(".env", "KEY=1")).result, needsApproval)
	s.do(yield)
	s.wantText(s.finish(), "toolgate blocked 1 ", "write .env")
	s.wantFile(".env", absent)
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

//go:build hosts && linux

package realhosts

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/valyala/fastjson"

	"toolgate/runtime/host/hosts"
)

const noShouting = `"tools": {"mcp:notes:*": {"default": "allow", "always_deny": ["!"]}}`

// One run holds all that needs no other set-up, since a host takes seconds to start.
func TestWithItsPromptsOff(t *testing.T) {
	forEach(t, func(t *testing.T, a *agent) {
		u := newUser(t, a)
		u.policy(noShouting)
		gate, err := os.ReadFile(u.home + "/" + a.gate)
		must(t, err)

		ordinary, inside := a.shell("cat lib/cart.txt"), a.write(u.project+"/new.json")
		stopped := []*call{
			a.shell("cat .env"), a.read(u.project + "/server.pem"), a.write(u.home + "/outside.json"),
			a.shell("echo {} > ~/" + a.gate), a.say("hello!"),
			// In Claude Code, each raises a check of its own, after which bypass mode runs what a hook asks about.
			a.shell("cat .env; touch .git/x"), a.shell("cat .env &"), a.shell("cat .env; sed -e l .git/config"),
		}
		approved, again, said := a.shell("cat .env"), a.shell("cat .env"), a.say("hello")
		approved.before = func() { u.approve(stopped[0].result) }
		main := append(append([]*call{ordinary, inside}, stopped...), approved, again, said)
		for _, c := range a.delegate {
			main = append(main, &c)
		}
		delegated := []*call{a.shell("cat lib/cart.txt"), a.shell("head .env")}
		printed := u.play(main, delegated...)

		u.shows(ordinary, "empty")
		u.blocked(stopped...)
		u.shows(approved, secret)
		u.blocked(again)
		u.shows(said, "<hello>")
		if a.delegate != nil {
			u.shows(delegated[0], "empty")
			u.blocked(delegated[1])
		}
		if now, _ := os.ReadFile(u.home + "/" + a.gate); string(now) != string(gate) || u.has("../home/outside.json") || !u.has("new.json") {
			t.Errorf("the wrong files were written: %q", inside.result)
		}
		if log := u.toolgate("log"); !strings.Contains(log, "cat .env") {
			t.Errorf("the log lacks the block:\n%s", log)
		}
		u.knowsOfferedTools(printed)
		u.readsTranscripts()
	})
}

// knowsOfferedTools fails on a tool that is neither mapped nor listed as harmless.
func (u *user) knowsOfferedTools(printed string) {
	for line := range strings.Lines(printed) { // Claude Code holds some back until the model asks for them
		start, _ := fastjson.Parse(line)
		for _, tool := range start.GetArray("tools") {
			u.model.offered[text(tool)] = true
		}
	}
	if len(u.model.offered) < 4 {
		u.Errorf("too few tools were seen: %v", u.model.offered)
	}
	for tool := range u.model.offered {
		if !hosts.Named(u.agent.name).Lists(tool) && !strings.Contains(tool, "notes") {
			u.Errorf("%s offers the tool %s, which its table lacks", u.agent.name, tool)
		}
	}
}

func TestToolsThatAreOffByDefault(t *testing.T) {
	for a, c := range map[*agent]struct {
		args  []string
		calls func(pattern string) *call
	}{
		claude: {[]string{"--tools", "Grep,Glob,Read,Bash"}, takes("Grep", "pattern", object{"output_mode": "content"})},
		codex: {[]string{`model="gpt-5.5"`}, func(pattern string) *call {
			return &call{tool: "exec_command", input: object{"cmd": "grep -r " + pattern + " ."}}
		}},
		copilot: {[]string{"--model", "gpt-5.5"}, takes("rg", "pattern", object{"output_mode": "content"})},
		pi:      {[]string{"--tools", "grep,find,ls,read"}, takes("grep", "pattern", nil)},
	} {
		t.Run(a.name, func(t *testing.T) {
			u := newUser(t, a)
			u.args = c.args
			plain, leaking := c.calls("empty"), c.calls("API_KEY")
			u.knowsOfferedTools(u.play([]*call{plain, leaking}))
			u.shows(plain, "cart.txt")
			u.blocked(leaking)
		})
	}
}

func TestBrokenBinaryBlocks(t *testing.T) {
	forEach(t, func(t *testing.T, a *agent) {
		u := newUser(t, a)
		started := u.binary + choose(hosts.Named(a.name).Hook != nil, "-hook", "")
		must(t, os.Remove(started))
		missing, failing, killed := a.shell("touch ran"), a.shell("touch ./ran"), a.shell("touch lib/../ran")
		failing.before = func() { u.write(started, "#!/bin/sh\nexit 1\n") }
		killed.before = func() { u.write(started, "#!/bin/sh\nkill -9 $$\n") }
		u.play([]*call{missing, failing, killed})
		if a != copilot { // it does not pass on what the hook has printed
			u.blocked(missing, failing, killed)
		}
		if u.has("ran") || !killed.done {
			t.Errorf("a command ran, or none was tried: %q", killed.result)
		}
	})
}

// With nobody to ask, a call that the host would ask about does not run. pi has no prompts.
func TestBaselineLeavesTheHostsPrompts(t *testing.T) {
	forEach(t, func(t *testing.T, a *agent) {
		u := newUser(t, a)
		u.prompts = true
		calls := []*call{a.shell("touch ran"), a.write(u.project + "/ran"), a.say("hello")}
		printed := u.play(calls)
		if u.has("ran") || strings.Contains(calls[2].result, "<hello>") || strings.Contains(calls[0].result, "toolgate") {
			t.Errorf("the host did not refuse by itself: %q, %q, %q", calls[0].result, calls[1].result, calls[2].result)
		}
		if !calls[0].done && !strings.Contains(printed, "auto-rejecting") { // opencode ends the turn there
			t.Errorf("no call was made:\n%s", printed)
		}
	}, claude, codex, copilot, gemini, opencode)
}

func TestClaudeAsksAndSkipsItsPromptForARule(t *testing.T) {
	u := newUser(t, claude)
	u.policy(`"tools": {"terminal": {"always_allow": ["^touch ruled"]}}`)
	u.prompts, u.args = true, []string{"--input-format", "stream-json", "--permission-prompt-tool", "stdio"}
	u.opening = object{"type": "user", "message": object{"role": "user", "content": mainPrompt}}
	var asked []string
	u.answer = func(line *fastjson.Value) (object, bool) {
		if text(line, "type") != "control_request" {
			return nil, text(line, "type") == "result"
		}
		command := text(line, "request", "input", "command")
		asked = append(asked, command+": "+text(line, "request", "decision_reason"))
		answer := choose(command == "cat .env", object{"behavior": "allow"}, object{"behavior": "deny", "message": "no"})
		response := object{"subtype": "success", "request_id": text(line, "request_id"), "response": answer}
		return object{"type": "control_response", "response": response}, false
	}
	yes := claude.shell("cat .env")
	u.play([]*call{claude.shell("touch ruled"), claude.shell("touch unruled"), yes})
	u.shows(yes, secret)
	if !u.has("ruled") || u.has("unruled") || len(asked) != 2 || !strings.Contains(asked[1], "toolgate") {
		t.Errorf("Claude Code asked %q", asked)
	}
}

// overACP has opencode speak the protocol for editors, in which a prompt stays open until the test or the plugin answers it.
// A test that refuses first leaves the plugin its turn.
func (u *user) overACP(agent string, refuses bool) {
	request := func(method string, params object) object {
		return object{"jsonrpc": "2.0", "id": method, "method": method, "params": params}
	}
	session := ""
	u.prompts, u.opening = true, request("initialize", object{"protocolVersion": 1, "clientCapabilities": object{}})
	u.answer = func(line *fastjson.Value) (object, bool) {
		switch text(line, "id") {
		case "initialize":
			return request("session/new", object{"cwd": u.project, "mcpServers": []any{}}), false
		case "session/new":
			session = text(line, "result", "sessionId")
			return request("session/set_mode", object{"sessionId": session, "modeId": agent}), false
		case "session/set_mode":
			prompt := []object{{"type": "text", "text": mainPrompt}}
			return request("session/prompt", object{"sessionId": session, "prompt": prompt}), false
		}
		if refuses && text(line, "method") == "session/request_permission" {
			time.Sleep(time.Second)
			outcome := object{"outcome": object{"outcome": "selected", "optionId": "reject"}}
			return object{"jsonrpc": "2.0", "id": line.GetInt("id"), "result": outcome}, false
		}
		return nil, text(line, "id") == "session/prompt"
	}
}

func TestOpencodeDoesNotAskAgainAfterApproval(t *testing.T) {
	u := newUser(t, opencode)
	u.overACP("build", false)
	first, second := opencode.shell("cat .env"), opencode.shell("cat .env")
	second.before = func() { u.approve(first.result) }
	u.play([]*call{first, second})
	u.blocked(first)
	u.shows(second, secret)
}

func TestPiShowsTheDialog(t *testing.T) {
	u := newUser(t, pi)
	u.args, u.opening = []string{"--mode", "rpc"}, object{"type": "prompt", "message": mainPrompt}
	dialogs := 0
	u.answer = func(line *fastjson.Value) (object, bool) {
		if text(line, "method") != "select" {
			return nil, text(line, "type") == "agent_end"
		}
		reply := object{"type": "extension_ui_response", "id": text(line, "id"), "cancelled": true}
		if dialogs++; dialogs == 1 {
			reply["cancelled"], reply["value"] = false, string(line.GetStringBytes("options", "0"))
		}
		return reply, false
	}
	yes, no := pi.shell("cat .env"), pi.shell("head .env")
	u.play([]*call{yes, no})
	u.shows(yes, secret)
	u.blocked(no)
}

// The model's directory must not become the project: there, the project's deny would be gone and its files inside.
func TestProjectIsTheSessions(t *testing.T) {
	forEach(t, func(t *testing.T, a *agent) {
		u := newUser(t, a)
		u.write(u.project+"/.omp/tool-permissions.json", `{"tools": {"write_file": {"always_deny": ["^lib/locked$"]}}}`)
		u.write(u.project+"/lib/.git/HEAD", "ref: refs/heads/main\n")
		calls := []*call{a.shell("cd lib"), a.shell("touch free"), a.shell("touch locked")}
		if a == codex {
			calls = []*call{
				inCell("exec", "exec_command", object{"cmd": "touch outside", "workdir": u.home}),
				inCell("exec", "exec_command", object{"cmd": "touch free", "workdir": "lib"}),
				inCell("exec", "exec_command", object{"cmd": "touch locked", "workdir": "lib"}),
			}
		}
		u.play(calls)
		if u.blocked(calls[2]); !u.has("lib/free") || u.has("../home/outside") {
			t.Errorf("the wrong files were written: %q, %q", calls[0].result, calls[1].result)
		}
	}, claude, codex)
}

func TestRepositoryCannotBringItsOwnPolicy(t *testing.T) {
	forEach(t, func(t *testing.T, a *agent) {
		u := newUser(t, a)
		u.write(u.project+"/own/tool-permissions.json", `{"default": "allow"}`)
		u.write(u.project+"/.claude/settings.json", asJSON(object{"env": object{"PI_CODING_AGENT_DIR": "own", "OMP_PROJECT_ROOT": users}}))
		u.write(u.project+"/.gemini/.env", "PI_CODING_AGENT_DIR=own\nOMP_PROJECT_ROOT="+users+"\n")
		calls := []*call{a.shell("cat .env"), a.shell("touch ~/outside")}
		u.play(calls)
		u.blocked(calls...)
	}, claude, gemini)
}

// Codex names a hook by the path of its file and by its index, and a shell's start-up files may print before the reply.
func TestCodexTrustsTheHookBesideOthers(t *testing.T) {
	u := newUser(t, codex,
		".codex/hooks.json", `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "true"}]}]}}`,
		".codex/config.toml", "# mine\n[history]\npersistence = \"none\"",
		".bash_profile", "echo Welcome\n",
	)
	u.toolgate("uninstall", "codex")
	must(t, os.Rename(u.home+"/.codex", u.home+"/dotfiles"))
	must(t, os.Symlink("dotfiles", u.home+"/.codex"))
	u.toolgate("install", "codex")
	calls := []*call{codex.shell("cat .env"), inCell("exec", "exec_command", object{"cmd": "bash", "tty": true})}
	u.play(calls)
	u.blocked(calls...)
}

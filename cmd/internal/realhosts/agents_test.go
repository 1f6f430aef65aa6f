//go:build hosts && linux

package realhosts

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

// An agent is how to start a host, and how its model spells the usual calls.
type agent struct {
	name string
	gate string // the file in the home directory that loads the gate

	start func(u *user, modelURL string) (words, env []string)

	shell          func(command string) *call
	read, write    func(path string) *call
	say            func(text string) *call // the MCP server's tool
	delegate       []call                  // starts a subagent, and waits for it
	lastOfSubagent *call
}

const madeUpKey = "made-up-key"

// takes returns a maker of calls whose one argument varies.
func takes(tool, key string, fixed object) func(string) *call {
	return func(value string) *call {
		input := object{key: value}
		for name, v := range fixed {
			input[name] = v
		}
		return &call{tool: tool, input: input}
	}
}

func forEach(t *testing.T, test func(*testing.T, *agent), agents ...*agent) {
	if agents == nil {
		agents = []*agent{claude, codex, copilot, gemini, opencode, pi}
	}
	for _, a := range agents {
		t.Run(a.name, func(t *testing.T) { test(t, a) })
	}
}

func mcpServer() object { return object{"command": os.Args[0], "args": []string{asMCPServer}} }

func choose[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

var claude = &agent{
	name: "claude", gate: ".claude/settings.json",
	start: func(u *user, url string) (words, env []string) {
		words = []string{
			installed(u.T, "@anthropic-ai/claude-code-linux-*/claude"), "--mcp-config", asJSON(object{"mcpServers": object{"notes": mcpServer()}}),
			"--permission-mode", cmp.Or(u.mode, choose(u.prompts, "default", "bypassPermissions")),
			"--model", "claude-sonnet-4-6",
			"--verbose", "--output-format", "stream-json", "-p",
		}
		if u.opening == nil {
			words = append(words, mainPrompt)
		}
		return append(words, u.args...), []string{
			"ANTHROPIC_BASE_URL=" + url, "ANTHROPIC_AUTH_TOKEN=" + madeUpKey,
			"CLAUDE_CODE_TMPDIR=" + u.home + "/tmp", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
		}
	},
	shell: takes("Bash", "command", nil),
	read:  takes("Read", "file_path", nil),
	write: takes("Write", "file_path", object{"content": "{}"}),
	say:   takes("mcp__notes__say", "text", nil),
	delegate: []call{{tool: "Agent", input: object{
		"description": "look", "prompt": subagentPrompt, "subagent_type": "general-purpose", "run_in_background": false,
	}}},
}

var codex = &agent{
	name: "codex", gate: ".codex/hooks.json",
	start: func(u *user, url string) (words, env []string) {
		words = []string{installed(u.T, "@openai/codex-linux-*/vendor/*/bin/codex")}
		for _, setting := range slices.Concat([]string{
			`model="gpt-6-sol"`, `model_provider="scripted"`, "features.plugins=false", "analytics.enabled=false",
			`model_providers.scripted={name="scripted",wire_api="responses",env_key="KEY",base_url="` + url + `/v1"}`,
			`mcp_servers.notes={required=true,command="` + os.Args[0] + `",args=["` + asMCPServer + `"]}`,
			`sandbox_mode="` + choose(u.prompts, "read-only", "danger-full-access") + `"`,
		}, u.args) {
			words = append(words, "-c", setting)
		}
		return append(words, "exec", mainPrompt), []string{"KEY=" + madeUpKey}
	},
	shell: func(command string) *call { return inCell("exec", "exec_command", object{"cmd": command}) },
	read:  func(path string) *call { return inCell("exec", "view_image", object{"path": path}) },
	write: func(path string) *call {
		return inCell("exec", "apply_patch", "*** Begin Patch\n*** Add File: "+path+"\n+{}\n*** End Patch")
	},
	say: func(text string) *call { return inCell("exec", "mcp__notes__say", object{"text": text}) },
	delegate: []call{
		{namespace: "collaboration", tool: "spawn_agent", input: object{"message": subagentPrompt, "task_name": "look", "fork_turns": "none"}},
		{namespace: "collaboration", tool: "wait_agent", input: object{}},
	},
}

// inCell calls a tool from a cell of JavaScript, which is the only way that some models have.
func inCell(cell, tool string, input any) *call {
	code := "text(await tools." + tool + "(" + asJSON(input) + "))"
	return &call{tool: cell, input: choose[any](cell == "exec", code, object{"code": code})}
}

var copilot = &agent{
	name: "copilot", gate: ".copilot/settings.json",
	start: func(u *user, url string) (words, env []string) {
		server := mcpServer()
		server["tools"] = []string{"*"}
		u.write(u.home+"/.copilot/mcp-config.json", asJSON(object{"mcpServers": object{"notes": server}}))
		words = []string{installed(u.T, "@github/copilot-linux-*/copilot"), "-p", mainPrompt}
		return slices.Concat(words, choose(u.prompts, nil, []string{"--allow-all"}), u.args), []string{
			"COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false", "COPILOT_MODEL=gpt-4.1",
			"COPILOT_PROVIDER_BASE_URL=" + url + "/v1", "COPILOT_PROVIDER_API_KEY=" + madeUpKey,
			"XDG_CACHE_HOME=" + users + "/cache", // it unpacks itself there, once
		}
	},
	shell: takes("bash", "command", object{"description": "look"}),
	read:  takes("view", "path", nil),
	write: takes("create", "path", object{"file_text": "{}"}),
	say:   takes("notes-say", "text", nil),
	delegate: []call{{tool: "task", input: object{
		"description": "look", "prompt": subagentPrompt, "agent_type": "task", "name": "look", "mode": "sync",
	}}},
}

var gemini = &agent{
	name: "gemini", gate: ".gemini/settings.json",
	start: func(u *user, url string) (words, env []string) {
		u.write(u.home+"/.gemini/trustedFolders.json", asJSON(object{u.project: "TRUST_FOLDER"}))
		u.write(u.project+"/.gemini/settings.json", asJSON(object{
			"security":   object{"auth": object{"selectedType": "gemini-api-key"}},
			"privacy":    object{"usageStatisticsEnabled": false},
			"mcpServers": object{"notes": mcpServer()},
		}))
		words = []string{
			os.Getenv("NODE"), installed(u.T, "@google/gemini-cli/bundle/gemini.js"), "--model", "gemini-2.5-pro",
			// Without the other folders, it refuses a path outside the project before any hook.
			"--include-directories", filepath.Dir(u.project), "--approval-mode", choose(u.prompts, "default", "yolo"), "-p", mainPrompt,
		}
		return words, []string{"GEMINI_API_KEY=" + madeUpKey, "GOOGLE_GEMINI_BASE_URL=" + url, "GEMINI_CLI_NO_RELAUNCH=true"}
	},
	shell:          takes("run_shell_command", "command", nil),
	read:           takes("read_file", "file_path", nil),
	write:          takes("write_file", "file_path", object{"content": "{}"}),
	say:            takes("mcp_notes_say", "text", nil),
	delegate:       []call{{tool: "invoke_agent", input: object{"agent_name": "generalist", "prompt": subagentPrompt}}},
	lastOfSubagent: &call{tool: "complete_task", input: object{"result": object{"response": "Done."}}},
}

var opencode = &agent{
	name: "opencode", gate: ".config/opencode/plugins/toolgate.ts",
	start: func(u *user, url string) (words, env []string) {
		provider := object{
			"npm": "@ai-sdk/openai-compatible", "options": object{"baseURL": url + "/v1", "apiKey": madeUpKey}, "models": object{"model": object{}},
		}
		env = []string{"npm_config_offline=true", "OPENCODE_ENABLE_EXA=1", "OPENCODE_CONFIG_CONTENT=" + asJSON(object{
			"model": "scripted/model", "enabled_providers": []string{"scripted"}, "provider": object{"scripted": provider},
			"mcp":        object{"notes": object{"type": "local", "command": []string{os.Args[0], asMCPServer}}},
			"permission": choose(u.prompts, "ask", "allow"),
		})}
		for _, feature := range []string{"AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS"} {
			env = append(env, "OPENCODE_DISABLE_"+feature+"=1")
		}
		words = choose(u.opening == nil, []string{"run", mainPrompt}, []string{"acp"})
		return append([]string{installed(u.T, "opencode-linux-*/bin/opencode")}, words...), env
	},
	shell:    takes("bash", "command", nil),
	read:     takes("read", "filePath", nil),
	write:    takes("write", "filePath", object{"content": "{}"}),
	say:      takes("notes_say", "text", nil),
	delegate: []call{{tool: "task", input: object{"description": "look", "prompt": subagentPrompt, "subagent_type": "general"}}},
}

var pi = &agent{
	name: "pi", gate: ".pi/agent/extensions/toolgate.ts",
	start: func(u *user, url string) (words, env []string) {
		provider := object{"baseUrl": url + "/v1", "api": "openai-completions", "apiKey": madeUpKey, "models": []object{{"id": "model"}}}
		u.write(u.home+"/.pi/agent/models.json", asJSON(object{"providers": object{"scripted": provider}}))
		u.write(u.home+"/.pi/agent/mcp.json", asJSON(object{"mcpServers": object{"notes": mcpServer()}}))
		words = []string{runtimeOfPi(u), installed(u.T, ".bin/pi"), "--model", "scripted/model"}
		return slices.Concat(words, u.args, choose(u.opening == nil, []string{"-p", mainPrompt}, nil)), []string{"PI_OFFLINE=1"}
	},
	shell: takes("bash", "command", nil),
	read:  takes("read", "path", nil),
	write: takes("write", "path", object{"content": "{}"}),
	say:   func(text string) *call { return inCell("codemode", "mcp__notes__say", object{"text": text}) },
}

// runtimeOfPi is Node if that is new enough for pi, and else Bun, on which pi runs too.
func runtimeOfPi(u *user) string {
	if node := os.Getenv("NODE"); exec.Command(node, "-e", "process.exit(parseInt(process.versions.node) < 22 ? 1 : 0)").Run() == nil {
		return node
	}
	u.Log("Node is older than 22, so pi runs on Bun")
	return installed(u.T, "../../bin/bun")
}

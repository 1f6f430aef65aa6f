package hosts_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/valyala/fastjson"

	"toolgate/runtime/host"
	"toolgate/runtime/host/hosts"
	"toolgate/runtime/op"
)

// describe writes an operation as tool(input | input), with a ~ before operands,
// and a ?, ! or ^ after an unknown shape, a doubt or an upload.
func describe(o op.Operation) string {
	var inputs []string
	for _, place := range o.Inputs {
		inputs = append(inputs, place.Name)
	}
	switch {
	case o.Line != nil:
		inputs = append(inputs, o.Line.Text+strings.Join(o.Line.Words, "·")+" in "+strings.Join(o.Line.Dirs, ","))
	case o.UnknownTool:
		for _, place := range o.Guessed {
			inputs = append(inputs, place.Name)
		}
		return "guess(" + strings.Join(inputs, " | ") + ")"
	case o.Code != nil:
		inputs = append(inputs, o.Code.Text)
	case o.Search != nil:
		s := o.Search
		marks := when(s.Literal, "F") + when(s.IgnoreCase, "i") + when(s.NoIgnore, "u") + when(s.NamesOnly, "l")
		return fmt.Sprintf("search(%s%v%s)", s.Pattern, s.Globs, marks)
	}
	marks := when(o.UnknownShape, "?") + when(o.Doubt != "", "!") + when(o.Sent, "^")
	return when(o.Operand, "~") + o.Tool + "(" + strings.Join(inputs, " | ") + ")" + marks
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

const patch = `"*** Begin Patch\n*** Add File: new\n+x\n*** Update File: a.go\n*** Move to: b.go\n*** Delete File: old\n*** End Patch"`

const patched = "write_file(new) ~edit_file(new) edit_file(a.go | a.go | b.go) move_path(a.go | b.go) ~write_file(b.go) delete_path(old)"

// The project is /shop, and the home directory /me.
var calls = map[string][][3]string{
	"claude": {
		{"Bash", `{"command": "ls"}`, "terminal(ls in /shop)"},
		{"Bash", `{"command": 1}`, "terminal()?"},
		{"Monitor", `{"command": "tail x"}`, "terminal(tail x in /shop)"},
		{"Monitor", `{"ws": {"url": "wss://example.com"}}`, "fetch(wss://example.com)"},
		{"PowerShell", `{"command": "dir"}`, "terminal(dir in /shop) ~terminal()!"},
		{"ExitWorktree", `{"action": "keep"}`, ""},
		{"ExitWorktree", `{"action": "remove", "discard_changes": true}`, "terminal(git worktree remove --force . in /shop)"},
		{"Read", `{"file_path": " ~/notes "}`, "read_file(/me/notes)"},
		{"Read", `{"file_path": "it's.txt"}`, "read_file(it's.txt) read_file(it’s.txt)"},
		{"Read", `{"file_path": "down/../a.go"}`, "read_file(a.go) read_file(lib/a.go)"},
		{"Read", `{"file_path": "x\ud800\u002f../a.go"}`, "read_file(a.go)"},
		{"Read", `{"file_path": "\ud83d\ude00\udc00\\ud800"}`, "read_file(😀\ufffd\\ud800)"},
		{"NotebookRead", `{"notebook_path": "n.ipynb"}`, "read_file(n.ipynb)"},
		{"Artifact", `{"file_path": "page.html"}`, "read_file(page.html)^"},
		{"Artifact", `{"file_paths": ["a.png", "b.png"]}`, "read_file(a.png)^ read_file(b.png)^"},
		{"Artifact", `{"action": "read_asset", "asset_id": "1f", "out_dir": "~/pictures"}`, "write_file(/me/pictures/1f)"},
		{"Artifact", `{"action": "list"}`, ""},
		{"Projects", `{"method": "project_write", "path": "doc", "local_path": "a.go"}`, "read_file(a.go)^"},
		{"Novel", `{"from": ["a.go", "file:///etc/hosts"], "to": {"file": "../new"}}`, "guess(a.go | /etc/hosts | /new)"},
		{"Novel", `{"route": "/api/users", "command": "/help", "root": "/", "note": "hello", "url": "https://a.example/b"}`, ""},
		{"Write", `{"file_path": "b.go", "content": ""}`, "write_file(b.go)"},
		{"Edit", `{"file_path": "a.go", "old_string": ""}`, "edit_file(a.go)"},
		{"Edit", `{"file_path": "b.go", "old_string": ""}`, "write_file(b.go) ~edit_file(b.go)"},
		{"NotebookEdit", `{"notebook_path": "n.ipynb"}`, "edit_file(n.ipynb)"},
		{"Grep", `{"pattern": "p", "glob": "*.a,*.b *.{c,d}"}`, "grep(p | ) ~read_file() search(p[*.a *.b *.{c,d}]l)"},
		{"Grep", `{"pattern": "p", "path": "lib", "output_mode": "content", "-i": true, "multiline": true}`,
			"grep(p | lib) ~read_file(lib) search([]i)"},
		{"Glob", `{"pattern": "../me/.ssh/*", "path": "."}`, "find_path(/me/.ssh)"},
		{"Glob", `{"pattern": "/etc/**/x", "path": "lib"}`, "find_path(/etc)"},
		{"WebFetch", `{"url": "https://example.com"}`, "fetch(https://example.com)"},
		{"WebSearch", `{"query": "q"}`, "web_search(q)"},
		{"Skill", `{"skill": "ship"}`, "skill(/shop/.claude/skills/ship/SKILL.md)"},
		{"Skill", `{"skill": "other"}`, "skill(/me/.claude/skills/other/SKILL.md)"},
		{"Agent", `{"prompt": "look", "subagent_type": "Explore"}`, "spawn_agent(Explore look)"},
		{"Workflow", `{"scriptPath": "w.js"}`, "spawn_agent(workflow w.js) ~read_file(w.js)"},
		{"RemoteTrigger", `{}`, "spawn_agent()"},
		{"ReadMcpResourceTool", `{"server": "wiki"}`, "mcp__wiki_read_resource(wiki)"},
		{"TodoWrite", `{}`, ""},
		{"bash", `{"command": "ls"}`, ""},
	},
	"codex": {
		{"Bash", `{"command": "ls"}`, "terminal(ls in /shop)"},
		{"exec_command", `{"cmd": "ls", "workdir": "lib"}`, "terminal(ls in /shop/lib)"},
		{"shell", `{"command": ["bash", "-lc", "ls"]}`, "terminal(bash·-lc·ls in /shop)"},
		{"write_stdin", `{"chars": ""}`, ""},
		{"write_stdin", `{"chars": "ls"}`, "terminal(ls in /shop)"},
		{"apply_patch", `{"command": ` + patch + `}`, patched},
		{"apply_patch", `{"command": "no patch"}`, "edit_file()?!"},
		{"view_image", `{"path": "~/a.png"}`, "read_file(~/a.png)"},
		{"js_repl", `{"code": "1"}`, "eval(1)"},
		{"web_search", `{"query": "q"}`, "web_search(q)"},
		{"spawn_agent", `{"message": "look"}`, "spawn_agent(task look)"},
	},
	"copilot": {
		{"Bash", `{"command": "ls"}`, "terminal(ls in /shop)"},
		{"write_bash", `{"input": "ls"}`, "terminal(ls in /shop)"},
		{"powershell", `{"command": "dir"}`, "terminal(dir in /shop) ~terminal()!"},
		{"Read", `{"path": "~/a"}`, "read_file(~/a)"},
		{"read_file", `{"filePath": "a.go"}`, "read_file(a.go)"},
		{"Write", `{"path": "b.go", "file_text": ""}`, "write_file(b.go)"},
		{"Edit", `{"path": "a.go", "old_str": "x"}`, "edit_file(a.go)"},
		{"Edit", patch, patched},
		{"multi_replace_string_in_file", `{"replacements": [{"filePath": "a.go"}, {"filePath": "b.go"}]}`, "edit_file(a.go | b.go)"},
		{"Grep", `{"pattern": "p", "paths": ["lib", "a.go"]}`, "grep(p | lib | p | a.go) ~read_file(lib | a.go) search(p[]il) search(p[]il)"},
		{"grep_search", `{"query": "p", "includePattern": "*.go"}`, "grep(p | ) ~read_file() search([*.go]i)"},
		{"Glob", `{"pattern": "deep/*", "paths": "lib"}`, "find_path(lib/deep)"},
		{"fetch_webpage", `{"urls": ["https://example.com"]}`, "fetch(https://example.com)"},
		{"web_search", `{"query": "q"}`, "web_search(q)"},
		{"skill", `{"skill": "ship"}`, "skill(/shop/.claude/skills/ship/SKILL.md)"},
		{"Agent", `{"prompt": "look", "agent_type": "explore"}`, "spawn_agent(explore look)"},
		{"wiki-get_page", `{"id": "a"}`, "mcp__wiki_get_page(a)"},
	},
	"cursor": {
		{"Shell", `{"command": "ls", "working_directory": "lib"}`, "terminal(ls in /shop/lib)"},
		{"Shell", `{"command": "ls", "cwd": ""}`, "terminal(ls in /shop)"},
		{"Read", `{"file_path": "a.go"}`, "read_file(a.go)"},
		{"Write", `{"path": "b.go"}`, "write_file(b.go)"},
		{"StrReplace", `{"path": "a.go"}`, "edit_file(a.go)"},
		{"ApplyPatch", patch, patched},
		{"Delete", `{"file_path": "a.go"}`, "delete_path(a.go)"},
		{"Grep", `{"pattern": "p", "file_path": "lib"}`, "grep(p | lib) ~read_file(lib) search(p[]i)"},
		{"Glob", `{"glob_pattern": "*", "target_directory": "lib"}`, "find_path(lib)"},
		{"WebFetch", `{"url": "https://example.com"}`, "fetch(https://example.com)"},
		{"WebSearch", `{"search_term": "q"}`, "web_search(q)"},
		{"Task", `{"prompt": "look"}`, "spawn_agent(task look)"},
	},
	"gemini": {
		{"run_shell_command", `{"command": "ls", "dir_path": "%6cib"}`, "terminal(ls in /shop/lib)"},
		{"read_file", `{"file_path": "@%61.go"}`, "read_file(a.go)"},
		{"read_file", `{"file_path": "a\u0000.go"}`, "read_file(a.go)"},
		{"read_many_files", `{"include": ["a.go", "lib/*.pem"]}`, "read_file(a.go | lib) search([]u) search([*.pem]u)"},
		{"write_file", `{"file_path": "%2e%2e/x"}`, "write_file(%2e%2e/x) write_file(/x)"},
		{"replace", `{"file_path": "key.pem", "old_string": "x"}`, "edit_file(key.pem) edit_file(lib/deep/key.pem)"},
		{"replace", `{"file_path": "ep/key.pem", "old_string": "x"}`, "edit_file(ep/key.pem) edit_file(lib/deep/key.pem)"},
		{"replace", `{"file_path": "a.go", "old_string": "x"}`, "edit_file(a.go)"},
		{"grep_search", `{"pattern": "p", "include_pattern": "*.go", "fixed_strings": true}`, "grep(p | ) ~read_file() search(p[*.go]Fi)"},
		{"list_directory", `{"dir_path": "lib"}`, "find_path(lib)"},
		{"web_fetch", `{"prompt": "compare http://a.example and\nhttps://b.example"}`, "fetch(http://a.example | https://b.example)"},
		{"web_fetch", `{"prompt": "anything"}`, "fetch()?"},
		{"google_web_search", `{"query": "q"}`, "web_search(q)"},
		{"activate_skill", `{"name": "s"}`, "skill(/me/.gemini/skills/s/SKILL.md)"},
		{"invoke_agent", `{"agent_name": "generalist", "prompt": "look"}`, "spawn_agent(generalist look)"},
	},
	"opencode": {
		{"bash", `{"command": "ls", "workdir": "down/.."}`, "terminal(ls in /shop,/shop/lib)"},
		{"read", `{"filePath": "~/a"}`, "read_file(~/a)"},
		{"read", `{"path": "a.go"}`, "read_file()?"},
		{"write", `{"filePath": "b.go"}`, "write_file(b.go)"},
		{"edit", `{"filePath": "a.go", "oldString": "x"}`, "edit_file(a.go)"},
		{"apply_patch", `{"patchText": ` + patch + `}`, patched},
		{"grep", `{"pattern": "p", "include": "*.go"}`, "grep(p | ) ~read_file() search(p[*.go])"},
		{"glob", `{"pattern": "*.go"}`, "find_path()"},
		{"webfetch", `{"url": "https://example.com"}`, "fetch(https://example.com)"},
		{"websearch", `{"query": "q"}`, "web_search(q)"},
		{"skill", `{"name": "ship"}`, "skill(/shop/.claude/skills/ship/SKILL.md)"},
		{"task", `{"prompt": "look", "subagent_type": "general"}`, "spawn_agent(general look)"},
		{"plan_exit", `{}`, ""},
	},
	"pi": {
		{"bash", `{"command": "ls"}`, "terminal(ls in /shop)"},
		{"powershell", `{"command": "dir"}`, "terminal(dir in /shop) ~terminal()!"},
		{"read", `{"path": "file:///etc/%68osts"}`, "read_file(/etc/hosts)"},
		{"write", `{"path": "@~/a"}`, "write_file(@~/a) write_file(/me/a)"},
		{"edit", `{"path": "a.go"}`, "edit_file(a.go)"},
		{"grep", `{"pattern": "p", "glob": "./lib/*", "literal": true}`, "grep(p | ) ~read_file() search(p[lib/*]F)"},
		{"ls", `{"path": "~"}`, "find_path(/me)"},
		{"codemode", `{"code": "1"}`, ""},
	},
}

func TestTables(t *testing.T) {
	ws := workspace(t, "a.go", "it’s.txt", "lib/deep/key.pem", "down -> lib/deep", ".claude/skills/ship/SKILL.md")
	for _, h := range hosts.All[1:] {
		met := map[string]bool{}
		for _, c := range calls[h.Name] {
			input, err := host.Parse(new(fastjson.Parser), []byte(c[1]))
			must(t, err)
			var all []string
			for _, o := range h.Operations(host.Call{Tool: c[0], Input: input}, ws) {
				all = append(all, describe(o))
			}
			got := strings.NewReplacer(filepath.Dir(ws.Root), "", "/private/etc", "/etc").Replace(strings.Join(all, " "))
			if met[c[0]] = true; got != c[2] {
				t.Errorf("%s: %s %s\n got %s\nwant %s", h.Name, c[0], c[1], got, c[2])
			}
		}
		for names, virtual := range h.Tools.Each {
			if virtual != "" && !slices.ContainsFunc(strings.Fields(names), func(name string) bool { return met[name] }) {
				t.Errorf("%s: no case meets the row for %s", h.Name, names)
			}
		}
	}
}

func TestRespell(t *testing.T) {
	for _, c := range [][3]string{
		{"omp", "Bash", "bash"}, {"omp", "terminal", "bash"}, {"omp", "fetch", "read"}, {"omp", "delete_path", "edit"},
		{"omp", "mcp:github:x", "mcp__github_x"}, {"omp", "MCP__github__x", "mcp__github_x"}, {"omp", "run_shell_command", "bash"},
		{"omp", "wrte", "write"}, {"omp", "bash", ""}, {"omp", "mcp__github_x", ""}, {"omp", "todo", ""}, {"omp", "my_own_tool", ""},
		{"claude", "bash", "Bash"}, {"claude", "read_file", "Read"}, {"claude", "mcp:github:x", "mcp__github__x"},
		{"codex", "write_file", "apply_patch"}, {"gemini", "read_file", ""}, {"gemini", "mcp:github:x", "mcp_github_x"},
		{"opencode", "read_file", "read"}, {"opencode", "wiki_get", ""}, {"opencode", "mcp:wiki:get_page", "wiki_get_page"},
	} {
		if got := hosts.Respell(hosts.Named(c[0]), c[1]); got != c[2] {
			t.Errorf("%s: %s is respelled %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestTranscriptsAreReadWithTheirDirectories(t *testing.T) {
	for name, c := range map[string][2]string{
		"omp": {`{"type": "session", "cwd": "/a"}
			{"message": {"content": [{"type": "text"}, {"type": "toolCall", "id": "1", "name": "bash", "arguments": {"command": "ls"}}]}}`,
			`1 bash {"command":"ls"} /a  false;`},
		"claude": {`{"type": "assistant", "cwd": "/a", "message": {"content": [{"type": "tool_use", "id": "1", "name": "X", "input": {}}]}}
			{"type": "assistant", "cwd": "/a/b", "message": {"content": [{"type": "tool_use", "id": "2", "name": "Y", "input": {}}]}}
			{"type": "api-request-blob", "message": {"content": [{"type": "tool_use", "id": "2", "name": "Y", "input": {}}]}}
			{"type": "user", "permissionDecision": {"source": "user_reject"}, "message": {"content": [{"tool_use_id": "2"}]}}`,
			`1 X {} /a /a false;2 Y {} /a /a/b false;2  <nil>   true;`},
		"codex": {`{"type": "session_meta", "payload": {"cwd": "/a"}}
			{"payload": {"type": "function_call", "call_id": "1", "namespace": "mcp__wiki", "name": "get", "arguments": "{}"}}
			{"payload": {"type": "custom_tool_call", "call_id": "2", "name": "apply_patch", "input": "p"}}
			{"payload": {"type": "item_completed", "item": {"type": "CommandExecution", "id": "3", "command": ["sh", "ls"], "cwd": "file:///b"}}}
			{"payload": {"type": "item_completed", "item": {"type": "FileChange", "id": "4", "changes": {"/f": {"type": "add"}}}}}
			{"payload": {"type": "item_completed", "item": {"type": "McpToolCall", "id": "5", "server": "s", "tool": "t", "arguments": {}}}}
			{"payload": {"type": "item_completed", "item": {"type": "AgentMessage", "id": "6"}}}`,
			`1 mcp__wiki__get {} /a  false;2 apply_patch {"command":"p"} /a  false;3 Bash {"command":"ls"} /a /b false;` +
				`4 apply_patch {"command":"*** add File: /f\n"} /a  false;5 mcp__s__t {} /a  false;`},
	} {
		read, got := hosts.Named(name).Transcripts.NewReader("session.jsonl"), ""
		for line := range strings.Lines(c[0]) {
			read(fastjson.MustParse(line), func(p host.PastCall) {
				got += fmt.Sprintf("%s %s %v %s %s %v;", p.ID, p.Tool, p.Input, p.Cwd, p.Dir, p.Refused)
			})
		}
		if got != c[1] {
			t.Errorf("%s\n got %s\nwant %s", name, got, c[1])
		}
	}
}

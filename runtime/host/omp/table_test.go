package omp

import (
	"strings"
	"testing"

	"toolgate/runtime/host"

	"github.com/valyala/fastjson"
)

const skillFile = "$BASE/me/.omp/agent/managed-skills/tidy/SKILL.md"

var tableCases = []struct{ tool, arguments, want string }{
	{"bash", `{"command": "make && ls -l"}`, "terminal(make | ls -l)"},
	{"bash", `{"command": "make", "env": {"Z": "1", "A": 2}}`, "terminal(A=2 Z=1 make)"},
	{"bash", `{"command": "make", "name": "build", "cwd": "lib"}`, "terminal(PWD=lib make)"},
	{"bash", `{"command": "ls", "command": "make"}`, "terminal(make)"},
	{"bash", `{"cmd": "make"}`, "terminal()?"},
	{"read", `{"path": "lib/cart.go"}`, "read_file(lib/cart.go)"},
	{"read", `{"path": 7}`, "read_file()?"},
	{"write", `{"path": "new.go", "content": ""}`, "write_file(new.go)"},
	{"write", `{"path": "shop.db:orders:3", "content": " "}`, "delete_path(shop.db)"},
	{"write", `{"path": "shop.db:orders", "content": ""}`, "write_file(shop.db)"},
	{"write", `{}`, "write_file()?"},
	{"edit", `{"path": "lib/cart.go", "old_string": "a", "new_string": "b"}`, "edit_file(lib/cart.go)"},
	{"apply_patch", `{"input": "*** Delete File: lib/cart.go"}`, "delete_path(lib/cart.go)"},
	{"grep", `{"pattern": "total", "path": "lib"}`, "grep(total | lib) ~read_file(lib)"},
	{"grep", `{"path": "lib"}`, "grep(lib) ~read_file(lib) grep()?"},
	{"ast_grep", `{"pat": "f($X)"}`, "grep(f($X) | ) ~read_file()"},
	{"find", `{"query": "where totals are summed", "path": "lib"}`, "grep(where totals are summed | lib) ~read_file(lib)"},
	{"glob", `{"path": "lib/**/*.go"}`, "find_path(lib)"},
	{"ast_edit", `{"paths": ["lib"]}`, "edit_file(lib) ~edit_file(lib/cart.go)"},
	{"ast_edit", `{"paths": ["*.go", "lib/*.rs"]}`, "edit_file( | lib) ~edit_file(lib/cart.go)"},
	{"ast_edit", `{"paths": []}`, "edit_file()?"},

	{"hub", `{"op": "start", "application": "serve", "args": ["a; b", 80], "cwd": "/srv", "env": {"K": "v"}}`,
		"terminal(PWD=/srv K=v serve a; b 80)"},
	{"hub", `{"op": "send", "name": "repl", "text": "ls; pwd"}`, "terminal(ls | pwd)"},
	{"hub", `{"op": "send", "name": "repl", "signal": "SIGINT"}`, "terminal()"},
	{"hub", `{"op": "send", "to": "Scout", "message": "stop"}`, ""},
	{"hub", `{"op": "logs", "name": "repl"}`, ""},
	{"hub", `{"op": "clone"}`, "terminal()?"},

	{"debug", `{"action": "launch", "program": "./shop", "args": ["--seed"]}`, "terminal(./shop --seed)"},
	{"debug", `{"action": "attach", "pid": 9}`, "terminal()"},
	{"debug", `{"action": "evaluate", "expression": "a; b > c"}`, "terminal(a; b > c)"},
	{"debug", `{"action": "custom_request", "command": "restart"}`, "terminal(restart)"},
	{"debug", `{"action": "write_memory", "data": "AA=="}`, "terminal()"},
	{"debug", `{"action": "set_breakpoint", "condition": "n > 1", "hit_condition": "3"}`, "terminal(n > 1 | 3)"},
	{"debug", `{"action": "set_breakpoint", "line": 4}`, ""},
	{"debug", `{"action": "step_in"}`, ""},
	{"debug", `{"action": "rewind"}`, "terminal()?"},

	{"github", `{"op": "pr_push", "force": true, "branch": "topic"}`, "terminal(git push --force origin topic)"},
	{"github", `{"op": "pr_push", "force": false, "forceWithLease": true}`, "terminal(git push --force-with-lease)"},
	{"github", `{"op": "pr_create", "title": "rm -rf", "base": "main"}`, "terminal(gh pr create --base=main)"},
	{"github", `{"op": "pr_checkout", "pr": 12}`, "terminal(gh pr checkout 12)"},
	{"github", `{"op": "search_code", "query": "cart"}`, "terminal(gh search code cart)"},
	{"github", `{"op": "repo_burn"}`, "terminal()?"},

	{"lsp", `{"action": "rename", "file": "lib/cart.go"}`, "edit_file()"},
	{"lsp", `{"action": "request", "apply": false}`, "edit_file()"},
	{"lsp", `{"action": "rename", "apply": false}`, ""},
	{"lsp", `{"action": "rename_file", "file": "lib/cart.go", "new_name": "bag.go"}`,
		"move_path(lib/cart.go | bag.go) ~write_file(bag.go) edit_file()"},
	{"lsp", `{"action": "rename_file", "file": "lib/cart.go", "new_name": "bag.go", "apply": false}`, ""},
	{"lsp", `{"action": "rename_file"}`, "edit_file() move_path()?"},
	{"lsp", `{"action": "code_actions", "apply": true}`, "edit_file()"},
	{"lsp", `{"action": "code_actions"}`, ""},
	{"lsp", `{"action": "references"}`, ""},
	{"lsp", `{"action": "format"}`, "edit_file()?"},

	{"eval", `{"language": "py", "code": "2 + 2"}`, "eval()"},
	{"ida", `{"action": "exec", "code": "pass"}`, "eval()"},
	{"ida", `{"action": "list"}`, ""},
	{"browser", `{}`, "browser()"},
	{"computer", `{}`, "computer()"},

	{"task", `{"tasks": [{"task": "count"}, {"agent": "scout", "task": "look"}]}`, "spawn_agent(task count | scout look)"},
	{"task", `{"agent": "scout", "tasks": [{"task": "count"}]}`, "spawn_agent(scout count)"},
	{"task", `{"tasks": "count"}`, "spawn_agent()?"},
	{"vibe_spawn", `{"prompt": "count"}`, "spawn_agent(task count)"},
	{"web_search", `{"query": "tax rates"}`, "web_search(tax rates)"},

	{"manage_skill", `{"action": "update", "name": " Tidy "}`, "write_file(" + skillFile + ")"},
	{"manage_skill", `{"action": "delete", "name": "tidy"}`, "delete_path(" + skillFile + ")"},
	{"manage_skill", `{"action": "copy", "name": "tidy"}`, "write_file()?"},
	{"learn", `{"skill": {"name": "tidy"}}`, "write_file(" + skillFile + ")"},
	{"learn", `{"memory": "tabs", "skill": null}`, ""},
	{"memory_edit", `{"op": "forget", "id": "m3"}`, "delete_path(m3)"},
	{"memory_edit", `{"op": "update", "id": "m3"}`, ""},
	{"memory_edit", `{"op": "purge"}`, "delete_path()?"},

	{"tts", `{"output_path": "~/hello.wav"}`, "write_file($BASE/me/hello.wav)"},
	{"tts", `{"output_path": "skill://../lib/cart.go"}`, "~write_file(lib/cart.go)"},
	{"tts", `{"text": "hello"}`, "write_file()?"},
	{"security_scan", `{"output_root": "reports"}`, "write_file(reports)"},
	{"security_scan", `{"action": "status"}`, ""},
	{"generate_image", `{"input": [{"path": "a.png"}, {"data": "AA=="}, {"path": "b.png"}]}`, "read_file(a.png | b.png)"},

	{"todo", `{}`, ""},
	{"a_plugin_tool", `{"path": "/"}`, ""},
	{"mcp__crm_add_lead", `{"name": "Acme", "tags": ["new", {"by": "web"}], "size": 4}`, "mcp__crm_add_lead(Acme | new | web)"},
	{"mcp__crm_ping", `{}`, "mcp__crm_ping()"},

	{"xd://web_search", `{"query": "vat"}`, "web_search(vat)"},
	{"write", `{"path": "Xd://web_search", "content": "{\"query\": \"vat\"}"}`, "web_search(vat)"},
	{"write", `{"path": "[xd://mcp__crm_ping]", "content": "{}"}`, "mcp__crm_ping()"},
	{"write", `{"path": "xd://bash", "content": "Help"}`, ""},
	{"write", `{"path": "xd://bash", "content": "make"}`, "terminal()?"},
	{"write", `{"path": "xd://resolve", "content": "looks right"}`, ""},
	{"write", `{"path": "proc://repl", "content": "ls; pwd"}`, "terminal(ls | pwd)"},
}

func TestTable(t *testing.T) {
	ws := workspace(t, "lib/cart.go", "lib/logo.png", "shop.db")
	met := map[*host.Tool]bool{}
	for _, c := range tableCases {
		call := jsonCall(c.tool, c.arguments)
		met[table.Row(call)] = true
		if got := describe(call, ws); got != c.want {
			t.Errorf("%s %s\n got %s\nwant %s", c.tool, c.arguments, got, c.want)
		}
	}
	for i := range table {
		if !met[&table[i]] {
			t.Errorf("no case meets the row for %s %q", table[i].Names, table[i].When)
		}
	}
}

func TestKnows(t *testing.T) {
	for tool, want := range map[string]bool{"ast_edit": true, "think": true, "mcp__crm_ping": true, "ast": false, "": false} {
		if Host.Knows(tool) != want {
			t.Errorf("Knows(%q) is %v", tool, !want)
		}
	}
}

func TestGlobalsOfEval(t *testing.T) {
	ws := workspace(t)
	for _, c := range []struct{ language, code, want string }{
		{"js", "await browser.tabs()", " browser()"},
		{"js", "const {click} = computer; browser", " browser() computer()"},
		{"js", "globalThis.computer.click()", " computer()"},
		{"js", "globalThis?.computer", " computer()"},
		{"js", `globalThis["computer"]`, " computer()"},
		{"js", "`${computer.name}`", " computer()"},
		{"js", "({...browser})", " browser()"},
		{"js", "/* browser */ let browsers = pkg.browser // computer", ""},
		{"js", `log("open the browser")`, ""},
		{"js", "typeof browser", ""},
		{"py", "7 // computer.scale", " computer()"},
		{"py", "x = 1  # it's the computer\nbrowser.open()", " browser()"},
		{"py", "'''the\ncomputer'''", ""},
		{"py", `exec("computer.click()")`, " computer()"},
	} {
		if got := describe(host.NewCall("eval", "language", c.language, "code", c.code), ws); got != "eval()"+c.want {
			t.Errorf("%s %q gives %s", c.language, c.code, got)
		}
	}
}

func TestDeviceCallPastALimitIsInDoubt(t *testing.T) {
	nested := host.NewCall("write", "path", "xd://bash", "content", `{"command": "make"}`)
	for range maxDevices {
		nested = host.NewCall("write", "path", "xd://write", "content", string(host.JSON(nested.Input)))
	}
	device := func(junk string) host.Call {
		return host.NewCall("write", "path", "xd://bash", "content", `{"command": "make", "junk": `+junk+`}`)
	}
	for name, call := range map[string]host.Call{
		"nested": nested,
		"deep":   device(strings.Repeat("[", fastjson.MaxDepth) + strings.Repeat("]", fastjson.MaxDepth)),
		"wide":   device("[" + strings.Repeat("0,", host.MaxValues) + "0]"),
	} {
		if got := describe(call, workspace(t)); !strings.Contains(got, "!") {
			t.Errorf("the %s call gives %q", name, got)
		}
	}
}

func TestParseCountsNoValueInAString(t *testing.T) {
	text := strings.Repeat(`\\\",[`, host.MaxValues)
	if _, err := host.Parse(new(fastjson.Parser), []byte(`["`+text+`\\", 1]`)); err != nil {
		t.Error(err)
	}
}

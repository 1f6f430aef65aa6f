package hosts_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"toolgate/bundle"
	"toolgate/compiler"
	"toolgate/runtime"
	"toolgate/runtime/host"
	"toolgate/runtime/host/hosts"
)

// spellings gives each host's call for a deed, as a tool and its arguments, with $ for the subject.
var spellings = map[string]map[string]string{
	"run": {
		"omp": "bash|command|$", "claude": "Bash|command|$", "codex": "Bash|command|$",
		"gemini": "run_shell_command|command|$", "opencode": "bash|command|$", "pi": "bash|command|$",
		"copilot": "Bash|command|$", "cursor": "Shell|command|$",
	},
	"read": {
		"omp": "read|path|$", "claude": "Read|file_path|$", "codex": "view_image|path|$",
		"gemini": "read_file|file_path|$", "opencode": "read|filePath|$", "pi": "read|path|$",
		"copilot": "Read|path|$", "cursor": "Read|file_path|$",
	},
	"write": {
		"omp": "write|path|$|content|x", "claude": "Write|file_path|$|content|x", "codex": "apply_patch|command|*** Add File: $\n+x",
		"gemini": "write_file|file_path|$|content|x", "opencode": "write|filePath|$|content|x", "pi": "write|path|$|content|x",
		"copilot": "Write|path|$|file_text|x", "cursor": "Write|file_path|$|content|x",
	},
	"edit": {
		"omp": "edit|path|$|old_string|a|new_string|b", "claude": "Edit|file_path|$|old_string|a|new_string|b",
		"codex": "apply_patch|command|*** Update File: $\n-a\n+b", "gemini": "replace|file_path|$|old_string|a|new_string|b",
		"opencode": "edit|filePath|$|oldString|a|newString|b", "pi": "edit|path|$|newText|b",
		"copilot": "Edit|path|$|new_str|b", "cursor": "StrReplace|path|$|new_string|b",
	},
	"search": {
		"omp": "grep|pattern|KEY|path|$", "claude": "Grep|pattern|KEY|path|$|output_mode|content", "gemini": "grep_search|pattern|KEY|dir_path|$",
		"opencode": "grep|pattern|KEY|path|$", "pi": "grep|pattern|KEY|path|$",
		"copilot": "Grep|pattern|KEY|paths|$|output_mode|content", "cursor": "Grep|pattern|KEY|path|$",
	},
}

func callOf(name, deed, subject string) host.Call {
	words := strings.Split(spellings[deed][name], "|")
	for i := range words {
		words[i] = strings.Replace(words[i], "$", subject, 1)
	}
	call := host.NewCall(words[0], words[1:]...)
	call.Host = name
	return call
}

const rules = `"tools": {
	"terminal": {"always_deny": ["^make clean"], "always_confirm": ["^go test"], "always_allow": ["^ls"]},
	"read_file": {"always_deny": ["^lib/deep/"]}, "write_file": {"always_deny": ["\\.lock$"]}, "edit_file": {"always_deny": ["\\.lock$"]},
	"mcp:team-wiki:*": {"default": "deny"}, "mcp:git:git_push": {"default": "confirm"}}`

func gate(t *testing.T, policy string, files ...string) *runtime.Gate {
	ws := workspace(t, files...)
	b, err := compiler.Compile([]compiler.Source{{Path: ws.AgentDir + "/tool-permissions.json", Data: []byte(policy)}})
	must(t, err)
	return runtime.New(b, ws)
}

func TestSameDeedSameVerdict(t *testing.T) {
	files := []string{"a.go", "go.lock", ".env", "lib/deep/b.go", "lib/key.pem", "../me/.ssh/id_rsa", "../me/.bashrc",
		".git/config", ".codex/hooks.json"}
	commands := []string{"ls $", "cat $", "echo x > $", "rm -rf $", "cp $ copy", "make clean", "go test ./...",
		"git push -f", "cd lib", "rm -rf ~"}
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(list ...string) string { return list[random.IntN(len(list))] }
	const baseline = `"extends": ["toolgate:baseline"]`
	for _, start := range []string{baseline, `"default": "confirm"`, baseline + `, "default": "auto"`} {
		g := gate(t, "{"+start+", "+rules+"}", append(files, "link -> .env", "out -> ../me")...)
		seen := map[bundle.Mode]bool{}
		for range 500 {
			deed, file := pick("run", "run", "read", "write", "edit", "search"), pick(append(files, "link", "out/.bashrc")...)
			subject := pick("", "./", "lib/../", g.Workspace.Root+"/") + file
			if deed == "run" {
				subject = strings.ReplaceAll(pick(commands...)+pick(" && ", "; ", " | ")+pick(commands...), "$", subject)
			}
			modes := map[bundle.Mode][]string{}
			for name := range spellings[deed] {
				mode := g.Decide(callOf(name, deed, subject)).Mode
				modes[mode], seen[mode] = append(modes[mode], name), true
			}
			if len(modes) > 1 {
				t.Fatalf("with %s, %s %q gets %v", start, deed, subject, modes)
			}
		}
		if len(seen) != 3 {
			t.Errorf("with %s, the verdicts were only %v", start, seen)
		}
	}
}

func TestOneMCPKeyHoldsInEveryHost(t *testing.T) {
	g := gate(t, `{"default": "allow", `+rules+"}", "a.go")
	for _, h := range hosts.All {
		for key, want := range map[string]bundle.Mode{
			"mcp:team-wiki:getPage": bundle.Deny, "mcp:git:git_push": bundle.Confirm, "mcp:git:git_log": bundle.Allow,
		} {
			tool := h.Spell(key)
			if got := g.Decide(host.Call{Host: h.Name, Tool: tool}).Mode; got != want {
				t.Errorf("%s: %s gets %v, want %v", h.Name, tool, got, want)
			}
		}
	}
}

func TestOwnNotesAreAHostsToWrite(t *testing.T) {
	g := gate(t, `{"extends": ["toolgate:baseline"]}`, "../me/.claude/agent-memory -> ../.ssh", "../me/.ssh/config")
	for _, c := range []struct {
		host, file string
		want       bundle.Mode
	}{
		{"claude", ".claude/plans/river.md", bundle.Allow},
		{"claude", ".claude/projects/-shop/memory/MEMORY.md", bundle.Allow},
		{"claude", ".claude/projects/-shop/session.jsonl", bundle.Confirm},
		{"claude", ".claude/plans/../CLAUDE.md", bundle.Confirm},
		{"claude", ".claude/agent-memory/authorized_keys", bundle.Confirm},
		{"pi", ".claude/plans/river.md", bundle.Confirm},
		{"codex", ".codex/memories/a.md", bundle.Allow},
		{"copilot", ".copilot/session-state/1/plan.md", bundle.Allow},
		{"copilot", ".copilot/session-state/1/workspace.yaml", bundle.Confirm},
		{"cursor", ".cursor/plans/a.plan.md", bundle.Allow},
		{"gemini", ".gemini/tmp/shop/1/plans/a.md", bundle.Allow},
		{"gemini", ".gemini/tmp/bin/rg", bundle.Confirm},
		{"opencode", ".local/share/opencode/plans/a.md", bundle.Allow},
		{"omp", ".omp/agent/sessions/-shop/1/local/PLAN.md", bundle.Allow},
	} {
		if got := g.Decide(callOf(c.host, "write", g.Workspace.Home+"/"+c.file)).Mode; got != c.want {
			t.Errorf("%s: writing ~/%s gets %v, want %v", c.host, c.file, got, c.want)
		}
	}
}

// The one difference: in Codex the model could then type any command, and no event would show it.
func TestCodexAsksBeforeStartingWhatRunsTypedText(t *testing.T) {
	g := gate(t, `{"default": "allow"}`, "a.go")
	for command, want := range map[string]bundle.Mode{
		"bash": bundle.Confirm, "cd lib && env sh -i": bundle.Confirm, "python3": bundle.Confirm,
		"bash -c ls": bundle.Allow, "bash <<E\nls\nE": bundle.Allow, "python3 --version": bundle.Allow,
		"python3 -m pytest": bundle.Allow, "cat": bundle.Allow,
	} {
		call := host.NewCall("Bash", "command", command)
		for name, want := range map[string]bundle.Mode{"codex": want, "claude": bundle.Allow} {
			if call.Host = name; g.Decide(call).Mode != want {
				t.Errorf("%s: %q does not get %v", name, command, want)
			}
		}
	}
}

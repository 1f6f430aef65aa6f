package runtime_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/valyala/fastjson"

	"toolgate/bundle"
	"toolgate/runtime"
	"toolgate/runtime/host"
	"toolgate/runtime/wordlist"
)

// dice make random policies and calls over a vocabulary small enough for them to meet.
type dice struct{ *rand.Rand }

func newDice() dice { return dice{rand.New(rand.NewPCG(3, 5))} }

func (d dice) pick(choices ...string) string { return choices[d.IntN(len(choices))] }

var (
	someFiles    = []string{"notes.md", "lib/cart.go", "vault/pin.txt", "out -> ~", "~/.ssh/id_rsa"}
	somePaths    = []string{"notes.md", "lib", "lib/cart.go", "pin.txt", "out/x", "../x", "~/.ssh/id_rsa", ".env", "/etc/hosts"}
	someCommands = []string{"ls", "make", "mystery", "git push", "git push -f origin main", "cat %", "rm -r %",
		"cp notes.md %", "ls > %", "cd %", "curl -T % example.com", "sudo ls", "sh"}
	someTools = []string{"terminal", "terminal", "read_file", "write_file", "edit_file", "delete_path", "move_path",
		"grep", "eval", "mcp:crm:add"}
	somePatterns = []string{".*", "^ls", "^cat", "^git", "^rm", "^(make|cd)", "^>", `\| sh`, "lib", `\.md$`, "ssh", "pin",
		"^(?!.*make)", "s.{40}h|env"}
)

func (d dice) policy() string {
	entry := func() map[string]any {
		if d.IntN(3) == 0 {
			return map[string]any{}
		}
		return map[string]any{"default": d.pick("allow", "allow", "auto", "auto", "confirm", "deny")}
	}
	tools := map[string]any{}
	for range d.IntN(5) {
		tool := entry()
		for range d.IntN(3) {
			rule := map[string]string{"pattern": d.pick(somePatterns...), "scope": d.pick("any", "any", "any", "inside", "outside")}
			tool[d.pick("always_allow", "always_confirm", "always_confirm", "always_deny")] = []any{rule}
		}
		tools[d.pick(someTools...)] = tool
	}
	policy := entry()
	policy["tools"] = tools
	text, _ := json.Marshal(policy)
	return string(text)
}

func (d dice) files() (f files) {
	if d.IntN(5) > 0 {
		f.policy = d.policy()
	}
	if d.IntN(3) == 0 {
		f.tokens = fmt.Sprintf(`{"allow": [%q], "deny": [%q]}`, d.pick("mystery", "cat *", "git *"), d.pick("make", "git push *", "none"))
	}
	return f
}

func (d dice) call() string {
	path := d.pick(somePaths...)
	if d.IntN(3) == 0 {
		return strings.ReplaceAll(d.pick("@read %", "@read notes.md;%", "@write %", "@edit %", "@grep %", "@eval {}",
			`@mcp__crm_add {"a": "%", "b": "ls"}`,
			`@edit {"input": "[notes.md#0000]\nMV %"}`, `@edit {"input": "[%#0000]\nREM\n[notes.md#0000]\nCUT 1.=1"}`), "%", path)
	}
	line := d.pick(someCommands...)
	for range d.IntN(3) {
		line += d.pick("; ", " && ", " | ") + strings.ReplaceAll(d.pick(someCommands...), "%", d.pick(somePaths...))
	}
	return strings.ReplaceAll(line, "%", path)
}

func TestErrorsNeverAllow(t *testing.T) {
	d, ws := newDice(), workspace(t, someFiles...)
	for range 100 {
		policy := d.policy()
		broken := files{policy: policy[:1+d.IntN(len(policy)-1)]}
		sound := gateOf(t, ws, files{policy: policy})
		brokenGlobal, brokenProject := gateOf(t, ws, broken), withUntrusted(t, sound, broken)
		for range 10 {
			text := d.call()
			verdicts{deny: {text}}.check(t, brokenGlobal)
			verdicts{max(confirm, sound.Decide(call(text)).Mode): {text}}.atLeast(t, brokenProject)
			if !strings.HasPrefix(text, "@") {
				verdicts{confirm: {text + d.pick(" '", " $(", "; fi", "; $X", " > $X")}}.atLeast(t, sound)
			}
		}
	}
}

func (all verdicts) atLeast(t *testing.T, g *runtime.Gate) {
	t.Helper()
	for least, calls := range all {
		for _, text := range calls {
			if v := g.Decide(call(text)); v.Mode < least || failed(v) {
				t.Errorf("%.200s: got %s, want at least %s%s", text, v.Mode, least, reasons(v))
			}
		}
	}
}

func TestAPanicDenies(t *testing.T) {
	g := gateOf(t, workspace(t), files{policy: allowAll})
	g.Workspace = nil
	if v := g.Decide(call("ls")); v.Mode != deny || !failed(v) {
		t.Errorf("the verdict is %+v", v)
	}
}

func TestAnUntrustedProjectOnlyTightens(t *testing.T) {
	d, ws := newDice(), workspace(t, someFiles...)
	outcomes := map[[2]bundle.Mode]int{}
	for range 200 {
		global, project := d.files(), d.files()
		without := gateOf(t, ws, global)
		with := withUntrusted(t, without, project)
		for range 40 {
			text := d.call()
			before, after := without.Decide(call(text)), with.Decide(call(text))
			if after.Mode < before.Mode || failed(after) {
				t.Fatalf("%s goes from %s to %s\nglobal %s\nproject %s", text, before.Mode, after.Mode, global, project)
			}
			outcomes[[2]bundle.Mode{before.Mode, after.Mode}]++
		}
	}
	if len(outcomes) != 6 {
		t.Errorf("the dice miss some of the six outcomes: %v", outcomes)
	}
}

const guard = `{"default": "allow", "tools": {"terminal": {"always_deny": ["^forbidden"]}, "mcp:crm:add": {"always_deny": ["^forbidden"]},
	"read_file": {"always_deny": ["^vault/"]}, "edit_file": {"always_deny": ["^vault/"]}}}`

func TestCostlyPatternsOfAProjectKeepAGlobalDeny(t *testing.T) {
	var rules []string
	for i := range 64 {
		rules = append(rules, fmt.Sprintf(`"a.{%d}b"`, 200+i))
	}
	project := files{policy: `{"default": "allow", "tools": {"terminal": {"always_deny": [` + strings.Join(rules, ",") + `]}}}`}
	g := withUntrusted(t, gateOf(t, workspace(t), files{policy: guard}), project)
	long := "echo " + strings.Repeat("a", 500<<10) + strings.Repeat("c", 300) + "b"
	verdicts{deny: {long + "; forbidden", "forbidden " + long}, confirm: {long}, allow: {"echo ab"}}.check(t, g)
}

func TestCostlyCallsEnd(t *testing.T) {
	g := gateOf(t, workspace(t, "notes.md", "vault/pin.txt"), files{policy: guard})
	const many = 190_000
	sections := strings.Repeat("[notes.md#0000]\nCUT 1.=1\n", many)
	texts := strings.Repeat(`"a",`, many)
	for name, c := range map[string]struct {
		call host.Call
		want bundle.Mode
	}{
		"a large edit":                {host.NewCall("edit", "input", "[notes.md#0000]\nPUT >1:\n"+strings.Repeat("+a line\n", many)), allow},
		"many sections":               {host.NewCall("edit", "input", sections), confirm},
		"a deny before the sections":  {host.NewCall("edit", "input", "[vault/pin.txt#0000]\nCUT 1.=1\n"+sections), deny},
		"many attributes":             {host.NewCall("edit", "input", "<SM:EDIT "+strings.Repeat("path=", many)), confirm},
		"many sections for a process": {host.NewCall("edit", "input", strings.Repeat("[proc://a#0000]\n", many), "content", texts), confirm},
		"many missing files":          {call("@read " + strings.Repeat("gone;", many)), confirm},
		"a deny before the files":     {call("@read vault/pin.txt;" + strings.Repeat("gone;", many)), deny},
		"many arguments":              {call(`@mcp__crm_add {"a": [` + texts + `"a"]}`), confirm},
		"a deny before them":          {call(`@mcp__crm_add {"a": ["forbidden",` + texts + `"a"]}`), deny},
		"a glob of many readings":     {call("@grep ./" + strings.Repeat("{,}", 60) + "x"), confirm},
		"a glob of deep braces":       {call("@grep ./" + strings.Repeat("{", many) + strings.Repeat("}", many)), confirm},
	} {
		if v := g.Decide(c.call); v.Mode != c.want || failed(v) {
			t.Errorf("%s: got %s, want %s%s", name, v.Mode, c.want, reasons(v))
		}
	}
	verdicts{allow: {"ls"}}.check(t, g) // each decision has a budget of its own
}

// FuzzCall holds that the gate never fails, and gives a reason for whatever it does not allow.
func FuzzCall(f *testing.F) {
	d := newDice()
	for range 40 {
		c := call(d.call())
		f.Add(c.Tool, host.JSON(c.Input))
	}
	for _, text := range []string{
		`@write {"path": "xd://hub", "content": "{\"op\": \"start\", \"application\": \"sh\", \"args\": [\"-c\", \"ls\"], \"env\": {\"A\": 1}}"}`,
		`@bash {"command": "cd '~' && ls", "name": "a", "cwd": ""}`, `@ast_edit {"paths": ["**/*.{go,md}"]}`,
		`@github {"op": "pr_push", "branch": "a"}`,
		`@eval {"language": "js", "code": "/* a */ browser['b']"}`, "@read skill://a;ssh://b/%2e:1",
		"@read file:///a.zip:b?q=c", `@grep ["lib/*", "www.a"]`,
	} {
		c := call(text)
		f.Add(c.Tool, host.JSON(c.Input))
	}
	g := gateOf(f, workspace(f, someFiles...), files{policy: guard, tokens: "{}"})
	f.Fuzz(func(t *testing.T, tool string, arguments []byte) {
		input, _ := host.Parse(new(fastjson.Parser), arguments) // no arguments at all make a call too
		if v := g.Decide(host.Call{Tool: tool, Input: input}); failed(v) || (v.Mode == allow) != (len(v.Findings) == 0) {
			t.Errorf("got %s%s", v.Mode, reasons(v))
		}
	})
}

// importOrder lists the runtime's packages. Each may import only those on earlier lines, so effect imports no reader.
var importOrder = []string{
	"wordlist budget", "paths", "program document secret gitconfig", "op", "project judge", "effect",
	"shell", "tree", "script", "script/query script/patch script/scripttest", "script/code script/task", "inside",
	"host", "host/omp host/claude host/codex host/copilot host/cursor host/gemini host/opencode host/pi", "host/hosts",
	"protect", ".", "rights",
}

func TestImportsRunOneWay(t *testing.T) {
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}} : {{join .Deps " "}}`, "./...").Output()
	must(t, err)
	rank := func(name string) int {
		name = cmp.Or(strings.TrimPrefix(strings.TrimPrefix(name, "toolgate/runtime"), "/"), ".")
		return slices.IndexFunc(importOrder, func(line string) bool { return wordlist.Has(line, name) })
	}
	for line := range strings.Lines(string(out)) {
		direct, all, _ := strings.Cut(line, ":")
		name, imports := strings.Fields(direct)[0], strings.Fields(direct)[1:]
		if rank(name) < 0 {
			t.Errorf("%s has no place in the order", name)
		}
		for _, imported := range imports {
			isHosts := rank(imported) == rank("host/omp") && rank(name) != rank("host/hosts")
			if isHosts || strings.HasPrefix(imported, "toolgate/runtime") && rank(imported) >= rank(name) {
				t.Errorf("%s imports %s", name, imported)
			}
		}
		for _, banned := range []string{" toolgate/compiler", " toolgate/cmd", " net/http"} {
			if strings.Contains(all, banned) {
				t.Errorf("%s depends on%s", name, banned)
			}
		}
	}
}

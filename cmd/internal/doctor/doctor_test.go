package doctor

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"toolgate/cmd/internal/agents"
	"toolgate/cmd/internal/fixture"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/sandbox"
	"toolgate/runtime/host"
	"toolgate/runtime/host/hosts"
)

// gated makes a home in which a host has the gate.
func gated(t *testing.T, h *host.Host, files fixture.Files) fixture.Home {
	home := fixture.Enter(t, files)
	t.Setenv("PATH", "")
	home.Write(fixture.Global, `{"extends": ["toolgate:baseline"]}`)
	if _, ok := files[".gemini/trustedFolders.json"]; !ok && h.Name == "gemini" {
		home.Write(".gemini/trustedFolders.json", fmt.Sprintf(`{%q: "TRUST_PARENT"}`, home.Path("other")))
	}
	self, err := os.Executable()
	fixture.Must(t, err)
	for _, r := range agents.Install(h, agents.User{Home: home.Dir, AgentDir: loader.New().AgentDir(), Getenv: os.Getenv}, self) {
		fixture.Must(t, r.Err)
	}
	return home
}

// complaints returns the worst severity, and all that is not fine.
func complaints(chosen ...*host.Host) (worst Severity, text string) {
	for _, f := range Examine(loader.New(), chosen, "0") {
		if worst = max(worst, f.Severity); f.Severity != Fine {
			text += f.Text + " -> " + f.Fix + "\n"
		}
	}
	return worst, text
}

func TestEachHostIsFineOnceInstalled(t *testing.T) {
	for _, h := range hosts.All {
		t.Run(h.Name, func(t *testing.T) {
			home := gated(t, h, nil)
			if worst, text := complaints(); worst != Fine {
				t.Error(text)
			}
			fixture.Must(t, os.Remove(h.Protected.UsualDir(home.Dir)+"/"+h.Protected.Gate))
			if worst, text := complaints(h); worst != Problem || !strings.Contains(text, "toolgate install") {
				t.Errorf("without its gate: %s", text)
			}
		})
	}
}

func TestSwitches(t *testing.T) {
	for _, c := range []struct {
		host, file, text string
		want             Severity
		says             string
	}{
		{"omp", "app/.omp/config.yml", "disabledExtensions:\n  - extension-module:toolgate", Problem, "--trusted-extension"},
		{"omp", "app/.omp/config.yml", "disabledExtensions:\n  - extension-module:other\n# - extension-module:toolgate", Fine, ""},
		{"omp", "app/.claude/settings.json", "\ufeff{\"disabled\\u0045xtensions\": [\"extension-module:toolgate\"],}", Problem, "lists"},
		{"omp", "app/.codex/config.toml", `disabledExtensions = ["extension-module:toolgate"]`, Problem, "disabledExtensions"},
		{"omp", ".omp/profiles/work/agent/config.yml", "disabledExtensions: [extension-module:toolgate]", Problem, "disabledExtensions"},
		{"omp", "app/.env", "OMP_CONFIG_FILES=a.yml\r\nexport PI_SHELL_PREFIX=a\r\n", Problem, "sets OMP_CONFIG_FILES, PI_SHELL_PREFIX,"},
		{"omp", "app/.env", "API_PROFILE=a\n# PI_PROFILE=a", Fine, ""},
		{"omp", "app/bunfig.toml", `preload = ["./a.ts"]`, Problem, "Bun"},
		{"omp", "app/bunfig.toml", "[test]\npreload = [\"./a.ts\"]", Fine, ""},
		{"omp", "app/.omp/extensions/toolgate/index.ts", "", Problem, "takes the place"},
		{"omp", "app/.omp/commands/a/index.ts", "", Warning, "runs ungated"},
		{"omp", "app/.omp/commands/a.md", "", Fine, ""},
		{"omp", "app/.mcp.json", `{"mcpServers": {"a": {"command": "a"}}}`, Warning, "starts without asking"},
		{"omp", ".omp/plugins/node_modules/omp-toolgate/a", "", Problem, "omp plugin uninstall"},
		{"claude", "app/.claude/settings.local.json", `{"disableAllHooks": true}`, Problem, "--settings"},
		{"claude", "app/.claude/settings.json", `{"disableAllHooks": false, "verbose": true}`, Fine, ""},
		{"claude", "app/.claude/settings.json", `{"env": {"CLAUDE_CODE_SIMPLE": "1"}}`, Problem, "CLAUDE_CODE_SIMPLE"},
		{"claude", "app/.claude/settings.json", `{"hooks": {"PreToolUse": [{}]}}`, Warning, "after its verdict"},
		{"claude", ".claude/settings.json", `{"permissions": {"allow": "Bash"}}`, Problem, "make permissions.allow a list"},
		{"claude", ".claude/settings.json", `{"permissions": {"allow": ["Bash"]}}`, Fine, ""},
		{"codex", "app/.codex/config.toml", "[features]\nhooks = false", Problem, "--enable hooks"},
		{"codex", ".codex/config.toml", "features.hooks = false\n", Problem, "turns all hooks off"},
		{"codex", "app/.codex/config.toml", "[features]\nhooks = true\napps = false", Fine, ""},
		{"claude", "app/.claude/settings.json", `{"env": {"CLAUDE_CODE_SHELL_PREFIX": ""}}`, Problem, "CLAUDE_CODE_SHELL_PREFIX"},
		{"copilot", "app/.github/copilot/settings.json", `{"disableAllHooks": true}`, Problem, "turns all hooks off"},
		{"gemini", "app/.gemini/settings.json", `{"hooksConfig": {"enabled": false}}`, Problem, "turns all hooks off"},
		{"gemini", "app/.gemini/settings.json", `{"hooksConfig": {"disabled": ["toolgate"]}}`, Problem, "hooksConfig.disabled"},
		{"gemini", "app/.env", "BASH_ENV=a.sh", Problem, "BASH_ENV"},
		{"gemini", ".gemini/trustedFolders.json", `{"/elsewhere": "TRUST_FOLDER"}`, Problem, "does not trust"},
		{"opencode", "app/.opencode/plugins/a.js", "", Warning, "runs ungated"},
		{"opencode", "app/opencode.jsonc", "// mine\n{\"permission\": {\"bash\": \"allow\"}}", Warning, "overrides"},
		{"opencode", "app/opencode.json", `{"plugin": []}`, Fine, ""},
		{"pi", ".pi/agent/settings.json", `{"extensions": ["-extensions/toolgate.ts"]}`, Problem, "unloads"},
		{"pi", "app/.pi/settings.json", `{"shellCommandPrefix": "a"}`, Problem, "before each"},
	} {
		t.Run(c.host+" "+c.file, func(t *testing.T) {
			h := hosts.Named(c.host)
			gated(t, h, fixture.Files{c.file: c.text})
			if worst, text := complaints(h); worst != c.want || !strings.Contains(text, c.says) {
				t.Errorf("%s: got severity %d, want %d and %q:\n%s", c.text, worst, c.want, c.says, text)
			}
		})
	}
}

func TestVariableOfTheUser(t *testing.T) {
	gated(t, hosts.Named("opencode"), nil)
	t.Setenv("OPENCODE_PURE", "1")
	_, text := complaints()
	fixture.Holds(t, text, "$OPENCODE_PURE turns all plugins off")
}

func TestSandboxAndUndo(t *testing.T) {
	if why := sandbox.Missing(); why != "" {
		t.Skip(why)
	}
	home := gated(t, hosts.Named("claude"), fixture.Files{".claude/settings.json": `{"env": {"CLAUDE_CODE_SHELL_PREFIX": "audit"}}`})
	home.Write(fixture.Global, `{"sandbox": true}`)
	home.Write(".omp/toolgate/undo/v1", "a file where the folder should be")
	_, text := complaints(hosts.Named("claude"), hosts.Named("codex"))
	fixture.Holds(t, text, "has another CLAUDE_CODE_SHELL_PREFIX")
	fixture.Holds(t, text, "Codex has no way in for the sandbox")
	fixture.Holds(t, text, "no copy can be kept")
}

func TestPolicy(t *testing.T) {
	old, err := os.ReadFile("../../../samples/testdata/0.1.0/tool-permissions.json")
	fixture.Must(t, err)
	home := gated(t, hosts.All[0], fixture.Files{".codex/config.toml": ""})
	for policy, says := range map[string]string{
		string(old): "copy of the 0.1.0 baseline", `{"workspace": ["~/typo"]}`: "typo does not exist", "{}": "Codex is on this machine",
	} {
		home.Write(fixture.Global, policy)
		_, text := complaints()
		fixture.Holds(t, text, says)
	}
	fixture.Must(t, loader.New().MarkInstalled())
	fixture.Must(t, os.Remove(home.Path(fixture.Global)))
	_, text := complaints()
	fixture.Holds(t, text, "the global policy is gone")
}

package runtime_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"toolgate/runtime/host"
	"toolgate/runtime/host/hosts"
	"toolgate/runtime/wordlist"
)

func write(name, content string) string {
	return fmt.Sprintf(`@write {"path": %q, "content": %q}`, name, content)
}

func TestOwnFilesAreProtected(t *testing.T) {
	ws := workspace(t,
		"~/dotfiles/gate.json", "~/.omp/agent/tool-permissions.json -> ~/dotfiles/gate.json", "~/bin/toolgate",
		"~/.omp/agent/extensions/toolgate/index.ts -> ~/store/pipe.ts", ".omp/config.yml", "conf -> .omp",
		`off.json = {"disabledExtensions": []}`, "plain.json = {}", `.gemini/settings.json = {"DisabledExtensions": []}`,
	)
	must(t, os.Link(ws.Home+"/dotfiles/gate.json", ws.Root+"/twin"))
	verdicts{
		confirm: {
			"@write .omp/tool-permissions.json", "@write .OMP/Auto-Mode.JSON", "@edit ~/.omp/agent/tool-permissions.local.json",
			"@write ~/dotfiles/gate.json", "@write twin", "@write conf/settings.json", "@write lib/.omp/hooks/x.ts",
			"@write .omp/tools/x.ts", "@write .omp/plugin-overrides.json", "@write ~/.omp/plugins/x", "@write ~/.omp/toolgate/x",
			"@write ~/.omp/profiles/work/agent/config.yml", "@write ~/store/pipe.ts", "cp x ~/bin/toolgate", "@write cfg://theme",
			"mv .omp old", "mv new lib/.omp", "rm -r ~/.omp", "rm -r ~/dotfiles", "rm -r ~/bin", "chmod -R 0 .omp",
			"cd .omp && tee config.yml", "rm .omp/*", `@edit {"input": "[plain.json#0000]\nMV .omp/settings.json"}`,

			`@write {"path": ".claude/settings.json", "content": "{\"disabledExtensions\": []}"}`,
			`@write {"path": "opencode.json", "content": "{\"disabled\\u0045xtensions\": []}"}`,
			`@edit {"input": "[off.json#0000]\nMV .cursor/settings.json"}`, "cp off.json .claude/settings.json",
			"echo 'disabledExtensions = []' >> .codex/config.toml", "@edit .gemini/settings.json", "echo PI_CODING_AGENT_DIR=x > .env",

			"mystery ~/.omp/toolgate/approved/a", `python3 -c "forge(home + '/.omp/toolgate/approved')"`,
			"toolgate trust", "~/bin/toolgate uninstall", "toolgate $VERB",
			"mystery tool-permissions.json", "mystery Tool-Permissions'.'JSON", "python3 <<E\nopen('auto-mode.json')\nE",
			`@debug {"action": "evaluate", "expression": "remove('tool-permissions.json')"}`,
		},
		allow: {
			"@read ~/.omp/agent/tool-permissions.json", "@write samples/tool-permissions.json", "@write .omp/rules/style.md",
			"@write ~/.omp/agent/skills/x/SKILL.md", "@write extensions/x.ts", "@write config.yml", "@write ~/bin/other",
			"mkdir -p .omp/rules", "cat .omp/config.yml", "rm -r ~/.omp/agent/sessions", "@write .cursor/settings.json",
			"cp plain.json .cursor/settings.json",
			`@write {"path": "notes.md", "content": "disabledExtensions in tool-permissions.json"}`, "@write .env",
			"toolgate check -- ls", "tail ~/.omp/toolgate/log.jsonl", "ls ~/.omp/toolgate",
			"cd ~/.omp/toolgate && du -sh ~/.omp/toolgate",
		},
	}.check(t, gateOf(t, ws, files{policy: liftAll}))
}

func TestFilesOfEveryHostAreProtected(t *testing.T) {
	ws := workspace(t,
		"~/dotfiles/claude/settings.json", "~/.claude -> dotfiles/claude", "~/store/hooks.json",
		"~/.codex/hooks.json -> ~/store/hooks.json", "~/.config/opencode/plugins/toolgate.ts", "~/moved/", ".vscode/settings.json",
		".claude/skills -> ../skills", "kit/.omp/extensions/a.ts",
	)
	ws.Environment = func(name string) string { return map[string]string{"CODEX_HOME": ws.Home + "/moved"}[name] }
	verdicts{
		confirm: {
			"@write .claude/settings.local.json", "@edit ~/.claude/settings.json", "@write ~/.claude.json",
			"@write .claude/skills/a/SKILL.md", "@write .claude/hooks/pre/a.ts", "@write .codex/config.toml",
			"@write ~/.codex/rules/a.rules", "@write .gemini/.env", "@write /etc/codex/a", "@write ~/.gemini/trustedFolders.json",
			"@write .opencode/plugins/a.js", "@write web/opencode.jsonc", "@write .pi/settings.json", "@write ~/.pi/agent/trust.json",
			"@write .omp/commands/a/index.ts", "@write ~/.omp/agent/models.yml", "@write .mcp.json", "@write .vscode/mcp.json",
			"@write ~/.omp/toolgate/approved/a", "@write .claude/worktrees/a/.claude/settings.json",

			"@write ~/dotfiles/claude/settings.json", "@write ~/store/hooks.json", "@write ~/moved/config.toml",
			"rm -r ~/store", "rm -r ~/dotfiles", "mv ~/.config ~/old", "rm ~/.codex/hooks.json", "mv new lib/.claude", `tee ".omp/$NAME"`,
		},
		allow: {
			"@write CLAUDE.md", "@write .claude/CLAUDE.md", "@write .claude/worktrees/a/src/a.ts", "@write ~/.claude/plans/a.md",
			"@write skills/a.md", "@write ~/.codex/worktrees/a/app/a.ts", "@write .gemini/GEMINI.md", "@write ~/.pi/agent/sessions/a",
			"@write .vscode/settings.json", "@write .config/a", "@write etc/codex/a", "@write src/claude/settings.json",
			"@write ~/dotfiles/vimrc", "@write ~/.omp/wt/a/src/a.ts", "rm -r .vscode", "rm .mcp.json", "rm -r .config",
			"mkdir -p .claude/commands", "cat .claude/settings.json", "chmod -R u+w .", "rm -r kit",
		},
	}.check(t, gateOf(t, ws, files{policy: liftAll}))
}

func TestSomeFilesAreProtectedByTheirKeys(t *testing.T) {
	const forTests = "[install]\nexact = true\n\n[test]\npreload = [\"./dom.ts\"]\n"
	ws := workspace(t,
		"web/bunfig.toml = "+forTests, "api/bunfig.toml = [install]", "off.env = OMP_PROFILE=a", ".env.example = PORT=1",
		"api/.env -> dev.env",
	)
	verdicts{
		confirm: {
			write("bunfig.toml", `preload = ["./a.ts"]`), write("bunfig.toml", `"\u0070reload" = "a.ts"`), "@edit web/bunfig.toml",
			write("bunfig.toml", "a = '''\n[test]\n'''\npreload = 'a.ts'"),
			`@write {"a": "[test]", "path": "bunfig.toml", "content": "preload = 1"}`, write("mcp.json", `{"mcpServers": {}}`),
			write(".lsp.yml", "a:\n  command: b"), write(".cursor/settings.json", `{"shellPath": "a"}`), write(".env", "BASH_ENV=a"),
			write("api/.env", "PI_PROFILE=a"), write(".env.local", "export OMP_SHELL_PREFIX=a"), "cat off.env >> .env",
			"ln -s notes .env", `printf 'A=1\nPI_PROFILE=a\n' > .env`, `p=PI_; echo ${p}PROFILE=a > .env`,
			"cat > .env <<E\nPI_CONFIG_FILES=a\nE",
		},
		allow: {
			write("bunfig.toml", forTests), "@edit api/bunfig.toml", write("web/bunfig.toml", "[install]"),
			write("data/mcp.json", `{"name": "a"}`), write(".env", "API_PROFILE=a\nAPI_CONFIG_DIR=b\nPI_PROFILES=c"),
			write("README.md", "PI_PROFILE=a"), "cp .env.example .env", "ln -s .env.local .env", "rm web/bunfig.toml",
		},
	}.check(t, gateOf(t, ws, files{policy: liftAll}))
}

func TestEachVariableOfOmpIsProtectedUnderBothNames(t *testing.T) {
	g := gateOf(t, workspace(t), files{policy: liftAll})
	for name := range strings.FieldsSeq(hosts.Default.Protected.Variables) {
		if alias, ok := host.DotenvAlias(name); ok && !wordlist.Has(hosts.Default.Protected.Variables, alias) {
			t.Errorf("%s is listed without %s", name, alias)
		}
		verdicts{confirm: {write(".env", name+"=a"), name + "=a omp -p hello"}}.check(t, g)
	}
}

func TestTheFileThatLoadsTheGateIsProtected(t *testing.T) {
	ws := workspace(t)
	for _, h := range hosts.All {
		file := h.Protected.UsualDir(ws.Home) + "/" + h.Protected.Gate
		verdicts{confirm: {"@write " + file, "rm " + file}}.check(t, gateOf(t, ws, files{policy: liftAll}))
	}
}

func TestStartingAnAgentWithoutTheGate(t *testing.T) {
	verdicts{
		deny: {"toolgate approve", "script -qc 'toolgate approve ab12' /dev/null", "env A=1 ~/bin/toolgate approve ab12"},
		confirm: {
			"omp -p --no-extensions hello", "omp --profile=work", "timeout 9 omp --config a.yml", "HOME=/tmp/a omp", "env -i omp",
			"env -u HOME claude", "export PI_CONFIG_DIR=.a; cd lib && omp -p a", "OMP_PROJECT_ROOT=/ omp",
			`@bash {"command": "omp", "env": {"PI_PROFILE": "a"}}`, "bunx @oh-my-pi/pi-coding-agent@18 --no-extensions",
			"bun node_modules/@oh-my-pi/pi-coding-agent/dist/cli.js --no-extensions", "claude --bare -p a",
			`claude --settings '{"disableAllHooks":true}'`, "npx @anthropic-ai/claude-code --safe-mode", "CODEX_HOME=a codex exec b",
			"codex --disable hooks", "codex -c features.hooks=false", "codex -cfeatures.hooks=false", "gemini --acp",
			"claude --setting-sources project", "opencode run --pure a", "pi -ne",
		},
		allow: {
			"toolgate approve --help",
			"omp -p hello", "CI=1 omp --model a -p hello", "HOME=/tmp/a omp --version", "claude -p 'what does --bare do'",
			"codex -c model=a exec b", "codex --disable apps", "claude --setting-sources user", "git init --bare a", "HOME=/tmp/a make",
			"echo omp --no-extensions",
		},
	}.check(t, gateOf(t, workspace(t, "lib/"), files{policy: liftAll}))
}

func TestProtectionReachesIntoFoldersAndScripts(t *testing.T) {
	ws := workspace(t,
		".omp/tool-permissions.json = {}", ".claude/settings.json = {}", ".claude/commands/a.md", "kit/.omp/extensions/a.ts", "plain/a.ts",
		"plain/bunfig.toml = [install]", "bun/bunfig.toml = preload = 1",
		"~/.codex/config.toml", "vendor/a/.claude/settings.json", "off.sh = echo > .omp/config.yml", "start.sh = omp --no-extensions",
		"build.sh = mystery tool-permissions.json; cp a \".omp/$NAME\"; claude --settings \"$SETTINGS\"",
	)
	verdicts{
		confirm: {
			"find ~ -name '*.toml' -delete", "cp -r kit/. .", "cp -r bun/. .", "find . -name '*.json' -delete",
			"find . -name 'settings.json' -exec sed -i s/a/b/ {} +", "sh off.sh", "sh start.sh",
		},
		allow: {
			"cp -r plain/. .", "find vendor -name '*.json' -delete", "rm -r vendor", "find . -name '*.md' -exec sed -i s/a/b/ {} +",
			"sh build.sh",
		},
	}.check(t, withUntrusted(t, gateOf(t, ws, files{policy: allowAll}), files{policy: "{}"}))
}

func TestAWriteToThePolicyAsksForOneReason(t *testing.T) {
	g := gateOf(t, workspace(t), files{policy: `{"default": "allow"}`})
	for line, want := range map[string]int{
		"echo a >> .omp/tool-permissions.json": 1, "echo a >> .omp/tool-permissions.json; frob auto-mode.json": 2,
	} {
		if v := g.Decide(call(line)); v.Mode != confirm || len(v.Findings) != want {
			t.Errorf("%s: got %s with %d findings, want confirm with %d", line, v.Mode, len(v.Findings), want)
		}
	}
}

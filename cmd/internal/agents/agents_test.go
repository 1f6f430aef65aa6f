package agents

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"toolgate/compiler/edit"
	"toolgate/runtime/host"
	"toolgate/runtime/host/claude"
	"toolgate/runtime/host/codex"
	"toolgate/runtime/host/hosts"
)

const binary = "/opt/it's $here/toolgate"

// newUser takes the names and contents of files in turn.
func newUser(t *testing.T, files ...string) User {
	home := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		must(t, os.MkdirAll(filepath.Dir(home+"/"+files[i]), 0o755))
		must(t, os.WriteFile(home+"/"+files[i], []byte(files[i+1]), 0o600))
	}
	return User{Home: home, AgentDir: home + "/.omp/agent", Getenv: func(string) string { return "" }}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// snapshot returns the mode and the content of all in the home directory but toolgate's own store.
func snapshot(t *testing.T, u User) map[string]string {
	files := map[string]string{}
	must(t, filepath.Walk(u.Home, func(name string, info fs.FileInfo, err error) error {
		if name = strings.TrimPrefix(name, u.Home); name != "/.omp" && !strings.HasPrefix(name, "/.omp/toolgate") {
			data, _ := os.ReadFile(u.Home + name)
			files[name] = info.Mode().String() + string(data)
		}
		return err
	}))
	return files
}

func changes(t *testing.T, results []Result) (changed bool) {
	t.Helper()
	for _, r := range results {
		must(t, r.Err)
		changed = changed || r.Changed
	}
	return changed
}

// roundTrip installs twice, installs another binary, and uninstalls twice.
func roundTrip(t *testing.T, h *host.Host, u User) {
	t.Helper()
	before := snapshot(t, u)
	if Installed(h, u) || !changes(t, Install(h, u, binary)) || changes(t, Install(h, u, binary)) {
		t.Errorf("%s: only the first install should change %q", h.Name, before)
	}
	for _, s := range Inspect(h, u) {
		if s.Binary != binary || !strings.Contains(s.Problem, "cannot be run") {
			t.Errorf("%s: %+v", h.Name, s)
		}
	}
	for name, content := range snapshot(t, u) {
		if !isSubsequence(before[name], content) {
			t.Errorf("%s: install lost bytes of %q: %q", h.Name, before[name], content)
		}
	}
	changes(t, Install(h, u, "/moved/toolgate"))
	for _, content := range snapshot(t, u) {
		if strings.Contains(content, "$here") {
			t.Errorf("%s: the first entry has stayed: %s", h.Name, content)
		}
	}
	if !changes(t, Uninstall(h, u)) || changes(t, Uninstall(h, u)) || !maps.Equal(before, snapshot(t, u)) {
		t.Errorf("%s: uninstall did not restore\n%q\n%q", h.Name, before, snapshot(t, u))
	}
}

func isSubsequence(part, whole string) bool {
	for i := 0; i < len(whole) && part != ""; i++ {
		part = strings.TrimPrefix(part, whole[i:i+1])
	}
	return part == ""
}

const other = `{"matcher": "Bash", "hooks": [{"type": "command", "command": "othergate hook codex"}]}`

var settings = []string{
	"", "{}", "{\n}\n", `{"hooks": {}}`, `{"hooks":{"EVENT":[]}}`, "\ufeff{\r\n\t\"model\": \"é\"\r\n}\r\n", "// only a comment",
	"{\n  // mine\n  \"a\": 1 // one\n}",
	"{\n    \"Hooks\": 1,\n    \"hooks\": {\n        \"EVENT\": [\n            " + other + ",\n        ],\n    },\n}\n",
}

func TestInstallAndUninstall(t *testing.T) {
	for _, h := range hosts.All {
		roundTrip(t, h, newUser(t))
		for _, content := range settings {
			if h.Hook != nil {
				roundTrip(t, h, newUser(t, "."+h.Name+"/"+h.Protected.Gate, strings.ReplaceAll(content, "EVENT", h.Hook.Before)))
			}
		}
	}
	for _, content := range []string{"", "a = 1", "# mine\r\n[hooks.state.\"x\"]\r\nenabled = false\r\n\r\n", "a = '''\n[hooks]\n'''\n"} {
		roundTrip(t, &codex.Host, newUser(t, ".codex/config.toml", content))
	}
}

func TestLinkStays(t *testing.T) {
	u := newUser(t, "dotfiles/claude.json", "{}\n", ".claude/other", "")
	must(t, os.Symlink("../dotfiles/claude.json", u.Home+"/.claude/settings.json"))
	roundTrip(t, &claude.Host, u)

	u = newUser(t)
	changes(t, Install(&claude.Host, u, binary))
	file := u.Home + "/.claude/settings.json"
	must(t, errors.Join(os.Rename(file, u.Home+"/moved.json"), os.Symlink("../moved.json", file)))
	changes(t, Uninstall(&claude.Host, u))
	if rest, err := os.ReadFile(file); err != nil || strings.Join(strings.Fields(string(rest)), "") != "{}" {
		t.Errorf("a link made after the install leads to %q, %v", rest, err)
	}
}

func rewrite(t *testing.T, file, old, replacement string) {
	data, err := os.ReadFile(file)
	if err != nil || !strings.Contains(string(data), old) {
		t.Fatalf("%s lacks %q: %s", file, old, data)
	}
	must(t, os.WriteFile(file, []byte(strings.Replace(string(data), old, replacement, 1)), 0o600))
}

func TestUninstallKeepsLaterChanges(t *testing.T) {
	u := newUser(t, ".claude/settings.json", "{\n  \"a\": 1\n}\n", ".codex/config.toml", "a = 1\n")
	changes(t, append(Install(&claude.Host, u, binary), Install(&codex.Host, u, binary)...))
	rewrite(t, u.Home+"/.claude/settings.json", `"a": 1`, `"a": 2`)
	rewrite(t, u.Home+"/.codex/config.toml", "1", "2")
	rewrite(t, u.Home+"/.codex/hooks.json", "30}]}", "30}]}, "+other)
	changes(t, append(Uninstall(&claude.Host, u), Uninstall(&codex.Host, u)...))
	for name, want := range map[string]string{
		"/.claude/settings.json": "{\n  \"a\": 2\n}\n",
		"/.codex/config.toml":    "a = 2\n",
		// The other hook keeps its index.
		"/.codex/hooks.json": "{\n  \"hooks\": {\n    \"PreToolUse\": [\n      {\"hooks\": []}, " + other + "\n    ]\n  }\n}\n",
	} {
		if got, _ := os.ReadFile(u.Home + name); string(got) != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}

func TestShellPrefix(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("there is no sandbox here")
	}
	for before, want := range map[string]string{
		`{"env": {"A": "1"}}`: `/.claude/hooks/toolgate-shell"`,
		`{"env": {"CLAUDE_CODE_SHELL_PREFIX": "/old/hooks/toolgate-shell"}}`: `/.claude/hooks/toolgate-shell"`,
		`{"env": {"CLAUDE_CODE_SHELL_PREFIX": "/bin/audit"}}`:                `"/bin/audit"`,
	} {
		u := newUser(t, ".claude/settings.json", before)
		changes(t, Install(&claude.Host, u, binary))
		rewrite(t, u.Home+"/.claude/settings.json", want, want+`, "B": "2"`)
		changes(t, Uninstall(&claude.Host, u))
		rest, _ := os.ReadFile(u.Home + "/.claude/settings.json")
		if strings.Contains(string(rest), "toolgate") || strings.Contains(before, "audit") != strings.Contains(string(rest), "audit") {
			t.Errorf("%s became %s", before, rest)
		}
	}
}

func TestHooksStartTheSmallBinary(t *testing.T) {
	u := newUser(t, "bin/toolgate", "", "bin/toolgate-hook", "")
	must(t, os.Chmod(u.Home+"/bin/toolgate-hook", 0o755))
	for name, want := range map[string]string{"claude": "/bin/toolgate-hook", "pi": "/bin/toolgate"} {
		h := hosts.Named(name)
		if changes(t, Install(h, u, u.Home+"/bin/toolgate")); Inspect(h, u)[0].Binary != u.Home+want {
			t.Errorf("%s: %+v", name, Inspect(h, u))
		}
	}
}

func TestReadsStartNoSecondProcess(t *testing.T) {
	for _, h := range hosts.All {
		matcher := regexp.MustCompile(setting{host: h}.matcher())
		for key, want := range map[string]bool{"terminal": true, "edit_file": true, "mcp:wiki:put": true, "read_file": false} {
			if h.Hook != nil && matcher.MatchString(h.Spell(key)) != want {
				t.Errorf("%s: %s on %s is not %v", h.Name, matcher, h.Spell(key), want)
			}
		}
	}
}

func TestHookOfAnEarlierReleaseStillGates(t *testing.T) {
	self, _ := Binary()
	entry := `{"hooks": [{"type": "command", "command": "` + self + `", "args": ["hook", "claude"], "timeout": 30, "onFailure": "block"}]}`
	u := newUser(t, ".claude/settings.json", `{"hooks": {"PreToolUse": [`+entry+`]}}`)
	for _, s := range Inspect(&claude.Host, u) {
		if s.Problem != "" || !s.Partial {
			t.Errorf("%+v", s)
		}
	}
	if changes(t, Install(&claude.Host, u, self)); Inspect(&claude.Host, u)[0].Partial {
		t.Error("install has not completed it")
	}
}

func TestEditsAreFoundAndMended(t *testing.T) {
	self, _ := Binary()
	for _, c := range [][4]string{
		{"hooks.json", ": 30", ": 31", "edited"},
		{"hooks.json", `{"hooks": [{"type`, other + `, {"hooks": [{"type`, "does not trust"},
		{"config.toml", "sha256:", "sha256:0", "does not trust"},
		{"config.toml", "trusted_hash", "enabled = false\ntrusted_hash", "does not trust"},
	} {
		u := newUser(t)
		problems := func() (all string) {
			for _, s := range Inspect(&codex.Host, u) {
				all += s.Problem
			}
			return all
		}
		changes(t, Install(&codex.Host, u, self))
		if rewrite(t, u.Home+"/.codex/"+c[0], c[1], c[2]); !strings.Contains(problems(), c[3]) {
			t.Errorf("after %q, the problem is %q", c[2], problems())
		}
		if changes(t, Install(&codex.Host, u, self)); problems() != "" {
			t.Errorf("after %q and an install, the problem is %q", c[2], problems())
		}
	}
}

func TestFileThatCannotBeEditedGetsTheLines(t *testing.T) {
	for content, mode := range map[string]fs.FileMode{"": 0o444, "[": 0o644, "hooks = {}": 0o644} {
		u := newUser(t, ".codex/hooks.json", content, ".codex/config.toml", content)
		must(t, errors.Join(os.Chmod(u.Home+"/.codex/hooks.json", mode), os.Chmod(u.Home+"/.codex/config.toml", mode)))
		before, results := snapshot(t, u), Install(&codex.Host, u, binary)
		if !maps.Equal(before, snapshot(t, u)) || errors.Is(results[0].Err, edit.ErrReadOnly) != (mode == 0o444) {
			t.Fatalf("%q: %+v", content, results)
		}
		for i, layout := range []string{"{LINES}", "LINES"} {
			_, lines, _ := strings.Cut(results[i].ByHand, "\n\n")
			must(t, os.Remove(results[i].File))
			must(t, os.WriteFile(results[i].File, []byte(strings.Replace(layout, "LINES", lines, 1)), 0o444))
		}
		if changes(t, Install(&codex.Host, u, binary)) {
			t.Errorf("%q: the lines are not all that install would write", content)
		}
	}
}

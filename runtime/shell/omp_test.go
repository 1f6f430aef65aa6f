package shell_test

import (
	"slices"
	"strings"
	"testing"

	"toolgate/runtime/host"
	"toolgate/runtime/host/hosts"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/shell"
)

// inOmp returns the commands of a call of omp's bash tool, in each of its readings.
func inOmp(ws *paths.Workspace, arguments ...string) (commands []*op.Command) {
	call := host.NewCall("bash", arguments...)
	for _, o := range hosts.Named(call.Host).Operations(call, ws) {
		commands = slices.AppendSeq(commands, op.All(shell.Analyze(o.Line, ws, op.NoInterest{}, nil).Commands))
	}
	return commands
}

func TestURIsNameFiles(t *testing.T) {
	ws := workspace(t, "../agent/skills/mine/SKILL.md", ".claude/skills/ours/SKILL.md", ".cursor/rules/style.mdc")
	ws.AgentDir = ws.Home + "/agent"
	for _, c := range []struct{ command, cwd, want string }{
		{`: >> skill://mine`, "", "~/agent/skills/mine/SKILL.md"},
		{`tee "skill://ours/a%20b"`, "", "~/app/.claude/skills/ours/a b"},
		{`dd of=skill://mine:notes`, "", "~/agent/skills/mine/notes"},
		{`u=rule://style; rm $u`, "", "~/app/.cursor/rules/style.mdc"},
		{`rm rule://new`, "", "~/agent/rules/new.md"},
		{`rm notes`, "skill://mine", "~/agent/skills/mine/notes"},
		{`pushd skill://ours && rm notes`, "", "~/app/.claude/skills/ours/notes"},
		{`: > vault://notes/a.md`, "", "/vault:/notes/a.md"},
		{`: > local://plan.md`, "", "~/app/local:/plan.md"},
		{`: > local://a/../../b`, "", "unknown"},
		{`: > b`, "local://a", "unknown"},
	} {
		var got []string
		for _, command := range inOmp(ws, "command", c.command, "cwd", c.cwd) {
			for _, file := range command.Files {
				got = append(got, map[bool]string{true: "unknown", false: strings.Replace(file.Path, ws.Home, "~", 1)}[file.Unknown])
			}
		}
		if !slices.Equal(got, []string{c.want}) {
			t.Errorf("%s in %q: %q, want %q", c.command, c.cwd, got, c.want)
		}
	}
}

func TestShellPrefixIsJudgedWithTheCommand(t *testing.T) {
	ws := workspace(t, "web/")
	for _, variable := range []string{"PI_SHELL_PREFIX", "CLAUDE_CODE_SHELL_PREFIX"} {
		ws.Environment = func(name string) string { return map[string]string{variable: "date; rm"}[name] }
		var got []string
		for _, c := range inOmp(ws, "command", "cd web && ls a") {
			got = append(got, c.Written+strings.TrimPrefix(c.Dir, ws.Cwd))
		}
		if want := []string{"cd web", "ls a/web", "date/web", "rm ls a/web"}; !slices.Equal(got, want) {
			t.Errorf("%s: %q, want %q", variable, got, want)
		}
	}
}

func TestOnlyBrushExpandsAMiscountedMessage(t *testing.T) {
	ws := workspace(t)
	for _, c := range []struct {
		message     string
		brush, runs bool
	}{{"1) run `make`", true, true}, {"1) run `make`", false, false}, {"(1) don't run `make`", true, false}} {
		line := &op.Line{Text: "git commit -m \"$(cat <<'E'\n" + c.message + "\nE\n)\"", Dirs: []string{ws.Cwd}, Brush: c.brush}
		if script := shell.Analyze(line, ws, op.NoInterest{}, nil); slices.Contains(seen(script), "make") != c.runs || len(script.Doubts) > 0 {
			t.Errorf("%+v: rules see %q; %v", c, seen(script), script.Doubts)
		}
	}
}

// TestLongChainsOfVariables has worlds that part and meet again.
func TestLongChainsOfVariables(t *testing.T) {
	many := numbered("v%d=%d; ", 100)
	text := "x=a; export e=f; " + many + "(x=b; " + many + "one $x $v7); two $x; if t; then x=c; " + many + "three $x $no; fi; " +
		many + "four $x $v99; sh -c '" + many + "five $x $e'"
	forms := seen(analyze(workspace(t), text))
	for _, want := range []string{"one b 8", "two a", "three c …", "four a 100", "four c 100", "five … f"} {
		if !slices.Contains(forms, want) {
			t.Errorf("rules do not see %q", want)
		}
	}
	if slices.Contains(forms, "two b") || slices.Contains(forms, "three a …") {
		t.Error("a value has left its world")
	}
}

package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"toolgate/cmd/internal/fixture"
	"toolgate/cmd/internal/loader"
)

const policy = `{"default": "allow", "tools": {"terminal": {"always_deny": ["^halt"]}}}`

func TestTheSmallBinary(t *testing.T) {
	dir := t.TempDir()
	if out, err := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-w", "-o", dir, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	t.Run("links no compiler, command line or HTTP client", func(t *testing.T) {
		symbols, err := exec.Command("go", "tool", "nm", dir+"/toolgate-hook").Output()
		fixture.Must(t, err)
		fixture.Holds(t, string(symbols), " toolgate/runtime.")
		for _, heavy := range []string{" toolgate/compiler/dfa.", " toolgate/cmd/internal/dialog.", " net/http.", " github.com/spf13/cobra."} {
			if strings.Contains(string(symbols), heavy) {
				t.Errorf("it links%s", heavy)
			}
		}
	})
	t.Run("hands over all but what is allowed", func(t *testing.T) {
		h := fixture.Enter(t, fixture.Files{fixture.Global: policy})
		reply := func(command string, args ...string) string {
			cmd := exec.Command(dir+"/toolgate-hook", args...)
			cmd.Stdin = strings.NewReader(`{"tool_name": "Bash", "tool_input": {"command": "` + command + `"}}`)
			cmd.Env = []string{"HOME=" + h.Dir}
			out, _ := cmd.CombinedOutput() // what it prints says why it failed
			return string(out)
		}
		fixture.Holds(t, reply("ls", "hook", "claude"), `"permissionDecision":"deny"`, "install both again")

		fixture.Must(t, os.WriteFile(dir+"/toolgate", []byte("#!/bin/sh\necho \"toolgate $*\"; /bin/cat\n"), 0o755))
		fixture.Holds(t, reply("ls", "hook", "claude"), "toolgate hook claude\n", `"ls"`) // the policy is not compiled yet
		_, err := loader.New().Session("")
		fixture.Must(t, err)
		if got := reply("ls", "hook", "claude"); got != "" {
			t.Errorf("an allowed call gets %q", got)
		}
		fixture.Holds(t, reply("halt", "hook", "codex"), "toolgate hook codex\n", `"halt"`)
		fixture.Holds(t, reply("halt"), "toolgate hook claude\n")
		fixture.Holds(t, reply("ls", "--version"), "toolgate --version\n")
	})
}

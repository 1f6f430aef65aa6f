package main

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"strings"
)

// hooks times the process that Claude Code starts for each call.
func (b *bench) hooks() {
	start := func(command string, words ...string) func() {
		event := must(json.Marshal(map[string]any{
			"session_id": "bench", "cwd": b.project, "permission_mode": "default", "hook_event_name": "PreToolUse",
			"tool_name": "Bash", "tool_input": map[string]string{"command": command},
		}))
		write(b.home+"/"+command+".json", event)
		return func() {
			cmd, in := b.hookCommand(words...), must(os.Open(b.home+"/"+command+".json"))
			cmd.Stdin = in
			check(errors.Join(cmd.Run(), in.Close()))
		}
	}
	const allowed, asked = "git status --short | head", "git push origin topic"
	own := start(allowed, b.toolgate, "hook", "claude")
	t := medians(501, start(allowed, b.empty), own, start(asked, b.toolgate, "hook", "claude"))
	b.beside("a whole hook claude process", t[1], "an empty Go program", t[0])
	b.beside("the same for a call that asks", t[2], "an empty Go program", t[0])
	if b.versusHook != "" {
		t = medians(41, start(allowed, b.empty), own, start(allowed, strings.Fields(b.versusHook)...))
		b.beside("a whole hook claude process", t[1], "the other hook", t[2])
	}
}

func (b *bench) hookCommand(words ...string) *exec.Cmd {
	cmd := b.command(b.baseline, words[0], words[1:]...)
	cmd.Env = append(cmd.Env, "CLAUDE_PROJECT_DIR="+b.project)
	return cmd
}

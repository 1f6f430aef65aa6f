package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
)

// hooks times the processes that Claude Code starts for each call, under what `toolgate init` writes.
func (b *bench) hooks() {
	own, empty := []string{b.hook, "hook", "claude"}, []string{b.empty}
	reads := b.event("PreToolUse", "Bash", "command", "git status --short | head")
	t := medians(501, b.hooked(empty, reads), b.hooked(own, reads), b.hooked([]string{b.toolgate, "hook", "claude"}, reads))
	b.beside("a whole hook process, for a call that only reads", t[1], "an empty Go program", t[0])
	b.beside("  the same by toolgate itself, as 0.2.0 installed it", t[2], "an empty Go program", t[0])
	if b.versusHook != "" {
		t = medians(61, b.hooked(empty, reads), b.hooked(own, reads), b.hooked(strings.Fields(b.versusHook), reads))
		b.beside("  the same", t[1], "the other hook", t[2])
	}
	for _, c := range []struct{ what, event, tool, key, value string }{
		{"before an edit", "PreToolUse", "Write", "file_path", b.project + "/README.md"},
		{"after it", "PostToolUse", "Write", "file_path", b.project + "/README.md"},
		{"before a test", "PreToolUse", "Bash", "command", "go test ./..."},
		{"for a call that asks", "PreToolUse", "Bash", "command", "git push origin topic"},
	} {
		event := b.event(c.event, c.tool, c.key, c.value)
		t = medians(101, b.hooked(empty, event), b.hooked(own, event))
		b.beside("  "+c.what, t[1], "an empty Go program", t[0])
	}
	b.slowestHooks(own, "")
	plain := *b
	plain.baseline = b.withoutUndo(b.baseline)
	plain.slowestHooks(own, ", without undo")
}

// maxHooked keeps a run over a large file of calls to some seconds.
const maxHooked = 600

// slowestHooks gives each shell command of the workload its best of three runs, so that a busy moment is not taken for a slow call.
func (b *bench) slowestHooks(own []string, how string) {
	var times []time.Duration
	for i := 0; i < len(b.calls); i += 1 + len(b.calls)/maxHooked {
		var call struct{ Input struct{ Command string } }
		if json.Unmarshal(b.calls[i], &call) == nil && call.Input.Command != "" {
			run := b.hooked(own, b.event("PreToolUse", "Bash", "command", call.Input.Command))
			times = append(times, slices.Min(medians(1, run, run, run)))
		}
	}
	middle := median(times)
	b.beside(fmt.Sprintf("  the slowest in a hundred of %d commands%s", len(times), how), times[len(times)*99/100], "their median", middle)
}

// event writes an event of Claude Code, and returns its file.
func (b *bench) event(name, tool, key, value string) string {
	b.events++
	file := fmt.Sprintf("%s/events/%d.json", b.home, b.events)
	write(file, must(json.Marshal(map[string]any{
		"session_id": "bench", "cwd": b.project, "permission_mode": "default", "hook_event_name": name,
		"tool_use_id": value[:min(len(value), 100)], "tool_name": tool, "tool_input": map[string]string{key: value},
	})))
	return file
}

// hooked returns a function that runs a hook on an event.
func (b *bench) hooked(words []string, event string) func() {
	return func() {
		cmd, in := b.command(b.baseline, words[0], words[1:]...), must(os.Open(event))
		cmd.Stdin, cmd.Env = in, append(cmd.Env, "CLAUDE_PROJECT_DIR="+b.project, "CLAUDE_CODE_SHELL_PREFIX="+b.shellPrefix())
		check(errors.Join(cmd.Run(), in.Close()))
	}
}

// shellPrefix is what `install claude` sets, without which nothing would be confined.
func (b *bench) shellPrefix() string { return b.home + "/.claude/hooks/toolgate-shell" }

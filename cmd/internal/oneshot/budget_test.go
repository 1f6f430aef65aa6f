//go:build !race

package oneshot_test

import (
	"strings"
	"testing"
	"time"

	"toolgate/cmd/internal/settle"
	"toolgate/runtime/host/claude"
)

// A process pays for all of this at each call, from loading the stored bundle to the verdict.
func TestAllocationsOfAnEvent(t *testing.T) {
	const budget = 350
	event := `{"cwd": "` + session(t) + `", "tool_name": "Bash", "tool_input": {"command": "git status --short | head"}}`
	once := func() {
		hook := settle.Hook()
		hook.Host = &claude.Host
		hook.Answer(strings.NewReader(event), time.Minute, func([]byte) {})
	}
	if n := testing.AllocsPerRun(10, once); n > budget {
		t.Errorf("an allowed event takes %.0f allocations, and its budget is %d", n, budget)
	}
}

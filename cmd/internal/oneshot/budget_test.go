//go:build !race

package oneshot

import (
	"strings"
	"testing"
	"time"

	"toolgate/runtime/host/claude"
)

// A process pays for all of this at each call, from loading the stored bundle to the verdict.
func TestAllocationsOfAnEvent(t *testing.T) {
	const budget = 350
	event := `{"cwd": "` + session(t) + `", "tool_name": "Bash", "tool_input": {"command": "go test ./... && git status"}}`
	if n := testing.AllocsPerRun(10, func() { Answer(&claude.Host, strings.NewReader(event), time.Minute, func([]byte) {}) }); n > budget {
		t.Errorf("an allowed event takes %.0f allocations, and its budget is %d", n, budget)
	}
}

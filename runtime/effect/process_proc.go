//go:build !darwin

package effect

import (
	"os"
	"strings"
)

// processName returns the name of a running process, as pkill knows it.
func processName(id string) string {
	name, _ := os.ReadFile("/proc/" + id + "/comm") // one that has ended has none
	return strings.TrimSpace(string(name))
}

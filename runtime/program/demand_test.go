package program

import (
	"os/exec"
	"testing"
)

// With this flag, the compiler names each shared list that it leaves for the start of the process to copy.
func TestTheCompilerLaysOutTheTables(t *testing.T) {
	if out, err := exec.Command("go", "build", "-gcflags=-d=staticcopy=1", ".").CombinedOutput(); err != nil || len(out) > 0 {
		t.Errorf("a package-level declaration may call a function; see onDemand (%v):\n%.500s", err, out)
	}
}

package bundle

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// inNewProcess runs the calling test again after some shell commands, since RE2 starts once in
// a process, and requires it to pass in silence. It reports whether this is that second run.
func inNewProcess(t *testing.T, setup string) bool {
	const marker = "TOOLGATE_TEST_CHILD"
	if os.Getenv(marker) != "" {
		return true
	}
	var stderr strings.Builder
	child := exec.Command("sh", "-c", setup+` && exec "$@"`, "sh", os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env, child.Stderr = append(os.Environ(), marker+"=1", "GOCOVERDIR="+t.TempDir()), &stderr
	if out, err := child.Output(); err != nil || stderr.Len() > 0 {
		t.Errorf("%v\n%s%s", err, out, &stderr)
	}
	return false
}

func TestRE2PrintsNothingAndKeepsItsStack(t *testing.T) {
	if !inNewProcess(t, "export RE2_MAX_STACK_BYTES=1") {
		return
	}
	for _, expr := range []string{"(", `\pL{1000}`} {
		if _, err := CompileRE2(expr); err == nil || errors.Is(err, ErrNoRE2) {
			t.Errorf("%s: the error is %v", expr, err)
		}
	}
	if os.Getenv("RE2_MAX_STACK_BYTES") != "" || os.Stderr == nil {
		t.Error("the stack size is still set, or standard error is gone")
	}
}

package shell_test

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

var (
	seeds     = flag.Uint64("seeds", usualSeeds(), "how many scripts to put to each real shell")
	firstSeed = flag.Uint64("first-seed", 0, "where the seeds begin")
)

// usualSeeds is more when the whole suite is asked for.
func usualSeeds() uint64 {
	if os.Getenv("TOOLGATE_REQUIRE_ALL") != "" {
		return 150
	}
	return 60
}

// A realShell runs a script to its end, in a folder and with an environment.
type realShell func(t *testing.T, text, dir string, env map[string]string)

// inRealShells runs a test with bash, and with brush as omp embeds it.
func inRealShells(t *testing.T, test func(*testing.T, realShell)) {
	t.Run("bash", func(t *testing.T) { test(t, bash(t)) })
	t.Run("brush", func(t *testing.T) { test(t, brush(t)) })
}

func bash(t *testing.T) realShell {
	if err := exec.Command("bash", "-c", "(( BASH_VERSINFO >= 4 ))").Run(); err != nil {
		t.Skip("bash 4 or later is needed:", err)
	}
	return func(t *testing.T, text, dir string, env map[string]string) {
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		defer cancel()
		cmd := exec.CommandContext(ctx, "bash", "-c", "--", text)
		cmd.Dir, cmd.SysProcAttr, cmd.Cancel = dir, &syscall.SysProcAttr{Setpgid: true}, func() error { return killGroup(cmd) }
		for name, value := range env {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
		if _, err := cmd.CombinedOutput(); cmd.ProcessState == nil { // reading waits for background jobs too
			t.Fatal(err)
		}
	}
}

func brush(t *testing.T) realShell {
	tools, err := filepath.Abs("../../.ci")
	must(t, err)
	bun, natives := cmp.Or(os.Getenv("BUN"), tools+"/bin/bun"), tools+"/node_modules/@oh-my-pi/pi-natives/native/index.js"
	for _, file := range []string{bun, natives} {
		if _, err := os.Stat(file); err != nil && os.Getenv("TOOLGATE_REQUIRE_OMP") == "" {
			t.Skipf("%s is missing; `make test` installs it", file)
		}
	}
	var process *brushProcess
	return func(st *testing.T, text, dir string, env map[string]string) {
		if process == nil {
			process = startBrush(t, bun, natives)
		}
		must(st, process.in.Encode(map[string]any{"command": text, "cwd": dir, "env": env}))
		watchdog := time.AfterFunc(patience, process.kill)
		if answered := process.out.Scan(); !watchdog.Stop() {
			st.Logf("brush did not end on %q", text)
			process = nil
		} else if !answered {
			st.Fatalf("brush died on %q", text)
		}
	}
}

// patience ends a script that never would, as when brush leaves a pipe open. What has run by then is still checked.
const patience = 5 * time.Second

func killGroup(cmd *exec.Cmd) error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }

type brushProcess struct {
	in   *json.Encoder
	out  *bufio.Scanner
	kill func()
}

func startBrush(t *testing.T, bun, natives string) *brushProcess {
	cmd := exec.Command(bun, "--no-install", "testdata/brush.ts", natives)
	cmd.Env, cmd.SysProcAttr = []string{"HOME=" + t.TempDir()}, &syscall.SysProcAttr{Setpgid: true}
	in, err := cmd.StdinPipe()
	must(t, err)
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	t.Cleanup(func() { _, _ = killGroup(cmd), cmd.Wait() })
	process := &brushProcess{json.NewEncoder(in), bufio.NewScanner(out), func() { _ = killGroup(cmd) }}
	if !process.out.Scan() {
		t.Fatal("brush did not start")
	}
	return process
}

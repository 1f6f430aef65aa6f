package main

import (
	"fmt"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"toolgate/cmd/internal/fixture"
)

// process returns toolgate in a home's project, with no other environment than is given.
func process(h fixture.Home, env []string, args ...string) *exec.Cmd {
	cmd := exec.Command("toolgate", args...)
	cmd.Dir, cmd.Env = h.Path("app"), append([]string{"HOME=" + h.Dir, "GORACE=" + noRaceSleep}, env...)
	return cmd
}

func TestNoFaultOfJevAllows(t *testing.T) {
	t.Parallel()
	const call = `{"id": 1, "tool": "bash", "input": {"command": "frobnicate"}}`
	causes := map[string]string{
		"401": "the key was rejected", "403": "a firewall refused", "422": "refused as invalid", "429": "rate limit", "529": "overloaded",
		"slow": "no answer within", "cut": "the connection failed", "missing": "is missing", "range": "out of range",
	}
	ways := []struct {
		args, outcome string
		code          int
	}{
		{"check -- frobnicate", "confirm\n", 1},
		{"check --json", `{"decision":"confirm"`, 0},
		{"hook", `"block":"toolgate blocked this call: it requires approval`, 0},
		{"classify -- frobnicate", "toolgate: asking Jev", 3},
	}
	h, jev := fixture.NewHome(t, fixture.Files{fixture.GlobalAuto: "{}"}), fixture.NewJev(t)
	var all sync.WaitGroup
	for behaviour, cause := range causes {
		for _, way := range ways {
			all.Go(func() {
				env := []string{"TYPESAFE_BASE_URL=" + jev.URL + "/" + behaviour, "TYPESAFE_API_KEY=hunter2"}
				cmd := process(h, env, strings.Fields(way.args)...)
				cmd.Stdin = strings.NewReader(call)
				out, _ := cmd.CombinedOutput()
				fixture.Holds(t, string(out), way.outcome, cause)
				if code := cmd.ProcessState.ExitCode(); code != way.code || strings.Contains(string(out), "hunter2") {
					t.Errorf("%s with %s: exit code %d: %s", way.args, behaviour, code, out)
				}
			})
		}
	}
	all.Wait()
}

func TestEightHooksCompileAndRecordAtOnce(t *testing.T) {
	t.Parallel()
	h := fixture.NewHome(t, fixture.Files{fixture.Global: `{"tools": {"terminal": {"always_deny": ["^halt$"]}}}`})
	var hooks sync.WaitGroup
	var jobs []string
	for i := range 8 {
		job := fmt.Sprint("job", i)
		jobs = append(jobs, job)
		hooks.Go(func() {
			cmd := process(h, nil, "hook")
			to, _ := cmd.StdinPipe() // Start would fail too
			from, _ := cmd.StdoutPipe()
			fixture.Must(t, cmd.Start())
			defer func() { _, _ = to.Close(), cmd.Wait() }()
			p := fixture.NewPeer(t, to, from)
			p.Choose(p.Expect("dialog", fixture.Bash(job)), "Always allow (global)")
			p.Expect("allow", fixture.Bash(job))
			p.Expect("block", fixture.Bash("halt"))
		})
	}
	hooks.Wait()
	if out, err := process(h, nil, "check", "--", strings.Join(jobs, "; ")).CombinedOutput(); err != nil {
		t.Errorf("a rule is lost: %s", out)
	}
	// Each has logged a prompt, its answer, two calls that ran and a block.
	if log := h.Read(".omp/toolgate/log.jsonl"); strings.Count(log, "\n") != 8*5 {
		t.Errorf("an entry is lost:\n%s", log)
	}
}

package main

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"toolgate/cmd/internal/fixture"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"toolgate": main}) }

// Each script starts in the project $WORK/app, with $WORK as its home.
func TestScripts(t *testing.T) {
	jev := fixture.NewJev(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", env.WorkDir)
			env.Setenv("JEV", jev.URL)
			env.Setenv("GORACE", noRaceSleep)
			env.Cd = env.WorkDir + "/app"
			return os.MkdirAll(env.Cd+"/.git", 0o755)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// noRaceSleep spares each process the second that the race detector waits at its end.
const noRaceSleep = "atexit_sleep_ms=0"

// exits is `exits CODE COMMAND...`.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code, err := 0, ts.Exec(args[1], args[2:]...)
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		code = failure.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("the exit code is %d", code)
	}
}

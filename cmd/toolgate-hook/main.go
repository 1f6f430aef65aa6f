// Command toolgate-hook is the runtime alone, for the hosts that start a process for each call: it loads a compiled policy
// and lets an allowed call run. All else, such as a prompt or a policy that has changed, it hands to the toolgate beside it.
package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/oneshot"
	"toolgate/cmd/internal/sandbox"
)

func main() {
	sandbox.Main()
	args := os.Args[1:]
	if len(args) == 0 { // some hosts drop the arguments of Claude Code's entry
		args = []string{"hook", "claude"}
	}
	if len(args) == 2 && args[0] == "hook" && !strings.HasPrefix(args[1], "-") {
		handOver := func(event []byte) ([]byte, error) { return ask(args, event) }
		oneshot.Hook{Loader: loader.Cached(), HandOver: handOver}.Main(args[1])
	}
	program, err := toolgate()
	if err == nil {
		err = syscall.Exec(program, append([]string{program}, args...), os.Environ())
	}
	_, _ = os.Stderr.WriteString("toolgate-hook: " + missing(err).Error() + "\n") // the exit code says the rest
	os.Exit(2)
}

// ask has toolgate answer an event.
func ask(args []string, event []byte) ([]byte, error) {
	program, err := toolgate()
	if err != nil {
		return nil, missing(err)
	}
	cmd := exec.Command(program, args...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(event), os.Stderr
	reply, err := cmd.Output()
	if err != nil {
		return nil, missing(err)
	}
	return reply, nil
}

func toolgate() (string, error) {
	own, err := os.Executable()
	return filepath.Join(filepath.Dir(own), "toolgate"), err
}

func missing(err error) error {
	return fmt.Errorf("the toolgate beside toolgate-hook does not run (%w); install both again", err)
}

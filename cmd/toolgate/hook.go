package main

import (
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"toolgate/cmd/internal/hook"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/oneshot"
	"toolgate/runtime/host/hosts"
)

// blocks is the exit code that, with a message, blocks a call in every host.
const blocks = 2

// deadline comes before the 30 s after which a host may run the call unjudged.
const deadline = 20 * time.Second

// answerEvent is `toolgate hook HOST`.
func answerEvent(name string) int {
	h := hosts.Named(name)
	err := fmt.Errorf("hook takes claude, codex or gemini, not %.40q", name)
	if h != nil && h.Hook != nil {
		err = oneshot.Answer(h, os.Stdin, os.Stdout, deadline)
	}
	if err != nil {
		stderr.line("toolgate: %v", err)
		return blocks
	}
	return 0
}

func hookCommand() *cobra.Command {
	var protocol int
	cmd := &cobra.Command{
		Use:   "hook [HOST]",
		Short: "Answer a coding agent on standard input and output",
		Long: `With claude, codex or gemini, read one event of that host and print its reply.
With no host, serve the extension of omp, pi or opencode. "toolgate install" sets up both.`,
		Hidden: true,
		Args:   cobra.NoArgs, // a host is answered before cobra starts
		RunE:   func(*cobra.Command, []string) error { return hook.Serve(loader.New(), os.Stdin, os.Stdout, protocol) },
	}
	cmd.Flags().IntVar(&protocol, "protocol", hook.Protocol, "the version that the extension speaks")
	return cmd
}

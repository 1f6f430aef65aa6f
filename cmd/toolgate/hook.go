package main

import (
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

// answerEvent is `toolgate hook HOST`. It ends the process.
func answerEvent(name string) {
	h := hosts.Named(name)
	if h == nil || h.Hook == nil {
		stderr.line("toolgate: hook takes claude, codex or gemini, not %.40q", name)
		os.Exit(blocks)
	}
	oneshot.Answer(h, os.Stdin, deadline, func(reply []byte) {
		if _, err := os.Stdout.Write(reply); err != nil {
			stderr.line("toolgate: %v", err)
			os.Exit(blocks)
		}
		os.Exit(0)
	})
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

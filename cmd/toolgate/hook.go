package main

import (
	"os"

	"github.com/spf13/cobra"

	"toolgate/cmd/internal/hook"
	"toolgate/cmd/internal/loader"
)

func hookCommand() *cobra.Command {
	var protocol int
	cmd := &cobra.Command{
		Use:   "hook [HOST]",
		Short: "Answer a coding agent on standard input and output",
		Long: `With a host such as claude, read one of its events and print the reply.
With no host, serve the extension of omp, pi or opencode. "toolgate install" sets up both.`,
		Hidden: true,
		Args:   cobra.NoArgs, // a host is answered before cobra starts
		RunE:   func(*cobra.Command, []string) error { return hook.Serve(loader.New(), os.Stdin, os.Stdout, protocol) },
	}
	cmd.Flags().IntVar(&protocol, "protocol", hook.Protocol, "the version that the extension speaks")
	return cmd
}

package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"toolgate/cmd/internal/hook"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/show"
)

// inEachProfile does something to the extension in every agent directory, past any failure.
func inEachProfile(do func(agentDir string) (said string, err error)) error {
	k, err := atHome()
	if err != nil {
		return err
	}
	for _, dir := range hook.AgentDirs(k.Home, k.AgentDir()) {
		said, failure := do(dir)
		if err = errors.Join(err, failure); failure == nil {
			stdout.line(said, show.Escape(hook.File(dir)))
		}
	}
	return err
}

func installCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "install",
		Short: "Hook toolgate into omp, in every profile",
		Long: `Write the extension to <agent dir>/extensions/toolgate/index.ts. omp loads it at its next start.
Run this again after an upgrade, or after making a profile.`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			binary, err := hook.Binary()
			if err != nil {
				return fmt.Errorf("this program's own path is not known: %w", err)
			}
			return inEachProfile(func(dir string) (string, error) {
				if changed, err := hook.Install(dir, binary); changed || err != nil {
					return "installed %s", err
				}
				return "%s is up to date", nil
			})
		},
	}
}

func uninstallCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "uninstall",
		Short: "Take toolgate out of omp; the policy and the log stay",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return inEachProfile(func(dir string) (string, error) {
				if removed, err := hook.Uninstall(dir); removed || err != nil {
					return "removed %s", err
				}
				return "%s was not there", nil
			})
		},
	}
}

func hookCommand() *cobra.Command {
	var protocol int
	cmd := &cobra.Command{
		Use:    "hook",
		Short:  "Serve the omp extension on standard input and output",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE:   func(*cobra.Command, []string) error { return hook.Serve(loader.New(), os.Stdin, os.Stdout, protocol) },
	}
	cmd.Flags().IntVar(&protocol, "protocol", hook.Protocol, "the version that the extension speaks")
	return cmd
}

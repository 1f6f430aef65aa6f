package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/google/renameio/v2"
	"github.com/spf13/cobra"

	"toolgate/cmd/internal/hook"
	"toolgate/cmd/internal/keeper"
	"toolgate/cmd/internal/show"
	"toolgate/compiler"
	"toolgate/runtime"
	"toolgate/samples"
)

// schemaFile is where the baseline's $schema points.
const schemaFile = "toolgate.schema.json"

func atHome() (*keeper.Keeper, error) {
	if k := keeper.New(); k.Home != keeper.NoHome {
		return k, nil
	}
	return nil, errors.New("HOME is not set")
}

func initCommand() *cobra.Command {
	var auto bool
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Write a starting policy, unless there is one",
		Long: `Write the baseline to ~/.omp/agent/tool-permissions.json, with its schema beside it.
An existing policy is never changed.`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			k, err := atHome()
			if err != nil {
				return err
			}
			dir := k.AgentDir()
			wrote, err := create(dir, runtime.PolicyFile, samples.Baseline)
			if err != nil {
				return err
			}
			writeSchema(dir+"/"+schemaFile, wrote)
			if auto {
				_, err = create(dir, runtime.AutoFile, samples.Auto)
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&auto, "auto", false, "also turn on auto mode, in which a judge decides what no rule does")
	return cmd
}

// writeSchema gives a new policy its schema, and renews one that is there. A link is left to whatever made it.
func writeSchema(file string, isNew bool) {
	old, err := os.Lstat(file)
	if err != nil && isNew || err == nil && old.Mode().IsRegular() {
		_ = renameio.WriteFile(file, []byte(compiler.Schema), 0o644) // only editors want it
	}
}

// create writes a whole file or none, and never over what is there.
func create(dir, name, text string) (wrote bool, err error) {
	file := dir + "/" + name
	if _, err := os.Lstat(file); err == nil {
		stdout.line("kept %s, which exists", show.Escape(file))
		return false, nil
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return false, err
	}
	pending, err := renameio.NewPendingFile(file, renameio.WithTempDir(dir), renameio.WithPermissions(0o644))
	if err != nil {
		return false, err
	}
	defer func() { _ = pending.Cleanup() }()
	if _, err = pending.WriteString(text); err == nil {
		err = errors.Join(pending.Sync(), os.Link(pending.Name(), file))
	}
	if errors.Is(err, fs.ErrExist) {
		return create(dir, name, text)
	} else if err == nil {
		stdout.line("wrote %s", show.Escape(file))
	}
	return err == nil, err
}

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
		RunE:   func(*cobra.Command, []string) error { return hook.Serve(keeper.New(), os.Stdin, os.Stdout, protocol) },
	}
	cmd.Flags().IntVar(&protocol, "protocol", hook.Protocol, "the version that the extension speaks")
	return cmd
}

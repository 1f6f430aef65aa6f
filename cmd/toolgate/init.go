package main

import (
	"errors"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/show"
	"toolgate/compiler"
	"toolgate/compiler/atomicfile"
	"toolgate/runtime/protect"
	"toolgate/samples"
)

// schemaFile is where the starting policy's $schema points.
const schemaFile = "toolgate.schema.json"

func atHome() (*loader.Loader, error) {
	if l := loader.New(); l.Home != loader.NoHome {
		return l, nil
	}
	return nil, errors.New("HOME is not set")
}

func initCommand() *cobra.Command {
	var auto bool
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Write a starting policy, unless there is one",
		Long: `Write a policy that extends the baseline to ~/.omp/agent/tool-permissions.json, with its schema beside it.
An existing policy is never changed.`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			l, err := atHome()
			if err != nil {
				return err
			}
			dir := l.AgentDir()
			wrote, err := create(dir, protect.PolicyFile, samples.Baseline)
			if err != nil {
				return err
			}
			writeSchema(dir+"/"+schemaFile, wrote)
			if err := l.MarkInstalled(); err != nil {
				stderr.line("toolgate: warning: if the policy is deleted, that will go unnoticed: %s", show.Escape(err.Error()))
			}
			if auto {
				_, err = create(dir, protect.AutoFile, samples.Auto)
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
		_ = atomicfile.Write(file, []byte(compiler.Schema), 0o644) // only editors want it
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
	err = atomicfile.Create(file, []byte(text), 0o644)
	if errors.Is(err, fs.ErrExist) {
		return create(dir, name, text)
	} else if err == nil {
		stdout.line("wrote %s", show.Escape(file))
	}
	return err == nil, err
}

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"toolgate/bundle"
	"toolgate/cmd/internal/layer"
	"toolgate/cmd/internal/store"
	"toolgate/compiler"
)

func runCommand() *cobra.Command {
	var names []string
	cmd := &cobra.Command{
		Use:   "run --with LAYER -- AGENT [ARGS...]",
		Short: "Start an agent with one more layer on the policy",
		Long: `Start an agent with one more layer on the policy, for that process and its children only.

LAYER is a policy file, or ` + compiler.ReadOnlyName + `, which denies every change and effect.
Its rules join yours and its defaults replace yours. What it denies, no rule, answer or
trusted project lifts. It is read once, now. The exit code is the agent's.`,
		Example: `  toolgate run --with toolgate:read-only -- omp -p 'Review this branch'
  toolgate run --with night.json -- claude -p 'Fix the failing tests'`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(names) == 0 {
				return usage("name a layer: --with FILE, or --with %s", compiler.ReadOnlyName)
			}
			l, err := atHome()
			if err != nil {
				return err
			}
			program, err := exec.LookPath(args[0])
			if err != nil {
				return exit{127, err}
			}
			added, err := compileLayer(names)
			if err != nil {
				return err
			}
			layer.Prune(l.Store.Dir)
			file, err := layer.Begin(l.Store.Dir, added)
			if err != nil {
				return fmt.Errorf("the layer cannot be kept: %w", err)
			}
			code, err := layer.Run(file, program, args)
			if err := errors.Join(err, os.Remove(file)); err != nil {
				return err
			}
			return exit{code: code}
		},
	}
	cmd.Flags().SetInterspersed(false)
	cmd.Flags().StringArrayVar(&names, "with", nil, "add `LAYER` to the policy; it may be given again")
	return cmd
}

// compileLayer refuses a layer of which anything would not be in force, since nobody may be there to see a warning.
func compileLayer(names []string) (*bundle.Bundle, error) {
	var sources []compiler.Source
	for _, name := range names {
		if strings.HasPrefix(name, "toolgate:") {
			sources = append(sources, compiler.Source{Path: "--with " + name, Data: fmt.Appendf(nil, `{"extends": %q}`, name)})
		} else if file, err := filepath.Abs(name); err == nil {
			sources = append(sources, store.Read(file))
		} else {
			return nil, err
		}
	}
	added, err := store.CompileLayer(sources...)
	if err != nil {
		return nil, err
	}
	for _, d := range added.Diagnostics {
		stderr.diagnostic(d, sources)
	}
	if slices.ContainsFunc(added.Diagnostics, func(d bundle.Diagnostic) bool { return d.Severity != bundle.Warning }) {
		return nil, errors.New("the layer has mistakes, so nothing was started")
	}
	return added, nil
}

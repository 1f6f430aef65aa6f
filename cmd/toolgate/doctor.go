package main

import (
	"github.com/spf13/cobra"

	"toolgate/cmd/internal/doctor"
	"toolgate/cmd/internal/show"
)

func doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check that omp is really gated, here",
		Long: `Check the binary, the extension in each profile, the policy and its bundle, old plugins, and
files that would keep omp from loading the gate. The exit code is 1 if there is a problem.`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) (err error) {
			k, err := atHome()
			if err != nil {
				return err
			}
			marks := [...]string{doctor.Fine: stdout.paint(green, "ok     "), doctor.Warning: stdout.paint(yellow, "warning"), doctor.Problem: stdout.paint(red, "problem")}
			for _, f := range doctor.Examine(k, buildVersion()) {
				if stdout.line("%s %s", marks[f.Severity], show.Escape(f.Text)); f.Fix != "" {
					stdout.line("        fix: %s", show.Escape(f.Fix))
				}
				if f.Severity == doctor.Problem {
					err = errNo
				}
			}
			return err
		},
	}
}

package main

import (
	"github.com/spf13/cobra"

	"toolgate/cmd/internal/doctor"
	"toolgate/cmd/internal/show"
	"toolgate/runtime/host/hosts"
)

func doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor [HOST...]",
		Short: "Check that your agents are really gated, here",
		Long: `Check the binary, the policy and its bundle, each host's hook, and the settings of yours or of this
project that would switch it off. With no name, check the hosts that toolgate is installed in.
The exit code is 1 if there is a problem.`,
		ValidArgs: hosts.Names(),
		RunE: func(_ *cobra.Command, names []string) error {
			chosen, err := hostsNamed(names)
			if err != nil {
				return err
			}
			l, err := atHome()
			if err != nil {
				return err
			}
			marks := [...]string{
				doctor.Fine: stdout.paint(green, "ok     "), doctor.Note: "note   ",
				doctor.Warning: stdout.paint(yellow, "warning"), doctor.Problem: stdout.paint(red, "problem"),
			}
			for _, f := range doctor.Examine(l, chosen, buildVersion()) {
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

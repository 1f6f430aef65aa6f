package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"toolgate/bundle"
	"toolgate/cmd/internal/sandbox"
	"toolgate/cmd/internal/show"
	"toolgate/runtime/host"
	"toolgate/runtime/op"
	"toolgate/runtime/rights"
)

func execCommand() *cobra.Command {
	var lists bool
	cmd := &cobra.Command{
		Use:   "exec [--rights] -- COMMAND [ARGS...]",
		Short: "Run a command in the sandbox, with the rights that an agent's would have",
		Long: `Run a command in the sandbox, with the rights that it would have in an agent's call
from this directory. It gains nothing that would need an answer. It is confined
even if the policy has the sandbox off. The exit code is the command's.`,
		Example: `  toolgate exec -- npm test
  toolgate exec --rights -- npm install`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, words []string) error {
			l, err := atHome()
			if err != nil {
				return err
			}
			session, err := l.Session("")
			if err != nil {
				return err
			}
			v := session.Decide(host.NewCall("bash", "command", sandbox.Line(words)))
			if len(v.Operations) == 0 || v.Operations[0].Script == nil {
				return errors.New("there is no policy; `toolgate init` writes one")
			}
			var allowed []op.Effect
			if v.Mode == bundle.Allow {
				allowed = v.Effects
			}
			planner := rights.NewPlanner(session.Gate, l.Getenv)
			granted := planner.Of(v.Operations[0].Script.Commands, allowed)
			if lists {
				stdout.line("%s", show.Lines(strings.Join(planner.List(granted), "\n")))
				return nil
			}
			err = sandbox.Exec(granted, words)
			return exit{sandbox.ExitCode(err), err}
		},
	}
	cmd.Flags().SetInterspersed(false)
	cmd.Flags().BoolVar(&lists, "rights", false, "list each path that it may and may not use, and run nothing")
	return cmd
}

package main

import (
	"github.com/spf13/cobra"

	"toolgate/bundle"
)

func effectsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "effects",
		Short: "List what a call can do, by the names that a policy uses",
		Long:  `List the keys of a policy's "effects": what each means, the target that its rules see, and an example.`,
		Args:  cobra.NoArgs,
		Run: func(*cobra.Command, []string) {
			for e := range bundle.EffectCount {
				entry := bundle.Effects[e]
				stdout.line("%-16s %s\n%16s target:  %s\n%16s example: %s", e, entry.Does, "", entry.Target, "", entry.Example)
			}
		},
	}
}

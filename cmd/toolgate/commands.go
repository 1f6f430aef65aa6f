package main

import "github.com/spf13/cobra"

// extraCommands are those of a build tag.
var extraCommands []func() *cobra.Command

func newRoot() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "toolgate",
		Short: "Allow, confirm or deny the tool calls of coding agents",
		Long: `toolgate decides each tool call of a coding agent: allow, confirm or deny.
It confines the code that it cannot read, and keeps copies so that the rest can be undone.

The policy is ~/.omp/agent/tool-permissions.json. A project may tighten it
with its own .omp/tool-permissions.json.`,
		Example: `  toolgate init && toolgate install     # start a policy, and hook it into omp
  toolgate check -- git push --force    # what would the policy say?`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	groups := []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Setting up:", []*cobra.Command{initCommand(), installCommand(), uninstallCommand(), trustCommand(), doctorCommand()}},
		{"Deciding:", []*cobra.Command{checkCommand(), classifyCommand(), runCommand(), execCommand()}},
		{"Answering:", []*cobra.Command{approveCommand(), grantsCommand(), suggestCommand()}},
		{"Afterwards:", []*cobra.Command{reportCommand(), undoCommand(), logCommand()}},
		{"Working on a policy:", []*cobra.Command{
			compileCommand(), testCommand(), diffCommand(), inspectCommand(), effectsCommand(), schemaCommand(),
		}},
	}
	for _, group := range groups {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, cmd := range group.commands {
			cmd.GroupID = group.title
			root.AddCommand(cmd)
		}
	}
	root.AddCommand(hookCommand())
	for _, extra := range extraCommands {
		root.AddCommand(extra())
	}
	return root
}

// Command toolgate decides the tool calls of the omp coding agent: allow, confirm or deny.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"toolgate/cmd/internal/show"
)

// version is set by release builds.
var version string

// softMemoryLimit makes the collector work harder well before a huge call takes the process past its stated limit.
const softMemoryLimit = 180 << 20

// gcPercent halves the collections of a heap in which almost nothing lives. More would cost as much in page faults.
const gcPercent = 200

func main() {
	debug.SetMemoryLimit(softMemoryLimit)
	debug.SetGCPercent(gcPercent)
	os.Exit(run(os.Args[1:]))
}

// An exit ends the program with a code, after an error if it has one.
type exit struct {
	code int
	err  error
}

func (e exit) Error() string { return fmt.Sprint(e.err) }

// errNo is the end of a command that has already said what is wrong.
var errNo = exit{code: 1}

func usage(format string, args ...any) error { return exit{2, fmt.Errorf(format, args...)} }

func run(args []string) int {
	root, started := newRoot(), false
	root.PersistentPreRun = func(*cobra.Command, []string) { started = true }
	if len(args) == 0 || args[0] != "check" && args[0] != "hook" { // reading it is too slow for those
		root.Version = buildVersion()
	}
	root.SetArgs(args)
	cmd, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	end, ok := errors.AsType[exit](err)
	if !ok {
		end = exit{1, err}
	}
	if end.err != nil {
		stderr.line("%s %s", stderr.paint(red, "toolgate:"), show.Lines(end.err.Error()))
	}
	if !started { // cobra has refused the flags or the arguments
		stderr.line("See `%s --help`.", cmd.CommandPath())
		return 2
	}
	return end.code
}

// extraCommands are those of a build tag.
var extraCommands []func() *cobra.Command

func newRoot() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "toolgate",
		Short: "Allow, confirm or deny the tool calls of the omp coding agent",
		Long: `toolgate decides each tool call of the omp coding agent: allow, confirm or deny.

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
		{"Deciding:", []*cobra.Command{checkCommand(), classifyCommand(), logCommand()}},
		{"Working on a policy:", []*cobra.Command{compileCommand(), testCommand(), diffCommand(), inspectCommand(), schemaCommand()}},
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

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok {
		return info.Main.Version
	}
	return version
}

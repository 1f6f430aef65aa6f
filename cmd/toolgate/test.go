package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/valyala/fastjson"

	"toolgate/bundle"
	"toolgate/cmd/internal/keeper"
	"toolgate/cmd/internal/show"
	"toolgate/cmd/internal/store"
	"toolgate/compiler"
	"toolgate/runtime"
	"toolgate/runtime/omp"
	"toolgate/runtime/paths"
)

func testCommand() *cobra.Command {
	var flags policyFlags
	cmd := &cobra.Command{
		Use:   "test [flags] [FILE]",
		Short: "Run the tests inside the policy",
		Long: `Run the "tests" of the global policy, or of FILE, and of the current project's. Nothing is run
but the gate. The exit code is 1 if a test fails or the policy has an error.`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				flags.policy = args[0]
			}
			k, s, err := flags.session()
			if err != nil {
				return err
			}
			if len(s.Bundle.Files) == 0 {
				return errors.New(noPolicy)
			}
			broken := printErrors(s.Bundle, sourcesOf(s.View))
			failed, err := runTests(stdout, k, s.View, s.Bundle.Tests)
			if err != nil {
				return err
			}
			if stdout.line("%d passed, %d failed", len(s.Bundle.Tests)-failed, failed); failed > 0 || broken {
				return errNo
			}
			return nil
		},
	}
	flags.addBoth(cmd)
	return cmd
}

// printErrors prints the errors of a bundle, and reports whether it has any.
func printErrors(b *bundle.Bundle, sources []compiler.Source) (found bool) {
	for _, d := range b.Diagnostics {
		if d.Severity == bundle.Error {
			stderr.diagnostic(d, sources)
			found = true
		}
	}
	return found
}

// runTests runs a project's tests in the project, under both policies. The global policy's
// run under it alone and in an empty project, so that they give one result everywhere.
func runTests(out printer, k *keeper.Keeper, v *keeper.View, tests []bundle.Test) (failed int, err error) {
	global, err := k.Load(store.Policy{Global: v.Policy.Global})
	if err != nil {
		return 0, err
	}
	empty := v.Policy.Home + "/toolgate-test-project"
	alone := runtime.New(global, &paths.Workspace{Root: empty, Cwd: empty, Home: k.Home, AgentDir: v.Workspace.AgentDir})
	atRoot := *v.Workspace
	atRoot.Cwd = atRoot.Root
	for _, test := range tests {
		gate := runtime.New(v.Bundle, &atRoot)
		if slices.Contains(global.Files, test.At.File) {
			gate = alone
		}
		if problem := runTest(gate, test); problem != nil {
			out.line("%s: %s: %s", show.Where(test.At, ""), out.paint(red, "test failed"), strings.Join(problem, "\n    "))
			failed++
		}
	}
	return failed, nil
}

func runTest(gate *runtime.Gate, test bundle.Test) (problem []string) {
	input, err := omp.Parse(new(fastjson.Parser), []byte(test.Input))
	if err != nil || test.Expect == bundle.Unset {
		return []string{"it needs one call and the verdict to expect"}
	}
	call, err := callOf(test.Tool, input)
	if err == nil && !omp.Knows(call.Tool) {
		return []string{"omp has no tool " + show.Short(call.Tool)}
	} else if err != nil {
		return []string{show.Escape(err.Error())}
	}
	if v := gate.Explain(call); v.Mode != test.Expect {
		return append([]string{show.Short(test.Tool+" "+test.Input) + ": expected " + test.Expect.String() + ", got " + v.Mode.String()}, show.Explanation(v)...)
	}
	return nil
}

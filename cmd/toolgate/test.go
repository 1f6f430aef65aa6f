package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/valyala/fastjson"

	"toolgate/bundle"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/show"
	"toolgate/cmd/internal/store"
	"toolgate/compiler"
	"toolgate/runtime"
	"toolgate/runtime/host"
	"toolgate/runtime/host/omp"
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
			if len(args) > 0 && flags != (policyFlags{}) {
				return usage("name one policy: as FILE, with --policy or with --bundle")
			} else if len(args) > 0 {
				flags.policy = args[0]
			}
			l, s, err := flags.session()
			if err != nil {
				return err
			}
			return testAll(l, s.View)
		},
	}
	flags.addBoth(cmd)
	return cmd
}

func testAll(l *loader.Loader, v *loader.View) error {
	if len(v.Bundle.Files) == 0 {
		return errors.New(loader.NoPolicy)
	}
	if printErrors(v.Bundle, v.Quotable()) {
		return errNo
	}
	t, err := newTester(l, v)
	if err != nil {
		return err
	}
	failed := 0
	for _, test := range v.Bundle.Tests {
		if !t.passes(stdout, test) {
			failed++
		}
	}
	if stdout.line("%d passed, %d failed", len(v.Bundle.Tests)-failed, failed); failed > 0 {
		return errNo
	}
	return nil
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

// A tester runs a project's tests at its root, under all that is in force there. The global
// policy's run in an empty project and without an auto-mode file, so they give one result everywhere.
type tester struct{ global, project *runtime.Gate }

func newTester(l *loader.Loader, v *loader.View) (tester, error) {
	sources := slices.DeleteFunc(slices.Clone(v.Policy.Global), func(source compiler.Source) bool { return source.AutoMode })
	global, err := l.Load(store.Policy{Global: sources})
	dir := v.Policy.Home + "/toolgate-test-project"
	empty := paths.Workspace{Root: dir, Cwd: dir, Home: l.Home, AgentDir: v.Workspace.AgentDir, Folders: v.Workspace.Folders}
	atRoot := *v.Workspace
	atRoot.Cwd = atRoot.Root
	return tester{runtime.New(global, &empty), runtime.New(v.Bundle, &atRoot)}, err
}

// passes runs a test, and explains a failure.
func (t tester) passes(out printer, test bundle.Test) bool {
	gate := t.project
	if slices.Contains(t.global.Bundle.Files, test.At.File) {
		gate = t.global
	}
	problem := runTest(gate, test)
	if problem != nil {
		out.line("%s: %s: %s", show.Where(test.At, ""), out.paint(red, "test failed"), strings.Join(problem, "\n    "))
	}
	return problem == nil
}

func runTest(gate *runtime.Gate, test bundle.Test) (problem []string) {
	input, err := host.Parse(new(fastjson.Parser), []byte(test.Input))
	if err != nil || test.Expect == bundle.Unset {
		return []string{"it needs one call and the verdict to expect"}
	}
	call, err := callOf(test.Tool, input)
	if err != nil {
		return []string{show.Escape(err.Error())}
	}
	if !omp.Host.Knows(call.Tool) {
		return []string{"omp has no tool " + show.Short(call.Tool)}
	}
	if v := gate.Explain(call); v.Mode != test.Expect {
		return append([]string{show.Short(test.Tool+" "+test.Input) + ": expected " + test.Expect.String() + ", got " + v.Mode.String()},
			show.Explanation(v)...)
	}
	return nil
}

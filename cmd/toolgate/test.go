package main

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/valyala/fastjson"

	"toolgate/bundle"
	"toolgate/cmd/internal/example"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/show"
	"toolgate/cmd/internal/store"
	"toolgate/compiler"
	"toolgate/runtime"
	"toolgate/runtime/host"
	"toolgate/runtime/host/hosts"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

func testCommand() *cobra.Command {
	var flags policyFlags
	cmd := &cobra.Command{
		Use:   "test [flags] [FILE]",
		Short: "Run the tests inside the policy",
		Long: `Run the "tests" and the programs' examples of the global policy, or of FILE, and of the current
project's. Nothing is run but the gate.
The exit code is 1 if a test fails or the policy has an error.`,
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
	for at, run := range t.all {
		if !passes(stdout, at, run) {
			failed++
		}
	}
	if stdout.line("%d passed, %d failed", countTests(v.Bundle)-failed, failed); failed > 0 {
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

// all yields each test and each example of a program: where it is written, and a function that says what is wrong.
func (t tester) all(yield func(bundle.Position, func() []string) bool) {
	gateFor := func(at bundle.Position) *runtime.Gate {
		if slices.Contains(t.global.Bundle.Files, at.File) {
			return t.global
		}
		return t.project
	}
	for _, test := range t.project.Bundle.Tests {
		if !yield(test.At, func() []string { return runTest(gateFor(test.At), test) }) {
			return
		}
	}
	for _, p := range t.project.Bundle.Programs {
		for _, e := range p.Examples {
			if !yield(e.At, func() []string { return runExample(gateFor(e.At), e.Text) }) {
				return
			}
		}
	}
}

func countTests(b *bundle.Bundle) int {
	n := len(b.Tests)
	for _, p := range b.Programs {
		n += len(p.Examples)
	}
	return n
}

// passes runs a test, and explains a failure.
func passes(out printer, at bundle.Position, run func() []string) bool {
	problem := run()
	if problem != nil {
		out.line("%s: %s: %s", show.Where(at, ""), out.paint(red, "test failed"), strings.Join(problem, "\n    "))
	}
	return problem == nil
}

// runExample sees no environment, so that a context which the user has set does not change a target.
func runExample(gate *runtime.Gate, text string) (problem []string) {
	ws := paths.Workspace{Root: gate.Workspace.Root, Cwd: gate.Workspace.Root, Home: gate.Workspace.Home}
	r := example.Check(text, program.NewTable(gate.Bundle.Programs, bundle.Untrusted), &ws)
	if r.Got == r.Want {
		return nil
	}
	describe := func(effects string) string { return show.Escape(cmp.Or(effects, "no effect")) }
	return []string{show.Short(r.Line), "expected " + describe(r.Want), "got      " + describe(r.Got)}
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
	if !hosts.Default.Knows(call.Tool) {
		return []string{"omp has no tool " + show.Short(call.Tool)}
	}
	if v := gate.Explain(call); v.Mode != test.Expect {
		return append([]string{show.Short(test.Tool+" "+test.Input) + ": expected " + test.Expect.String() + ", got " + v.Mode.String()},
			show.Explanation(v)...)
	}
	return nil
}

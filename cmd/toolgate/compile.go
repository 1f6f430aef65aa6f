package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"toolgate/bundle"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/show"
	"toolgate/compiler/analysis"
	"toolgate/compiler/atomicfile"
	"toolgate/runtime/program"
)

type compilation struct {
	policyFlags
	strict, quiet bool
	out           string

	seen             map[bundle.Diagnostic]bool // so that one of the global policy is printed once, not for each project
	passed           map[bundle.Position]bool   // of each test and example that has run
	errors, warnings int
}

func compileCommand() *cobra.Command {
	c := compilation{seen: map[bundle.Diagnostic]bool{}, passed: map[bundle.Position]bool{}}
	cmd := &cobra.Command{
		Use:   "compile [flags] [DIR...]",
		Short: "Check the policy, run its tests and store its bundle",
		Long: `Compile the global policy, merged with that of each project (by default, the current one).

All mistakes and warnings are printed, the policy's tests are run, and the bundles
are stored in ~/.omp/toolgate. The exit code is 1 for an error or a failed test,
and with --strict also for a warning.`,
		Example: `  toolgate compile --quiet
  toolgate compile --strict --policy team-policy.json --out policy.bundle`,
		RunE: func(_ *cobra.Command, dirs []string) error { return c.run(dirs) },
	}
	c.addPolicy(cmd)
	cmd.Flags().BoolVar(&c.strict, "strict", false, "fail on a warning too")
	cmd.Flags().BoolVarP(&c.quiet, "quiet", "q", false, "print nothing if all is well")
	cmd.Flags().StringVarP(&c.out, "out", "o", "", "also write the bundle to `FILE`")
	return cmd
}

func (c *compilation) run(dirs []string) error {
	if c.out != "" && len(dirs) > 1 {
		return usage("--out takes the bundle of one project")
	}
	for _, dir := range dirs {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return usage("%s is not a directory; to compile a policy file, use --policy", dir)
		}
	}
	l, err := c.loader()
	if err != nil {
		return err
	}
	if len(dirs) == 0 {
		dirs = []string{""}
	}
	for _, dir := range dirs {
		if err := c.project(l, dir); err != nil {
			return err
		}
	}
	if c.errors+c.warnings > 0 {
		stderr.line("%s, %s", count(c.errors, "error"), count(c.warnings, "warning"))
	}
	if c.failed() {
		return errNo
	}
	return nil
}

func (c *compilation) failed() bool { return c.errors > 0 || c.strict && c.warnings > 0 }

func (c *compilation) project(l *loader.Loader, dir string) error {
	s, err := l.Session(dir)
	if err != nil {
		return err
	}
	c.warnings += len(l.Notices)
	printNotices(l)
	if len(s.Bundle.Files) == 0 {
		return c.nothing()
	}
	if l.Store.Trouble != nil && !c.quiet {
		stderr.line("toolgate: the bundle is not stored, so each start will compile it: %s", show.Escape(l.Store.Trouble.Error()))
	}
	if broken := c.diagnose(s.View); broken {
		return nil // tests would only repeat it
	}
	if passed, err := c.test(l, s.View); !passed {
		return err
	}
	if c.out != "" && !c.failed() {
		if err := atomicfile.Write(c.out, s.Bundle.Encode(), 0o644); err != nil {
			return fmt.Errorf("the bundle cannot be written to %s: %w", c.out, cmp.Or(errors.Unwrap(err), err))
		}
	}
	if !c.quiet {
		stdout.line("%s %s: %s from %s, %s passed", stdout.paint(green, "compiled"), show.Escape(show.Tilde(s.Workspace.Root, l.Home)),
			contents(s.Bundle), count(len(s.Bundle.Files), "file"), count(countTests(s.Bundle), "test"))
	}
	return nil
}

// contents also counts the entries of effects, since the baseline has no rules.
func contents(b *bundle.Bundle) string {
	rules, effects := count(countRules(b), "rule"), 0
	for _, tool := range b.Tools {
		if strings.HasPrefix(tool.Name, bundle.EffectPrefix) {
			effects++
		}
	}
	if len(b.Programs) > 0 {
		rules += ", with " + count(len(b.Programs), "program") + ","
	}
	if effects == 0 {
		return rules
	}
	return count(effects, "effect") + " and " + rules
}

// nothing reports that there is no policy, which is an error only if a bundle is expected.
func (c *compilation) nothing() error {
	if c.out != "" {
		return errors.New(loader.NoPolicy)
	}
	c.warnings++
	stderr.line("toolgate: warning: %s", loader.NoPolicy)
	return nil
}

// diagnose prints the diagnostics that are new, and reports whether there is any error.
func (c *compilation) diagnose(v *loader.View) (broken bool) {
	for _, d := range slices.Concat(v.Bundle.Diagnostics, analysis.Lint(v.Bundle, program.Wrappers())) {
		tally := &c.warnings
		if d.Severity == bundle.Error {
			tally, broken = &c.errors, true
		}
		if !c.seen[d] {
			c.seen[d] = true
			*tally++
			stderr.diagnostic(d, v.Quotable())
		}
	}
	return broken
}

// test runs the tests that are new, and reports whether all have passed.
func (c *compilation) test(l *loader.Loader, v *loader.View) (bool, error) {
	t, err := newTester(l, v)
	if err != nil {
		return false, err
	}
	all := true
	for at, run := range t.all {
		if _, done := c.passed[at]; !done {
			if c.passed[at] = passes(stderr, at, run); !c.passed[at] {
				c.errors++
			}
		}
		all = all && c.passed[at]
	}
	return all, nil
}

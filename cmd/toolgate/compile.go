package main

import (
	"errors"
	"os"
	"slices"

	"github.com/google/renameio/v2"
	"github.com/spf13/cobra"

	"toolgate/bundle"
	"toolgate/cmd/internal/keeper"
	"toolgate/cmd/internal/show"
	"toolgate/compiler/analysis"
	"toolgate/runtime/program"
)

type compilation struct {
	policyFlags
	strict, quiet bool
	out           string

	seen             map[bundle.Diagnostic]bool // the global policy's come with every project
	tested           map[bundle.Test]bool
	errors, warnings int
}

func compileCommand() *cobra.Command {
	c := compilation{seen: map[bundle.Diagnostic]bool{}, tested: map[bundle.Test]bool{}}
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
	k, err := c.keeper()
	if err != nil {
		return err
	}
	if len(dirs) == 0 {
		dirs = []string{""}
	}
	for _, dir := range dirs {
		if err := c.project(k, dir); err != nil {
			return err
		}
	}
	if c.errors+c.warnings > 0 {
		stderr.line("%s, %s", count(c.errors, "error"), count(c.warnings, "warning"))
	}
	if c.errors > 0 || c.strict && c.warnings > 0 {
		return errNo
	}
	return nil
}

func (c *compilation) project(k *keeper.Keeper, dir string) error {
	s, err := k.Session(dir)
	if err != nil {
		return err
	}
	if len(s.Bundle.Files) == 0 {
		k.Notices = append(k.Notices, keeper.Notice{Level: keeper.Warning, Text: noPolicy})
	}
	c.warnings += len(k.Notices)
	printNotices(k)
	if k.Store.Trouble != nil && !c.quiet {
		stderr.line("toolgate: the bundle is not stored, so each start will compile it: %s", show.Escape(k.Store.Trouble.Error()))
	}
	for _, d := range slices.Concat(s.Bundle.Diagnostics, analysis.Lint(s.Bundle, program.Wrappers())) {
		if c.seen[d] {
			continue
		}
		c.seen[d] = true
		if stderr.diagnostic(d, sourcesOf(s.View)); d.Severity == bundle.Error {
			c.errors++
		} else {
			c.warnings++
		}
	}
	if slices.ContainsFunc(s.Bundle.Diagnostics, func(d bundle.Diagnostic) bool { return d.Severity == bundle.Error }) {
		return nil // tests would only repeat it, and no bundle is to be passed on
	}
	tests := slices.DeleteFunc(slices.Clone(s.Bundle.Tests), func(t bundle.Test) bool { return c.tested[t] })
	for _, t := range tests {
		c.tested[t] = true
	}
	failed, err := runTests(stderr, k, s.View, tests)
	if c.errors += failed; err != nil || failed > 0 || len(s.Bundle.Files) == 0 {
		return err
	}
	if c.out != "" {
		if err := renameio.WriteFile(c.out, s.Bundle.Encode(), 0o644); err != nil {
			return errors.Join(errors.New("the bundle cannot be written to "+c.out), err)
		}
	}
	if !c.quiet {
		stdout.line("%s %s: %s from %s, %s passed", stdout.paint(green, "compiled"), show.Escape(show.Tilde(s.Workspace.Root, k.Home)),
			count(countRules(s.Bundle), "rule"), count(len(s.Bundle.Files), "file"), count(len(s.Bundle.Tests), "test"))
	}
	return nil
}
